"""Head starts and hints: `mixed_skill [head_starts] [model] [hints]`. Times are of the CPU."""

import asyncio
import gc
import re
import subprocess
import sys
import time
from random import Random
from unittest.mock import patch

from pivitnet.core.roles.laid_tiles import STEPS_AT_A_TIME
from pivitnet.game.check import is_correct
from pivitnet.game.dealing import deal
from pivitnet.game.head_start import choosing_a_part, laying
from pivitnet.game.rules import HEAD_STARTS, Rules
from pivitnet.game.solver import Thinking
from pivitnet.words import ENGLISH

from ..cli.terminal.test_language import Viewer, at_a_table
from ..game.test_head_start import checked, worked_out
from ..play.test_coach import builder_of
from ..support.model_builder import build, half_built
from ..support.seats import follow_hints, think_it_out
from . import percentile

_DEALS, _HANDS, _GRIDS = 2_000, 500, 1_000


def timed_ms(times, work, *arguments):
    began_s = time.thread_time()
    result = work(*arguments)
    times.append(1000 * (time.thread_time() - began_s))
    return result


def dealt(seed, deals_ms, slices_ms):
    """What is laid for one player of four."""
    hand = timed_ms(deals_ms, deal, 4, Rules(), f"benchmark {seed}", [seed % 4])[seed % 4]
    thinking = Thinking(choosing_a_part(hand, HEAD_STARTS[1 + seed % 3], young=False))
    while timed_ms(slices_ms, thinking.think, STEPS_AT_A_TIME):
        pass
    return checked(hand, thinking.result)


def listing():
    for seed in range(_DEALS):
        print(sorted(dealt(seed, [], []).items()))


def head_starts():
    """Another process, with other hashes, stands for another machine."""
    command = [sys.executable, "-m", "tests.bench.mixed_skill", "listing"]
    elsewhere = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    deals_ms, slices_ms, laid = [], [], []
    for seed, line in enumerate(elsewhere.splitlines()):
        part = dealt(seed, deals_ms, slices_ms)
        assert (len(part), line) == (HEAD_STARTS[1 + seed % 3], str(sorted(part.items()))), seed
        laid.append(part)
    print(f"{len(laid)} head starts are parts of correct grids, and the same in two processes")
    print(f"{asyncio.run(_fitting(laid))} are whole on a screen of 60 x 20, at a table of four")
    for what, times in ("a deal", deals_ms), ("a slice", slices_ms):
        print(f"{what}: p99 {percentile(times, 0.99):.1f} ms, worst {max(times):.1f} ms")
    print(f"all the slices of one: mean {sum(slices_ms) / len(laid):.0f} ms")


async def _fitting(grids):
    viewer = Viewer()
    viewer.language, (_, *seats) = ENGLISH, at_a_table(viewer, "ben cho dev")
    for seat in seats:
        seat.model.do("ready")
    seats[0].until(lambda view: view.race and view.race.builder)
    builder, count = seats[0].builder, 0
    for grid in grids:
        builder.editor.change_hand(tuple(grid.values()))
        builder.start_from(grid)
        viewer.messages.clear()
        board = "".join(row.split("││")[0] for row in viewer.text((20, 60)).splitlines()[2:-2])
        count += len(re.findall(r"[roygbp][1-6]|\*\*", board)) == len(grid)
    return count


def model():
    hands = [deal(1, Rules(solvable=True), f"model {seed}")[0] for seed in range(_HANDS)]
    for count in HEAD_STARTS:
        starts = [(h, worked_out(laying(h, count, young=False)) if count else {}) for h in hands]
        for kind, is_careful in ("careless", False), ("careful", True):
            tries = enumerate(2 * starts)
            built = [build(*start, Random(seed), is_careful=is_careful) for seed, start in tries]
            share = sum(map(is_correct, built)) / len(built)
            print(f"{count} laid, a {kind} builder finishes {share:.0%}", flush=True)


def hints():
    first_ms, lifted = [], []
    for seed in range(_GRIDS):
        hand, grid = half_built(seed)
        builder, times = builder_of(hand, grid=grid), []
        with patch(
            "tests.support.seats.think_it_out", lambda b, t=times: timed_ms(t, think_it_out, b)
        ):
            lifted.append(follow_hints(builder))
        assert is_correct(builder.editor.grid), seed
        first_ms += times[:1]
    print(f"{_GRIDS} grids ended correct; the median had {percentile(lifted, 0.5)} tiles lifted")
    print(f"the first hint: p90 {percentile(first_ms, 0.9):.0f} ms, worst {max(first_ms):.0f} ms")


if __name__ == "__main__":
    gc.freeze()  # As the program does, once it has started.
    for name in sys.argv[1:] or ["head_starts", "model", "hints"]:
        globals()[name]()
