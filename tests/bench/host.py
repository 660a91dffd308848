"""The host under load, beside that of release 1.1.0. Each faces its own release's load test.

Each argument is a command for another server, to run in turn with ours. Such a command prints one
JSON object with `server_cpu_us_per_claim`, `server_rss_mb`, `p50_ms` and `p99_ms`.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from ..releases.installed import CURRENT, install
from . import scratch_party

_TURNS = 3
_SHOWN = (
    "server_cpu_us_per_claim",
    "server_rss_mb",
    "p50_ms",
    "p99_ms",
    "claims_per_s",
    "server_busy",
    "generator_busy",
)


def ours(pivit, tables, rounds):
    with scratch_party() as party:
        load = "loadtest", "--tables", tables, "--rounds", rounds, "--seed", 1, "--json"
        ran = party.run(*load, program=pivit, timeout_s=600)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return json.loads(ran.stdout)


def theirs(command):
    return json.loads(subprocess.check_output(shlex.split(command)))


def main(last_release):
    """Runs take turns, because the speed of a shared machine drifts."""
    contenders = {
        "64 tables": partial(ours, CURRENT.pivit, 64, 40),
        "64 tables, release 1.1.0": partial(ours, last_release.pivit, 64, 40),
        **{command: partial(theirs, command) for command in sys.argv[1:]},
        "250 tables": partial(ours, CURRENT.pivit, 250, 12),
        "1 table": partial(ours, CURRENT.pivit, 1, 200),
    }
    turns = [{name: measure() for name, measure in contenders.items()} for _ in range(_TURNS)]
    for name in contenders:
        print(name)
        for figure in filter(turns[0][name].__contains__, _SHOWN):
            values = [turn[name][figure] for turn in turns]
            print(f"  {figure}: {median(values)} ({min(values)} to {max(values)})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(install("1.1.0", Path(folder)))
