"""Building a grid by intents. Races, practice and the lesson all use this."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from ..game.advice import Advice
from ..game.check import GridFault, piece_faults, run_faults
from ..game.grid import Cell, Grid, bounds
from ..game.rules import Rules
from ..game.tiles import Hand, Tile, in_order
from ..words import Reason, Why
from .coach import Coach, Hint, TradeAdvice
from .editor import CannotEdit, Editor
from .feedback import Cue, Refusal, Tell

_P = ParamSpec("_P")


class Mode(Enum):
    """What the next tile that the player names is for."""

    BUILD = auto()
    CHOOSE = auto()
    FIND = auto()
    TRADE = auto()


class BuilderView(NamedTuple):
    mode: Mode
    frozen: bool
    tokens: int
    hand: Hand
    """Every tile, whether it is placed or not."""
    in_hand: Hand
    grid: Grid
    """Carried tiles are still where they were lifted."""
    resting: Grid
    carried: Grid
    """Where they would drop."""
    cursor: Cell
    chosen: Tile | None
    chosen_at: Cell | None
    """Where the copy that is chosen for a trade lies, unless it is in hand."""
    given: Tile | None
    """The tile of a trade that has no answer yet."""
    offered: Hand
    """The faces that can be chosen or traded, with those that fit first."""
    fitting: Hand
    """The faces that fit at the cursor, while choosing with assist."""
    faults: tuple[GridFault, ...]
    """The faults to mark. Without assist there are none."""
    misfits: frozenset[Tile]
    """The faces that fit no run, if assist is on."""
    no_grid: Reason | None
    """Why the hand cannot be finished as it is, once that is proved and if assist is on."""
    trade: TradeAdvice | None
    """What to trade then, once that has been worked out."""
    hint: Hint | None
    has_hints: bool

    @property
    def awaits_claim(self) -> bool:
        """All is placed, and nothing is known to be wrong."""
        is_busy = self.frozen or self.carried or self.given or self.mode is not Mode.BUILD
        return not (is_busy or self.in_hand or self.faults)


class BuilderState(NamedTuple):
    editor: Editor
    mode: Mode
    chosen: Tile | None
    chosen_at: Cell | None


def _intent(
    edit: Callable[Concatenate["GridBuilder", _P], None],
) -> Callable[Concatenate["GridBuilder", _P], None]:
    """An intent does nothing to a frozen grid, and tells the player if it cannot be carried out."""

    @wraps(edit)
    def guarded(builder: "GridBuilder", /, *arguments: _P.args, **named: _P.kwargs) -> None:
        if not builder.frozen:
            before = builder.editor.grid
            try:
                edit(builder, *arguments, **named)
            except CannotEdit as refusal:
                builder._tell(refusal.feedback)
            builder._follow_the_hint(before)
            builder._after_intent()

    return guarded


class GridBuilder:
    """An `Editor`, and what the player is in the middle of doing with it.

    | mode   | begun by                              | `name_tile`      | `confirm`            |
    | ------ | ------------------------------------- | ---------------- | -------------------- |
    | BUILD  | the end of any other                  | places it        | lifts, drops, offers |
    | CHOOSE | `choose`; `confirm` on an empty cell  | places it        | places the chosen    |
    | FIND   | `begin_find`                          | jumps to it      | as in BUILD          |
    | TRADE  | `begin_trade`                         | chooses it       | trades the chosen    |

    Its owner sets `tokens` and `frozen`, and may look at the grid again `after_intent`. It carries
    out a `trade`, and ends it with `editor.change_hand` even if it is refused: there is only one
    at a time. It calls `think` while it has nothing else to do.
    """

    def __init__(
        self,
        editor: Editor,
        rules: Rules,
        tell: Tell,
        trade: Callable[[Tile], object],
        after_intent: Callable[[], object] = lambda: None,
        *,
        has_hints: bool = False,
    ) -> None:
        self.editor, self.tokens, self.frozen = editor, 0, False
        self.mode = Mode.BUILD
        self._chosen: Tile | None = None
        self._chosen_at: Cell | None = None
        self.was_hinted = False
        self._has_hints = has_hints
        self._known_coach: Coach | None = None
        self._rules, self._tell = rules, tell
        self._trade, self._after_intent = trade, after_intent

    @property
    def is_holding(self) -> bool:
        """Whether a tap on a cell would put something there."""
        return self.mode is Mode.CHOOSE or bool(self.editor.carried)

    def view(self) -> BuilderView:
        editor, coach = self.editor, self._coach
        is_coached = self._rules.assist or coach.hint is not None
        is_beyond_us = coach.hint is not None and coach.advice and coach.advice.why
        fitting = self._fitting() if self.mode is Mode.CHOOSE else ()
        return BuilderView(
            mode=self.mode,
            frozen=self.frozen,
            tokens=self.tokens,
            hand=editor.hand,
            in_hand=editor.in_hand,
            grid=editor.grid,
            resting=editor.resting,
            carried=editor.carried,
            cursor=editor.cursor,
            chosen=self._chosen,
            chosen_at=self._chosen_at,
            given=editor.given,
            offered=self._offered(fitting),
            fitting=fitting,
            faults=tuple(self.marked_faults()),
            misfits=coach.misfits if is_coached else frozenset(),
            no_grid=is_beyond_us or (coach.no_grid if is_coached else None),
            trade=coach.trade if is_coached else None,
            hint=None if is_beyond_us else coach.hint,
            has_hints=self._has_hints,
        )

    @property
    def advice(self) -> Advice | None:
        """The solver's answer, which is for a player who may no longer build."""
        return self._coach.advice

    def think(self, *, even_without_assist: bool = False) -> bool:
        coach, hint = self._coach, self._coach.hint
        if not (self._rules.assist or even_without_assist or hint is not None):
            return False
        has_thought = coach.think()
        if coach.hint != hint:
            self._point_at_the_hint()
        return has_thought

    def faults(self) -> list[GridFault]:
        """Separate pieces are a normal stage of building, and a fault only at the end."""
        grid = self.editor.resting
        whole = len(grid) == len(self.editor.hand)
        return [*run_faults(grid, self._rules.young), *(piece_faults(grid) if whole else [])]

    def marked_faults(self) -> list[GridFault]:
        """A run that a hint is about to lengthen is not marked as short."""
        hint = self._coach.hint
        return self.faults() if self._rules.assist and not (hint and hint.lay) else []

    def places_for(self, tile: Tile) -> list[Cell]:
        """The empty cells at which a tile would fit, if assist is on."""
        editor = self.editor
        return [c for c in editor.frontier if editor.fits(tile, c)] if self._rules.assist else []

    def finish(self) -> bool:
        """Put down what is carried. False, and the player is told, if tiles are still to place."""
        self.cancel()
        if self.editor.given:
            self._tell(Cue.TRADE_IS_PENDING)
        elif left := len(self.editor.in_hand):
            self._tell(Refusal(Why.TILES_LEFT(count=left)))
        return not (self.editor.given or self.editor.in_hand)

    def cancel(self) -> bool:
        """End a choice or a carry, and return whether there was one."""
        was_busy = self.mode is not Mode.BUILD or bool(self.editor.carried)
        self._set_mode(Mode.BUILD)
        self.editor.put_back()
        return was_busy

    def checkpoint(self) -> BuilderState:
        return BuilderState(self.editor.copy(), self.mode, self._chosen, self._chosen_at)

    @_intent
    def go_back_to(self, checkpoint: BuilderState) -> None:
        """Take back intents that the player turns out not to have meant."""
        self.editor.go_back_to(checkpoint.editor)
        self._set_mode(checkpoint.mode, checkpoint.chosen, checkpoint.chosen_at)

    def start_from(self, grid: Grid) -> None:
        """Take the tiles of a head start, which from then on are like any others."""
        self.editor.lay(grid)
        places = (cell for tile in self.editor.in_hand for cell in self.places_for(tile))
        (top, left), (bottom, right) = bounds(grid)
        inside = (c for c in places if top <= c[0] <= bottom and left <= c[1] <= right)
        self.editor.cursor = next(inside, self.editor.cursor)

    def hint_at_once(self) -> None:
        """Keep a hint on show, for a hand so small that it takes no time."""
        if self._coach.hint is None and (self.editor.in_hand or self.faults()):
            self._coach.ask(self.editor.grid, self.editor.cursor)
            while self.think():
                pass

    @_intent
    def ask_for_a_hint(self) -> None:
        if not self._has_hints:
            raise CannotEdit(Cue.NO_HINTS_IN_A_RACE)
        self.cancel()
        if self.editor.in_hand or self.faults():
            self.was_hinted = True
            self._coach.ask(self.editor.grid, self.editor.cursor)
            self._point_at_the_hint()

    @_intent
    def lay(self, grid: Grid) -> None:
        """Take the whole grid from a front end that moves tiles by itself."""
        self.editor.lay(grid)

    @_intent
    def trade(self, tile: Tile) -> None:
        """Trade at once, for a front end that has asked the player already."""
        self._require_a_token()
        self._give(tile, self.editor.copy_to_give(tile))

    @_intent
    def move(self, step: Cell) -> None:
        """Move the cursor, and whatever it carries."""
        self._set_mode(Mode.BUILD)
        self.editor.move(step)

    @_intent
    def choose(self, tile: Tile) -> None:
        """Point at a tile of the hand. It is placed, or traded, only when that is confirmed."""
        self._require(tile)
        self.editor.put_back()
        if self.mode is Mode.TRADE:
            self._set_mode(Mode.TRADE, tile, self.editor.copy_to_give(tile))
        else:
            self._set_mode(Mode.CHOOSE, tile)

    @_intent
    def name_tile(self, tile: Tile) -> None:
        if self.mode is Mode.TRADE:
            self._set_mode(Mode.TRADE)  # A slip must not leave the earlier choice to be traded.
            self.choose(tile)
        else:
            act = self.editor.find if self.mode is Mode.FIND else self.editor.place
            self._set_mode(Mode.BUILD)
            act(tile)

    @_intent
    def tap(self, cell: Cell) -> None:
        """Go to a cell and place, drop or lift there. In a trade, choose the tile that is on it."""
        editor = self.editor
        if self.mode is Mode.TRADE:
            self._set_mode(Mode.TRADE, editor.grid.get(cell), cell if cell in editor.grid else None)
            return
        editor.cursor = cell
        if self._chosen or editor.carried or cell in editor.grid:
            self._confirm()

    @_intent
    def grab(self, cell: Cell) -> None:
        """Lift the whole group at a cell. Where there is none, it is a tap."""
        if cell in self.editor.grid and self.mode is Mode.BUILD:
            self.editor.cursor = cell
            self.editor.lift(group=True)
        else:
            self.tap(cell)

    @_intent
    def drag_to(self, cell: Cell) -> None:
        """Hold what is chosen or carried over a cell."""
        self.editor.cursor = cell

    @_intent
    def release(self, cell: Cell) -> None:
        """End a drag. What has no room there goes back to where it was."""
        if self.is_holding:
            self.editor.cursor = cell
            try:
                self._confirm()
            finally:
                self.cancel()

    @_intent
    def confirm(self) -> None:
        self._confirm()

    @_intent
    def take_back(self) -> None:
        """While the player is choosing, this only ends the choice, and the grid stays as it is."""
        if self.mode is Mode.BUILD:
            self.editor.take_back()
        self._set_mode(Mode.BUILD)

    @_intent
    def undo(self) -> None:
        self._set_mode(Mode.BUILD)
        self.editor.undo()

    @_intent
    def redo(self) -> None:
        self._set_mode(Mode.BUILD)
        self.editor.redo()

    @_intent
    def carry_group(self) -> None:
        """Lift the group at the cursor, or drop the one that is carried."""
        self._set_mode(Mode.BUILD)
        if len(self.editor.carried) > 1:
            self.editor.drop()
        else:
            self.editor.lift(group=True)

    @_intent
    def pivot(self) -> None:
        self._set_mode(Mode.BUILD)
        self.editor.pivot()

    @_intent
    def begin_find(self) -> None:
        self._set_mode(Mode.FIND)

    @_intent
    def begin_trade(self) -> None:
        """A single tile that is lifted begins as the chosen one."""
        editor = self.editor
        self._set_mode(Mode.BUILD)
        self._require_a_token()
        lifted = [cell for cell in editor.grid if cell not in editor.resting]
        editor.put_back()
        self._set_mode(Mode.TRADE)
        if len(lifted) == 1:
            self.tap(lifted[0])

    def _require_a_token(self) -> None:
        if self.editor.given:
            raise CannotEdit(Cue.TRADE_IS_PENDING)
        if not self.tokens:
            raise CannotEdit(Why.NO_TOKEN())

    def _give(self, tile: Tile, cell: Cell | None) -> None:
        self.cancel()
        self.editor.give(tile, cell)
        self._trade(tile)

    def _confirm(self) -> None:
        editor, chosen = self.editor, self._chosen
        if chosen and self.mode is Mode.TRADE:
            self._give(chosen, self._chosen_at)
        elif chosen:
            self.cancel()
            editor.place(chosen)
        elif self.mode is Mode.TRADE:
            self._tell(Cue.NO_TILE_CHOSEN)
        elif editor.carried:
            editor.drop()
        elif editor.cursor in editor.grid:
            editor.lift()
        elif editor.in_hand:
            hinted = self._coach.hint and self._coach.hint.lay.get(editor.cursor)
            self._set_mode(Mode.CHOOSE, hinted or (self._fitting() or editor.in_hand)[0])
        else:
            self._tell(Cue.HAND_IS_EMPTY)

    @property
    def _coach(self) -> Coach:
        known, hand = self._known_coach, self.editor.hand
        if known is None or (known.hand, known.tokens) != (hand, self.tokens):
            known = self._known_coach = Coach(hand, self.tokens, self._rules.young)
        return known

    def _follow_the_hint(self, before: Grid) -> None:
        if self.editor.grid != before:
            self._coach.follow(self.editor.grid)
            self._point_at_the_hint()

    def _point_at_the_hint(self) -> None:
        lift, lay = self._coach.hint or Hint()
        if not self.is_holding:
            self.editor.cursor = next(iter(lift or lay), self.editor.cursor)

    def _set_mode(self, mode: Mode, chosen: Tile | None = None, at: Cell | None = None) -> None:
        self.mode, self._chosen, self._chosen_at = mode, chosen, at

    def _require(self, tile: Tile) -> None:
        if tile not in self.editor.hand:
            raise CannotEdit(Why.NO_SUCH_TILE(tile=tile))

    def _offered(self, fitting: Hand) -> Hand:
        if self.mode is Mode.TRADE:
            return tuple(dict.fromkeys(in_order(self.editor.hand)))
        if self.mode is Mode.CHOOSE:
            return tuple(dict.fromkeys([*fitting, *self.editor.in_hand]))
        return ()

    def _fitting(self) -> Hand:
        faces = dict.fromkeys(self.editor.in_hand if self._rules.assist else ())
        return tuple(tile for tile in faces if self.editor.fits(tile, self.editor.cursor))
