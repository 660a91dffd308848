"""What an organiser can tell from listings: who is here, and how each table is doing."""

from collections.abc import Sequence
from enum import Enum, auto

from ...game.round import Phase
from ...game.rules import FEWEST_PLAYERS
from ..protocol.entries import Entered, HeatTable, Tournament
from ..protocol.messages import Listing
from ..protocol.outbox import LONG_AGO, NEVER
from ..table import limits
from ..table.links import Key
from .evening import Evening
from .tournament import entrants_in, is_won_for_good, still_in

PRESENT_MS = 15_000
"""A player counts as here for this long after entering, even if no table lists them."""
OPENING_MS = 10_000
STALLED_MS = 60_000
CUT_OFF_MS = 5 * 60_000
"""A table is given this long if most of its players are unheard: they may be out of range."""
BREAK_MS = 8_000
"""Players get this long to look at the last score, unless all at the table are ready sooner."""

_LISTED_MS = 6_000
_CATCHING_UP_MS = 3_000
_THE_HEAT = ""
"""This key stands beside the tickets, for all the tables at once."""


class TableState(Enum):
    PLAYING = auto()
    NEVER_OPENED = auto()
    """Some of the table's players are here, so another of them can open it."""
    FINISHED = auto()


class Attendance:
    """Who is here, and how each table stands, as the organiser hears it.

    Its clocks stand still while it has no quorum, since then it may be we who are cut off.
    """

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._clock_ms, self._looked_ms = 0, LONG_AGO
        self._listed_ms: dict[Key, int] = {}
        self._tables: dict[str, Listing] = {}
        self._since_ms: dict[str, tuple[object, int]] = {}
        """For each ticket, how its table has been doing, and since when."""
        self._have_begun: set[str] = set()
        self._heard: set[Key] = set()
        self._asleep: set[Key] = set()
        """A listed sleeper keeps their place. But their server may be out of our range, with the
        phone awake beside it, so they count for a quorum only by their own word."""
        self._catching_up_ms = 0

    def look(self, listings: Sequence[Listing], now_ms: int) -> None:
        seats = [seat for listing in listings for seat in listing.listed_seats if not seat.away]
        here = {seat.key for seat in seats if not seat.asleep}
        self._asleep = {seat.key for seat in seats if seat.asleep}
        passed_ms, self._looked_ms = min(now_ms - self._looked_ms, 1_000), now_ms
        self._listed_ms.update(dict.fromkeys(here & self._evening.entrants.keys(), now_ms))
        self._heard = {
            key
            for key, word in self._evening.entrants.items()
            if self.is_listed(key) or self._evening.age_ms(word) < PRESENT_MS
        }
        if not self._has_quorum():
            self._catching_up_ms = _CATCHING_UP_MS
        elif self._catching_up_ms > 0:
            self._catching_up_ms -= passed_ms
        else:
            self._clock_ms += passed_ms
        furthest_last = sorted(listings, key=lambda listing: (listing.in_game, listing.present))
        self._tables = {listing.ticket: listing for listing in furthest_last if listing.ticket}

    @property
    def clock_ms(self) -> int:
        return self._clock_ms

    def present(self) -> list[Entered]:
        """The entrants who were heard at the last look, or listed as asleep."""
        here = self._heard | self._asleep
        return [entrant for entrant in entrants_in(self._evening) if entrant.key in here]

    def may_decide(self) -> bool:
        """Whether we have a quorum, and have had time to learn what was decided without us."""
        return self._catching_up_ms <= 0 and self._has_quorum()

    def awaited(self, tournament: Tournament) -> tuple[Key, ...]:
        """The players whom we cannot hear, and for whose sake the tournament stands still."""
        evening, heat = self._evening, tournament.heat_in_play
        if self._has_quorum():
            tables = [table for table in heat.tables if self._is_cut_off(table)] if heat else []
            keys = [key for table in tables for key in still_in(evening, table)]
        else:
            finalists = still_in(evening, tournament.final) if tournament.final else []
            keys = finalists or [entrant.key for entrant in entrants_in(evening)]
        return tuple(sorted(set(keys) - self._heard)[: limits.COLLECTION_ITEMS])

    def is_listed(self, key: Key) -> bool:
        return self._looked_ms - self._listed_ms.get(key, LONG_AGO) < _LISTED_MS

    def is_clear_who_stays(self, has_heat_finished: bool) -> bool:
        """People leave at the score, and would be seated again while they still count as present.

        So each must be listed right now, or have spoken since the heat finished.
        """
        waited_ms = self._lasted_ms(_THE_HEAT, has_heat_finished)
        return waited_ms >= PRESENT_MS or all(
            self._listed_ms.get(e.key) == self._looked_ms or self._evening.age_ms(e) < waited_ms
            for e in self.present()
            if e.key not in self._asleep
        )

    def state_of(self, table: HeatTable) -> TableState:
        evening, ticket = self._evening, table.ticket
        listing = self._tables.get(ticket)
        if evening.results_at(ticket) or (listing and listing.phase is not Phase.LOBBY):
            self._have_begun.add(ticket)
        condition: object
        if is_won_for_good(evening, table):
            are_ready = all(s.ready or s.away for s in listing.listed_seats) if listing else True
            condition, patience_ms = "won", 0 if are_ready else BREAK_MS
        elif not still_in(evening, table):
            condition, patience_ms = "deserted", 0
        elif len(still_in(evening, table)) < FEWEST_PLAYERS:
            condition, patience_ms = "one is left", BREAK_MS
        elif self._is_cut_off(table):
            condition, patience_ms = "cut off", CUT_OFF_MS
        elif listing is None and ticket not in self._have_begun:
            is_overdue = self._lasted_ms(ticket, table.opener) >= OPENING_MS
            return TableState.NEVER_OPENED if is_overdue else TableState.PLAYING
        elif listing and listing.phase is Phase.OVER:  # Others may be racing on, at a fork.
            condition, patience_ms = "over", PRESENT_MS + BREAK_MS
        elif listing is None or listing.present < FEWEST_PLAYERS:
            condition, patience_ms = "stalled", STALLED_MS
        else:
            condition, patience_ms = "playing", NEVER
        is_finished = self._lasted_ms(ticket, condition) >= patience_ms
        return TableState.FINISHED if is_finished else TableState.PLAYING

    def _has_quorum(self) -> bool:
        """Whether we hear more than half of those who are in (T2). The first heat needs none.

        In the final only the finalists count, and the rest break a tie. Once it is won for good,
        nothing that we do not hear could change it.
        """
        evening, tournament = self._evening, self._evening.tournament
        keys = [entrant.key for entrant in entrants_in(evening)]
        room = self._majority(keys)
        if tournament is None or not tournament.heats:
            return True
        if (final := tournament.final) is None:
            return room > 0
        finalists = self._majority(still_in(evening, final))
        return (finalists, room) > (0, 0) or not keys or is_won_for_good(evening, final)

    def _majority(self, keys: Sequence[Key]) -> int:
        """How many more of them we hear than not."""
        return 2 * len(self._heard.intersection(keys)) - len(keys)

    def _is_cut_off(self, table: HeatTable) -> bool:
        """Whether the players whom we do not hear could be playing the game that counts."""
        keys = still_in(self._evening, table)
        are_most_unheard = len(keys) >= FEWEST_PLAYERS and self._majority(keys) < 0
        return are_most_unheard and not is_won_for_good(self._evening, table)

    def _lasted_ms(self, ticket: str, condition: object) -> int:
        before, since_ms = self._since_ms.get(ticket, (None, 0))
        if before != condition:
            since_ms = self._clock_ms
            self._since_ms[ticket] = condition, since_ms
        return self._clock_ms - since_ms
