"""The one window of the application: it has each frame drawn, and passes on the mouse."""

import time
from collections import defaultdict
from collections.abc import Callable

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .draw.pointer import Gesture, Pointer

_DOUBLE_CLICK_S = 0.4


class CanvasWindow(Window):
    """It leaves prompt_toolkit's own screen empty, since a `Painter` shows the canvas."""

    def __init__(
        self, draw: Callable[[int, int], object], point: Callable[[Pointer], None]
    ) -> None:
        super().__init__()
        self._draw, self._point = draw, point
        self._last_press: tuple[Point, float] | None = None

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._draw(write_position.height, write_position.width)
        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self._on_mouse))

    def _on_mouse(self, event: MouseEvent) -> object:
        if (gesture := self._gesture_of(event)) is None:
            return NotImplemented  # Which tells prompt_toolkit that nothing needs redrawing.
        self._point(Pointer(gesture, event.position.y, event.position.x))
        return None

    def _gesture_of(self, event: MouseEvent) -> Gesture | None:
        match event.event_type:
            case _ if event.button is MouseButton.MIDDLE:
                return None
            case MouseEventType.MOUSE_DOWN:
                last, now_s = self._last_press, time.monotonic()
                self._last_press = event.position, now_s
                is_second = last and last[0] == event.position and now_s - last[1] < _DOUBLE_CLICK_S
                is_grab = is_second or event.button is MouseButton.RIGHT
                return Gesture.GRAB if is_grab else Gesture.PRESS
            case MouseEventType.MOUSE_MOVE if event.button is not MouseButton.NONE:
                return Gesture.DRAG
            case MouseEventType.MOUSE_UP:
                return Gesture.RELEASE
        return None
