"""The keys, clicks and drags that build a grid, in a race or in practice."""

from pivitnet.clock import now_ms
from pivitnet.game.grid import Cell, bounds
from pivitnet.game.tiles import COLOURS, DESIGNS, WILD, Tile
from pivitnet.play.builder import BuilderView, GridBuilder, Mode
from pivitnet.text import building as words
from pivitnet.text import keys
from pivitnet.words import Text

from .draw.board import Board, tile_size
from .draw.canvas import Box, Canvas, Gesture, Pointer
from .draw.hand import draw_hand, hand_size, place_of
from .message_line import MessageLine
from .page import KeyHint

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_AZERTY = dict(zip("&é\"'(-§", "1234566", strict=True))
"""On a French keyboard, digits need Shift."""
_INTENTS = {
    "enter": GridBuilder.confirm,
    "backspace": GridBuilder.take_back,
    "delete": GridBuilder.take_back,
    "u": GridBuilder.undo,
    "c-r": GridBuilder.redo,
    "m": GridBuilder.carry_group,
    "v": GridBuilder.pivot,
    "f": GridBuilder.begin_find,
    "t": GridBuilder.begin_trade,
}
_KEYS_OF_PAGES = ("d", "h")


class GridController:
    """Turns keys and clicks into the intents of a `GridBuilder`.

    It keeps only what belongs to a terminal: how far the board has scrolled, the colour that was
    typed last, and whether the mouse is dragging.
    """

    def __init__(self, builder: GridBuilder, messages: MessageLine) -> None:
        self.builder, self._messages = builder, messages
        self._colours, self._board = ColourKeys(), Board()
        self._mouse = GridMouse(builder, self._board)
        self._words, self._before_the_letters = StrayWords(), builder.checkpoint()
        self._grid_at_last_key = builder.editor.grid

    @property
    def colour(self) -> str | None:
        """The colour that a digit would place."""
        return self._colours.colour

    @property
    def is_building(self) -> bool:
        return not self.builder.frozen and self.builder.mode is not Mode.TRADE

    def key(self, key: str) -> bool:
        """Returns whether the key was one of ours."""
        key, builder = _AZERTY.get(key, key), self.builder
        if builder.frozen:
            return False
        is_ours = self._takes_back_a_word(key) or self._act(key)
        self._grid_at_last_key = builder.editor.grid
        return is_ours

    def _takes_back_a_word(self, key: str) -> bool:
        """A word's first letters have acted as commands by the time that it shows itself."""
        if self.builder.editor.grid is not self._grid_at_last_key:  # By the mouse, or a trade.
            self._words.end()
        if not self._words.is_in_a_word(key, now_ms()):
            if self._words.has_just_begun:
                self._before_the_letters = self.builder.checkpoint()
            return False
        self.builder.go_back_to(self._before_the_letters)
        self._colours.colour = None
        self._messages.say(words.TILE_KEYS, "bad")
        return True

    def _act(self, key: str) -> bool:
        builder = self.builder
        self._colours.note(key)
        if key != "v":  # A group can be pivoted while it is dragged.
            self._mouse.stop_dragging()
        if key == "escape":
            return builder.cancel()
        if key in _INTENTS:
            _INTENTS[key](builder)
        elif key in _ARROWS:
            self._arrow(_ARROWS[key])
        elif key in tuple(DESIGNS):
            self._design(key)
        elif key in ("w", "*"):
            builder.name_tile(WILD)
        elif len(key) != 1 or not key.isalnum() or key in _KEYS_OF_PAGES:
            return False
        elif key not in COLOURS:
            self._messages.say(words.TILE_KEYS, "bad")
        return True

    def split(self, canvas: Canvas, box: Box) -> tuple[Box, Box, Box]:
        """Room for the board, for the hand, and what is left below the hand."""
        size = hand_size(canvas)
        board, side = box.split_columns(box.width - size.width)
        return board, *side.split_rows(size.height)

    def rows_wanted(self, canvas: Canvas, board: Box, view: BuilderView) -> int:
        """The rows that show the whole grid, and the cursor's row if that is outside it."""
        (top, _), (bottom, _) = bounds(view.grid)
        rows = bottom - top + 1 + (not top <= view.cursor[0] <= bottom)
        return rows * tile_size(canvas, board).height + 2

    def draw(
        self,
        canvas: Canvas,
        board: Box,
        hand: Box,
        view: BuilderView,
        title: Text = words.YOUR_GRID,
    ) -> None:
        canvas.on_pointer(canvas.box, self._mouse.elsewhere)
        self._board.draw(canvas, board, title, view, self._mouse.on_board)
        draw_hand(canvas, hand, view, self.colour, self._mouse.on_hand)

    def _design(self, design: str) -> None:
        if self.colour:
            self.builder.name_tile(Tile(self.colour + design))
        else:
            self.builder.editor.put_back()  # The letter before was no colour, and may have lifted.
            self._messages.say(words.COLOUR_FIRST, "bad")

    def _arrow(self, step: Cell) -> None:
        if self.builder.mode in (Mode.CHOOSE, Mode.TRADE):
            self.builder.choose(_next_choice(self.builder.view(), step))
        else:
            self.builder.move(step)


def _next_choice(view: BuilderView, step: Cell) -> Tile:
    """The tile that an arrow leads to: the next on offer, or the nearest in the next row."""
    offered, (down, right) = view.offered, step
    if view.chosen is None or view.chosen not in offered:
        return offered[0]
    if right:
        return offered[(offered.index(view.chosen) + right) % len(offered)]
    row, column = place_of(view.chosen)

    def distance(tile: Tile) -> tuple[int, int]:
        y, x = place_of(tile)
        return ((y - row) * down - 1) % (len(COLOURS) + 1), abs(x - column)

    return min(offered, key=distance)


