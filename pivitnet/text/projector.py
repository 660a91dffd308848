"""What a projector says, in a terminal or on the page."""

from ..play.evening_view import Standing
from ..play.watching import LatestClaim, PartyView
from ..words import Text
from . import guests, rounds, tournament
from .styled import short


def ranked(view: PartyView) -> tuple[Text, tuple[Standing, ...]]:
    """A title and standings: the tournament's once it has begun, else the evening's."""
    if view.tournament and view.tournament.heat:
        return tournament.TOURNAMENT, view.tournament.ranking
    return tournament.STANDINGS, view.standings


def way_in_by_terminal(view: PartyView) -> Text:
    return rounds.TO_PLAY_OR_JOIN(address=view.address) if view.address else rounds.TO_PLAY


def way_in_by_ssh(view: PartyView) -> Text | None:
    return guests.INVITATION(ip=view.ssh[0], port=view.ssh[1]) if view.ssh else None


def claim_line(claim: LatestClaim) -> Text:
    return tournament.CLAIMS_AT(name=short(claim.name), stick=claim.stick, table=short(claim.table))
