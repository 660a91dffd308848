"""Runs inside a bundle: unpacks this system's wheels once, and starts the game from them.

It may import only the standard library and its words, which `build` copies beside it.

Wheels are unpacked into a scratch folder, which one rename then puts in place. So a start that is
interrupted leaves nothing that looks finished, and of two at once, the loser uses the winner's.
"""

import atexit
import io
import json
import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ..text import starting as words

MANIFEST = "manifest.json"
"""The bundle's `id`, and its `wheels` by system and then by Python, oldest first."""

_SIZES = "sizes.json"
_SCRATCH = ".part-"
_ABANDONED_S = 3600
_OLDEST_GLIBC, _OLDEST_MACOS = (2, 28), (13,)
_HIDDEN_MACOS = (10, 16)
"""What macOS 11 and later tell a program that was built for an earlier one."""
_BAD_USAGE, _INTERRUPTED = 2, 130


class CannotRun(Exception):
    """The bundle cannot run here. The text is the one line that says why."""


def main() -> int:
    bundle = Path(__file__).parents[2].absolute()
    try:
        folder = unpacked(bundle, this_system())
    except CannotRun as error:
        print(f"pivit: {error}", file=sys.stderr)
        return _BAD_USAGE
    except KeyboardInterrupt:
        return _INTERRUPTED
    sys.path[0] = str(folder)  # In the bundle's place, since it may be on a stick that is pulled.
    inherited = os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(folder), inherited)))
    os.environ["PIVIT_BUNDLE"] = str(bundle)
    status: int = import_module("pivitnet_cli.main").main(command=command_for(sys.argv[0]))
    return status


def command_for(bundle: str) -> str:
    """What a person types to run a bundle on this system."""
    if sys.platform == "win32":
        return f'py "{bundle}"' if " " in bundle else f"py {bundle}"
    return f"python3 {shlex.quote(bundle)}"


def this_system() -> str:
    """The manifest's name for this system: `sys.platform`, and this Python's processor."""
    if sys.implementation.name != "cpython":
        raise CannotRun(words.NOT_CPYTHON.format(sys.implementation.name))
    if "t" in getattr(sys, "abiflags", "") or "free-threading" in sys.version:
        raise CannotRun(words.FREE_THREADED)
    if sys.maxsize < 2**32:
        raise CannotRun(words.NOT_64_BIT)
    if sys.platform == "win32":
        return f"win32 {sysconfig.get_platform().removeprefix('win-').upper()}"
    if sys.platform == "linux" and _glibc() < _OLDEST_GLIBC:
        raise CannotRun(words.OLD_GLIBC)
    if sys.platform == "darwin" and _HIDDEN_MACOS != _macos() < _OLDEST_MACOS:
        raise CannotRun(words.OLD_MACOS)
    return f"{sys.platform} {os.uname().machine}"


def unpacked(bundle: Path, system: str) -> Path:
    """The folder to import from. If none can be kept, it is one that lasts only for this run."""
    try:
        with ZipFile(bundle) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            python, wheels = _choose(manifest["wheels"], system)
            name = f"{manifest['id']}-{system.replace(' ', '-')}-{python}"
            with suppress(OSError, RuntimeError):  # RuntimeError: there is no home folder.
                return _unpack_once(archive, wheels, _cache() / name)
            temporary = Path(tempfile.mkdtemp(prefix="pivit-"))
            atexit.register(shutil.rmtree, temporary, ignore_errors=True)
            return _unpack_once(archive, wheels, temporary / name)
    except (BadZipFile, zlib.error, EOFError):
        raise CannotRun(words.DAMAGED.format(bundle)) from None
    except OSError as error:
        raise CannotRun(words.CANNOT_UNPACK.format(error.strerror or error)) from None


def _choose(wheels: dict[str, dict[str, list[str]]], system: str) -> tuple[str, list[str]]:
    """A Python that is newer than the bundle gets the wheels of the newest that it knows."""
    if system not in wheels:
        raise CannotRun(words.OTHER_SYSTEM.format(", ".join(wheels), system))
    python = [known for known in wheels[system] if _numbers(known) <= sys.version_info[:2]][-1]
    return python, wheels[system][python]


def _cache() -> Path:
    if home := os.environ.get("PIVIT_HOME"):
        return Path(home).expanduser().absolute() / "unpacked"
    if sys.platform == "win32":
        caches = Path(os.environ.get("LOCALAPPDATA") or Path.home())
    elif sys.platform == "darwin":
        caches = Path("~/Library/Caches").expanduser()
    else:
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return caches.absolute() / "pivitnet/unpacked"


def _unpack_once(archive: ZipFile, wheels: Sequence[str], folder: Path) -> Path:
    if _is_whole(folder):
        return folder
    folder.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It may be the home.
    folder.parent.mkdir(exist_ok=True)
    if sys.platform == "linux" and os.statvfs(folder.parent).f_flag & os.ST_NOEXEC:
        raise OSError(words.NO_PROGRAMS.format(folder.parent))
    _remove_abandoned(folder.parent)
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=folder.parent))
    try:
        _extract(archive, wheels, scratch / "new")
        try:
            if folder.exists() and not _is_whole(folder):
                folder.rename(scratch / "damaged")
            (scratch / "new").rename(folder)
        except OSError:
            if not _is_whole(folder):
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return folder


def _extract(archive: ZipFile, wheels: Sequence[str], folder: Path) -> None:
    sizes: dict[str, int] = {}
    for name in wheels:
        with ZipFile(io.BytesIO(archive.read(name))) as wheel:
            wheel.extractall(folder)
            sizes |= {f.filename: f.file_size for f in wheel.infolist() if not f.is_dir()}
    (folder / _SIZES).write_text(json.dumps(sizes))


def _is_whole(folder: Path) -> bool:
    """A power cut can leave files empty, and a cleaner of caches can take some of them."""
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def _remove_abandoned(cache: Path) -> None:
    for scratch in cache.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(scratch)


def _glibc() -> tuple[int, ...]:
    """The version of glibc, or nothing where the C library is another, such as musl."""
    with suppress(OSError, ValueError):
        if sys.platform == "linux":
            return _numbers((os.confstr("CS_GNU_LIBC_VERSION") or "").removeprefix("glibc "))
    return ()


def _macos() -> tuple[int, ...]:
    import platform  # Slow to import.

    return _numbers(platform.mac_ver()[0]) or _HIDDEN_MACOS


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())
