"""What a player is told in passing."""

from collections.abc import Callable

from ..play.feedback import (
    Alert,
    Chat,
    Cue,
    Message,
    Notice,
    Refusal,
    RivalClaimed,
    TableNews,
    Traded,
)
from ..words import Text
from . import building, guests, journal, practice, rounds, tournament
from .styled import StyledText, short

_MOST_HAPPENINGS = 3
_CUES = {
    Cue.NO_TILE_CHOSEN: StyledText(building.NO_TILE_CHOSEN, "bad"),
    Cue.HAND_IS_EMPTY: StyledText(building.HAND_IS_EMPTY, "bad"),
    Cue.PAST_THE_EDGE: StyledText(building.PAST_THE_EDGE, "bad"),
    Cue.TRADE_IS_PENDING: StyledText(building.TRADE_IS_PENDING, "bad"),
    Cue.CLAIM_STANDS: StyledText(rounds.CLAIM_STANDS, "title"),
    Cue.CLAIM_UNANSWERED: StyledText(rounds.CLAIM_UNANSWERED, "title"),
    Cue.DREW_THE_SAME_TILE: StyledText(building.DREW_THE_SAME_TILE, "bad"),
    Cue.NO_HINTS_IN_A_RACE: StyledText(building.NO_HINTS_IN_A_RACE, "title"),
    Cue.BACK_IN_GAME: StyledText(rounds.BACK_IN_GAME),
    Cue.STEP_DONE: StyledText(practice.STEP_DONE, "good"),
    Cue.LESSON_DONE: StyledText(practice.LESSON_DONE, "good"),
}
_ALERTS = {
    Alert.LOST_YOUR_STICK: rounds.YOUR_GRID_IS_WRONG,
    Alert.CLAIM_TOO_LATE: rounds.CLAIM_TOO_LATE,
    Alert.STARTING_WITHOUT_YOU: rounds.STARTS_SOON,
    Alert.SOMEONE_IS_BACK: guests.SOMEONE_IS_BACK,
    Alert.TOURNAMENT_OPEN: tournament.IS_OPEN,
    Alert.SEATED_FOR_A_HEAT: tournament.YOUR_TABLE_IS_READY,
}


def alert_text(alert: Alert | RivalClaimed) -> Text | None:
    """An alert's words, or None where the view itself shows it, from top to bottom."""
    if isinstance(alert, RivalClaimed):
        return rounds.CLAIMS(name=short(alert.name), stick=alert.stick)
    return _ALERTS.get(alert)


def message_for(feedback: Message | Chat, say: Callable[[Text], str]) -> StyledText:
    match feedback:
        case Cue():
            return _CUES[feedback]
        case Refusal(why):
            return StyledText(why, "bad")
        case Notice(text):
            return StyledText(text)
        case Traded(given, drawn):
            return StyledText(building.TRADED(given=" ".join(given), drawn=" ".join(drawn)), "good")
        case TableNews(happenings) | Chat(happenings):
            sentences = [
                journal.sentence(happening, lambda name: short(say(name)))
                for happening in happenings[-_MOST_HAPPENINGS:]
            ]
            return StyledText("; ".join(map(say, sentences)))
