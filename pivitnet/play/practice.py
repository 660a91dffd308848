"""All that a player does alone: in `pivit practice`, or at a seat with nothing to race for."""

from collections.abc import Callable, Sequence
from datetime import date
from enum import StrEnum, auto
from itertools import count
from typing import NamedTuple, Protocol

from ..game.grid import Grid
from ..game.rules import HEAD_STARTS, Rules
from ..game.solo import Solo
from .builder import GridBuilder
from .daily import DAILY_RULES, Attempt, DailyPlace, Diary, hand_of
from .feedback import Tell
from .lesson import LessonModel, LessonView
from .solo import Ending, SoloModel, SoloView


class Exercise(StrEnum):
    LESSON = auto()
    LADDER = auto()
    """Hands with fewer tiles laid each time. It follows the lesson, and leads to whole hands."""
    HAND = auto()
    DAILY = auto()
    OWN_GRID = auto()
    """The grid that a round's score cut short."""


class PracticeIntent(StrEnum):
    """What a player can ask of the exercise that is under way."""

    CLAIM = auto()
    HINT = auto()
    GIVE_UP = auto()
    NEXT = auto()
    STOP = auto()


class BestTimes(Protocol):
    def best_ms(self) -> list[int]:
        """The few best times, in order."""

    def add(self, time_ms: int) -> None: ...


class PracticeSetting(NamedTuple):
    """What practice needs of the front end or the seat that it runs in."""

    tell: Tell
    clock: Callable[[], int]
    seed: str
    diary: Diary
    rules: Callable[[], Rules]
    head_start: Callable[[], int] = lambda: 0
    best_times: BestTimes | None = None
    ranking: Callable[[date], Sequence[DailyPlace]] = lambda _: ()
    today: Callable[[], date] = date.today


class DailyView(NamedTuple):
    first: Attempt
    is_first: bool
    """Whether the hand on show is that attempt, and not another try."""
    ranking: Sequence[DailyPlace]


class HandView(NamedTuple):
    exercise: Exercise
    solo: SoloView
    next_head_start: int
    is_a_personal_best: bool
    best_times_ms: Sequence[int] | None
    """It is None if times are not kept."""
    daily: DailyView | None


PracticeView = LessonView | HandView


