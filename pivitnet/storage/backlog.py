"""Writes that the store could not take yet, kept on disk so that they outlive their program.

They are a queue in a second SQLite file, which every process of a home shares, and which any of
them may replay. The store records how far it has taken the queue, so that no write runs twice.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgpack

from ..words import Why
from .connections import (
    TROUBLE,
    Statement,
    closed_on_error,
    commit,
    is_lasting,
    open_to_read,
    open_to_write,
)
from .schema import Unusable, check_format, create_tables
from .spares import FOLDER_NAME

FILE_NAME = "backlog.sqlite"

_TABLES = (
    # A backlog that was moved aside starts again at 1, so each has a random name.
    "CREATE TABLE backlog AS SELECT hex(randomblob(8)) AS name",
    "CREATE TABLE writes (number INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,"
    " sql TEXT NOT NULL, parameters BLOB NOT NULL)",
)


class WaitingWrite(NamedTuple):
    backlog: str
    number: int
    statement: Statement


class Backlog:
    """Its statements fit the store's format, so a migration to a later one must run them first."""

    def __init__(self, home: Path | None) -> None:
        self._path = home and home / FOLDER_NAME / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._last_removed = "", 0

    def add(self, statements: Mapping[object, Statement], wait_ms: int) -> bool:
        """Keep all or none, and return which. Each replaces an earlier one that has its key."""
        sql = "INSERT OR REPLACE INTO writes VALUES (NULL, ?, ?, ?)"
        rows = ((repr(key), text, msgpack.packb(args)) for key, (text, args) in statements.items())
        try:
            commit(self._opened(), ((sql, row) for row in rows), wait_ms)
        except TROUBLE:
            return False
        return True

    def oldest(self, most: int = -1) -> list[WaitingWrite]:
        """Read writes in the order in which they came. By default it reads them all."""
        try:
            if self._connection:
                return self._read(self._connection, most)
            if not (self._path and self._path.is_file()):
                return []
            with closing(open_to_read(self._path)) as connection:
                return self._read(connection, most)
        except (sqlite3.Error, Unusable) as error:
            if not is_lasting(error):
                raise
        except ValueError:
            pass
        raise Unusable(Why.BACKLOG_DAMAGED(path=str(self._path)))

    def remove(self, writes: Sequence[WaitingWrite]) -> None:
        """Drop writes that are stored, and all before them. Any that stay are never run again."""
        if writes:
            self._last_removed = writes[-1].backlog, writes[-1].number
            with suppress(*TROUBLE):
                sql = "DELETE FROM writes WHERE number <= ?"
                commit(self._opened(), [(sql, (writes[-1].number,))])

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _opened(self) -> sqlite3.Connection:
        assert self._path, "a user with no home has no store to wait for"
        if self._connection is None:
            with closed_on_error(open_to_write(self._path)) as connection:
                create_tables(connection, _TABLES)
            self._connection = connection
        return self._connection

    def _read(self, connection: sqlite3.Connection, most: int) -> list[WaitingWrite]:
        if not check_format(connection):  # It is still being made, or the disk had no room.
            return []
        sql = (
            "SELECT name, number, sql, parameters FROM writes CROSS JOIN backlog"
            " WHERE name != ? OR number > ? ORDER BY number LIMIT ?"
        )
        rows = connection.execute(sql, (*self._last_removed, most)).fetchall()
        return [
            WaitingWrite(name, n, (text, msgpack.unpackb(args))) for name, n, text, args in rows
        ]


def replay(store: sqlite3.Connection, writes: Sequence[WaitingWrite], wait_ms: int = 0) -> None:
    """Run the writes that a store has not had yet, in one transaction."""

    def statements() -> Iterator[Statement]:
        mark = f"backlog {writes[0].backlog}"
        sql = "SELECT coalesce(max(value), 0) FROM settings WHERE name = ?"
        (stored,) = store.execute(sql, (mark,)).fetchone()
        yield from (write.statement for write in writes if write.number > stored)
        yield (
            "INSERT OR REPLACE INTO settings VALUES (?, ?)",
            (mark, max(stored, writes[-1].number)),
        )

    if writes:
        commit(store, statements(), wait_ms)