def building_keys(view: BuilderView) -> list[KeyHint]:
    if view.mode is Mode.FIND:
        return [("r4", keys.JUMP), ("escape", keys.CANCEL)]
    if view.mode is not Mode.BUILD:
        return [
            ("arrows", keys.CHOOSE),
            ("r4", keys.OR_TYPE_IT),
            ("enter", keys.TRADE if view.mode is Mode.TRADE else keys.PLACE),
            ("escape", keys.CANCEL),
        ]
    if view.carried:
        return [
            ("arrows", keys.CARRY),
            ("enter", keys.DROP),
            ("v", keys.PIVOT),
            ("backspace", keys.TO_HAND),
            ("escape", keys.PUT_BACK),
        ]
    return [
        ("enter", keys.OR_TYPE_TO_PLACE),
        ("h", keys.HINT) if view.has_hints else ("backspace", keys.TAKE_BACK),
        ("u", keys.UNDO),
        ("t", keys.TRADE),
        ("d", keys.DONE),
        ("escape", keys.MENU),
        ("?", keys.HELP),
    ]


_KEEP_THE_COLOUR = "wftu"
"""Commands that are typed among tiles, and that begin no colour's name in English or Spanish."""
_COMMANDS = frozenset("wuftmvdh")
_CLAIM = "d"
_PAUSE_MS = 1_500
"""A letter that comes this long after the last one begins afresh."""


class ColourKeys:
    """Remembers the colour that was typed last, so that `r123` is three tiles.

    Any letter that may have been meant as another colour makes it forget: the R key of a Russian
    layout, the `v` of "verde", or the end of a whole word such as "rojo ".
    """

    def __init__(self) -> None:
        self.colour: str | None = None
        self._letters_in_a_row = 0

    def note(self, key: str) -> None:
        is_letter = len(key) == 1 and key.isalpha()
        if key in tuple(COLOURS):
            self.colour = key
        elif (is_letter and key not in _KEEP_THE_COLOUR) or (
            key == " " and self._letters_in_a_row > 1
        ):
            self.colour = None
        self._letters_in_a_row = self._letters_in_a_row + 1 if is_letter else 0


class StrayWords:
    """Follows each run of letters, and counts its slips.

    A slip is a letter that has no job, or one that stands where a colour's digit should. A player
    may make one and put it right, as in `rgr4` or `xu`. A second slip shows that the run is a word.
    So does a space after three letters with one, and so does a claim, which cannot be taken back.
    """

    def __init__(self) -> None:
        self._letters, self._slips, self._last_ms = "", 0, 0

    @property
    def has_just_begun(self) -> bool:
        return len(self._letters) == 1

    def end(self) -> None:
        self._letters, self._slips = "", 0

    def is_in_a_word(self, key: str, now_ms: int) -> bool:
        """Whether this key goes on with a typed word. Call it once for each key."""
        insists = key in _COMMANDS and self._letters.endswith(key) and self._slips > 1
        if insists or now_ms - self._last_ms >= _PAUSE_MS:
            self.end()
        self._last_ms = now_ms
        if len(key) != 1 or not key.isalpha():
            ends_a_word = key == " " and self._slips > 0 and len(self._letters) > 2
            self.end()
            return ends_a_word
        has_a_job = key in _COMMANDS or key in COLOURS
        wants_a_digit = self._letters.endswith(tuple(COLOURS))
        self._slips += wants_a_digit or not has_a_job or (key == _CLAIM and self._slips > 0)
        self._letters += key
        return self._slips > 1


class GridMouse:
    """A press takes a tile up. It is put down where the button is let go or, if the mouse has not
    left that tile by then, at the next press.
    """

    def __init__(self, builder: GridBuilder, board: Board) -> None:
        self._builder, self._board = builder, board
        self._is_grab = False

    def on_board(self, gesture: Gesture, cell: Cell) -> None:
        builder = self._builder
        if gesture is Gesture.PRESS:
            self.stop_dragging()
            builder.tap(cell)
        elif gesture is Gesture.GRAB:
            self.stop_dragging()
            self._is_grab = True
            builder.grab(cell)
        elif gesture is Gesture.DRAG:
            if builder.is_holding and (cell != builder.editor.cursor or not builder.editor.carried):
                self._board.is_held_still = True
                builder.drag_to(cell)
        elif self._is_dragging:
            self.stop_dragging()
            builder.release(cell)
        elif self._is_grab:
            builder.cancel()

    def on_hand(self, tile: Tile | None, pointer: Pointer) -> None:
        """Tiles that are dragged here from the grid go back into the hand."""
        if pointer.gesture is Gesture.DRAG:
            return
        self.stop_dragging()
        if pointer.gesture.is_press and tile:
            self._builder.choose(tile)
        elif self._builder.editor.carried and pointer.gesture.is_press:
            self._builder.cancel()  # It missed a tile of the hand.
        elif self._builder.editor.carried:
            self._builder.take_back()

    def elsewhere(self, pointer: Pointer) -> None:
        if pointer.gesture is Gesture.RELEASE and self._is_dragging:
            self.stop_dragging()
            self._builder.cancel()

    def stop_dragging(self) -> None:
        self._board.is_held_still = self._is_grab = False

    @property
    def _is_dragging(self) -> bool:
        return self._board.is_held_still