class Practice:
    """At most one exercise is under way. A front end passes on every word of it to `do`."""

    def __init__(self, setting: PracticeSetting) -> None:
        self.exercise: Exercise | None = None
        self.begun = 0
        """Tells one hand from the next."""
        self.today, self._setting, self._deals = setting.today, setting, count(1)
        self._model: LessonModel | SoloModel | None = None
        self._own_grid: SoloModel | None = None
        self._rung = HEAD_STARTS[-1]
        self._attempt, self._is_first_attempt = Attempt(), False
        self._best_ms: Sequence[int] | None = None
        self._is_a_personal_best = False

    @property
    def builder(self) -> GridBuilder | None:
        return self._model.builder if self._model else None

    @property
    def has_a_grid_to_finish(self) -> bool:
        return self._own_grid is not None and self._own_grid.ending is None

    def view(self) -> PracticeView | None:
        if not (isinstance(model := self._model, SoloModel) and self.exercise):
            return model.view() if isinstance(model, LessonModel) else None
        daily = None
        if self.exercise is Exercise.DAILY:
            ranking = self._setting.ranking(self._attempt.day)
            daily = DailyView(self._attempt, self._is_first_attempt, ranking)
        best = self._is_a_personal_best, self._best_ms
        return HandView(self.exercise, model.view(), self._head_start(), *best, daily)

    def think(self) -> bool:
        return isinstance(self._model, SoloModel) and self._model.think()

    def do(self, word: str) -> None:
        """Begin an `Exercise`, or carry out a `PracticeIntent`. Any other word does nothing."""
        model = self._model
        if word in tuple(Exercise):
            self._begin(Exercise(word))
        elif word == PracticeIntent.STOP:
            self._take_up(None, None)
        elif model and word == PracticeIntent.HINT:
            model.builder.ask_for_a_hint()
        elif isinstance(model, LessonModel):
            if word == PracticeIntent.CLAIM and model.claim():
                self._begin(Exercise.LADDER)
        elif model and word == PracticeIntent.CLAIM:
            model.claim()
        elif model and word == PracticeIntent.GIVE_UP:
            model.end(Ending.GAVE_UP)
        elif model and model.ending and word == PracticeIntent.NEXT:
            self._go_on()

    def offer_own_grid(self, solo: Solo | None, grid: Grid) -> None:
        """Say which hand a score has cut short, or with None that its time has passed."""
        if self.exercise is Exercise.OWN_GRID:
            self._take_up(None, None)
        tell, clock = self._setting.tell, self._setting.clock
        self._own_grid = solo and SoloModel(solo, self._setting.rules(), tell, clock, grid=grid)

    def _begin(self, exercise: Exercise) -> None:
        self._take_up(None, None)
        if exercise is Exercise.LESSON:
            self._take_up(exercise, LessonModel(self._setting.tell))
            self._rung = HEAD_STARTS[-1]
        elif exercise is Exercise.DAILY:
            self._begin_the_daily_hand(again=False)
        elif exercise is not Exercise.OWN_GRID:
            self._deal(exercise)
        elif self.has_a_grid_to_finish:
            self._take_up(exercise, self._own_grid)

    def _go_on(self) -> None:
        if self.exercise is Exercise.DAILY:
            self._begin_the_daily_hand(again=True)
        elif self.exercise is Exercise.OWN_GRID:
            self._take_up(None, None)
        else:
            self._deal(self.exercise or Exercise.HAND)

    def _take_up(self, exercise: Exercise | None, model: LessonModel | SoloModel | None) -> None:
        self._note_the_attempt(even_if_still=True)
        self.exercise, self._model, self.begun = exercise, model, self.begun + 1
        self._is_first_attempt = self._is_a_personal_best = False
        self._best_ms = None

    def _head_start(self) -> int:
        return self._rung if self.exercise is Exercise.LADDER else self._setting.head_start()

    # Hands that are dealt at random

    def _deal(self, exercise: Exercise) -> None:
        tell, clock, seed, *_ = self._setting
        self._take_up(exercise, None)
        rules, tiles = self._setting.rules(), self._head_start()
        rules = rules._replace(solvable=rules.solvable or exercise is Exercise.LADDER or tiles > 0)
        solo, on_change = Solo.dealt(rules, f"{seed}/{next(self._deals)}"), self._note_the_ending
        self._model = SoloModel(solo, rules, tell, clock, head_start=tiles, on_change=on_change)
        if (times := self._setting.best_times) is not None and not tiles:
            self._best_ms = times.best_ms()

    def _note_the_ending(self) -> None:
        model = self._model
        if not isinstance(model, SoloModel) or model.ending in (None, Ending.GAVE_UP):
            return
        if self.exercise is Exercise.LADDER:
            self._rung = HEAD_STARTS[max(0, HEAD_STARTS.index(model.head_start) - 1)]
        times, known = self._setting.best_times, self._best_ms
        if times is not None and known is not None and model.ending is Ending.DONE:
            self._is_a_personal_best = all(model.elapsed_ms < best_ms for best_ms in known)
            times.add(model.elapsed_ms)
            self._best_ms = times.best_ms()

    # The daily hand

    def _begin_the_daily_hand(self, *, again: bool) -> None:
        """Unless it is played `again`, a first attempt that is over is shown as it ended."""
        setting = self._setting
        self._take_up(Exercise.DAILY, None)
        first = self._attempt = Attempt.read(setting.diary.daily).on(setting.today())
        self._is_first_attempt = not (again and first.is_over)
        past, solo = first if self._is_first_attempt else Attempt(), hand_of(first.day)
        for tile in past.given:
            solo = solo.traded(tile)[0] if tile in solo.hand else solo
        model = self._model = SoloModel(
            solo,
            DAILY_RULES,
            setting.tell,
            setting.clock,
            grid=past.grid,
            spent_ms=past.spent_ms,
            on_change=self._note_the_attempt,
        )
        model.given, model.builder.was_hinted = [*past.given], past.was_hinted
        if past.is_over:
            finish = Ending.DONE_WITH_A_HINT if past.was_hinted else Ending.DONE
            model.end(finish if past.is_finished else Ending.GAVE_UP)
        self._note_the_attempt(even_if_still=True)

    def _note_the_attempt(self, *, even_if_still: bool = False) -> None:
        model, attempt = self._model, self._attempt
        if not (self._is_first_attempt and isinstance(model, SoloModel)) or attempt.is_over:
            return
        attempt = attempt._replace(
            spent_ms=model.elapsed_ms,
            given=tuple(model.given),
            grid=model.builder.editor.grid,
            was_hinted=model.builder.was_hinted,
        )
        if model.ending:
            attempt = attempt.ended(is_finished=model.ending is not Ending.GAVE_UP)
        has_moved = attempt._replace(spent_ms=0) != self._attempt._replace(spent_ms=0)
        if has_moved or even_if_still:
            self._attempt, self._setting.diary.daily = attempt, attempt.as_text()
