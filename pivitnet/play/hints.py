"""The solver's help to a player, worked out in slices so that input never waits for it."""

from ..game.advice import Advice, advising, think
from ..game.grid import Grid, runs
from ..game.solver.proofs import misfits
from ..game.tiles import HAND_SIZE, Hand, in_order
from ..words import Reason, Why
from .feedback import Cue, RunHint, TradeHint

_STEPS_A_SLICE = 20


class Hinter:
    """Solves one hand. The front end calls `think` whenever it is free, until that gives False."""

    def __init__(self, hand: Hand, tokens: int, pool: Hand, young: bool) -> None:
        self.hand = hand
        self.advice: Advice | None = None
        self._steps = advising(hand, tokens, pool, young)
        self._hints_given = 0

    def think(self) -> bool:
        """Work for about 2 ms. False if there was nothing left to do."""
        if self.advice:
            return False
        self.advice = think(self._steps, _STEPS_A_SLICE)
        return True

    def hint(self, built: Grid) -> RunHint | TradeHint | Cue:
        """One run of a solution; each time another, and none that is laid already."""
        if self.advice is None:
            return Cue.STILL_THINKING
        grid, trade, why = self.advice
        if grid is None:
            return TradeHint(trade, why or "")
        laid, solution = _tiles_of_runs(built), _tiles_of_runs(grid)
        missing = sorted((run for run in solution if run not in laid), key=len, reverse=True)
        choices = missing or solution
        self._hints_given += 1
        return RunHint(choices[(self._hints_given - 1) % len(choices)])


def _tiles_of_runs(grid: Grid) -> list[Hand]:
    return [in_order(grid[cell] for cell in run) for run in runs(grid)]


class Outlook:
    """Says whether a hand can be finished, only once that is proved, and gives no solution."""

    def __init__(self, hand: Hand, young: bool) -> None:
        self.hand, self.misfits = hand, misfits(hand, young)
        is_whole = len(hand) == HAND_SIZE  # The lesson's is not.
        self._hinter = Hinter(hand, 0, (), young) if is_whole else None

    @property
    def no_grid(self) -> Reason | None:
        """Why the hand has no correct grid. None if it has one, or that is not known yet."""
        why = self._hinter and self._hinter.advice and self._hinter.advice.why
        return why if why and not Why.NO_GRID_FOUND.is_given_by(why) else None

    def think(self) -> bool:
        return self._hinter is not None and self._hinter.think()
