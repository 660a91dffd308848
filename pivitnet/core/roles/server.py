"""What every process that serves does, whether or not it has a player of its own."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, Protocol

from ...game.round import Phase
from ...game.rules import Error, Rules
from ...words import Why
from ..discovery.announcer import Announcer
from ..discovery.directory import BEACON_MS, LISTEN_MS, Directory, OwnTables
from ..discovery.matchmaking import table_to_join
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..evening.tournament import openers_of, reservation_of, seed_of
from ..hosting.moderator import Moderator
from ..hosting.node import LocalTable, Node
from ..protocol.messages import (
    ANY_TABLE,
    Beacon,
    GoOn,
    Instance,
    KeepCopy,
    Listing,
    Listings,
    Message,
    PeerEnvelope,
    Ping,
    Reply,
    Request,
)
from ..protocol.outbox import LONG_AGO, NEVER, Outbox, Record
from ..table import limits
from ..table.actions import Join
from ..table.links import Address, Key, Link, Local
from ..table.player_text import is_called
from ..table.seats import ABSENT_AFTER_MS
from ..table.value import Outcome, Table
from .bot import HostedBots
from .keeper import Keeper, deserted_ms

_LOOKING_MS = 10_000
"""The party's listings are kept fresh for this long after anyone here last needed them."""
_LONGEST_LOOK_MS = 5 * LISTEN_MS
"""A host that has been heard gets this long to say which tables it has."""


class Opening(NamedTuple):
    """How the tables that a server opens are to play, and what the first is called."""

    rules: Rules = Rules()
    seed: int | None = None
    table_name: str | None = None


class Person(Protocol):
    @property
    def seated_at(self) -> Table | None: ...


