"""A set of ids that can be compared with another's a part at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..protocol.entries import HEX

DEPTH = 3


class DigestTree:
    """Ids are hashes in hexadecimal, and a prefix's digest is the XOR of the ids that have it."""

    def __init__(self) -> None:
        self._digests: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()
        self._leaves: dict[str, list[str]] = defaultdict(list)

    def add(self, id: str) -> None:
        self._leaves[id[:DEPTH]].append(id)
        for length in range(DEPTH + 1):
            self._digests[id[:length]] ^= int(id, 16)
            self._counts[id[:length]] += 1

    def digest(self, prefix: str = "") -> int:
        return self._digests[prefix]

    def digests_below(self, prefix: str) -> tuple[int, ...]:
        return tuple([self._digests[prefix + digit] for digit in HEX])

    def count(self, prefix: str = "") -> int:
        return self._counts[prefix]

    def ids(self, prefix: str) -> Iterator[str]:
        if not self._counts[prefix]:
            return
        if len(prefix) == DEPTH:
            yield from self._leaves[prefix]
        else:
            for digit in HEX:
                yield from self.ids(prefix + digit)
