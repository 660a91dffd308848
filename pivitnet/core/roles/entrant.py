"""A player's part in the party's tournament: entering it, and being at the right table."""

from dataclasses import dataclass
from typing import NamedTuple

from ...game.round import Phase
from ...game.rules import Error
from ...words import Reason, Why
from ..discovery.directory import Directory, Sighting
from ..evening.attendance import PRESENT_MS
from ..evening.evening import Evening
from ..evening.tournament import (
    ENDING_SHOWN_MS,
    entrants_in,
    is_decided,
    is_in,
    is_won_for_good,
    names_of,
    table_of,
    under_way,
)
from ..protocol.entries import Entered, HeatTable, Tournament
from ..protocol.outbox import LONG_AGO
from ..table import limits
from ..table.links import Address, Key
from ..table.value import DONE, Outcome, Table

_AGAIN_MS = 2_000
"""A move that did not work is tried again after this long."""
_CORRECTION_MS = 1_000
"""Two servers may both play a guest for a moment, and must not flood the evening meanwhile."""


class Origin(NamedTuple):
    """The server through which a player plays, and which could open their heat's table."""

    server: Key | None = None
    addresses: tuple[Address, ...] = ()


@dataclass(frozen=True)
class GoTo:
    sighting: Sighting


@dataclass(frozen=True)
class ReleaseTable:
    ticket: str


@dataclass(frozen=True)
class LeaveTable:
    """We are no longer one of those for whom it is reserved."""


Duty = GoTo | ReleaseTable | LeaveTable


