"""The SQLite file in `PIVIT_HOME`, which several processes share."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..core.evening.evening import Evening
from ..core.table.limits import BoundedDict
from ..net.codec import unpack
from ..net.shapes import Malformed
from ..words import ReasonError, Text, Why, system_cause
from .backlog import Backlog, replay
from .connections import (
    TROUBLE,
    Statement,
    closed_on_error,
    commit,
    from_image,
    is_busy,
    is_lasting,
    open_to_read,
    open_to_write,
    patiently,
)
from .migration import migrate, migrate_file
from .schema import FORMAT, Unusable, check_format, create_tables
from .snapshot import snapshot
from .spares import Spares

FILE_NAME = "pivit.sqlite"

Statements = dict[object, Statement]
"""Statements are kept by what they write, so a later write replaces one that is still waiting."""

_T = TypeVar("_T")
_WRITE_WAIT_MS = 5
"""This wait is enough for another pivit's transaction. It is spent once, however long a lock is."""
_CLOSE_WAIT_MS = 1_000
_FIRST_RETRY_S, _SLOWEST_RETRY_S = 0.02, 1.0
_MOST_AT_ONCE = 256
"""A long backlog is stored this many writes at a time, with play in between."""
_MOST_UNWRITTEN = 4_096


def home() -> Path | None:
    """The store's folder, or None for a user who has no home folder, as in some containers."""
    try:
        if chosen := os.environ.get("PIVIT_HOME"):
            return Path(chosen).expanduser()
        import platformdirs  # Slow to import.

        folder = platformdirs.user_data_path("pivitnet", appauthor=False)
    except (RuntimeError, KeyError):
        return None
    return folder if folder.is_absolute() else None


