"""When a tap was made, and how long a phone's link takes."""

from collections import deque

from ..core.hosting.fairness import LONGEST_HOLD_MS
from ..core.protocol.clocks import TableClock
from .call import Call

_LAGS_KEPT = 16


class PageClock:
    """Our estimate of a page's clock, made just as a seat estimates its table's.

    The page read its clock twice after our last answer left, and before its next call came.
    """

    def __init__(self) -> None:
        self._clock = TableClock()
        self._lags_ms: deque[int] = deque(maxlen=_LAGS_KEPT)
        self._assumed_offset_ms = 0

    @property
    def lag_ms(self) -> int:
        """The longest that a recent call took to reach us, as far as a table would wait."""
        return min(max(self._lags_ms, default=0), LONGEST_HOLD_MS)

    def sample(self, call: Call, at_ms: int) -> None:
        self._assumed_offset_ms = call.sent - at_ms
        if call.echo and call.echo <= at_ms:
            self._clock.sample(call.echo, call.heard, at_ms)
            self._clock.sample(call.echo, call.sent, at_ms)
        self._lags_ms.append(self.age_ms(call.sent, at_ms))

    def age_ms(self, page_ms: int, at_ms: int) -> int:
        """How long ago the page's clock read that. A first call is taken to have come at once."""
        estimate_ms = self._clock.read(at_ms) or at_ms + self._assumed_offset_ms
        return max(0, estimate_ms - page_ms)
