"""Text as the cells of a screen, for a terminal that shows Unicode or only ASCII."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from pivitnet.text.columns import STAND_INS, clipped, glyphs, may_draw_wide

Character = tuple[str, str]
"""The names of some styles, and what fills one cell."""


def cells_of(text: str, style: str, room: int, unicode: bool) -> Sequence[Character]:
    """As much as fits in `room`. A wide character is followed by an empty cell."""
    return _cells_of(text, style, room, unicode, may_draw_wide())


@lru_cache(maxsize=4096)
def _cells_of(text: str, style: str, room: int, unicode: bool, _: bool) -> Sequence[Character]:
    """The last argument is only for the cache, since `glyphs` depends on it."""
    cells: list[Character] = []
    for glyph, columns in glyphs(clipped(text, room)):
        if unicode or glyph.isascii():
            cells += [(style, glyph), (style, "")][:columns]
        else:
            plain = unicodedata.normalize("NFKD", glyph.translate(STAND_INS))[0]
            cells += [(style, plain if plain.isascii() else "?")] * columns
    return cells
