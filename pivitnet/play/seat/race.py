"""One round, for a player who is dealt in."""

from collections.abc import Callable

from ...core.table.actions import Claim, Return, Trade
from ...core.table.value import Outcome, Table
from ...game.grid import Grid
from ...game.round import Phase, Round, RoundPlayer
from ...game.rules import Error
from ...game.tiles import Tile, without
from ...words import Reason
from ..builder import GridBuilder
from ..editor import Editor
from ..feedback import Cue, Refusal, Tell, Traded
from ..verbs import SeatConnection
from .view import RaceView


class RaceModel:
    """Keeps a `GridBuilder` in step with the table.

    The grid is local, and the hand and tokens are the table's: the tile drawn in a trade shows only
    when a new value of the table has it. The grid is frozen during the countdown, while a claim is
    unanswered, while it holds a stick, and after giving up. Every change to it is saved and
    reported, so a restart loses nothing and rivals see progress.
    """

    def __init__(
        self,
        connection: SeatConnection,
        tell: Tell,
        table: Table,
        round: Round,
        player: RoundPlayer,
        has_hints: bool,
        on_late_claim: Callable[[], object],
    ) -> None:
        self._connection, self._tell, self._rules = connection, tell, table.rules
        self._round, self._player = round, player
        self._round_id = table.round_id
        editor = Editor(player.hand, connection.draft(self._round_id) or player.grid)
        self.builder = GridBuilder(
            editor, table.rules, tell, self._trade, self._report, has_hints=has_hints
        )
        self._awaits_its_head_start = player.head_start > 0 and not editor.grid
        self._reported: Grid = {}
        self._on_late_claim = on_late_claim
        self._unanswered: Claim | Return | None = None
        """The latest claim, or the return that takes it back, until the table answers that one."""
        self.follow(round, player)

    def view(self) -> RaceView:
        claim_sent, connection = isinstance(self._unanswered, Claim), self._connection
        is_lost = connection.player.session.search.is_lost(connection.now_ms())
        is_held_up = is_lost or bool(connection.player.waiting_for)
        return RaceView(
            builder=None if self._is_face_down else self.builder.view(),
            stick=self._stick,
            claim_sent=claim_sent,
            can_take_claim_back=claim_sent and is_held_up,
            gave_up=self._player.gave_up,
            is_out=self.is_out,
        )

    @property
    def is_out(self) -> bool:
        """Whether the player has nothing left to do in this round, unless they lose a stick."""
        return self._player.gave_up or self._player.has_kept

    def take_the_head_start(self, laid: Grid | None) -> None:
        """Our hand turns over only once its laid tiles have been chosen."""
        if self._awaits_its_head_start and laid is not None:
            self._awaits_its_head_start = False
            self.builder.start_from(laid)
            self._set_frozen()
            self._report()

    def follow(self, round: Round, player: RoundPlayer) -> None:
        """Take a newer value of the same round."""
        if drawn := without(player.hand, self._player.hand):
            self._tell(Traded(without(self._player.hand, player.hand), drawn))
            self.builder.cancel()
            self.builder.editor.change_hand(player.hand)
        elif player.tokens < self._player.tokens:
            self._tell(Cue.DREW_THE_SAME_TILE)
        self._round, self._player, self.builder.tokens = round, player, player.tokens
        self._set_frozen()
        self._report()

    def claim(self, *, even_if_faulty: bool = False) -> Reason | None:
        """Claim done. If a fault is marked, return it instead, so that the player can be asked."""
        if self.builder.frozen or not self.builder.finish():
            return None
        if not even_if_faulty and (found := self.builder.marked_faults()):
            return found[0].reason
        self._send(Claim(self.builder.editor.grid), self._on_claim_answered)
        return None

    def take_claim_back(self) -> None:
        """Thaw the grid at once, without waiting to learn whether the claim has arrived.

        A request cannot be called back, so a return follows it. If the claim ends the race, it is
        too late for that, and the claim stands.
        """
        claimed = self.builder.editor.grid

        def answered(outcome: Outcome) -> None:
            if outcome.error and self._stick:
                self.builder.editor.lay(claimed)
                self._tell(Cue.CLAIM_STANDS)

        if self._is_claimed:
            self._send(Return(), answered)

    @property
    def _is_face_down(self) -> bool:
        return self._round.phase is Phase.COUNTDOWN or self._awaits_its_head_start

    @property
    def _stick(self) -> int | None:
        return self._round.sticks.get(self._player.name)

    @property
    def _is_claimed(self) -> bool:
        if self._unanswered is None:
            return self._stick is not None
        return isinstance(self._unanswered, Claim)

    def _trade(self, tile: Tile) -> None:
        def answered(outcome: Outcome) -> None:
            if outcome.error:
                self._tell(Refusal(outcome.why))
            if self.builder.editor.given:  # It was refused, or drew the same tile.
                self.builder.editor.change_hand(self._player.hand)
                self._report()

        self._connection.request(Trade(tile), answered)

    def _send(self, action: Claim | Return, then: Callable[[Outcome], object]) -> None:
        def answered(outcome: Outcome) -> None:
            if self._unanswered is action:
                self._unanswered = None
                self._set_frozen()
            then(outcome)

        self._unanswered = action
        self._set_frozen()
        self._connection.request(action, answered)

    def _on_claim_answered(self, outcome: Outcome) -> None:
        if outcome.error is Error.TOO_LATE:
            self._on_late_claim()
        elif outcome.error:
            self._tell(Refusal(outcome.why))

    def _set_frozen(self) -> None:
        self.builder.frozen = self._is_claimed or self._player.gave_up or self._is_face_down

    def _report(self) -> None:
        grid = self.builder.editor.grid
        if grid != self._reported:
            self._reported = grid
            self._connection.report(self._round_id, grid, len(grid))
