"""The SQLite file in `PIVIT_HOME`, which several processes share."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..core.evening.evening import Evening
from ..core.table.limits import BoundedDict
from ..net.codec import unpack
from ..net.shapes import Malformed
from ..words import ReasonError, Text, Why, system_cause
from .leftovers import Statement, leave, left_in, remove, replay
from .migration import CannotMigrateYet, OpenElsewhere, migrate, migrate_file
from .schema import FORMAT, Unusable, check_format, check_pages, create_tables
from .snapshot import snapshot
from .spares import Spares

FILE_NAME = "pivit.sqlite"

Statements = dict[object, Statement]
"""Statements are kept by what they write, so a later write replaces one that is still waiting."""

_T = TypeVar("_T")
_TROUBLE = (OSError, sqlite3.Error, Unusable, CannotMigrateYet)
_OPEN_WAIT_S = 0.25
_WRITE_WAIT_MS = 5
"""This wait is enough for another pivit's transaction. It is spent once, however long a lock is."""
_CLOSE_WAIT_MS = 1_000
_FIRST_RETRY_S, _SLOWEST_RETRY_S = 0.02, 1.0
_CHECKED_WHOLE_BYTES = 16 << 20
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
    """Trouble with the file never stops or delays play. It gives one warning.

    ==================================  ===================  ==========================
    The file                            Reads come from      Writes
    ==================================  ===================  ==========================
    works                               the file             are made at once
    opens, but is locked or full        the file             wait, and are tried again
    can be read but not opened          a copy in memory     the same, and go to the copy
    is old, and cannot be migrated yet  the copy, migrated   the same
    is damaged, newer, or has no home   an empty database    go only there
    ==================================  ===================  ==========================

    Writes that still wait at `close` are left beside the file, and run when it is next opened.
    """

    def __init__(
        self, folder: Path | None, warn: Callable[[Text], None], *, create: bool = True
    ) -> None:
        """Without `create` it is for reading, and a file that is missing or old stays so."""
        self.folder, self.spares = folder, Spares(folder)
        self.evenings: dict[str, Evening] = {}
        """The evenings that have been read, by party."""
        self.is_unreadable = False
        self._warn, self._has_warned, self._is_for_writing = warn, False, create
        self._path = folder and folder / FILE_NAME
        """The path is None once we have given up on the file."""
        self._is_copy = False
        self._unwritten: Statements = BoundedDict(_MOST_UNWRITTEN)
        self._spared: dict[tuple[str, bytes | None], bytes] = {}
        self._retry: asyncio.TimerHandle | None = None
        self._retry_s = _FIRST_RETRY_S
        self._connection = _in_memory()
        if self._path is None:
            self._has_warned = self.is_unreadable = True
            warn(Why.NO_HOME())
            return
        try:
            if create:
                self._use(_patiently(_open, self._path))
            elif self._path.exists():
                self._use(_open_for_reading(self._path))
        except _TROUBLE as error:
            self._fall_back(error)

    @property
    def is_behind(self) -> bool:
        """Whether writes are waiting for the file, or it has been given up on."""
        return self._path is None or bool(self._unwritten)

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
            self._complain(Unusable(Why.ROW_DAMAGED()), unsaved=False)
            return None

    def write(self, statements: Mapping[object, Statement]) -> bool:
        """Run statements in one transaction. Returns whether they are in the file yet."""
        if self._is_copy or self._path is None:
            with suppress(sqlite3.Error):
                _commit(self._connection, statements.values())
        for key, statement in statements.items():
            self._unwritten[key] = statement  # They run in the order in which they came.
        return self._retry is None and self._flush(_WRITE_WAIT_MS)

    def write_with_spare(
        self, statements: Statements, label: str, old: bytes | None, new: bytes
    ) -> None:
        """Until the statements are in the file, `spares` has `new`, for a later run to find."""
        is_kept = self._spared.get((label, old)) == new
        self._spared[label, old] = new
        if not self.write(statements) and not is_kept:
            self.spares.keep(label, old, new)

    def close(self) -> None:
        if self._unwritten:
            self._retry_s = _SLOWEST_RETRY_S
            self._flush(_CLOSE_WAIT_MS)
        if self._unwritten and self._path:
            leave(self._path.parent, self._unwritten.values())
            self._unwritten.clear()
        if self._retry:
            self._retry.cancel()
        self._connection.close()

    def _flush(self, wait_ms: int) -> bool:
        if self._retry:
            self._retry.cancel()
            self._retry = None
        if self._path is None:
            self._unwritten.clear()
            return False
        try:
            if self._is_copy:
                self._return_to_file(self._path)
            else:
                _commit(self._connection, self._unwritten.values(), wait_ms)
        except _TROUBLE as error:
            self._postpone(error)
            return False
        self._unwritten.clear()
        while self._spared:
            self.spares.forget(*self._spared.popitem()[0])
        self._retry_s = _FIRST_RETRY_S
        return True

    def _return_to_file(self, path: Path) -> None:
        connection = _open(path, is_checked=True)
        try:
            _commit(connection, self._unwritten.values())
        except sqlite3.Error:
            connection.close()
            raise
        self._use(connection)

    def _postpone(self, error: Exception) -> None:
        if _is_lasting(error):
            self._give_up(error)
            return
        # A lock that is soon released is ordinary, among processes that share a home.
        if not _is_busy(error) or self._retry_s >= _SLOWEST_RETRY_S:
            self._complain(error, unsaved=True)
        with suppress(RuntimeError):  # With no event loop, the next write tries again.
            self._retry = asyncio.get_running_loop().call_later(self._retry_s, self._flush, 0)
        self._retry_s = min(2 * self._retry_s, _SLOWEST_RETRY_S)

    def _fall_back(self, error: Exception) -> None:
        """Go on from a copy of the file, if it is sound."""
        self._connection.close()
        if self._path is None or _is_lasting(error):
            self._give_up(error)
            return
        try:
            image = snapshot(self._path) if self._path.exists() else b""
            self._use(_in_memory(image), is_copy=True)
            replay(self._connection, left_in(self._path.parent))
            _commit(self._connection, self._unwritten.values())
        except _TROUBLE as worse:
            self._give_up(worse)
            return
        if self._is_for_writing and not _is_busy(error):
            self._complain(error, unsaved=True)

    def _give_up(self, error: Exception) -> None:
        """Leave the file exactly as it is, from now on."""
        self._complain(error, unsaved=self._is_for_writing)
        self._path, self.is_unreadable = None, True
        self._use(_in_memory())

    def _use(self, connection: sqlite3.Connection, *, is_copy: bool = False) -> None:
        self._connection.close()
        self._connection, self._is_copy = connection, is_copy

    def _complain(self, error: Exception, *, unsaved: bool) -> None:
        if self.folder and not self._has_warned:
            self._has_warned = True
            path = self.folder / FILE_NAME
            advice = Why.STORE_UNWRITABLE if _has_contents(path) else Why.STORE_NOT_MADE
            why = advice if unsaved else Why.STORE_UNREADABLE
            self._warn(why(path=str(path), cause=cause_of(error)))


