"""Where the game can be installed with no internet. `docs/fill_wheels.py` runs this."""

from typing import NamedTuple


class System(NamedTuple):
    wheel_tags: tuple[str, ...]
    sys_platform: str
    platform_system: str
    platform_machine: str


SYSTEMS = {
    "linux": System(("manylinux_2_28_x86_64", "manylinux2014_x86_64"), "linux", "Linux", "x86_64"),
    "linux-arm": System(
        ("manylinux_2_28_aarch64", "manylinux2014_aarch64"), "linux", "Linux", "aarch64"
    ),
    "macos": System(("macosx_13_0_arm64",), "darwin", "Darwin", "arm64"),
    "macos-intel": System(("macosx_13_0_x86_64",), "darwin", "Darwin", "x86_64"),
    "windows": System(("win_amd64",), "win32", "Windows", "AMD64"),
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
