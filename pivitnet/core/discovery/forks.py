"""Two tables that were meant to be one, and which of them a player belongs at."""

from collections.abc import Sequence

from ...game.round import Phase
from ..protocol.messages import Listing
from ..table.links import Key
from ..table.text import is_called
from ..table.value import Table
from .directory import Sighting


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
    """Of two forks of one game, whether the other is the later, to which players are invited."""
    if rival.fork is None or (mine.fork and mine.fork.table_id == rival.id):
        return False
    return mine.fork is None or rival.fork.table_id == mine.id or rival.id > mine.id


def outranks(rival: Listing, mine: Listing) -> bool:
    """Of two lobbies, whether the other is the one to keep."""
    return _weight(rival) > _weight(mine)


def _weight(listing: Listing) -> tuple[bool, int, str]:
    return listing.phase is not Phase.LOBBY, listing.present, listing.id
