"""The one-minute lesson: a grid that grows by a few tiles at each step.

Each step shows where its tiles could go as a hint, so it follows whatever the player has laid.
"""

from enum import Enum, auto
from typing import NamedTuple

from ..game.notation import read_tile
from ..game.round import TOKENS
from ..game.rules import Rules
from ..game.tiles import Tile, without
from ..words import Why
from .builder import BuilderView, GridBuilder
from .editor import Editor
from .feedback import Cue, Refusal, Tell, Traded


class Topic(Enum):
    RUNS = auto()
    CROSSINGS = auto()
    WILDS = auto()
    TRADES = auto()
    TWINS = auto()
    DONE = auto()


class LessonView(NamedTuple):
    topic: Topic
    step: int
    """Steps are counted from 1."""
    steps: int
    builder: BuilderView


class _LessonStep(NamedTuple):
    topic: Topic
    tiles: str
    """What it adds to the hand."""


_MISFIT, _DRAWN = Tile("p6"), Tile("r4")
_STEPS = (
    _LessonStep(Topic.RUNS, "r1 r2 r3"),
    _LessonStep(Topic.CROSSINGS, "g3 b3"),
    _LessonStep(Topic.WILDS, "y1 **"),
    _LessonStep(Topic.TRADES, _MISFIT),
    _LessonStep(Topic.TWINS, "r5 r5 r6"),
    _LessonStep(Topic.DONE, ""),
)


class LessonModel:
    """A step is passed by any correct grid of its tiles, not only by the one that it suggests."""

    def __init__(self, tell: Tell) -> None:
        self.builder = GridBuilder(
            Editor(()), Rules(), tell, self._trade, self._move_on, has_hints=True
        )
        self.builder.tokens = TOKENS
        self._tell = tell
        self._begin(0)
        self._move_on()

    def view(self) -> LessonView:
        topic = _STEPS[self._index].topic
        return LessonView(topic, self._index + 1, len(_STEPS), self.builder.view())

    def claim(self) -> bool:
        """Claim the grid, and return whether that ends the lesson."""
        is_over = self.builder.finish() and self._is_built()
        if is_over:
            self._tell(Cue.LESSON_DONE)
        return is_over

    def _is_built(self) -> bool:
        editor = self.builder.editor
        return not (editor.in_hand or editor.carried or self.builder.faults())

    def _move_on(self) -> None:
        if self._index < len(_STEPS) - 1 and self._is_built():
            self._tell(Cue.STEP_DONE)
            self._begin(self._index + 1)
        if _MISFIT not in self.builder.editor.hand:
            self.builder.hint_at_once()

    def _begin(self, index: int) -> None:
        self._index = index
        step, editor = _STEPS[index], self.builder.editor
        editor.change_hand((*editor.hand, *map(read_tile, step.tiles.split())))

    def _trade(self, tile: Tile) -> None:
        editor = self.builder.editor
        if tile != _MISFIT:
            editor.change_hand(editor.hand)
            self._tell(Refusal(Why.TILE_HAS_A_PLACE(tile=tile)))
            return
        editor.change_hand((*without(editor.hand, [tile]), _DRAWN))
        self.builder.tokens -= 1
        self._tell(Traded((tile,), (_DRAWN,)))
