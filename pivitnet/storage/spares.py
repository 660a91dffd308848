"""A few bytes that a restart must find even if the database could not take them, such as a key."""

import hashlib
from contextlib import suppress
from pathlib import Path

FOLDER_NAME = "unsaved"


class Spares:
    """Keeps each as the name of an empty file, which a full disk usually still has room for.

    The folder can be listed only by its owner. Where no file can be made, a secret lasts as long as
    the process. A spare stands in for one stored value, or for the lack of one, and for no other.
    So it cannot displace a secret that comes back with a restored or repaired database.
    """

    def __init__(self, home: Path | None) -> None:
        self._folder = home and home / FOLDER_NAME
        self._in_memory: dict[str, bytes] = {}

    def find(self, label: str, stored: bytes | None) -> bytes | None:
        """The secret that should have replaced `stored`, if there is one."""
        stem = _stem(label, stored)
        for file in self._files(stem):
            with suppress(ValueError):
                return self._in_memory.setdefault(stem, bytes.fromhex(file.suffix[1:]))
        return self._in_memory.get(stem)

    def keep(
        self, label: str, stored: bytes | None, secret: bytes, *, for_later_runs: bool
    ) -> None:
        stem = _stem(label, stored)
        self._in_memory[stem] = secret
        if self._folder and for_later_runs:
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, exist_ok=True)
                (self._folder / f"{stem}.{secret.hex()}").touch(mode=0o600)

    def forget(self, label: str, stored: bytes | None) -> None:
        """Drop a spare. That costs nothing unless this process has kept or found it."""
        if self._in_memory and (stem := _stem(label, stored)) in self._in_memory:
            del self._in_memory[stem]
            for file in self._files(stem):
                with suppress(OSError):
                    file.unlink()

    def _files(self, stem: str) -> list[Path]:
        try:
            return sorted(self._folder.glob(f"{stem}.*")) if self._folder else []
        except OSError:
            return []


def _stem(label: str, stored: bytes | None) -> str:
    return hashlib.blake2s(repr((label, stored)).encode(), digest_size=8).hexdigest()
