"""Reading what a headless host's operator has decided for a table."""

from ...words import Why
from .links import Key
from .value import Moderation, Outcome, Table

UNMODERATED = Moderation()

_FINAL = Why.KICKED, Why.BANNED, Why.CLOSED_BY_OPERATOR, Why.DRAINED


def in_force(table: Table) -> Moderation:
    """The operator's decisions lapse once a peer hosts, since nobody could then lift them."""
    moderation = table.moderation
    return moderation if moderation and table.host in (table.headless, None) else UNMODERATED


def removal_of(table: Table, key: Key) -> Outcome | None:
    """Why a player has no seat, if it was the operator who took it."""
    return in_force(table).removed.get(key) if table.moderation and not table.seat(key) else None


def is_final(refusal: Outcome) -> bool:
    """Whether the player is to stop, where they would otherwise look for another seat."""
    return any(why.is_given_by(refusal.why) for why in _FINAL)
