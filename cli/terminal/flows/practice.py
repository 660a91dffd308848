"""Practice: the lesson, hands against the clock, and games against bots."""

import asyncio
import gc
from contextlib import closing
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from pivitnet.core.roles.peer import Peer
from pivitnet.core.roles.seeker import Plan
from pivitnet.core.table.actions import AddBot, Ready
from pivitnet.core.table.value import Skill
from pivitnet.game.rules import Rules
from pivitnet.runtime.connection import Connection
from pivitnet.runtime.runner import Runner
from pivitnet.storage.archive import PRACTICE_KEY, Archive
from pivitnet.storage.database import Database, home
from pivitnet.text import menus
from pivitnet.text import practice as words
from pivitnet.words import Text

from ..application import Terminal
from ..page import Item
from ..pages.lesson import LessonPage
from ..pages.solo import SoloPage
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


class _OtherAnswer(Enum):
    """What can be chosen besides a number of bots."""

    LESSON = auto()
    LEAVE = auto()


_CHOICES: list[tuple[Text, int | _OtherAnswer]] = [
    *((label, bots) for bots, label in enumerate(words.BY_NUMBER_OF_BOTS)),
    (words.THE_LESSON, _OtherAnswer.LESSON),
    (menus.LEAVE, _OtherAnswer.LEAVE),
]


class _StoredTimes(NamedTuple):
    archive: Archive
    plan: PracticePlan

    def best_ms(self) -> list[int]:
        return self.archive.best_times_ms(self.plan.name, self.plan.rules.young, _BEST_TIMES_SHOWN)

    def add(self, time_ms: int) -> None:
        self.archive.add_time(self.plan.name, self.plan.rules.young, time_ms)


async def practise(terminal: Terminal, plan: PracticePlan, bots: int | None, lesson: bool) -> None:
    """Given neither a number of bots nor the lesson, ask."""
    gc.freeze()  # A full collection through all that has been imported would cost several frames.
    with closing(Database(home(), terminal.warn)) as database:
        archive = Archive(database)
        recall_own(terminal, database)
        choice = _OtherAnswer.LESSON if lesson else bots
        if choice is None and not archive.setting("lesson_offered"):
            answers = [(words.TAKE_THE_LESSON, _OtherAnswer.LESSON), (words.SKIP_IT, None)]
            choice = await terminal.ask(words.OFFER_LESSON, answers)
            archive.settle("lesson_offered", b"yes")
        while choice is None or choice is _OtherAnswer.LESSON:
            if choice is _OtherAnswer.LESSON:
                await _take_the_lesson(terminal)
            choice = await terminal.ask(words.ASK_HOW, _CHOICES)
        if choice == 0:
            await _play_the_clock(terminal, plan, archive)
        elif isinstance(choice, int):
            await _play_bots(terminal, plan, choice, archive)


async def _take_the_lesson(terminal: Terminal) -> None:
    over = asyncio.Event()
    await terminal.show(LessonPage(terminal, over.set))
    await over.wait()


async def _play_the_clock(terminal: Terminal, plan: PracticePlan, archive: Archive) -> None:
    """Deal hands against the clock until the terminal is stopped."""
    times, way_out = _StoredTimes(archive, plan), Item(menus.LEAVE, terminal.quit)
    await terminal.show(SoloPage(terminal, plan.rules, plan.seed, times, way_out))
    await asyncio.Future()


async def _play_bots(terminal: Terminal, plan: PracticePlan, bots: int, archive: Archive) -> None:
    """Play against bots, with the same peer as on a LAN but no wire."""
    name = plan.name if plan.is_name_given else terminal.preferences.name_in_use(plan.name)
    table_name = terminal.language.say(words.HEADER)
    opening = Plan(name, table_name, opens=True, rules=plan.rules, seed=plan.seed)
    peer = Peer(PRACTICE_KEY, opening, Random())
    connection = Connection(peer, Runner(peer, save=archive.save))
    for _ in range(bots):
        connection.ask(AddBot(Skill(plan.skill)))
    connection.ask(Ready())
    await play_at_table(terminal, connection, is_practice=True)
