"""What to do with a hand: build it, trade a tile, or give up."""

from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from ..words import Reason, Why
from .grid import Grid
from .solver import QUICK_STEPS, deciding, within
from .solver.proofs import obstacle
from .tiles import WILD, Hand, Tile, match, without

# A hand that takes the solver longer than this is beyond a player too.
_PATIENCE_STEPS = 3_000
_STEPS_FOR_A_CHANCE = 600
_TILES_WEIGHED = 5
_DRAWS_TRIED, _FIRST_DRAWS_TRIED = 16, 8


class Advice(NamedTuple):
    """A grid to build, or else a tile to trade, or neither: give up."""

    grid: Grid | None = None
    trade: Tile | None = None
    why: Reason | None = None


def advising(hand: Hand, tokens: int, pool: Hand, young: bool) -> Generator[None, None, Advice]:
    """Think in short steps, as the solver does."""
    advice = yield from judging(hand, young)
    if advice.grid or not tokens:
        return advice
    return advice._replace(trade=(yield from choosing_a_trade(hand, tokens, pool, young)))


def judging(hand: Hand, young: bool) -> Generator[None, None, Advice]:
    """A grid, or why there is none."""
    verdict = yield from within(_PATIENCE_STEPS, deciding(hand, young))
    return Advice(verdict.grid, why=verdict.why) if verdict else Advice(why=Why.NO_GRID_FOUND())


def choosing_a_trade(
    hand: Hand, tokens: int, pool: Hand, young: bool
) -> Generator[None, None, Tile | None]:
    """The tile whose trade most often gives a grid, in a sample of the draws."""
    draws = sorted(pool)[:: max(1, len(pool) // _DRAWS_TRIED)]
    chances: Counter[Tile] = Counter()
    for tile in _least_useful(hand, young)[:_TILES_WEIGHED]:
        chances[tile] = 0
        for drawn in draws:
            chances[tile] += yield from _helps(hand, tile, drawn, young, QUICK_STEPS)
        if chances[tile] >= 0.9 * len(draws):
            break
    if not chances or (tokens == 1 and not chances.total()):
        return None  # The token is worth a point, and no draw would help.
    return chances.most_common(1)[0][0]


def choosing_the_first_of_two(
    hand: Hand, pool: Hand, young: bool
) -> Generator[None, None, Tile | None]:
    """The tile after whose trade a second one most often gives a grid."""
    draws = sorted(pool)[:: len(pool) // _FIRST_DRAWS_TRIED]
    chances: Counter[Tile] = Counter()
    for tile in _least_useful(hand, young)[: 2 * _TILES_WEIGHED]:
        for drawn in draws:
            traded = (*without(hand, [tile]), drawn)
            second, *_ = _least_useful(traded, young)
            for last in draws:
                chances[tile] += yield from _helps(traded, second, last, young, QUICK_STEPS)
    return chances.most_common(1)[0][0] if chances.total() else None


def weighing(hand: Hand, tile: Tile, pool: Hand, young: bool) -> Generator[None, None, float]:
    """The share of a pool that, drawn for a tile, gives a hand whose grid is soon found."""
    helpful = 0
    for drawn, copies in Counter(pool).items():
        helpful += copies * (yield from _helps(hand, tile, drawn, young, _STEPS_FOR_A_CHANCE))
    return helpful / len(pool)


def _helps(
    hand: Hand, given: Tile, drawn: Tile, young: bool, steps: int
) -> Generator[None, None, bool]:
    yield
    verdict = yield from within(steps, deciding((*without(hand, [given]), drawn), young))
    return bool(verdict and verdict.grid)


def _least_useful(hand: Hand, young: bool) -> list[Tile]:
    """Order tiles to trade: those that end every obstacle, then those with fewest partners."""
    faces = [tile for tile in hand if tile != WILD]
    distinct = sorted(set(faces))
    found = obstacle(faces, young)

    def use(tile: Tile) -> tuple[bool, bool, float]:
        partners = sum(match(tile, other) for other in distinct)
        return (
            obstacle(without(faces, [tile]), young) is not None,
            not (found and tile in found.tiles),
            partners / faces.count(tile),
        )

    return sorted(distinct, key=use)
