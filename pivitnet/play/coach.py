"""The solver's help to a player, worked out in slices so that input never waits for it."""

from collections.abc import Generator
from typing import NamedTuple

from ..game.advice import Advice, choosing_a_trade, choosing_the_first_of_two, judging, weighing
from ..game.grid import NO_TILES, Cell, Grid
from ..game.hints import laid_over, next_run, planning
from ..game.solver import Thinking
from ..game.solver.proofs import misfits
from ..game.tiles import FULL_SET, HAND_SIZE, Hand, Tile, without
from ..words import Reason, Why

_STEPS_A_SLICE = 12
_WORTH_A_TOKEN = 0.1
"""With a smaller chance than this, a player who has two tokens will need both."""


class TradeAdvice(NamedTuple):
    tile: Tile | None
    """It is None if no trade is likely to help."""
    chance: float = 0
    """The share of the tiles that the player cannot see which would give a hand with a grid."""


class Hint(NamedTuple):
    """What to do next with the grid. It has neither part while the coach is still thinking."""

    lift: Grid = NO_TILES
    lay: Grid = NO_TILES
    """The tiles of one run, in the order in which to lay them."""


class Coach:
    """Knows one hand, and nothing that its player could not know.

    Its owner calls `think` when it is free, until that gives False, and `follow` after any edit.
    """

    def __init__(self, hand: Hand, tokens: int, young: bool) -> None:
        self.hand, self.tokens, self.misfits = hand, tokens, misfits(hand, young)
        self.advice: Advice | None = None
        self.trade: TradeAdvice | None = None
        self.hint: Hint | None = None
        self._young, self._judging = young, Thinking(self._judge())
        self._planning: Thinking[None] | None = None
        self._built: Grid = {}
        self._plan: Grid = {}

    @property
    def no_grid(self) -> Reason | None:
        """Why a whole hand has no correct grid. None if it has one, or that is not proved."""
        why = self.advice.why if self.advice and len(self.hand) == HAND_SIZE else None
        return why if why and not Why.NO_GRID_FOUND.is_given_by(why) else None

    def think(self) -> bool:
        """Work for about 2 ms. False if there was nothing left to do."""
        work = self._judging if self._planning is None or self.advice is None else self._planning
        return work.think(_STEPS_A_SLICE) or self._judging.think(_STEPS_A_SLICE)

    def ask(self, built: Grid, cursor: Cell) -> None:
        """Hints keep to one plan for as long as the player does, so following them always ends."""
        if self.hint is None:
            self._built, self.hint = built, Hint()
            self._planning = Thinking(self._find_a_plan(cursor))

    def follow(self, built: Grid) -> None:
        """A hint shrinks as it is followed, and ends when it has been, or at any other move."""
        before, self._built = self._built, built
        if self.hint is None or built == before:
            return
        wrong, (lift, lay) = _unlike(built, self._plan), self.hint
        if self.hint == Hint() or not wrong.items() <= lift.items():
            self.hint = self._planning = None
        elif lift:
            self.hint = self._first_step()
        else:
            lay = {cell: tile for cell, tile in lay.items() if cell not in built}
            is_on_its_way = lay and before.items() <= built.items()
            self.hint = Hint(lay=lay) if is_on_its_way else None

    def _judge(self) -> Generator[None, None, None]:
        hand, young, unseen = self.hand, self._young, without(FULL_SET, self.hand)
        self.advice = yield from judging(hand, young)
        if self.advice.grid or not self.tokens or len(hand) < HAND_SIZE:
            return
        tile = yield from choosing_a_trade(hand, self.tokens, unseen, young)
        chance = (yield from weighing(hand, tile, unseen, young)) if tile else 0
        if chance < _WORTH_A_TOKEN and self.tokens > 1:
            tile, chance = (yield from choosing_the_first_of_two(hand, unseen, young)) or tile, 0
        self.trade = TradeAdvice(tile, chance)

    def _find_a_plan(self, cursor: Cell) -> Generator[None, None, None]:
        if not (self.advice and self.advice.grid):
            return
        if not self._plan or not self._built or _unlike(self._built, self._plan):
            found = yield from planning(self._built, self.hand, self._young)
            self._plan = found or laid_over(self._built, self.advice.grid, cursor)
        self.hint = self._first_step()

    def _first_step(self) -> Hint | None:
        if wrong := _unlike(self._built, self._plan):
            return Hint(lift=wrong)
        return Hint(lay=lay) if (lay := next_run(self._built, self._plan)) else None


def _unlike(built: Grid, plan: Grid) -> Grid:
    return {cell: tile for cell, tile in built.items() if plan.get(cell) != tile}
