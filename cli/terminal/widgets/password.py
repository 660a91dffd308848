"""Asking for a party's password."""

from collections.abc import Callable

from pivitnet.play.text import as_read
from pivitnet.text import keys, menus
from pivitnet.words import Text

from ..draw.canvas import Canvas
from ..page import Screen, draw_keys
from .dialogs import Prompt, draw_question, draw_typed

_MOST_CHARACTERS = 1_000


class PasswordPrompt(Prompt):
    """A box over the page. It shows a dot for each character, since a room may be watching."""

    def __init__(
        self, screen: Screen, question: Text, way_out: Text, answer: Callable[[str | None], object]
    ) -> None:
        super().__init__(screen, question, _MOST_CHARACTERS, answer)
        self._way_out, self._answer = way_out, answer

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
        draw_keys(canvas, self.screen, [("enter", keys.JOIN), ("escape", self._way_out)])
