"""Asking for a player's name."""

from collections.abc import Callable

from pivitnet.play.text import NAME_CHARACTERS, read_name
from pivitnet.text import keys, menus
from pivitnet.words import Text

from ..draw.canvas import Canvas
from ..page import KeyHint, Screen, draw_keys
from ..settings import next_language, switch_language
from .dialogs import Prompt, draw_question, draw_typed


class NamePrompt(Prompt):
    """It suggests a name, which Enter takes and typing replaces. Tab changes the language, since
    this may be the first thing that a newcomer has to read.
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
