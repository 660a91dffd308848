"""The whole party, for a projector. Like the terminal's, it is made from a `PartyView`."""

from ...game.round import BUILDING
from ...play.table_view import TableView
from ...play.watching import PartyView, WatchedTable
from ...play.way_in import PageOffer, Wifi, qr_modules
from ...text import guests, rounds, tournament
from ...text.cards import cards_of
from ...text.durations import minutes
from ...text.evening import plan_of
from ...text.styled import StyledText
from ...text.tables import (
    claim_line,
    ranked,
    title_of,
    watched_status,
    way_in_by_ssh,
    way_in_by_terminal,
)
from .evening import podium_json, seating_json, standings_json
from .table import card_json, table_json
from .voice import Json, Voice

_QUIET_MODULES = 3


def projector_view(party: PartyView, offer: PageOffer | None, voice: Voice) -> Json:
    event, claim = party.tournament, party.claim
    invitation = None
    if event and event.is_inviting:
        plan = plan_of(event.heats, event.length)
        texts = {"headline": tournament.IS_OPEN, "how": tournament.HOW_TO_ENTER, "plan": plan}
        invitation = {k: voice.say(text) for k, text in texts.items()} | {"names": event.entrants}
    return {
        "title": voice.say(title_of(party)),
        "claim": claim and {"text": voice.say(claim_line(claim)), "stick": claim.stick},
        "invitation": invitation,
        "isFinal": party.is_final_on,
        "isGathering": party.is_gathering,
        "cards": [
            _race_json(card, voice) if isinstance(card, WatchedTable) else seating_json(card, voice)
            for card in party.cards
        ],
        "podium": event and podium_json(event, voice),
        "standings": standings_json(*ranked(party), voice),
        "wifi": offer and offer.wifi and _wifi_json(offer.wifi, voice),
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


def _wifi_json(wifi: Wifi, voice: Voice) -> Json:
    title = voice.say(guests.FIRST_JOIN_THE_WIFI)
    return {"modules": _modules(wifi.code), "title": title, "name": wifi.name}


def _scan_json(offer: PageOffer, voice: Voice) -> Json:
    how = guests.advice_for(offer) or guests.HOW_PHONES_JOIN
    return {
        "modules": _modules(offer.url),
        "title": voice.say(guests.title_of(offer)),
        "address": offer.url.partition("#")[0].removeprefix("http://").removesuffix("/"),
        "code": voice.say(guests.CODE(code=offer.code)) if offer.code else "",
        "how": voice.say(how),
    }


def _modules(text: str) -> list[str]:
    """The rows of a QR code, with `1` for dark."""
    rows = qr_modules(text, _QUIET_MODULES) if text else []
    return ["".join(map("01".__getitem__, row)) for row in rows]
