"""Find a correct grid for a hand, or prove that there is none.

Cheap arguments (`proofs`) dispose of most hopeless hands. For the rest, `search` chooses runs and
`layout` gives them coordinates. Work is counted in steps, never in seconds, so an answer is the
same on every machine and a caller can stop, or pause, between any two steps.
"""

from collections.abc import Generator
from typing import Generic, NamedTuple, TypeVar

from ...words import Reason, Why
from ..grid import Grid
from ..tiles import Hand, in_order
from .proofs import why_hopeless
from .search import Search

QUICK_STEPS = 150

_T = TypeVar("_T")


class Verdict(NamedTuple):
    """A correct grid, or why there is none."""

    grid: Grid | None
    why: Reason | None = None


def deciding(hand: Hand, young: bool = False) -> Generator[None, None, Verdict]:
    """Yield after each step, which takes about 0.1 ms."""
    hand = in_order(hand)
    if why := why_hopeless(hand, young):
        return Verdict(None, why)
    grid = yield from Search(hand, young).run()
    return Verdict(grid) if grid else Verdict(None, Why.SEARCH_EXHAUSTED())


def within(steps: int, work: Generator[None, None, _T]) -> Generator[None, None, _T | None]:
    """Do at most so many steps of some work. None means that it needed more."""
    for _ in range(steps):
        try:
            yield next(work)
        except StopIteration as finished:
            result: _T = finished.value
            return result
    return None


class Thinking(Generic[_T]):
    """Work in steps, which its owner does a few at a time, until it has a `result`."""

    def __init__(self, work: Generator[None, None, _T]) -> None:
        self.result: _T | None = None
        self.is_done = False
        self._work = work

    def think(self, steps: int) -> bool:
        """Returns whether there was anything to do."""
        if self.is_done:
            return False
        try:
            for _ in range(steps):
                next(self._work)
        except StopIteration as finished:
            self.result, self.is_done = finished.value, True
        return True


def solve_within(steps: int, hand: Hand, young: bool = False) -> Verdict | None:
    """The verdict, or None if that many steps did not decide it."""
    thinking = Thinking(deciding(hand, young))
    thinking.think(steps)
    return thinking.result


def solves_quickly(hand: Hand, young: bool) -> bool:
    verdict = solve_within(QUICK_STEPS, hand, young)
    return verdict is not None and verdict.grid is not None
