"""Which table to sit at, and when to move, so that a party settles at as few as will seat it.

Every peer applies the same rules to the same listings, so nobody has to be in charge.
"""

from collections.abc import Collection, Sequence

from ...game.round import Phase
from ..protocol.messages import Listing
from ..table.links import Address, Key
from ..table.player_text import is_called
from .directory import Sighting


def rank(listing: Listing) -> tuple[bool, bool, str]:
    """Lower is better: lobbies before games, a headless host's first, then by id."""
    return listing.phase is not Phase.LOBBY, not listing.headless, listing.id


def table_to_join(seen: Sequence[Sighting], key: Key, name: str | None) -> Sighting | None:
    """One that has kept our seat; else the one of that name; else the best with a free seat."""
    named = [s for s in seen if is_called(s.listing.name, name)]
    own = [s for s in named if s.listing.has_seat(key)]
    inviting = [s for s in named if s.listing.present and (name or s.listing.free_seats)]
    return min(
        own or inviting, key=lambda s: (not s.listing.free_seats, rank(s.listing)), default=None
    )


def lobby_that_cannot_come(
    mine: Listing, seen: Sequence[Sighting], unreachable_from: Collection[Address], name: str | None
) -> Sighting | None:
    """The lobby to which a lone player behind a firewall must go, since nobody can come to them."""
    if mine.present != 1:
        return None
    lobbies = [
        s
        for s in seen
        if s.address in unreachable_from and _is_live_lobby(s.listing) and s.listing.free_seats
    ]
    named = [s for s in lobbies if is_called(s.listing.name, name)]
    return min(named, key=lambda s: rank(s.listing), default=None)


def better_lobby(
    mine: Listing, seen: Sequence[Sighting], key: Key, host: Key | None
) -> Sighting | None:
    """The lobby to which this player should move now, if any."""
    if mine.pinned or mine.phase is not Phase.LOBBY:
        return None
    others = [s for s in seen if s.listing.id != mine.id and _is_live_lobby(s.listing)]
    others.sort(key=lambda s: rank(s.listing))
    if mine.present == 1:
        return next((s for s in others if _has_room_for_one_alone(s.listing, mine)), None)
    movers = [seat.key for seat in mine.listed_seats if not seat.away and not seat.ready]
    if key != max(reversed(movers), key=lambda mover: mover != host, default=None):
        return None  # One at a time, and the host last.
    lobbies = sorted([mine, *(s.listing for s in others)], key=rank)
    target = _merge_target(lobbies, mine) or _lobby_of_one_to_join(lobbies, mine)
    return next((s for s in others if s.listing is target), None)


def _is_live_lobby(listing: Listing) -> bool:
    return listing.phase is Phase.LOBBY and listing.present > 0


def _has_room_for_one_alone(lobby: Listing, mine: Listing) -> bool:
    return lobby.free_seats > 0 and (lobby.present > 1 or lobby.pinned or rank(lobby) < rank(mine))


def _merge_target(lobbies: list[Listing], mine: Listing) -> Listing | None:
    """The highest lobby that the lower ones can seat whole is emptied into them."""
    for place in reversed(range(len(lobbies))):
        lobby = lobbies[place]
        # A player who is alone is about to move, and leaves no lobby to move to.
        lower = [o for o in lobbies[:place] if o.free_seats and (o.present > 1 or o.pinned)]
        free = not lobby.pinned and not any(seat.ready for seat in lobby.listed_seats)
        if free and 1 < lobby.present <= sum(other.free_seats for other in lower):
            return lower[0] if lobby is mine else None
    return None


def _lobby_of_one_to_join(lobbies: list[Listing], mine: Listing) -> Listing | None:
    """If one player is alone and all other lobbies are full, the highest sends a player."""
    open_ones = [lobby for lobby in lobbies if lobby.free_seats]
    senders = [
        lobby
        for lobby in lobbies
        if not lobby.pinned and lobby.present > 2 and not all(s.ready for s in lobby.listed_seats)
    ]
    lonely = len(open_ones) == 1 and open_ones[0].present == 1 and not open_ones[0].pinned
    return open_ones[0] if lonely and senders and senders[-1] is mine else None
