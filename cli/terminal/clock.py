"""The time that screens give to the models of `pivitnet.play`, which read no clock."""

import time


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000
