"""Clocks and pauses. No time of day crosses the wire: each table has a clock of its own."""

from collections import deque
from typing import NamedTuple

_STALL_MS = 400
_SAMPLES = 64
_SLOW_ROUND_TRIP_MS = 12


class AwakeClock:
    """Monotonic time, less the stretches in which this process was frozen.

    Without it a woken process would blame the others for its own silence, and a woken host would
    find that the last minute had run out while nobody could claim.
    """

    def __init__(self, raw_ms: int) -> None:
        self._skipped_ms = raw_ms
        self._due_ms = 0

    def read(self, raw_ms: int) -> int:
        self._skipped_ms += max(0, raw_ms - self._skipped_ms - self._due_ms - _STALL_MS)
        now_ms = raw_ms - self._skipped_ms
        self._due_ms = max(self._due_ms, now_ms)
        return now_ms

    def expect(self, wake_ms: int) -> None:
        """Say when the next reading is due. Sleeping until then is no stall."""
        self._due_ms = wake_ms


class Outage(NamedTuple):
    """A stretch of the table's clock in which it had no host. The game stands still for it."""

    since_ms: int
    until_ms: int

    @property
    def lost_ms(self) -> int:
        return self.until_ms - self.since_ms

    def postponed(self, at_ms: int) -> int:
        """Move a stamp to where it falls once the game has been given the lost time back.

        One from before the outage moves by its length, and one from within it moves to its end.
        """
        return at_ms if at_ms >= self.until_ms else min(at_ms + self.lost_ms, self.until_ms)


class TableClock:
    """A client's estimate of its table's clock.

    The host read its clock after a ping left and before the pong came, which bounds the offset on
    both sides. The quickest trip each way gives the tightest bounds, and we take their middle.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[int, int]] = deque(maxlen=_SAMPLES)
        self._offset_ms: int | None = None
        self.slow = False

    def sample(self, sent_ms: int, clock_ms: int, now_ms: int) -> None:
        self._bounds.append((clock_ms - now_ms, clock_ms - sent_ms))
        while True:
            lows, highs = zip(*self._bounds, strict=True)
            low, high = max(lows), min(highs)
            if low <= high + 1 or len(self._bounds) == 1:
                break
            self._bounds.popleft()  # One of the clocks has jumped since.
        self._offset_ms = (low + high) // 2
        self.slow = high - low > _SLOW_ROUND_TRIP_MS

    def forget(self) -> None:
        """Start afresh with a new host. The old estimate serves until the first sample."""
        self._bounds.clear()

    @property
    def samples(self) -> int:
        return len(self._bounds)

    def read(self, now_ms: int) -> int | None:
        return None if self._offset_ms is None else now_ms + self._offset_ms


class Backoff:
    def __init__(self, first_ms: int, most_ms: int) -> None:
        self._first_ms = self._pause_ms = first_ms
        self._most_ms = most_ms

    def next_pause_ms(self) -> int:
        pause_ms, self._pause_ms = self._pause_ms, min(2 * self._pause_ms, self._most_ms)
        return pause_ms

    def reset(self) -> None:
        self._pause_ms = self._first_ms


class Debounce:
    def __init__(self, hold_ms: int) -> None:
        self._hold_ms = hold_ms
        self._value: object = None
        self._since_ms = 0
        self.is_pending = False
        """Whether there is a value that has not held for long enough yet."""

    def has_held(self, value: object, now_ms: int) -> bool:
        """Whether each call for a while has had this value. None never holds."""
        if value != self._value:
            self._value, self._since_ms = value, now_ms
        self.is_pending = value is not None and now_ms - self._since_ms < self._hold_ms
        return value is not None and not self.is_pending
