"""What the machines of a party tell each other about the evening. No entry ever changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ...game.grid import Grid
from ...game.rules import MOST_PLAYERS, Rules
from ...words import Text
from ..table import limits
from ..table.links import Address, Key
from ..table.player_text import is_name
from ..table.value import Tally

ID_DIGITS = 12
HEX = "0123456789abcdef"


class Score(NamedTuple):
    """What a player earned: in one round, or over many."""

    key: Key
    name: str
    tally: Tally
    is_bot: bool = False

    def is_valid(self) -> bool:
        return is_name(self.name)


@dataclass(frozen=True)
class RoundScored:
    """One round's result. Forks share a game's id and its round numbers, but not a table's id."""

    table_id: str
    game_id: str
    round: int
    version: int
    """The number of the table's value that showed it."""
    scores: tuple[Score, ...]
    """Every seat has a score, whether it was dealt in or not."""
    present: int
    """How many people were at the table. One who was asleep counts only with a stick."""
    ends_the_game: bool = False
    forked_from: str | None = None
    ticket: str | None = None
    """The ticket of the tournament's table at which the round was played."""
    table_name: str = ""
    won_by: Key | None = None
    winning_grid: Grid | None = field(default=None, hash=False)
    """The grid with which that player took the best stick."""
    head_starts: Mapping[Key, tuple[int, int | None]] = field(default_factory=dict, hash=False)
    """Each has its tiles, and the time of its grid if that took a stick. No tally has that time."""

    def laid_for(self, key: Key) -> int:
        return self.head_starts[key][0] if key in self.head_starts else 0

    def finish_ms(self, key: Key) -> int | None:
        """The time of a person's grid, if it took a stick."""
        times_ms = (score.tally.best_ms for score in self.scores if score.key == key)
        return self.head_starts[key][1] if key in self.head_starts else next(times_ms, None)


@dataclass(frozen=True, order=True)
class Named:
    """A player goes by a name. Of namesakes, whoever is first in `order` has it with no suffix."""

    order: int
    """This is one more than the order of any other name that its maker knew."""
    key: Key
    name: str

    def is_valid(self) -> bool:
        return is_name(self.name)


@dataclass(frozen=True)
class Entered:
    """A player's latest word on a tournament."""

    tournament_id: str
    key: Key
    name: str
    serial: int
    since: int | None
    """The serial with which they last chose to enter. None once they have withdrawn."""
    addresses: tuple[Address, ...] = ()
    """Where their server could open a table. A program has none."""
    server: Key | None = None
    """The key of that server, which for a peer is the player's own."""

    def is_valid(self) -> bool:
        return is_name(self.name) and len(self.addresses) <= limits.ADDRESSES


class HeatTable(NamedTuple):
    name: str
    keys: tuple[Key, ...]
    """The players, as they stood in the ranking when the heat was drawn up."""
    ticket: str
    """The table that is opened carries this, so its players and its results can be recognised."""
    opener: Key
    addresses: tuple[Address, ...]
    tried: tuple[Key, ...] = ()
    """Earlier openers, whose tables never appeared."""
    last_round: int | None = None
    """The last round that counts, once a person has ended the heat or the champion is named."""

    def is_valid(self) -> bool:
        return is_name(self.name) and 0 < len(self.keys) <= MOST_PLAYERS


class Heat(NamedTuple):
    tables: tuple[HeatTable, ...]
    is_final: bool = False
    is_over: bool = False

    def is_valid(self) -> bool:
        return len(self.tables) > 0


