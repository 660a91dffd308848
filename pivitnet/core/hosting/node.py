"""The serving side of a process: its replicas, and the tables that it hosts."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ...game.round import Phase
from ...game.rules import Rules
from ...words import Why
from ..protocol.entries import Presence
from ..protocol.messages import (
    Elsewhere,
    GoOn,
    GuestDrafts,
    Instance,
    Listing,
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
from ..table.actions import Join
from ..table.links import Address, Key, Link
from ..table.opening import forked, fresh_name, opened
from ..table.value import Contact, Reservation, Table
from .host import Host, Labeller
from .moderator import Moderator
from .peer_links import PeerLinks

_LISTINGS_A_PAGE = 32
_FINISHED_LISTED = 64
_CLOSED_KEPT = 128
_TABLES_POINTED_TO = 8
_DRAFTS_MS = 500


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
    askers: dict[Key, int] = field(default_factory=dict)
    """When each seat that is awake last asked for it, since it lost its quorum."""
    is_retiring: bool = False
    """Whether this process has chosen to leave it."""
    drafts: GuestDrafts | None = None
    """The latest that its host has passed on to the view."""
    drafts_ms: int = 0


class Node:
    """All the tables of one process: a few on a laptop, or up to a thousand on a headless host.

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
        on_commit: Callable[[Table | None, Table], None] = lambda _, table: None,
    ) -> None:
        self.key, self.contact = key, Contact(name, ())
        self.tables: dict[str, LocalTable] = {}
        self.has_stalled = False
        """Whether a table has lost its quorum, or been asked to go on. Its reader resets it."""
        self.is_stopping = False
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
        self._label, self._on_commit = label, on_commit
        self._links = PeerLinks(key, out, heard_at, reachability)
        self._inactive: dict[str, Replica] = {}
        self._closed: deque[str] = deque()
        """The ids of those that have closed. We tell their peers so, but not for ever."""
        self._resting: dict[str, None] = {}
        """The ids of inactive tables with guests, which we take up again if one of those asks."""
        self._finished = limits.BoundedDict[str, Listing](_FINISHED_LISTED)
        """The inactive tables, closed or not, at which a game of guests has ended."""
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

    def load(self, records: Iterable[Record], now_ms: int, expired: Collection[str] = ()) -> None:
        """Answer for these tables, without taking part in them. Guests get no `expired` one."""
        for record in records:
            if record.table.id not in self.tables:
                self._keep_inactive(Replica(self._context, record, now_ms))
        for table_id in expired:
            self._resting.pop(table_id, None)
            self._finished.pop(table_id, None)

    def resume(self, table_id: str, now_ms: int) -> None:
        """Take part again in a table that is inactive."""
        self._start(self._inactive[table_id], now_ms)

    def keep(self, shown: Table, now_ms: int) -> None:
        """Be in the view of a table, given a committed value of it."""
        local = self.tables.get(shown.id)
        replica = local.replica if local else self._inactive.get(shown.id)
        if replica is None:
            replica = Replica(self._context, Record(shown.version.epoch, shown), now_ms)
        # It may have gone on under a host whom we never knew.
        has_gone_on = replica.waiting_for and shown.version > replica.table.version
        if local is None or local.is_retiring or has_gone_on:
            self._start(replica, now_ms, shown)

    def has_moved_on_from(self, shown: Table) -> bool:
        """Whether we left it for a fork, and have no sign that it has gone on without us."""
        replica = self._inactive.get(shown.id)
        if replica is None or replica.membership is not Membership.MOVED_ON:
            return False
        return shown.in_view(self.key) or shown.version <= replica.table.version

    def latest_fork_of(self, table_id: str) -> str:
        """The table that we have put in its place, or its own id."""
        while table_id in self._forks:
            table_id = self._forks[table_id]
        return table_id

    def kept(self) -> list[Listing]:
        """The tables of guests that we follow, wait at, or would take up again.

        A finished game that nobody is at has no seats to return to. It is listed for a phone
        that slept through its end, and would otherwise wait for it.
        """
        active = [t.replica.table for t in self.tables.values() if not (t.host or t.is_retiring)]
        resting = [self._inactive[table_id].table for table_id in self._resting]
        tables = [*active, *(table for table in resting if table.in_game)]
        finished = reversed(self._finished.values())
        return [*(listing_of(table) for table in tables if table.has_guests), *finished]

    def hosted(self) -> list[Listing]:
        return [listing_of(h.table) for h in self.hosts() if h.table.seats or h.table.reserved]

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
        owner = self.key if headless else None
        return self._start_hosting(
            table._replace(headless=owner, pinned=pinned, reserved=reserved), now_ms
        )

    def go_on(self, table_id: str, now_ms: int) -> Table:
        """Carry on without the missing peers, as a new table."""
        replica, drafts = self.tables[table_id].replica, self.tables[table_id].drafts
        table = forked(
            replica.table, self.key, self.contact, replica.hosted_ms, self._context.random
        )
        self.retire(table_id, Membership.MOVED_ON, now_ms)
        self._forks[table_id] = table.id
        return self._start_hosting(table, now_ms, drafts)

    def retire(self, table_id: str, membership: Membership, now_ms: int) -> None:
        if local := self.tables.get(table_id):
            local.replica.retire(membership, now_ms)
            local.is_retiring = True
            self._due[table_id] = None

    def stop(self, now_ms: int) -> None:
        """Hand each table to the rest of its view. One that has nobody else waits in the store."""
        self.is_stopping = True
        for table_id, local in self.tables.items():
            if not local.is_retiring:
                self.retire(table_id, Membership.AWAY, now_ms)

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
                local.is_asked_to_go_on = self.has_stalled = local.stuck_ms is not None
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

    def known_hosts(self) -> list[Address]:
        """Where the tables that we follow are hosted, and the peers of those that we have left.

        A player who comes back to us may be looking for a table that has gone on without us.
        """
        followed = [local.replica for local in self.tables.values() if not local.host]
        hosts = [a for r in followed if r.host for a in self.addresses(r.table, r.host)]
        left = [address for table in self._lately_left for address in _view_addresses(table)]
        return [*hosts, *(address for address in left if address not in self.contact.addresses)]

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
        listings = self.hosted()
        followed = [local.replica for local in self.tables.values() if not local.host]
        known = dict.fromkeys([*self.known_hosts(), *others])
        about_us = Listings(
            key=self.key,
            news=self.news,
            headless=headless,
            tables=(),
            member_of=tuple(replica.table.id for replica in followed)[: limits.COLLECTION_ITEMS],
            kept=tuple(self.kept()[: limits.COLLECTION_ITEMS]),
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
                local.drafts, local.host, self.news = local.host.guest_drafts, None, self.news + 1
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
            if local.host and now_ms >= local.drafts_ms:
                self._pass_drafts_on(local, local.host, others, now_ms)
        local.wake_ms = wake_ms
        self._wake_ms = min(self._wake_ms, wake_ms)
        self._note_quorum(local, now_ms)
        if not replica.active:
            self._deactivate(local)

    def _pass_drafts_on(self, local: LocalTable, host: Host, keys: list[Key], now_ms: int) -> None:
        if (drafts := host.guest_drafts) != local.drafts and drafts.grids:
            local.drafts, local.drafts_ms = drafts, now_ms + _DRAFTS_MS
            for key in keys:
                self._links.send(host.table, key, drafts, now_ms)

    def _note_quorum(self, local: LocalTable, now_ms: int) -> None:
        replica, table = local.replica, local.replica.table
        if not replica.waiting_for:
            if local.stuck_ms is not None:
                local.stuck_ms, local.is_asked_to_go_on, local.askers = None, False, {}
        elif replica.membership is not Membership.STAYING:
            replica.retire(replica.membership, now_ms)  # Without a quorum, leaving cannot commit.
        elif local.stuck_ms is None:
            local.stuck_ms, self.has_stalled = now_ms, True
            if table.headless == self.key and table.phase is not Phase.LOBBY:
                names = [str(table.name_of(key)) for key in replica.waiting_for]
                self._out.events.append(Notice(Why.TABLE_WAITS(table=table.name, names=names)))

    def _commit(self, local: LocalTable, table: Table, clock_ms: int) -> None:
        before = local.host.table if local.host else None
        if local.host:
            local.host.committed(table)
        else:
            moderator = self._moderator if table.headless == self.key else None
            outage, out = local.replica.outage, self._out
            local.host = Host(table, outage, clock_ms, out, moderator, self._label, local.drafts)
        if before is None or before.view != table.view:
            local.drafts = None  # A new member has yet to get them.
        self.news += 1
        self._on_commit(before, table)
        if table.headless == self.key:
            self._out.events.append(Hosted(before, table))
            if table.is_newly_scored(before):
                self._out.scored.append(table)

    def _deactivate(self, local: LocalTable) -> None:
        replica, table = local.replica, local.replica.table
        del self.tables[table.id]
        self.news += 1
        if table.headless == self.key and not local.is_retiring:
            self._out.events.append(Notice(Why.TABLE_WENT_ON(table=table.name)))
        if table.host is None and not table.peers and table.headless == self.key:
            self._out.records[table.id] = None  # Closed, and nobody is left who might ask.
        else:
            self._keep_inactive(replica)
            if table.in_game and replica.membership is Membership.LEFT:
                self._lately_left.append(table)
        old = self._inactive.get(table.fork.table_id) if table.fork and not table.view else None
        if old and old.membership is Membership.MOVED_ON:  # No fork is left to offer its peers.
            old.retire(Membership.LEFT, self._now_ms)
        if not self.tables:
            self._links.clear()

    def _keep_inactive(self, replica: Replica) -> None:
        table = replica.table
        self._inactive[table.id] = replica
        if not table.view:
            self._closed.append(table.id)
            if len(self._closed) > _CLOSED_KEPT:
                self._inactive.pop(self._closed.popleft(), None)
        may_return = replica.membership is not Membership.MOVED_ON and table.headless != self.key
        if may_return and table.has_guests:
            if table.in_view(self.key):
                self._resting[table.id] = None
            if table.phase is Phase.OVER and (table.in_view(self.key) or not table.view):
                self._finished[table.id] = listing_of(table)._replace(listed_seats=())

    def _start_hosting(self, table: Table, now_ms: int, drafts: GuestDrafts | None = None) -> Table:
        self._start(Replica(self._context, Record(table.version.epoch, table), now_ms), now_ms)
        self.tables[table.id].drafts = drafts
        self._step(self.tables[table.id], now_ms)
        return table

    def _start(self, replica: Replica, now_ms: int, shown: Table | None = None) -> None:
        table_id, self._now_ms = replica.table.id, now_ms
        self._inactive.pop(table_id, None)
        self._resting.pop(table_id, None)
        self._finished.pop(table_id, None)
        self._forks.pop(table_id, None)
        self.tables[table_id] = LocalTable(replica)
        replica.start(now_ms, shown)
        self._due[table_id] = None

    def _serve(self, link: Link, sender: Key, message: Request | Ping, now_ms: int) -> None:
        table_id = self.latest_fork_of(message.table_id)
        if table_id in self._resting and not self.is_stopping:
            seat = self._inactive[table_id].table.seat(sender)
            if seat and seat.guest and _is_awake(message):
                self.resume(table_id, now_ms)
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
            seen = message.version if isinstance(message, Ping) else None
            is_ahead = seen is not None and seen > replica.table.version
            if replica.table.seat(sender) and _is_awake(message) and not is_ahead:
                local.askers[sender] = now_ms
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
        if isinstance(envelope.message, GuestDrafts):
            if local and not local.host:
                local.drafts = envelope.message
            return
        if answer := replica.receive(envelope.sender, envelope.message, now_ms):
            self._out.send(link, PeerEnvelope(envelope.table_id, self.key, envelope.sender, answer))
        if local:
            self._due[envelope.table_id] = None
        elif not replica.table.in_view(self.key):
            self._resting.pop(envelope.table_id, None)

    def _send(self, table: Table, key: Key, message: PeerMessage) -> None:
        self._links.send(table, key, message, self._now_ms)


def _is_awake(message: Request | Ping) -> bool:
    return not message.is_asleep if isinstance(message, Ping) else isinstance(message.action, Join)


def _view_addresses(table: Table) -> tuple[Address, ...]:
    return tuple(a for key in table.view for a in table.peers[key].addresses[:1])
