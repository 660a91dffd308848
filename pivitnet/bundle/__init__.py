"""The one file that runs the game with nothing installed, and where this machine's copy is."""

import os
from contextlib import suppress
from pathlib import Path

from ..storage.database import home

HEADER = b"pivitnet bundle: run it as `python FILE`\n"
"""A bundle begins with these bytes.

A zip archive is read from its end, so Python passes over them.
"""

_RUNNING_FROM = "PIVIT_BUNDLE"
"""The variable in which `launcher` leaves the bundle's path."""
_NOTE = "bundle-path"
"""The file in a home that names the bundle last made there."""


def own_file() -> Path | None:
    """The bundle that this process runs from, or else the last one made from this home."""
    for name in os.environ.get(_RUNNING_FROM), _last_made():
        with suppress(OSError, ValueError):
            if name and is_bundle(Path(name)):
                return Path(name)
    return None


def is_bundle(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(HEADER)) == HEADER


def digest(path: Path) -> str:
    """A file's SHA-256, in hexadecimal. Raises `OSError` if it cannot be read."""
    import hashlib  # Slow to import.

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remember(path: Path) -> None:
    """Note a new bundle for `own_file`, if the home can be written."""
    if folder := home():
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / _NOTE).write_bytes(os.fsencode(path.resolve()))


def _last_made() -> str | None:
    folder = home()
    with suppress(OSError, ValueError):
        return os.fsdecode((folder / _NOTE).read_bytes()) if folder else None
    return None
