"""The titles and notes under which grids are listed."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ..game.advice import Advice
from ..game.grid import Cell, Grid, bounds
from ..play.table_view import GridState, GridView, TableView
from ..words import Text
from . import building, rounds
from .styled import short


class GridCard(NamedTuple):
    """A grid in a frame, with a note above it."""

    title: Text
    grid: Grid
    faulty: Collection[Cell] = ()
    note: Text = ""

    @property
    def extent(self) -> Cell:
        """The number of rows and of columns that the grid spans."""
        (top, left), (bottom, right) = bounds(self.grid)
        return (bottom - top + 1, right - left + 1) if self.grid else (0, 0)

    def moved(self, move: Callable[[int, int], Cell]) -> "GridCard":
        grid = {move(*cell): tile for cell, tile in self.grid.items()}
        return self._replace(grid=grid, faulty={move(*cell) for cell in self.faulty})


def cards_of(table: TableView) -> list[GridCard]:
    return list(map(_card, table.grids))


def solution_cards(advice: Advice | None) -> list[GridCard]:
    """One card, or none while the solver is still thinking."""
    if advice is None:
        return []
    if advice.grid:
        return [GridCard(building.YOUR_HAND_SOLVED, advice.grid)]
    return [GridCard(building.YOUR_HAND, {}, note=advice.why or "")]


def _card(view: GridView) -> GridCard:
    name = short(view.name)
    match view.state:
        case GridState.BUILDING:
            return GridCard(name, view.grid)
        case GridState.HOLDS_STICK:
            return GridCard(f"{name} · {view.stick}", view.grid)
        case GridState.UNFINISHED:
            return GridCard(rounds.UNFINISHED_GRID(name=name), view.grid)
        case GridState.NOT_CLAIMED:
            return GridCard(rounds.UNCLAIMED_GRID(name=name), view.grid)
        case GridState.WRONG:
            faulty = {cell for fault in view.faults for cell in fault.cells}
            note = rounds.LOST_THE_STICK(fault=view.faults[0].reason)
            return GridCard(rounds.WRONG_GRID(name=name), view.grid, faulty, note)
