"""One replica with no peers: a test plays their parts, a message at a time.

Keys are single letters, so a view is written as a word: in "abc", a hosts, and b breaks ties.
"""

from random import Random

from pivitnet.core.protocol.messages import (
    Heartbeat,
    HeartbeatReply,
    Membership,
    Prepare,
    Promise,
    WriteAck,
)
from pivitnet.core.protocol.outbox import Outbox, Record
from pivitnet.core.protocol.reachability import Reachability
from pivitnet.core.replication.replica import Replica, ReplicaContext
from pivitnet.core.table.value import Contact, Epoch, Seat, Table, Version
from pivitnet.game.rules import Rules

TABLE_ID = "0123abcd"
STAYING, AWAY, LEFT = Membership.STAYING, Membership.AWAY, Membership.LEFT
FIRST = Epoch(1, "a")

_VERSION = Version(FIRST, 5)


def contact(key):
    return Contact(key, ())


def value(*views, epoch=FIRST, number=_VERSION.number, seats=None, **fields):
    """Unless `seats` says otherwise, everyone in a view has one, except a headless host."""
    keys = dict.fromkeys("".join(views) + (seats or ""))
    seated = [key for key in keys if key != fields.get("headless")] if seats is None else seats
    return Table(
        id=TABLE_ID,
        name="otter",
        origin=TABLE_ID,
        rules=Rules(),
        seed="1",
        version=Version(epoch, number),
        views=tuple(map(tuple, views)),
        peers={key: contact(key) for key in keys},
        seats=tuple(Seat(key, key) for key in seated),
        **fields,
    )


def prepare(counter, by, version=_VERSION, waiting_for=""):
    return Prepare(Epoch(counter, by), version, tuple(waiting_for))


def heartbeat(key, membership=STAYING, *, wants_view_change=False, unreachable=""):
    return Heartbeat(contact(key), membership, wants_view_change, tuple(unreachable))


def host_is_here(table, *, clock_ms=0, member=True, seated=True):
    return HeartbeatReply(table.version, clock_ms, member, seated)


class Lone:
    """It starts inactive, from a record on its disk."""

    def __init__(self, key, table, promise=None, membership=STAYING):
        self.key, self.contact, self.now_ms = key, contact(key), 0
        self.sent = []
        """Each message that it began, with the addressee. Answers are returned by `hear`."""
        record = Record(promise or table.version.epoch, table, membership)
        self._out = Outbox(records={TABLE_ID: record})
        self.reachability = Reachability()
        context = ReplicaContext(
            key, lambda: self.contact, self._send, Random(0), self._out, self.reachability
        )
        self.replica = Replica(context, record, 0)

    @property
    def disk(self):
        return self._out.records[TABLE_ID]

    @property
    def epoch(self):
        """Of its latest election."""
        epochs = [message.epoch for _, message in self.sent if isinstance(message, Prepare)]
        assert epochs, "it has not stood for election"
        return epochs[-1]

    def restarted(self):
        return Lone(self.key, self.disk.table, self.disk.promise, self.disk.membership)

    def start(self, shown=None):
        self.replica.start(self.now_ms, shown)
        return self.wait(0)

    def retire(self, membership):
        self.replica.retire(membership, self.now_ms)
        return self.wait(0)

    def write(self, **changes):
        self.replica.write(self.replica.table._replace(**changes), self.now_ms)
        self.wait(0)
        return self.replica.table

    def hear(self, sender, message):
        answer = self.replica.receive(sender, message, self.now_ms)
        self.wait(0)
        return answer

    def wait(self, duration_ms):
        """Step it now, and then only when it asked to be, as the runtime does."""
        end_ms = self.now_ms + duration_ms
        while (wake_ms := self.replica.step(self.now_ms)) <= end_ms:
            assert wake_ms > self.now_ms, "it would keep the process busy"
            self.now_ms = wake_ms
        self.now_ms = end_ms
        return self

    def promised_by(self, keys, table=None, membership=STAYING):
        table = table or self.disk.table
        for key in keys:
            self.hear(key, Promise(self.epoch, table, contact(key), membership))
        return self

    def acknowledged_by(self, keys):
        """All of them acknowledge the write that is outstanding now."""
        version = self.disk.table.version
        for key in keys:
            self.hear(key, WriteAck(version))
        return self

    def told(self, kind):
        """The keys to which it has sent that kind of message, in order, as a word."""
        return "".join(key for key, message in self.sent if isinstance(message, kind))

    def _send(self, table, key, message):
        self.sent.append((key, message))


def member(key, table):
    """It has just heard from its host."""
    lone = Lone(key, table).start(table)
    lone.hear(table.host, host_is_here(table, clock_ms=table.clock_ms))
    lone.sent.clear()
    return lone


def candidate(key, table):
    """It has just asked the others for their promises."""
    return Lone(key, table).start()


def host(table):
    """It has just been elected by the whole view, and has nothing left to commit."""
    others = table.view[1:]
    lone = candidate(table.host, table).promised_by(others).acknowledged_by(others)
    lone.sent.clear()
    lone.replica.committed.clear()
    return lone
