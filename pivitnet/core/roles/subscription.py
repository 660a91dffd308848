"""Following a table's publications, and the progress of the grids that they carry."""

from collections.abc import Mapping

from ...game.grid import Grid, Silhouette
from ..protocol.clocks import Backoff
from ..protocol.messages import Pong, Progress
from ..protocol.outbox import NEVER, Outbox
from ..table.links import Address, Link
from ..table.seats import has_other_names, under_new_names
from ..table.value import Table

_REOPEN_MS, _MOST_REOPEN_MS = 2_000, 16_000
_DOUBT_MS = 500


class Subscription:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self._source: tuple[str, Address] | None = None
        self._reopen_ms = NEVER
        self._backoff = Backoff(_REOPEN_MS, _MOST_REOPEN_MS)

    @property
    def is_silent(self) -> bool:
        return self._reopen_ms != NEVER

    def open(self, table_id: str, host: Link, now_ms: int) -> None:
        """A host in our own process needs no subscription."""
        self.close()
        self._backoff.reset()
        if isinstance(host, Address):
            self._source = table_id, host
            self._subscribe(table_id, host, now_ms)

    def close(self) -> None:
        if self._source:
            self._out.subscriptions[self._source[0]] = None
        self._source, self._reopen_ms = None, NEVER

    def heard(self) -> None:
        self._backoff.reset()
        self._reopen_ms = NEVER

    def missed(self, now_ms: int) -> None:
        """News came by another way, that should have come by this."""
        if self._source and not self.is_silent:
            self._reopen_ms = now_ms + _DOUBT_MS

    def reopen_if_due(self, now_ms: int) -> None:
        if self._source and now_ms >= self._reopen_ms:
            self._subscribe(*self._source, now_ms)

    def _subscribe(self, table_id: str, host: Address, now_ms: int) -> None:
        self._out.subscriptions[table_id] = host
        self._reopen_ms = now_ms + self._backoff.next_pause_ms()


class RoundProgress:
    """Each player's count of placed tiles, silhouette and, only if they are wanted, faces.

    A host publishes counts and silhouettes when a grid changes. Faces come only in a pong, so
    whoever wants them pings after each publication.
    """

    def __init__(self) -> None:
        self.placed: Mapping[str, int] = {}
        self.silhouettes: Mapping[str, Silhouette] = {}
        self.drafts: Mapping[str, Grid] = {}
        self.wants_faces = False

    def clear(self) -> None:
        self.placed, self.silhouettes, self.drafts = {}, {}, {}

    def follow(self, before: Table, table: Table) -> None:
        if before.deals != table.deals:
            self.clear()
        elif has_other_names(before, table):
            self.placed = under_new_names(self.placed, before, table)
            self.silhouettes = under_new_names(self.silhouettes, before, table)
            self.drafts = under_new_names(self.drafts, before, table)

    def take_publication(self, progress: Progress) -> bool:
        """Returns whether anything has changed."""
        return self._set(progress, self.drafts)

    def take_pong(self, pong: Pong) -> bool:
        """Returns whether anything has changed."""
        return self._set(pong, pong.drafts if self.wants_faces else {})

    def _set(self, news: Progress | Pong, drafts: Mapping[str, Grid]) -> bool:
        before = self.placed, self.silhouettes, self.drafts
        self.placed, self.silhouettes, self.drafts = news.placed, news.silhouettes, drafts
        return before != (self.placed, self.silhouettes, self.drafts)
