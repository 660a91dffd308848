"""What the mouse does, and where."""

from enum import Enum, auto
from typing import NamedTuple


class Gesture(Enum):
    PRESS = auto()
    GRAB = auto()
    """A press that means all that is joined: the right button, or the second of a double click."""
    DRAG = auto()
    RELEASE = auto()

    @property
    def is_press(self) -> bool:
        return self in (Gesture.PRESS, Gesture.GRAB)


class Pointer(NamedTuple):
    gesture: Gesture
    row: int
    column: int
