"""One peer's copy of one table, and its part in keeping all the copies the same.

The host writes each new value to every peer of the view, and it is committed when all have stored
it. To change the host or the view, a candidate collects promises for a higher epoch. This is Paxos
with a single value, in which an election's quorum is counted among the members of the last view.
`docs/failover.md` walks through it.

Safety rules
------------
The simulator checks these at every step (`tests/sim/safety.py`), and each has direct tests
(`tests/core/replication/test_safety_rules.py`). None depends on a clock.

1. A promise, a write or an acknowledgement is on the sender's disk before it is sent.
2. A peer's promise never goes down, nor does its value's version, even across a restart.
3. A peer stores a write only from the epoch that it has promised.
4. A value is published only when every peer of its view has it on disk.
5. A candidate takes office only with promises from a quorum of every view that the newest of
   their values lists.
6. A new host starts from that newest value.
7. An old view stays listed until a quorum of it has stored a value that lists the new one.
8. Only an epoch's owner writes in it, so a version names one value.

Why they are enough: a published value is on every disk of its view (4). A later candidate needs a
promise from one of those peers (5), who then accepts no more from the old host (1, 2, 3), and
whose value the candidate builds on (6). A candidate who knows only an older view meets someone in
it who knows of the newer one (7).

The value that closes a table has an empty view, so it is on one disk alone and can be missed. It
adds nothing else to the value before it, from which peers who were cut off may still carry on.

States
------
=========  ====================================================  =========
From       When                                                  To
=========  ====================================================  =========
inactive   `start`, with a value that another peer hosts         following
           `start` otherwise                                     electing
following  the host answers, or writes                           following
           it promises a candidate, and waits for the write      following
           the host is silent for a second, plus our turn        electing
           the host is dead (`on_refused`), plus our turn        electing
           the host's last write names us as its successor       electing
           we are leaving, and the host says that we are out     inactive
electing   the promises are a quorum (rule 5)                    leading
           they are not: it sets `waiting_for`, and asks on      electing
           it is outranked: it tries a higher epoch              electing
           it promises a higher epoch, or a host answers         following
           the table is closed                                   inactive
leading    all acknowledge a write, which commits it             leading
           a member is silent or dead, or does not acknowledge   electing
           a member cannot dial us, and all can dial another     electing
           a peer, or the host, comes, goes or changes address   electing
           it is outranked                                       electing
           it hears from a peer with a later epoch's value       following
           it commits a value that names another as host         following
           it commits the value in which it steps out            inactive
any        `retire`, to a fork or while there is no quorum       inactive
=========  ====================================================  =========

An inactive replica still promises and stores, so that nobody has to wait for it. A headless host
never settles as a member of a table that it opened: it outbids other candidates, and becomes
inactive if one has won.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from ..protocol.clocks import Backoff, Outage
from ..protocol.messages import (
    Heartbeat,
    HeartbeatReply,
    Membership,
    Outranked,
    PeerMessage,
    Prepare,
    Promise,
    Write,
    WriteAck,
)
from ..protocol.outbox import LONG_AGO, NEVER, Outbox, Record
from ..protocol.reachability import Reachability
from ..table.links import Key
from ..table.opening import reseeded
from ..table.value import Contact, Epoch, Table, Version
from .view_change import Election, after_view_change, best_host, with_views

SILENCE_MS = 1_000
"""A host or a member that is unheard for this long is taken to be gone."""

_HEARTBEAT_MS = 333
_HOST_ALIVE_MS = 650
"""A member that has heard its host within this time ignores other candidates.

It is shorter than `SILENCE_MS`, since members last heard a lost host up to a heartbeat apart.
"""
_COLLECT_MS = 250
"""How long a candidate waits for all promises before it makes do with a quorum."""
_RESEND_MS = 250
_TURN_MS = 120
"""Each peer stands for election this long after the one before it in seat order."""
_QUICK_TURN_MS = 40
"""Turns are this short when the host is known to be dead, which all members learn at once."""
_LONGEST_PAUSE_MS = 2_000
"""A candidate that keeps being outranked waits at most this long before it tries again."""
_FIRST_RESEND_MS = 25
"""A `Prepare` can arrive just before the news that frees its reader to promise."""
_FLAP_MS = 10_000
"""A firewall that refuses connections now and then looks like a peer that keeps dying. So one
peer's refusals are believed only this often."""


