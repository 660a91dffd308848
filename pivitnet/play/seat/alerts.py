"""Which of a table's happenings a player must not miss, even with their eyes on their own grid."""

from collections.abc import Iterable

from ...core.table.value import Seat, Table
from ...game.round import Move
from ..evening_view import TournamentView
from ..feedback import Alert, RivalClaimed
from ..happenings import Happening, Milestone, Moved, PaceChange, PaceChanged, Won


def alert_for(
    happenings: Iterable[Happening], table: Table, seat: Seat
) -> Alert | RivalClaimed | None:
    """One at most, for one value of the table: the last, which is the greatest."""
    alert: Alert | RivalClaimed | None = None
    for happening in happenings:
        match happening:
            case Moved(name, Move.CLAIM) if name != seat.name and table.game:
                if stick := table.game.round.sticks.get(name):
                    alert = RivalClaimed(name, stick)
            case Moved(name, Move.LOSE_STICK) if name == seat.name:
                alert = Alert.LOST_YOUR_STICK
            case Milestone.LAST_MINUTE if alert is not Alert.LOST_YOUR_STICK:
                alert = Alert.LAST_MINUTE
            case Won():
                alert = Alert.GAME_WON
            case PaceChanged(change=PaceChange.STARTED) if not seat.ready:
                alert = Alert.STARTING_WITHOUT_YOU
    return alert


def tournament_alert(before: TournamentView | None, now: TournamentView | None) -> Alert | None:
    was_on = before is not None and not before.is_over
    if now is None:
        return None
    if now.takes_entries and not (was_on or now.are_you_in):
        return Alert.TOURNAMENT_OPEN
    return Alert.TOURNAMENT_WON if was_on and now.champion else None
