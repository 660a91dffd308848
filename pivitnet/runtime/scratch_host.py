"""A headless host in a process of its own, on loopback and in a scratch home, for tests."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..net.addresses import resolve
from ..words import SetupError, Why

_PROCESS_CPU_CLOCK = 2
_PR_SET_PDEATHSIG = 1


class ScratchHost:
    def __init__(
        self, command: Sequence[str], options: Sequence[str], home: Path, password: str | None
    ) -> None:
        """`command` runs `pivit`, and `options` are those of `host`."""
        self._command = [*command, "host", "--headless", "--json", "--port=0", *options]
        self._home, self._password, self._spent_s = home, password, 0.0
        self._start()

    def kill_and_restart(self) -> None:
        self._spent_s = self.cpu_s() or 0.0
        self.close()
        self._start(f"--port={self.address.port}")

    def cpu_s(self) -> float | None:
        """The CPU time of all the host's threads and runs. Only Linux tells us this."""
        if sys.platform != "linux" or self._process.poll() is not None:
            return None
        return self._spent_s + time.clock_gettime(~self._process.pid << 3 | _PROCESS_CPU_CLOCK)

    def rss_mb(self) -> float | None:
        if sys.platform != "linux" or self._process.poll() is not None:
            return None
        pages = Path(f"/proc/{self._process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def _start(self, *options: str) -> None:
        log = self._home / "host.log"
        ours = {
            "PIVIT_HOME": str(self._home),
            "PIVIT_INTERFACE": "127.0.0.1",
            "PIVIT_PASSWORD": self._password or "",
        }
        with log.open("ab") as stderr:
            self._process = subprocess.Popen(
                [*self._command, *options],
                env=os.environ | ours,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=stderr,
                preexec_fn=_dying_with_us(),
            )
        try:
            line = self._process.stdout.readline() if self._process.stdout else b""
            if not line:
                self._process.wait()
                raise SetupError(Why.OWN_HOST_FAILED(log=log.read_text("utf-8")[-300:].strip()))
        except BaseException:
            self.close()
            raise
        self.address = resolve(json.loads(line)["address"])


def _dying_with_us() -> Callable[[], object] | None:
    """What a child runs so that it ends even if we are killed. Only Linux offers that.

    The signal comes when the thread that started the child ends, so only the main thread asks.
    """
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    return partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
