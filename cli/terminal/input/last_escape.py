"""Making an Escape harmless that turns out to have been the start of another key."""

from typing import NamedTuple

from ..page import Page

_ALT_S = 1.0
"""A key that comes this soon after an Escape may be the rest of Alt and that key."""
_KEYS_THAT_CLAIM = ("d", "D")


class Showing(NamedTuple):
    page: Page | None
    dialog: Page | None


class LastEscape:
    """Remembers what an Escape changed, until the next key.

    If it only opened or closed a dialog, that is undone, and the key that it began has its usual
    effect. Anything else cannot be undone, so the player's next keys meet a screen that they did
    not expect: an Enter that follows, with or without arrows, is dropped once.
    """

    def __init__(self) -> None:
        self._change: tuple[Showing, Showing] | None = None
        self._pressed_s = 0.0
        self._is_wary = False

    def note(self, before: Showing, after: Showing, now_s: float) -> None:
        self._change, self._pressed_s = (before, after), now_s

    def undone(self, showing: Showing) -> Showing:
        """What to show, now that it is known to have been no Escape."""
        change, self._change = self._change, None
        if change and change[0].page is showing.page and change[0] != change[1] == showing:
            return change[0]
        self._is_wary = True
        return showing

    def spoils(self, key: str, now_s: float) -> bool:
        """Whether to drop this key. Every key must be passed here, in order."""
        change, self._change = self._change, None
        if self._is_wary:
            self._is_wary = key in ("up", "down", "left", "right", "delete")
            return key == "enter"
        is_soon = now_s - self._pressed_s < _ALT_S
        return bool(change and is_soon and not change[1].dialog and key in _KEYS_THAT_CLAIM)
