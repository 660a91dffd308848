"""Checking and solving, in the notation."""

import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from .game.check import GridFault, faults
from .game.grid import Cell, rows_of
from .game.notation import as_text, read_grid, read_hands
from .game.solver import Thinking, Verdict, deciding
from .game.tiles import Hand
from .words import BadInput, ReasonError, Why

SOLVE_S = 10.0


class Fault(NamedTuple):
    """One thing that is wrong with a grid, the cells at fault, and a sentence in English."""

    kind: Literal["count", "pieces", "short", "run", "wild"]
    cells: tuple[Cell, ...]
    message: str


class Undecided(ReasonError):
    """The solver's time ran out before it found a grid or a proof that there is none."""


def check(grid: str | Iterable[str], young: bool = False) -> list[Fault]:
    """The faults of a grid, given as text or as rows. A correct grid has none."""
    return list(map(in_english, faults(read_grid(as_text(grid)), young)))


def in_english(fault: GridFault) -> Fault:
    return Fault(fault.kind, fault.cells, str(fault.reason))


def solve(
    hand: str | Iterable[str], young: bool = False, *, timeout: float = SOLVE_S
) -> list[str] | None:
    """The rows of a correct grid for a hand, or None if it is proved to have none.

    Raises `Undecided` if `timeout` seconds were enough for neither.
    """
    hands = read_hands(as_text(hand))
    if len(hands) > 1:
        raise BadInput(Why.SEVERAL_HANDS(hands=len(hands)))
    grid = decide(hands[0], young, timeout).grid
    return None if grid is None else rows_of(grid)


def decide(hand: Hand, young: bool, timeout_s: float = SOLVE_S) -> Verdict:
    deadline_s = time.monotonic() + timeout_s
    thinking = Thinking(deciding(hand, young))
    while thinking.think(1):
        if thinking.result:
            return thinking.result
        if time.monotonic() > deadline_s:
            break
    raise Undecided(Why.UNDECIDED(seconds=f"{timeout_s:g}"))
