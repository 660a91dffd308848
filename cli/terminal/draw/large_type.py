"""Letters that can be read across a room, five squares high, where a cell is two squares."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache

from pivitnet.game.grid import Cell
from pivitnet.text.columns import may_draw_wide
from pivitnet.words import Text

from .canvas import Box, Canvas

_HEIGHT = 5
_FEWEST_LETTERS = 4
_HALVES = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}
_SHEETS = {
    "ABCDEFGHIJKLM": """
        .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...#
        #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.##
        ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.#
        #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...#
        #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .#. ##. .#. ##. .## ### #.# #.# #...# #.# #.# ###
        ##.# #.# #.# #.# #.# #.. .#. #.# #.# #...# #.# #.# ..#
        #.## #.# ##. #.# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
        #..# #.# #.. ##. #.# ..# .#. #.# #.# ##.## #.# .#. #..
        #..# .#. #.. .## #.# ##. .#. ### .#. #...# #.# .#. ###
    """,
    "0123456789": """
        ### ##. ### ### #.# ### ### ### ### ###
        #.# .#. ..# ..# #.# #.. #.. ..# #.# #.#
        #.# .#. ### ### ### ### ### ..# ### ###
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
        ### ### ### ### ..# ### ### ..# ### ###
    """,
    " .,:!¡-+_'": """
        .. . . . # # .. ... ... #
        .. . . # # . .. .#. ... #
        .. . . . # # ## ### ... .
        .. . # # . # .. .#. ... .
        .. # # . # # .. ... ### .
    """,
}
_LETTERS = {
    letter: strokes
    for letters, sheet in _SHEETS.items()
    for letter, strokes in zip(
        letters, zip(*map(str.split, sheet.strip().splitlines()), strict=True), strict=True
    )
}


def scale_for(canvas: Canvas, text: Text, rows: int, columns: int) -> int:
    """The largest at which it fits. 0 if it does not, or has a letter that we cannot draw."""
    strokes = _strokes(canvas.say(text))
    if strokes is None or not canvas.unicode or may_draw_wide():
        return 0
    return min(2 * rows // _HEIGHT, columns // len(strokes[0]))


def start_that_fits(canvas: Canvas, name: str, columns: int) -> str:
    """Across a room, most of a name in large type says more than all of it in small."""
    starts = (name[:length] for length in range(len(name), _FEWEST_LETTERS - 1, -1))
    return next((start for start in starts if scale_for(canvas, start, 3, columns)), name)


def columns_at(canvas: Canvas, text: str, scale: int) -> int:
    strokes = _strokes(text)
    return len(strokes[0]) * scale if strokes and scale else canvas.width(text)


def rows_at(scale: int) -> int:
    return (_HEIGHT * scale + 1) // 2 or 1


def draw_large(
    canvas: Canvas, box: Box, text: Text, style: str, *, centred: bool = True, most: int = 99
) -> None:
    """Draw a text as large as fits, up to a scale of `most`, or else in ordinary letters."""
    said, scale = canvas.say(text), min(most, scale_for(canvas, text, box.height, box.width))
    lines = _lines(said, scale) if scale else [said]
    area = box.centred(len(lines), canvas.width(lines[0]))
    canvas.lines(area if centred else area._replace(left=box.left), [(style, t) for t in lines])


def half_blocks(squares: Collection[Cell], rows: int, columns: int) -> list[str]:
    """Lines that show those of a picture's squares."""
    return [
        "".join([_HALVES[(y, x) in squares, (y + 1, x) in squares] for x in range(columns)])
        for y in range(0, rows, 2)
    ]


@lru_cache(maxsize=512)
def _strokes(text: str) -> list[str] | None:
    """Five strings of `#` and `.`. An accent is left out, since there is no room for it."""
    letters = [
        c for c in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(c)
    ]
    if not letters or not _LETTERS.keys() >= set(letters):
        return None
    return [".".join(row) for row in zip(*map(_LETTERS.__getitem__, letters), strict=True)]


@lru_cache(maxsize=512)
def _lines(text: str, scale: int) -> list[str]:
    strokes = _strokes(text) or []
    rows, columns = _HEIGHT * scale, len(strokes[0]) * scale
    squares = {
        (y, x)
        for y in range(rows)
        for x in range(columns)
        if strokes[y // scale][x // scale] == "#"
    }
    return half_blocks(squares, rows, columns)
