"""The boundary between decisions and I/O.

A machine takes messages and the time, and fills an outbox. The runtime empties it in one order:
store, then send, then tell the front end. So nothing is promised or shown before it is on disk.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ...words import Text
from ..table.links import Address, Key, Link, Local
from ..table.value import Epoch, Outcome, Table
from .messages import Beacon, Membership, Message

NEVER = 1 << 62
LONG_AGO = -NEVER


class Record(NamedTuple):
    """What a peer must remember about a table."""

    promise: Epoch
    table: Table
    membership: Membership = Membership.STAYING


@dataclass(frozen=True)
class Shown:
    """A committed value has reached a seat or a watcher."""

    table: Table


@dataclass(frozen=True)
class Changed:
    """Something outside the value has changed: progress, whom we wait for, the tables around."""

    is_only_progress: bool = False
    """Whether it is only how far the players' grids have got."""


@dataclass(frozen=True)
class Answered:
    ticket: int
    outcome: Outcome


@dataclass(frozen=True)
class Notice:
    """Something that a person should be told."""

    text: Text


@dataclass(frozen=True)
class Hosted:
    """A headless host has committed a value."""

    before: Table | None
    table: Table


@dataclass(frozen=True)
class TurnedAway:
    """A headless host has refused a newcomer, by its operator's decision."""

    key: Key
    name: str
    why: Text


@dataclass(frozen=True)
class Ended:
    """The machine has stopped: it was told to or, if there is an error, it cannot go on."""

    outcome: Outcome


@dataclass(frozen=True)
class Cloned:
    """Another running process has our key. The runtime must replace us, under a new identity."""


Event = Shown | Changed | Answered | Notice | Hosted | TurnedAway | Ended | Cloned


@dataclass
class Outbox:
    """What a machine wants done. The runtime does it after each step, and then clears it."""

    records: dict[str, Record | None] = field(default_factory=dict)
    """The record to store for each table id, or None to forget it."""
    shown: Table | None = None
    """The newest value that our own player has seen, to show again after a restart."""
    left: str | None = None
    """The id of a table at which our own player has given up their seat."""
    scored: list[Table] = field(default_factory=list)

    sends: list[tuple[Link, Message]] = field(default_factory=list)
    publications: list[tuple[str, Message]] = field(default_factory=list)
    subscriptions: dict[str, Address | None] = field(default_factory=dict)
    """The host to hear each table id from, over a fresh connection, or None to stop listening."""
    beacon: Beacon | None = None
    events: list[Event] = field(default_factory=list)

    packed: dict[int, tuple[Table, bytes]] = field(default_factory=dict)
    """The runtime keeps each packed table here by `id`, which lasts while it is held."""

    local: deque[tuple[Local, Message]] = field(default_factory=deque)
    """The machine delivers these messages to its own parts, and the runtime never sees them."""

    def send(self, link: Link, message: Message) -> None:
        if isinstance(link, Local):
            self.local.append((link, message))
        else:
            self.sends.append((link, message))

    def clear(self) -> None:
        self.records, self.shown, self.left, self.scored = {}, None, None, []
        self.sends, self.publications, self.subscriptions = [], [], {}
        self.beacon, self.events, self.packed = None, [], {}


class Machine(Protocol):
    out: Outbox

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        """Take one message. `sender` is known only for those that arrive over a `Route`."""

    def on_refused(self, address: Address, now_ms: int) -> None:
        """Our connection to that address has closed, and a fresh one was refused."""

    def step(self, now_ms: int) -> int:
        """Act on what has arrived and on the time. Returns when to step again at the latest."""
