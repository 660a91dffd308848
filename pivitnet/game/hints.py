"""A way from a half-built grid to a correct one, which keeps as much of it as can be found."""

from collections import Counter
from collections.abc import Generator, Iterator
from itertools import islice
from random import Random

from .check import run_faults
from .grid import Cell, Grid, pieces, runs
from .solver import within
from .solver.completion import Completion
from .tiles import Hand, without

_STEPS_FOR_THE_WHOLE = 1_500
_STEPS_FOR_A_PART, _STEPS_FOR_A_TILE = 60, 15
_LIFTS = 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9, 11, 13, 16, 19
"""How many tiles to lift at each further try."""


def planning(built: Grid, hand: Hand, young: bool) -> Generator[None, None, Grid | None]:
    """A correct grid of the hand that shares the most that we can find with the one built.

    It is None if nothing of that can be kept. Work is in short steps, as the solver's is.
    """
    for seed, (kept, steps) in enumerate(_parts_to_keep(built, young)):
        search = Completion(young, seed).run(kept, without(hand, kept.values()))
        if found := (yield from within(steps, search)):
            return found
    return None


def laid_over(built: Grid, whole: Grid, start: Cell) -> Grid:
    """A grid, moved to where it agrees most with one that is built, or else to begin at `start`."""
    first = next(iter(next_run({}, whole)))
    shifts = Counter([(start[0] - first[0], start[1] - first[1])])
    for (row, column), tile in built.items():
        shifts.update(2 * [(row - y, column - x) for (y, x), own in whole.items() if own == tile])
    ((down, right), _), *_ = shifts.most_common(1)
    return {(row + down, column + right): tile for (row, column), tile in whole.items()}


def next_run(built: Grid, plan: Grid) -> Grid:
    """The tiles that the next run of a plan lacks, beginning beside those that are laid.

    A run that has been begun comes first, and otherwise the longest that crosses the grid.
    """
    unfinished = [run for run in runs(plan) if not built.keys() >= set(run)]
    run = max(unfinished, key=lambda run: (len(built.keys() & run), len(run)), default=[])
    begun = next((place for place, cell in enumerate(run) if cell in built), 0)
    cells = [*run[begun:], *reversed(run[:begun])]
    return {cell: plan[cell] for cell in cells if cell not in built}


def _parts_to_keep(built: Grid, young: bool) -> Iterator[tuple[Grid, int]]:
    """Ever smaller parts of a grid, each with the steps that it is worth."""
    sound = _without_faults(built, young)
    joined = {cell: sound[cell] for piece in pieces(sound)[:1] for cell in piece}
    if len(joined) < len(sound):
        yield sound, 4 * _STEPS_FOR_A_PART
    if joined:
        yield joined, _STEPS_FOR_THE_WHOLE
    random = Random(0)
    for count in (count for count in _LIFTS if count < len(joined)):
        lifted = set(islice(_outermost(joined, random), count))
        kept = {cell: tile for cell, tile in joined.items() if cell not in lifted}
        yield kept, _STEPS_FOR_A_PART + _STEPS_FOR_A_TILE * count


def _without_faults(grid: Grid, young: bool) -> Grid:
    """Lift tiles until each run is sound, each time the one that mends most and strands least."""

    def wrong_cells(part: Grid) -> list[Cell]:
        faults = run_faults(part, young)
        return [cell for fault in faults if fault.kind != "short" for cell in fault.cells]

    while wrong := wrong_cells(grid):
        parts = [_without(grid, cell) for cell in dict.fromkeys(wrong)]
        grid = min(parts, key=lambda part: len(wrong_cells(part)) - 2 * len(pieces(part)[0]))
    return grid


def _outermost(grid: Grid, random: Random) -> Iterator[Cell]:
    """Cells that can be lifted in turn, leaving the rest in one piece."""
    while len(grid) > 1:
        cells = random.sample(sorted(grid), len(grid))
        cell = next(cell for cell in cells if len(pieces(_without(grid, cell))) == 1)
        yield cell
        grid = _without(grid, cell)


def _without(grid: Grid, lifted: Cell) -> Grid:
    return {cell: tile for cell, tile in grid.items() if cell != lifted}