class Entrant:
    """One player's part in a tournament. Whether they are in, and where, is in the evening."""

    def __init__(self, key: Key, evening: Evening, directory: Directory) -> None:
        self._key, self._evening, self._directory = key, evening, directory
        self.has_withdrawn = False
        """Whether we have, in this run."""
        self._due_ms = LONG_AGO
        self._played: str | None = None
        """The ticket of a table whose game we have seen to its end."""
        self._reserved = "", ""
        """The id and the ticket of the last reserved table at which we sat."""
        self._was_in = False
        self._unfinished: str | None = None
        """The ticket of our game, which its table may give back before we hear why."""
        self._told_of: str | None = None
        """The ticket of the last table at which we were told that it no longer counts."""

    @property
    def is_in(self) -> bool:
        tournament = under_way(self._evening)
        return tournament is not None and is_in(tournament, self._word)

    @property
    def is_on_the_podium(self) -> bool:
        """The finalists stay together for as long as every screen shows them."""
        tournament = self._evening.tournament
        final = tournament.final if tournament and tournament.champion else None
        is_shown = self._evening.tournament_age_ms < ENDING_SHOWN_MS
        return final is not None and self._key in final.keys and is_shown

    def refusal_to_enter(self) -> Outcome | None:
        tournament = under_way(self._evening)
        if tournament is None or tournament.final:
            return Outcome.refusal(Error.NOT_NOW, Why.NO_TOURNAMENT())
        if len(entrants_in(self._evening)) >= limits.ENTRANTS:
            return Outcome.refusal(Error.FULL, Why.TOURNAMENT_IS_FULL(most=limits.ENTRANTS))
        return None

    def enter(self, name: str, origin: Origin) -> None:
        if not self.is_in:
            (self.refusal_to_enter() or DONE).raise_if_refused()
            tournament = self._evening.tournament
            assert tournament
            self._say(tournament, name, self._next_serial(), origin)

    def withdraw(self) -> None:
        """Someone who has played the final to its end keeps their place, though they leave."""
        if self.is_in and (tournament := self._evening.tournament) and (word := self._word):
            final = tournament.final
            if not (final and self._key in final.keys and is_won_for_good(self._evening, final)):
                self._say(tournament, word.name, None, Origin())
                self.has_withdrawn = True

    def news(self, table: Table | None) -> Reason | None:
        """What the organiser has done to us since this was last asked. We sit at `table`."""
        was_in, self._was_in, word = self._was_in, self.is_in, self._word
        if was_in and not self._was_in and under_way(self._evening) and word and word.since:
            return Why.DROPPED()
        if under_way(self._evening) and not self.is_in:
            self._unfinished = None
        elif table and table.reserved:
            is_won = table.game and table.game.winner
            self._unfinished = None if is_won else table.reserved.ticket
        ticket, tournament = self._unfinished, self._evening.tournament
        if ticket in (None, self._told_of) or tournament is None:
            return None
        tables = [each for heat in tournament.heats for each in heat.tables]
        if not any(each.ticket == ticket and each.last_round is not None for each in tables):
            return None
        self._told_of = ticket
        if tournament.champion:
            return Why.FINAL_ENDED(name=names_of(self._evening).get(tournament.champion, "?"))
        return Why.TOURNAMENT_STOPPED() if tournament.is_over else Why.HEAT_ENDED()

    def is_due_at(self, table: Table) -> bool:
        wanted = self._table_to_play()
        return bool(wanted and table.reserved and table.reserved.ticket == wanted.ticket)

    def table_to_go_to(self) -> Sighting | None:
        """The table of our heat, if we have one to play and it is listed."""
        wanted = self._table_to_play()
        seen = [s for s in self._directory.tables() if wanted and s.listing.ticket == wanted.ticket]
        return min(seen, key=lambda s: (s.listing.phase is Phase.LOBBY, s.listing.id), default=None)

    def walks_off(self) -> None:
        """Withdraw if we are due to play, since our player has left a table by hand."""
        if self._table_to_play():
            self.withdraw()

    def keep_entry_true(self, name: str, origin: Origin, is_listed: bool, is_asleep: bool) -> None:
        """A player whom no table lists as awake says now and then that they are still here.

        A phone that is asleep here may be awake at another server, and must not contradict that.
        """
        if self.is_in and (tournament := self._evening.tournament) and (word := self._word):
            said = word.name, Origin(word.server, word.addresses)
            age_ms = self._evening.age_ms(word)
            is_due = (is_asleep or not is_listed) and age_ms >= PRESENT_MS * 2 // 3
            if is_due or (said != (name, origin) and age_ms >= _CORRECTION_MS and not is_asleep):
                self._say(tournament, name, word.since, origin)

    def duty(self, table: Table | None, now_ms: int) -> Duty | None:
        """What the tournament asks of a player at `table`. It waits before it asks again."""
        tournament = self._evening.tournament
        if tournament is None:
            return None
        if table and table.reserved:
            self._reserved = table.id, table.reserved.ticket
        # Another player may give the table back before we hear that its heat is over.
        if (
            table
            and table.id == self._reserved[0]
            and (table.phase is Phase.OVER or not table.reserved)
        ):
            self._played = self._reserved[1]
        duty = self._duty(tournament, table)
        if duty is None:
            self._due_ms = LONG_AGO
        elif now_ms >= self._due_ms:
            self._due_ms = now_ms + _AGAIN_MS
            return duty
        return None

    def _duty(self, tournament: Tournament, table: Table | None) -> Duty | None:
        ticket = table and table.reserved and table.reserved.ticket
        if (wanted := self._table_to_play()) is None:
            return self._duty_with_no_game(tournament, table)
        if table and ticket == wanted.ticket and table.phase is not Phase.LOBBY:
            return None
        best = self.table_to_go_to()
        if table and ticket == wanted.ticket:  # It may have been opened twice, or have forked.
            is_better = best and (best.listing.in_game, table.id) > (False, best.listing.id)
            return GoTo(best) if best and is_better and best.listing.id != table.id else None
        return best and GoTo(best)

    def _duty_with_no_game(self, tournament: Tournament, table: Table | None) -> Duty | None:
        if table is None or table.reserved is None:
            return None
        ticket, heat = table.reserved.ticket, tournament.heat_in_play
        counting = [t for h in tournament.heats for t in h.tables if t.last_round is None]
        # A table that was given up, and plays on after all, counts to the end of its game (T3).
        tables = (
            counting if table.in_game and not tournament.is_over else heat.tables if heat else ()
        )
        if any(other.ticket == ticket for other in tables):
            stays = self.is_in or table.phase is Phase.OVER
            return None if stays else LeaveTable()
        # If we have not heard of this table, our copy of the tournament may be the stale one.
        return ReleaseTable(ticket) if self._evening.knows_ticket(ticket) else None

    def _table_to_play(self) -> HeatTable | None:
        tournament = under_way(self._evening)
        table = tournament and self.is_in and table_of(tournament, self._key)
        if not table or table.ticket == self._played or is_decided(self._evening, table):
            return None
        return table

    @property
    def _word(self) -> Entered | None:
        return self._evening.entrants.get(self._key)

    def _next_serial(self) -> int:
        return (self._word.serial if self._word else 0) + 1

    def _say(self, tournament: Tournament, name: str, since: int | None, origin: Origin) -> None:
        serial = self._next_serial()
        server, addresses = origin
        self._evening.add(Entered(tournament.id, self._key, name, serial, since, addresses, server))
