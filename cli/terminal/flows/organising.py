"""Running the party's tournament behind a screen: a player's own, or the organiser's."""

import asyncio
from collections.abc import Callable
from functools import partial

from pivitnet.core.evening.tournament import under_way
from pivitnet.core.protocol.outbox import Event, Notice
from pivitnet.core.roles.organiser import Organiser, Schedule
from pivitnet.core.table.links import Address
from pivitnet.game.rules import FEWEST_PLAYERS, HEAT_RULES, Refused
from pivitnet.net.keys import KeyPair
from pivitnet.play.evening_view import TournamentView
from pivitnet.play.organising import OrganiserModel
from pivitnet.runtime import launch
from pivitnet.runtime.connection import Connection
from pivitnet.storage.database import Database
from pivitnet.text import tournament as words
from pivitnet.text.styled import short
from pivitnet.words import SetupError, Text

from ..application import Terminal
from ..feedback import telling
from ..page import Item, Screen
from ..widgets.dialogs import confirm, menu


class Organising:
    def __init__(self, terminal: Terminal, party: KeyPair, database: Database) -> None:
        self._terminal, self._party, self._database = terminal, party, database
        self._model: OrganiserModel | None = None

    def controls(self) -> list[Item]:
        """The organiser's menu items, if the tournament is ours to run."""
        view = self._model and self._model.view()
        return organiser_controls(self._terminal, self._model, view) if self._model and view else []

    async def run(
        self,
        schedule: Schedule | None,
        address: Address | None,
        on_open: Callable[[], object] = bool,
    ) -> None:
        """Run the tournament until it is over. Raises `Refused` if it is another's to run."""
        terminal, has_opened = self._terminal, False

        def on_event(event: Event) -> None:
            nonlocal has_opened
            if isinstance(event, Notice):
                terminal.messages.say(event.text, "bad")
            if organiser.tournament and not has_opened:
                has_opened = True
                on_open()
            terminal.redraw()

        party, database = self._party, self._database
        with launch.organiser(schedule, party, address, database) as (organiser, runner):
            self._model = OrganiserModel(organiser, telling(terminal))
            runner.listeners.append(on_event)
            try:
                await launch.until_ended(organiser, runner, address, party)
            finally:
                self._model = None


class OrganisingFromASeat:
    """The lobby's way to open a tournament, by its table's rules. Whoever opens one enters it."""

    def __init__(self, terminal: Terminal, connection: Connection, organising: Organising) -> None:
        self._terminal, self._connection, self._organising = terminal, connection, organising
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> None:
        self._terminal.organiser_items = self._items

    async def __aexit__(self, *_: object) -> None:
        self._terminal.organiser_items = list
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _items(self) -> list[Item]:
        if controls := self._organising.controls():
            items = [*controls, Item(words.GO_BACK)]
            return [Item(words.ORGANISE, partial(menu, self._terminal, words.TOURNAMENT, items))]
        evening = self._connection.player.evening
        is_new = under_way(evening) is None
        if (self._task and not self._task.done()) or (
            evening.room.hears_an_organiser and not is_new
        ):
            return []
        return [Item(words.OPEN_ONE if is_new else words.CARRY_IT_ON, partial(self._begin, is_new))]

    def _begin(self, is_new: bool) -> None:
        self._terminal.messages.say(words.OPENING, "title")
        self._task = asyncio.create_task(self._run(is_new))

    async def _run(self, is_new: bool) -> None:
        player = self._connection.player
        rules = player.table.rules if player.table else HEAT_RULES
        rules = rules._replace(
            players=None,
            solvable=True,
            target=rules.target or HEAT_RULES.target,
            round_limit_ms=rules.round_limit_ms or HEAT_RULES.round_limit_ms,
        )
        on_open = player.enter if is_new else bool
        try:
            await self._organising.run(
                Schedule(rules) if is_new else None, player.addresses[0], on_open
            )
        except (Refused, SetupError) as error:
            self._terminal.messages.say(error.reason, "bad")
        self._terminal.redraw()


def organiser_controls(screen: Screen, model: OrganiserModel, view: TournamentView) -> list[Item]:
    def asking(yes: Item, question: Text, about: Text) -> Item:
        return yes._replace(act=partial(confirm, screen, question, about, words.GO_BACK, yes))

    def drop(name: str) -> Item:
        question = words.ASK_DROP(name=short(name))
        yes = Item(words.DROP_ONE(name=short(name)), partial(model.order, Organiser.drop, name))
        return asking(yes, question, words.ABOUT_DROPPING)._replace(label=name)

    drops = [Item(words.GO_BACK), *map(drop, view.entrants)]
    start = Item(words.START, partial(model.order, Organiser.start))
    end = Item(words.END_HEAT, partial(model.order, Organiser.end_heat))
    stop = Item(words.STOP, partial(model.order, Organiser.stop))
    if len(view.entrants) < FEWEST_PLAYERS:
        start = Item(words.TOO_FEW_TO_START)
    about = words.ABOUT_GOING_ON(names=list(map(short, view.awaited)))
    go_on = asking(Item(words.GO_ON, partial(model.order, Organiser.go_on)), words.ASK_GO_ON, about)
    return [
        *([go_on] if view.awaited else []),
        asking(end, words.ASK_END_HEAT, words.ABOUT_ENDING) if view.heat else start,
        *([Item(words.DROP, partial(menu, screen, words.DROP, drops))] if view.entrants else []),
        asking(stop, words.ASK_STOP, words.ABOUT_STOPPING),
    ]
