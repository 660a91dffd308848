"""A seat as any front end drives it."""

from collections.abc import Callable
from datetime import date

from ...core.discovery.directory import Sighting
from ...core.protocol.entries import DailyTime
from ...core.protocol.outbox import Event, Notice, Shown
from ...core.roles.participant import Participant
from ...core.table.value import ChatLine, Outcome, Seat, Table
from ...game.advice import Advice, judging
from ...game.check import faults
from ...game.grid import Grid, silhouette_of
from ...game.round import PLAYING, Move, Phase
from ...game.rules import MOST_PLAYERS, Error, Refused
from ...game.solo import Solo
from ...game.solver import Thinking
from ...words import BadInput, Reason, Why
from ..daily import Attempt, Diary, UnkeptDiary, ranking_of
from ..evening_view import EveningModel, EveningView
from ..feedback import Alert, Refusal, Tell
from ..offers import Offer, Offers
from ..practice import Exercise, Practice, PracticeIntent, PracticeSetting
from ..table_view import PlayerView, TableView, grid_views, table_view
from ..verbs import SeatConnection, carry_out, read_argument
from .form import suggested_head_start
from .idleness import Idleness, is_awaited
from .news import News
from .race import RaceModel
from .view import Invitation, ListedTable, SearchView, SeatView, Stage, Trouble

GO_ON_AFTER_MS = 10_000
_LINES_OF_CHAT = 50
_STEPS_A_SLICE = 20
_NEED_A_PARTY = frozenset({"say", "move"})


