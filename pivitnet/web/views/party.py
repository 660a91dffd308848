"""The views of a phone that has no seat."""

from ...play.watching import PartyView, WatchedTable
from ...text.cards import cards_of
from ...text.styled import StyledText
from ...text.tables import watched_status
from .table import card_json, table_json
from .text import Json, Voice


def finding_view() -> Json:
    return {"stage": "finding"}


def party_view(party: PartyView, voice: Voice) -> Json:
    return {"stage": "party", "tables": [_watched_json(each, voice) for each in party.tables]}


def _watched_json(watched: WatchedTable, voice: Voice) -> Json:
    style, status = watched_status(watched)
    return {
        "table": table_json(watched.table, voice) | {"chat": []},
        "status": voice.line(StyledText(status, style)),
        "cards": [card_json(card, voice) for card in cards_of(watched.table)],
    }
