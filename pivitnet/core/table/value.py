"""A table is one small immutable value. The newest one is all that anybody needs."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from ...game.game import Game
from ...game.records import often_copied
from ...game.round import PLAYING, Phase
from ...game.rules import HEAD_STARTS, HEAT_ROUNDS, MOST_PLAYERS, Error, Refused, Rules
from ...words import Text, Why
from . import limits
from .links import Address, Key
from .player_text import is_name, is_plain

ID_CHARACTERS = 8

View = tuple[Key, ...]
"""The machines that keep a table: its host, then its seated peers in seat order, then the rest."""


class Skill(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    INSTANT = "instant"


class Way(StrEnum):
    """How a guest reaches the process that serves them."""

    SSH = "ssh"
    WEB = "web"


class Epoch(NamedTuple):
    counter: int
    by: Key


class Version(NamedTuple):
    epoch: Epoch
    number: int


class Outcome(NamedTuple):
    """How a request ended."""

    error: Error | None = None
    why: Text = ""
    """The reason for a refusal, which its reader puts into words."""
    stick: int | None = None

    @classmethod
    def refusal(cls, error: Error, why: Text) -> "Outcome":
        return cls(error, why)

    @property
    def message(self) -> str:
        """The reason in English, as scripts get it."""
        return str(self.why)

    def raise_if_refused(self) -> None:
        if self.error:
            raise Refused(self.error, self.why)


DONE = Outcome()


@often_copied
class Seat(NamedTuple):
    key: Key
    name: str
    counter: int = 0
    """The counter of the last request applied.

    With its outcome, it answers a retry under any host.
    """
    outcome: Outcome = DONE
    ready: bool = False
    away_ms: int | None = None
    """When the player went away, on the table's clock."""
    bot: Skill | None = None
    hosted: bool = False
    """A bot that is played by whoever hosts."""
    lines_before: int = 0
    """How many lines of chat the table had had when this seat was taken."""
    own_name: str | None = None
    """The name that a person chose, with no suffix. A bot or a program has none."""
    guest: Way | None = None
    asleep_ms: int | None = None
    """When a phone fell silent, on the table's clock. Until it is away, it counts as present."""
    has_chosen: bool = False
    """Its player picked this table, or arranged it, and so is never sent to another."""
    head_start: int = 0
    """What its player has asked for. It counts only where the rules allow head starts."""
    is_timed: bool = True
    """Whether it can set a best time, which a script's own bot cannot."""

    @property
    def away(self) -> bool:
        return self.away_ms is not None

    @property
    def asleep(self) -> bool:
        return self.asleep_ms is not None

    def is_valid(self) -> bool:
        is_named = is_name(self.name) and (self.own_name is None or is_name(self.own_name))
        return is_named and self.head_start in HEAD_STARTS


class Contact(NamedTuple):
    """A machine that can store the table, vote and host."""

    name: str
    addresses: tuple[Address, ...]

    def is_valid(self) -> bool:
        return len(self.name) <= limits.NAME_CHARACTERS and len(self.addresses) <= limits.ADDRESSES


class ChatLine(NamedTuple):
    number: int
    name: str
    text: str
    from_operator: bool = False


class Tally(NamedTuple):
    """A player's record over all the games at a table."""

    points: int = 0
    rounds: int = 0
    wins: int = 0
    best_ms: int | None = None

    def plus(self, other: "Tally") -> "Tally":
        ours, theirs = self.best_ms, other.best_ms
        return Tally(
            self.points + other.points,
            self.rounds + other.rounds,
            self.wins + other.wins,
            theirs if ours is None or (theirs is not None and theirs < ours) else ours,
        )


class Fork(NamedTuple):
    """The table, and the point in its history, from which a player chose to go on."""

    table_id: str
    version: Version


class Pace(NamedTuple):
    """What players have asked of the next deal. It has their names, since they may leave."""

    paused_by: str | None = None
    break_left_ms: int = 0
    """What was left of the break when the pause began."""
    resumed_by: str | None = None
    started_by: str | None = None
    start_ms: int | None = None
    """When to deal to those who are ready, on the table's clock."""
    sat_out: tuple[Key, ...] = ()
    """The players whom a start passed over, and who have done nothing since."""

    @property
    def paused(self) -> bool:
        return self.paused_by is not None

    def postponed(self, lost_ms: int) -> "Pace":
        return self if self.start_ms is None else self._replace(start_ms=self.start_ms + lost_ms)


class Reservation(NamedTuple):
    """A table that is kept for one heat of a tournament, and for the players of that heat."""

    ticket: str
    keys: tuple[Key, ...]
    """The players, with the best placed first, which breaks a last tie."""
    round_count: int = HEAT_ROUNDS
    """The game ends after so many, whether or not anyone has reached the target."""


class Moderation(NamedTuple):
    """What a headless host's operator has decided for a table."""

    locks_rules: bool = False
    is_draining: bool = False
    """While the host drains, no new game begins."""
    muted: tuple[Key, ...] = ()
    removed: Mapping[Key, Outcome] = {}
    """Why each of those who lately lost a seat to the operator did so."""


