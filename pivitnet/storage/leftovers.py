"""Writes that still waited for the database when their program ended, kept for a later run.

Each program leaves one file in `unsaved/`: a msgpack list of statements, named by the time.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import msgpack

from ..words import Why
from .replacing import replacing
from .schema import Unusable
from .spares import FOLDER_NAME

Statement = tuple[str, Sequence[object]]

_SUFFIX = ".format-2"
"""The statements fit this format, so the migration to a later one must run them first."""


def leave(home: Path, statements: Iterable[Statement]) -> None:
    """The file appears whole, or not at all if the disk cannot take it."""
    file = home / FOLDER_NAME / f"{time.time_ns()}-{os.getpid()}{_SUFFIX}"
    with suppress(OSError), replacing(file) as partial:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        partial.touch(mode=0o600)
        partial.write_bytes(msgpack.packb(list(statements)))


def left_in(home: Path) -> list[Path]:
    """The files, oldest first."""
    return sorted((home / FOLDER_NAME).glob(f"*{_SUFFIX}"))


def replay(connection: sqlite3.Connection, files: Iterable[Path]) -> None:
    """Run each file in one transaction, which records its name so that it never runs twice."""
    mark = "INSERT OR IGNORE INTO settings VALUES (?, x'')"
    for file in files:
        # A file that is gone was run by another process.
        with suppress(FileNotFoundError), connection:
            connection.execute("BEGIN IMMEDIATE")
            if connection.execute(mark, (f"replayed {file.name}",)).rowcount:
                for statement in _statements_in(file):
                    connection.execute(*statement)


def remove(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()


def _statements_in(file: Path) -> list[Statement]:
    try:
        return [(sql, values) for sql, values in msgpack.unpackb(file.read_bytes())]
    except (ValueError, TypeError):
        raise Unusable(Why.LEFTOVERS_DAMAGED(path=str(file))) from None