class Database:
    """Trouble with the file never stops or delays play. Each warning is given once, until it ends.

    ==================================  ===================  ==========================
    The file                            Reads come from      Writes
    ==================================  ===================  ==========================
    works                               the file             are made at once
    opens, but is locked or full        the file             wait, and are tried again
    can be read but not opened          a copy in memory     the same, and go to the copy
    is old, and cannot be migrated yet  the copy, migrated   the same
    is damaged, newer, or has no home   an empty database    go only there
    ==================================  ===================  ==========================

    Writes wait in the `Backlog`, or in memory while the disk will not take that either.
    """

    def __init__(
        self, folder: Path | None, warn: Callable[[Text], None], *, create: bool = True
    ) -> None:
        """Without `create` it is for reading, and a file that is missing or old stays so."""
        self.folder, self.spares = folder, Spares(folder)
        self.evenings: dict[str, Evening] = {}
        """The evenings that have been read, by party."""
        self.is_unreadable = False
        self._warn, self._warned, self._is_for_writing = warn, set[Why](), create
        self._path = folder and folder / FILE_NAME
        """The path is None once we have given up on the file."""
        self._is_copy = False
        self._unwritten: Statements = BoundedDict(_MOST_UNWRITTEN)
        self._backlog, self._has_backlog = Backlog(folder), False
        self._spared: set[tuple[str, bytes | None]] = set()
        self._retry: asyncio.TimerHandle | None = None
        self._retry_s = _FIRST_RETRY_S
        self._connection = _in_memory()
        if (path := self._path) is None:
            self.is_unreadable = True
            warn(Why.NO_HOME())
            return
        try:
            if create:
                self._use(patiently(lambda: self._open(path)))
            elif path.exists():
                self._use(_open_for_reading(path))
        except TROUBLE as error:
            self._fall_back(error)

    @property
    def is_behind(self) -> bool:
        """Whether writes are waiting for the file, or it has been given up on."""
        return self._path is None or self._has_backlog or bool(self._unwritten)

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            self._fall_back(error)
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            self._give_up(error)
            return []

    def read_values(self, shape: type[_T], sql: str, *values: object) -> list[_T]:
        """Run a query for one column of bodies, and unpack them."""
        unpacked = (self.unpacked(body, shape) for (body,) in self.read(sql, *values))
        return [value for value in unpacked if value is not None]

    def unpacked(self, body: bytes, shape: type[_T]) -> _T | None:
        try:
            return unpack(body, shape)
        except Malformed:
            self._complain(Why.STORE_UNREADABLE, Unusable(Why.ROW_DAMAGED()))
            return None

    def write(self, statements: Mapping[object, Statement]) -> bool:
        """Run statements in one transaction. Returns whether they will outlive the process."""
        if self._is_copy or self._path is None:
            with suppress(sqlite3.Error):
                commit(self._connection, statements.values())
        was_refused = bool(self._unwritten)
        for key, statement in statements.items():
            self._unwritten[key] = statement  # They run in the order in which they came.
        if self._retry is None:
            self._flush(_WRITE_WAIT_MS)
        elif not was_refused:
            self._add_to_backlog(_WRITE_WAIT_MS)
        return self._path is not None and not self._unwritten

    def write_with_spare(
        self, statements: Statements, label: str, old: bytes | None, new: bytes
    ) -> None:
        """Until reads find the statements, `spares` has `new`. So has a later run, if it must."""
        self._spared.add((label, old))
        is_on_disk = self.write(statements)
        if self.is_behind:
            self.spares.keep(label, old, new, for_later_runs=not is_on_disk)

    def close(self) -> None:
        if self.is_behind:
            self._retry_s = _SLOWEST_RETRY_S
            self._flush(_CLOSE_WAIT_MS)
        if self._retry:
            self._retry.cancel()
        self._backlog.close()
        self._connection.close()

    def _open(self, path: Path, *, is_checked: bool = False) -> sqlite3.Connection:
        """Open the file, and store all that waits for it."""
        with closed_on_error(open_to_write(path, is_checked=is_checked)) as connection:
            create_tables(connection)
            migrate_file(connection, path)
            while self._store_some_backlog(connection):
                pass
            if self._unwritten:
                commit(connection, self._unwritten.values())
        return connection

    def _flush(self, wait_ms: int) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
        if self._path is None:
            self._unwritten.clear()
            return
        try:
            if self._is_copy:
                self._use(self._open(self._path, is_checked=True))
            elif self._has_backlog and self._store_some_backlog(self._connection, wait_ms):
                self._retry_s = _FIRST_RETRY_S
                self._postpone(wait_ms)
                return
            else:
                commit(self._connection, self._unwritten.values(), wait_ms)
        except TROUBLE as error:
            self._cannot_write(error, wait_ms)
            return
        self._unwritten.clear()
        while self._spared:
            self.spares.forget(*self._spared.pop())
        if self._warned - {Why.STORE_UNREADABLE}:
            self._warned &= {Why.STORE_UNREADABLE}
            self._warn(Why.STORE_MENDED(path=str(self._path)))
        self._retry_s = _FIRST_RETRY_S

    def _store_some_backlog(self, store: sqlite3.Connection, wait_ms: int = 0) -> bool:
        """Store its oldest writes, and return whether more may wait."""
        writes = self._backlog.oldest(_MOST_AT_ONCE)
        replay(store, writes, wait_ms)
        self._backlog.remove(writes)
        self._has_backlog = len(writes) == _MOST_AT_ONCE
        return self._has_backlog

    def _add_to_backlog(self, wait_ms: int) -> None:
        if self._unwritten and self._backlog.add(self._unwritten, wait_ms):
            self._unwritten.clear()
            self._has_backlog = True

    def _cannot_write(self, error: Exception, wait_ms: int) -> None:
        if is_lasting(error):
            self._give_up(error)
            return
        # A lock that is soon released is ordinary, among processes that share a home.
        is_ordinary = is_busy(error) and self._retry_s < _SLOWEST_RETRY_S
        self._postpone(wait_ms)
        if not is_ordinary:
            self._complain(self._advice(is_kept=not self._unwritten), error)

    def _postpone(self, wait_ms: int) -> None:
        self._add_to_backlog(wait_ms)
        with suppress(RuntimeError):  # With no event loop, the next write tries again.
            self._retry = asyncio.get_running_loop().call_later(self._retry_s, self._flush, 0)
        self._retry_s = min(2 * self._retry_s, _SLOWEST_RETRY_S)

    def _fall_back(self, error: Exception) -> None:
        """Go on from a copy of the file, if it is sound."""
        self._connection.close()
        if self._path is None or is_lasting(error):
            self._give_up(error)
            return
        try:
            waiting = self._backlog.oldest()
            image = snapshot(self._path) if self._path.exists() else b""
            self._use(_in_memory(image), is_copy=True)
            replay(self._connection, waiting)
            commit(self._connection, self._unwritten.values())
        except TROUBLE as worse:
            self._give_up(worse)
            return
        if self._is_for_writing and not is_busy(error):
            is_kept = self._backlog.add({}, _WRITE_WAIT_MS)  # This finds out whether it would be.
            self._complain(self._advice(is_kept=is_kept), error)

    def _give_up(self, error: Exception) -> None:
        """Leave the file exactly as it is, from now on."""
        self._complain(self._advice(is_kept=False), error)
        self._path, self.is_unreadable = None, True
        self._use(_in_memory())

    def _use(self, connection: sqlite3.Connection, *, is_copy: bool = False) -> None:
        self._connection.close()
        self._connection, self._is_copy = connection, is_copy

    def _advice(self, *, is_kept: bool) -> Why:
        """What to say of trouble with the file, given whether the backlog is taking its writes."""
        if not (self._is_for_writing and self.folder):
            return Why.STORE_UNREADABLE
        if is_kept:
            return Why.STORE_WAITS
        return (
            Why.STORE_UNWRITABLE if _has_contents(self.folder / FILE_NAME) else Why.STORE_NOT_MADE
        )

    def _complain(self, why: Why, error: Exception) -> None:
        if self.folder and why not in self._warned:
            self._warned.add(why)
            self._warn(why(path=str(self.folder / FILE_NAME), cause=cause_of(error)))


def _has_contents(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def cause_of(error: Exception) -> Text:
    return error.reason if isinstance(error, ReasonError) else system_cause(error)


def open_whole(path: Path) -> sqlite3.Connection:
    """Open all that is stored, for reading. It keeps its format, unless writes wait for it."""
    # In the other order, a write that is stored in between would be found in neither.
    waiting, stored = Backlog(path.parent).oldest(), open_to_read(path)
    if not waiting:
        return stored
    with closed_on_error(_current_copy(stored)) as copy:
        replay(copy, waiting)
    return copy


def _open_for_reading(path: Path) -> sqlite3.Connection:
    """A file of an earlier format stays so, and is read through a migrated copy in memory."""
    with closed_on_error(open_whole(path)) as stored:
        if check_format(stored) == FORMAT:
            return stored
    return _current_copy(stored)


def _current_copy(stored: sqlite3.Connection) -> sqlite3.Connection:
    """A migrated copy in memory. It closes `stored`."""
    with closing(stored), closed_on_error(from_image(b"")) as copy:
        stored.backup(copy)
    return _made_current(copy)


def _in_memory(image: bytes = b"") -> sqlite3.Connection:
    return _made_current(from_image(image))


def _made_current(copy: sqlite3.Connection) -> sqlite3.Connection:
    with closed_on_error(copy):
        create_tables(copy)
        migrate(copy)
    return copy
