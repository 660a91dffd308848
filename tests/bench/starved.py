"""How many pings clients send to a host that gets a ninth of a core, beside release 1.1.0."""

import json
import signal
import tempfile
import threading
import time
from pathlib import Path

from ..releases.installed import CURRENT, install
from . import scratch_party

_COUNTING_HOST = str(Path(__file__).with_name("counting_host.py"))
_STOPPED_S, _RUNNING_S = 0.08, 0.01
_TURNS = 3


def starve(host, is_over):
    while not is_over.is_set():
        host.signal(signal.SIGSTOP)
        time.sleep(_STOPPED_S)
        host.signal(signal.SIGCONT)
        time.sleep(_RUNNING_S)


def pings_a_claim(release):
    with scratch_party() as party:
        rules = "--players", 4, "--countdown", 0, "--seed", 1
        host = party.headless(*rules, program=[*release.python, "-P", _COUNTING_HOST])
        load = "loadtest", host.address, "--tables", 16, "--rounds", 6, "--seed", 1, "--json"
        is_over = threading.Event()
        starver = threading.Thread(target=starve, args=(host, is_over))
        starver.start()
        try:
            ran = party.run(*load, program=release.pivit, timeout_s=600)
        finally:
            is_over.set()
            starver.join()
        assert ran.returncode == 0, ran.stdout + ran.stderr
        host.signal(signal.SIGTERM)
        host.exit_status()
        return round(int(host.log[-1]) / json.loads(ran.stdout)["claims"], 1)


def main():
    with tempfile.TemporaryDirectory() as folder:
        releases = {"1.1.0": install("1.1.0", Path(folder)), "this checkout": CURRENT}
        for _ in range(_TURNS):
            print({name: pings_a_claim(release) for name, release in releases.items()}, flush=True)


if __name__ == "__main__":
    main()
