"""Building a grid: a pure model, with no keys and no screen.

Only the grid is stored. What is in hand is derived from it, and carried tiles stay where they were
until they are dropped, so no edit can lose, copy or invent a tile.
"""

import copy
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from ..game.check import is_sound
from ..game.grid import DIRECTIONS, Cell, Grid, bounds, pieces, runs
from ..game.tiles import Hand, Tile, in_order, without
from ..words import Reason, Why
from .feedback import Cue, Refusal

REACH = 49
"""No tile lies further than this from the cell 0,0, so a table can take any grid that is built."""

_RIGHT = DIRECTIONS[0]


class CannotEdit(Exception):
    """The edit was not made, for a reason that the player should be told."""

    def __init__(self, why: Reason | Cue) -> None:
        super().__init__(why)
        self.feedback = why if isinstance(why, Cue) else Refusal(why)


class _Snapshot(NamedTuple):
    grid: Grid
    cursor: Cell


def _plus(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


class Editor:
    """A hand, a grid and a cursor, with undo.

    An edit either replaces `grid` with a new one or raises `CannotEdit`. No grid is ever changed
    in place, so views and the undo history can share them.
    """

    def __init__(self, hand: Hand, grid: Grid | None = None) -> None:
        self.hand = hand
        self.grid = _fitted(_within_reach(grid or {}), hand)
        self.given: Tile | None = None
        """The tile of a trade that has no answer yet. It is neither in hand nor on the grid."""
        self._given_from: Cell | None = None
        self.cursor: Cell = bounds(self.grid)[0]
        self._heading = _RIGHT
        self._carrying: dict[Cell, Cell] = {}
        """Each carried tile's offset from the cursor, by where it still lies."""
        self._undo: list[_Snapshot] = []
        self._redo: list[_Snapshot] = []

    @property
    def in_hand(self) -> Hand:
        return in_order(without(self._kept, self.grid.values()))

    @property
    def carried(self) -> Grid:
        """The carried tiles, where they would drop."""
        return {_plus(self.cursor, offset): self.grid[at] for at, offset in self._carrying.items()}

    @property
    def resting(self) -> Grid:
        return {cell: tile for cell, tile in self.grid.items() if cell not in self._carrying}

    @property
    def frontier(self) -> list[Cell]:
        """The empty cells that are beside a tile."""
        beside = {_plus(cell, step) for cell in self.grid for step in DIRECTIONS}
        return sorted(beside - self.grid.keys())

    def lay(self, grid: Grid) -> None:
        """Replace the grid, with no way back. Tiles that cannot be on it are left out."""
        self.put_back()
        self.grid = _fitted(grid, self._kept)

    def move(self, step: Cell) -> None:
        self.cursor = _plus(self.cursor, step)

    def place(self, tile: Tile) -> None:
        """Lay a tile from the hand, or else fetch it from the grid. The cursor then advances."""
        self.put_back()
        grid = dict(self.grid)
        if grid.get(self.cursor) != tile:
            if tile not in self.in_hand:
                source = min(self._cells_of(tile), key=self._neighbours)
                del grid[source]
                if self.cursor in grid:
                    grid[source] = grid[self.cursor]
            grid[self.cursor] = tile
            self._change(grid)
        self._advance()

    def take_back(self) -> None:
        """The tile at the cursor or, as in typing, the one just behind it."""
        cells = list(self._carrying) or [self.cursor]
        self.put_back()
        if cells[0] not in self.grid:
            cells = [_plus(self.cursor, self._heading, -1)]
            if cells[0] not in self.grid:
                raise CannotEdit(Why.NOTHING_TO_TAKE_BACK())
        self._change({cell: tile for cell, tile in self.grid.items() if cell not in cells})
        self.cursor = cells[0]

    def find(self, tile: Tile) -> None:
        """Jump to the nearest copy; from one copy, to the next."""
        cells = sorted(self._cells_of(tile))
        if self.cursor in cells:
            self.cursor = cells[(cells.index(self.cursor) + 1) % len(cells)]
        else:
            row, column = self.cursor
            self.cursor = min(cells, key=lambda c: abs(c[0] - row) + abs(c[1] - column))

    def lift(self, *, group: bool = False) -> None:
        if self.cursor not in self.grid:
            raise CannotEdit(Why.NOTHING_TO_LIFT())
        connected = next(piece for piece in pieces(self.grid) if self.cursor in piece)
        cells = connected if group else [self.cursor]
        self._carrying = {cell: _plus(cell, self.cursor, -1) for cell in cells}

    def pivot(self) -> None:
        """Turn what is carried, or else the group at the cursor, a quarter turn clockwise."""
        if not self._carrying:
            self.lift(group=True)
        self._carrying = {at: (column, -row) for at, (row, column) in self._carrying.items()}

    def drop(self) -> None:
        """A single tile swaps with the one that it lands on. A group needs room."""
        carried, grid = self.carried, dict(self.resting)
        if carried.keys() & grid.keys():
            if len(carried) > 1:
                raise CannotEdit(Why.NO_ROOM_FOR_GROUP())
            grid[next(iter(self._carrying))] = grid[self.cursor]
        self.put_back()
        self._change({**grid, **carried})

    def put_back(self) -> None:
        self._carrying = {}

    def undo(self) -> None:
        self._travel(self._undo, self._redo, Why.NOTHING_TO_UNDO())

    def redo(self) -> None:
        self._travel(self._redo, self._undo, Why.NOTHING_TO_REDO())

    def copy(self) -> "Editor":
        twin = copy.copy(self)
        twin._undo, twin._redo = [*self._undo], [*self._redo]
        return twin

    def go_back_to(self, earlier: "Editor") -> None:
        """Be as a `copy` was, history and all. After a trade it is too late."""
        if (earlier.hand, earlier.given) == (self.hand, self.given):
            vars(self).update(vars(earlier.copy()))

    def copy_to_give(self, tile: Tile) -> Cell | None:
        """Which copy a trade takes if only its face is named. None stands for one in hand."""
        if tile in self.in_hand:
            return None
        cells = self._cells_of(tile)
        return self.cursor if self.cursor in cells else cells[-1]

    def give(self, tile: Tile, cell: Cell | None) -> None:
        """Hand in the copy at a cell, or one from the hand, until `change_hand` ends the trade."""
        self.given, self._given_from = tile, cell
        self.grid = {at: other for at, other in self.grid.items() if at != cell}
        self._fit_to_the_hand()

    def change_hand(self, hand: Hand) -> None:
        """End a trade. If it changed nothing, the tile given goes back to its cell, if it can."""
        given, cell, is_same = self.given, self._given_from, not without(self.hand, hand)
        self.hand, self.given, self._given_from = hand, None, None
        self._fit_to_the_hand()
        if is_same and given and cell and cell not in self.grid:
            self._change({**self.grid, cell: given})

    def fits(self, tile: Tile, at: Cell) -> bool:
        """Whether a tile at that cell would touch others, and spoil no run."""
        grid = {**self.grid, at: tile}
        through = [run for run in runs(grid) if at in run]
        return bool(through) and all(is_sound([grid[cell] for cell in run]) for run in through)

    @property
    def _kept(self) -> Hand:
        return without(self.hand, [self.given]) if self.given else self.hand

    def _fit_to_the_hand(self) -> None:
        """A tile that has gone leaves the history too, where the twin that stays keeps its cell."""
        self.put_back()
        self.grid = _fitted(self.grid, self._kept)
        staying = self.grid.items()
        for history in self._undo, self._redo:
            history[:] = [
                then._replace(grid=_fitted(then.grid, self._kept, staying)) for then in history
            ]

    def _cells_of(self, tile: Tile) -> list[Cell]:
        if tile not in self._kept:
            raise CannotEdit(Why.NO_SUCH_TILE(tile=tile))
        if cells := [cell for cell, other in self.grid.items() if other == tile]:
            return cells
        raise CannotEdit(Why.STILL_IN_HAND(tile=tile))

    def _neighbours(self, cell: Cell) -> int:
        return sum(_plus(cell, step) in self.grid for step in DIRECTIONS)

    def _advance(self) -> None:
        """Move the cursor away from the tile that was touched, to the next empty cell."""
        away = [s for s in (self._heading, *DIRECTIONS) if _plus(self.cursor, s, -1) in self.grid]
        self._heading = away[0] if away else _RIGHT
        while self.cursor in self.grid:
            self.move(self._heading)

    def _change(self, grid: Grid) -> None:
        if not all(map(_is_in_reach, grid)):
            raise CannotEdit(Cue.PAST_THE_EDGE)
        if grid != self.grid:
            self._undo.append(_Snapshot(self.grid, self.cursor))
            self._redo.clear()
            self.grid = grid

    def _travel(self, source: list[_Snapshot], target: list[_Snapshot], otherwise: Reason) -> None:
        self.put_back()
        if not source:
            raise CannotEdit(otherwise)
        target.append(_Snapshot(self.grid, self.cursor))
        self.grid, self.cursor = source.pop()


def _is_in_reach(cell: Cell) -> bool:
    return max(map(abs, cell)) <= REACH


def _within_reach(grid: Grid) -> Grid:
    """A stored grid is counted from its own corner, so a very wide one has to be moved back."""
    _, (bottom, right) = bounds(grid)
    shift = min(0, REACH - bottom), min(0, REACH - right)
    return {_plus(cell, shift): tile for cell, tile in grid.items()}


def _fitted(grid: Grid, hand: Hand, favoured: Container[tuple[Cell, Tile]] = ()) -> Grid:
    """The grid less any tiles that are out of reach, or that the hand does not hold.

    Of twins, one whose place is `favoured` stays, and otherwise the one placed first.
    """
    spare = Counter(hand)
    kept = {}
    for cell, tile in sorted(grid.items(), key=lambda placed: placed not in favoured):
        if spare[tile] and _is_in_reach(cell):
            spare[tile] -= 1
            kept[cell] = tile
    return kept
