"""A seat as any front end drives it."""

from collections.abc import Callable
from typing import Any

from ...core.discovery.directory import Sighting
from ...core.hosting.pace import can_play
from ...core.protocol.outbox import Event, Notice, Shown
from ...core.roles.participant import Participant
from ...core.table.actions import (
    Action,
    AddBot,
    Pause,
    Ready,
    RemoveBot,
    Rename,
    Resume,
    Say,
    SetRules,
    Start,
)
from ...core.table.player_text import read_name
from ...core.table.value import Outcome, Seat, Skill, Table
from ...game.check import faults
from ...game.grid import Grid, silhouette_of
from ...game.round import PLAYING, Move, Phase
from ...game.rules import Error, Refused
from ...words import BadInput, Reason, Why
from ..evening_view import EveningModel, EveningView, TournamentView
from ..feedback import Alert, Chat, Cue, Refusal, TableNews, Tell
from ..happenings import (
    Happening,
    HostChanged,
    Milestone,
    Moved,
    PaceChanged,
    Renamed,
    RulesChanged,
    Said,
    SeatChange,
    SeatChanged,
    Won,
    changes,
)
from ..hints import Hinter
from ..table_view import TableView, grid_views, table_view
from .alerts import alert_for, tournament_alert
from .connection import SeatConnection, ask
from .idleness import Idleness, is_awaited
from .race import RaceModel
from .view import Invitation, ListedTable, SeatView, Stage, Trouble

GO_ON_AFTER_MS = 10_000

_SETTLING_MS = 2_000
"""A return brings an election, whose news would replace the word that the player is back."""


