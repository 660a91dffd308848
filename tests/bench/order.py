"""The audit of order: `order [long] [gaps]`."""

import json
import sys

from . import scratch_party


def audit(*options):
    with scratch_party() as party:
        ran = party.run("loadtest", "--json", "--seed", 1, *options, timeout_s=900)
    report = json.loads(ran.stdout)
    shown = "claims", "misordered", "host_kills", "generator_busy", "passed"
    print(*options, "->", {name: report[name] for name in shown}, ran.stderr[:600], flush=True)


def long():
    audit("--stagger", 25, "--lag", 50, "--tables", 32, "--rounds", 157)
    audit(
        "--stagger",
        25,
        "--lag",
        50,
        "--tables",
        16,
        "--rounds",
        313,
        "--peers",
        "--kill-host",
        "--processes",
        2,
    )


def gaps():
    for lag_ms in 0, 50:
        for stagger_ms in 2, 5, 10:
            audit("--stagger", stagger_ms, "--lag", lag_ms, "--tables", 16, "--rounds", 32)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["long", "gaps"]:
        globals()[name]()
