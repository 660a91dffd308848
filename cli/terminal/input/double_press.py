"""Keeps the second half of a double press from acting on what the first half brought up."""

ENTER_AGAIN_S = 0.3
CLICK_AGAIN_S = 0.4
"""Each is too short a time in which to read a new screen and answer it."""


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