class SeatModel:
    """Follows a table for one player, and turns their intents into requests.

    A front end passes on the connection's events to `on_event`, calls `touch` at any input and
    `tick` every few seconds, and calls `think` while it has nothing else to do. All its times are
    on one monotonic clock of its own. It draws `view`, and says what it is told through `tell`.

    It passes on the verb of any offer to `do`. A grid is built, claimed and traded from through
    `race` and its `builder`. No intent waits for the table:
    its effect shows in a later view, and a refusal is told.

    A player with nothing to race can `practise`, and keeps the seat. They are called back when they
    are dealt in, when they lose a stick that they had kept, and for their round's score.
    """

    def __init__(
        self,
        connection: SeatConnection,
        tell: Tell,
        now_ms: int,
        *,
        is_practice: bool = False,
        diary: Diary | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.stage = Stage.FINDING_A_SEAT
        self.stages_begun = 0
        """Tells one round's race, or score, from the next."""
        self.race: RaceModel | None = None
        self._connection, self._tell, self._is_practice = connection, tell, is_practice
        self._shown: tuple[Table, Seat] | None = None
        self._departed: tuple[PlayerView, ...] = ()
        """Those who have left since the score that is on show."""
        self._own_grid: Grid = {}
        self._sees_faces = self._claimed_too_late = False
        self._news, self._offers = News(tell), Offers()
        self._solving: Thinking[Advice] | None = None
        self._diary, self._ranked = diary or UnkeptDiary(), ""
        self.recalls = 0
        """How often the player has been called back to the table from anything else."""
        self.practice = Practice(
            PracticeSetting(
                tell,
                connection.now_ms,
                seed=f"{connection.player.key}/{now_ms}",
                diary=self._diary,
                rules=lambda: self._seated()[0].rules._replace(solvable=True),
                head_start=lambda: self._seated()[1].head_start,
                ranking=lambda day: ranking_of(
                    day, connection.player.evening, connection.player.key
                ),
                today=today,
            )
        )
        self._stuck_since_ms: int | None = None
        self._idleness = Idleness(now_ms)
        self._evening, self._chat = EveningModel(), tuple[ChatLine, ...]()

    # What the seat sees

    def view(self, now_ms: int) -> SeatView:
        """Raises `Refused` while the stage is `FINDING_A_SEAT`."""
        player, table = self._connection.player, self.table_view()
        offer = player.offer
        offers = self._offers.now(player, *self._seated(), self._has_waited(now_ms))
        return SeatView(
            stage=self.stage,
            table=table,
            you=next(seated for seated in table.players if seated.is_you),
            race=self.race.view() if self.race else None,
            advice=self._solving.result if self._solving else None,
            trouble=self._trouble(),
            missing=player.waiting_for,
            offered_table=offer.listing.name if offer else None,
            offers=tuple(o for o in offers if not (self._is_practice and o.verb in _NEED_A_PARTY)),
            invitation=_invitation(player),
            network_advice=player.network_advice,
            is_practice=self._is_practice,
            evening=self._evening_view(),
            lost_stick=_lost_stick(*self._seated()),
            claimed_too_late=self._claimed_too_late,
            unready_after=self._news.unready_after,
            from_the_organiser=self._news.from_the_organiser,
            comebacks=tuple(player.comebacks),
            is_claimed=player.evening.browsers.is_claimed(player.key),
            suggested_head_start=self._suggested_head_start(),
            exercises=self._exercises(),
        )

    def search(self, now_ms: int) -> SearchView | None:
        """What holds up a guest who is coming back to a game, if anything does."""
        player = self._connection.player
        if not player.awaits_its_game:
            return None
        verbs = [*["go_on"] * self._has_waited(now_ms), "move", "leave"]
        return SearchView(player.waiting_for, tuple(map(Offer, verbs)))

    def other_tables(self) -> list[ListedTable]:
        """The other tables, free ones first. The view omits them: there may be a thousand."""
        table, _ = self._seated()
        seen = self._connection.player.directory.tables()
        others = [s for s in seen if s.listing.id != table.id and s.listing.present]
        others.sort(key=lambda s: (not s.listing.room, s.listing.name))
        return list(map(_listed_table, others))

    # Intents

    def do(
        self, verb: str, value: object = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """Carry out a verb, or tell the player why not. `then` follows only if it succeeds."""

        def answered(outcome: Outcome) -> object:
            return self._tell(Refusal(outcome.why)) if outcome.error else then()

        try:
            carry_out(self._connection, verb, read_argument(verb, value), answered)
        except BadInput as error:
            self._tell(Refusal(error.reason))

    def practise(self, word: str) -> None:
        """Begin one of the view's `exercises`, or pass an intent on to the one under way."""
        if word in self._exercises() or word not in tuple(Exercise):
            self.practice.do(word)
            self._rank_the_daily_time()

    def browse(self) -> None:
        """Keep `other_tables` fresh for a while, even in mid-game."""
        self._connection.player.browse(self._connection.now_ms())
        self._connection.step_soon()

    # What the front end passes on

    def on_event(self, event: Event, now_ms: int) -> None:
        player = self._connection.player
        if not player.waiting_for:
            self._stuck_since_ms = None
        elif self._stuck_since_ms is None:
            self._stuck_since_ms = now_ms
        if isinstance(event, Notice) and event.text != player.network_advice:  # The view has that.
            self._news.of_a_notice(event)
        elif isinstance(event, Shown) and (seat := event.table.seat(player.key)):
            self._follow(event.table, seat, now_ms)
        if self.race and self._shown:
            self.race.take_the_head_start(player.session.laid.at(self._shown[0]))
        self._rank_the_daily_time()
        self._news.of_comebacks(player.comebacks)
        self._news.of_the_tournament(self._evening_view().tournament)

    def on_late_claim(self) -> None:
        """A claim has reached the table, or this process, only after its round was scored."""
        self._claimed_too_late = self.race is None
        self._tell(Alert.CLAIM_TOO_LATE)

    def touch(self, now_ms: int) -> None:
        self._idleness.touch(now_ms)
        self._report_idleness()

    def tick(self, now_ms: int) -> None:
        if not self._is_practice:
            self._idleness.tick(self._shown is not None and is_awaited(*self._shown), now_ms)
            self._report_idleness()

    def think(self) -> bool:
        if self.practice.exercise:
            return self.practice.think()
        if self.race:
            return self.race.builder.think()
        return self._solving is not None and self._solving.think(_STEPS_A_SLICE)

    def _exercises(self) -> tuple[Exercise, ...]:
        if self._shown is None or (self.race and not self.race.is_out):
            return ()
        own = [Exercise.OWN_GRID] * self.practice.has_a_grid_to_finish
        others = [exercise for exercise in Exercise if exercise is not Exercise.OWN_GRID]
        return tuple(own if self._is_practice else own + others)

    def _suggested_head_start(self) -> int | None:
        table, seat = self._seated()
        is_due = table.rules.head_starts and table.phase not in PLAYING
        rounds = self._connection.player.evening.last_rounds_of(seat.key)
        return suggested_head_start(rounds, seat.key, seat.head_start) if is_due else None

    def _rank_the_daily_time(self) -> None:
        """A time from earlier in the day counts too, wherever it was set."""
        player, known = self._connection.player, self._ranked
        if self._is_practice or not (self._shown and player.evening.room.is_caught_up):
            return
        self._ranked = player.evening.id + self._diary.daily
        if self._ranked == known:
            return
        today = self.practice.today()
        attempt = Attempt.read(self._diary.daily).on(today)
        own = next((p for p in ranking_of(today, player.evening, player.key) if p.is_you), None)
        if own and not attempt.is_over:  # It was played in another browser.
            self._diary.daily = (
                attempt._replace(spent_ms=own.time_ms).ended(is_finished=True).as_text()
            )
        elif not own and attempt.time_ms is not None:
            player.evening.add(
                DailyTime(today.isoformat(), player.key, player.plan.name, attempt.time_ms)
            )
            self._connection.step_soon()

    def _call_back(self) -> None:
        self.practice.do(PracticeIntent.STOP)
        self.recalls += 1

    def _has_waited(self, now_ms: int) -> bool:
        return self._stuck_since_ms is not None and now_ms - self._stuck_since_ms >= GO_ON_AFTER_MS

    def _report_idleness(self) -> None:
        if self._connection.player.session.report_idle(self._idleness.is_idle):
            self._connection.step_soon()

    def _follow(self, table: Table, seat: Seat, now_ms: int) -> None:
        before, self._shown = self._shown and self._shown[0], (table, seat)
        if before:
            self._news.of_the_table(before, table, seat, now_ms)
        elif self._connection.player.resumed:
            self._news.of_a_return(now_ms)
        self._keep_the_chat(before, table, seat)
        self._keep_the_departed(before, table)
        self._follow_the_stage(before, table, seat)
        if (sees_faces := _may_see_faces(table, seat)) != self._sees_faces:
            self._sees_faces = sees_faces
            self._connection.player.session.want_drafts(sees_faces)
            self._connection.step_soon()

    def _keep_the_chat(self, before: Table | None, table: Table, seat: Seat) -> None:
        """A table holds only its last few lines, so a seat keeps those that it has seen."""
        latest = table.chat_for(seat.key)
        is_same = latest and before and before.origin == table.origin
        earlier = [line for line in self._chat if is_same and line.number < latest[0].number]
        self._chat = (*earlier, *latest)[-_LINES_OF_CHAT:]

    def _keep_the_departed(self, before: Table | None, table: Table) -> None:
        if not (
            before and before.game and before.game.is_scored and before.round_id == table.round_id
        ):
            self._departed = ()
            return
        gone = [seat.name for seat in before.seats if not table.seat(seat.key)]
        players = table_view(before, before.clock_ms, {}).players if gone else ()
        left = [
            p._replace(away=True, ready=False, has_left=True)
            for p in players
            if p.name in gone and p.in_round
        ]
        names = [seat.name for seat in table.seats]
        self._departed = tuple(p for p in (*self._departed, *left) if p.name not in names)

    def _follow_the_stage(self, before: Table | None, table: Table, seat: Seat) -> None:
        # A fork has another id, but it is the same game, so the half-built grid is kept.
        is_same_round = bool(
            before and (before.origin, before.deals) == (table.origin, table.deals)
        )
        stage = _stage_of(table, seat)
        if stage is not self.stage or (stage in (Stage.RACE, Stage.SCORE) and not is_same_round):
            self._own_grid = self.race.builder.editor.grid if self.race and is_same_round else {}
            self._begin(stage, table, seat)
        elif self.race and table.game and (player := table.game.round.player(seat.name)):
            was_out = self.race.is_out
            self.race.follow(table.game.round, player)
            if was_out and not self.race.is_out:
                self._call_back()

    def _begin(self, stage: Stage, table: Table, seat: Seat) -> None:
        if self.race or stage is Stage.RACE:
            self._call_back()
        self.practice.offer_own_grid(None, {})
        self.stage, self.race, self._solving = stage, None, None
        self._claimed_too_late, self._news.unready_after = False, None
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
                self._solving = Thinking(judging(player.hand, table.rules.young))
                solo = Solo(f"{table.round_id}/{seat.key}", player.hand, player.tokens)
                self.practice.offer_own_grid(solo, self._own_grid)

    def table_view(self) -> TableView:
        (table, seat), progress = self._seated(), self._connection.player.session.progress
        own = self.race.builder.editor.grid if self.race else self._own_grid
        placed, silhouettes, drafts = progress.placed, progress.silhouettes, progress.drafts
        if self.race or own:
            placed, drafts = {**placed, seat.name: len(own)}, {**drafts, seat.name: own}
            silhouettes = {**silhouettes, seat.name: silhouette_of(own)}
        view = table_view(
            table,
            self._connection.clock_ms(),
            placed,
            you=seat.name,
            grids=grid_views(table, drafts) if self._sees_faces else (),
            silhouettes=silhouettes,
            chat=self._chat,
        )
        return (
            view._replace(players=(*view.players, *self._departed)[:MOST_PLAYERS])
            if self._departed
            else view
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
        if self._connection.player.session.search.is_lost(self._connection.now_ms()):
            return Trouble.HOST_LOST
        return Trouble.SHOWN_AS_AWAY if self._idleness.is_idle else None

    def _seated(self) -> tuple[Table, Seat]:
        if self._shown is None:
            raise Refused(Error.NO_SEAT, Why.NO_SEAT())
        return self._shown


def _stage_of(table: Table, seat: Seat) -> Stage:
    if table.game is None:
        return Stage.LOBBY
    if table.phase not in PLAYING:
        return Stage.SCORE
    return Stage.RACE if table.game.round.player(seat.name) else Stage.WATCHING


def _may_see_faces(table: Table, seat: Seat) -> bool:
    """Faces are shown only once we cannot choose to build again, as by returning a stick."""
    if table.game is None or table.hides_grids:
        return False
    player = table.game.round.player(seat.name)
    return table.phase not in PLAYING or player is None or player.gave_up or player.has_kept


def _lost_stick(table: Table, seat: Seat) -> Reason | None:
    if table.game is None or seat.name in (round := table.game.round).sticks:
        return None
    for played in round.moves:
        player = round.players[played.by]
        if played.move is Move.LOSE_STICK and player.name == seat.name and not player.left:
            return next((f.reason for f in faults(player.grid or {}, table.rules.young)), None)
    return None


def _invitation(player: Participant) -> Invitation | None:
    if (address := player.host_address) is None:
        return None
    ssh = player.ssh_address
    return Invitation(str(address), address.is_loopback, ssh and (ssh.ip, ssh.port))


def _listed_table(sighting: Sighting) -> ListedTable:
    listing = sighting.listing
    names = tuple(seat.name for seat in listing.listed_seats)
    in_lobby, is_over = listing.phase is Phase.LOBBY, listing.phase is Phase.OVER
    return ListedTable(listing.id, listing.name, in_lobby, bool(listing.room), names, is_over)
