"""The party's standings and its tournament."""

from collections.abc import Sequence
from functools import lru_cache

from ...play.evening_view import EveningView, SeatedTogether, Standing, TournamentView
from ...text import rounds
from ...text import tournament as words
from ...text.evening import (
    about_the_ranking,
    awaited_line,
    best_time_in,
    entrants_line,
    leaders_line,
    name_in,
    progress_of_tournament,
    tournament_status,
)
from ...text.styled import StyledText
from ...words import Language, Text
from .. import limits
from .voice import Json, Voice

_LEADERS = 3


def evening_json(view: EveningView, invitation: Json | None, voice: Voice) -> Json | None:
    """The evening as a seat sees it, or None until there is a result or a tournament."""
    tournament = view.latest_tournament
    if not (view.standings or tournament):
        return None
    return {
        "line": voice.line(_line(view)),
        "invitation": invitation,
        "podium": view.tournament and podium_json(view.tournament, voice),
        "tournament": tournament and _tournament_json(tournament, voice),
        "standings": standings_json(words.THE_EVENING, view.standings, "", voice),
    }


def standings_json(title: Text, standings: Sequence[Standing], note: Text, voice: Voice) -> Json:
    rows = [
        _row_json(place, line, voice.language)
        for place, line in enumerate(standings, start=1)
        if place <= limits.PLACES_TOLD or line.is_you
    ]
    heads = list(map(voice.say, rounds.STANDINGS_COLUMNS))
    return {"title": voice.say(title), "note": voice.say(note), "heads": heads, "rows": rows}


@lru_cache(maxsize=8 * limits.PLACES_TOLD)
def _row_json(place: int, line: Standing, language: Language) -> Json:
    """Every phone is sent the same rows, apart from its own."""
    return {
        "place": place,
        "name": language.say(name_in(line)),
        "figures": [str(line.wins), str(line.points), best_time_in(line)],
        "isYou": line.is_you,
    }


def seating_json(seated: SeatedTogether, voice: Voice) -> Json:
    return {
        "title": voice.say(words.SIT_AT(table=seated.table)),
        "names": seated.players,
        "isYours": seated.is_yours,
        "awaited": voice.say(awaited_line(seated)),
    }


def podium_json(view: TournamentView, voice: Voice) -> Json | None:
    if not (view.champion and view.podium):
        return None
    headline = voice.say(words.IS_CHAMPION(name=view.champion))
    return {"headline": headline, "names": [line.name for line in view.podium]}


def _line(view: EveningView) -> StyledText:
    if view.tournament is None:
        return StyledText(leaders_line(view.standings[:_LEADERS]))
    return tournament_status(view.tournament) or StyledText(words.IS_OPEN, "stick")


def _tournament_json(view: TournamentView, voice: Voice) -> Json:
    title = (
        words.TOURNAMENT
        if view.is_over
        else words.TOURNAMENT_AT(progress=progress_of_tournament(view))
    )
    return {
        "standings": standings_json(
            title, view.ranking if view.heat else (), about_the_ranking(view), voice
        ),
        "entrants": "" if view.heat or view.is_over else voice.say(entrants_line(view)),
        "seating": [seating_json(seated, voice) for seated in view.seating],
        "podium": podium_json(view, voice),
    }
