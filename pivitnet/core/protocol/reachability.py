"""Which peers we can dial.

A firewall stops connections to a machine, and lets its own go out. So hearing from a peer proves
nothing: only an answer over a connection that *we* opened shows that it can be dialled.
"""

from dataclasses import dataclass

from ..table import limits
from ..table.limits import BoundedDict
from ..table.links import Address, Key
from .outbox import LONG_AGO

RETRY_MS = 500

_RECHECK_MS = 3_000
"""This is well within the time after which an idle connection is closed, so its end is noticed."""
_FORGET_MS = 10_000
_MISSES_IF_NEVER_REACHED = 3
_MISSES_IF_ONCE_REACHED = 16
"""A peer that was reached may miss far more, since a bad link is likelier than a new block."""


@dataclass
class _Dialled:
    address: Address | None = None
    """Where it last answered."""
    last_ms: int = LONG_AGO
    """When it was last asked, or last answered."""
    asks: int = 0
    """How often the peer has been asked since its last answer."""

    @property
    def is_unreachable(self) -> bool:
        return self.asks > (_MISSES_IF_ONCE_REACHED if self.address else _MISSES_IF_NEVER_REACHED)


class Reachability:
    """Counts the questions that each peer has left unanswered.

    Ask only peers that are known to be running. Then silence means a firewall, not a crash.
    """

    def __init__(self) -> None:
        self.unreachable: tuple[Key, ...] = ()
        self.unreachable_from: set[Address] = set()
        """The peers that have lately said that they cannot dial us."""
        self._dialled = BoundedDict[Key, _Dialled](limits.CLIENTS)

    def due_ms(self, key: Key) -> int:
        if (peer := self._dialled.get(key)) is None:
            return LONG_AGO
        return peer.last_ms + (RETRY_MS if peer.asks and not peer.is_unreachable else _RECHECK_MS)

    def proven_address(self, key: Key) -> Address | None:
        peer = self._dialled.get(key)
        return peer.address if peer and not peer.asks else None

    def key_at(self, address: Address) -> Key | None:
        """The key that last answered at an address."""
        keys = [key for key, peer in self._dialled.items() if peer.address == address]
        return keys[-1] if keys else None

    def asked(self, key: Key, now_ms: int) -> None:
        peer = self._dialled.get(key) or self._add(key)
        if not peer.asks or now_ms - peer.last_ms >= RETRY_MS:
            peer.last_ms, peer.asks = now_ms, peer.asks + 1
            self._review(key, peer)

    def answered(self, key: Key, address: Address, now_ms: int) -> None:
        peer = self._dialled.get(key)
        if peer is None or peer.address != address:
            peer = self._add(key)
        peer.address, peer.last_ms, peer.asks = address, now_ms, 0
        self._review(key, peer)

    def forget(self, now_ms: int) -> None:
        """Judge afresh any peer that we have had no cause to ask for a while."""
        for key, peer in self._dialled.items():
            if peer.asks and now_ms - peer.last_ms > _FORGET_MS:
                peer.asks = 0
                self._review(key, peer)

    def _add(self, key: Key) -> _Dialled:
        dialled = self._dialled[key] = _Dialled()
        return dialled

    def _review(self, key: Key, peer: _Dialled) -> None:
        if peer.is_unreachable != (key in self.unreachable):
            found = [other for other, dialled in self._dialled.items() if dialled.is_unreachable]
            self.unreachable = tuple(found[-limits.COLLECTION_ITEMS :])
