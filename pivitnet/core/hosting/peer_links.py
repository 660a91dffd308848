"""How a node reaches other peers, when a firewall may let connections open only one way."""

from collections.abc import Callable, Iterable, Sequence

from ..protocol.messages import GuestDrafts, PeerEnvelope, PeerMessage, Query
from ..protocol.outbox import LONG_AGO, NEVER, Outbox
from ..protocol.reachability import Reachability
from ..table import limits
from ..table.limits import BoundedDict
from ..table.links import Address, Key, Link
from ..table.value import Table

_FRESH_MS = 500
"""A link on which a peer has spoken within this time is the only one that we use."""


class PeerLinks:
    """Sends over the connection on which a peer last spoke, whoever opened it.

    It also dials each peer now and then. That shows who can be dialled, and so who can host. And
    it keeps a connection open each way: for a peer behind a firewall to be reached on, and for
    the death of one that is not to be noticed by.
    """

    def __init__(
        self,
        key: Key,
        out: Outbox,
        heard_at: Callable[[Key], Sequence[Address]],
        reachability: Reachability,
    ) -> None:
        self._key, self._out, self._heard_at = key, out, heard_at
        self._reachability = reachability
        self._links = BoundedDict[Key, tuple[Link, int]](limits.CLIENTS)
        """The link on which each peer last spoke, and when. The longest silent comes first."""

    def addresses(self, table: Table, key: Key) -> tuple[Address, ...]:
        """Where to try a peer: where it was last heard of, then where the table lists it."""
        link, _ = self._links.get(key, (None, 0))
        known = [link] if isinstance(link, Address) else []
        listed = table.peers[key].addresses if key in table.peers else ()
        return tuple(dict.fromkeys([*known, *self._heard_at(key), *listed]))[: limits.ADDRESSES]

    def heard(self, key: Key, link: Link, now_ms: int) -> None:
        self._links[key] = link, now_ms
        if isinstance(link, Address):
            self._reachability.answered(key, link, now_ms)

    def dialled_by(self, key: Key, link: Link, now_ms: int) -> None:
        """Note the link of a peer's query, as a way to it for when we have no better."""
        if not self._is_fresh(key, now_ms):
            self.heard(key, link, now_ms)

    def clear(self) -> None:
        self._links.clear()

    def send(self, table: Table, key: Key, message: PeerMessage | GuestDrafts, now_ms: int) -> None:
        """Send to a peer over every link that we know of, unless one has only just worked."""
        links = dict.fromkeys([self._links[key][0]] if key in self._links else [])
        if not self._is_fresh(key, now_ms):
            links.update(dict.fromkeys(self.addresses(table, key)))
        for link in links:
            self._out.send(link, PeerEnvelope(table.id, self._key, key, message))

    def probe(self, table: Table, keys: Iterable[Key], now_ms: int) -> int:
        """Dial those peers whose turn it is. Returns when the next is due."""
        reachability, wake_ms = self._reachability, NEVER
        for key in keys:
            if now_ms >= reachability.due_ms(key):
                proven = reachability.proven_address(key)
                for address in [proven] if proven else self.addresses(table, key):
                    self._out.send(address, Query())
                reachability.asked(key, now_ms)
            wake_ms = min(wake_ms, reachability.due_ms(key))
        return wake_ms

    def _is_fresh(self, key: Key, now_ms: int) -> bool:
        return now_ms - self._links.get(key, (None, LONG_AGO))[1] <= _FRESH_MS
