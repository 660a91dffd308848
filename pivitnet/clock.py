"""The clock that is read for the machines and models, which read none themselves."""

import time


def now_ms() -> int:
    """Read a clock that is fine enough to order claims.

    On Windows before Python 3.13, `monotonic` ticks only every 16 ms.

    This is the same clock everywhere else, and on Windows both run on while the machine sleeps.
    """
    return time.perf_counter_ns() // 1_000_000
