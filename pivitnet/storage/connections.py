"""Opening SQLite files that other processes share, and telling their errors apart."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..words import Why
from .migration import CannotMigrateYet, OpenElsewhere
from .schema import Unusable, check_format, check_pages
from .snapshot import snapshot

Statement = tuple[str, Sequence[object]]

TROUBLE = (OSError, sqlite3.Error, Unusable, CannotMigrateYet)
_OPEN_WAIT_S = 0.25
_CHECKED_WHOLE_BYTES = 16 << 20


def open_to_write(path: Path, *, is_checked: bool = False) -> sqlite3.Connection:
    """Open a file, or make one that only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    with closed_on_error(_connect(path, is_checked=is_checked)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
    return connection


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a file in whatever format it has, or else a copy of it in memory."""
    try:
        return patiently(lambda: _connect(path))
    except sqlite3.Error as error:
        if is_lasting(error):
            raise
    return from_image(snapshot(path))


def patiently(open: Callable[[], sqlite3.Connection]) -> sqlite3.Connection:
    """SQLite's own timeout would not do, since changing the journal mode ignores it."""
    deadline_s = time.monotonic() + _OPEN_WAIT_S
    while True:
        try:
            return open()
        except TROUBLE as error:
            if not is_busy(error) or time.monotonic() > deadline_s:
                raise
            time.sleep(0.005)


def _connect(path: Path, *, is_checked: bool = False) -> sqlite3.Connection:
    with closed_on_error(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        check_format(connection)
        if not is_checked and path.stat().st_size < _CHECKED_WHOLE_BYTES:
            check_pages(connection)
    return connection


def from_image(image: bytes) -> sqlite3.Connection:
    with closed_on_error(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        if image:
            if not hasattr(connection, "deserialize"):
                raise Unusable(Why.SQLITE_TOO_OLD(version=sqlite3.sqlite_version))
            connection.deserialize(image)
            check_format(connection)
            check_pages(connection)
    return connection


@contextmanager
def closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def commit(
    connection: sqlite3.Connection, statements: Iterable[Statement], wait_ms: int = 0
) -> None:
    """Run statements in one transaction, which has begun when the first is taken."""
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
            if not is_busy(error) or time.perf_counter() >= deadline_s:
                raise
            time.sleep(0.001)


def is_busy(error: Exception) -> bool:
    return isinstance(error, OpenElsewhere) or _code(error) == sqlite3.SQLITE_BUSY


def is_lasting(error: Exception) -> bool:
    damage = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
    return isinstance(error, Unusable) or _code(error) in damage


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
