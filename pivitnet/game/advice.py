"""What to do with a hand: build it, trade a tile, or give up."""

from collections import Counter
from collections.abc import Generator
from itertools import islice
from typing import NamedTuple

from ..words import Reason, Why
from .grid import Grid
from .solver import QUICK_STEPS, Verdict, solving
from .solver.proofs import obstacle
from .tiles import WILD, Hand, Tile, match, without

# A hand that takes the solver longer than this is beyond a player too.
_PATIENCE_STEPS = 3_000
_TILES_WEIGHED = 5
_DRAWS_TRIED = 16


class Advice(NamedTuple):
    """A grid to build, or else a tile to trade, or neither: give up."""

    grid: Grid | None = None
    trade: Tile | None = None
    why: Reason | None = None


def advising(hand: Hand, tokens: int, pool: Hand, young: bool) -> Generator[None, None, Advice]:
    """Think in short steps, as the solver does."""
    verdict = yield from _solving(hand, young, _PATIENCE_STEPS)
    if verdict and verdict.grid:
        return Advice(verdict.grid)
    why = verdict.why if verdict else Why.NO_GRID_FOUND()
    if not tokens:
        return Advice(why=why)
    draws = sorted(pool)[:: max(1, len(pool) // _DRAWS_TRIED)]
    chances: Counter[Tile] = Counter()
    for tile in _least_useful(hand, young)[:_TILES_WEIGHED]:
        kept = without(hand, [tile])
        chances[tile] = 0
        for drawn in draws:
            after = yield from _solving((*kept, drawn), young, QUICK_STEPS)
            chances[tile] += bool(after and after.grid)
        if chances[tile] >= 0.9 * len(draws):
            break
    if not chances or (tokens == 1 and not chances.total()):
        return Advice(why=why)  # The token is worth a point, and no draw would help.
    return Advice(trade=chances.most_common(1)[0][0], why=why)


def think(thinking: Generator[None, None, Advice], steps: int) -> Advice | None:
    """Take that many steps of `advising`. None means that more are needed."""
    try:
        for _ in range(steps):
            next(thinking)
    except StopIteration as finished:
        advice: Advice = finished.value
        return advice
    return None


def _solving(hand: Hand, young: bool, steps: int) -> Generator[None, None, Verdict | None]:
    for verdict in islice(solving(hand, young), steps):
        yield
        if verdict:
            return verdict
    return None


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
