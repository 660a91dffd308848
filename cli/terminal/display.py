"""The prompt_toolkit application that shows a viewer's frames, and passes on keys and the mouse."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from .draw.canvas import Canvas, Gesture, Pointer
from .painter import Painter
from .theme import Theme

BEGIN, END = "\x1b[?2026h", "\x1b[?2026l"
"""These mark synchronized output, so that a terminal that knows them never shows half a frame."""
_USUAL_STATE = "\x0f\x1b(B\x1b[r"
"""The usual character set, and no scrolling region."""


_DOUBLE_CLICK_S = 0.4


class Display:
    """Asks for a canvas whenever a frame is due, and paints it."""

    def __init__(
        self,
        theme: Theme,
        keyboard: Input,
        output: Output | None,
        keys: KeyBindings,
        draw: Callable[[int, int], Canvas],
        point: Callable[[Pointer], None],
    ) -> None:
        self.painted = asyncio.Event()
        self.app: Application[None] = Application(
            layout=Layout(_CanvasWindow(self._draw_frame, point)),
            key_bindings=keys,
            include_default_pygments_style=False,
            color_depth=theme.depth,
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=None,
            # Windows has no SIGWINCH, and an ssh guest's screen takes over the handler for it.
            terminal_size_polling_interval=1,
            before_render=lambda _: self._write_code(BEGIN),
            after_render=lambda _: self._paint(),
            input=keyboard,
            output=output,
        )
        self.app.ttimeoutlen = 0.05  # How long a lone Escape waits to be the start of an arrow.
        self._draw, self._painter = draw, Painter(self.app.output, theme)

    def clear(self) -> None:
        """Erase our screen alone. `Renderer.clear` would also wipe the shell's behind it."""
        self.app.renderer.erase(leave_alternate_screen=False)
        self._write_code(_USUAL_STATE)
        self.app.output.erase_screen()
        self.app.output.cursor_goto(0, 0)

    def _draw_frame(self, height: int, width: int) -> None:
        if self.app.renderer.last_rendered_screen is None:  # Then it is about to erase all.
            self._painter.forget()
        self._canvas = self._draw(height, width)

    def _paint(self) -> None:
        if self.app.renderer.last_rendered_screen is not None:  # Else the screen is given back.
            self._painter.paint(self._canvas.cells)
        self.painted.set()
        self._write_code(END)
        self.app.output.flush()

    def _write_code(self, code: str) -> None:
        if isinstance(self.app.output, Vt100_Output):  # An old Windows console would print it.
            self.app.output.write_raw(code)


class _CanvasWindow(Window):
    """The application's one window leaves prompt_toolkit's screen empty: a `Painter` fills it."""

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
