"""Writing a database out as one file, for a backup or before a migration."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .schema import check_pages


def write_copy(source: sqlite3.Connection, target: Path, partial: Path) -> None:
    """The copy is made at `partial` and then renamed, so it appears whole or not at all.

    It holds secret keys, so only its owner can read it.
    """
    _remove(partial)  # A run that was killed may have left it.
    try:
        partial.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is readable anywhere.
            check_pages(copy)
        partial.replace(target)
    finally:
        _remove(partial)


def _remove(database: Path) -> None:
    for suffix in "", "-journal", "-wal", "-shm":
        Path(f"{database}{suffix}").unlink(missing_ok=True)