@dataclass(frozen=True)
class Tournament:
    """All that its organisers have decided. As with a table, only the newest value matters."""

    id: str
    turn: int
    """Whether this is the evening's first tournament, its second, and so on."""
    term: int
    """One organiser's time in office."""
    number: int
    organiser: Key
    rules: Rules
    heat_count: int
    """The number of heats before the final."""
    round_count: int
    """The most that a table plays in one heat."""
    starts_at: int | None = None
    """A number of entrants."""
    heats: tuple[Heat, ...] = ()
    dropped: Mapping[Key, int] = field(default_factory=dict)
    """Each dropped player, with the `since` of the dropped entry, so that they can enter again."""
    is_over: bool = False
    champion: Key | None = None
    seed: int | None = None
    awaited: tuple[Key, ...] = ()
    """The players whom the organiser cannot hear, and without whom it will not go on."""

    @property
    def version(self) -> tuple[bool, bool, int, int, int, Key]:
        """Orders the values of one tournament. A later term cannot take back what was played."""
        progress = len(self.heats) + sum(heat.is_over for heat in self.heats)
        is_won = self.champion is not None
        return is_won, self.is_over, progress, self.term, self.number, self.organiser

    @property
    def final(self) -> HeatTable | None:
        return self.heats[-1].tables[0] if self.heats and self.heats[-1].is_final else None

    @property
    def heat_in_play(self) -> Heat | None:
        is_on = self.heats and not (self.is_over or self.heats[-1].is_over)
        return self.heats[-1] if is_on else None


@dataclass(frozen=True, order=True)
class Bid:
    """Someone offers to carry a tournament on. An organiser who is still at work outbids them."""

    tournament_id: str
    term: int
    key: Key


@dataclass(frozen=True)
class Holder:
    """A browser plays a guest. Of one guest's holders, that with the highest serial counts."""

    serial: int
    key: Key
    name: str
    player: str
    """The guest's first browser, from which any server works out their key."""
    browser: str
    """A digest of the browser's secret."""
    visit: int
    """It is new at each tap on Join."""
    place: str
    """A digest of the browser's IP address."""
    removal: Text = ""
    """Why an operator has taken the guest's seat away during this visit."""

    def is_valid(self) -> bool:
        return is_name(self.name)


@dataclass(frozen=True)
class Comeback:
    """Another browser says that it is a guest, and waits for a player to vouch for it."""

    key: Key
    browser: str
    visit: int
    asked: tuple[Key, ...]
    """The people at the guest's table. If there are none, anyone may vouch."""
    repeat: int = 0
    """It lapses unless it is made again."""


@dataclass(frozen=True)
class Vouch:
    key: Key
    browser: str
    visit: int


@dataclass(frozen=True)
class DailyTime:
    """A player's first attempt at the daily hand, finished with no hint."""

    day: str
    key: Key
    name: str
    time_ms: int

    def is_valid(self) -> bool:
        return is_name(self.name) and self.time_ms >= 0


Announcement = Entered | Tournament | Bid
BrowserNews = Holder | Comeback | Vouch
Item = RoundScored | Named | Announcement | BrowserNews | DailyTime


class Entry(NamedTuple):
    """An item on its way. It has an age and not a time, since no two clocks in a room agree."""

    id: str
    age_ms: int
    item: Item

    def is_valid(self) -> bool:
        return len(self.id) == ID_DIGITS and not self.id.strip(HEX) and self.age_ms >= 0


class Stake(IntEnum):
    """What a room would lose by leaving an evening for another."""

    NOTHING = 0
    BROUGHT = 1
    """The evening has results or a tournament, which may be from another gathering."""
    PLAYED = 2
    """Its players have played in this room, or have met here again."""
    TOURNAMENT = 3
    """Besides that, a tournament's heats are under way."""


class EarlierEvening(NamedTuple):
    """An evening that a process has left, or has not carried on, and could go back to."""

    id: str
    players_here: int
    """How many of the people on that process played in it."""
    is_over: bool
    """Whether the evening has ended, by that machine's clock."""


class Presence(NamedTuple):
    """Which evening a process is in, and all that others need to choose between it and theirs."""

    process: int
    """A random number that is new at each start of the process."""
    evening_id: str
    digest: int
    """A digest of the entries that the process has."""
    results: int
    stake: int
    is_settled: bool
    """This is false while the process has only just come, and does not know what is going on."""
    people: int
    """How many people play through the process."""
    players_here: int
    """How many of those have played in this evening."""
    headcount: int
    """The people in this evening on every process that it hears, itself included."""
    quiet_minutes: int
    """The minutes since the last result, or news of a tournament."""
    earlier: EarlierEvening | None = None
    is_organising: bool = False

    def is_valid(self) -> bool:
        return len(self.evening_id) == ID_DIGITS and Stake.NOTHING <= self.stake <= Stake.TOURNAMENT