def _has_contents(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def cause_of(error: Exception) -> Text:
    return error.reason if isinstance(error, ReasonError) else system_cause(error)


def open_whole(path: Path) -> sqlite3.Connection:
    """Open all that is stored, for reading. It keeps its format, unless there are leftovers."""
    leftovers, stored = left_in(path.parent), _open_as_stored(path)
    if not leftovers:
        return stored
    with _closed_on_error(_current_copy(stored)) as copy:
        replay(copy, leftovers)
    return copy


def _open_as_stored(path: Path) -> sqlite3.Connection:
    """Open the file for reading, in whatever format it has, or else a copy of it in memory."""
    try:
        return _patiently(_connect, path)
    except sqlite3.Error as error:
        if _is_lasting(error):
            raise
    return _from_image(snapshot(path))


def _open_for_reading(path: Path) -> sqlite3.Connection:
    """A file of an earlier format stays so, and is read through a migrated copy in memory."""
    with _closed_on_error(open_whole(path)) as stored:
        if check_format(stored) == FORMAT:
            return stored
    return _current_copy(stored)


def _current_copy(stored: sqlite3.Connection) -> sqlite3.Connection:
    """A migrated copy in memory. It closes `stored`."""
    with closing(stored), _closed_on_error(_from_image(b"")) as copy:
        stored.backup(copy)
    return _made_current(copy)


def _patiently(open: Callable[[Path], sqlite3.Connection], path: Path) -> sqlite3.Connection:
    """SQLite's own timeout would not do, since changing the journal mode ignores it."""
    deadline_s = time.monotonic() + _OPEN_WAIT_S
    while True:
        try:
            return open(path)
        except _TROUBLE as error:
            if not _is_busy(error) or time.monotonic() > deadline_s:
                raise
            time.sleep(0.005)


def _open(path: Path, *, is_checked: bool = False) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    with _closed_on_error(_connect(path, is_checked=is_checked)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        create_tables(connection)
        migrate_file(connection, path)
        replay(connection, leftovers := left_in(path.parent))
    remove(leftovers)
    return connection


def _connect(path: Path, *, is_checked: bool = False) -> sqlite3.Connection:
    with _closed_on_error(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        check_format(connection)
        if not is_checked and path.stat().st_size < _CHECKED_WHOLE_BYTES:
            check_pages(connection)
    return connection


def _in_memory(image: bytes = b"") -> sqlite3.Connection:
    return _made_current(_from_image(image))


def _from_image(image: bytes) -> sqlite3.Connection:
    with _closed_on_error(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        if image:
            if not hasattr(connection, "deserialize"):
                raise Unusable(Why.SQLITE_TOO_OLD(version=sqlite3.sqlite_version))
            connection.deserialize(image)
            check_format(connection)
            check_pages(connection)
    return connection


def _made_current(copy: sqlite3.Connection) -> sqlite3.Connection:
    with _closed_on_error(copy):
        create_tables(copy)
        migrate(copy)
    return copy


@contextmanager
def _closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def _commit(
    connection: sqlite3.Connection, statements: Iterable[Statement], wait_ms: int = 0
) -> None:
    with connection:
        _begin(connection, wait_ms)
        for statement in statements:
            connection.execute(*statement)


def _begin(connection: sqlite3.Connection, wait_ms: int) -> None:
    deadline_s = time.perf_counter() + wait_ms / 1000
    while True:
        try:
            connection.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.Error as error:
            if not _is_busy(error) or time.perf_counter() >= deadline_s:
                raise
            time.sleep(0.001)


def _is_busy(error: Exception) -> bool:
    return isinstance(error, OpenElsewhere) or _code(error) == sqlite3.SQLITE_BUSY


def _is_lasting(error: Exception) -> bool:
    damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
    return isinstance(error, Unusable) or _code(error) in damage


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
