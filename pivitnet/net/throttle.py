"""How much each client may send, and how many clients there may be."""

from ..core.table import limits
from ..core.table.links import Key
from ..words import Reason, Why

_BURST_S = 2
_FORGET_S = 10
_WARN_S = 0.1

TOO_FAST = Why.TOO_FAST(most=limits.MESSAGES_PER_SECOND)
TOO_MANY = Why.TOO_MANY_CLIENTS(most=limits.CLIENTS)


class Allowance:
    """A token bucket that starts full."""

    __slots__ = ("_left", "_most", "_rate", "seen_s")

    def __init__(self, most: float, refill_s: float, now_s: float) -> None:
        self._most, self._rate = most, most / refill_s
        self._left, self.seen_s = most, now_s

    def left(self, now_s: float) -> float:
        self._left = min(self._most, self._left + (now_s - self.seen_s) * self._rate)
        self.seen_s = now_s
        return self._left

    def is_whole(self, now_s: float) -> bool:
        return self.left(now_s) == self._most

    def spend(self, now_s: float, cost: int = 1) -> bool:
        """Spend from the bucket. If too little is left, spend nothing and return False."""
        if self.left(now_s) < cost:
            return False
        self._left -= cost
        return True


class Throttle:
    def __init__(self) -> None:
        self._buckets: dict[Key, Allowance] = {}
        self._warned_s: dict[Key, float] = {}
        self._swept_s = 0.0

    @property
    def clients(self) -> int:
        return len(self._buckets)

    def objection(self, key: Key, size_bytes: int, now_s: float) -> Reason | None:
        """Why this message must be dropped, if it must."""
        if now_s - self._swept_s > _FORGET_S:
            self._buckets = {k: b for k, b in self._buckets.items() if b.seen_s > self._swept_s}
            self._warned_s, self._swept_s = {}, now_s
        bucket = self._buckets.get(key)
        if bucket is None:
            if len(self._buckets) >= limits.CLIENTS:
                return TOO_MANY
            burst = _BURST_S * limits.MESSAGES_PER_SECOND
            bucket = self._buckets[key] = Allowance(burst, _BURST_S, now_s)
        return None if bucket.spend(now_s, 1 + size_bytes // 1024) else TOO_FAST

    def should_warn(self, key: Key, now_s: float) -> bool:
        """Answering every message of a flood would double it."""
        if key in self._warned_s and now_s - self._warned_s[key] < _WARN_S:
            return False
        self._warned_s[key] = now_s
        return True
