"""Running the party's tournament behind a screen: a player's own, or the organiser's."""

import asyncio
from functools import partial
from typing import Self

from pivitnet.core.evening.tournament import under_way
from pivitnet.core.protocol.outbox import Event, Notice
from pivitnet.core.roles.organiser import Organiser, Schedule
from pivitnet.core.table.links import Address
from pivitnet.game.rules import FEWEST_PLAYERS, Refused
from pivitnet.net.keys import KeyPair, party_tag
from pivitnet.play.evening_view import TournamentView
from pivitnet.play.organising import OrganiserModel
from pivitnet.play.setting_up import schedule_for
from pivitnet.runtime import launch
from pivitnet.runtime.connection import Connection
from pivitnet.storage.database import Database
from pivitnet.storage.evenings import evening_of
from pivitnet.text import tournament as words
from pivitnet.text.styled import short
from pivitnet.words import SetupError, Text

from ..application import Terminal
from ..feedback import telling
from ..page import Item, Screen
from ..widgets.dialogs import confirm, menu
from .setting_up import SetUpMenu

_LONGEST_LOOK_S = 5.0


class Organising:
    """Gives a screen its menu items for the tournament: to open one, carry one on, or run it.

    Whoever opens one from a seat, by its `connection`, starts from its table's rules, and enters.
    """

    def __init__(
        self,
        terminal: Terminal,
        party: KeyPair,
        database: Database,
        address: Address | None = None,
        connection: Connection | None = None,
    ) -> None:
        self._terminal, self._party, self._database = terminal, party, database
        self._address, self._connection = address, connection
        self._evening = evening_of(database, party_tag(party))
        self._model: OrganiserModel | None = None
        self._set_up: SetUpMenu | None = None
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._terminal.organiser_items = self._items
        return self

    async def __aexit__(self, *_: object) -> None:
        self._terminal.organiser_items = list
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def finds_one_under_way(self) -> bool:
        await launch.wait_while(lambda: not self._evening.room.is_caught_up, _LONGEST_LOOK_S)
        return under_way(self._evening) is not None

    def set_up(self) -> None:
        """A deal closes any dialog, so the same one comes back, with what was chosen in it."""
        table = self._connection and self._connection.player.table
        usual = schedule_for(table.rules if table else None)
        if self._set_up is None or self._set_up.usual != usual:
            self._set_up = SetUpMenu(self._terminal, usual, self._begin)
        self._terminal.dialog = self._set_up
        self._terminal.redraw()

    async def run(self, schedule: Schedule | None) -> None:
        """Run the tournament until it is over. Raises `Refused` if it is another's to run."""
        terminal, player = self._terminal, self._connection and self._connection.player
        address, is_to_enter = player.addresses[0] if player else self._address, bool(schedule)

        def on_event(event: Event) -> None:
            nonlocal is_to_enter
            if isinstance(event, Notice):
                terminal.messages.say(event.text, "bad")
            if player and is_to_enter and organiser.tournament:
                is_to_enter = False
                player.enter()
            terminal.redraw()

        party, database = self._party, self._database
        with launch.organiser(schedule, party, address, database) as (organiser, runner):
            self._model = OrganiserModel(organiser, telling(terminal))
            runner.listeners.append(on_event)
            try:
                await launch.until_ended(organiser, runner, address, party)
            finally:
                self._model = None

    def _items(self) -> list[Item]:
        """A seat's menu has much else in it, so there the controls are a submenu."""
        if self._model and (view := self._model.view()):
            controls = organiser_controls(self._terminal, self._model, view)
            items = [*controls, Item(words.GO_BACK)]
            submenu = Item(words.ORGANISE, partial(menu, self._terminal, words.ORGANISE, items))
            return [submenu] if self._connection else controls
        if self._model or (self._task and not self._task.done()):
            return []
        if under_way(self._evening) is None:
            return [Item(words.OPEN_ONE, self.set_up)]
        room = self._evening.room
        is_left = room.is_caught_up and not room.hears_an_organiser
        return [Item(words.CARRY_IT_ON, partial(self._begin, None))] * is_left

    def _begin(self, schedule: Schedule | None) -> None:
        async def run() -> None:
            try:
                await self.run(schedule)
            except (Refused, SetupError) as error:
                self._terminal.messages.say(error.reason, "bad")
            self._terminal.redraw()

        self._set_up = None
        self._terminal.messages.say(words.OPENING, "title")
        self._task = asyncio.create_task(run())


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
    elif not view.heat and (games := model.games_in_play):
        start = asking(start, words.ASK_START, words.ABOUT_STARTING(count=games))
    about = words.ABOUT_GOING_ON(names=list(map(short, view.awaited)))
    go_on = asking(Item(words.GO_ON, partial(model.order, Organiser.go_on)), words.ASK_GO_ON, about)
    return [
        *([go_on] if view.awaited else []),
        asking(end, words.ASK_END_HEAT, words.ABOUT_ENDING) if view.heat else start,
        *([Item(words.DROP, partial(menu, screen, words.DROP, drops))] if view.entrants else []),
        asking(stop, words.ASK_STOP, words.ABOUT_STOPPING),
    ]
