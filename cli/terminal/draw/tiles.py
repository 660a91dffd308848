"""How a tile looks. It always shows its code, so colour is never the only signal."""

from itertools import cycle
from typing import NamedTuple

from pivitnet.game.tiles import COLOURS, DESIGNS, WILD, Tile
from pivitnet.text.columns import glyphs

from .canvas import Box, Canvas

PLAIN, CURSOR, FAULT, CARRIED, MISFIT, TO_LIFT = "  ", "[]", "!!", "()", "??", "^^"

PICTURES = dict(zip(f"{DESIGNS}*", "●▲■♦★♥ ", strict=True))
_EDGE = "▌"
"""Half a cell of the tile's colour, so that neighbours of one colour do not merge."""


class Size(NamedTuple):
    height: int
    width: int


TINY, SMALL, BIG = Size(1, 3), Size(1, 4), Size(2, 6)


def style_of(tile: Tile) -> str:
    return "wild" if tile == WILD else tile[0]


def draw_tile(
    canvas: Canvas, row: int, column: int, size: Size, tile: Tile | None, mark: str = PLAIN
) -> None:
    """A mark stands on both sides of the code. A tiny tile has room only for its second half."""
    code, style = tile or "  ", style_of(tile) if tile else "title"
    picture = PICTURES[tile[1]] if tile else " "
    marked = style if mark == PLAIN else f"{style} marked"
    if size is BIG:
        base = " base" if tile else ""
        _draw_face(canvas, row, column, f" {picture} {picture} ", style, has_edge=bool(tile))
        text = f"{mark[0]}{code}{mark[1]} "
        _draw_face(canvas, row + 1, column, text, marked + base, has_edge=bool(tile))
    elif mark == PLAIN:
        _draw_face(canvas, row, column, f"{picture}{code}"[1 - size.width :], style)
    else:
        canvas.write(row, column, f"{mark[0]}{code}{mark[1]}"[-size.width :], marked)
    if mark == CURSOR:  # Brackets alone are hard to spot on a block of colour.
        row, column = row + size.height - 1, column - (size is TINY)
        canvas.write(row, column, mark[0], "chosen" if tile else marked)
        canvas.write(row, column + 3, mark[1], "chosen" if tile else marked)


def draw_hinted(canvas: Canvas, row: int, column: int, size: Size, tile: Tile) -> None:
    """A tile's code with no tile, in the cell where a hint would have it."""
    canvas.write(row + size.height - 1, column + (size is not TINY), tile, "key")


def _draw_face(
    canvas: Canvas, row: int, column: int, text: str, style: str, *, has_edge: bool = True
) -> int:
    """One row of a tile, whose colour is the first name in `style`. Returns the next column."""
    end = canvas.write(row, column, text, style)
    return canvas.write(row, end, _EDGE if has_edge else " ", f"{style.split()[0]}-edge")


def draw_in_tiles(canvas: Canvas, row: int, box: Box, text: str, rows: int = 1) -> None:
    """A tile for each letter, in the middle of the box's width."""
    letters = glyphs(text)
    column = box.centred(1, SMALL.width * len(letters)).left
    for (letter, columns), colour in zip(letters, cycle(COLOURS)):
        for y in range(rows):
            face = f" {letter}{' ' * (2 - columns)}" if y == rows // 2 else "   "
            _draw_face(
                canvas, row + y, column, face, f"{colour} marked" if y == rows // 2 else colour
            )
        column += SMALL.width
