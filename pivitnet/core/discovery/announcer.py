"""What a server's beacons say, and who opens the first table."""

from hashlib import blake2s

from ..table.links import Address, Key
from ..table.player_text import likeness
from .directory import LISTEN_MS, Directory

_LONGEST_WAIT_MS = 4_000
"""A peer of lower key gets this long to open a table, even after one nobody can dial has."""


class Announcer:
    def __init__(self, key: Key, directory: Directory) -> None:
        self._key, self._directory = key, directory
        self._announced: tuple[object, ...] = ()

    def should_open(self, table_name: str | None, waited_ms: int) -> bool:
        """Among peers that seek together, the one with the lowest key opens, and so hosts."""
        directory = self._directory
        is_lowest = all(self._key < other for other in directory.seekers(wanted(table_name)))
        is_sure = waited_ms >= LISTEN_MS and is_lowest and not directory.awaits_a_host()
        return is_sure or waited_ms >= _LONGEST_WAIT_MS

    def step(
        self,
        addresses: tuple[Address, ...],
        seeking: str | None,
        news: int | None,
        lobby_news: int,
        is_stuck: bool,
        now_ms: int,
    ) -> int:
        """Send a beacon when one is due, or at once if a seeker would want to know."""
        announced = seeking, news is None, lobby_news, addresses, is_stuck
        if announced != self._announced:
            self._announced = announced
            self._directory.hurry()
        port = addresses[0].port
        return self._directory.step(now_ms, port, news, seeking, is_stuck)


def wanted(table_name: str | None) -> str:
    """What a seeker's beacon says of the table that it wants. Anyone can hear it, so no name."""
    return blake2s(likeness(table_name or "").encode(), digest_size=4).hexdigest()
