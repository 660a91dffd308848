"""Turning a store of format 1, which releases 1.0.0 and 1.1.0 wrote, into one of format 2.

Nothing else knows the old shapes. The steps work on plain SQL and raw msgpack, and import none of
the classes that are stored, so they stay as they are when those change.
"""

import math
import shutil
import sqlite3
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
        "CREATE INDEX IF NOT EXISTS evenings_by_time ON evenings (party, at_ms)",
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


_STEPS = (_add_the_tables_of_release_1_1_0, _drop_the_count_of_runs, _convert_stored_tables)
"""They run in this order, and none of them commits."""


def _convert_bodies(
    connection: sqlite3.Connection, table: str, convert: Callable[[_Raw], object]
) -> None:
    """Rewrite each body in its own row. A damaged one is left, for its reader to warn of."""

    def converted(body: bytes) -> bytes:
        try:
            old = msgpack.unpackb(body, use_list=False, strict_map_key=False)
            return msgpack.packb(convert(old))
        except (ValueError, TypeError, LookupError, AttributeError):
            return body

    connection.create_function("converted", 1, converted)
    connection.execute(f"UPDATE {table} SET body = converted(body)")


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
