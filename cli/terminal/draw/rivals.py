"""Rivals' grids as they grow: which cells are filled, and nothing of what fills them."""

from collections.abc import Collection, Sequence

from pivitnet.game.grid import Cell, bounds
from pivitnet.play.table_view import PlayerView, TableView
from pivitnet.text import rounds as words
from pivitnet.text.columns import clipped
from pivitnet.text.styled import NAME_COLUMNS
from pivitnet.words import Text

from .canvas import Box, Canvas
from .large_type import half_blocks
from .panels import LEAD

_CELLS_ACROSS = 8
"""Silhouettes are drawn large where a grid of this many rows and columns would fit so."""


def rivals_of(table: TableView) -> list[PlayerView]:
    return [player for player in table.players if player.in_round and not player.is_you]


def draw_rivals(canvas: Canvas, box: Box, table: TableView) -> None:
    """Side by side, in the order of their seats."""
    rivals, rest = rivals_of(table), box
    for index, rival in enumerate(rivals):
        card, rest = rest.split_columns(rest.width // (len(rivals) - index))
        _draw_rival(canvas, card, rival, rival.name in table.leaders)


def _draw_rival(canvas: Canvas, box: Box, rival: PlayerView, leads: bool) -> None:
    stick = rival.in_round and rival.in_round.stick
    is_out = rival.away or (rival.in_round and rival.in_round.gave_up)
    style = "good" if stick else "border" if is_out else "lead" if leads else "rival"
    name = clipped(rival.name, min(NAME_COLUMNS, box.width - 4))
    inside = canvas.frame(box, name, style if stick or leads else "border")
    draw_silhouette(canvas, inside, rival.silhouette, style)
    notes: Sequence[Text] = [str(rival.placed)]
    if stick:
        notes = [words.DONE(stick=stick), str(stick)]
    elif leads:
        notes = [words.LEADS_WITH(placed=rival.placed), f"{LEAD} {rival.placed}"]
    note = next((note for note in notes if canvas.width(note) <= box.width - 4), notes[-1])
    canvas.footer(box, note, "stick" if stick else style)


def draw_silhouette(canvas: Canvas, box: Box, cells: Collection[Cell], style: str) -> None:
    """A screen's cell is two squares, one above the other. A grid that is too large is shrunk."""
    if not cells:
        return
    (top, left), (bottom, right) = bounds(cells)
    rows, columns = bottom - top + 1, right - left + 1
    is_large = box.height >= max(rows, _CELLS_ACROSS) and box.width >= 2 * max(
        columns, _CELLS_ACROSS
    )
    if is_large:
        area = box.centred(rows, 2 * columns)
        for row, column in cells:
            canvas.write(area.top + row - top, area.left + 2 * (column - left), "█▌", style)
        return
    scale = min(1, 2 * box.height / rows, box.width / columns)
    squares = {(int((row - top) * scale), int((column - left) * scale)) for row, column in cells}
    lines = half_blocks(squares, int((rows - 1) * scale) + 1, int((columns - 1) * scale) + 1)
    canvas.lines(box.centred(len(lines), len(lines[0])), [(style, line) for line in lines])
