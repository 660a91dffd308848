"""Wording for one page."""

from typing import Any

from ...text.styled import StyledText
from ...words import Language, Phrase, Text

Json = dict[str, Any]


class Voice:
    """Says sentences in one page's language, and in their forms for touch."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def say(self, text: Text) -> str:
        return self.language.say(text.by_touch if isinstance(text, Phrase) else text)

    def line(self, line: StyledText | None, *, has_tiles: bool = False) -> Json | None:
        """Word a line. With `has_tiles`, tile codes are drawn, so no player's text may be in it."""
        return line and {"text": self.say(line.text), "style": line.style, "hasTiles": has_tiles}
