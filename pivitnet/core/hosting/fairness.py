"""Requests count in the order in which their keys were pressed, not that in which they arrive.

A request is held until anything pressed before it has had time to come in. The hold follows the
table's slowest link, and is also all that a client can gain by lying about its stamp.
"""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from ..protocol.messages import Request
from ..table.links import Key

LONGEST_HOLD_MS = 150

_QUIET_MS = 3
"""A message that is no later than this counts as on time."""
_SAMPLES = 32


class HeldRequest(NamedTuple):
    """A waiting request. These sort by stamp, and then by order of arrival."""

    stamp_ms: int
    arrival: int
    key: Key
    request: Request


class Delays:
    """How late each seat's recent messages were, and so how long to hold requests."""

    def __init__(self) -> None:
        self.hold_ms = 0
        self._late_ms: dict[Key, deque[int]] = {}
        self._needs_ms: dict[Key, int] = {}

    def observe(self, key: Key, sent_ms: int | None, clock_ms: int) -> None:
        if sent_ms is None:
            return
        if key not in self._late_ms:
            self._late_ms[key] = deque(maxlen=_SAMPLES)
        self._late_ms[key].append(clock_ms - sent_ms)
        if self.hold_ms or clock_ms - sent_ms > _QUIET_MS:
            # A link is slow if a quarter of its messages are: one hiccup holds nobody up.
            late_ms = sorted(self._late_ms[key])
            is_slow = late_ms[(len(late_ms) - 1) * 3 // 4] > _QUIET_MS
            self._needs_ms[key] = min(LONGEST_HOLD_MS, late_ms[-1] * 5 // 4) if is_slow else 0
            self.hold_ms = max(self._needs_ms.values())

    def keep(self, keys: Collection[Key]) -> None:
        """Forget all other seats, so that a slow one who has gone holds nobody up."""
        for key in self._late_ms.keys() - keys:
            del self._late_ms[key]
            self._needs_ms.pop(key, None)
        self.hold_ms = max(self._needs_ms.values(), default=0)


class Queue:
    """Holds at most one waiting request for each seat."""

    def __init__(self) -> None:
        self._held: dict[Key, HeldRequest] = {}
        self._arrivals = 0

    def add(self, key: Key, request: Request, earliest_ms: int, clock_ms: int) -> None:
        """Queue a request, with its stamp brought between `earliest_ms` and now."""
        if (held := self._held.get(key)) and held.request.counter >= request.counter:
            return
        pressed_ms = clock_ms if request.pressed_ms is None else request.pressed_ms
        self._arrivals += 1
        stamp_ms = min(max(pressed_ms, earliest_ms), clock_ms)
        self._held[key] = HeldRequest(stamp_ms, self._arrivals, key, request)

    def release(self, until_ms: int) -> list[HeldRequest]:
        """Take out what was pressed by then, in order."""
        if not self._held:
            return []
        due = sorted([held for held in self._held.values() if held.stamp_ms <= until_ms])
        for held in due:
            del self._held[held.key]
        return due

    def __contains__(self, key: Key) -> bool:
        return key in self._held

    @property
    def first_ms(self) -> int | None:
        return min(self._held.values()).stamp_ms if self._held else None
