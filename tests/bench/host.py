"""The host under load. Each argument is a command for another server, to run in turn with ours.

Such a command prints one JSON object with `server_cpu_us_per_claim` and `server_rss_mb`.
"""

import json
import shlex
import subprocess
import sys
from statistics import median

from . import scratch_party

_TURNS = 3
_SHOWN = ("server_cpu_us_per_claim", "server_rss_mb", "p50_ms", "p99_ms")


def ours(tables, rounds):
    with scratch_party() as party:
        size = "--tables", tables, "--rounds", rounds
        ran = party.run("loadtest", "--json", *size, "--seed", 1, timeout_s=3_600)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def theirs(command):
    return json.loads(subprocess.check_output(shlex.split(command)))


def main():
    """Runs take turns, because the speed of a shared machine drifts."""
    contenders = {
        "64 tables": lambda: ours(64, 40),
        **{command: lambda command=command: theirs(command) for command in sys.argv[1:]},
        "25 tables": lambda: ours(25, 40),
        "250 tables": lambda: ours(250, 12),
        "1 table": lambda: ours(1, 200),
    }
    turns = [{name: run() for name, run in contenders.items()} for _ in range(_TURNS)]
    for name in contenders:
        columns = {figure: [turn[name][figure] for turn in turns] for figure in _SHOWN}
        print(
            name,
            *(f"\n  {figure}: {median(v)} ({min(v)} to {max(v)})" for figure, v in columns.items()),
        )


if __name__ == "__main__":
    main()
