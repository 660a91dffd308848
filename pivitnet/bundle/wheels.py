"""Fetches the wheels that the game needs on each system and Python.

pip judges markers by the machine that it runs on, whatever it is asked to fetch for. So it is only
asked for single packages, and their requirements are followed here.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from email import message_from_bytes
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from ..text.commands import reports as words
from ..words import UsageError
from .systems import PYTHONS, SYSTEMS, System

Download = Callable[[Sequence[str], Sequence[str], Path], None]
"""Given requirements and pip's options for a target, it puts a wheel for each in a folder."""

_COMPILED = "pyzmq"
"""The one dependency that needs a wheel for each system. All others must have a pure wheel, but:"""
_HAS_A_FALLBACK = "msgpack"
"""This package's wheels are all compiled, but any one works anywhere, by its pure Python half."""
_STABLE_ABI_FROM = "3.12"
"""From this Python on, one wheel of pyzmq serves them all."""


def download_with_pip(requirements: Sequence[str], target: Sequence[str], folder: Path) -> None:
    if not find_spec("pip"):
        raise UsageError(words.NEEDS_PIP)
    pip = sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-input", "--retries=2"
    download = "download", "--no-deps", "--only-binary=:all:", "--dest", folder
    ran = subprocess.run(
        [*pip, *download, *target, *requirements],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if ran.returncode:
        last_line = ran.stderr.strip().rpartition("\n")[2].removeprefix("ERROR: ")
        raise UsageError(words.CANNOT_FETCH(cause=last_line))


def for_a_bundle(name: str, system: System, python: str) -> tuple[str, ...]:
    """pip's options for a package's wheel in a bundle, where systems share all that they can."""
    oldest = f"--python-version={PYTHONS[0]}"
    if name == _HAS_A_FALLBACK:
        return oldest, f"--platform={SYSTEMS['windows'].wheel_tags[0]}"  # The smallest.
    if name != _COMPILED:
        return oldest, "--platform=any", "--abi=none"
    platforms = [f"--platform={tag}" for tag in system.wheel_tags]
    if python == PYTHONS[0]:
        return oldest, *platforms
    return f"--python-version={_STABLE_ABI_FROM}", "--abi=abi3", *platforms


def for_installing(name: str, system: System, python: str) -> tuple[str, ...]:
    """pip's options for the wheel that pip itself would install on that system."""
    return f"--python-version={python}", *(f"--platform={tag}" for tag in system.wheel_tags)


class Wheels:
    """A folder of wheels, each fetched once however many systems need it."""

    def __init__(
        self,
        folder: Path,
        download: Download = download_with_pip,
        target: Callable[[str, System, str], tuple[str, ...]] = for_a_bundle,
    ) -> None:
        self._folder, self._download, self._target = folder, download, target
        self._fetched: dict[tuple[str, tuple[str, ...]], list[Path]] = {}
        """The wheels fetched so far, by package and pip's options."""

    def needed(
        self, requirements: Sequence[str], system: System, python: str, extra: str = ""
    ) -> list[Path]:
        """The wheels that meet the requirements on a system, and their own requirements in turn."""
        versions: dict[str, SpecifierSet] = {}
        extras: dict[str, set[str]] = {}
        chosen: dict[str, Path] = {}
        met: set[Requirement] = set()
        wanted = _applying(requirements, system, python, [extra])
        while unmet := set(wanted) - met:
            for requirement in unmet:
                name = canonicalize_name(requirement.name)
                versions[name] = versions.get(name, SpecifierSet()) & requirement.specifier
                extras.setdefault(name, set()).update(requirement.extras)
            met |= unmet
            chosen = self._choose(versions, system, python)
            wanted = [
                requirement
                for name, wheel in chosen.items()
                for requirement in _applying(requirements_of(wheel), system, python, extras[name])
            ]
        return sorted(chosen.values(), key=lambda wheel: wheel.name)

    def _choose(
        self, versions: dict[str, SpecifierSet], system: System, python: str
    ) -> dict[str, Path]:
        def at_hand(name: str) -> Path | None:
            wheels = self._fetched.get((name, self._target(name, system, python)), [])
            return next((w for w in wheels if versions[name].contains(_version(w), True)), None)

        missing: dict[tuple[str, ...], list[str]] = {}
        for name, specifier in versions.items():
            if not at_hand(name):
                missing.setdefault(self._target(name, system, python), []).append(
                    f"{name}{specifier}"
                )
        for target, requirements in missing.items():
            folder = Path(tempfile.mkdtemp(dir=self._folder))
            self._download(requirements, target, folder)
            for wheel in folder.iterdir():
                package = parse_wheel_filename(wheel.name)[0]
                self._fetched.setdefault((package, target), []).append(wheel)
        return {name: found for name in versions if (found := at_hand(name))}


def _applying(
    requirements: Iterable[str], system: System, python: str, extras: Iterable[str]
) -> list[Requirement]:
    environment = {
        "implementation_name": "cpython",
        "implementation_version": f"{python}.0",
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "platform_machine": system.platform_machine,
        "platform_python_implementation": "CPython",
        "platform_system": system.platform_system,
        "python_full_version": f"{python}.0",
        "python_version": python,
        "sys_platform": system.sys_platform,
    }
    environments = [environment | {"extra": extra} for extra in ("", *extras)]
    parsed = map(Requirement, requirements)
    return [r for r in parsed if not r.marker or any(map(r.marker.evaluate, environments))]


def requirements_of(wheel: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        name = next(n for n in archive.namelist() if re.fullmatch(r"[^/]+-info/METADATA", n))
        return message_from_bytes(archive.read(name)).get_all("requires-dist", [])


def _version(wheel: Path) -> str:
    return str(parse_wheel_filename(wheel.name)[1])