class ReplicaContext(NamedTuple):
    """What the replicas of one process have in common."""

    key: Key
    contact: Callable[[], Contact]
    send: Callable[[Table, Key, PeerMessage], None]
    random: Random
    out: Outbox
    reachability: Reachability


@dataclass
class _Following:
    host: Key
    """The host, or the candidate to whom we have promised."""
    election_ms: int
    """When to stand for election, unless the host is heard first."""
    heartbeat_ms: int
    """When to send the next heartbeat."""
    heard_ms: int = LONG_AGO
    wants_view_change: bool = False


@dataclass
class _Leading:
    leavers: frozenset[Key]
    """Peers that are on their way out, and want to hear when the table no longer needs them."""
    is_stepping_out: bool
    """Whether we were on our way out when we won, and so host only because nobody stayed."""
    unacknowledged: set[Key] = field(default_factory=set)
    written_ms: int = 0
    resend_ms: int = NEVER


class Replica:
    """A state machine with no I/O, whose rules and states are at the top of this file.

    Its owner passes it messages with `receive`, and then calls `step`. It saves and sends through
    its context, and appends each value that it commits as host to `committed`, for the owner to
    take. It does not know what a value means, beyond who is seated and in the view.

    Three things qualify the state. `membership` is what this peer wants: to stay, to step out or
    to leave. `working` says that it is the host, and stays true while it holds an election only to
    change its own view. `waiting_for` names the peers without whom there is no quorum.
    """

    def __init__(self, context: ReplicaContext, record: Record, now_ms: int) -> None:
        self._context = context
        self._promise, self.table, self.membership = record
        self._role: _Following | Election | _Leading | None = None
        self._highest_epoch = self._promise
        """The highest that we have seen. Our next election must beat it."""
        self._heard_ms: dict[Key, int] = {}
        self._view_requests: dict[Key, Heartbeat] = {}
        """The heartbeats of those who have asked us, as host, to change the view."""
        self._unreachable: dict[Key, tuple[Key, ...]] = {}
        """Whom each member, at its last word to us as host, could not dial."""
        self.dead: set[Key] = set()
        """Peers that have refused a connection, and have not been heard since."""
        self._refused_ms: dict[Key, int] = {}
        self._offset_ms = self.table.clock_ms - now_ms
        self.hosted_ms = self.table.clock_ms
        """When, on the table's clock, it was last known to have a working host."""
        self.outage = Outage(self.hosted_ms, self.hosted_ms)
        """The time without a host that ended when we last won an election."""
        self.working = False
        """Whether we host, with no reason yet to think that the others have gone on without us."""
        self.committed: list[Table] = []
        self.waiting_for: tuple[Key, ...] = ()

    def clock(self, now_ms: int) -> int:
        """The table's clock, which each host takes over from the last."""
        return now_ms + self._offset_ms

    @property
    def active(self) -> bool:
        """An inactive replica only answers, so that nobody has to wait for it."""
        return self._role is not None

    @property
    def can_write(self) -> bool:
        return isinstance(self._role, _Leading) and not self._role.unacknowledged

    @property
    def host(self) -> Key | None:
        """Who is known to be hosting."""
        if isinstance(self._role, _Following) and self._role.heard_ms > LONG_AGO:
            return self._role.host
        return self._context.key if self.working else None

    def start(self, now_ms: int, shown: Table | None = None) -> None:
        """Take part, from the stored record or from a committed value."""
        self.membership = Membership.STAYING
        if shown and shown.version > self.table.version:
            self.table, self._promise = shown, max(self._promise, shown.version.epoch)
        self._save()
        self._set_clock(self.table.clock_ms, now_ms)
        if shown and shown.host and shown.host != self._context.key:
            self._role = _Following(
                shown.host, self._turn_ms(now_ms), now_ms, wants_view_change=True
            )
        else:
            self._start_election(now_ms)

    def retire(self, membership: Membership, now_ms: int) -> None:
        """Get out of the view, in a way that leaves the others their quorum."""
        self.membership = membership
        self._save()
        if membership is Membership.MOVED_ON or self.waiting_for:
            self._stop()
        elif isinstance(self._role, _Following):
            self._role.wants_view_change, self._role.heartbeat_ms = True, now_ms

    def write(self, table: Table, now_ms: int) -> None:
        """Begin to commit the next value. Only when `can_write`."""
        epoch, number = self.table.version
        self._write(table._replace(version=Version(epoch, number + 1)), table.view, now_ms)

    def on_refused(self, key: Key, now_ms: int) -> None:
        """A peer's process has gone, so there is no need to sit out its silence."""
        role = self._role
        if not self.table.in_view(key) or now_ms - self._refused_ms.get(key, LONG_AGO) < _FLAP_MS:
            return
        self.dead.add(key)
        self._refused_ms[key], self._heard_ms[key] = now_ms, LONG_AGO
        if isinstance(role, _Following) and role.host == key:
            role.heard_ms = LONG_AGO
            role.election_ms = min(role.election_ms, now_ms + self._place() * _QUICK_TURN_MS)

    def receive(self, sender: Key, message: PeerMessage, now_ms: int) -> PeerMessage | None:
        """Take a message, and return the answer if it has one."""
        if self.membership is Membership.MOVED_ON:
            return None
        self.dead.discard(sender)
        match message:
            case Heartbeat():
                return self._on_heartbeat(sender, message, now_ms)
            case Prepare():
                return self._on_prepare(sender, message, now_ms)
            case Write():
                return self._on_write(sender, message, now_ms)
            case HeartbeatReply():
                self._on_heartbeat_reply(sender, message, now_ms)
            case Promise():
                self._on_promise(sender, message, now_ms)
            case WriteAck():
                self._on_write_ack(sender, message, now_ms)
            case Outranked():
                self._on_outranked(message, now_ms)
        return None

    def step(self, now_ms: int) -> int:
        """Act on the time, and return when to step again at the latest."""
        while True:
            match role := self._role:
                case _Leading():
                    wake_ms = self._lead(role, now_ms)
                case _Following():
                    wake_ms = self._follow(role, now_ms)
                case Election():
                    wake_ms = self._run_election(role, now_ms)
                case None:
                    return NEVER
            if self._role is role:
                return wake_ms

    # Answering

    def _on_heartbeat(self, sender: Key, heartbeat: Heartbeat, now_ms: int) -> PeerMessage | None:
        if not self.working:
            return None
        if heartbeat.wants_view_change or self.table.in_view(sender):
            self._heard_ms[sender] = now_ms
            self._unreachable[sender] = heartbeat.unreachable
            if heartbeat.wants_view_change:
                self._view_requests[sender] = heartbeat
        return self._heartbeat_reply(sender, now_ms)

    def _on_prepare(self, sender: Key, prepare: Prepare, now_ms: int) -> PeerMessage | None:
        """Promise, unless the table has a live host or we are bound to a higher epoch."""
        role = self._role
        self._highest_epoch = max(self._highest_epoch, prepare.epoch)
        if self.working and prepare.version.epoch <= self.table.version.epoch:
            return self._heartbeat_reply(sender, now_ms)
        self.working = False
        if isinstance(role, _Following) and now_ms - role.heard_ms < _HOST_ALIVE_MS:
            if sender not in (role.host, self.table.host):
                return None  # One member's bad link must not depose a host that the rest can hear.
        elif role and self._is_headless() and self.membership is Membership.STAYING:
            # A headless host cannot be a member. No peer is hosting yet, so it outbids this one.
            if not isinstance(role, Election) or role.epoch < prepare.epoch:
                self._start_election(now_ms)
            return None
        to_beat = max(self._promise, role.epoch) if isinstance(role, Election) else self._promise
        if prepare.epoch < to_beat:
            return Outranked(to_beat, self.table.version)  # Rule 2.
        if prepare.epoch > self._promise:
            self._promise = prepare.epoch
            self._save()  # Rule 1: the runtime stores the outbox's records before it sends.
        self._follow_candidate(sender, prepare, now_ms)
        return self._own_promise(prepare.epoch)

    def _follow_candidate(self, candidate: Key, prepare: Prepare, now_ms: int) -> None:
        role = self._role
        if role is None:
            return
        if not isinstance(role, _Following):
            role = self._role = _Following(candidate, self._turn_ms(now_ms), now_ms + _HEARTBEAT_MS)
        elif role.host != candidate:
            role.host, role.heard_ms = candidate, LONG_AGO
        if waiting_for := tuple(key for key in prepare.waiting_for if key != self._context.key):
            self.waiting_for = waiting_for  # Our own turn still comes: we may reach more peers.
        else:
            role.election_ms = self._turn_ms(now_ms)

    def _on_write(self, sender: Key, write: Write, now_ms: int) -> PeerMessage | None:
        table = write.table
        if table.version.epoch < self._promise:
            return Outranked(self._promise, self.table.version)
        if table.version.epoch != self._promise or self._promise.by != sender:
            return None  # Rules 3 and 8.
        if table.version > self.table.version:
            self.table = table
            self._save()
            if self._role:
                self._hear_host(sender, write.clock_ms, now_ms)
                if len(table.views) == 1 and table.host == self._context.key:
                    self._start_election(now_ms)  # The host has stepped out, and we are next.
        return WriteAck(table.version)

    def _on_heartbeat_reply(self, sender: Key, reply: HeartbeatReply, now_ms: int) -> None:
        """Follow the host that answered, and see whether its view suits our membership."""
        known = self.table.version
        if not self._role or reply.version.epoch < known.epoch or sender == self._context.key:
            return
        is_successor = (
            self.table.views == (self.table.view,) and self.table.host == self._context.key
        )
        if (self.working or is_successor) and reply.version.epoch == known.epoch:
            return  # A late answer: since sending it, that host has handed the table to us.
        role = self._hear_host(sender, reply.clock_ms, now_ms)
        if reply.version < known:
            return
        is_staying = self.membership is Membership.STAYING
        if self._is_headless():
            if not reply.member:
                self._leave_table()
        elif is_staying or reply.member or (self.membership is Membership.LEFT and reply.seated):
            has_our_address = self.table.peers.get(self._context.key) == self._context.contact()
            wants_view_change = not (is_staying and reply.member and has_our_address)
            if wants_view_change and not role.wants_view_change:
                role.heartbeat_ms = now_ms
            role.wants_view_change = wants_view_change
        else:
            self._stop()

    def _on_promise(self, sender: Key, promise: Promise, now_ms: int) -> None:
        if isinstance(self._role, Election) and promise.epoch == self._role.epoch:
            self._role.add(sender, promise, now_ms)
            self._heard_ms[sender] = now_ms

    def _on_write_ack(self, sender: Key, ack: WriteAck, now_ms: int) -> None:
        role = self._role
        if isinstance(role, _Leading) and ack.version == self.table.version:
            self._heard_ms[sender] = now_ms
            if sender in role.unacknowledged:
                role.unacknowledged.remove(sender)
                self._finish_write(role, now_ms)

    def _on_outranked(self, outranked: Outranked, now_ms: int) -> None:
        role = self._role
        self._highest_epoch = max(self._highest_epoch, outranked.epoch)
        if outranked.version.epoch > self.table.version.epoch:
            self.working = False
        if isinstance(role, _Leading) and outranked.epoch > self.table.version.epoch:
            self._start_election(now_ms)
        elif isinstance(role, Election) and outranked.epoch > role.epoch:
            # Not at once, or two candidates would outbid each other for ever. The pause grows,
            # since candidates behind firewalls never hear each other, and so neither gives way.
            longest_ms = min(_TURN_MS << role.defeats, _LONGEST_PAUSE_MS)
            is_entitled = self.working and not role.defeats
            pause_ms = 0 if is_entitled else self._context.random.randrange(longest_ms)
            self._start_election(now_ms + pause_ms, role.invited, role.defeats + 1)

    # Following

    def _hear_host(self, host: Key, clock_ms: int, now_ms: int) -> _Following:
        role = self._role
        if not isinstance(role, _Following):
            role = self._role = _Following(host, NEVER, now_ms + _HEARTBEAT_MS)
        role.host, role.heard_ms, role.election_ms = host, now_ms, self._turn_ms(now_ms)
        self.working, self.waiting_for = False, ()
        self._set_clock(clock_ms, now_ms)
        return role

    def _follow(self, role: _Following, now_ms: int) -> int:
        if now_ms >= role.election_ms:
            self._start_election(now_ms)
        elif now_ms >= role.heartbeat_ms:
            # Heartbeats keep time with the table's clock, so all members miss a lost host at one
            # moment, and take their turns in seat order.
            early_ms = _HEARTBEAT_MS // 5
            role.heartbeat_ms = (
                now_ms + _HEARTBEAT_MS + early_ms - (self.clock(now_ms) + early_ms) % _HEARTBEAT_MS
            )
            contact, unreachable = self._context.contact(), self._own_unreachable()
            heartbeat = Heartbeat(contact, self.membership, role.wants_view_change, unreachable)
            self._send(role.host, heartbeat)
        return min(role.heartbeat_ms, role.election_ms)

    def _turn_ms(self, now_ms: int) -> int:
        """When to stand for election. Members take turns, so that they seldom compete."""
        return now_ms + SILENCE_MS + self._place() * _TURN_MS

    def _place(self) -> int:
        """Our turn to stand, in seat order.

        A peer that others cannot dial goes last, since it would only hand over.
        """
        members = [key for key in self.table.view[1:] if key not in self.dead]
        place = members.index(self._context.key) if self._context.key in members else len(members)
        return place + len(members) * bool(self._context.reachability.unreachable_from)

    # Electing

    def _start_election(
        self, from_ms: int, invited: frozenset[Key] = frozenset(), defeats: int = 0
    ) -> None:
        if (
            len(self.table.views) == 1
            and self.membership is not Membership.STAYING
            and self._has_no_part()
        ):
            self._stop()
            return
        self._highest_epoch = Epoch(
            max(self._highest_epoch, self._promise).counter + 1, self._context.key
        )
        self._role = Election(self._highest_epoch, from_ms, invited, from_ms, defeats)

    def _has_no_part(self) -> bool:
        return not self.table.in_view(self._context.key) and (
            self.membership is Membership.AWAY or not self.table.seat(self._context.key)
        )

    def _run_election(self, election: Election, now_ms: int) -> int:
        """Ask for promises until they are a quorum, and then take office."""
        election.forget_before(now_ms - SILENCE_MS)
        # Our own promise is stored only if we win. Otherwise a failed election would make us refuse
        # the writes of a host that is still working.
        election.add(self._context.key, self._own_promise(election.epoch), now_ms)
        newest = election.newest()
        if newest.version.epoch > self.table.version.epoch:
            self.working = False
        is_closed = newest.views == ((),)
        if is_closed or (self._is_headless() and not newest.in_view(self._context.key)):
            self.table = newest if is_closed else self.table
            self._leave_table()
            return NEVER
        expected = election.invited.union(*newest.views) - election.promises.keys() - self.dead
        decide_ms = election.began_ms + _COLLECT_MS
        if self.table.host in self.dead:  # A member that has not seen that yet will not promise.
            unaware_ms = self._refused_ms[self.table.view[0]] + _HOST_ALIVE_MS
            decide_ms = max(decide_ms, unaware_ms + _RESEND_MS + _COLLECT_MS)
        if self.working:  # A member that is slow but alive is worth a longer wait.
            alive_ms = max((self._heard_ms.get(key, LONG_AGO) for key in expected), default=0)
            decide_ms = max(decide_ms, min(alive_ms, election.began_ms) + SILENCE_MS)
        if not expected or now_ms >= decide_ms:
            if not (missing := election.missing()):
                self._win_election(election, now_ms)
                return now_ms
            self.working, self.waiting_for = False, missing
        if self.working:
            self.hosted_ms = self.clock(now_ms)
        if now_ms >= election.ask_ms:
            self._ask_for_promises(election, newest, now_ms)
        return min(election.ask_ms, decide_ms if decide_ms > now_ms else NEVER)

    def _ask_for_promises(self, election: Election, newest: Table, now_ms: int) -> None:
        """Repeat our `Prepare`: quickly if the host has only just gone, then more slowly."""
        context = self._context
        keys = {*self.table.peers, *newest.peers, *election.invited} - {context.key}
        is_sudden = self.table.host in self.dead or self.table.host != self.table.version.epoch.by
        if election.backoff is None:
            election.backoff = Backoff(_FIRST_RESEND_MS if is_sudden else _RESEND_MS, _RESEND_MS)
        if election.is_hurried:
            keys.difference_update(election.promises)
        pause_ms = election.backoff.next_pause_ms()
        election.is_hurried = pause_ms < _RESEND_MS
        election.ask_ms = now_ms + pause_ms - context.random.randrange(pause_ms // 5)
        prepare = Prepare(election.epoch, self.table.version, self.waiting_for)
        for key in sorted(keys):
            context.send(newest if key in newest.peers else self.table, key, prepare)

    def _win_election(self, election: Election, now_ms: int) -> None:
        newest = election.newest()
        hosted_ms = max(self.hosted_ms, newest.clock_ms)
        clock_ms = max(self.clock(now_ms), hosted_ms)
        self.outage = Outage(hosted_ms, hosted_ms if self.working else clock_ms)
        table = after_view_change(
            newest, election.promises, election.epoch, self.outage.lost_ms, clock_ms
        )
        if not self.working:
            table = reseeded(table, self._context.random)
        self._set_clock(clock_ms, now_ms)
        self._promise, self.working, self.waiting_for = election.epoch, True, ()
        self._heard_ms = dict.fromkeys(election.promises, now_ms)
        self._unreachable = {k: p.unreachable for k, p in election.promises.items()}
        self.dead.difference_update(election.promises)
        self._view_requests = {
            k: heartbeat
            for k, heartbeat in self._view_requests.items()
            if k not in election.promises and k not in election.invited
        }
        self._role = _Leading(
            frozenset(election.promises).difference(table.view, [self._context.key]),
            self.membership is not Membership.STAYING,
        )
        # Rule 7: leavers store this write too, since they may be part of the old view's quorum.
        self._write(table, tuple(election.promises), now_ms)

    # Leading

    def _lead(self, role: _Leading, now_ms: int) -> int:
        """Repeat an unacknowledged write, and start an election if the view has to change."""
        self.hosted_ms = self.clock(now_ms)
        table, me = self.table, self._context.key
        is_alone = len(table.view) == 1 and not (role.unacknowledged or self._view_requests)
        if is_alone and not self._must_change_our_place():
            return NEVER  # As at most of a headless host's tables, there is nobody to hear from.
        members = role.unacknowledged.union(table.view) - {me}
        silent_ms = min((self._heard_ms[key] for key in members), default=NEVER) + SILENCE_MS
        if role.unacknowledged:
            silent_ms = min(silent_ms, role.written_ms + 2 * SILENCE_MS)
        if now_ms >= silent_ms:
            self._start_election(now_ms)
        elif not role.unacknowledged:
            self._view_requests = {
                key: heartbeat
                for key, heartbeat in self._view_requests.items()
                if self._needs_view_change(key, heartbeat)
            }
            if self._view_requests or self._must_change_our_place():
                self._start_election(now_ms, frozenset(self._view_requests))
        elif now_ms >= role.resend_ms:
            self._send_write(role, now_ms)
        return min(silent_ms, role.resend_ms if role.unacknowledged else NEVER)

    def _must_change_our_place(self) -> bool:
        """Whether we have a new address, are stepping out, or should hand over."""
        table, me = self.table, self._context.key
        if table.peers[me] != self._context.contact() or self.membership is not Membership.STAYING:
            return True
        if not any(self._unreachable.values()):
            return False
        return best_host(table.view, {**self._unreachable, me: self._own_unreachable()}) != me

    def _needs_view_change(self, key: Key, heartbeat: Heartbeat) -> bool:
        """Whether the view differs from what a peer's heartbeat asks for."""
        member, seated = self.table.in_view(key), self.table.seat(key) is not None
        if heartbeat.membership is Membership.STAYING:
            return not member or self.table.peers[key] != heartbeat.contact
        return member or (seated and heartbeat.membership is Membership.LEFT)

    def _write(self, table: Table, recipients: tuple[Key, ...], now_ms: int) -> None:
        role = self._role
        assert isinstance(role, _Leading)
        self.table = table
        self._save()
        role.unacknowledged, role.written_ms = set(recipients) - {self._context.key}, now_ms
        self._send_write(role, now_ms)
        self._finish_write(role, now_ms)

    def _send_write(self, role: _Leading, now_ms: int) -> None:
        role.resend_ms = now_ms + _RESEND_MS
        for key in sorted(role.unacknowledged):
            self._send(key, Write(self.table, self.clock(now_ms)))

    def _finish_write(self, role: _Leading, now_ms: int) -> None:
        """Commit once all have acknowledged (rule 4). A view change takes a second write first."""
        if role.unacknowledged:
            return
        if len(self.table.views) > 1:
            self.write(with_views(self.table, self.table.views[-1:]), now_ms)
            for key in sorted(role.leavers):
                self._send(key, self._heartbeat_reply(key, now_ms))
            return
        self.committed.append(self.table)
        host, me = self.table.host, self._context.key
        if host != me or self._has_no_successor(role):
            self._stop()
        if host and host != me and me in self.table.view and self.membership is Membership.STAYING:
            self._role = _Following(host, self._turn_ms(now_ms), now_ms + _HEARTBEAT_MS)

    def _has_no_successor(self, role: _Leading) -> bool:
        """We are stepping out, and there is nobody to hand over to."""
        is_alone = len(self.table.view) == 1
        return role.is_stepping_out or (self.membership is Membership.AWAY and is_alone)

    # Shared

    def _heartbeat_reply(self, key: Key, now_ms: int) -> HeartbeatReply:
        table = self.table
        return HeartbeatReply(
            table.version, self.clock(now_ms), table.in_view(key), bool(table.seat(key))
        )

    def _own_promise(self, epoch: Epoch) -> Promise:
        # At a table that we have not returned to, we keep any seat, but outside the view.
        is_inactive = self.membership is Membership.STAYING and not self._role
        membership = Membership.AWAY if is_inactive else self.membership
        contact = self._context.contact()
        return Promise(epoch, self.table, contact, membership, self._own_unreachable())

    def _own_unreachable(self) -> tuple[Key, ...]:
        """A headless host is left out, since it has no seat to hand over from."""
        table, unreachable = self.table, self._context.reachability.unreachable
        return tuple([key for key in unreachable if key in table.peers and key != table.headless])

    def _set_clock(self, clock_ms: int, now_ms: int) -> None:
        self._offset_ms = clock_ms - now_ms
        self.hosted_ms = clock_ms

    def _is_headless(self) -> bool:
        return self.table.headless == self._context.key

    def _leave_table(self) -> None:
        """The table is closed, or has gone on without its headless host."""
        self.membership = Membership.LEFT
        self._save()
        self._stop()

    def _stop(self) -> None:
        self._role, self.working, self.waiting_for = None, False, ()

    def _send(self, key: Key, message: PeerMessage) -> None:
        self._context.send(self.table, key, message)

    def _save(self) -> None:
        # Stepping out lasts for one run of the program, so it is stored as staying.
        membership = Membership.STAYING if self.membership is Membership.AWAY else self.membership
        self._context.out.records[self.table.id] = Record(self._promise, self.table, membership)
