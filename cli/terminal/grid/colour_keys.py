"""Typing a tile: a colour's letter, then a design's digit, and not a word such as `azul`."""

from pivitnet.game.tiles import COLOURS

_KEEP_THE_COLOUR = "wftu"
"""Commands that are typed among tiles, and that begin no colour's name in English or Spanish."""
_COMMANDS = frozenset("wuftmvdh")
_CLAIM = "d"
_PAUSE_MS = 1_500
"""A letter that comes this long after the last one begins afresh."""


class ColourKeys:
    """Remembers the colour that was typed last, so that `r123` is three tiles.

    Any letter that may have been meant as another colour makes it forget: the R key of a Russian
    layout, the `v` of "verde", or the end of a whole word such as "rojo ".
    """

    def __init__(self) -> None:
        self.colour: str | None = None
        self._letters_in_a_row = 0

    def note(self, key: str) -> None:
        is_letter = len(key) == 1 and key.isalpha()
        if key in tuple(COLOURS):
            self.colour = key
        elif (is_letter and key not in _KEEP_THE_COLOUR) or (
            key == " " and self._letters_in_a_row > 1
        ):
            self.colour = None
        self._letters_in_a_row = self._letters_in_a_row + 1 if is_letter else 0


class StrayWords:
    """Follows each run of letters, and counts its slips.

    A slip is a letter that has no job, or one that stands where a colour's digit should. A player
    may make one and put it right, as in `rgr4` or `xu`. A second slip shows that the run is a word.
    So does a space after three letters with one, and so does a claim, which cannot be taken back.
    """

    def __init__(self) -> None:
        self._letters, self._slips, self._last_ms = "", 0, 0

    @property
    def has_just_begun(self) -> bool:
        return len(self._letters) == 1

    def end(self) -> None:
        self._letters, self._slips = "", 0

    def is_in_a_word(self, key: str, now_ms: int) -> bool:
        """Call it once for each key."""
        insists = key in _COMMANDS and self._letters.endswith(key) and self._slips > 1
        if insists or now_ms - self._last_ms >= _PAUSE_MS:
            self.end()
        self._last_ms = now_ms
        if len(key) != 1 or not key.isalpha():
            ends_a_word = key == " " and self._slips > 0 and len(self._letters) > 2
            self.end()
            return ends_a_word
        has_a_job = key in _COMMANDS or key in COLOURS
        wants_a_digit = self._letters.endswith(tuple(COLOURS))
        self._slips += wants_a_digit or not has_a_job or (key == _CLAIM and self._slips > 0)
        self._letters += key
        return self._slips > 1
