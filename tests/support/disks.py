"""A small disk that a test can fill. It is a tmpfs, in a mount namespace that the test makes."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from .processes import ROOT

BACKLOG = "unsaved/backlog.sqlite"


def block_backlog(home):
    """Writes that the store refuses then wait in memory, as they do on a full disk."""
    (home / BACKLOG).mkdir(parents=True)


class Disk:
    def __init__(self, party, name):
        """Mounted on the home of that name, for the processes that are started `within` it."""
        if not (shutil.which("unshare") and shutil.which("nsenter")):
            pytest.skip("a mount namespace takes Linux and util-linux")
        self._mounted_on = party.folder / name
        self._mounted_on.mkdir()
        script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec cat'
        holder = party.enter_context(
            subprocess.Popen(
                ["unshare", "--map-root-user", "--mount", "sh", "-c", script, self._mounted_on],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        if not holder.stdout.readline():
            pytest.skip("mount namespaces cannot be made here")
        namespaces = "--user", "--mount", "--preserve-credentials"
        self.within = ["nsenter", f"--target={holder.pid}", *namespaces, f"--wd={ROOT}"]
        self.folder = Path(f"/proc/{holder.pid}/root{self._mounted_on}")
        """The same disk, as the test itself can reach it."""

    def fill(self):
        with suppress(OSError), (self.folder / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(bytes(4_096))

    def free(self):
        (self.folder / "filler").unlink()

    def make_read_only(self):
        subprocess.run(
            [*self.within, "mount", "-o", "remount,bind,ro", self._mounted_on], check=True
        )
