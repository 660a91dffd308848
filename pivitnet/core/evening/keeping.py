"""What an evening needs of the machine that it runs on: two clocks, and somewhere to be kept."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ..protocol.entries import Item


class Clocks(NamedTuple):
    steady_ms: Callable[[], int] = lambda: 0
    """Nobody can set it, but it may stand still while the machine sleeps."""
    time_of_day_ms: Callable[[], int] = lambda: 0
    """The time of day may be wrong, stop or jump. It gives dates, and a guess at our time away."""


class Dated(NamedTuple):
    """An entry as it is kept: with the time of day at which it was made."""

    at_ms: int
    id: str
    item: Item


class LastPlayed(NamedTuple):
    """The last evening with a result, a tournament or guests in which a home took part."""

    evening_id: str
    at_ms: int
    """The time of day at which it last had any of those."""
    is_latest: bool
    """This is false if the home has been at another evening since, in which nothing was played."""


class EveningStore(Protocol):
    """One party's evenings, as one home keeps them."""

    def entries(self, evening_id: str) -> Iterable[Dated]: ...

    def save(self, evening_id: str, entries: Sequence[Dated]) -> None: ...

    def forget(self, evening_id: str, items: Mapping[str, Item]) -> None:
        """Remove an evening and these entries, unless another process of the home played in it."""

    def take_part(self, evening_id: str, played_at_ms: int | None) -> None:
        """Make this the home's latest evening."""

    def last_played(self) -> LastPlayed | None: ...


class InMemory:
    """An `EveningStore` for a process that has no home."""

    def __init__(self) -> None:
        self._entries: dict[str, list[Dated]] = defaultdict(list)
        self._played_at_ms: dict[str, int | None] = {}
        """When each evening last had play, with the latest evening last."""

    def entries(self, evening_id: str) -> Iterable[Dated]:
        return list(self._entries[evening_id])

    def save(self, evening_id: str, entries: Sequence[Dated]) -> None:
        self._entries[evening_id] += entries

    def forget(self, evening_id: str, items: Mapping[str, Item]) -> None:
        self._entries[evening_id] = [e for e in self._entries[evening_id] if e.id not in items]
        self._played_at_ms.pop(evening_id, None)

    def take_part(self, evening_id: str, played_at_ms: int | None) -> None:
        self._played_at_ms.pop(evening_id, None)
        self._played_at_ms[evening_id] = played_at_ms

    def last_played(self) -> LastPlayed | None:
        for since, (evening_id, at_ms) in enumerate(reversed(self._played_at_ms.items())):
            if at_ms is not None:
                return LastPlayed(evening_id, at_ms, is_latest=not since)
        return None