class SeatModel:
    """Follows a table for one player, and turns their intents into requests.

    A front end passes on the connection's events to `on_event`, calls `touch` at any input and
    `tick` every few seconds, and calls `think` while it has nothing else to do. All its times are
    on one monotonic clock of its own. It draws `view`, and says what it is told through `tell`.

    The intents of a round are those of `race` and its `builder`. No intent waits for the table:
    its effect shows in a later view, and a refusal is told.
    """

    def __init__(
        self, connection: SeatConnection, tell: Tell, now_ms: int, *, is_practice: bool = False
    ) -> None:
        self.stage = Stage.FINDING_A_SEAT
        self.stages_begun = 0
        """Tells one round's race, or score, from the next."""
        self.race: RaceModel | None = None
        self._connection, self._tell, self._is_practice = connection, tell, is_practice
        self._shown: tuple[Table, Seat] | None = None
        self._own_grid: Grid = {}
        self._sees_faces = self._claimed_too_late = False
        self._unready_after: RulesChanged | None = None
        self._hinter: Hinter | None = None
        self._stuck_since_ms: int | None = None
        self._settled_ms = 0
        self._idleness = Idleness(now_ms)
        self._evening = EveningModel()
        self._tournament: TournamentView | None = None
        self._listed: dict[str, Sighting] = {}

    # What the seat sees

    def view(self, now_ms: int) -> SeatView:
        """Raises `Refused` while the stage is `FINDING_A_SEAT`."""
        player, table = self._connection.player, self._table_view()
        since_ms, offer = self._stuck_since_ms, player.offer
        has_waited = since_ms is not None and now_ms - since_ms >= GO_ON_AFTER_MS
        return SeatView(
            stage=self.stage,
            table=table,
            you=next(seated for seated in table.players if seated.is_you),
            race=self.race.view() if self.race else None,
            advice=self._hinter.advice if self._hinter else None,
            trouble=self._trouble(),
            missing=player.waiting_for,
            offered_table=offer.listing.name if offer else None,
            can_go_on=has_waited or offer is not None,
            can_open_table=player.can_open,
            invitation=_invitation(player),
            network_advice=player.network_advice,
            is_practice=self._is_practice,
            evening=self._evening_view(),
            can_start=_can_start(*self._seated()),
            can_pause=table.phase not in PLAYING and not table.paused,
            lost_stick=_lost_stick(*self._seated()),
            claimed_too_late=self._claimed_too_late,
            unready_after=self._unready_after,
        )

    def other_tables(self) -> list[ListedTable]:
        """Those with a free seat first. They are not in the view, since there may be a thousand."""
        table, _ = self._seated()
        seen = self._connection.player.directory.tables()
        others = [s for s in seen if s.listing.id != table.id and s.listing.present]
        others.sort(key=lambda s: (not s.listing.free_seats, s.listing.name))
        self._listed = {sighting.listing.id: sighting for sighting in others}
        return list(map(_listed_table, others))

    # Intents

    def set_ready(self, ready: bool = True) -> None:
        self._ask(Ready(ready))

    def start(self) -> None:
        """Have those who are ready dealt in soon, without the others."""
        self._ask(Start())

    def pause(self) -> None:
        self._ask(Pause())

    def resume(self) -> None:
        self._ask(Resume())

    def rename(self, name: str, then: Callable[[], object]) -> None:
        """`then` is called only if the table accepts the name."""

        def answered(outcome: Outcome) -> None:
            if outcome.error:
                self._tell(Refusal(outcome.why))
            else:
                then()

        try:
            self._connection.request(Rename(read_name(name)), answered)
        except BadInput as error:
            self._tell(Refusal(error.reason))

    def say(self, text: str) -> None:
        self._ask(Say(text))

    def set_rule(self, field: str, value: Any) -> None:
        """Nothing is sent if the rule has that value already, so everyone stays ready."""
        table, _ = self._seated()
        if (rules := table.rules._replace(**{field: value})) != table.rules:
            self._ask(SetRules(rules))

    def add_bot(self, skill: Skill) -> None:
        self._ask(AddBot(skill))

    def remove_bot(self, name: str) -> None:
        self._ask(RemoveBot(name))

    def enter(self) -> None:
        """The party's tournament. From then on it moves the seat from table to table."""
        if (outcome := self._connection.enter()).error:
            self._tell(Refusal(outcome.why))

    def withdraw(self) -> None:
        self._connection.withdraw()

    def browse(self) -> None:
        """Keep `other_tables` fresh for a while, even in mid-game."""
        self._connection.browse()

    def move_to(self, table_id: str) -> None:
        """Give up this seat for one at a table that `other_tables` last listed."""
        sighting = self._listed.get(table_id)
        if sighting and sighting.listing.free_seats:
            self._connection.move(sighting)
        else:
            self._tell(Cue.TABLE_IS_FULL)

    def open_table(self) -> None:
        """Give up this seat, and host a new table."""
        self._connection.move(None)

    def go_on(self) -> None:
        """Take the seat that is offered, or else go on without the missing peers."""
        self._connection.go_on()

    # What the front end passes on

    def on_event(self, event: Event, now_ms: int) -> None:
        player = self._connection.player
        if not player.waiting_for:
            self._stuck_since_ms = None
        elif self._stuck_since_ms is None:
            self._stuck_since_ms = now_ms
        if isinstance(event, Notice) and event.text != player.network_advice:  # The view has that.
            self._tell(event)
        elif isinstance(event, Shown) and (seat := event.table.seat(player.key)):
            self._follow(event.table, seat, now_ms)
        before, self._tournament = self._tournament, self._evening_view().tournament
        if alert := tournament_alert(before, self._tournament):
            self._tell(alert)

    def on_late_claim(self) -> None:
        """A claim has reached the table, or this process, only after its round was scored."""
        self._claimed_too_late = self.race is None
        self._tell(Alert.CLAIM_TOO_LATE)

    def touch(self, now_ms: int) -> None:
        self._idleness.touch(now_ms)
        self._connection.report_idle(False)

    def tick(self, now_ms: int) -> None:
        if not self._is_practice:
            self._idleness.tick(self._shown is not None and is_awaited(*self._shown), now_ms)
            self._connection.report_idle(self._idleness.is_idle)

    def think(self) -> bool:
        """See `Hinter.think`."""
        if self.race:
            return self.race.think()
        return self._hinter is not None and self._hinter.think()

    def _follow(self, table: Table, seat: Seat, now_ms: int) -> None:
        before, was_ready = (self._shown[0], self._shown[1].ready) if self._shown else (None, False)
        self._shown = table, seat
        if seat.ready or not (before and before.id == table.id):
            self._unready_after = None
        if before and before.id == table.id:
            happenings = list(changes(before, table))
            if alert := alert_for(happenings, table, seat):
                self._tell(alert)
            self._follow_the_rules(happenings, was_ready and not seat.ready, seat.name)
            news = tuple(
                h for h in happenings if _is_news(h, seat.name) and h is not self._unready_after
            )
            is_settling = now_ms < self._settled_ms and all(
                isinstance(happening, HostChanged | SeatChanged) for happening in news
            )
            if news and not is_settling:
                self._tell(TableNews(news))
            said = [h for h in happenings if isinstance(h, Said) and not h.from_operator]
            if chat := tuple(line for line in said if line.name != seat.name):
                self._tell(Chat(chat))
        elif before and table.reserved and table.reserved != before.reserved:
            self._tell(Alert.SEATED_FOR_A_HEAT)
        elif before is None and self._connection.player.resumed:
            self._tell(Cue.BACK_IN_GAME)
            self._settled_ms = now_ms + _SETTLING_MS
        # A fork has another id, but it is the same game, so the half-built grid is kept.
        is_same_round = bool(
            before and (before.origin, before.deals) == (table.origin, table.deals)
        )
        stage = _stage_of(table, seat)
        if stage is not self.stage or (stage in (Stage.RACE, Stage.SCORE) and not is_same_round):
            self._own_grid = self.race.builder.editor.grid if self.race and is_same_round else {}
            self._begin(stage, table, seat)
        elif self.race and table.game and (player := table.game.round.player(seat.name)):
            self.race.follow(table.game.round, player)
        if (sees_faces := _may_see_faces(table, seat)) != self._sees_faces:
            self._sees_faces = sees_faces
            self._connection.want_drafts(sees_faces)

    def _follow_the_rules(self, happenings: list[Happening], is_unreadied: bool, you: str) -> None:
        for change in happenings:
            if isinstance(change, RulesChanged) and (is_unreadied or self._unready_after):
                self._unready_after = change
                if is_unreadied and change.name != you:
                    self._tell(Alert.NO_LONGER_READY)

    def _begin(self, stage: Stage, table: Table, seat: Seat) -> None:
        self.stage, self.race, self._hinter = stage, None, None
        self._claimed_too_late, self._unready_after = False, None
        self.stages_begun += 1
        if table.game and (player := table.game.round.player(seat.name)):
            round = table.game.round
            if stage is Stage.RACE:
                self.race = RaceModel(
                    self._connection,
                    self._tell,
                    table,
                    round,
                    player,
                    self._is_practice,
                    self.on_late_claim,
                )
            elif player.name not in round.sticks:
                self._hinter = Hinter(player.hand, 0, (), table.rules.young)

    def _table_view(self) -> TableView:
        (table, seat), progress = self._seated(), self._connection.player.session.progress
        own = self.race.builder.editor.grid if self.race else self._own_grid
        placed, silhouettes, drafts = progress.placed, progress.silhouettes, progress.drafts
        if self.race or own:
            placed, drafts = {**placed, seat.name: len(own)}, {**drafts, seat.name: own}
            silhouettes = {**silhouettes, seat.name: silhouette_of(own)}
        return table_view(
            table,
            self._connection.clock_ms(),
            placed,
            you=seat.name,
            grids=grid_views(table, drafts) if self._sees_faces else (),
            silhouettes=silhouettes,
        )

    def _evening_view(self) -> EveningView:
        player = self._connection.player
        return (
            EveningView() if self._is_practice else self._evening.view(player.evening, player.key)
        )

    def _trouble(self) -> Trouble | None:
        if self._connection.player.offer:
            return Trouble.SEAT_OFFERED
        if self._stuck_since_ms is not None:
            return Trouble.PEERS_MISSING
        if self._connection.has_lost_its_host():
            return Trouble.HOST_LOST
        return Trouble.SHOWN_AS_AWAY if self._idleness.is_idle else None

    def _seated(self) -> tuple[Table, Seat]:
        if self._shown is None:
            raise Refused(Error.NO_SEAT, Why.NO_SEAT())
        return self._shown

    def _ask(self, action: Action) -> None:
        ask(self._connection, self._tell, action)


