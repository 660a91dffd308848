"""Two machines from one disk image start out as one player. One of them has to become another.

A home that was moved or restored looks just the same, except that the original is not running. So
only a sign of life counts, and a player who is in a game never gives way.
"""

from collections.abc import Container
from random import Random

from ..protocol.messages import Instance
from ..protocol.outbox import LONG_AGO, NEVER
from ..table.links import Key
from ..table.value import Table
from .directory import LISTEN_MS, Directory

_IN_USE_MS = 8_000
"""A host drops a crashed member in about a second. But to give way wrongly would lose a seat, so we
wait until a member in a round must also have acknowledged a write."""
_UNSEATED, _SEATED, _IN_GAME = range(3)


class CloneCheck:
    """Watches for another running process that has our key.

    The quick sign is its answer to a query. Behind a firewall it gives none, and the sign is that
    a table goes on listing us as a member though we have not sat down.
    """

    def __init__(self, key: Key, directory: Directory, random: Random) -> None:
        self._key, self._directory, self._run = key, directory, random.getrandbits(32)
        self._in_use_since_ms, self._is_seat_taken = NEVER, False

    def instance(self, table: Table | None) -> Instance:
        stake = _UNSEATED if table is None else _IN_GAME if table.in_game else _SEATED
        return Instance(stake, self._run)

    def is_seat_in_use(self, kept_here: Container[str], now_ms: int) -> bool:
        """Ask only before first sitting down, and wait for as long as it is so.

        At a table that this process keeps already, as for its guests, the member is ourselves.
        """
        hosts = [
            address
            for listing, address in self._directory.tables()
            for seat in listing.listed_seats
            if seat.key == self._key and seat.member and not seat.away
            if address != self._directory.own.address and listing.id not in kept_here
        ]
        self._directory.ask(hosts, now_ms, LISTEN_MS // 3)
        self._in_use_since_ms = min(self._in_use_since_ms, now_ms) if hosts else NEVER
        answered_ms = max(map(self._directory.answered_ms, hosts), default=LONG_AGO)
        self._is_seat_taken = answered_ms - self._in_use_since_ms >= _IN_USE_MS
        return bool(hosts)

    def must_give_way(self, table: Table | None, is_seat_shared: bool) -> bool:
        """Whether we must become another player, because a copy of us has the seat."""
        ours, answer = self.instance(table), self._directory.answer_with_our_key
        if ours.stake == _IN_GAME:
            return False
        theirs = answer and answer.instance  # We may also have asked ourselves.
        if theirs and theirs.run != ours.run and theirs > ours:
            return True
        return is_seat_shared or self._is_seat_taken


def has_an_older_clone(directory: Directory, running_ms: int) -> bool:
    """Whether another headless host has our key, and has run for longer than our `running_ms`.

    Its figure is from a moment ago, so two hosts never both give way, nor one to its own answer.
    """
    answer = directory.answer_with_our_key
    return answer is not None and (answer.running_ms or 0) > running_ms
