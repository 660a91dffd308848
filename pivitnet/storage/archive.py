"""What is kept for good: finished rounds, practice times, and a few settings.

Rounds that were scored while a player was down are filled in from a table's running tallies. Their
growth between the player's sitting down and the last that the player saw is all that was scored in
that time. What the stored rounds do not explain was missed.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..core.evening.results import key_for, scores_of, tallied_scores
from ..core.evening.standings import Standings, standings, unexplained
from ..core.protocol.entries import Score
from ..core.protocol.outbox import Outbox
from ..core.table.links import Key
from ..core.table.opening import is_load_test
from ..core.table.value import Table, Tally
from ..game.round import PLAYING
from ..net.codec import pack
from .database import Database, Statements


class Checkpoint(NamedTuple):
    deals: int
    """The deals that had been played out."""
    tallies: Mapping[Key, tuple[str, Tally]]

    @classmethod
    def of(cls, table: Table) -> "Checkpoint":
        return cls(table.deals - (table.phase in PLAYING), table.tallies)


class Sitting(NamedTuple):
    """One player's time at a table and its forks, through any outages, until they leave."""

    origin: str
    first: Checkpoint
    last: Checkpoint
    table_id: str
    game_id: str
    """The game's id, like the table's, is the one that the player last saw."""
    has_left: bool = False

    def goes_on_at(self, table: Table) -> bool:
        """Whether the sitting continues, as it does from one fork of a game to another."""
        is_same_game = table.game_id == self.game_id or table.deals < self.last.deals
        changes_fork = table.id != self.table_id and is_same_game
        return table.origin == self.origin and (changes_fork or not self.has_left)

    def covers(self, table: Table) -> bool:
        return table.origin == self.origin and self.first.deals < table.deals <= self.last.deals


def merged(sittings: Iterable[Sitting]) -> Iterator[Sitting]:
    """Join sittings that overlap, which come from players who share a home and a table."""
    current = None
    for sitting in sorted(sittings, key=lambda s: (s.origin, s.first.deals)):
        if current is None:
            current = sitting
        elif current.origin != sitting.origin or current.last.deals <= sitting.first.deals:
            yield current
            current = sitting
        elif sitting.last.deals > current.last.deals:
            current = current._replace(last=sitting.last)
    if current:
        yield current


def missed(sitting: Sitting, rounds: Iterable[Table]) -> list[Score]:
    """What each player earned in the sitting, beyond what those stored rounds show."""
    seen = [table for table in rounds if sitting.covers(table)]
    if len(seen) >= sitting.last.deals - sitting.first.deals:
        return []
    known = tallied_scores(sitting.origin, sitting.first.tallies)
    known += (score for table in seen for score in scores_of(table))
    return unexplained(tallied_scores(sitting.origin, sitting.last.tallies), known)


PRACTICE_KEY = Key("you")


class StoredRound(NamedTuple):
    saved_s: int
    table: Table
    """The table as it stood at the score."""


class Totals(NamedTuple):
    standings: Standings
    missed_rounds: int
    """These rounds were scored while our player was down, so they count but are not stored."""


def round_statements(scored: Iterable[Table]) -> Statements:
    """Every peer that shares the file stores the same round, and the first one counts."""
    sql, now_s = "INSERT OR IGNORE INTO rounds VALUES (?, ?, ?, ?)", int(time.time())
    statements: Statements = {}
    for table in scored:
        if table.game:
            key = table.game_id, table.game.round.number
            statements["round", table.id, *key] = (
                sql,
                (*key, now_s, pack(table._replace(chat=(), tallies={}))),
            )
    return statements


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, out: Outbox) -> None:
        if out.scored:
            self._database.write(round_statements(out.scored))

    def has_any_play(self) -> bool:
        sql = "SELECT 1 FROM rounds UNION ALL SELECT 1 FROM practice LIMIT 1"
        return bool(self._database.read(sql))

    def game_ids(self) -> list[str]:
        """The ids of the stored games, oldest first."""
        sql = "SELECT game_id FROM rounds GROUP BY game_id ORDER BY max(rowid)"
        return [game_id for (game_id,) in self._database.read(sql)]

    def rounds(self, game_id: str) -> Iterator[StoredRound]:
        sql = "SELECT saved_s, body FROM rounds WHERE game_id = ? ORDER BY number"
        for saved_s, body in self._database.read(sql, game_id):
            if table := self._database.unpacked(body, Table):
                yield StoredRound(saved_s, table)

    def totals(self, since_s: float = 0) -> Totals:
        """Everyone's record. Only one table's rounds are in memory at a time."""
        stored_sittings = self._database.read_values(
            Sitting, "SELECT body FROM sittings ORDER BY rowid"
        )
        sittings: dict[str, list[Sitting]] = defaultdict(list)
        for sitting in merged(stored_sittings):
            sittings[sitting.origin].append(sitting)
        game_ids: dict[str, list[str]] = defaultdict(list)
        for game_id in self.game_ids():
            game_ids[game_id.rpartition("-")[0]].append(game_id)
        scores: list[Score] = []
        missed_rounds = 0
        for origin in {**game_ids, **sittings}:
            stored = [round for id in game_ids[origin] for round in self.rounds(id)]
            rounds = [table for saved_s, table in stored if not is_load_test(table)]
            recent = [t for saved_s, t in stored if saved_s >= since_s and not is_load_test(t)]
            scores += (s for table in recent for s in scores_of(table) if s.tally != Tally())
            # A missed round has no time of its own, so it goes with the rest of its table's.
            if not since_s or 0 < len(recent) == len(rounds):
                for gap in filter(None, (missed(s, rounds) for s in sittings[origin])):
                    scores += gap
                    missed_rounds += max(score.tally.rounds for score in gap)
        keys = {score.key for score in scores}
        for sitting in stored_sittings:  # They have the latest names.
            named = tallied_scores(sitting.origin, sitting.last.tallies)
            scores += (score._replace(tally=Tally()) for score in named if score.key in keys)
        return Totals(standings(_with_lasting_keys(scores)), missed_rounds)

    def best_times_ms(self, name: str, young: bool, most: int) -> list[int]:
        sql = "SELECT time_ms FROM practice WHERE name = ? AND young = ? ORDER BY time_ms LIMIT ?"
        return [time_ms for (time_ms,) in self._database.read(sql, name, young, most)]

    def add_time(self, name: str, young: bool, time_ms: int) -> None:
        values = name, young, int(time.time()), time_ms
        self._database.write({values: ("INSERT INTO practice VALUES (?, ?, ?, ?)", values)})

    def setting(self, name: str) -> bytes | None:
        rows = self._database.read("SELECT value FROM settings WHERE name = ?", name)
        return bytes(rows[0][0]) if rows else None

    def settle(self, name: str, value: bytes) -> bytes:
        """Store a setting unless it has a value already, and return the value that stands.

        A value of up to 64 bytes outlives the process even on a full disk.
        """
        if (stored := self.setting(name)) is not None:
            return stored
        value = self._database.spares.find(name, None) or value
        statement = "INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, value)
        self._database.write_with_spare({name: statement}, name, None, value)
        return self.setting(name) or value


def _with_lasting_keys(scores: list[Score]) -> Iterator[Score]:
    """A bot, a player in practice and one who left before a score are known only by name."""

    def has_none(score: Score) -> bool:
        return score.is_bot or score.key in (PRACTICE_KEY, key_for(score.name))

    by_name = {score.name: score.key for score in scores if not has_none(score)}
    for score in scores:
        key = (not score.is_bot and by_name.get(score.name)) or key_for(score.name)
        yield score._replace(key=key) if has_none(score) else score
