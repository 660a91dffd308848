"""What a player is told when their table, or the tournament, changes."""

from collections.abc import Collection, Iterable

from ...core.protocol.outbox import Notice
from ...core.table.value import Seat, Table
from ...game.round import PLAYING, Move
from ...words import Text, Why
from ..evening_view import TournamentView
from ..feedback import Alert, Chat, Cue, RivalClaimed, TableNews, Tell
from ..happenings import (
    Happening,
    HeadStartChosen,
    HostChanged,
    Milestone,
    Moved,
    PaceChange,
    PaceChanged,
    Renamed,
    RulesChanged,
    Said,
    SeatChange,
    SeatChanged,
    Won,
    changes,
)

_THE_ORGANISERS_DOING = Why.DROPPED, Why.HEAT_ENDED, Why.FINAL_ENDED, Why.TOURNAMENT_STOPPED
_SETTLING_MS = 2_000
"""A return brings an election, whose news would replace the word that the player is back."""


class News:
    def __init__(self, tell: Tell) -> None:
        self.unready_after: RulesChanged | None = None
        """The change of rules that has undone the player's Ready, until they are ready again."""
        self.from_the_organiser: Text | None = None
        """What has become of the player's heat. It lasts until their next game, or its end."""
        self._tell, self._settled_ms = tell, 0
        self._comebacks: Collection[str] = ()
        self._tournament: TournamentView | None = None

    def of_a_notice(self, notice: Notice) -> None:
        if any(phrase.is_given_by(notice.text) for phrase in _THE_ORGANISERS_DOING):
            self.from_the_organiser = notice.text
        else:
            self._tell(notice)

    def of_comebacks(self, names: Collection[str]) -> None:
        if any(name not in self._comebacks for name in names):
            self._tell(Alert.SOMEONE_IS_BACK)
        self._comebacks = names

    def of_a_return(self, now_ms: int) -> None:
        self._tell(Cue.BACK_IN_GAME)
        self._settled_ms = now_ms + _SETTLING_MS

    def of_the_table(self, before: Table, table: Table, seat: Seat, now_ms: int) -> None:
        if seat.ready or before.id != table.id:
            self.unready_after = None
        is_new_game = table.in_game and not (before.in_game and before.origin == table.origin)
        if is_new_game and table.phase in PLAYING:
            self.from_the_organiser = None
        if before.id != table.id:
            if table.reserved and table.reserved != before.reserved:
                self._tell(Alert.SEATED_FOR_A_HEAT)
            return
        happenings, was = list(changes(before, table)), before.seat(seat.key)
        if alert := _alert_for(happenings, table, seat):
            self._tell(alert)
        self._follow_the_rules(happenings, bool(was and was.ready and not seat.ready), seat.name)
        news = [h for h in happenings if _is_news(h, seat.name) and h is not self.unready_after]
        is_routine = all(isinstance(happening, HostChanged | SeatChanged) for happening in news)
        if news and not (is_routine and now_ms < self._settled_ms):
            self._tell(TableNews(tuple(news)))
        said = [h for h in happenings if isinstance(h, Said) and not h.from_operator]
        if chat := tuple(line for line in said if line.name != seat.name):
            self._tell(Chat(chat))

    def of_the_tournament(self, now: TournamentView | None) -> None:
        was_on = self._tournament is not None and not self._tournament.is_over
        is_on, note = now is not None and not now.is_over, self.from_the_organiser or ""
        is_back_in = now and now.are_you_in and Why.DROPPED.is_given_by(note)
        is_of_the_end = Why.FINAL_ENDED.is_given_by(note) or Why.TOURNAMENT_STOPPED.is_given_by(
            note
        )
        if now is None or is_back_in or is_on == is_of_the_end:
            self.from_the_organiser = None
        self._tournament = now
        if now and now.takes_entries and not (was_on or now.are_you_in):
            self._tell(Alert.TOURNAMENT_OPEN)
        elif now and was_on and now.champion:
            self._tell(Alert.TOURNAMENT_WON)

    def _follow_the_rules(self, happenings: list[Happening], is_unreadied: bool, you: str) -> None:
        for change in happenings:
            if isinstance(change, RulesChanged) and (is_unreadied or self.unready_after):
                self.unready_after = change
                if is_unreadied and change.name != you:
                    self._tell(Alert.NO_LONGER_READY)


def _alert_for(
    happenings: Iterable[Happening], table: Table, seat: Seat
) -> Alert | RivalClaimed | None:
    """Give the greatest of those that a player must not miss, which is the last."""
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


def _is_news(happening: Happening, you: str) -> bool:
    """Players know what they did themselves, and the view shows who is ready and the phase."""
    match happening:
        case SeatChanged(change=SeatChange.READY):
            return False
        case Moved(move=Move.KEEP):
            return False
        case Said():
            return happening.from_operator
        case SeatChanged(name) | Renamed(name=name) | Moved(name) | Won(name):
            return name != you
    is_about_the_table = isinstance(
        happening, HeadStartChosen | HostChanged | PaceChanged | RulesChanged
    )
    return is_about_the_table or happening is Milestone.START_LAPSED
