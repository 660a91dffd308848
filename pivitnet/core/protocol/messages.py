"""Everything that crosses the wire. `docs/protocol.md` says when each is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ...game.grid import Grid, Silhouette
from ...game.round import Phase
from ...words import Text
from ..table.actions import Action
from ..table.links import HIGHEST_PORT, Address, Key
from ..table.value import ID_CHARACTERS, Contact, Epoch, Fork, Outcome, Table, Version
from .entries import HEX, Entry, Presence

ANY_TABLE = ""

# Between a seat and its host


@dataclass(frozen=True)
class Request:
    """An action, repeated until answered. Its times are the table's, if the seat knows them."""

    table_id: str
    counter: int
    deal: int
    action: Action
    pressed_ms: int | None = None
    sent_ms: int | None = None


@dataclass(frozen=True)
class Reply:
    """The outcome of a request, sent once the value that records it is committed."""

    table_id: str
    counter: int
    outcome: Outcome
    table: Table | None = None
    """A join or a retry is sent the table, since it may have missed the publication."""
    draft: Grid | None = None
    """A player who joins a seat that they have already gets its half-built grid."""

    def is_valid(self) -> bool:
        return len(self.table_id) in (0, ID_CHARACTERS)


@dataclass(frozen=True)
class Ping:
    """Says that a seat or a watcher is there, and asks for whatever it has missed."""

    table_id: str
    echo: int
    version: Version | None = None
    sent_ms: int | None = None
    placed: int = 0
    draft: Grid | None = None
    idle: bool = False
    wants_publication: bool = False
    """Nothing has come from the publisher yet: please publish something."""
    wants_drafts: bool = False
    asking: bool = False
    """A request is on its way too."""
    is_live: bool = False
    """A watcher wants the drafts even in mid-round, which the table must first be told."""
    is_asleep: bool = False
    """The seat's phone has stopped calling its server, which pings on its behalf."""


@dataclass(frozen=True)
class Pong:
    """Answers a ping with the table's clock, everyone's progress, and any missed value."""

    table_id: str
    echo: int
    clock_ms: int
    version: Version
    table: Table | None = None
    placed: Mapping[str, int] = field(default_factory=dict)
    drafts: Mapping[str, Grid] = field(default_factory=dict)
    silhouettes: Mapping[str, Silhouette] = field(default_factory=dict)


@dataclass(frozen=True)
class Published:
    """A committed value, for every subscriber."""

    table: Table


@dataclass(frozen=True)
class Progress:
    """How many tiles each player has placed, and where. It is no part of the value."""

    table_id: str
    deal: int
    placed: Mapping[str, int]
    silhouettes: Mapping[str, Silhouette] = field(default_factory=dict)


@dataclass(frozen=True)
class Elsewhere:
    """The table that was asked for is now `table_id`, and its host is at `addresses`."""

    asked: str
    table_id: str
    addresses: tuple[Address, ...]

    def is_valid(self) -> bool:
        return len(self.table_id) == ID_CHARACTERS


@dataclass(frozen=True)
class Stalled:
    """The sender has the table that a seat asked for, but lacks these peers for a quorum."""

    table_id: str
    waiting_for: tuple[Text, ...]


@dataclass(frozen=True)
class GoOn:
    """A seat with no vote asks a peer whose table has stalled to go on without the others."""

    table_id: str


@dataclass(frozen=True)
class Rejected:
    """A message was not even considered: it was malformed, or past a limit."""

    outcome: Outcome


# Between the peers of a table


class Membership(StrEnum):
    """What a peer wants its part in a table to be."""

    STAYING = "seated"  # In the view, with a seat or without one.
    AWAY = "away"  # Steps out of the view, and keeps its seat if it has one.
    LEFT = "left"  # Gives up both.
    MOVED_ON = "moved_on"  # To a fork. Says nothing more about the old table.


@dataclass(frozen=True)
class Heartbeat:
    """A member sends this to its host three times a second."""

    contact: Contact
    membership: Membership
    wants_view_change: bool
    """The sender has heard from this host, and wants the view changed to suit its membership."""
    unreachable: tuple[Key, ...] = ()
    """The peers of the table that the sender cannot dial."""


@dataclass(frozen=True)
class HeartbeatReply:
    """A working host's answer: whether it counts the asker in a view, and at a seat."""

    version: Version
    clock_ms: int
    member: bool
    seated: bool


@dataclass(frozen=True)
class Prepare:
    """A candidate asks for a promise. It gives its own version, and whom it lacks for a quorum."""

    epoch: Epoch
    version: Version
    waiting_for: tuple[Key, ...]


@dataclass(frozen=True)
class Promise:
    """The sender will store no write of a lower epoch. It brings the sender's value."""

    epoch: Epoch
    table: Table
    contact: Contact
    membership: Membership
    unreachable: tuple[Key, ...] = ()
    """The peers that the sender cannot dial, as in a heartbeat."""


@dataclass(frozen=True)
class Outranked:
    """A refusal of a `Prepare` or a `Write`: the epoch to beat, and the version that is held."""

    epoch: Epoch
    version: Version


@dataclass(frozen=True)
class Write:
    """The host asks a peer to store a value, and tells it the table's clock."""

    table: Table
    clock_ms: int


@dataclass(frozen=True)
class WriteAck:
    """That version is on the sender's disk."""

    version: Version


@dataclass(frozen=True)
class GuestDrafts:
    """The guests' half-built grids, by name, for whoever hosts next. No rule depends on them."""

    deal: int
    grids: Mapping[str, Grid]


@dataclass(frozen=True)
class KeepCopy:
    """A host invites a machine to keep a spare copy of its table, by joining the view."""

    table: Table


