"""What follows from a tournament's value and the results: who is in, who leads, who sits where."""

from fractions import Fraction
from hashlib import blake2s

from ..protocol.entries import Entered, HeatTable, RoundScored, Score, Tournament
from ..protocol.outbox import NEVER
from ..table.links import Address, Key
from ..table.value import Reservation, Tally
from .evening import Evening
from .results import one_history
from .standings import Standings, distinct_names, standings

FINALISTS = 4

ENDING_SHOWN_MS = 60_000
"""The podium, or word that a tournament was stopped, has every screen for this long."""


def under_way(evening: Evening) -> Tournament | None:
    tournament = evening.tournament
    return tournament if tournament and not tournament.is_over else None


def is_in(tournament: Tournament, entrant: Entered | None) -> bool:
    """Whether a player has entered, and has neither withdrawn nor been dropped since."""
    return bool(entrant and (entrant.since or 0) > tournament.dropped.get(entrant.key, 0))


def entrants_in(evening: Evening) -> list[Entered]:
    tournament = evening.tournament
    return [e for e in evening.entrants.values() if tournament and is_in(tournament, e)]


def still_in(evening: Evening, table: HeatTable) -> list[Key]:
    tournament, entrants = evening.tournament, evening.entrants
    return [key for key in table.keys if tournament and is_in(tournament, entrants.get(key))]


def names_of(evening: Evening) -> dict[Key, str]:
    """Each entrant's label."""
    names = {key: entrant.name for key, entrant in evening.entrants.items()}
    return distinct_names(names, evening.labels.latest)


def table_of(tournament: Tournament, key: Key) -> HeatTable | None:
    """A player's table in the heat that is being played."""
    tables = heat.tables if (heat := tournament.heat_in_play) else ()
    return next((table for table in tables if key in table.keys), None)


def openers_of(evening: Evening, but_for: Key) -> list[Address]:
    """Where the heat's tables are opened. Without beacons, nothing else leads to them."""
    heat = evening.tournament and evening.tournament.heat_in_play
    tables = heat.tables if heat else ()
    return [address for table in tables if table.opener != but_for for address in table.addresses]


def reservation_of(tournament: Tournament, table: HeatTable) -> Reservation:
    return Reservation(table.ticket, table.keys, tournament.round_count)


def seed_of(tournament: Tournament, table: HeatTable) -> int | None:
    """With a seed, each table of each heat still has deals of its own."""
    if tournament.seed is None:
        return None
    tables = [other.ticket for heat in tournament.heats for other in heat.tables]
    return tournament.seed + tables.index(table.ticket)


def rounds_at(evening: Evening, table: HeatTable) -> list[RoundScored]:
    """The rounds that count at a table. Of the two games of a table opened twice, only one does."""
    last = NEVER if table.last_round is None else table.last_round
    results = [result for result in evening.results_at(table.ticket) if result.round <= last]
    history = one_history(results)
    return [result for result in history if result.game_id == history[-1].game_id]


def is_decided(evening: Evening, table: HeatTable) -> bool:
    """Whether the game that counts has a winner. A larger fork may yet turn out to count."""
    return any(result.ends_the_game for result in rounds_at(evening, table))


def is_won_for_good(evening: Evening, table: HeatTable) -> bool:
    """Whether it was won in front of so many of its players that no other fork can have more."""
    needed = len(still_in(evening, table)) // 2 + 1
    return any(r.ends_the_game and r.present >= needed for r in rounds_at(evening, table))


def ranking(evening: Evening, tournament: Tournament) -> Standings:
    """Everyone who is in or has played: the finalists as they finished, and then the rest.

    A finalist who has withdrawn or been dropped comes after those who are still in.

    It goes by wins, then points, then the sum of their shares of their tables' points, then the
    best time. A last tie is drawn by lot, which every machine draws alike.
    """
    names = names_of(evening)
    scores = [Score(e.key, e.name, Tally()) for e in entrants_in(evening)]
    shares: dict[Key, Fraction] = {}
    finalists = still_in(evening, tournament.final) if tournament.final else []
    final = dict.fromkeys(tournament.final.keys if tournament.final else (), (0, 0))
    for heat in tournament.heats:
        for table in heat.tables:
            lines = _lines_at(evening, table)
            total = sum(line.tally.points for line in lines) or 1
            for key, _, tally, _ in lines:
                shares[key] = shares.get(key, Fraction()) + Fraction(tally.points, total)
                if heat.is_final:
                    final[key] = -tally.wins, -tally.points
            scores += lines

    def place(line: Score) -> tuple[object, ...]:
        key, _, (points, _, wins, best_ms), _ = line
        lot = blake2s(f"{tournament.id} {key}".encode()).digest()
        in_the_final = key != tournament.champion, key not in finalists, final.get(key, (1, 0))
        return *in_the_final, -wins, -points, -shares.get(key, 0), best_ms or NEVER, lot

    return tuple(sorted(standings(scores, names), key=place))


def _lines_at(evening: Evening, table: HeatTable) -> Standings:
    return standings(score for result in rounds_at(evening, table) for score in result.scores)
