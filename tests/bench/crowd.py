"""What a room of phones costs its server: `crowd [cost] [growth] [frames] [memory]`.

The phones are `phones.mjs`, on a machine of their own, so it needs root and Node.
"""

import os
import re
import select
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from ..releases.installed import CURRENT, install
from ..support.namespaces import Lan
from ..support.processes import PIVIT, QUICK, ROOT, Scripted
from ..web.callers import STATIC
from ..web.phones import url_of
from . import percentile, scratch_party
from .screen import bare_terminal, read_until

_TURNS, _WINDOW_S = 3, 20


def phones(party, lan, static, url, *arguments):
    """Node takes a folder's scripts for modules only if it is told to."""
    folder = shutil.copytree(static, party.folder / "static")
    (folder / "package.json").write_text('{"type": "module"}')
    command = ["node", ROOT / "tests/bench/phones.mjs", folder, url, *arguments]
    crowd = Scripted(list(map(str, [*lan.machine("phones")["within"], *command])), os.environ)
    party.callback(crowd.close)
    return crowd


def until_racing(crowd, count):
    crowd.until(lambda: any(line["racing"] >= count for line in crowd.of_type("count")), 90)


@contextmanager
def headless(release, static, *arguments):
    with scratch_party() as party:
        lan = Lan(party)
        options = "--web", 7400, *QUICK
        hub = party.headless(*options, program=release.pivit, **lan.machine("hub"))
        yield hub.process.pid, phones(party, lan, static, url_of(hub), *arguments)


def used(pid):
    """Seconds of CPU, and the bytes that have crossed its machine's network, with every header."""
    stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    network = Path(f"/proc/{pid}/net/dev").read_text().partition("eth0:")[2].split()
    cpu_s = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return cpu_s, int(network[0]) + int(network[8])


def racing_cost(release, static, count):
    with headless(release, static, count) as (pid, crowd):
        until_racing(crowd, count), time.sleep(3)
        before, _, after = used(pid), time.sleep(_WINDOW_S), used(pid)
    return 100 * (after[0] - before[0]) / _WINDOW_S, (after[1] - before[1]) / _WINDOW_S / 1000


def say(what, costs):
    cpu, kb = map(median, zip(*costs, strict=True))
    print(f"{what}: {cpu:.1f}% of a core, {kb:.0f} kB/s", flush=True)


def cost():
    with tempfile.TemporaryDirectory() as folder:
        old = install("1.1.0", Path(folder)), Path(folder, "source/cli/guests/web/static")
        turns = [[racing_cost(*r, 40) for r in (old, (CURRENT, STATIC))] for _ in range(_TURNS)]
    for name, costs in zip(("1.1.0", "now"), zip(*turns, strict=True), strict=True):
        say(f"40 phones, {name}", costs)


def growth():
    for count in 4, 12, 24, 40:
        say(f"{count} phones", [racing_cost(CURRENT, STATIC, count)])


def frames():
    """The laptop's own player races three of the phones, and moves the cursor to and fro."""
    with scratch_party() as party:
        lan = Lan(party)
        machine = lan.machine("ana")
        command = [*machine.pop("within"), *PIVIT, "--name=ana", "--web=7400", *QUICK]
        environment = party.environment(PIVIT_PASSWORD=None, **machine)
        with bare_terminal(command, environment) as master:
            read_until(master, b"Ready"), os.write(master, b"\r")
            until_racing(phones(party, lan, STATIC, "http://10.77.0.1:7400/", 43), 43)
            times_ms = []
            for key in [b"\x1b[C", b"\x1b[D"] * 500:
                while select.select([master], [], [], 0.02)[0]:
                    os.read(master, 1 << 16)
                began_s = time.perf_counter()
                os.write(master, key), read_until(master, b"[")
                times_ms.append((time.perf_counter() - began_s) * 1000)
    p99_ms = percentile(times_ms, 0.99)
    print(f"key to frame beside 43 phones: median {median(times_ms):.1f}, p99 {p99_ms:.1f} ms")


def memory(minutes=60):
    with headless(CURRENT, STATIC, 64, 30) as (pid, crowd):
        for minute in range(1, minutes + 1):
            time.sleep(60)
            resident = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
            visits = crowd.of_type("count")[-1]["visits"]
            print(f"{minute} min, {visits} visits: {int(resident[1]) / 1000:.1f} MB", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["cost", "growth", "frames", "memory"]:
        globals()[name]()
