import pytest

from cli.terminal.draw.canvas import Canvas, Gesture, Pointer
from pivitnet.words import ENGLISH

from ...support.cases import grid_of
from .test_grid_controller import pressed, shape

_GESTURES = {"v": Gesture.PRESS, "V": Gesture.GRAB, "-": Gesture.DRAG, "^": Gesture.RELEASE}
_ORIGIN = 11, 25
"""Where the cell 0,0 is drawn at first."""
_PLACES = {"g3": (6, 63), "hand": (2, 53), "header": (0, 5)}


def pointed(keys, events):
    """An event is a gesture's sign, and then a cell or a place."""
    controller = pressed("")
    for event in None, *events.split():
        canvas = Canvas(24, 80, ENGLISH)
        board, hand, _ = controller.split(canvas, canvas.body)
        controller.draw(canvas, board, hand, controller.builder.view())
        if event is None:
            pressed(keys, controller)
        elif event[0] not in _GESTURES or event == "v":
            controller.key(event)
        else:
            canvas.point(Pointer(_GESTURES[event[0]], *(_PLACES.get(event[1:]) or _of(event[1:]))))
    return controller


def _of(cell):
    row, column = map(int, cell.split(","))
    return _ORIGIN[0] + row, _ORIGIN[1] + 4 * column + 2


@pytest.mark.parametrize(
    ("keys", "events", "rows"),
    [
        ("r123", "vg3 -0,5 -1,2 ^1,2", ["r1 r2 r3", ".. .. g3"]),
        ("r123", "vg3 ^g3 v1,2 ^1,2", ["r1 r2 r3", ".. .. g3"]),
        ("r123", "v0,0 -0,1 -0,3 ^0,3", ["r2 r3 r1"]),
        ("r123", "v0,0 -0,0 ^0,0 v0,3 ^0,3", ["r2 r3 r1"]),
        ("r123", "v0,0 -0,2 ^0,2", ["r3 r2 r1"]),
        ("r123", "v0,0 -1,0 -0,0 ^0,0", ["r1 r2 r3"]),
        ("r123", "v0,2 -0,3 -hand ^hand", ["r1 r2"]),
        ("r123", "v0,2 -3,3 -header ^header", ["r1 r2 r3"]),
        ("r123", "vg3 -3,3 -header ^header v1,2", ["r1 r2 r3"]),
        ("r12 > g3", "V0,1 -1,3 ^1,3", [".. g3", "r1 r2"]),
        ("r12 > g3", "V0,1 -0,3 ^0,3", ["r1 r2 .. g3"]),
        ("r12 > g3", "V0,0 -1,3 v ^1,3", ["g3", "r1", "r2"]),
        ("r123 < v", "vhand ^hand", ["r1 r2 r3"]),
        ("r12", "V0,0 ^0,0 v3,3 ^3,3", ["r1 r2"]),
        ("r12", "v3,3 -0,0 ^0,0", ["r1 r2"]),
    ],
)
def test_clicks_and_drags_build_what_they_should_and_leave_nothing_held(keys, events, rows):
    controller = pointed(keys, events)
    assert (shape(controller), controller.builder.is_holding) == (grid_of(*rows), False)


def test_a_drag_is_one_step_to_undo():
    assert shape(pointed("r123", "v0,0 -1,1 -2,2 -0,3 ^0,3 u")) == grid_of("r1 r2 r3")
