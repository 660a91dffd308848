"""Every bound that a peer enforces. Each is well above what real play needs."""

from typing import TypeVar

MESSAGE_BYTES = 256 * 1024
BEACON_BYTES = 512
COLLECTION_ITEMS = 128
NAME_CHARACTERS = 200
CHAT_CHARACTERS = 500
TEXT_CHARACTERS = 1_000
GRID_EXTENT = 100
"""A grid on the wire fits in this many rows, and as many columns."""
MESSAGES_PER_SECOND = 1_000
"""One client may send this many, with a burst of as many again.

Each full kilobyte counts as one more.
"""
CLIENTS = 4_096
TABLES = 1_024
NEIGHBOURS = 256
"""Peers whose beacons are remembered."""
ADDRESSES = 8
"""One peer may have this many addresses."""
ENTRIES = 50_000
"""Results and announcements in one evening."""
ENTRANTS = 256
HEATS = 20
HEAT_ROUNDS = 100

_K = TypeVar("_K")
_V = TypeVar("_V")


class BoundedDict(dict[_K, _V]):
    """A dict of the `most` keys that were last assigned to, in that order. It forgets the rest."""

    def __init__(self, most: int) -> None:
        self._most = most

    def __setitem__(self, key: _K, value: _V) -> None:
        self.pop(key, None)
        super().__setitem__(key, value)
        if len(self) > self._most:
            del self[next(iter(self))]