PeerMessage = Heartbeat | HeartbeatReply | Prepare | Promise | Outranked | Write | WriteAck


@dataclass(frozen=True)
class PeerEnvelope:
    """A message that names its addressee, because ports get reused."""

    table_id: str
    sender: Key
    to: Key
    message: PeerMessage | GuestDrafts

    def is_valid(self) -> bool:
        return (
            not isinstance(self.message, Promise | Write) or self.message.table.id == self.table_id
        )


# Finding tables


@dataclass(frozen=True)
class Beacon:
    """An untrusted hint. It names no player and no table, since anyone can hear it."""

    key: Key
    port: int
    """The sender's port, or 0 if it serves nothing."""
    query: bool = False
    news: int | None = None
    """A host changes this number whenever its listings change."""
    seeking: str | None = None
    """A digest of the name that the sender wants, if it is about to open a table."""
    party: str = ""
    wants_answer: bool = False
    """The sender hears no broadcasts, and asks for a beacon to be sent to it alone."""
    wants_dialling: bool = False
    """The sender lacks a quorum. Any peer that it cannot dial can still dial it."""
    evening: Presence | None = None

    def is_valid(self) -> bool:
        return 0 <= self.port <= HIGHEST_PORT


class ListedSeat(NamedTuple):
    key: Key
    name: str
    ready: bool
    away: bool
    member: bool
    """Whether its player is in the view."""
    asleep: bool = False
    is_person: bool = False
    has_chosen: bool = False

    @property
    def is_movable(self) -> bool:
        """Whether its player would go to another lobby, to even the party out."""
        return self.is_person and not (self.has_chosen or self.away)


class Listing(NamedTuple):
    id: str
    name: str
    origin: str
    fork: Fork | None
    version: Version
    phase: Phase
    pinned: bool
    headless: bool
    free_seats: int
    listed_seats: tuple[ListedSeat, ...]
    ticket: str | None = None
    """Only a tournament's table has a ticket."""
    room: int = 0
    """How many more people could sit: the free seats, and those that bots would give up."""
    has_fixed_size: bool = False
    game_id: str = ""

    @property
    def awake(self) -> int:
        return sum(not (seat.away or seat.asleep) for seat in self.listed_seats if seat.is_person)

    @property
    def present(self) -> int:
        return sum(not seat.away for seat in self.listed_seats)

    @property
    def in_game(self) -> bool:
        return self.phase not in (Phase.LOBBY, Phase.OVER)

    def room_for(self, *, is_person: bool) -> int:
        """A bot gives its seat up only to a person."""
        return self.room if is_person else self.free_seats

    def has_seat(self, key: Key) -> bool:
        return any(seat.key == key for seat in self.listed_seats)

    def is_valid(self) -> bool:
        return len(self.id) == ID_CHARACTERS


class Instance(NamedTuple):
    """Tells apart two processes that have one key. The lesser has to take another."""

    stake: int
    """What it would lose by that: nothing, a seat, or a seat in a game."""
    run: int
    """A random number that is new at each start of the process."""


@dataclass(frozen=True)
class Query:
    """Asks a peer for its `Listings`."""


@dataclass(frozen=True)
class Listings:
    """One page of the tables that a peer hosts."""

    key: Key
    news: int
    headless: bool
    tables: tuple[Listing, ...]
    member_of: tuple[str, ...] = ()
    """The ids of tables that it belongs to but does not host."""
    kept: tuple[Listing, ...] = ()
    """Tables of guests that it keeps and does not host, so that one with no host can be found."""
    others: tuple[Address, ...] = ()
    """Other hosts that it knows of, and the peers of tables that it has lately left."""
    unreachable: tuple[Key, ...] = ()
    """Peers that it knows to be running, and cannot dial."""
    instance: Instance | None = None
    running_ms: int | None = None
    """How long a headless host has run. It tells only someone who has its own key."""
    ssh_port: int | None = None
    web_port: int | None = None
    evening: Presence | None = None


# Filling each other's gaps in the evening


@dataclass(frozen=True)
class Greeting:
    """Says which evening its sender is in, to someone who is in another. Unlike a beacon, it
    proves that the sender knows the password."""

    evening: Presence
    wants_answer: bool


@dataclass(frozen=True)
class Digests:
    """The sender's entries whose ids begin with `prefix`, as one digest for each next digit."""

    evening_id: str
    prefix: str
    digests: tuple[int, ...]

    def is_valid(self) -> bool:
        return len(self.digests) == len(HEX)


@dataclass(frozen=True)
class Entries:
    evening_id: str
    entries: tuple[Entry, ...]
    all_under: str | None = None
    """The sender has no others with this prefix, and asks for any that it lacks."""


Message = (
    Request
    | Reply
    | Ping
    | Pong
    | Published
    | Progress
    | Elsewhere
    | Stalled
    | GoOn
    | Rejected
    | PeerEnvelope
    | KeepCopy
    | Beacon
    | Query
    | Listings
    | Greeting
    | Digests
    | Entries
)


def listing_of(table: Table) -> Listing:
    return Listing(
        id=table.id,
        name=table.name,
        origin=table.origin,
        fork=table.fork,
        version=table.version,
        phase=table.phase,
        pinned=table.pinned,
        headless=table.host == table.headless,
        free_seats=table.free_seats,
        listed_seats=tuple(
            ListedSeat(
                seat.key,
                seat.name,
                seat.ready,
                seat.away,
                table.in_view(seat.key),
                seat.asleep,
                seat.own_name is not None,
                seat.has_chosen,
            )
            for seat in table.seats
        ),
        ticket=table.reserved and table.reserved.ticket,
        room=table.room,
        has_fixed_size=table.rules.players is not None,
        game_id=table.game_id,
    )
