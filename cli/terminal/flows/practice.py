"""Practice: the lesson, hands against the clock, and games against bots."""

import asyncio
import gc
import secrets
from contextlib import closing
from typing import NamedTuple

from pivitnet.clock import now_ms
from pivitnet.core.roles.seeker import Plan
from pivitnet.core.table.value import Skill
from pivitnet.game.rules import Rules
from pivitnet.play.practice import Exercise, Practice, PracticeIntent, PracticeSetting
from pivitnet.runtime.practice import practice_table
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import Database, home
from pivitnet.text import menus
from pivitnet.text import practice as words
from pivitnet.words import Text

from ..application import Terminal
from ..feedback import telling
from ..pages.practice import PracticePage
from .table import play_at_table
from .welcome import recall_own

_BEST_TIMES_SHOWN = 5


class PracticePlan(NamedTuple):
    name: str
    """Best times are kept under this name, so that a later change of name loses none."""
    is_name_given: bool
    rules: Rules
    seed: int | None
    skill: str
    head_start: int


_CHOICES: list[tuple[Text, Exercise | int | None]] = [
    (words.EXERCISES[Exercise.HAND], Exercise.HAND),
    *((label, bots) for bots, label in enumerate(words.AGAINST_BOTS, start=1)),
    *((words.EXERCISES[each], each) for each in (Exercise.DAILY, Exercise.LADDER, Exercise.LESSON)),
    (menus.LEAVE, None),
]
"""A number stands for a game against so many bots."""


class _StoredTimes(NamedTuple):
    archive: Archive
    plan: PracticePlan

    def best_ms(self) -> list[int]:
        return self.archive.best_times_ms(self.plan.name, self.plan.rules.young, _BEST_TIMES_SHOWN)

    def add(self, time_ms: int) -> None:
        self.archive.add_time(self.plan.name, self.plan.rules.young, time_ms)


async def practise(terminal: Terminal, plan: PracticePlan, choice: Exercise | int | None) -> None:
    """With no choice, ask. It goes on until the player leaves, or the terminal is stopped."""
    gc.freeze()  # A full collection through all that has been imported would cost several frames.
    with closing(Database(home(), terminal.warn)) as database:
        archive = Archive(database)
        recall_own(terminal, database)
        practice = Practice(
            PracticeSetting(
                telling(terminal),
                now_ms,
                seed=secrets.token_hex(8) if plan.seed is None else str(plan.seed),
                diary=terminal.preferences,
                rules=lambda: plan.rules,
                head_start=lambda: plan.head_start,
                best_times=_StoredTimes(archive, plan),
            )
        )
        if choice is None and not archive.setting("lesson_offered"):
            answers = [(words.TAKE_THE_LESSON, Exercise.LESSON), (words.SKIP_IT, None)]
            choice = await terminal.ask(words.OFFER_LESSON, answers)
            archive.settle("lesson_offered", b"yes")
        while choice := choice or await terminal.ask(words.ASK_HOW, _CHOICES):
            if isinstance(choice, int):
                await _play_bots(terminal, plan, choice, archive)
                return
            await _play_alone(terminal, practice, choice)
            choice = None


async def _play_alone(terminal: Terminal, practice: Practice, exercise: Exercise) -> None:
    stopped = asyncio.Event()

    def do(word: str) -> None:
        practice.do(word)
        if practice.exercise is None:
            stopped.set()

    practice.do(exercise)
    try:
        await terminal.show(PracticePage(terminal, practice, do, words.OTHER_PRACTICE))
        await stopped.wait()
    finally:
        practice.do(PracticeIntent.STOP)


async def _play_bots(terminal: Terminal, plan: PracticePlan, bots: int, archive: Archive) -> None:
    name = plan.name if plan.is_name_given else terminal.preferences.name_in_use(plan.name)
    table_name = terminal.language.say(words.HEADER)
    opening = Plan(name, table_name, rules=plan.rules, seed=plan.seed, head_start=plan.head_start)
    connection = practice_table(opening, [Skill(plan.skill)] * bots, archive.save)
    await play_at_table(terminal, connection, is_practice=True)
