"""Where a table's host is, whether it is answering, and where else to look for it."""

from ..protocol.clocks import Backoff
from ..table.links import Key, Link
from ..table.value import Table

PING_MS = 2_000
URGENT_PING_MS = 50
_SEARCH_PING_MS = 500
"""Pings are never further apart than this while a host is being looked for."""
_DOUBT_MS = 500
"""After this long without an answer, the other peers are asked who is hosting."""


class HostSearch:
    """Chooses the links to which a session's messages go.

    `host` is the link that last answered as the host. While there is none, or it has been quiet
    for a moment, messages also go to the *candidates*: every link at which the host may now be.
    """

    def __init__(self, own_key: Key) -> None:
        self.host: Link | None = None
        self.candidates: dict[Link, None] = {}
        self.unanswered_ms: int | None = None
        """This is when we first sent something that no host has answered since."""
        self.round_trip_ms = 0
        self._own_key = own_key
        self._doubts, self._doubt_ms = Backoff(_DOUBT_MS, PING_MS), 0

    @property
    def patience_ms(self) -> int:
        return min(max(_DOUBT_MS, 2 * self.round_trip_ms), PING_MS)

    def silence_ms(self, now_ms: int) -> int:
        return 0 if self.unanswered_ms is None else now_ms - self.unanswered_ms

    def is_lost(self, now_ms: int) -> bool:
        return self.silence_ms(now_ms) >= self.patience_ms

    def pause_ms(self, now_ms: int) -> int:
        return min(_SEARCH_PING_MS, URGENT_PING_MS + self.silence_ms(now_ms) // 16)

    def every_link(self, table: Table | None) -> list[Link]:
        links = dict.fromkeys([self.host] if self.host else []) | self.candidates
        for key, peer in table.peers.items() if table else ():
            links.update(dict.fromkeys(peer.addresses if key != self._own_key else ()))
        return list(links)

    def send_to(self, table: Table | None, now_ms: int, *, is_ping: bool) -> list[Link]:
        """Return the links for a message that is sent now. A quiet host is pinged ever less."""
        host, is_lost = self.host, self.is_lost(now_ms)
        links = [host] if host and not is_lost else self.every_link(table)
        if host and is_lost and is_ping:
            if now_ms < self._doubt_ms:
                links.remove(host)
            else:
                self._doubt_ms = now_ms + self._doubts.next_pause_ms()
        if self.unanswered_ms is None:
            self.unanswered_ms = now_ms
        return links

    def answered(self) -> None:
        self.unanswered_ms, self._doubt_ms = None, 0
        self._doubts.reset()
