"""Finish a grid that is partly built, leaving its tiles where they lie.

The search lays a run at a time, or lengthens one, with the most awkward tiles first. It tries only
a few of the moves and one shape of each, and restarts with new luck. So it is quick to find a way
where there is one, but never proves that there is none: its caller decides when to give up.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import combinations, count, islice
from random import Random
from typing import NamedTuple

from ..check import LONGEST_RUN, is_sound, piece_faults, run_faults, shortest_run
from ..grid import DIRECTIONS, Cell, Grid, runs
from ..tiles import FACES, WILD, Hand, Tile, without
from ..wilds import ANY_FACE, BIT, FAMILIES, MATCHING, Faces, impossible_wilds
from .layout import bits

_AXES = DIRECTIONS[:2]

# These, and the weights in `_cost`, are fitted to half-built grids, and affect only speed.
_MOVES_TRIED = 3
_STEPS_A_TRY = 25


class _GridLine(NamedTuple):
    """A run, or one tile, with the cells at each end in which more would touch nothing else."""

    cells: list[Cell]
    before: list[Cell]
    after: list[Cell]
    faces: Faces
    """What could join it."""
    fewest: int
    most: int
    """How many tiles it can be given."""


class _Addition(NamedTuple):
    tiles: Hand
    line: _GridLine


Opening = tuple[Faces, int, int]
"""The faces of one family that can join a line, and the fewest and the most that it can take."""


def openings(grid: Grid, young: bool) -> list[Opening]:
    lines = [line for line in _lines(grid, shortest_run(young))[0] if line.fewest <= line.most]
    return [
        (line.faces & family, line.fewest, line.most)
        for line in lines
        for family in _families_of(grid, line)
    ]


class Completion:
    def __init__(self, young: bool, seed: int = 0) -> None:
        self._young, self._shortest, self._random = young, shortest_run(young), Random(seed)
        self._is_plain = True
        """The first try lays each run to one side, rightwards or down, as a person would."""

    def run(self, grid: Grid, rest: Hand) -> Generator[None, None, Grid | None]:
        """Yield after each step. It ends with None only if it can see no move at all."""
        for attempt in count():
            self._is_plain, steps = attempt == 0, self._extend(grid, rest)
            for taken in range(_STEPS_A_TRY + attempt):
                try:
                    yield next(steps)
                except StopIteration as finished:
                    found: Grid | None = finished.value
                    if found or taken <= 1:
                        return found
                    break
        return None

    def _extend(self, grid: Grid, rest: Hand) -> Generator[None, None, Grid | None]:
        yield
        if not rest:
            return None if piece_faults(grid) or run_faults(grid, self._young) else grid
        for laid in islice(self._moves(grid, rest), _MOVES_TRIED):
            grown = {**grid, **laid}
            if WILD in grown.values() and impossible_wilds(grown, runs(grown)):
                continue
            if found := (yield from self._extend(grown, without(rest, laid.values()))):
                return found
        return None

    def _moves(self, grid: Grid, rest: Hand) -> Iterator[Grid]:
        copies = Counter(rest)
        wilds = copies.pop(WILD, 0)
        held = sum(BIT[face] for face in copies)
        lines, corners = _lines(grid, self._shortest)
        tight = [{cell: tile} for cell in corners for tile in _fitting(grid, cell, rest)]
        self._random.shuffle(tight)
        if short := [line for line in lines if 1 < len(line.cells) < self._shortest]:
            ends = {cell for cell in corners if _is_in_line(cell, short[0].cells)}
            lines, tight = short[:1], [move for move in tight if move.keys() & ends]
        usable = [
            (line, line.faces & family & held)
            for line in lines
            for family in _families_of(grid, line)
            if line.fewest <= min(line.most, (line.faces & family & held).bit_count() + wilds)
        ]
        ways = self._ways(usable, tight, held, wilds)
        if not (short or wilds or all(ways[face] for face in copies)):
            return
        need = {face: copies[face] / (ways[face] + 0.5) for face in copies} | {WILD: -0.5}
        additions = [each for line, faces in usable for each in _additions(line, faces, wilds)]
        costs = [self._cost(each.tiles, need) for each in additions]
        costs += [self._cost(tuple(move.values()), need) + 0.1 for move in tight]
        for place in sorted(range(len(costs)), key=costs.__getitem__):
            is_tight = place >= len(additions)
            yield tight[place - len(additions)] if is_tight else self._laid(additions[place])

    def _ways(
        self, usable: list[tuple[_GridLine, Faces]], tight: Sequence[Grid], held: Faces, wilds: int
    ) -> Counter[Tile]:
        """For each face, in how many runs it could yet lie. There are none if it is stranded."""
        places = [faces for _, faces in usable]
        places += [BIT.get(tile, 0) for move in tight for tile in move.values()]
        later = [f & held for f in FAMILIES if (f & held).bit_count() + wilds >= self._shortest]
        reached = 0
        for faces in places:
            reached |= faces
        while near := [faces for faces in later if faces & reached or wilds]:
            later, places = [faces for faces in later if faces not in near], places + near
            for faces in near:
                reached |= faces
        return Counter(FACES[bit] for faces in places for bit in bits(faces))

    def _cost(self, tiles: Hand, need: dict[Tile, float]) -> float:
        needs = [need[tile] for tile in tiles]
        return -max(needs) - 0.3 * sum(needs) + self._random.random() * (0.2 + 0.6 * max(needs))

    def _laid(self, addition: _Addition) -> Grid:
        (tiles, line), random = addition, self._random
        least, most = max(0, len(tiles) - len(line.after)), min(len(tiles), len(line.before))
        before = least if self._is_plain else random.choice((least, most, *range(least, most)))
        cells = line.before[:before] + line.after[: len(tiles) - before]
        order = tiles if self._is_plain else random.sample(tiles, len(tiles))
        return dict(zip(cells, order, strict=True))


def _lines(grid: Grid, shortest: int) -> tuple[list[_GridLine], list[Cell]]:
    """Every line, and the empty cells that are beside two tiles or more."""
    beside = Counter((row + y, column + x) for row, column in grid for y, x in DIRECTIONS)

    def room(end: Cell, y: int, x: int, most: int) -> list[Cell]:
        cells: list[Cell] = []
        while len(cells) < most and beside[end := (end[0] + y, end[1] + x)] == (not cells):
            cells.append(end)
        return cells

    lines = []
    for row, column in grid:
        for y, x in _AXES:
            if (row - y, column - x) in grid:
                continue
            cells, faces, cell = [], ANY_FACE, (row, column)
            while cell in grid:
                cells.append(cell)
                faces, cell = faces & MATCHING[grid[cell]], (cell[0] + y, cell[1] + x)
            most = LONGEST_RUN - len(cells)
            before, after = room(cells[0], -y, -x, most), room(cells[-1], y, x, most)
            fewest, most = max(1, shortest - len(cells)), min(most, len(before + after))
            lines.append(_GridLine(cells, before, after, faces, fewest, most))
    return lines, [cell for cell, tiles in beside.items() if tiles > 1 and cell not in grid]


def _families_of(grid: Grid, line: _GridLine) -> list[Faces]:
    faces = sum(BIT.get(grid[cell], 0) for cell in line.cells)
    return [family for family in FAMILIES if family & faces == faces] if line.most else []


def _additions(line: _GridLine, faces: Faces, wilds: int) -> Iterator[_Addition]:
    """A wild is added only where the line needs one, or as the only tile."""
    tiles = [FACES[bit] for bit in bits(faces)]
    for size in range(min(line.most, len(tiles)) + 1):
        spent = max(0, line.fewest - size)
        if spent <= wilds:
            for chosen in combinations(tiles, size):
                yield _Addition((*chosen, *[WILD] * spent), line)


def _is_in_line(cell: Cell, cells: list[Cell]) -> bool:
    (top, left), (bottom, right) = cells[0], cells[-1]
    y, x = min(1, bottom - top), min(1, right - left)
    return cell in ((top - y, left - x), (bottom + y, right + x))


def _fitting(grid: Grid, cell: Cell, rest: Hand) -> list[Tile]:
    """The tiles that would be sound in both the lines through an empty cell."""
    lines = []
    for y, x in _AXES:
        tiles = []
        for sign in 1, -1:
            row, column = cell
            while (row := row + sign * y, column := column + sign * x) in grid:
                tiles.append(grid[row, column])
        lines.append(tiles)
    if not all(is_sound([*tiles, WILD]) for tiles in lines):
        return []
    return [tile for tile in dict.fromkeys(rest) if all(is_sound([*ts, tile]) for ts in lines)]
