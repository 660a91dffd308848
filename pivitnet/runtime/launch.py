"""Put a machine together with its sockets and its store, and take them apart afterwards."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from random import Random

from ..core.discovery.directory import LISTEN_MS
from ..core.evening.evening import Evening
from ..core.hosting.moderator import Moderator
from ..core.protocol.outbox import Cloned, Event, Notice, Shown
from ..core.roles.guest import Guest
from ..core.roles.headless import Headless
from ..core.roles.organiser import Organiser, Schedule
from ..core.roles.participant import Participant
from ..core.roles.peer import Peer
from ..core.roles.player import Player
from ..core.roles.seeker import Plan
from ..core.roles.server import Server
from ..core.roles.watcher import TableFinder, Watcher
from ..core.table import limits
from ..core.table.links import Address, Key
from ..core.table.value import DONE, Outcome
from ..game.rules import Error, Rules
from ..net.addresses import DEFAULT_PORT
from ..net.beacons import Beacons
from ..net.interfaces import chosen_ip, is_served_here
from ..net.keys import KeyPair, key_pair, party_tag
from ..net.probe import diagnose
from ..net.server import cannot_serve
from ..net.sockets import raise_file_limit
from ..net.wire import Wire
from ..storage.database import Database
from ..storage.evenings import CLOCKS, StoredEvenings, evening_of
from ..storage.identity import first_counter, identity
from ..storage.store import Store
from ..words import Why
from .connection import Connection, Drafts
from .runner import Runner

_FILES_FOR_A_HOST = 2 * limits.CLIENTS + 256
_FIRST_PROBE_S = 1.0
_PATIENCE_S = 2.5
"""A host that is only just starting is given this long."""
_GIVE_UP_S = 15.0


@asynccontextmanager
async def peer(
    plan: Plan, party: KeyPair, port: int | None, database: Database
) -> AsyncIterator[Connection]:
    """A full peer. On the way out it keeps its seat, unless it has left."""
    port = _port_clear_of(plan.address, port)
    raise_file_limit(_FILES_FOR_A_HOST)
    StoredEvenings(database, party_tag(party)).come_back()
    evening = evening_of(database, party_tag(party))
    with identity(database, plan.name) as me:

        def peer_of(seed: bytes) -> tuple[KeyPair, Store, Peer]:
            own = key_pair(seed)
            store = Store(database, own.key, party_tag(party))
            past = None if me.is_new else store.past()
            named = plan._replace(name=me.name)
            return own, store, Peer(own.key, named, Random(), first_counter(), past, evening)

        own, store, machine = peer_of(me.seed)

        def become_another_player(event: Event) -> None:
            nonlocal machine
            if isinstance(event, Cloned):
                own, store, fresh = peer_of(me.renew())
                fresh.seeker.seek(connection.runner.now_ms())
                _locate(fresh.server, wire)
                fresh.node.serve_guests_on(machine.node.ssh_port)
                fresh.node.serve_page_on(machine.node.web_port)
                fresh.server.step_soon = connection.step_soon
                wire.change_key(own)
                if wire.beacons:
                    wire.beacons.on_other_protocol = fresh.directory.hear_other_protocol
                machine = connection.player = fresh
                connection.drafts = store
                connection.runner.replace(fresh, store.save)

        def keep_name(event: Event) -> None:
            if isinstance(event, Shown) and connection.player.plan.name != me.name:
                me.rename(connection.player.plan.name)

        with closing(Wire(own, party)) as wire:
            _serve(machine, wire, port)
            connection = Connection(machine, Runner(machine, wire, store.save), store)
            machine.server.step_soon = connection.step_soon
            connection.runner.listeners += [become_another_player, keep_name]
            async with _running(connection, party):
                yield connection


@asynccontextmanager
async def player(
    machine: Player,
    own: KeyPair,
    party: KeyPair,
    drafts: Drafts | None = None,
    *,
    reports_refusals: bool = True,
) -> AsyncIterator[Connection]:
    """A seat that serves nothing and has no vote."""
    with closing(Wire(own, party, reports_refusals=reports_refusals)) as wire:
        if machine.uses_beacons:
            _listen(machine, wire)
        connection = Connection(machine, Runner(machine, wire), drafts)
        async with _running(connection, party):
            yield connection


@asynccontextmanager
async def guest(
    machine: Guest, own: KeyPair, party: KeyPair, drafts: Drafts | None = None
) -> AsyncIterator[Connection]:
    """A person who plays through this process. On the way out they keep their seat."""
    try:
        async with player(machine, own, party, drafts) as connection:
            yield connection
    finally:
        machine.part()


@asynccontextmanager
async def headless(
    rules: Rules,
    seed: int | None,
    table_name: str | None,
    party: KeyPair,
    port: int | None,
    database: Database,
    moderator: Moderator | None = None,
) -> AsyncIterator[tuple[Headless, Runner]]:
    """A home that is a copy of a running host's gives a new host, for as long as that one runs."""
    files = raise_file_limit(_FILES_FOR_A_HOST)
    with identity(database, "") as me:
        is_a_copy = False
        while not me.is_new and await _is_hosting_elsewhere(key_pair(me.seed).key, party):
            is_a_copy = True
            me.step_aside()
        own = key_pair(me.seed)
        store = Store(database, own.key, party_tag(party))
        evening = evening_of(database, party_tag(party))
        records, expired = store.records(), store.expired()
        machine = Headless(
            own.key, rules, seed, Random(), records, table_name, evening, moderator, expired
        )
        if is_a_copy:
            machine.out.events.append(Notice(Why.HOST_COPIED()))
        if files < _FILES_FOR_A_HOST:
            clients = max(0, files - 64) // 2
            reason = Why.FILE_LIMIT(clients=clients, most=limits.CLIENTS, files=_FILES_FOR_A_HOST)
            machine.out.events.append(Notice(reason))
        with closing(Wire(own, party)) as wire:
            _serve(machine, wire, port)
            runner = Runner(machine, wire, store.save)
            machine.server.step_soon = runner.step_soon
            runner.step_out = lambda: machine.stop(runner.now_ms())
            try:
                with _stepped_by(evening, runner):
                    yield machine, runner
            finally:
                runner.stop(DONE)


