"""Being a peer, from the options of `play`, `join` or `host`."""

import asyncio
import gc
from argparse import Namespace
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from pivitnet.core.roles.peer import Peer
from pivitnet.core.roles.seeker import Plan
from pivitnet.game.round import Phase
from pivitnet.game.rules import Refused
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import party_keys, party_tag
from pivitnet.net.wire import Wire
from pivitnet.runtime import launch
from pivitnet.runtime.connection import Connection
from pivitnet.runtime.guests import GuestContext
from pivitnet.storage.database import Database, home
from pivitnet.storage.store import parties_with_a_game
from pivitnet.text import errors, keys, menus
from pivitnet.text import guests as words
from pivitnet.words import Text, Why

from ..console.live_output import live_output
from ..console.output import emit_listening, warn
from ..scripting.player import Script
from .guests import Guests, admitting_guests
from .parser.values import has_rules, login_name, name_of, password_of, rules_of

if TYPE_CHECKING:
    from ..terminal.application import Terminal


class _Running(NamedTuple):
    connection: Connection
    guests: Guests
    left_behind: Collection[str]
    """The parties with a password at which a player who gave none has a game."""

    def other_parties(self) -> Collection[str]:
        """The tags of those whose beacons have been heard."""
        wire = self.connection.runner.wire
        return (
            wire.beacons.other_parties.values() if isinstance(wire, Wire) and wire.beacons else ()
        )

    def password_question(self, joins_any: bool) -> Text | None:
        """What to ask a player who gave no password, if they seem to need one."""
        player = self.connection.player
        if (table := player.table) is None or table.phase is not Phase.LOBBY:
            return None
        if self.left_behind:
            return menus.ASK_PASSWORD_TO_RETURN
        is_alone = len(table.seats) == 1 and not player.directory.peers()
        return menus.ASK_PASSWORD if joins_any and is_alone and self.other_parties() else None

    def closed_port(self) -> int | None:
        """Our port, if other peers say that they cannot dial it."""
        player = self.connection.player
        return player.addresses[0].port if player.directory.reachability.unreachable_from else None


async def from_script(options: Namespace) -> None:
    async with live_output() as output, AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database(home(), warn)))
        plan = _plan(options, name_of(options))
        running = await stack.enter_async_context(
            _peer(options, plan, password_of(options), database)
        )
        connection, guests, left_behind = running
        if left_behind:
            warn(errors.GAME_NEEDS_PASSWORD)
        if options.command == "host" or guests.ssh_port or guests.page.url:
            emit_listening(connection.player.addresses[0], guests.ssh_port, guests.page.url)
        output.when_stopped(lambda: connection.begin_leaving(for_good=False))
        await Script(connection, output).play()
        if count := guests.how_many():
            warn(words.WERE_CUT_OFF(count=count))
    connection.ended.result().raise_if_refused()


async def on_screen(terminal: "Terminal", options: Namespace) -> None:
    from ..terminal.flows.welcome import name_the_player, recall_own

    gc.freeze()  # A full collection through all that has been imported would cost several frames.
    with closing(Database(home(), terminal.warn)) as database:
        recall_own(terminal, database)
        await name_the_player(terminal, database, options.name, login_name())
        await _play_at_any_party(terminal, options, database)


async def _play_at_any_party(terminal: "Terminal", options: Namespace, database: Database) -> None:
    """Play, and start again whenever the player is asked for a password and gives one."""
    from ..terminal.flows.welcome import ask_for_password

    password = password_of(options)
    while True:
        try:
            plan = _plan(options, terminal.preferences.name_in_use(login_name()))
            plan = plan._replace(takes_any=True)
            if not (password := await _play(terminal, options, plan, password, database)):
                return
        except Refused as refusal:
            if not Why.WRONG_PASSWORD.is_given_by(refusal.reason):
                raise
            question = menus.WRONG_PASSWORD if password else menus.ASK_PASSWORD_TO_JOIN
            if not (password := await ask_for_password(terminal, question, keys.CANCEL)):
                raise


async def _play(
    terminal: "Terminal", options: Namespace, first: Plan, password: str | None, database: Database
) -> str | None:
    from ..terminal.flows.joining import Joined, join_and_play, surroundings_of
    from ..terminal.flows.organising import Organising
    from ..terminal.flows.phones import phones_of
    from ..terminal.flows.serving import asking_before_leaving
    from ..terminal.flows.welcome import ask_when_due

    party, given = party_keys(password), None

    async def change_party(running: _Running) -> None:
        nonlocal given
        given = await ask_when_due(
            terminal,
            partial(running.password_question, options.command == "play"),
            lambda typed: (
                party_tag(party_keys(typed)) in {*running.left_behind, *running.other_parties()}
            ),
        )
        if given:
            running.connection.begin_leaving()

    @asynccontextmanager
    async def join(plan: Plan) -> AsyncIterator[Joined]:
        async with _peer(options, plan, password, database) as running:
            connection, page = running.connection, running.guests.page
            if not (password or options.no_web):
                page.open()
            phones = partial(phones_of, terminal, page, may_serve=not options.no_web)
            asking = None if password else asyncio.create_task(change_party(running))
            how_many = running.guests.how_many
            around = surroundings_of(party, running.other_parties, running.closed_port, phones)
            try:
                with asking_before_leaving(terminal, connection, party, how_many, phones):
                    async with Organising(terminal, party, database, connection=connection):
                        yield connection, around
            finally:
                options.wifi = page.wifi  # It is the same room under another password.
                if asking:
                    asking.cancel()

    await join_and_play(terminal, join, first, party)
    return given


def _plan(options: Namespace, name: str) -> Plan:
    plan = Plan(name, options.table, head_start=options.head_start)
    if options.command == "join":
        return plan._replace(address=resolve(options.address))
    opens = options.command == "host"
    return plan._replace(
        opens=opens, rules=rules_of(options), seed=options.seed, pinned=has_rules(options)
    )


@asynccontextmanager
async def _peer(
    options: Namespace, plan: Plan, password: str | None, database: Database
) -> AsyncIterator[_Running]:
    party = party_keys(password)
    async with launch.peer(plan, party, options.port, database) as connection:
        context = GuestContext(
            lambda: cast(Peer, connection.player).server, connection.runner, party, database
        )
        async with admitting_guests(context, password, options) as guests:
            games = set() if password else parties_with_a_game(database, connection.player.key)
            yield _Running(connection, guests, games - {party_tag(party_keys(None))})