@often_copied
class Table(NamedTuple):
    id: str
    name: str
    origin: str
    """The id of the table from which this one descends by forks, or its own."""
    rules: Rules
    seed: str
    version: Version
    views: tuple[View, ...]
    """The last view is the current one.

    Earlier ones stay only until a change of view is complete.
    """
    peers: Mapping[Key, Contact]
    headless: Key | None = None
    pinned: bool = False
    """Somebody chose this table, so it is never merged into another lobby."""
    fork: Fork | None = None
    clock_ms: int = 0
    """Everything up to this time on the table's clock has been applied."""
    seats: tuple[Seat, ...] = ()
    departed: tuple[tuple[Key, int], ...] = ()
    """The last counters of those who left lately, so that a stale request cannot seat them."""
    deals: int = 0
    """Rounds dealt, over all games. A request names the deal that it is for."""
    game: Game | None = None
    chat: tuple[ChatLine, ...] = ()
    tallies: Mapping[Key, tuple[str, Tally]] = {}
    """Each key's running tally is kept with a name, since the player may have left."""
    pace: Pace = Pace()
    reserved: Reservation | None = None
    moderation: Moderation | None = None
    rules_by: str | None = None
    """The name of whoever last changed the rules."""
    is_watched_live: bool = False
    """Somebody who has no seat is being shown the grids as they are built."""
    game_began_at: str | None = None
    """The id of the table that dealt the game's first round, which a fork of the game keeps."""

    @property
    def phase(self) -> Phase:
        return self.game.round.phase if self.game else Phase.LOBBY

    @property
    def in_game(self) -> bool:
        return self.phase not in (Phase.LOBBY, Phase.OVER)

    @property
    def hides_grids(self) -> bool:
        """Whether a racer could copy any grid that was shown now, so that nobody may see one."""
        return self.rules.same_hand and self.phase in PLAYING

    @property
    def game_id(self) -> str:
        """An id that is the same for every round of one game."""
        return f"{self.origin}-{self.deals - (self.game.round.number if self.game else 0)}"

    @property
    def round_id(self) -> str:
        return f"{self.game_id}/{self.game.round.number if self.game else 0}"

    @property
    def view(self) -> View:
        return self.views[-1]

    @property
    def host(self) -> Key | None:
        """The host's key, or None once every peer has left and the table is closed."""
        return self.view[0] if self.view else None

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.away_ms is None]

    @property
    def awake(self) -> list[Seat]:
        """The seats at which somebody is paying attention. A lobby's bot is nobody."""
        return [seat for seat in self.present if not (seat.asleep or seat.hosted)]

    @property
    def has_guests(self) -> bool:
        return any(seat.guest for seat in self.seats)

    @property
    def free_seats(self) -> int:
        """Between games, a newcomer may have the seat of someone who is away."""
        if self.reserved:
            return 0
        return max(0, self.rules.seats - len(self.seats if self.in_game else self.present))

    @property
    def room(self) -> int:
        """How many more people could sit. Between games, a lobby's bot gives up its seat to one."""
        bots = 0 if self.in_game else sum(seat.hosted for seat in self.present)
        return self.free_seats + bots

    def room_for(self, *, is_person: bool) -> int:
        return self.room if is_person else self.free_seats

    def is_newly_scored(self, before: "Table | None") -> bool:
        is_news = not before or (before.deals, before.phase) != (self.deals, self.phase)
        return is_news and self.game is not None and self.game.is_scored

    def seat(self, key: Key | None) -> Seat | None:
        for seat in self.seats:
            if seat.key == key:
                return seat
        return None

    def head_start_of(self, seat: Seat) -> int:
        """That of the round that a seat is playing, or else of its next."""
        if self.game and self.phase in PLAYING and (player := self.game.round.player(seat.name)):
            return player.head_start
        return seat.head_start if self.rules.head_starts else 0

    def chat_for(self, key: Key | None) -> tuple[ChatLine, ...]:
        """What has been said since that player sat down. Someone with no seat gets nothing."""
        seat = self.seat(key)
        return tuple([line for line in self.chat if seat and line.number > seat.lines_before])

    def with_seat(self, seat: Seat) -> "Table":
        seats = [seat if other.key == seat.key else other for other in self.seats]
        return self._replace(seats=tuple(seats))

    def in_view(self, key: Key) -> bool:
        return any(key in view for view in self.views)

    def name_of(self, key: Key) -> Text:
        known = self.seat(key) or self.peers.get(key)
        return Why.HEADLESS_HOST() if key == self.headless or not known else known.name

    def is_valid(self) -> bool:
        names = {seat.name for seat in self.seats}
        return (
            len(self.id) == ID_CHARACTERS
            and is_name(self.name)
            and len(self.views) > 0
            and len(names) == len(self.seats) <= MOST_PLAYERS
            and len({seat.key for seat in self.seats}) == len(self.seats)
            and all(key in self.peers for view in self.views for key in view)
            and (self.game is None or self.game.totals.keys() == names)
        )


def is_readable(value: object) -> bool:
    """Whether a table, or any part of one, is valid and within the limits that its readers keep."""
    if isinstance(value, str):
        return len(value) <= limits.TEXT_CHARACTERS and is_plain(value)
    if isinstance(value, Mapping):
        value = tuple(value.items())
    if not isinstance(value, tuple):
        return True
    is_valid = not hasattr(value, "is_valid") or value.is_valid()
    return is_valid and len(value) <= limits.COLLECTION_ITEMS and all(map(is_readable, value))
