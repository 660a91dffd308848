"""A host that plays no part itself, and opens tables as players arrive."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from ...game.round import Phase
from ...game.rules import FEWEST_PLAYERS, Error, Rules
from ...words import Why
from ..discovery.clones import has_an_older_clone
from ..discovery.directory import Directory
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..evening.tournament import reservation_of, seed_of
from ..hosting.commands import Commands, Draining
from ..hosting.host import Host
from ..hosting.moderator import Moderator
from ..hosting.node import LocalTable, Node
from ..hosting.pace import ARRIVAL_MS
from ..hosting.referee import GONE_AFTER_MS
from ..protocol.messages import (
    ANY_TABLE,
    Beacon,
    Digests,
    Entries,
    Greeting,
    Listings,
    Membership,
    Message,
    Query,
    Reply,
    Request,
)
from ..protocol.outbox import NEVER, Ended, Hosted, Outbox, Record
from ..table import limits
from ..table.actions import Join
from ..table.links import Address, Key, Link
from ..table.player_text import is_called
from ..table.seats import ABSENT_AFTER_MS
from ..table.value import DONE, Outcome

_SWEEP_MS = 1_000
_STOP_MS = 1_500


class Headless:
    """A `Node` with no seat. It seats newcomers at its tables, and closes those that are deserted.

    It leads every table that it has, or gives the table up: it is never a mere member.
    """

    def __init__(
        self,
        key: Key,
        rules: Rules,
        seed: int | None,
        random: Random,
        records: Sequence[Record] = (),
        table_name: str | None = None,
        evening: Evening | None = None,
        moderator: Moderator | None = None,
    ) -> None:
        self.key, self.out, self.evening = key, Outbox(), evening or Evening()
        self._sharing = Sharing(self.evening, self.out)
        self._opened: set[str] = set()
        """The tickets of the tournament's tables that we have opened."""
        self.directory = Directory(key, self.out)
        self.directory.wants_listings = False
        heard_at, reachability = self.directory.addresses, self.directory.reachability
        self.moderator = moderator or Moderator()
        self.node = Node(
            key, "", random, self.out, heard_at, reachability, self.moderator, self.evening.labelled
        )
        self.commands = Commands(self.node, self.moderator)
        self._draining = Draining(self.node, self.moderator)
        self._rules, self._seed, self._table_name = rules, seed, table_name
        self._sweep_ms, self._is_stuck = 0, False
        self._stop_ms: int | None = None
        self.node.load(records, 0)
        for record in records:
            if record.membership is Membership.SEATED:
                self.node.resume(record.table.id, 0)

    @property
    def is_stopping(self) -> bool:
        return self._stop_ms is not None

    def stop(self, now_ms: int) -> None:
        """Hand each table to its peers. One that has none waits in the store. `Ended` follows."""
        if self._stop_ms is None:
            self._stop_ms = now_ms + _STOP_MS
            for table_id in self.node.tables:
                self.node.retire(table_id, Membership.AWAY, now_ms)

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if isinstance(message, Request) and message.table_id == ANY_TABLE:
            if sender and isinstance(message.action, Join) and self._stop_ms is None:
                self._seat_newcomer(link, sender, message, message.action, now_ms)
        elif isinstance(message, Query):
            running_ms = now_ms if sender == self.key else None
            hosts, evening = self.directory.hosts(), self._sharing.presence
            self.node.answer(
                link, sender, hosts, now_ms, headless=True, running_ms=running_ms, evening=evening
            )
        elif isinstance(message, Beacon | Listings | Greeting | Digests | Entries):
            self.directory.receive(link, message, now_ms)
            self._sharing.receive(link, message, now_ms)
        else:
            self.node.receive(link, sender, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        self.node.on_refused(address, now_ms)

    def step(self, now_ms: int) -> int:
        if has_an_older_clone(self.directory, now_ms):
            # At once: to hand a table over would be to speak for the other host.
            self.out.events.append(Ended(Outcome.refusal(Error.BUSY, Why.HOST_GAVE_WAY())))
            return NEVER
        if now_ms >= self._sweep_ms:
            self._sweep(now_ms)
        self._open_heat_tables(now_ms)
        wake_ms = min(self.node.step(now_ms), self._sweep_ms)
        for event in self.out.events if self.out.scored else ():
            if isinstance(event, Hosted):
                self.evening.note(event.before, event.table)
        wake_ms = min(wake_ms, self._sharing.step(now_ms))
        self.directory.show_evening(self._sharing.presence)
        if self._stop_ms is not None:
            if now_ms >= self._stop_ms or not self.node.tables:
                self.out.events.append(Ended(DONE))
            return min(wake_ms, self._stop_ms)
        addresses = self.node.contact.addresses
        port = addresses[0].port if addresses else 0
        news = self.node.news
        return min(wake_ms, self.directory.step(now_ms, port, news, wants_dialling=self._is_stuck))

    def _sweep(self, now_ms: int) -> None:
        """Close the tables that are finished with. A host that drains stops after its last."""
        tables, moderator = self.node.tables, self.moderator
        self._sweep_ms = now_ms + _SWEEP_MS
        self._is_stuck = any(local.stuck_ms is not None for local in tables.values())
        for table_id, local in list(tables.items()):
            is_stuck_lobby = local.stuck_ms is not None and local.replica.table.phase is Phase.LOBBY
            if is_stuck_lobby or local.is_asked_to_go_on:
                self.node.go_on(table_id, now_ms)
            elif self._is_finished_with(local, now_ms):
                self.node.retire(table_id, Membership.LEFT, now_ms)
        self.evening.room.note_addresses(self.node.contact.addresses)
        self._see_programs()
        moderator.keep_orders_for({local.replica.table.origin for local in tables.values()})
        if moderator.is_draining and tables:
            self._draining.sweep(now_ms)
        elif moderator.is_draining:
            self.stop(now_ms)

    def _see_programs(self) -> None:
        """Count programs as present, since an evening in which they play is not deserted."""
        seats = (seat for host in self.node.hosts() for seat in host.table.present)
        for seat in islice((s for s in seats if not (s.own_name or s.bot)), FEWEST_PLAYERS):
            self.evening.room.see(seat.key)

    def _is_finished_with(self, local: LocalTable, now_ms: int) -> bool:
        table = local.replica.table
        if self.moderator.is_telling(table, local.replica.clock(now_ms)):
            return False
        if self.moderator.is_closing(table):
            return local.stuck_ms is not None or not table.seats
        return _deserted_ms(local, now_ms) >= GONE_AFTER_MS

    def _open_heat_tables(self, now_ms: int) -> None:
        """Open the heat's tables at which only guests sit."""
        tournament = self.evening.tournament
        heat = tournament and self._stop_ms is None and tournament.heat_in_play
        for table in heat.tables if heat else ():
            if tournament and table.opener == self.key and table.ticket not in self._opened:
                self._opened.add(table.ticket)
                reserved, seed = reservation_of(tournament, table), seed_of(tournament, table)
                has_it = any(
                    t.replica.table.reserved == reserved for t in self.node.tables.values()
                )
                if not (
                    has_it or self.moderator.is_draining or self.evening.results_at(table.ticket)
                ):
                    rules = tournament.rules
                    self.node.open(table.name, rules, seed, True, now_ms, (), True, reserved)

    def _seat_newcomer(
        self, link: Link, key: Key, request: Request, join: Join, now_ms: int
    ) -> None:
        local = self._table_for(key, join.table_name, now_ms)
        if local is None and self.moderator.turns_away(link, key, request, None, self.out):
            return
        if local is None and len(self.node.tables) >= limits.TABLES:
            outcome = Outcome.refusal(Error.BUSY, Why.TOO_MANY_TABLES(most=limits.TABLES))
            self.out.send(link, Reply(ANY_TABLE, request.counter, outcome))
            return
        if local is None:
            names = [other.replica.table.name for other in self.node.tables.values()]
            is_taken = any(is_called(name, self._table_name) for name in names)
            name = join.table_name or (None if is_taken else self._table_name)
            table = self.node.open(name, self._rules, self._seed, True, now_ms, headless=True)
        else:
            table = local.replica.table
        self.node.receive(link, key, replace(request, table_id=table.id), now_ms)

    def _table_for(self, key: Key, name: str | None, now_ms: int) -> LocalTable | None:
        """The table with a key's seat; else the one of that name; else the fullest with room."""
        fitting = []
        for local in self.node.tables.values():
            table, host = local.replica.table, local.host
            if local.replica.membership is not Membership.SEATED:
                continue
            if not is_called(table.name, name) or self.moderator.is_closing(table):
                continue
            if table.seat(key) or (host and key in host.joining):
                return local
            room = _room(host) if host else 0
            alive = not table.seats or _deserted_ms(local, now_ms) < ABSENT_AFTER_MS
            if alive if name else room > 0:
                fitting.append(((table.in_game, room), local))
        return min(fitting, key=lambda ranked: ranked[0])[1] if fitting else None


def _room(host: Host) -> int:
    """Free seats at a table where somebody is, or is about to be."""
    joining = len(host.joining)
    return host.table.free_seats - joining if joining or host.table.present else 0


def _deserted_ms(local: LocalTable, now_ms: int) -> int:
    """How long it is since a player was at the table. With no seats, it is for ever."""
    table = local.replica.table
    if local.stuck_ms is not None:
        return now_ms - local.stuck_ms
    if local.host is None or local.host.joining:
        return 0
    clock_ms = local.replica.clock(now_ms)
    if table.reserved and clock_ms < 2 * ARRIVAL_MS:
        return 0
    people = [seat for seat in table.seats if not seat.hosted]
    return min((0 if s.away_ms is None else clock_ms - s.away_ms for s in people), default=NEVER)
