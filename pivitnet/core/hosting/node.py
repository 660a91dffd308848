"""The serving side of a process: its replicas, and the tables that it hosts."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from ...game.round import Phase
from ...game.rules import Rules
from ...words import Why
from ..protocol.entries import Presence
from ..protocol.messages import (
    Elsewhere,
    GoOn,
    Instance,
    Listings,
    Membership,
    Message,
    PeerEnvelope,
    PeerMessage,
    Ping,
    Request,
    Stalled,
    listing_of,
)
from ..protocol.outbox import NEVER, Hosted, Notice, Outbox, Record
from ..protocol.reachability import Reachability
from ..replication.replica import Replica, ReplicaContext
from ..table import limits
from ..table.links import Address, Key, Link
from ..table.opening import forked, fresh_name, opened
from ..table.seats import seated
from ..table.value import Contact, Reservation, Seat, Table
from .host import Host, Labeller
from .moderator import Moderator
from .peer_links import PeerLinks

_LISTINGS_A_PAGE = 32
_TABLES_POINTED_TO = 8


@dataclass
class LocalTable:
    """A table in which this process takes part.

    It always has a replica. It also has a host from the replica's first commit in office until the
    replica stops working, so a `Host` never starts from an uncommitted value.
    """

    replica: Replica
    host: Host | None = None
    wake_ms: int = 0
    """When it must next be stepped, if no message comes first."""
    stuck_ms: int | None = None
    """When the table lost its quorum."""
    is_asked_to_go_on: bool = False
    """Whether one of its seats has asked for that since it last had a quorum."""
    is_retiring: bool = False
    """Whether this process has chosen to leave it."""


class Node:
    """All the tables of one process: one for a peer, or up to a thousand for a headless host.

    It routes each message to its table: requests and pings to the `Host`, and messages from other
    peers to the `Replica`. It also joins those two, which do not know each other: the host's next
    value goes to the replica to be written, and each committed value goes back to the host.

    `step` visits only the tables that have had a message or whose time has come. A table that
    this process has left moves out of `tables`, but its replica goes on answering other peers.
    """

    def __init__(
        self,
        key: Key,
        name: str,
        random: Random,
        out: Outbox,
        heard_at: Callable[[Key], Sequence[Address]],
        reachability: Reachability,
        moderator: Moderator | None = None,
        label: Labeller = lambda _, table: table,
    ) -> None:
        self.key, self.contact = key, Contact(name, ())
        self.tables: dict[str, LocalTable] = {}
        self._forks: dict[str, str] = {}
        """For each table that we went on from, the one that took its place."""
        self.news = random.getrandbits(30)
        """Changes whenever our listings may have, so that others know when to ask again."""
        self._context = ReplicaContext(
            key, lambda: self.contact, self._send, random, out, reachability
        )
        self.ssh_port: int | None = None
        self.web_port: int | None = None
        self._out, self._reachability, self._moderator = out, reachability, moderator
        self._label = label
        self._links = PeerLinks(key, out, heard_at, reachability)
        self._inactive: dict[str, Replica] = {}
        self._lately_left: deque[Table] = deque(maxlen=_TABLES_POINTED_TO)
        self._due: dict[str, None] = {}
        """The ids of the tables to step. A dict, since a set's order differs from run to run."""
        self._now_ms, self._wake_ms = 0, NEVER

    def move_to(self, addresses: tuple[Address, ...]) -> None:
        self.contact = self.contact._replace(addresses=addresses)

    def rename(self, name: str) -> None:
        """Change our name. Like a new address, it reaches the other peers by a view change."""
        self.contact = self.contact._replace(name=name)

    def serve_guests_on(self, ssh_port: int | None) -> None:
        self.ssh_port, self.news = ssh_port, self.news + 1

    def serve_page_on(self, web_port: int | None) -> None:
        self.web_port, self.news = web_port, self.news + 1

    def load(self, records: Iterable[Record], now_ms: int) -> None:
        """Answer for these tables, without taking part in them."""
        for record in records:
            self._inactive[record.table.id] = Replica(self._context, record, now_ms)

    def resume(self, table_id: str, now_ms: int) -> None:
        """Take part again in a table that `load` brought in."""
        self._start(self._inactive.pop(table_id), now_ms)

    def sit_at(self, shown: Table, now_ms: int) -> None:
        """Become a peer of a table at which we have been given a seat."""
        local = self.tables.get(shown.id)
        replica = local.replica if local else self._inactive.pop(shown.id, None)
        record = Record(shown.version.epoch, shown)
        self._start(replica or Replica(self._context, record, now_ms), now_ms, shown)

    def open(
        self,
        name: str | None,
        rules: Rules,
        seed: int | None,
        pinned: bool,
        now_ms: int,
        taken: Iterable[str] = (),
        headless: bool = False,
        reserved: Reservation | None = None,
    ) -> Table:
        """Host a new table, with a made-up name unless one is given."""
        random = self._context.random
        names = {*taken, *(local.replica.table.name for local in self.tables.values())}
        table = opened(
            self.key, self.contact, name or fresh_name(names, random), rules, seed, random
        )
        if headless:
            table = table._replace(headless=self.key)
        else:  # Only a seated peer can be in a view.
            table = seated(table, Seat(self.key, self.contact.name), 0)
        return self._start_hosting(table._replace(pinned=pinned, reserved=reserved), now_ms)

    def go_on(self, table_id: str, now_ms: int) -> Table:
        """Carry on without the missing peers, as a new table."""
        replica = self.tables[table_id].replica
        table = forked(
            replica.table, self.key, self.contact, replica.hosted_ms, self._context.random
        )
        self.retire(table_id, Membership.MOVED_ON, now_ms)
        self._forks[table_id] = table.id
        return self._start_hosting(table, now_ms)

    def retire(self, table_id: str, membership: Membership, now_ms: int) -> None:
        if local := self.tables.get(table_id):
            local.replica.retire(membership, now_ms)
            local.is_retiring = True
            self._due[table_id] = None

    def review(self) -> None:
        """Have the moderator review every table at the next step."""
        for host in self.hosts():
            host.review()
            self._due[host.table.id] = None

    @property
    def has_work(self) -> bool:
        """Whether something has happened that the next step will act on."""
        return bool(self._due)

    def hosts(self) -> list[Host]:
        return [local.host for local in self.tables.values() if local.host]

    def addresses(self, table: Table, key: Key) -> tuple[Address, ...]:
        return self._links.addresses(table, key)

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        self._now_ms = now_ms
        if isinstance(message, Request | Ping):
            if sender is not None:
                self._serve(link, sender, message, now_ms)
        elif isinstance(message, GoOn):
            if (local := self.tables.get(message.table_id)) and local.replica.table.seat(sender):
                local.is_asked_to_go_on = local.stuck_ms is not None
        elif isinstance(message, PeerEnvelope):
            genuine = sender in (None, message.sender) and message.sender != self.key
            if genuine and message.to == self.key:
                self._receive_from_peer(link, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        if key := self._reachability.key_at(address):
            for table_id, local in self.tables.items():
                if key in local.replica.table.peers:
                    local.replica.on_refused(key, now_ms)
                    self._due[table_id] = None

    def answer(
        self,
        link: Link,
        sender: Key | None,
        others: Iterable[Address],
        now_ms: int,
        *,
        headless: bool = False,
        instance: Instance | None = None,
        running_ms: int | None = None,
        evening: Presence | None = None,
    ) -> None:
        """Answer a query with the tables that we host."""
        if sender:
            self._links.dialled_by(sender, link, now_ms)
        listings = [listing_of(h.table) for h in self.hosts() if h.table.seats or h.table.reserved]
        followed = [local.replica for local in self.tables.values() if not local.host]
        hosts = [a for r in followed if r.host for a in self.addresses(r.table, r.host)]
        # A player who comes back to us may be looking for a table that has gone on without us.
        left = [address for table in self._lately_left for address in _view_addresses(table)]
        known = dict.fromkeys(
            [*hosts, *others, *(a for a in left if a not in self.contact.addresses)]
        )
        about_us = Listings(
            key=self.key,
            news=self.news,
            headless=headless,
            tables=(),
            member_of=tuple(replica.table.id for replica in followed)[: limits.COLLECTION_ITEMS],
            others=tuple(known)[: limits.COLLECTION_ITEMS],
            unreachable=self._reachability.unreachable,
            instance=instance,
            running_ms=running_ms,
            ssh_port=self.ssh_port,
            web_port=self.web_port,
            evening=evening,
        )
        for start in range(0, len(listings) or 1, _LISTINGS_A_PAGE):
            page = tuple(listings[start : start + _LISTINGS_A_PAGE])
            self._out.send(link, replace(about_us, tables=page))

    def step(self, now_ms: int) -> int:
        self._now_ms = now_ms
        if now_ms >= self._wake_ms:
            self._wake_ms = NEVER
            for table_id, local in self.tables.items():
                if local.wake_ms <= now_ms:
                    self._due[table_id] = None
                else:
                    self._wake_ms = min(self._wake_ms, local.wake_ms)
        while self._due:
            due, self._due = self._due, {}
            for table_id in due:
                if table_id in self.tables:
                    self._step(self.tables[table_id], now_ms)
        return self._wake_ms

    def _step(self, local: LocalTable, now_ms: int) -> None:
        """Pass values between the replica and the host until neither has any more."""
        replica = local.replica
        while True:
            wake_ms = replica.step(now_ms)
            clock_ms = replica.clock(now_ms)
            while replica.committed:
                self._commit(local, replica.committed.pop(0), clock_ms)
            if local.host and not replica.working:
                local.host, self.news = None, self.news + 1
            if not (
                local.host and replica.can_write and (table := local.host.next_value(clock_ms))
            ):
                break
            replica.write(table, now_ms)
        if local.host:
            local.host.publish_progress(clock_ms)
            if replica.can_write:
                wake_ms = min(wake_ms, local.host.wake_ms(clock_ms) - clock_ms + now_ms)
        if len(replica.table.peers) > 1 and replica.host:  # So those in the view are running.
            table = replica.table
            others = [key for key in table.view if key != self.key]
            wake_ms = min(wake_ms, self._links.probe(table, others, now_ms))
        local.wake_ms = wake_ms
        self._wake_ms = min(self._wake_ms, wake_ms)
        self._note_quorum(local, now_ms)
        if not replica.active:
            self._deactivate(local)

    def _note_quorum(self, local: LocalTable, now_ms: int) -> None:
        replica, table = local.replica, local.replica.table
        if not replica.waiting_for:
            local.stuck_ms, local.is_asked_to_go_on = None, False
        elif replica.membership is not Membership.SEATED:
            replica.retire(replica.membership, now_ms)  # Without a quorum, leaving cannot commit.
        elif local.stuck_ms is None:
            local.stuck_ms = now_ms
            if table.headless == self.key and table.phase is not Phase.LOBBY:
                names = [str(table.name_of(key)) for key in replica.waiting_for]
                self._out.events.append(Notice(Why.TABLE_WAITS(table=table.name, names=names)))

    def _commit(self, local: LocalTable, table: Table, clock_ms: int) -> None:
        before = local.host.table if local.host else None
        if local.host:
            local.host.committed(table)
        else:
            local.host = Host(
                table, local.replica.outage, clock_ms, self._out, self._moderator, self._label
            )
        self.news += 1
        if table.headless == self.key:
            self._out.events.append(Hosted(before, table))
            if table.is_newly_scored(before):
                self._out.scored.append(table)

    def _deactivate(self, local: LocalTable) -> None:
        replica, table = local.replica, local.replica.table
        del self.tables[table.id]
        if table.headless == self.key and not local.is_retiring:
            self._out.events.append(Notice(Why.TABLE_WENT_ON(table=table.name)))
        if table.host is None and not table.peers and table.headless == self.key:
            self._out.records[table.id] = None  # Closed, and nobody is left who might ask.
        else:
            self._inactive[table.id] = replica
            if table.in_game and replica.membership is Membership.LEFT:
                self._lately_left.append(table)
        old = self._inactive.get(table.fork.table_id) if table.fork and not table.view else None
        if old and old.membership is Membership.MOVED_ON:  # No fork is left to offer its peers.
            old.retire(Membership.LEFT, self._now_ms)
        if not self.tables:
            self._links.clear()

    def _start_hosting(self, table: Table, now_ms: int) -> Table:
        self._start(Replica(self._context, Record(table.version.epoch, table), now_ms), now_ms)
        self._step(self.tables[table.id], now_ms)
        return table

    def _start(self, replica: Replica, now_ms: int, shown: Table | None = None) -> None:
        self._now_ms = now_ms
        self.tables[replica.table.id] = LocalTable(replica)
        replica.start(now_ms, shown)
        self._due[replica.table.id] = None

    def _serve(self, link: Link, sender: Key, message: Request | Ping, now_ms: int) -> None:
        table_id = message.table_id
        while table_id in self._forks and table_id not in self.tables:
            table_id = self._forks[table_id]
        if (local := self.tables.get(table_id)) is None:
            for table in self._lately_left:  # It may have been listed here only a moment ago.
                if table.id == table_id:
                    peers = _view_addresses(table)
                    self._out.send(link, Elsewhere(message.table_id, table_id, peers))
            return
        replica = local.replica
        if local.host and replica.working and table_id == message.table_id:
            if isinstance(message, Request):
                local.host.request(link, sender, message, replica.clock(now_ms))
                self._due[table_id] = None
            elif local.host.ping(link, sender, message, replica.clock(now_ms)):
                self._due[table_id] = None
        elif replica.waiting_for and table_id == message.table_id:
            names = tuple(map(replica.table.name_of, replica.waiting_for))
            self._out.send(link, Stalled(table_id, names))
        else:
            self.direct(link, message.table_id, local)

    def direct(self, link: Link, asked: str, local: LocalTable) -> None:
        """Say where a table is hosted, if we know. No addresses means here."""
        table, host = local.replica.table, local.replica.host
        if host is not None and host != self.key:
            self._out.send(link, Elsewhere(asked, table.id, self.addresses(table, host)))
        elif local.host:
            self._out.send(link, Elsewhere(asked, table.id, ()))

    def _receive_from_peer(self, link: Link, envelope: PeerEnvelope, now_ms: int) -> None:
        local = self.tables.get(envelope.table_id)
        replica = local.replica if local else self._inactive.get(envelope.table_id)
        if replica is None:
            return
        self._links.heard(envelope.sender, link, now_ms)
        if answer := replica.receive(envelope.sender, envelope.message, now_ms):
            self._out.send(link, PeerEnvelope(envelope.table_id, self.key, envelope.sender, answer))
        self._due[envelope.table_id] = None

    def _send(self, table: Table, key: Key, message: PeerMessage) -> None:
        self._links.send(table, key, message, self._now_ms)


def _view_addresses(table: Table) -> tuple[Address, ...]:
    return tuple(a for key in table.view for a in table.peers[key].addresses[:1])