class Server:
    """A `Node`, with all that makes it the party's: a `Peer` and a `Headless` host each have one.

    It seats whoever has no seat, opens a heat's tables, plays their bots, shares the evening and
    sends beacons. Its `Keeper` says which tables it keeps.

    A `Guest` is a machine of its own, with a clock of its own, in the same process. It reads the
    server's directory and evening, and calls only the methods that take no time.
    """

    def __init__(
        self,
        key: Key,
        name: str,
        opening: Opening,
        random: Random,
        out: Outbox,
        directory: Directory,
        evening: Evening,
        moderator: Moderator | None = None,
    ) -> None:
        """Only a headless host has a `moderator`."""
        self.key, self.directory, self.evening = key, directory, evening
        self.node = Node(
            key,
            name,
            random,
            out,
            directory.addresses,
            directory.reachability,
            moderator,
            evening.labelled,
            self._on_commit,
        )
        self.sharing, self.announcer = Sharing(evening, out), Announcer(key, directory)
        self.people: list[Person] = []
        """Everyone who plays through this process: its guests, and its own player."""
        self.player_at: str | None = None
        """The id of the table at which the process's own player sits."""
        self.awaits_its_player = False
        """Whether that player is about to sit down, so that newcomers should wait and join them."""
        self.is_informed = False
        """Whether the directory is fresh, and our store has been read."""
        self.has_ended = False
        self.step_soon: Callable[[], object] = lambda: None
        """The runtime sets it, for a guest who has given us something to do."""
        self._opening, self._out, self._moderator = opening, out, moderator
        self._keeper = Keeper(self.node, directory, out, random, moderator)
        self._bots = HostedBots(out, random)
        self._is_loaded = self._is_asked_to_look = False
        self._looking_since_ms, self._looking_until_ms, self._ask_ms = NEVER, LONG_AGO, 0
        self._opened: set[str] = set()
        """The tickets of the tournament's tables that we have opened."""
        self._lobby_news = 0
        self._unreachable: tuple[Key, ...] = ()
        self._hosted: tuple[int | None, list[Listing]] = None, []

    @property
    def is_headless(self) -> bool:
        return self._moderator is not None

    @property
    def open_addresses(self) -> tuple[Address, ...]:
        """Where others could come to a table of ours. There is nowhere behind a firewall."""
        return () if self.directory.reachability.unreachable_from else self.node.contact.addresses

    def move_to(self, addresses: tuple[Address, ...], own_ip: str | None = None) -> None:
        """Our own players dial `own_ip`, since loopback outlives a change of address."""
        self.node.move_to(addresses)
        here = addresses[0]._replace(ip=own_ip or addresses[0].ip)
        self.directory.own = OwnTables(here, self._hosted_listings, self.node.kept)

    def load(self, records: Sequence[Record], expired: Collection[str], now_ms: int) -> None:
        if not self._is_loaded:
            self.node.load(records, now_ms, expired)
            self._is_loaded = True

    def open(self, name: str | None, pinned: bool, now_ms: int) -> Table:
        rules, seed, _ = self._opening
        taken = [seen.listing.name for seen in self.directory.tables()]
        return self.node.open(name, rules, seed, pinned, now_ms, taken, self.is_headless)

    # For guests

    def look(self) -> None:
        """Keep the directory fresh for a while."""
        self._is_asked_to_look = True
        if not self.is_informed:
            self.step_soon()

    def note_a_guests_move(self) -> None:
        self._keeper.hurry()
        self.step_soon()

    def has_room_for(self, key: Key, join: Join) -> bool:
        """A seat in a game here does not count while a lobby elsewhere has one."""
        if self._table_of(key, join):
            return True
        local = self._table_with_room(join)
        if local and local.replica.table.in_game:
            best = table_to_join(self.directory.tables(), key, None)
            return best is None or best.listing.phase is not Phase.LOBBY
        return local is not None

    # For its owner

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        """Take any message but a query, which its owner passes to `answer`."""
        if isinstance(message, Request) and message.table_id == ANY_TABLE:
            if sender and isinstance(message.action, Join):
                self._seat_newcomer(link, sender, message, message.action, now_ms)
        elif isinstance(message, Request | Ping | GoOn | PeerEnvelope):
            self.node.receive(link, sender, message, now_ms)
        elif isinstance(message, KeepCopy):
            if self._is_loaded:
                self._keeper.take_spare(message.table, now_ms)
        else:
            self.sharing.receive(link, message, now_ms)
            if isinstance(message, Beacon | Listings):
                self.directory.receive(link, message, now_ms)

    def answer(
        self, link: Link, sender: Key | None, now_ms: int, instance: Instance | None = None
    ) -> None:
        if self.node.web_port and all(a.key != sender for a in self.directory.answers().values()):
            self._is_asked_to_look = True  # We must know its page before its phones turn to ours.
        self.node.answer(
            link,
            sender,
            self.directory.hosts(),
            now_ms,
            headless=self.is_headless,
            instance=instance,
            running_ms=now_ms if self.is_headless and sender == self.key else None,
            evening=self.sharing.presence,
        )

    def step(self, now_ms: int) -> int:
        if self._is_loaded and not self.node.is_stopping:
            if self._keeper.is_due(now_ms):
                seen = [table for person in self.people if (table := person.seated_at)]
                self._keeper.sweep(seen, self.player_at, self.evening.id, now_ms)
            self._open_heat_tables(now_ms)
        wake_ms = min(self.node.step(now_ms), self._bots.step(self.node, now_ms))
        if self._is_loaded and not self.node.is_stopping:
            wake_ms = min(wake_ms, now_ms if self.node.has_stalled else self._keeper.wake_ms)
        return wake_ms

    def deliver_locally(
        self, now_ms: int, to_player: Callable[[Local, Message, int], None] | None = None
    ) -> bool:
        """Carry messages between our hosts and our own seats. Returns whether to step again."""
        has_work = bool(self._out.local) or self.node.has_work
        while self._out.local:
            link, message = self._out.local.popleft()
            if isinstance(message, Request | Ping):
                self.node.receive(link, link.key, message, now_ms)
            elif to_player and link.key == self.key:
                to_player(link, message, now_ms)
            else:
                self._bots.receive(link, message, now_ms)
        return has_work

    def announce(
        self,
        now_ms: int,
        seeking: str | None = None,
        *,
        wants_listings: bool = False,
        is_stuck: bool = False,
    ) -> int:
        """Send beacons, and ask around. The arguments say what our own player needs."""
        node, directory = self.node, self.directory
        if not (addresses := node.contact.addresses):
            return NEVER
        wake_ms = self._look_around(now_ms)
        directory.wants_listings = wants_listings or now_ms < self._looking_until_ms
        if directory.wants_listings:
            directory.ask(openers_of(self.evening, self.key), now_ms, BEACON_MS // 2)
        self.evening.room.note_addresses(addresses)
        directory.show_evening(self.sharing.presence)
        if (unreachable := directory.reachability.unreachable) != self._unreachable:
            self._unreachable, node.news = unreachable, node.news + 1  # It is listed.
        news = node.news if self.is_headless or node.hosts() else None
        is_stuck = is_stuck or self._keeper.is_stuck
        return min(
            wake_ms,
            self.announcer.step(addresses, seeking, news, self._lobby_news, is_stuck, now_ms),
        )

    def _look_around(self, now_ms: int) -> int:
        if self._is_asked_to_look or self._keeper.lacks_spares:
            self._is_asked_to_look, self._looking_until_ms = False, now_ms + _LOOKING_MS
        if now_ms >= self._looking_until_ms:
            self._looking_since_ms, self.is_informed = NEVER, False
            return NEVER
        if now_ms >= self._ask_ms:
            self._ask_ms = now_ms + LISTEN_MS // 3
            self.directory.ask_everyone(self.node.known_hosts(), now_ms)
        self._looking_since_ms = min(self._looking_since_ms, now_ms)
        if not self.is_informed and self._is_loaded:
            patience_ms = _LONGEST_LOOK_MS if self.directory.awaits_a_host() else LISTEN_MS
            self.is_informed = now_ms - self._looking_since_ms >= patience_ms
        return NEVER if self.is_informed else now_ms + LISTEN_MS // 3

    def _hosted_listings(self) -> list[Listing]:
        if self._hosted[0] != self.node.news:
            self._hosted = self.node.news, self.node.hosted()
        return self._hosted[1]

    def _on_commit(self, before: Table | None, table: Table) -> None:
        self.evening.note(before, table)
        self._bots.follow(table)
        if table.phase is Phase.LOBBY and not self.is_headless:
            self._lobby_news += 1
        if table.moderation and table.moderation is not (before and before.moderation):
            self._pass_removals_on(before, table.moderation.removed)

    def _pass_removals_on(self, before: Table | None, removed: Mapping[Key, Outcome]) -> None:
        """A phone that is offline hears of its removal from whichever server it turns to."""
        for key, outcome in removed.items():
            if before and before.seat(key) and (holder := self.evening.browsers.holders.get(key)):
                self.evening.add(replace(holder, serial=holder.serial + 1, removal=outcome.why))

    def _open_heat_tables(self, now_ms: int) -> None:
        """If we have only just started, one of them may be open already."""
        tournament = self.evening.tournament
        if not (tournament and (heat := tournament.heat_in_play)) or now_ms < BEACON_MS:
            return
        for table in heat.tables:
            if table.opener != self.key or table.ticket in self._opened:
                continue
            self._opened.add(table.ticket)
            reserved, seed = reservation_of(tournament, table), seed_of(tournament, table)
            seen = [*self.directory.tables(), *self.directory.kept_tables()]
            is_open = any(each.listing.ticket == table.ticket for each in seen) or any(
                local.replica.table.reserved == reserved for local in self.node.tables.values()
            )
            is_draining = self._moderator and self._moderator.is_draining
            if not (is_open or is_draining or self.evening.results_at(table.ticket)):
                rules = tournament.rules
                self.node.open(
                    table.name, rules, seed, True, now_ms, (), self.is_headless, reserved
                )

    # Newcomers

    def _seat_newcomer(
        self, link: Link, key: Key, request: Request, join: Join, now_ms: int
    ) -> None:
        if self.awaits_its_player or self.node.is_stopping:
            return  # They ask again.
        local = self._table_of(key, join) or (
            self._table_named(join, now_ms) if join.table_name else self._table_with_room(join)
        )
        if local is None and (refusal := self._refusal_to_open(link, key, request, join)):
            if refusal.error:
                self._out.send(link, Reply(ANY_TABLE, request.counter, refusal))
            return
        if local is None:
            usual = self._opening.table_name
            is_taken = any(
                is_called(t.replica.table.name, usual) for t in self.node.tables.values()
            )
            name = join.table_name or (None if is_taken else usual)
            local = self.node.tables[self.open(name, self.is_headless, now_ms).id]
        if self.is_headless and not (join.table_name or join.opens):
            request = replace(request, action=replace(join, chosen=False))  # We picked the table.
        if local.replica.host in (self.key, None):
            self.node.receive(link, key, replace(request, table_id=local.replica.table.id), now_ms)
        else:
            self.node.direct(link, ANY_TABLE, local)

    def _refusal_to_open(
        self, link: Link, key: Key, request: Request, join: Join
    ) -> Outcome | None:
        """One with no error means that the moderator has answered already."""
        if self._moderator and self._moderator.turns_away(link, key, request, None, self._out):
            return Outcome()
        if len(self.node.tables) >= limits.TABLES:
            return Outcome.refusal(Error.BUSY, Why.TOO_MANY_TABLES(most=limits.TABLES))
        if join.table_name and (own := self.node.tables.get(self.player_at or ANY_TABLE)):
            why = Why.NO_SUCH_TABLE(wanted=join.table_name, table=own.replica.table.name)
            return Outcome.refusal(Error.NO_TABLE, why)
        return None

    def _open_to(self, join: Join) -> Iterator[LocalTable]:
        for local in () if join.opens else self.node.tables.values():
            table = local.replica.table
            is_ours = table.headless == self.key or not self.is_headless
            is_closing = local.is_retiring or (
                self._moderator and self._moderator.is_closing(table)
            )
            if is_ours and not is_closing and is_called(table.name, join.table_name):
                yield local

    def _table_of(self, key: Key, join: Join) -> LocalTable | None:
        """Where they sit, or are about to. A guest has already looked for a seat that they have."""
        for local in self._open_to(join):
            is_seated = local.replica.table.seat(key) and not join.guest
            if is_seated or (local.host and key in local.host.joining):
                return local
        return None

    def _table_named(self, join: Join, now_ms: int) -> LocalTable | None:
        in_use = (
            local
            for local in self._open_to(join)
            if not local.replica.table.seats or deserted_ms(local, now_ms) < ABSENT_AFTER_MS
        )
        return min(in_use, key=lambda local: self._rank(local, join), default=None)

    def _table_with_room(self, join: Join) -> LocalTable | None:
        """Whoever types a player's address means that player's table, even if it is full."""
        fitting = (
            local
            for local in self._open_to(join)
            if self._room_at(local, join) > 0 or (self._is_our_players(local) and not join.guest)
        )
        return min(fitting, key=lambda local: self._rank(local, join), default=None)

    def _rank(self, local: LocalTable, join: Join) -> tuple[int, ...]:
        """Our own player's table comes first, and then the fullest. For a guest, games are last."""
        table, room = local.replica.table, self._room_at(local, join)
        costs_a_bot = bool(join.guest) and room <= table.room - table.free_seats
        is_late = bool(join.guest) and table.in_game
        return costs_a_bot, is_late, not self._is_our_players(local), table.in_game, room

    def _is_our_players(self, local: LocalTable) -> bool:
        return local.replica.table.id == self.player_at and not local.replica.table.reserved

    def _room_at(self, local: LocalTable, join: Join) -> int:
        """The seats for a newcomer at a table where somebody is, or is about to be."""
        if not (local.replica.host and (local.host or self._is_our_players(local))):
            return 0
        table = local.replica.table  # It may have seated some of them, in a value being committed.
        joining = sum(not table.seat(key) for key in local.host.joining) if local.host else 0
        company = table.awake if table.in_game else table.present
        return table.room_for(is_person=join.is_person) - joining if joining or company else 0
