"""How `pivit admin` reaches a running host: through files in a private folder of its home.

The folder's permissions decide who may command, the same way on every system, and no port is
opened. A file appears whole, by a rename, so neither side ever waits for the other to write.
"""

import asyncio
import json
import os
import secrets
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..game.rules import Error, Refused
from ..storage.locks import LockHeld, take_lock
from ..text.commands import operating as words
from ..words import ReasonError, Text, system_cause

Json = dict[str, Any]

PATIENCE_S = 10
"""An older file has been given up on, so it is deleted unread."""

_FOLDER, _LOCK = "admin", "lock"
_COMMAND, _ANSWER, _PARTIAL = ".command", ".answer", ".part"
_HOST_LOOKS_S, _CLIENT_LOOKS_S = 0.2, 0.01


def ask(home: Path, command: Json) -> Json:
    """The host's answer. Raises `Refused` if there is none."""
    folder = home / _FOLDER
    path = folder / f"{time.time_ns()}-{secrets.token_hex(4)}{_COMMAND}"
    try:
        if not _is_attended(folder):
            raise Refused(Error.UNREACHABLE, words.NO_HOST_RUNS(home=str(home)))
        try:
            _write(path, command)
            return _wait_for(path.with_suffix(_ANSWER))
        finally:
            _remove(path)
    except PermissionError:
        raise Refused(Error.UNREACHABLE, words.NOT_THE_HOSTS_USER(home=str(home))) from None
    except (OSError, sqlite3.Error) as error:
        why = words.CANNOT_COMMAND(folder=str(folder), cause=system_cause(error))
        raise Refused(Error.UNREACHABLE, why) from None


class Mailbox:
    """The host's end. Of several hosts in one home, the one that holds the lock has it."""

    def __init__(
        self, home: Path, answer: Callable[[object], Json], warn: Callable[[Text], None]
    ) -> None:
        self._folder, self._answer, self._warn = home / _FOLDER, answer, warn
        self._lock: sqlite3.Connection | None = None
        self._trouble: Text | None = None
        self._look()

    def close(self) -> None:
        self._timer.cancel()
        self._unlock()

    def _look(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_HOST_LOOKS_S, self._look)
        trouble = None
        try:
            self._answer_all()
        except LockHeld:
            trouble = words.ANOTHER_HOST_HAS_ADMIN
        except (OSError, sqlite3.Error, ReasonError) as error:
            self._unlock()
            cause = error.reason if isinstance(error, ReasonError) else system_cause(error)
            trouble = words.ADMIN_IS_OFF(folder=str(self._folder), cause=cause)
        if trouble and trouble != self._trouble:
            self._warn(trouble)
        self._trouble = trouble

    def _answer_all(self) -> None:
        if self._lock is None:
            _make_private(self._folder)
            self._lock = take_lock(self._folder / _LOCK)
        for path in sorted(self._folder.iterdir()):
            if path.name == _LOCK:
                continue
            if _is_stale(path):
                _remove(path)
            elif path.suffix == _COMMAND:
                _make_private(self._folder)
                with suppress(FileNotFoundError):  # It was withdrawn.
                    _write(path.with_suffix(_ANSWER), self._answer(_take(path)))

    def _unlock(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None


def _make_private(folder: Path) -> None:
    """On Windows, `mkdir` with this mode shuts out all but the owner and administrators."""
    folder.mkdir(mode=0o700, exist_ok=True)
    if sys.platform != "win32":
        if folder.lstat().st_uid != os.geteuid():
            raise ReasonError(words.NOT_OUR_FOLDER)
        if folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
            if folder.stat().st_mode & 0o077:
                raise ReasonError(words.CANNOT_BE_PRIVATE)
            for path in folder.glob(f"*{_COMMAND}"):  # Anyone could have left it.
                path.unlink()


def _is_attended(folder: Path) -> bool:
    try:
        (folder / _LOCK).stat()  # Taking the lock would make it, perhaps as another user.
        if lock := take_lock(folder / _LOCK):
            lock.close()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except LockHeld:
        return True
    return False


def _wait_for(path: Path) -> Json:
    deadline_s = time.monotonic() + PATIENCE_S
    while not path.exists():
        if time.monotonic() > deadline_s:
            raise Refused(Error.UNREACHABLE, words.HOST_IS_SILENT(seconds=PATIENCE_S))
        time.sleep(_CLIENT_LOOKS_S)
    answer: Json = _take(path)
    return answer


def _is_stale(path: Path) -> bool:
    written_ns = path.name.partition("-")[0]
    return not written_ns.isdecimal() or time.time_ns() - int(written_ns) > PATIENCE_S * 10**9


def _write(path: Path, content: Json) -> None:
    partial = path.with_suffix(_PARTIAL)
    partial.write_text(json.dumps(content), "ascii")
    with suppress(OSError):
        partial.chmod(0o644)  # So that the host's user can read what root has written.
    partial.replace(path)


def _take(path: Path) -> Any:
    """Read a file and delete it. Returns None if it is not JSON."""
    content = path.read_bytes()
    path.unlink(missing_ok=True)
    with suppress(ValueError):
        return json.loads(content)
    return None


def _remove(path: Path) -> None:
    with suppress(OSError):  # On Windows, the other side may have it open.
        path.unlink()
