"""The solver's time on 2,000 seeded deals."""

import time
from collections import Counter

import pivitnet
from pivitnet.game.dealing import deal
from pivitnet.game.rules import Rules

from . import percentile


def main():
    times_ms, verdicts = [], Counter()
    for number in range(2_000):
        (hand,) = deal(1, Rules(), f"benchmark {number}")
        began_s = time.perf_counter()
        try:
            rows = pivitnet.solve(hand)
            verdicts["solved" if rows else "none"] += 1
        except pivitnet.Undecided:
            rows = None
            verdicts["undecided"] += 1
        times_ms.append((time.perf_counter() - began_s) * 1000)
        assert not rows or not pivitnet.check(rows)
    print(
        f"median {percentile(times_ms, 0.5):.2f} ms, p99 {percentile(times_ms, 0.99):.1f} ms, "
        f"worst {max(times_ms):.0f} ms; {dict(verdicts)}"
    )


if __name__ == "__main__":
    main()
