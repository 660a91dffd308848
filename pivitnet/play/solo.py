"""Practice alone: one hand after another, against the clock."""

from enum import Enum, auto
from itertools import count
from typing import NamedTuple, Protocol

from ..game.advice import Advice
from ..game.rules import Rules
from ..game.solo import Solo
from ..game.tiles import Tile
from ..words import Why
from .builder import BuilderView, GridBuilder
from .editor import Editor
from .feedback import Refusal, Tell, Traded
from .hints import Hinter


class BestTimes(Protocol):
    def best_ms(self) -> list[int]:
        """The few best times, in order."""

    def add(self, time_ms: int) -> None: ...


class Ending(Enum):
    DONE = auto()
    PERSONAL_BEST = auto()
    DONE_WITH_A_HINT = auto()
    GAVE_UP = auto()


class SoloView(NamedTuple):
    builder: BuilderView
    elapsed_ms: int
    """The stopwatch stops when the hand ends."""
    ending: Ending | None
    advice: Advice | None
    """The solver's answer, once the player has given up and it is ready."""
    best_times_ms: tuple[int, ...] | None
    """The best times, or None if times are not kept."""


class SoloModel:
    """Deals hands from a seed, and times each. Every deal has a new `builder`."""

    def __init__(
        self, rules: Rules, seed: str, best_times: BestTimes | None, tell: Tell, now_ms: int
    ) -> None:
        self._rules, self._seed, self._best_times, self._tell = rules, seed, best_times, tell
        self._deals = count(1)
        self.deal(now_ms)

    def view(self, now_ms: int) -> SoloView:
        return SoloView(
            builder=self.builder.view(),
            elapsed_ms=(self._ended_ms if self.ending else now_ms) - self._began_ms,
            ending=self.ending,
            advice=self._hinter.advice if self.ending is Ending.GAVE_UP else None,
            best_times_ms=None if self._best_times is None else self._best_ms,
        )

    def think(self) -> bool:
        return self.builder.think() or self._hinter.think()

    def deal(self, now_ms: int) -> None:
        solo = Solo.dealt(self._rules, f"{self._seed}/{next(self._deals)}")
        self.builder = GridBuilder(Editor(solo.hand), self._rules, self._tell, self._trade)
        self.ending: Ending | None = None
        self._began_ms = self._ended_ms = now_ms
        self._was_hinted = False
        self._take_up(solo)
        self._read_best_times()

    def hint(self) -> None:
        self._was_hinted = True
        self._tell(self._hinter.hint(self.builder.editor.grid))

    def claim(self, now_ms: int) -> None:
        if self.ending or not self.builder.finish():
            return
        time_ms = now_ms - self._began_ms
        if found := self.builder.faults():
            self._tell(Refusal(Why.NOT_DONE_YET(fault=found[0].reason)))
        elif self._was_hinted:
            self._end(Ending.DONE_WITH_A_HINT, now_ms)
        elif self._best_times is not None:
            is_best = all(time_ms < best_ms for best_ms in self._best_ms)
            self._end(Ending.PERSONAL_BEST if is_best else Ending.DONE, now_ms)
            self._best_times.add(time_ms)
            self._read_best_times()
        else:
            self._end(Ending.DONE, now_ms)

    def give_up(self, now_ms: int) -> None:
        if not self.ending:
            self._end(Ending.GAVE_UP, now_ms)

    def _end(self, ending: Ending, now_ms: int) -> None:
        self.ending, self._ended_ms, self.builder.frozen = ending, now_ms, True

    def _take_up(self, solo: Solo) -> None:
        self._solo, self.builder.tokens = solo, solo.tokens
        self.builder.editor.change_hand(solo.hand)
        self._hinter = Hinter(solo.hand, solo.tokens, solo.pool, self._rules.young)

    def _trade(self, tile: Tile) -> None:
        solo, drawn = self._solo.traded(tile)
        self._take_up(solo)
        self._tell(Traded((tile,), (drawn,)))

    def _read_best_times(self) -> None:
        self._best_ms = () if self._best_times is None else tuple(self._best_times.best_ms())
