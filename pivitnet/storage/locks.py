"""An empty database makes a lock that works on every system, and dies with its process."""

import os
import sqlite3
from pathlib import Path


class LockHeld(Exception):
    """The lock is held by another process, or by another part of this one."""


def take_lock(path: Path) -> sqlite3.Connection | None:
    """Close the result to release it. It is None if the file is read-only."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):
        return None  # SQLite would open it for reading, and seem to lock it.
    lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        lock.close()
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise LockHeld from None
        raise
    return lock
