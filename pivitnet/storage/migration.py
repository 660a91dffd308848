"""Turning a store of format 1, which releases 1.0.0 and 1.1.0 wrote, into one of format 2.

Nothing else knows the old shapes. The steps work on plain SQL and raw msgpack, and import none of
the classes that are stored, so they stay as they are when those change.
"""

import math
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgpack

from ..words import ReasonError, Why
from .copies import write_copy
from .schema import FORMAT, check_format

OLD_FORMAT = 1
COPY_NAME = f"pivit.format-{OLD_FORMAT}.sqlite"
"""The store as it was before its migration, which an earlier release can still open."""

_SPARE_BYTES = 1 << 18
_BETWEEN_EVENINGS_MS = 6 * 3600 * 1000
_ROUNDS = 4
"""The most in a heat, for a tournament that had no such limit."""
_SEATS, _REVISION, _MODERATION = 12, 18, 21
"""Places in a table of format 1. One that release 1.0.0 wrote ends before the revision."""
_OUTCOME, _REMOVED = 3, 3
"""Places in a seat, and in a table's moderation."""

_Raw = tuple[Any, ...]


class CannotMigrateYet(ReasonError):
    """The file is as it was, and a later try may succeed."""


class OpenElsewhere(CannotMigrateYet):
    """Another process has the file open, and may go on writing rows of the old format."""


def migrate_file(connection: sqlite3.Connection, path: Path) -> None:
    """Keep a copy of an old file, and then migrate it. After an error, close the connection.

    The file must be in WAL mode, where every connection holds a shared lock for as long as it is
    open. So the exclusive lock proves that no earlier release is running on this home.
    """
    if check_format(connection) != OLD_FORMAT:
        return
    _check_room(connection, path.parent)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        connection.executescript("BEGIN IMMEDIATE; COMMIT")  # In this mode the lock stays.
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise OpenElsewhere(Why.STORE_OPEN_ELSEWHERE()) from None
        raise
    if check_format(connection) == OLD_FORMAT:
        write_copy(connection, path.with_name(COPY_NAME), path.with_name(f".{COPY_NAME}.part"))
        migrate(connection)
    connection.execute("PRAGMA locking_mode = NORMAL")
    check_format(connection)  # The lock is released at the end of the next read.


def migrate(connection: sqlite3.Connection) -> None:
    """Migrate an old database in one transaction, so that it never holds both formats."""
    if check_format(connection) == OLD_FORMAT:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in _STEPS:
                step(connection)
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _check_room(connection: sqlite3.Connection, folder: Path) -> None:
    """The copy and the transaction each take up to the store's size, so ask before beginning."""
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    needed = 2 * connection.execute(sql).fetchone()[0] + _SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise CannotMigrateYet(Why.NO_ROOM_TO_UPGRADE(megabytes=math.ceil(needed / 1e6)))


def _add_the_tables_of_release_1_1_0(connection: sqlite3.Connection) -> None:
    for statement in (
        "CREATE TABLE IF NOT EXISTS sittings (owner TEXT, origin TEXT, first_deal INTEGER,"
        " body BLOB NOT NULL, PRIMARY KEY (owner, origin, first_deal))",
        "CREATE TABLE IF NOT EXISTS evenings (party TEXT, id TEXT, at_ms INTEGER NOT NULL,"
        " body BLOB NOT NULL, PRIMARY KEY (party, id))",
        "CREATE TABLE IF NOT EXISTS sanctions (kind TEXT, key TEXT, name TEXT NOT NULL,"
        " PRIMARY KEY (kind, key))",
    ):
        connection.execute(statement)


def _drop_the_count_of_runs(connection: sqlite3.Connection) -> None:
    for statement in (
        "ALTER TABLE identities RENAME TO old_identities",
        "CREATE TABLE identities (name TEXT, slot INTEGER, secret BLOB NOT NULL,"
        " PRIMARY KEY (name, slot))",
        "INSERT INTO identities SELECT name, slot, secret FROM old_identities",
        "DROP TABLE old_identities",
    ):
        connection.execute(statement)


def _convert_stored_tables(connection: sqlite3.Connection) -> None:
    _convert_bodies(connection, "records", lambda record: _with(record, 1, _table(record[1])))
    _convert_bodies(connection, "shown", _table)
    _convert_bodies(connection, "rounds", _table)


