"""Agreeing with other processes on the evening, and filling each other's gaps in it."""

from dataclasses import dataclass, field
from itertools import islice

from ..protocol.clocks import Backoff
from ..protocol.entries import HEX, Presence
from ..protocol.messages import Beacon, Digests, Entries, Greeting, Listings, Message
from ..protocol.outbox import LONG_AGO, NEVER, Changed, Outbox
from ..table import limits
from ..table.links import Address, Link, Route
from .digest_tree import DEPTH
from .evening import Evening

_ROUND_MS = 250
"""Comparisons are this far apart. With the next two, that keeps us under the message limit."""
_PARTS_AT_ONCE = 3
_ENTRIES_AT_ONCE = 32
_HINT_MS = 3_500
_MOST_PATIENCE_MS = 8_000
_GREETING_MS = 1_500


@dataclass
class _Other:
    presence: Presence
    heard_ms: int
    due_ms: int = LONG_AGO
    backoff: Backoff = field(default_factory=lambda: Backoff(_ROUND_MS, _MOST_PATIENCE_MS))


class Sharing:
    """Greets whoever is in another evening, and compares ours with whoever has other entries of it.

    Beacons and listings carry a digest, so a party that agrees sends nothing for this. A comparison
    needs no state on either side: each message is answered by the digests of a smaller part, or by
    entries. It fills the gaps of both, so it does not matter which of the two can dial.
    """

    def __init__(self, evening: Evening, out: Outbox) -> None:
        self.is_urgent = False
        """Whether to pass our entries on without waiting to hear what the others have."""
        self._evening, self._out = evening, out
        self._others: dict[Address, _Other] = {}
        self._partner: Address | None = None
        self._due_ms = self._changed_ms = self._greeted_ms = LONG_AGO
        self._changes, self._turns = evening.changes, 0

    @property
    def presence(self) -> Presence:
        self._evening.room.step()  # We may be asked before our first step after waking.
        return self._evening.room.presence

    def is_behind(self, now_ms: int) -> bool:
        """Whether somebody has lately shown another evening, or other entries of ours."""
        return any(not self._agrees(other) for other in self._lately_heard(now_ms))

    def is_passed_on(self, now_ms: int) -> bool:
        """Whether somebody has all that we have, or there is nobody to give it to."""
        others = self._lately_heard(now_ms)
        return not others or any(map(self._agrees, others))

    def greet_everyone(self, now_ms: int) -> None:
        """A process that serves nothing sends no beacon, so this is how the room hears of it."""
        if now_ms - self._greeted_ms >= _GREETING_MS:
            self._greeted_ms, greeting = now_ms, Greeting(self.presence, wants_answer=False)
            for address, other in self._others.items():
                if now_ms - other.heard_ms < _HINT_MS:
                    self._out.send(address, greeting)

    def receive(self, link: Link, message: Message, now_ms: int) -> None:
        room, evening_id = self._evening.room, self._evening.id
        match message:
            case Beacon() | Listings() | Greeting() if message.evening:
                room.hear(message.evening, is_proven=not isinstance(message, Beacon))
                if isinstance(link, Address) and link.port:
                    self._hear(link, message.evening, now_ms)
                if isinstance(message, Greeting) and message.wants_answer:
                    self._out.send(link, Greeting(self.presence, wants_answer=False))
                elif isinstance(link, Route) and message.evening.is_organising:
                    room.note_organising()  # Our beacons tell those whom it cannot dial.
            case Digests() if message.evening_id == evening_id and len(message.prefix) < DEPTH:
                self._compare(link, message)
            case Entries() if message.evening_id == evening_id:  # E1.
                self._take(link, message)

    def step(self, now_ms: int) -> int:
        evening = self._evening
        wake_ms = min(now_ms + evening.room.step(), NEVER)
        if self._changes != evening.changes:
            self._changes, self._changed_ms = evening.changes, now_ms
            self._out.events.append(Changed())
        others = self._others.items()
        if not (due := [(o.due_ms, a) for a, o in others if self._differs(a, o, now_ms)]):
            return wake_ms
        due_ms, address = min(due, key=lambda pair: self._turn_of(pair[0], pair[1], now_ms))
        if now_ms >= max(due_ms, self._due_ms):
            other, self._partner, self._due_ms = self._others[address], address, now_ms + _ROUND_MS
            other.due_ms = now_ms + other.backoff.next_pause_ms()
            if other.presence.evening_id == evening.id:
                self._out.send(address, Digests(evening.id, "", evening.tree.digests_below("")))
            else:
                self._out.send(address, Greeting(self.presence, wants_answer=True))
        return min(wake_ms, max(due_ms, self._due_ms))

    def _turn_of(self, due_ms: int, address: Address, now_ms: int) -> tuple[object, ...]:
        """The sort key for comparisons. A settled process is first, as we may have to join it."""
        is_settled = self._others[address].presence.is_settled
        return due_ms > now_ms, due_ms <= now_ms and not is_settled, due_ms, address

    def _lately_heard(self, now_ms: int) -> list[_Other]:
        return [other for other in self._others.values() if now_ms - other.heard_ms < _HINT_MS]

    def _agrees(self, other: _Other) -> bool:
        evening, theirs = self._evening, other.presence
        return theirs.digest == evening.tree.digest() and theirs.evening_id == evening.id

    def _differs(self, address: Address, other: _Other, now_ms: int) -> bool:
        """A digest from before our last change says little: they may have fetched that since."""
        is_fresh = other.heard_ms >= self._changed_ms or address == self._partner or self.is_urgent
        return is_fresh and now_ms - other.heard_ms < _HINT_MS and not self._agrees(other)

    def _hear(self, address: Address, presence: Presence, now_ms: int) -> None:
        if (other := self._others.get(address)) is None:
            others = self._others.items()
            self._others = {a: o for a, o in others if now_ms - o.heard_ms < _MOST_PATIENCE_MS}
            if len(self._others) < limits.NEIGHBOURS:
                self._others[address] = _Other(presence, now_ms)
            return
        if (presence.evening_id, presence.digest) != (
            other.presence.evening_id,
            other.presence.digest,
        ):
            other.backoff.reset()
            other.due_ms = min(other.due_ms, now_ms + _ROUND_MS)
        other.presence, other.heard_ms = presence, now_ms

    def _compare(self, link: Link, theirs: Digests) -> None:
        tree, prefix = self._evening.tree, theirs.prefix
        pairs = zip(HEX, theirs.digests, tree.digests_below(prefix), strict=True)
        parts = [prefix + digit for digit, their, our in pairs if their != our]
        # A part that can never agree, as in an evening that is full, must not block the rest.
        self._turns += 1
        first = self._turns % (len(parts) or 1)
        for part in (parts[first:] + parts[:first])[:_PARTS_AT_ONCE]:
            if len(part) < DEPTH and tree.count(part) > _ENTRIES_AT_ONCE // 4:
                self._out.send(link, Digests(theirs.evening_id, part, tree.digests_below(part)))
            else:
                ids = islice(tree.ids(part), limits.COLLECTION_ITEMS)
                entries = tuple(map(self._evening.entry, ids))
                self._out.send(link, Entries(theirs.evening_id, entries, part))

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
                self._out.send(link, Entries(evening.id, entries))