def _stage_of(table: Table, seat: Seat) -> Stage:
    if table.game is None:
        return Stage.LOBBY
    if table.phase not in PLAYING:
        return Stage.SCORE
    return Stage.RACE if table.game.round.player(seat.name) else Stage.WATCHING


def _may_see_faces(table: Table, seat: Seat) -> bool:
    """Only once we can never build in this round again. A stick can be returned, or lost."""
    if table.game is None or table.hides_grids:
        return False
    player = table.game.round.player(seat.name)
    return table.phase not in PLAYING or player is None or player.gave_up


def _lost_stick(table: Table, seat: Seat) -> Reason | None:
    if table.game is None or seat.name in (round := table.game.round).sticks:
        return None
    for played in round.moves:
        player = round.players[played.by]
        if played.move is Move.LOSE_STICK and player.name == seat.name and not player.left:
            return next((f.reason for f in faults(player.grid or {}, table.rules.young)), None)
    return None


def _can_start(table: Table, seat: Seat) -> bool:
    if (
        table.in_game
        or (table.reserved and table.game)
        or table.pace.paused
        or table.pace.start_ms is not None
    ):
        return False
    return seat.ready and can_play([other for other in table.present if other.ready])


def _is_news(happening: Happening, you: str) -> bool:
    """Players know what they did themselves, and the view shows who is ready and the phase."""
    match happening:
        case SeatChanged(change=SeatChange.READY):
            return False
        case Said():
            return happening.from_operator
        case SeatChanged(name) | Renamed(name=name) | Moved(name) | Won(name):
            return name != you
    is_about_the_table = isinstance(happening, HostChanged | PaceChanged | RulesChanged)
    return is_about_the_table or happening is Milestone.START_LAPSED


def _invitation(player: Participant) -> Invitation | None:
    if (address := player.host_address) is None:
        return None
    ssh = player.ssh_address
    return Invitation(str(address), address.is_loopback, ssh and (ssh.ip, ssh.port))


def _listed_table(sighting: Sighting) -> ListedTable:
    listing = sighting.listing
    names = tuple(seat.name for seat in listing.listed_seats)
    in_lobby, is_over = listing.phase is Phase.LOBBY, listing.phase is Phase.OVER
    return ListedTable(listing.id, listing.name, in_lobby, bool(listing.free_seats), names, is_over)
