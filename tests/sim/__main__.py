"""Play any number of simulated games: `python -m tests.sim 20000`."""

import argparse
import gc
import sys
import time
from functools import partial
from multiprocessing import Pool

from . import games, tournaments


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--processes", type=int)
    parser.add_argument("--tournaments", action="store_true", help="whole tournaments, not games")
    options = parser.parse_args()
    play = tournaments.play if options.tournaments else games.play
    violation_in = partial(games.violation_in, play=play)
    began_s, failures = time.monotonic(), 0
    # Collecting garbage less often saves about a sixth of the time.
    with Pool(options.processes, gc.set_threshold, (100_000,)) as pool:
        seeds = range(options.first, options.first + options.games)
        for story in filter(None, pool.imap(violation_in, seeds, chunksize=5)):
            print(story.rpartition("\n")[2] if failures else story, flush=True)
            failures += 1
    print(f"{options.games} played, {failures} violations, {time.monotonic() - began_s:.0f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
