"""A head start: some of a hand's tiles, already laid as part of a correct grid.

Fewer tiles would not make a hand easier, so the player has all 24, and what matters is which are
laid. We lift tiles from several correct grids in several ways, and keep the part from which a
builder who never takes a tile back most often finishes. All luck is seeded, so it is the same on
every machine.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from random import Random
from typing import NamedTuple

from .check import LONGEST_RUN, run_faults, shortest_run
from .grid import Cell, Grid, Run, at_origin, bounds, pieces, runs
from .solver import QUICK_STEPS, deciding, within
from .solver.completion import Completion, Opening, openings
from .tiles import WILD, Hand, Tile, match, without
from .wilds import ANY_FACE, BIT, FAMILIES_OF, Faces

_MOST_COLUMNS = 9
"""A wider grid is stood on end, since the smallest window has more rows to spare than columns."""
_MORE_GRIDS, _STEPS_A_GRID, _PARTS_A_GRID = 16, 30, 4
_ROUNDS = (99, 6), (12, 16), (4, 32)
"""How many of the best parts go on to each round of trials, and how many trials each then gets."""


class Part(NamedTuple):
    """Some cells of a correct grid."""

    whole: Grid
    cells: frozenset[Cell]

    @property
    def laid(self) -> Grid:
        return {cell: tile for cell, tile in self.whole.items() if cell in self.cells}


def laying(hand: Hand, count: int, young: bool) -> Generator[None, None, Grid]:
    """Choose the tiles, in steps of a millisecond or two. The hand must be one that has a grid."""
    part = yield from choosing_a_part(hand, count, young)
    return upright(part.laid) if part else {}


def choosing_a_part(hand: Hand, count: int, young: bool) -> Generator[None, None, Part | None]:
    random, parts = Random(0), list[Part]()
    ease = _ease_of(hand)
    for whole in (yield from _grids_of(hand, min(hand, key=ease.__getitem__), young)):
        for _ in range(_PARTS_A_GRID):
            varied = {tile: value * random.uniform(0.3, 1.7) for tile, value in ease.items()}
            full = Part(whole, frozenset(whole))
            if part := (yield from _lifted_down_to(count, full, varied, young, set())):
                parts.append(part)
    wins, best = Counter[int](), list(range(len(parts)))
    for most, trials in _ROUNDS:
        for place in best[:most]:
            laid = parts[place].laid
            rest, lines = without(hand, laid.values()), openings(laid, young)
            for trial in range(trials):
                wins[place] += _finishes(rest, lines, young, trial % 2 == 0, random)
                yield
        best = sorted(best[:most], key=lambda place: -wins[place])
    return parts[best[0]] if parts else None


def _grids_of(hand: Hand, hardest: Tile, young: bool) -> Generator[None, None, list[Grid]]:
    """The solver's grid, and others that are built outwards from the hardest tile."""
    verdict = yield from within(QUICK_STEPS, deciding(hand, young))
    grids, rest = [verdict and verdict.grid], without(hand, [hardest])
    for seed in range(_MORE_GRIDS):
        search = Completion(young, seed).run({(0, 0): hardest}, rest)
        grids.append((yield from within(_STEPS_A_GRID, search)))
    return [grid for grid in grids if grid]


def upright(grid: Grid) -> Grid:
    laid = at_origin(grid)
    is_wide = bounds(laid)[1][1] >= _MOST_COLUMNS
    return at_origin({(x, y): tile for (y, x), tile in laid.items()}) if is_wide else laid


def _ease_of(hand: Hand) -> dict[Tile, float]:
    """A tile is easy if it has many partners and no twin. A wild is the easiest."""
    copies = Counter(tile for tile in hand if tile != WILD)
    ease = {tile: sum(match(tile, other) for other in copies) / copies[tile] for tile in copies}
    return ease | {WILD: 20}


def _lifted_down_to(
    count: int, part: Part, ease: Mapping[Tile, float], young: bool, seen: set[frozenset[Cell]]
) -> Generator[None, None, Part | None]:
    """Lift the easiest tiles first, and leave no fault."""
    if len(part.cells) == count:
        return None if run_faults(part.laid, young) else part
    yield
    for _, smaller in sorted(_lifts(part, ease, shortest_run(young)), key=lambda lift: -lift[0]):
        if len(smaller.cells) >= count and smaller.cells not in seen:
            seen.add(smaller.cells)
            if len(pieces(smaller.laid)) > 1:
                continue
            if found := (yield from _lifted_down_to(count, smaller, ease, young, seen)):
                return found
    return None


def _lifts(part: Part, ease: Mapping[Tile, float], shortest: int) -> Iterator[tuple[float, Part]]:
    """Each way to shorten a run by a tile, or to take it away, with how easily it is put back.

    Tiles that are in one run alone can change places, so the easiest can be lifted from an end.
    """
    (whole, cells), lines = part, runs(part.laid)
    crossings, fixed = _crossings(lines), _crossings(runs(whole))
    for run in lines:
        own = [cell for cell in run if cell not in crossings]
        if own and len(run) == shortest:
            mean = sum(ease[whole[cell]] for cell in own) / len(own)
            yield mean / 2, Part(whole, cells.difference(own))
            continue
        for end in (cell for cell in (run[-1], run[0]) if cell in own):
            movable = [end] if end in fixed else [cell for cell in own if cell not in fixed]
            easiest = max(movable, key=lambda cell: ease[whole[cell]])
            swapped = {**whole, easiest: whole[end], end: whole[easiest]}
            yield ease[swapped[end]], Part(swapped, cells - {end})


def _crossings(lines: list[Run]) -> set[Cell]:
    return {cell for cell, n in Counter(cell for run in lines for cell in run).items() if n > 1}


def _finishes(
    rest: Hand, laid: list[Opening], young: bool, is_careful: bool, random: Random
) -> bool:
    """One trial: put tiles wherever they fit, and never take one back.

    A careful one lays twins first, and wilds last. It knows which lines have room, and nothing else
    of the grid's shape, which makes it quick.
    """
    tiles, lines = [BIT.get(tile, ANY_FACE) for tile in rest], list(laid)
    while tiles:
        random.shuffle(tiles)
        order = sorted(tiles, key=tiles.count, reverse=True) if is_careful else tiles
        faces_alone = [tile for tile in order if tile != ANY_FACE] if is_careful else []
        choices = (_moves(tile, held, lines) for held in (faces_alone, order) for tile in held)
        if not (moves := next(filter(None, choices), None)):
            return False
        place, run = random.choice(moves)
        faces, fewest, most = lines.pop(place)
        for tile in run:
            tiles.remove(tile)
            if families := FAMILIES_OF.get(tile):
                crossing = min(families, key=lambda family: (family & faces).bit_count())
                lines.append((crossing & ~tile, shortest_run(young) - 1, LONGEST_RUN - 1))
        if most > fewest:
            lines.append((faces & ~sum(tile for tile in run if tile != ANY_FACE), 1, most - fewest))
    return True


def _moves(tile: Faces, tiles: list[Faces], lines: list[Opening]) -> list[tuple[int, list[Faces]]]:
    """Each line that a tile can join, with a partner if the line needs two."""
    moves = []
    for place, (faces, fewest, _) in enumerate(lines):
        if faces & tile and fewest == 1:
            moves.append((place, [tile]))
        elif faces & tile:
            moves += [(place, [tile, other]) for other in tiles if other & faces and other != tile]
    return moves