def _tell_evenings_apart(connection: sqlite3.Connection) -> None:
    """A party's entries were one list. A long gap in it now divides one evening from the next."""
    for statement in (
        "ALTER TABLE evenings RENAME TO old_entries",
        "CREATE TABLE evenings (party TEXT, id TEXT, played_at_ms INTEGER,"
        " PRIMARY KEY (party, id))",
        "CREATE TABLE entries (party TEXT, evening TEXT, id TEXT, at_ms INTEGER NOT NULL,"
        " body BLOB NOT NULL, PRIMARY KEY (party, evening, id))",
    ):
        connection.execute(statement)
    for party in _parties_with_the_latest_last(connection):
        sql = "SELECT id, at_ms, body FROM old_entries WHERE party = ? ORDER BY at_ms, id"
        evenings: list[list[tuple[str, int, bytes]]] = []
        for id, at_ms, body in connection.execute(sql, (party,)):
            if not evenings or at_ms - evenings[-1][-1][1] >= _BETWEEN_EVENINGS_MS:
                evenings.append([])
            evenings[-1].append((id, at_ms, body))
        for rows in evenings:
            of, convert = (party, rows[0][0]), _EntryConverter().convert
            new = [(*of, id, at_ms, _converted(body, convert)) for id, at_ms, body in rows]
            connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", new)
            connection.execute("INSERT INTO evenings VALUES (?, ?, ?)", (*of, rows[-1][1]))
        if not evenings:
            connection.execute("INSERT INTO evenings VALUES (?, '', NULL)", (party,))
    connection.execute("DROP TABLE old_entries")


def _parties_with_the_latest_last(connection: sqlite3.Connection) -> list[str]:
    """As in the old `stats --party`, the latest party is the one at which the home last sat."""
    sql = "SELECT party FROM old_entries GROUP BY party ORDER BY max(rowid)"
    parties = [party for (party,) in connection.execute(sql)]
    sql = "SELECT party FROM shown ORDER BY saved_s DESC, rowid DESC LIMIT 1"
    latest = [party for (party,) in connection.execute(sql)]
    return [party for party in parties if party not in latest] + latest


class _EntryConverter:
    """Takes one evening's entries, oldest first. Their ids stay, since nothing reads into those."""

    def __init__(self) -> None:
        self._tournament_ids: list[str] = []
        self._games: dict[str, list[set[str]]] = defaultdict(list)
        """The players of each game that has an id, by that id."""

    def convert(self, dated: _Raw) -> _Raw:
        at_ms, id, item = dated
        if item["kind"] == "round_scored":
            item |= self._additions_to_a_result(item["game_id"], item["scores"])
        elif item["kind"] == "tournament":
            if item["id"] not in self._tournament_ids:
                self._tournament_ids.append(item["id"])
            item |= {"turn": self._tournament_ids.index(item["id"]) + 1, "round_count": _ROUNDS}
        elif item["kind"] == "bid":
            item["tournament_id"] = "".join(self._tournament_ids[-1:])
        return at_ms, id, item

    def _additions_to_a_result(self, game_id: str, scores: _Raw) -> dict[str, object]:
        """Two forks could each begin a game with one id. Those had no player in common."""
        keys, games = {key for key, *_ in scores}, self._games[game_id]
        number = next((n for n, players in enumerate(games) if players & keys), len(games))
        if number == len(games):
            games.append(set())
        games[number] |= keys
        present = sum(rounds for _, _, (_, rounds, *_), is_bot in scores if not is_bot)
        return {"game_id": f"{game_id} {number}" if number else game_id, "present": present}


_STEPS = (
    _add_the_tables_of_release_1_1_0,
    _drop_the_count_of_runs,
    _convert_stored_tables,
    _tell_evenings_apart,
)
"""The steps run in this order, and none of them commits."""


def _convert_bodies(
    connection: sqlite3.Connection, table: str, convert: Callable[[_Raw], object]
) -> None:
    """Rewrite each body in its own row."""
    connection.create_function("converted", 1, lambda body: _converted(body, convert))
    connection.execute(f"UPDATE {table} SET body = converted(body)")


def _converted(body: bytes, convert: Callable[[_Raw], object]) -> bytes:
    """A damaged body is left as it is, for its reader to warn of."""
    try:
        return msgpack.packb(convert(msgpack.unpackb(body, use_list=False, strict_map_key=False)))
    except (ValueError, TypeError, LookupError, AttributeError):
        return body


def _table(table: _Raw) -> _Raw:
    """A table loses its revision, and each of its outcomes is given in one way instead of two."""
    table = _with(table, _SEATS, tuple(map(_seat, table[_SEATS])))
    if len(table) > _MODERATION and (moderation := table[_MODERATION]):
        removed = {
            key: (error, reason or english, stick)
            for key, (error, english, stick, reason) in moderation[_REMOVED].items()
        }
        table = _with(table, _MODERATION, _with(moderation, _REMOVED, removed))
    return table[:_REVISION] + table[_REVISION + 1 :]


def _seat(seat: _Raw) -> _Raw:
    """A seat's last outcome keeps its English, which is all that release 1.0.0 stored.

    It only answers a retry, so nobody will read it. And plain text, unlike the code of a reason,
    stays readable in every later release.
    """
    error, english, stick, *_ = seat[_OUTCOME]
    return _with(seat, _OUTCOME, (error, english, stick))


def _with(record: _Raw, place: int, value: object) -> _Raw:
    return (*record[:place], value, *record[place + 1 :])
