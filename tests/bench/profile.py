"""Where the host's CPU goes at 64 tables, and whether its heap is flat over 100,000 claims."""

import json
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import cli.main
import pivitnet.operating.log
from cli.commands.loadtest.report import judge
from pivitnet.core.roles.headless import Headless
from pivitnet.load.plan import AtHost, Load, own_host_options
from pivitnet.load.run import Result, run
from pivitnet.net import server, wire
from pivitnet.net.keys import party_keys
from pivitnet.runtime.scratch_host import ScratchHost
from pivitnet.storage import store

_PARTS = {
    "receive, decode and queue": (server.ServingSockets, "_read"),
    "deal, check and score": (Headless, "step"),
    "encode and store": (store.Store, "save"),
    "encode and send": (wire.Wire, "send"),
    "log": (pivitnet.operating.log.Log, "on_event"),
}


def host():
    """Runs in the host's process: times each part, and writes a sample every second."""
    spent_s = Counter()

    def timing(part, function):
        def timed(*arguments):
            began_s = time.thread_time()
            try:
                return function(*arguments)
            finally:
                spent_s[part] += time.thread_time() - began_s

        return timed

    def sample():
        main_clock = time.pthread_getcpuclockid(threading.main_thread().ident)
        with (Path(os.environ["PIVIT_HOME"]) / "samples").open("w") as samples:
            while True:
                main_s = time.clock_gettime(main_clock)
                rest = {
                    "event loop": main_s - spent_s.total(),
                    "ZeroMQ's thread: CURVE and TCP": time.process_time() - main_s,
                }
                print(
                    json.dumps([sys.getallocatedblocks(), {**spent_s, **rest}]),
                    file=samples,
                    flush=True,
                )
                time.sleep(1)

    for part, (owner, name) in _PARTS.items():
        setattr(owner, name, timing(part, getattr(owner, name)))
    threading.Thread(target=sample, daemon=True).start()
    cli.main.main()


def claims_at_a_profiled_host(home):
    load, result, password = Load(64, seed=1, rounds=391), Result(), "benchmark"
    command = [sys.executable, "-m", __spec__.name]
    with closing(ScratchHost(command, own_host_options(load.seed), home, password)) as host:
        run(load, AtHost(party_keys(password), host.address), host, result, lambda *_: None)
    verdict = judge(load, result, None, is_interrupted=False)
    assert verdict.passed, verdict
    return verdict.figures["claims"]


def main():
    with tempfile.TemporaryDirectory() as home:
        claims = claims_at_a_profiled_host(Path(home))
        heap, parts = zip(
            *map(json.loads, (Path(home) / "samples").read_text().splitlines()), strict=True
        )
    print(f"{claims} claims passed the audit")
    fifth = len(heap) // 5
    print(
        "peak Python heap blocks in each fifth of the run:",
        [max(heap[n * fifth : (n + 1) * fifth]) for n in range(5)],
    )
    for part, spent_s in parts[-1].items():
        print(f"{spent_s * 1e6 / claims:6.0f} µs a claim  {part}")


if __name__ == "__main__":
    host() if sys.argv[1:] else main()
