"""The prompt_toolkit application that shows a viewer's frames, and passes on keys and the mouse."""

import time
from collections import defaultdict
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output.vt100 import Vt100_Output

from .draw.canvas import Gesture, Pointer

BEGIN, END = "\x1b[?2026h", "\x1b[?2026l"
"""Synchronized output: a terminal that knows it never shows half a frame. Others skip it."""
_USUAL_STATE = "\x0f\x1b(B\x1b[r"
"""The usual character set, and no scrolling region."""


def mark_frames(app: Application[None]) -> None:
    def begin(_: object) -> None:
        app.output.write_raw(BEGIN)

    def end(_: object) -> None:
        app.output.write_raw(END)

    if isinstance(app.output, Vt100_Output):  # An old Windows console would print the marks.
        app.before_render += begin
        app.after_render += end
    app.after_render += lambda _: app.output.flush()


def clear_screen(app: Application[None]) -> None:
    """Assume nothing of it. `Renderer.clear` would also wipe the shell's screen behind ours."""
    app.renderer.erase(leave_alternate_screen=False)
    if isinstance(app.output, Vt100_Output):
        app.output.write_raw(_USUAL_STATE)
    app.output.erase_screen()
    app.output.cursor_goto(0, 0)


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
