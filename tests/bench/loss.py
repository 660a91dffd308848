"""How often a table changes host when 15% of packets are lost, beside release 1.1.0. Needs root."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import pivitnet

from ..releases.installed import CURRENT, install
from ..support.namespaces import Lan
from ..support.processes import QUICK, racing
from . import scratch_party

_LOSS_PERCENT = 15
_TABLES, _ROUNDS = 4, 25
_PATIENCE_S = 300


def play(peer):
    """Claim in every round, and be ready for the next."""

    def next_step():
        state, me = peer.state, peer.player(peer.name)
        if state["round"] > _ROUNDS:
            return "stop"
        if state["phase"] in ("race", "last_minute") and state["hand"] and not me["stick"]:
            return "claim"
        return "ready" if state["phase"] == "scored" and not me["ready"] else None

    while (step := peer.until(next_step, _PATIENCE_S)) != "stop":
        hand = peer.state["hand"]
        peer.send(step, **({"grid": pivitnet.solve(hand)} if step == "claim" and hand else {}))
        peer.reply(_PATIENCE_S)


def host_changes(release):
    """At one table of four, as counted by the peer who saw most. Also the seconds that it took."""
    with scratch_party() as party, ThreadPoolExecutor(4) as pool:
        lan, peers = Lan(party), []
        for name in "ana", "ben", "cho", "dev":
            peers.append(lan.peer(name, "play", *QUICK, "--target", 999, program=release.pivit))
            peers[-1].wait_for(lambda state: len(state["players"]) == len(peers))
        racing(peers)
        lan.lose(_LOSS_PERCENT)
        began_s = time.monotonic()
        list(pool.map(play, peers))
        hosts = [[state["host"] for state in peer.of_type("state")] for peer in peers]
        return max(len(list(groupby(seen))) - 1 for seen in hosts), time.monotonic() - began_s


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2 * _TABLES) as pool:
        releases = {"1.1.0": install("1.1.0", Path(folder)), "this checkout": CURRENT}
        runs = {name: pool.map(host_changes, [r] * _TABLES) for name, r in releases.items()}
        for name, results in runs.items():
            changes, seconds = zip(*results, strict=True)
            rounds = _TABLES * _ROUNDS
            print(
                f"{name}: {sum(changes)} changes of host in {rounds} rounds {changes}, "
                f"{sum(seconds) / rounds:.1f} s a round"
            )


if __name__ == "__main__":
    main()
