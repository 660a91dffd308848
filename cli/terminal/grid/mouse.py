"""The clicks and drags that build a grid."""

from pivitnet.game.grid import Cell
from pivitnet.game.tiles import Tile
from pivitnet.play.builder import GridBuilder

from ..draw.board import Board
from ..draw.pointer import Gesture, Pointer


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
