"""Which presses were not meant: a double press, a held key and a false Escape."""

import math
from typing import NamedTuple

from ..page import Page

REPEAT_S = 0.12
"""A key that comes again this soon is being held down."""
_SECOND_PRESS_S = 2.0
ENTER_AGAIN_S = 0.3
CLICK_AGAIN_S = 0.4
"""Each of these times is too short to read a new screen and answer it."""


class DoublePress:
    """A press that repeats the last one at once counts only if both of them move tiles.

    So a double Enter, a held one or a double click opens a menu and does not pick from it, answers
    a question and leaves the page below alone, and does not undo its own Ready.
    """

    def __init__(self) -> None:
        self._last: str | tuple[int, int] = ""
        self._last_s, self._was_building = 0.0, False

    def spoils_key(self, key: str, now_s: float, *, is_building: bool) -> bool:
        is_again = key == self._last == "enter" and now_s - self._last_s < ENTER_AGAIN_S
        return self._note(key, now_s, is_again, is_building)

    def spoils_click(self, row: int, column: int, now_s: float, *, is_building: bool) -> bool:
        """The mouse may slip by a column between the two."""
        is_near = self._last in [(row, column + slip) for slip in (-1, 0, 1)]
        is_again = is_near and now_s - self._last_s < CLICK_AGAIN_S
        return self._note((row, column), now_s, is_again, is_building)

    def forget(self) -> None:
        """The next press counts, however soon it comes."""
        self._last = ""

    def _note(
        self, press: str | tuple[int, int], now_s: float, is_again: bool, is_building: bool
    ) -> bool:
        is_spoilt = is_again and not (self._was_building and is_building)
        self._last, self._last_s = press, now_s
        self._was_building = is_building and not is_spoilt
        return is_spoilt


_ALT_S = 1.0
"""A key that comes this soon after an Escape may be the rest of Alt and that key."""
_KEYS_THAT_CLAIM = ("d", "D")


class Repeats:
    """Tells a key that is pressed a second time from one that is being held down."""

    def __init__(self) -> None:
        self.is_second_press = False
        self._key, self._key_s, self._count = "", 0.0, 0

    def note(self, key: str, now_s: float, *, follows_a_second_press: bool) -> None:
        gap_s = now_s - self._key_s if key == self._key else math.inf
        self._count = self._count + 1 if gap_s < REPEAT_S else 0
        is_held = self._count >= (1 if follows_a_second_press else 2)
        self.is_second_press = gap_s < _SECOND_PRESS_S and not is_held
        self._key, self._key_s = key, now_s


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
