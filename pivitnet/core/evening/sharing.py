"""Filling each other's gaps in the evening."""

from dataclasses import dataclass, field
from itertools import islice

from ..protocol.backoff import Backoff
from ..protocol.entries import HEX
from ..protocol.messages import Beacon, Digests, Entries, Listings, Message
from ..protocol.outbox import LONG_AGO, NEVER, Changed, Outbox
from ..table import limits
from ..table.links import Address, Link
from .digest_tree import DEPTH
from .evening import Evening

_ROUND_MS = 250
"""Between two comparisons. With the next two, it keeps us under another's limit on messages."""
_PARTS_AT_ONCE = 3
_ENTRIES_AT_ONCE = 32
_HINT_MS = 3_500
_MOST_PATIENCE_MS = 8_000


@dataclass
class _Other:
    digest: int
    heard_ms: int
    due_ms: int = LONG_AGO
    backoff: Backoff = field(default_factory=lambda: Backoff(_ROUND_MS, _MOST_PATIENCE_MS))


class Sharing:
    """Compares our evening with that of whoever shows another digest, until they are the same.

    Beacons and listings carry the digest, so a party that agrees sends nothing for this.
    A comparison needs no state on either side: each message
    is answered by the digests of a smaller part, or by entries. It fills the gaps of both, so it
    does not matter which of the two can dial.
    """

    def __init__(self, evening: Evening, out: Outbox) -> None:
        self._evening, self._out = evening, out
        self._others: dict[Address, _Other] = {}
        self._partner: Address | None = None
        self._due_ms = self._changed_ms = LONG_AGO
        self._changes, self._turns = evening.changes, 0

    @property
    def digest(self) -> int:
        return self._evening.tree.digest()

    def is_behind(self, now_ms: int) -> bool:
        """Whether somebody has lately shown another digest than ours."""
        others = self._others.values()
        return any(o.digest != self.digest and now_ms - o.heard_ms < _HINT_MS for o in others)

    def receive(self, link: Link, message: Message, now_ms: int) -> None:
        match message:
            case Beacon(evening=int(digest)) if message.port and isinstance(link, Address):
                self._hear(link, digest, now_ms)
            case Listings(evening=int(digest)) if isinstance(link, Address):
                self._hear(link, digest, now_ms)
            case Digests() if len(message.prefix) < DEPTH:
                self._compare(link, message)
            case Entries():
                self._take(link, message)

    def step(self, now_ms: int) -> int:
        evening = self._evening
        evening.expire()
        if self._changes != evening.changes:
            self._changes, self._changed_ms = evening.changes, now_ms
            self._out.events.append(Changed())
        due = [(o.due_ms, a) for a, o in self._others.items() if self._differs(a, o, now_ms)]
        if not due:
            return NEVER
        due_ms, address = min(due)
        if now_ms >= max(due_ms, self._due_ms):
            other, self._partner, self._due_ms = self._others[address], address, now_ms + _ROUND_MS
            other.due_ms = now_ms + other.backoff.next_pause_ms()
            self._out.send(address, Digests("", evening.tree.digests_below("")))
        return max(due_ms, self._due_ms)

    def _differs(self, address: Address, other: _Other, now_ms: int) -> bool:
        """A digest from before our last change says little: they may have fetched that since."""
        is_fresh = other.heard_ms >= self._changed_ms or address == self._partner
        return other.digest != self.digest and is_fresh and now_ms - other.heard_ms < _HINT_MS

    def _hear(self, address: Address, digest: int, now_ms: int) -> None:
        if (other := self._others.get(address)) is None:
            others = self._others.items()
            self._others = {a: o for a, o in others if now_ms - o.heard_ms < _MOST_PATIENCE_MS}
            if len(self._others) < limits.NEIGHBOURS:
                self._others[address] = _Other(digest, now_ms)
            return
        if digest != other.digest:
            other.backoff.reset()
            other.due_ms = min(other.due_ms, now_ms + _ROUND_MS)
        other.digest, other.heard_ms = digest, now_ms

    def _compare(self, link: Link, theirs: Digests) -> None:
        tree, prefix = self._evening.tree, theirs.prefix
        pairs = zip(HEX, theirs.digests, tree.digests_below(prefix), strict=True)
        parts = [prefix + digit for digit, their, our in pairs if their != our]
        # A part that can never agree, as when an entry is just expiring, must not block the rest.
        self._turns += 1
        first = self._turns % (len(parts) or 1)
        for part in (parts[first:] + parts[:first])[:_PARTS_AT_ONCE]:
            if len(part) < DEPTH and tree.count(part) > _ENTRIES_AT_ONCE // 4:
                self._out.send(link, Digests(part, tree.digests_below(part)))
            else:
                ids = islice(tree.ids(part), limits.COLLECTION_ITEMS)
                self._out.send(link, Entries(tuple(map(self._evening.entry, ids)), part))

    def _take(self, link: Link, message: Entries) -> None:
        evening, changes = self._evening, self._evening.changes
        evening.take(message.entries)
        if evening.changes != changes and isinstance(link, Address) and link in self._others:
            self._others[link].backoff.reset()
            self._others[link].due_ms = LONG_AGO
        if message.all_under is not None:
            theirs = {entry.id for entry in message.entries}
            lacking = (id for id in evening.tree.ids(message.all_under) if id not in theirs)
            if entries := tuple(map(evening.entry, islice(lacking, _ENTRIES_AT_ONCE))):
                self._out.send(link, Entries(entries))
