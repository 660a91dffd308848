"""Keeping the evenings in which a home has taken part."""

import time
from collections.abc import Iterator, Mapping, Sequence

from ..clock import now_ms
from ..core.evening.evening import Evening
from ..core.evening.keeping import Clocks, Dated, LastPlayed
from ..core.protocol.entries import Item, RoundScored
from ..core.protocol.outbox import LONG_AGO, NEVER
from ..net.codec import pack
from ..play.results.summary import Results, results_of
from .database import Database, Statements

CLOCKS = Clocks(now_ms, lambda: time.time_ns() // 1_000_000)


class StoredEvenings:
    """An `EveningStore`. Its rows are ordered by when they were written, never by a clock."""

    def __init__(self, database: Database, party: str) -> None:
        self._database, self._party = database, party

    def entries(self, evening_id: str) -> list[Dated]:
        sql = "SELECT body FROM entries WHERE party = ? AND evening = ?"
        return self._database.read_values(Dated, sql, self._party, evening_id)

    def save(self, evening_id: str, entries: Sequence[Dated]) -> None:
        sql, of = "INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?)", (self._party, evening_id)
        self._database.write({(*of, e.id): (sql, (*of, e.id, e.at_ms, pack(e))) for e in entries})

    def forget(self, evening_id: str, items: Mapping[str, Item]) -> None:
        games = {i.game_id.partition(" ")[0] for i in items.values() if isinstance(i, RoundScored)}
        if any(self._database.read("SELECT 1 FROM rounds WHERE game_id = ?", id) for id in games):
            return
        # Each statement has the key of the one that it undoes, which may still wait for the disk.
        of = self._party, evening_id
        sql = "DELETE FROM entries WHERE party = ? AND evening = ? AND id = ?"
        statements: Statements = {(*of, id): (sql, (*of, id)) for id in items}
        statements[of] = "DELETE FROM evenings WHERE party = ? AND id = ?", of
        self._database.write(statements)

    def take_part(self, evening_id: str, played_at_ms: int | None) -> None:
        sql, of = "INSERT OR REPLACE INTO evenings VALUES (?, ?, ?)", (self._party, evening_id)
        self._database.write({of: (sql, (*of, played_at_ms))})

    def come_back(self) -> None:
        """Make this the home's latest party, with the evening that was last its latest."""
        sql = "SELECT id, played_at_ms FROM evenings WHERE party = ? ORDER BY rowid DESC LIMIT 1"
        self.take_part(*next(iter(self._database.read(sql, self._party)), ("", None)))

    def last_played(self) -> LastPlayed | None:
        sql = "SELECT id, played_at_ms FROM evenings WHERE party = ? ORDER BY rowid DESC"
        for since, (evening_id, at_ms) in enumerate(self._database.read(sql, self._party)):
            if at_ms is not None:
                return LastPlayed(evening_id, at_ms, is_latest=not since)
        return None


def evening_of(database: Database, party: str) -> Evening:
    """A party's evening is shared by all who use one database, such as a peer and its guests."""
    if party not in database.evenings:
        database.evenings[party] = Evening(CLOCKS, StoredEvenings(database, party))
    return database.evenings[party]


def evening_results(database: Database) -> Iterator[Results]:
    """The results of each evening in which this home took part, with the latest first."""
    for party, id in database.read("SELECT party, id FROM evenings ORDER BY rowid DESC"):
        yield results_of({id: StoredEvenings(database, party).entries(id)})


def season_results(
    database: Database, since_s: float | None, until_s: float | None
) -> Iterator[Results]:
    """The results of each party in a span of time, beginning with this home's latest party."""
    since_ms = LONG_AGO if since_s is None else int(since_s * 1000)
    until_ms = NEVER if until_s is None else int(until_s * 1000)
    sql = (
        "SELECT evening FROM entries WHERE party = ? GROUP BY evening"
        " HAVING max(at_ms) >= ? AND min(at_ms) < ? ORDER BY max(rowid)"
    )
    parties = database.read("SELECT party FROM evenings GROUP BY party ORDER BY max(rowid) DESC")
    for (party,) in parties:
        ids, stored = database.read(sql, party, since_ms, until_ms), StoredEvenings(database, party)
        yield results_of({id: stored.entries(id) for (id,) in ids}, since_ms, until_ms)
