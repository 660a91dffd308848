"""A whole copy of the store in one file, even while it is in use."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from ..words import ReasonError, Why
from .copies import write_copy
from .database import FILE_NAME, cause_of, open_whole
from .schema import Unusable, check_format


class BackupFailed(ReasonError):
    """No backup was made, and the target is as it was."""


def back_up(folder: Path | None, target: Path) -> None:
    """Copy the store with the writes that wait for it.

    Without any, it keeps its format, so that the release which wrote it can read the copy.
    """
    if folder is None:
        raise BackupFailed(Why.NO_HOME())
    source = folder / FILE_NAME
    try:
        if not source.exists():
            raise BackupFailed(Why.NOTHING_TO_BACK_UP(path=str(source)))
        _check_target(source, target)
        with closing(_open(source)) as store:
            partial = target.resolve().with_name(f".pivit-{secrets.token_hex(8)}.part")
            write_copy(store, target.resolve(), partial)
    except (OSError, sqlite3.Error, Unusable) as error:
        raise BackupFailed(Why.CANNOT_BACK_UP(path=str(target), cause=cause_of(error))) from None


def _open(source: Path) -> sqlite3.Connection:
    try:
        return open_whole(source)
    except (OSError, sqlite3.Error, Unusable) as error:
        raise BackupFailed(Why.STORE_UNREADABLE(path=str(source), cause=cause_of(error))) from None


def _check_target(source: Path, target: Path) -> None:
    """A backup may replace an earlier backup, and nothing else."""
    own_files = [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
    if target.resolve() in own_files:
        raise Unusable(Why.TARGET_IS_THE_STORE())
    if target.exists() and not target.is_file():
        raise Unusable(Why.TARGET_IS_NO_FILE())
    if Path(f"{target.resolve()}-wal").exists():  # SQLite would apply that log to the new file.
        raise Unusable(Why.TARGET_IS_IN_USE())
    if target.exists() and target.stat().st_size:
        _check_is_a_backup(target)


def _check_is_a_backup(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            check_format(connection)
            connection.execute("SELECT 1 FROM identities, rounds LIMIT 0")
            (journal,) = connection.execute("PRAGMA journal_mode").fetchone()
    except (sqlite3.Error, Unusable):
        raise Unusable(Why.TARGET_IS_NO_BACKUP()) from None
    if journal == "wal":  # Which a backup is not, until it has been played from.
        raise Unusable(Why.TARGET_IS_A_HOME())
