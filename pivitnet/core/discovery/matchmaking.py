"""Which table to sit at, and when to move, so that a party settles at as few as will seat it.

Every player applies the same rules to the same listings, so nobody has to be in charge.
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


def table_to_join(
    seen: Sequence[Sighting], key: Key, name: str | None, *, is_person: bool = True
) -> Sighting | None:
    """One that has kept our seat; else the one of that name; else the best with a seat for us."""

    def is_inviting(listing: Listing) -> bool:
        is_asleep = listing.in_game and all(s.away or s.asleep for s in listing.listed_seats)
        room = listing.room_for(is_person=is_person)
        return bool(listing.present and (name or (room and not is_asleep)))

    named = [s for s in seen if is_called(s.listing.name, name)]
    own = [s for s in named if s.listing.has_seat(key)]
    inviting = [s for s in named if is_inviting(s.listing)]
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
    """The table to which this player should move now, if any. Both are between games."""
    seat = next((s for s in mine.listed_seats if s.key == key and s.is_movable), None)
    if seat is None or not _is_between_games(mine):
        return None
    others = [s for s in seen if s.listing.id != mine.id and _is_between_games(s.listing)]
    others = [s for s in others if s.listing.headless or not mine.headless]
    # A lobby whose last player has come here can still list them, and so seem to need company.
    others = [s for s in others if _keys_at(s.listing) - _keys_at(mine)]
    others.sort(key=lambda s: rank(s.listing))
    if mine.present == 1:
        has_room = (s for s in others if _has_room_for_one_alone(s.listing, mine))
        return None if seat.asleep else next(has_room, None)
    if key != _next_mover(mine, host):
        return None
    lobbies = sorted([mine, *(s.listing for s in others)], key=rank)
    target = _merge_target(lobbies, mine) or _lobby_of_one_to_join(lobbies, mine)
    return next((s for s in others if s.listing is target), None)


def _next_mover(lobby: Listing, host: Key | None) -> Key | None:
    """Players go one at a time: the latest to sit down, but the host and those asleep last."""
    movers = [seat for seat in reversed(lobby.listed_seats) if seat.is_movable and not seat.ready]
    return min(movers, key=lambda seat: (seat.asleep, seat.key == host)).key if movers else None


def _keys_at(lobby: Listing) -> set[Key]:
    return {seat.key for seat in lobby.listed_seats if not seat.away}


def _is_between_games(listing: Listing) -> bool:
    return not (listing.in_game or listing.ticket) and listing.present > 0


def _is_about_to_empty(lobby: Listing) -> bool:
    """Whether it has one player, who will move to any better table."""
    return lobby.present == 1 and any(s.is_movable and not s.asleep for s in lobby.listed_seats)


def _is_live_lobby(listing: Listing) -> bool:
    return listing.phase is Phase.LOBBY and listing.present > 0


def _has_room_for_one_alone(lobby: Listing, mine: Listing) -> bool:
    return lobby.room > 0 and (not _is_about_to_empty(lobby) or rank(lobby) < rank(mine))


def _merge_target(lobbies: list[Listing], mine: Listing) -> Listing | None:
    """The highest lobby that the lower ones can seat whole is emptied into them."""
    for place in reversed(range(len(lobbies))):
        lobby = lobbies[place]
        lower = [o for o in lobbies[:place] if o.free_seats and not _is_about_to_empty(o)]
        are_free = all(
            seat.is_movable and not seat.ready for seat in lobby.listed_seats if not seat.away
        )
        is_loose = lobby.phase is Phase.LOBBY and not lobby.pinned and are_free
        if is_loose and 1 < lobby.present <= sum(other.free_seats for other in lower):
            return lower[0] if lobby is mine else None
    return None


def _lobby_of_one_to_join(lobbies: list[Listing], mine: Listing) -> Listing | None:
    """If one player is alone and all other lobbies are full, the highest sends a player."""
    open_ones = [lobby for lobby in lobbies if lobby.room]
    senders = [
        lobby
        for lobby in lobbies
        if lobby.present > 2 and not lobby.has_fixed_size and _next_mover(lobby, None)
    ]
    lonely = len(open_ones) == 1 and _is_about_to_empty(open_ones[0])
    return open_ones[0] if lonely and senders and senders[-1] is mine else None
