"""What one peer keeps, so that it can come back: promises, values and its player's draft grid."""

import time
from typing import NamedTuple

from ..core.discovery.resume import Past, unfinished
from ..core.evening.room import OVER_AFTER_MS
from ..core.protocol.outbox import Outbox, Record
from ..core.table.links import Key
from ..core.table.value import Table
from ..game.grid import Grid
from ..net.codec import pack, pack_record
from .database import Database
from .history import History

_RECORDS_KEPT_S = 7 * 24 * 3600
_RESUMABLE_S = 24 * 3600
"""Next week's party should not begin by waiting for the players of this one."""
_RECENT_S = 15 * 60
"""This is longer than a table waits for its players, and about as long as people would."""


class _Draft(NamedTuple):
    grid: Grid


class Store:
    def __init__(self, database: Database, owner: Key, party: str) -> None:
        self._database, self._owner, self._party = database, owner, party
        self._history = History(database, owner)
        expired_s = int(time.time()) - _RECORDS_KEPT_S
        expire = "DELETE FROM records WHERE saved_s < ?", (expired_s,)
        self._is_writable = database.write({"expire": expire})
        self._stale_mark = f"stale {owner} {party}"
        self._is_stale = bool(database.spares.find(self._stale_mark, None))
        """Whether the last run ended with records unwritten."""

    def records(self) -> list[Record]:
        sql = "SELECT body FROM records WHERE owner = ? AND party = ?"
        records = self._database.read_values(Record, sql, self._owner, self._party)
        return [r for r in records if not (self._is_stale and self._is_held_alone(r.table))]

    def _is_held_alone(self, table: Table) -> bool:
        """Whether a table would resume without asking its peers, who may know a newer value."""
        return table.views == ((self._owner,),) and len(table.peers) > 1

    def last_shown(self) -> Table | None:
        sql = "SELECT body FROM shown WHERE owner = ? AND party = ? AND saved_s > ?"
        since_s = time.time() - _RESUMABLE_S
        tables = self._database.read_values(Table, sql, self._owner, self._party, since_s)
        return next(iter(tables), None)

    def past(self) -> Past:
        sql = "SELECT 1 FROM shown WHERE owner = ? AND party = ? AND saved_s > ?"
        is_recent = self._database.read(sql, self._owner, self._party, time.time() - _RECENT_S)
        is_whole = self._is_writable and not self._is_stale
        return Past(self.records(), self.last_shown(), bool(is_recent), is_whole, self.expired())

    def expired(self) -> set[str]:
        """The ids of the tables that no guest is taken back to, since nobody else would come."""
        sql = "SELECT table_id FROM records WHERE owner = ? AND party = ? AND saved_s < ?"
        since_s = time.time() - OVER_AFTER_MS / 1000
        return {id for (id,) in self._database.read(sql, self._owner, self._party, since_s)}

    def save(self, out: Outbox) -> None:
        if not (out.records or out.shown or out.left or out.scored):
            return
        owner, party, now_s = self._owner, self._party, int(time.time())
        statements = self._history.statements(out)
        for table_id, record in out.records.items():
            if record is None:
                sql = "DELETE FROM records WHERE owner = ? AND table_id = ?"
                statements[owner, table_id] = sql, (owner, table_id)
            else:
                sql = (
                    "INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (owner, table_id)"
                    " DO UPDATE SET saved_s = excluded.saved_s, body = excluded.body"
                )
                body = pack_record(record, out)
                statements[owner, table_id] = sql, (owner, table_id, party, now_s, body)
        if out.left and (out.shown is None or out.shown.id == out.left):
            # A table that is kept for guests may not have been able to record that we left.
            sql = "DELETE FROM shown WHERE owner = ? AND party = ?"
            statements[owner, "shown"] = sql, (owner, party)
        elif out.shown:
            sql = "INSERT OR REPLACE INTO shown VALUES (?, ?, ?, ?)"
            statements[owner, "shown"] = sql, (owner, party, now_s, pack(out.shown))
        if out.records:
            self._database.write_with_spare(statements, self._stale_mark, None, b"stale")
        else:
            self._database.write(statements)

    def draft(self, round_id: str) -> Grid:
        sql = "SELECT body FROM drafts WHERE owner = ? AND round_id = ?"
        drafts = self._database.read_values(_Draft, sql, self._owner, round_id)
        return drafts[0].grid if drafts else {}

    def save_draft(self, round_id: str, grid: Grid) -> None:
        sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)"
        values = self._owner, round_id, pack(_Draft(grid))
        self._database.write({(self._owner, "draft"): (sql, values)})


def parties_with_a_game(database: Database, owner: Key) -> set[str]:
    """The tags of those at which this player has a game to return to."""
    tags = [tag for (tag,) in database.read("SELECT party FROM shown WHERE owner = ?", owner)]
    return {tag for tag in tags if unfinished(owner, Store(database, owner, tag).past())}
