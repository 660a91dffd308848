"""A page that is just a question."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pivitnet.text import keys
from pivitnet.words import Text

from ..draw.canvas import Canvas
from ..draw.tiles import draw_in_tiles
from ..page import Item, Page, Screen, draw_header, draw_keys
from .dialogs import MENU_KEYS, QUESTION_WIDTH, Choices

_T = TypeVar("_T")


class Chooser(Page, Generic[_T]):
    def __init__(self, screen: Screen, text: Text, options: Sequence[tuple[Text, _T]]) -> None:
        self.answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._screen, self._text = screen, text
        self._items = [Item(label, partial(self._choose, value)) for label, value in options]
        self._choices = Choices(lambda: self._items)

    def key(self, key: str) -> None:
        if key == "escape":
            self._choices.selected = len(self._items) - 1
        else:
            self._choices.key(key)

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, [])
        self._screen.messages.draw(canvas)
        rows = len(canvas.wrap(self._text, QUESTION_WIDTH - 4)) + 1
        logo, box = canvas.body.centred(rows + len(self._items) + 4, QUESTION_WIDTH).split_rows(2)
        draw_in_tiles(canvas, logo.top, logo, "PIVIT")
        above, below = canvas.frame(box).split_rows(rows)
        canvas.paragraph(above.inset(0, 1), self._text)
        self._choices.draw(canvas, below)
        draw_keys(canvas, self._screen, [*MENU_KEYS, ("?", keys.RULES)])

    def _choose(self, value: _T) -> None:
        if not self.answer.done():
            self.answer.set_result(value)
