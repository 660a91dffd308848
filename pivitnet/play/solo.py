"""One hand that is played alone, against the clock."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ..game.advice import Advice
from ..game.grid import Grid
from ..game.head_start import laying
from ..game.rules import Rules
from ..game.solo import Solo
from ..game.solver import Thinking
from ..game.tiles import Tile
from ..words import Why
from .builder import BuilderView, GridBuilder
from .editor import Editor
from .feedback import Refusal, Tell, Traded

_STEPS_A_SLICE = 12


class Ending(Enum):
    DONE = auto()
    DONE_WITH_A_HINT = auto()
    GAVE_UP = auto()


class SoloView(NamedTuple):
    builder: BuilderView | None
    """There is none until the head start has been chosen."""
    head_start: int
    elapsed_ms: int
    """The stopwatch stops when the hand ends."""
    ending: Ending | None
    advice: Advice | None
    """The solver's answer, once the player has given up and it is ready."""


class SoloModel:
    """Its owner may begin with a `grid` and some time spent, and hears of each `change`."""

    def __init__(
        self,
        solo: Solo,
        rules: Rules,
        tell: Tell,
        clock: Callable[[], int],
        *,
        head_start: int = 0,
        grid: Grid | None = None,
        spent_ms: int = 0,
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        editor = Editor(solo.hand, grid)
        self.builder = GridBuilder(editor, rules, tell, self._trade, on_change, has_hints=True)
        self.builder.tokens, self.builder.frozen = solo.tokens, head_start > 0
        self.head_start, self.given = head_start, list[Tile]()
        self.ending: Ending | None = None
        self._solo, self._tell, self._clock, self._on_change = solo, tell, clock, on_change
        self._laying = Thinking(laying(solo.hand, head_start, rules.young)) if head_start else None
        self._began_ms = self._ended_ms = clock() - spent_ms

    @property
    def elapsed_ms(self) -> int:
        return (self._ended_ms if self.builder.frozen else self._clock()) - self._began_ms

    def view(self) -> SoloView:
        advice = self.builder.advice if self.ending is Ending.GAVE_UP else None
        builder = None if self._laying else self.builder.view()
        return SoloView(builder, self.head_start, self.elapsed_ms, self.ending, advice)

    def think(self) -> bool:
        if self._laying is None:
            return self.builder.think(even_without_assist=self.ending is Ending.GAVE_UP)
        if not self._laying.think(_STEPS_A_SLICE):
            self.builder.frozen, self._began_ms = False, self._clock()
            self.builder.start_from(self._laying.result or {})
            self._laying = None
        return True

    def claim(self) -> None:
        if self.builder.frozen or not self.builder.finish():
            return
        if found := self.builder.faults():
            self._tell(Refusal(Why.NOT_DONE_YET(fault=found[0].reason)))
        else:
            self.end(Ending.DONE_WITH_A_HINT if self.builder.was_hinted else Ending.DONE)

    def end(self, ending: Ending) -> None:
        if not self.builder.frozen:
            self.ending, self._ended_ms, self.builder.frozen = ending, self._clock(), True
            self._on_change()

    def _trade(self, tile: Tile) -> None:
        self._solo, drawn = self._solo.traded(tile)
        self.given.append(tile)
        self.builder.tokens = self._solo.tokens
        self.builder.editor.change_hand(self._solo.hand)
        self._tell(Traded((tile,), (drawn,)))
