"""When a seated person belongs at another table: a fork of its game, or a better lobby."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...game.round import Phase
from ..protocol.clocks import Debounce
from ..protocol.messages import Listing, listing_of
from ..table.links import Key
from ..table.player_text import is_called
from ..table.value import Table
from .directory import Directory, Sighting
from .matchmaking import better_lobby, lobby_that_cannot_come

_HOLD_MS = 300
"""A reason to change lobbies must hold for this long, since listings lag behind moves."""
_SCORE_HOLD_MS = 15_000
"""After a game, players first get time to read the score, and to agree on a rematch."""


@dataclass(frozen=True)
class FollowFork:
    """The game went on at a table that has kept our seat."""

    sighting: Sighting


@dataclass(frozen=True)
class ChangeLobby:
    sighting: Sighting
    is_forced: bool
    """Whether its players cannot dial us, so that we go even from a table opened on purpose."""


class Relocation:
    """Compares our table with the others in the directory.

    It says to move when that loses nothing. A fork that would take back something that our player
    has seen is only an `offer`.
    """

    def __init__(self, key: Key, directory: Directory, hold_ms: int = _HOLD_MS) -> None:
        self.offer: Sighting | None = None
        self.stays_behind_firewall = False
        """Whether our player has picked a table by hand, and so knows of the others."""
        self.stays_with_its_host = False
        """Whether our player typed an address, and so changes lobby only among its tables."""
        self._key, self._directory = key, directory
        self._hold_ms = hold_ms
        self.reset()

    @property
    def is_pending(self) -> bool:
        """Whether a change of lobby is waiting to see if its reason holds."""
        return self._debounce.is_pending

    def reset(self) -> None:
        self.offer = None
        self._debounce, self._over = Debounce(self._hold_ms), Debounce(_SCORE_HOLD_MS)

    def fork_to_follow(self, table: Table, wanted: str | None, hostless: bool) -> FollowFork | None:
        rival = rival_of(table, self._directory.tables(), self._key, wanted)
        if rival and hostless and continues(rival.listing, table):
            return FollowFork(rival)
        if rival and (hostless or supersedes(rival.listing, table)):
            self.offer = rival
        return None

    def decide(
        self, table: Table, wanted: str | None, hostless: bool, may_drift: bool, now_ms: int
    ) -> FollowFork | ChangeLobby | None:
        """Say where to move, if anywhere.

        `wanted` is the table's name that was asked for, and lobbies merge only if `may_drift`.
        """
        self.offer = None
        is_lobby, is_over = table.phase is Phase.LOBBY, table.phase is Phase.OVER
        has_read_the_score = self._over.has_held(table.deals if is_over else None, now_ms)
        fork = None if is_lobby and not hostless else self.fork_to_follow(table, wanted, hostless)
        if hostless or self.offer or not (is_lobby or has_read_the_score):
            self._debounce.has_held(None, now_ms)
            return fork
        seen, mine = self._directory.tables(), listing_of(table)
        forced = target = None
        if is_lobby:
            blocked = self._directory.reachability.unreachable_from
            if not self.stays_behind_firewall:
                forced = lobby_that_cannot_come(mine, seen, blocked, wanted)
            rival = rival_of(table, seen, self._key, wanted)
            target = forced or (rival if rival and outranks(rival.listing, mine) else None)
        if target is None and may_drift:
            if self.stays_with_its_host:
                hosts = self._directory.hosts_of(table.id)
                seen = [sighting for sighting in seen if sighting.address in hosts]
            target = better_lobby(mine, seen, self._key, table.host)
        has_held = self._debounce.has_held(target and target.listing.id, now_ms)
        return ChangeLobby(target, forced is not None) if has_held and target else None


def rival_of(
    table: Table, seen: Sequence[Sighting], key: Key, wanted: str | None
) -> Sighting | None:
    """A fork that has a seat for us or, for a lobby, another opened by the name that we wanted."""
    for sighting in seen:
        other = sighting.listing
        related = other.origin == table.origin
        is_wanted = wanted and is_called(other.name, wanted) and is_called(table.name, wanted)
        alike = related or is_wanted
        has_room = alike and other.free_seats and table.phase is Phase.LOBBY
        if (
            other.id != table.id
            and other.present
            and (has_room or (related and other.has_seat(key)))
        ):
            return sighting
    return None


def continues(rival: Listing, shown: Table) -> bool:
    """Whether moving to a fork would take back nothing that our player has seen."""
    return bool(
        rival.fork and rival.fork.table_id == shown.id and rival.fork.version >= shown.version
    )


def supersedes(rival: Listing, mine: Table) -> bool:
    """Whether the rival is the later of two forks of one game, to which players are invited."""
    if rival.fork is None or (mine.fork and mine.fork.table_id == rival.id):
        return False
    return mine.fork is None or rival.fork.table_id == mine.id or rival.id > mine.id


def outranks(rival: Listing, mine: Listing) -> bool:
    """Whether the rival is the one to keep of two lobbies."""
    return _weight(rival) > _weight(mine)


def _weight(listing: Listing) -> tuple[bool, int, str]:
    return listing.phase is not Phase.LOBBY, listing.present, listing.id