@contextmanager
def observer(
    machine: TableFinder, party: KeyPair, own: KeyPair
) -> Iterator[tuple[Runner, Beacons]]:
    """A machine that only looks: it has no seat to give up."""
    raise_file_limit(_FILES_FOR_A_HOST)
    with closing(Wire(own, party, reports_refusals=False)) as wire:
        beacons = _listen(machine, wire)
        runner = Runner(machine, wire)
        try:
            yield runner, beacons
        finally:
            runner.stop(DONE)


@contextmanager
def watcher(
    party: KeyPair,
    address: Address | None,
    table_name: str | None = None,
    *,
    live: bool = False,
    evening: Evening | None = None,
) -> Iterator[tuple[Watcher, Runner]]:
    """Without an `evening` it starts an empty one, which is not stored."""
    own = key_pair()
    machine = Watcher(own.key, address, table_name, live, evening or Evening(CLOCKS))
    with observer(machine, party, own) as (runner, _), _stepped_by(machine.evening, runner):
        yield machine, runner


@contextmanager
def organiser(
    schedule: Schedule | None, party: KeyPair, address: Address | None, database: Database
) -> Iterator[tuple[Organiser, Runner]]:
    own, evening = key_pair(), evening_of(database, party_tag(party))
    machine = Organiser(own.key, address, evening, schedule, Random())
    with observer(machine, party, own) as (runner, _), _stepped_by(evening, runner):
        yield machine, runner


async def until_ended(
    finder: TableFinder, runner: Runner, address: Address | None, party: KeyPair
) -> None:
    """Raises `Refused` if a typed address does not answer, or the machine cannot go on."""
    if address:
        outcome = await check_address(address, party, lambda: finder.answered)
        (finder.rejection or outcome).raise_if_refused()
    (await asyncio.shield(runner.ended)).raise_if_refused()


async def check_address(
    address: Address, party: KeyPair, answered: Callable[[], object]
) -> Outcome:
    """Wait until a typed address has answered, or return why it will not."""
    loop = asyncio.get_running_loop()
    began_s = loop.time()
    await asyncio.sleep(_FIRST_PROBE_S)
    while not answered():
        outcome = await diagnose(address, party)
        waited_s = loop.time() - began_s
        if outcome.error is Error.WRONG_PASSWORD or (outcome.error and waited_s >= _PATIENCE_S):
            return DONE if answered() else outcome
        if waited_s >= _GIVE_UP_S:
            return Outcome.refusal(Error.UNREACHABLE, Why.PEER_WITHOUT_HOST(address=str(address)))
        await asyncio.sleep(_FIRST_PROBE_S / 2)
    return DONE


async def wait_while(condition: Callable[[], object], most_s: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(most_s):
            while condition():
                await asyncio.sleep(LISTEN_MS / 10_000)


async def _is_hosting_elsewhere(key: Key, party: KeyPair) -> bool:
    """Ask before resuming any table, since a second host with one key could take the first's."""
    own = key_pair()
    finder = TableFinder(own.key, None)

    def has_answered() -> bool:
        return any(answer.key == key for answer in finder.directory.answers().values())

    with observer(finder, party, own):
        await asyncio.sleep(LISTEN_MS / 1000)
        # Anyone can send a beacon, so it proves nothing.
        await wait_while(
            lambda: finder.directory.addresses(key) and not has_answered(), _PATIENCE_S
        )
    return has_answered()


@asynccontextmanager
async def _running(connection: Connection, party: KeyPair) -> AsyncIterator[None]:
    async def check() -> None:
        if address := connection.player.plan.address:
            outcome = await check_address(address, party, lambda: connection.player.seeker.has_sat)
            if outcome.error:
                connection.runner.stop(outcome)

    checking = asyncio.create_task(check())
    try:
        with _stepped_by(connection.player.evening, connection.runner):
            yield
    finally:
        checking.cancel()
        try:
            await connection.leave(for_good=False)
        finally:
            connection.runner.stop(DONE)


@contextmanager
def _stepped_by(evening: Evening, runner: Runner) -> Iterator[None]:
    """Another machine of this process may add to it."""
    evening.listeners.append(runner.step_soon)
    try:
        yield
    finally:
        evening.listeners.remove(runner.step_soon)


def _port_clear_of(typed: Address | None, port: int | None) -> int | None:
    """If nobody is at a typed address on this machine, we must not take it and dial ourselves."""
    if typed is None or port == 0:
        return port
    if abs(typed.port - (port or DEFAULT_PORT)) > 1 or not is_served_here(typed.ip):
        return port
    if port is None:
        return 0
    raise cannot_serve(port, Why.PORT_NEEDED(address=str(typed)))


def _serve(machine: Peer | Headless, wire: Wire, port: int | None) -> None:
    wire.serve(port)
    _locate(machine.server, wire)
    _listen(machine, wire)


def _locate(server: Server, wire: Wire) -> None:
    wire.on_moved = partial(server.move_to, own_ip=chosen_ip() or "127.0.0.1")
    wire.on_moved(wire.addresses)


def _listen(machine: Participant | Headless | TableFinder, wire: Wire) -> Beacons:
    beacons = wire.listen(lambda text: machine.out.events.append(Notice(text)))
    beacons.on_other_protocol = machine.directory.hear_other_protocol
    return beacons
