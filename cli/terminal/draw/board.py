"""The grid that is being built."""

from collections.abc import Callable, Collection

from pivitnet.game.grid import Cell, bounds
from pivitnet.game.tiles import Tile
from pivitnet.play.builder import BuilderView, Mode
from pivitnet.play.coach import Hint
from pivitnet.text import building as words
from pivitnet.words import Text

from .canvas import Box, Canvas, Gesture
from .tiles import (
    BIG,
    CARRIED,
    CURSOR,
    FAULT,
    MISFIT,
    PLAIN,
    SMALL,
    TINY,
    TO_LIFT,
    Size,
    draw_hinted,
    draw_tile,
)

_FEWEST_COLUMNS = 10
"""A board with fewer columns of cells than this gets tiny tiles. Most grids are no wider."""


class Board:
    """Scrolls as little as keeps the cursor in view, since moving tiles are hard to follow."""

    def __init__(self) -> None:
        self.is_held_still = False
        """The board does not scroll while tiles are dragged, so the cell under the mouse stays."""
        self._corner: Cell = (0, 0)
        self._columns: int | None = None

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        title: Text,
        view: BuilderView,
        point: Callable[[Gesture, Cell], object],
    ) -> None:
        size, inside = tile_size(canvas, box), canvas.frame(box, title)
        rows, columns = inside.height // size.height, inside.width // size.width
        area = inside.centred(inside.height, columns * size.width)
        top, left = self._scroll(view, (rows, columns))
        if not view.frozen:
            canvas.on_pointer(
                area._replace(height=rows * size.height),
                lambda at: point(
                    at.gesture, (top + at.row // size.height, left + at.column // size.width)
                ),
            )
        beyond, hinted = set(), (view.hint or Hint()).lay
        for (row, column), (tile, mark) in _marked_tiles(view).items():
            y, x = row - top, column - left
            if 0 <= y < rows and 0 <= x < columns:
                place = area.top + y * size.height, area.left + x * size.width
                draw_tile(canvas, *place, size, tile, mark)
                if not tile and (row, column) in hinted:
                    draw_hinted(canvas, *place, size, hinted[row, column])
            else:
                beyond.add("↑" if y < 0 else "↓" if y >= rows else "←" if x < 0 else "→")
        if view.awaits_claim:
            canvas.footer(box, words.PRESS_D, "stick")
        _draw_beyond(canvas, box, beyond)

    def _scroll(self, view: BuilderView, shape: Cell) -> Cell:
        if self.is_held_still:
            return self._corner
        low, high = bounds([*view.grid, *view.carried, *(view.hint or Hint()).lay, view.cursor])
        corner = []
        for axis in 0, 1:
            span, start, cursor = shape[axis], self._corner[axis], view.cursor[axis]
            if shape[1] != self._columns:
                start = (low[axis] + high[axis] + 1 - span) // 2
            if high[axis] - low[axis] < span:
                start = min(max(start, high[axis] + 1 - span), low[axis])
            corner.append(min(max(start, cursor + 1 - span), cursor))
        self._corner, self._columns = (corner[0], corner[1]), shape[1]
        return self._corner


def tile_size(canvas: Canvas, board: Box) -> Size:
    if canvas.roomy:
        return BIG
    return SMALL if board.width - 2 >= _FEWEST_COLUMNS * SMALL.width else TINY


def _marked_tiles(view: BuilderView) -> dict[Cell, tuple[Tile | None, str]]:
    """Each cell's tile and mark, in drawing order. The cursor is last, since it can overlap."""
    faulty = {cell for fault in view.faults for cell in fault.cells}
    shown: dict[Cell, tuple[Tile | None, str]] = {
        cell: (tile, FAULT if cell in faulty else MISFIT if tile in view.misfits else PLAIN)
        for cell, tile in view.resting.items()
    }
    lift, lay = view.hint or Hint()
    shown.update((cell, (None, PLAIN)) for cell in lay)
    shown.update((cell, (tile, TO_LIFT)) for cell, tile in lift.items() if cell in shown)
    shown.update((cell, (tile, CARRIED)) for cell, tile in view.carried.items())
    if view.chosen_at:
        shown[view.chosen_at] = view.chosen, CARRIED
    elif not (view.frozen or view.carried):
        under, _ = shown.pop(view.cursor, (None, PLAIN))
        shown[view.cursor] = view.chosen if view.mode is Mode.CHOOSE else under, CURSOR
    return shown


def _draw_beyond(canvas: Canvas, box: Box, arrows: Collection[str]) -> None:
    for arrow in arrows:
        more = f" {canvas.say(words.MORE_THAT_WAY(arrow=arrow))} "
        if arrow == "↑":
            canvas.write(box.top, box.right - canvas.width(more), more, "key")
        elif arrow == "↓":
            canvas.write(box.bottom, box.left + 1, more, "key")
        else:
            row = box.top + box.height // 2
            canvas.write(row, box.left if arrow == "←" else box.right, arrow, "key")
