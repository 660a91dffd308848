"""The whole party, for a projector. Like the terminal's, it is made from a `PartyView`."""

from functools import lru_cache

from ...game.round import BUILDING
from ...play.evening_view import TournamentStage
from ...play.table_view import TableView
from ...play.watching import PartyView, WatchedTable
from ...text import guests, rounds, tournament
from ...text.cards import cards_of
from ...text.durations import minutes
from ...text.evening import progress_of_tournament
from ...text.styled import StyledText
from ...text.tables import claim_line, ranked, watched_status, way_in_by_ssh, way_in_by_terminal
from ...words import Text
from ..addresses import PageOffer
from .evening import podium_json, seating_json, standings_json
from .table import card_json, table_json
from .voice import Json, Voice

_QUIET_MODULES = 3


def projector_view(party: PartyView, offer: PageOffer | None, voice: Voice) -> Json:
    event, claim = party.tournament, party.claim
    title: Text = tournament.THE_EVENING
    if event and not (event.is_over and (party.podium or not event.champion)):
        title = tournament.TOURNAMENT_AT(progress=progress_of_tournament(event))
    invitation = None
    if event and event.stage is TournamentStage.TAKING_ENTRIES:
        headline, how = map(voice.say, (tournament.IS_OPEN, tournament.HOW_TO_ENTER))
        invitation = {"headline": headline, "how": how, "names": event.entrants}
    return {
        "title": voice.say(title),
        "claim": claim and {"text": voice.say(claim_line(claim)), "stick": claim.stick},
        "invitation": invitation,
        "cards": [
            _race_json(card, voice) if isinstance(card, WatchedTable) else seating_json(card, voice)
            for card in party.cards
        ],
        "podium": podium_json(event, voice) if event and party.podium else None,
        "standings": standings_json(*ranked(party), voice),
        "scan": offer and _scan_json(offer, voice),
        "waysIn": [
            voice.say(way) for way in (way_in_by_terminal(party), way_in_by_ssh(party)) if way
        ],
    }


def _race_json(watched: WatchedTable, voice: Voice) -> Json:
    table, (style, status) = watched.table, watched_status(watched)
    cards = zip(table.grids, cards_of(table), strict=True)
    return {
        "table": table_json(table, voice) | {"chat": []},
        "status": voice.line(StyledText(status, style)),
        "round": voice.say(rounds.ROUND(round=table.game.round)) if table.game else "",
        "clock": "" if watched.has_lost_its_host else _clock(table),
        "isBuilding": table.phase in BUILDING,
        "grids": [card_json(card, voice) | {"name": grid.name} for grid, card in cards],
    }


def _clock(table: TableView) -> str:
    """Time left if there is a deadline, else time taken."""
    if table.left_ms:
        return minutes(table.left_ms + 999)
    return "" if table.elapsed_ms is None else minutes(table.elapsed_ms)


def _scan_json(offer: PageOffer, voice: Voice) -> Json:
    address, _, code = offer.url.partition("#")
    return {
        "modules": _modules(offer.url),
        "address": address.removeprefix("http://").removesuffix("/"),
        "code": voice.say(guests.CODE(code=code)) if code else "",
        "how": voice.say(guests.HOW_PHONES_JOIN),
    }


@lru_cache(maxsize=4)
def _modules(url: str) -> list[str]:
    """The rows of a QR code, with `1` for dark."""
    from segno import make_qr  # Slow to import.

    return ["".join(map(str, row)) for row in make_qr(url).matrix_iter(border=_QUIET_MODULES)]
