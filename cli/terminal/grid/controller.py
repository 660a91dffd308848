"""The keys that build a grid, and the grid and hand on show. Races and practice share them."""

from pivitnet.game.grid import Cell, bounds
from pivitnet.game.tiles import COLOURS, DESIGNS, WILD, Tile
from pivitnet.play.builder import BuilderView, GridBuilder, Mode
from pivitnet.text import building as words
from pivitnet.text import keys
from pivitnet.words import Text

from ..clock import now_ms
from ..draw.board import Board, tile_size
from ..draw.canvas import Box, Canvas
from ..draw.hand import draw_hand, hand_size, place_of
from ..message_line import MessageLine
from ..page import KeyHint
from .colour_keys import ColourKeys, StrayWords
from .mouse import GridMouse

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
        """The one that a digit would place."""
        return self._colours.colour

    @property
    def is_building(self) -> bool:
        """See `Page.is_building`."""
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
        """For a board that shows the whole grid, and the cursor's row if that is outside it."""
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
    """Sideways, the next tile on offer. Up or down, the nearest in the next row of the hand."""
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


def building_keys(view: BuilderView, *, has_hints: bool) -> list[KeyHint]:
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
        ("h", keys.HINT) if has_hints else ("backspace", keys.TAKE_BACK),
        ("u", keys.UNDO),
        ("t", keys.TRADE),
        ("d", keys.DONE),
        ("escape", keys.MENU),
        ("?", keys.HELP),
    ]
