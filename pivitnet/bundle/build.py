"""Writes a bundle: a zip archive of wheels, with an entry point that Python can run."""

import hashlib
import io
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ..storage.replacing import replacing
from ..text.commands import reports as words
from ..text.errors import CANNOT_WRITE
from ..words import UsageError, Why, system_cause
from . import HEADER, is_bundle
from .launcher import MANIFEST
from .systems import PYTHONS, SYSTEMS
from .wheels import Download, Wheels, download_with_pip

_LIBRARY = Path(__file__).parents[1]
_MAIN = b"""import pivit_start.bundle.entry
from pivit_start.bundle.launcher import main

raise SystemExit(main())
"""
_STARTING = ("bundle/entry.py", "bundle/launcher.py", "text/starting.py")
"""What runs before anything is unpacked."""
_OWN_WHEEL = "pivitnet.zip"
_LITTER = (".", "__pycache__", "node_modules")


def build(target: Path, command: Path, download: Download = download_with_pip) -> None:
    """The file appears whole or not at all, and replaces nothing but a bundle.

    `command` is the folder of the package `pivitnet_cli`.
    """
    try:
        _check_replaceable(target)
        with replacing(target) as partial:
            # Opened first, so that a bad folder is reported before anything is fetched.
            with partial.open("xb") as file:
                file.write(HEADER)
                _write_archive(file, _contents(command, download), ZIP_STORED)
                file.flush()
                os.fsync(file.fileno())
            _check_replaceable(target)
    except OSError as error:
        raise UsageError(CANNOT_WRITE(file=str(target), cause=system_cause(error))) from None


def _check_replaceable(target: Path) -> None:
    try:
        size = target.stat().st_size
    except FileNotFoundError:
        return
    if not target.is_file():
        raise UsageError(CANNOT_WRITE(file=str(target), cause=Why.TARGET_IS_NO_FILE()))
    if size and not is_bundle(target):
        raise UsageError(words.NOT_A_BUNDLE(file=str(target)))


def _contents(command: Path, download: Download) -> dict[str, bytes]:
    try:
        own = distribution("pivitnet")
    except PackageNotFoundError:
        raise UsageError(words.NOT_INSTALLED) from None
    files = {
        "__main__.py": _MAIN,
        **{f"pivit_start/{folder}__init__.py": b"" for folder in ("", "bundle/", "text/")},
        **{f"pivit_start/{name}": (_LIBRARY / name).read_bytes() for name in _STARTING},
        _OWN_WHEEL: _own_wheel(own, command),
    }
    names: dict[str, dict[str, list[str]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        wheels = Wheels(Path(folder), download)
        for system in SYSTEMS.values():
            by_python = names[f"{system.sys_platform} {system.platform_machine}"] = {}
            for python in PYTHONS:
                needed = wheels.needed(own.requires or [], system, python)
                by_python[python] = [_OWN_WHEEL, *(wheel.name for wheel in needed)]
                files |= {w.name: w.read_bytes() for w in needed if w.name not in files}
    identity = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    return files | {MANIFEST: json.dumps({"id": identity, "wheels": names}).encode()}


def _own_wheel(own: Distribution, command: Path) -> bytes:
    """Zip our packages from where they are, since an editable install has no record of them."""
    files = {
        f"{package}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for package, folder in (("pivitnet", _LIBRARY), ("pivitnet_cli", command))
        for path in _files_in(folder)
    }
    info = f"pivitnet-{own.version}.dist-info"
    for name in "METADATA", "PKG-INFO", "licenses/LICENSE":
        if text := own.read_text(name):
            files[f"{info}/{name}"] = text.encode()
    wheel = io.BytesIO()
    _write_archive(wheel, files, ZIP_DEFLATED)
    return wheel.getvalue()


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not path.name.startswith(_LITTER):
            yield from _files_in(path) if path.is_dir() else [path]


def _write_archive(file: BinaryIO, contents: Mapping[str, bytes], compression: int) -> None:
    """Write a zip archive with no dates, so that the same contents have the same hash."""
    with ZipFile(file, "w") as archive:
        for name, data in contents.items():
            archive.writestr(ZipInfo(name), data, compression)
