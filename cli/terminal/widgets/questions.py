"""What a player is asked to choose or to type: a choice, a name, a password or a line of chat."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from pivitnet.play.text_input import CHAT_CHARACTERS, NAME_CHARACTERS, as_read, read_name
from pivitnet.text import keys, menus
from pivitnet.words import Text

from ..draw.canvas import Canvas
from ..draw.tiles import draw_in_tiles
from ..page import (
    Item,
    KeyHint,
    Page,
    Screen,
    draw_header,
    draw_keys,
    next_language,
    switch_language,
)
from .dialogs import MENU_KEYS, QUESTION_WIDTH, Choices, Prompt, draw_question, draw_typed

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


class ChatPrompt(Prompt):
    """What is typed stays until it is sent or cancelled, even if a deal closes the line."""

    def __init__(self, screen: Screen, say: Callable[[str], object]) -> None:
        super().__init__(screen, menus.SAY, CHAT_CHARACTERS, say)
        self.text = screen.half_typed_chat

    def key(self, key: str) -> None:
        super().key(key)
        self.screen.half_typed_chat = self.text if self.screen.dialog is self else ""

    def paste(self, text: str) -> None:
        super().paste(text)
        self.screen.half_typed_chat = self.text


class LinePrompt(Prompt):
    """A box over the page, with a question and a line for its answer."""

    def __init__(
        self,
        screen: Screen,
        title: Text,
        question: Text,
        most: int,
        accept: Callable[[str], object],
    ) -> None:
        super().__init__(screen, question, most, accept)
        self._title = title

    def draw(self, canvas: Canvas) -> None:
        draw_typed(canvas, draw_question(canvas, self._title, self.label), self.text)
        draw_keys(canvas, self.screen, [("enter", keys.ACCEPT), ("escape", keys.CANCEL)])


class NamePrompt(Prompt):
    """The prompt suggests a name, which Enter takes and typing replaces.

    Tab changes the language, since this may be the first thing that a newcomer has to read.
    """

    def __init__(
        self,
        screen: Screen,
        question: Text,
        suggestion: str,
        accept: Callable[[str], object],
        way_out: tuple[Text, Callable[[], object]] = (keys.CANCEL, lambda: None),
    ) -> None:
        super().__init__(screen, question, NAME_CHARACTERS, lambda text: accept(read_name(text)))
        self._suggestion, self._way_out = suggestion, way_out

    def key(self, key: str) -> None:
        if key == "tab":
            switch_language(self.screen)
            return
        if key == "enter" and not self.text.strip():
            self.text = self._suggestion
        super().key(key)
        if key == "escape":
            self._way_out[1]()

    def draw(self, canvas: Canvas) -> None:
        line = draw_question(canvas, menus.YOUR_NAME, self.label)
        draw_typed(canvas, line, self.text or self._suggestion, "title" if self.text else "chosen")
        language = next_language(self.screen).name
        hints: list[KeyHint] = [
            ("enter", keys.ACCEPT),
            ("tab", language),
            ("escape", self._way_out[0]),
        ]
        draw_keys(canvas, self.screen, hints)


_MOST_CHARACTERS = 1_000


class PasswordPrompt(Prompt):
    """A box over the page. It shows a dot for each character, since a room may be watching."""

    def __init__(
        self,
        screen: Screen,
        question: Text,
        way_out: Text,
        answer: Callable[[str | None], object],
        way_on: Text = keys.JOIN,
    ) -> None:
        super().__init__(screen, question, _MOST_CHARACTERS, answer)
        self._way_on, self._way_out, self._answer = way_on, way_out, answer

    def key(self, key: str) -> None:
        if key == "enter" and not self.text.strip():
            return
        super().key(key)
        if key == "escape":
            self._answer(None)

    def paste(self, text: str) -> None:
        """Unlike chat, a password keeps its spaces, and gets no mark for what is dropped."""
        self.text = (self.text + as_read(text))[:_MOST_CHARACTERS]

    def draw(self, canvas: Canvas) -> None:
        line = draw_question(canvas, menus.PASSWORD, self.label)
        draw_typed(canvas, line, "●" * len(self.text))
        draw_keys(canvas, self.screen, [("enter", self._way_on), ("escape", self._way_out)])
