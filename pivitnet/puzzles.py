"""Checking and solving, in the notation."""

import time
from collections.abc import Iterable

from .game.check import Fault, faults
from .game.grid import rows_of
from .game.notation import BadNotation, as_text, read_grid, read_hands
from .game.solver import Undecided, Verdict, solving
from .game.tiles import Hand

SOLVE_S = 10.0


def check(grid: str | Iterable[str], young: bool = False) -> list[Fault]:
    """The faults of a grid, given as text or as rows. A correct grid has none."""
    return faults(read_grid(as_text(grid)), young)


def solve(
    hand: str | Iterable[str], young: bool = False, *, timeout: float = SOLVE_S
) -> list[str] | None:
    """The rows of a correct grid for a hand, or None if it is proved to have none.

    Raises `Undecided` if `timeout` seconds were enough for neither.
    """
    hands = read_hands(as_text(hand))
    if len(hands) > 1:
        raise BadNotation(f"expected one hand, not {len(hands)}")
    grid = decide(hands[0], young, timeout).grid
    return None if grid is None else rows_of(grid)


def decide(hand: Hand, young: bool, timeout_s: float = SOLVE_S) -> Verdict:
    deadline_s = time.monotonic() + timeout_s
    for verdict in solving(hand, young):
        if verdict:
            return verdict
        if time.monotonic() > deadline_s:
            break
    raise Undecided(
        f"{timeout_s:g} s were not enough to find a grid or to prove that there is none."
    )
