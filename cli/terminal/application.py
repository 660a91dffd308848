"""A viewer's terminal: it shows a page, feeds it keys, and is restored at the end."""

import asyncio
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from contextvars import Context
from typing import Any, TypeVar

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from pivitnet.text import menus
from pivitnet.text.columns import ambiguous_width
from pivitnet.words import Language, Text, UsageError

from ..console.output import has_terminal, own_language, warn
from ..console.signals import on_stop
from .display import Display
from .draw.canvas import LEAST_HEIGHT, LEAST_WIDTH, Canvas, Pointer
from .input.key_decoder import FALSE_ESCAPE
from .input.keyboard import OwnKeyboard
from .input.presses import REPEAT_S, DoublePress, LastEscape, Repeats, Showing
from .message_line import MessageLine
from .page import Item, Page
from .preferences import Preferences
from .theme import Theme, theme_for
from .widgets.dialogs import Prompt
from .widgets.help import Help
from .widgets.questions import Chooser

_T = TypeVar("_T")
_KEYS = {
    **{
        name: name
        for name in ("up", "down", "left", "right", "escape", "delete", "c-r", "c-c", "c-z")
    },
    "c-m": "enter",
    "c-j": "enter",
    "c-h": "backspace",
    "c-i": "tab",
}
_LEAVING_BY_ESCAPE_S = 0.4
"""Time for the rest of a late sequence to come, which calls that off."""


class Terminal:
    """One viewer's screen and keyboard: the process's own, or an ssh guest's.

    A flow sets `page`. A `dialog` lies over the page and takes its keys. The terminal itself
    handles help, Ctrl-C, Ctrl-L and Ctrl-Z, drops the second half of a double press, and gives the
    page time for background work between keys. An exception in a page restores the terminal and
    ends `run`.
    """

    def __init__(
        self,
        theme: Theme,
        language: Language,
        keyboard: Input | None = None,
        display: Output | None = None,
    ) -> None:
        self.page: Page | None = None
        self.dialog: Page | None = None
        self.language, self.messages = language, MessageLine()
        self.preferences = Preferences()
        self.organiser_items: Callable[[], list[Item]] = list
        self.half_typed_chat = ""
        self.on_input: Callable[[], object] = lambda: None
        self.may_quit: Callable[[], bool] = lambda: True
        self.left_on_purpose = False
        self._theme, self._is_local = theme, keyboard is None
        self._canvas = Canvas(LEAST_HEIGHT, LEAST_WIDTH, language)
        self._loop = asyncio.get_running_loop()
        self._stopped: asyncio.Future[None] = self._loop.create_future()
        self._refresh: asyncio.TimerHandle | None = None
        self._leaving: asyncio.TimerHandle | None = None
        self._is_working = self._is_escaping = False
        self._last_escape, self._double_press = LastEscape(), DoublePress()
        self._repeats = Repeats()
        keyboard = keyboard or OwnKeyboard(create_input())
        self._display = Display(theme, keyboard, display, self._bindings(), self.draw, self._point)
        self._app = self._display.app

    async def run(self, flow: Coroutine[Any, Any, _T]) -> _T | None:
        """Show pages until `flow` returns. If we are stopped first, it is cancelled."""
        showing = asyncio.create_task(
            self._app.run_async(handle_sigint=False, set_exception_handler=False)
        )
        working = asyncio.create_task(flow)
        try:
            ends: list[asyncio.Future[Any]] = [showing, working, self._stopped]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in showing, working:
                task.cancel()
            with suppress(asyncio.CancelledError, EOFError, OSError):  # The terminal may be gone.
                await showing
            await asyncio.wait([working])
            if self._refresh:
                self._refresh.cancel()
        if self._stopped.done():
            self._stopped.result()
        return None if working.cancelled() else working.result()

    async def show(self, page: Page) -> None:
        """Show a page, and return once it has been painted."""
        self.page, self.dialog = page, None
        self._display.painted.clear()
        self.redraw()
        await self._display.painted.wait()

    async def ask(self, question: Text, answers: Sequence[tuple[Text, _T]]) -> _T:
        chooser = Chooser(self, question, answers)
        await self.show(chooser)
        return await chooser.answer

    def warn(self, text: Text) -> None:
        """Say it now, and again when the screen has gone."""
        warn(text)
        self.messages.warn(text)

    def ring(self) -> None:
        if self.preferences.has_bell:
            self._app.output.bell()

    def redraw(self) -> None:
        self._app.invalidate()
        self._start_work()

    def repaint(self) -> None:
        """Paint everything afresh, since the window has been resized or written over."""
        self._display.clear()
        self.redraw()

    def quit(self) -> None:
        if self._is_escaping:
            self._leaving = self._loop.call_later(_LEAVING_BY_ESCAPE_S, self.quit)
        elif self.may_quit():
            self.quit_now()
        else:
            self.redraw()

    def quit_now(self) -> None:
        self.left_on_purpose = True
        self.stop()

    def stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)

    def suspend(self) -> None:
        if self._is_local and hasattr(signal, "SIGTSTP"):
            run_in_terminal(_stop_until_continued)

    def press(self, key: str) -> None:
        if self.page and self.page.takes_first(key):
            return
        typing = isinstance(self.dialog, Prompt)
        if key == "?" and not typing and not isinstance(self.dialog, Help):
            self.dialog = Help(self)
        elif target := self.dialog or self.page:
            target.key(key if typing else key.lower())

    def draw(self, height: int, width: int) -> Canvas:
        canvas = self._canvas = Canvas(height, width, self.language, self._theme.unicode)
        with self._guarded(), ambiguous_width(self._theme.may_draw_wide):
            if canvas.is_too_small:
                _draw_too_small(canvas)
            else:
                for page in filter(None, (self.page, self.dialog)):
                    page.draw(canvas)
                if self.page:
                    self.page.draw_on_top(canvas)
        if self._refresh:
            self._refresh.cancel()
        if canvas.refresh_ms is not None:
            # Even a cancelled timer holds its context until it is due, and ours holds this screen.
            delay_s = canvas.refresh_ms / 1000
            self._refresh = self._loop.call_later(delay_s, self.redraw, context=Context())
        return canvas

    def _point(self, pointer: Pointer) -> None:
        with self._guarded():
            if pointer.gesture.is_press:
                if self._double_press.spoils_click(
                    pointer.row, pointer.column, time.monotonic(), is_building=self._is_building
                ):
                    return
                self._before_input("click")
            # Clicks can come faster than frames, and each must meet the screen that the last left.
            self.draw(self._canvas.box.height, self._canvas.box.width).point(pointer)
            self._after_input()

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for name in (*_KEYS, Keys.Any, Keys.ControlL, Keys.BracketedPaste, FALSE_ESCAPE):
            bindings.add(name, eager=name == "escape")(self._on_key)
        return bindings

    def _on_key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        with self._guarded():
            if pressed == FALSE_ESCAPE:
                self._stop_leaving()
                self.page, self.dialog = self._last_escape.undone(self._showing)
            elif pressed == Keys.ControlL:
                self.repaint()
            elif pressed == Keys.BracketedPaste:
                self._double_press.forget()
                if target := self.dialog or self.page:
                    target.paste(event.data)
            elif key := _KEYS.get(pressed.value) if isinstance(pressed, Keys) else pressed:
                self._take(key)

    def _take(self, key: str) -> None:
        if self._double_press.spoils_key(key, time.monotonic(), is_building=self._is_building):
            return
        self._before_input(key)
        if self._last_escape.spoils(key, time.monotonic()):
            self.messages.say(menus.PRESS_IT_AGAIN, "title")
            self._double_press.forget()
        elif key == "c-c":
            self.messages.say(menus.CTRL_C_AGAIN, "title")
            # A second press counts only if no third follows at once, as when the key is held.
            if self._repeats.is_second_press:
                self._leaving = self._loop.call_later(REPEAT_S, self.quit)
        elif key == "c-z":
            self.suspend()
        elif key == "escape" and not self._canvas.is_too_small:
            self._escape()
        elif not self._canvas.is_too_small:
            self.press(key)
        self._after_input()

    @property
    def _is_building(self) -> bool:
        return self.dialog is None and self.page is not None and self.page.is_building

    @property
    def _showing(self) -> Showing:
        return Showing(self.page, self.dialog)

    def _escape(self) -> None:
        before, self._is_escaping = self._showing, True
        self.press("escape")
        self._is_escaping = False
        self._last_escape.note(before, self._showing, time.monotonic())

    def _before_input(self, key: str) -> None:
        self._repeats.note(key, time.monotonic(), follows_a_second_press=self._leaving is not None)
        self._stop_leaving()
        self.messages.clear()

    def _stop_leaving(self) -> None:
        if self._leaving:
            self._leaving.cancel()
            self._leaving = None

    def _after_input(self) -> None:
        self.on_input()
        self._start_work()

    def _start_work(self) -> None:
        if not self._is_working:
            self._is_working = True
            self._loop.call_soon(self._work, False)

    def _work(self, has_worked: bool) -> None:
        """Do one slice of the page's work a turn, so that keys and messages get in between."""
        with self._guarded():
            if self.page and self.page.work():
                self._loop.call_soon(self._work, True)
                return
        self._is_working = False
        if has_worked:
            self._app.invalidate()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A bug in a page must end the program and restore the terminal, not be logged over it."""
        try:
            yield
        except Exception as bug:
            if not self._stopped.done():
                self._stopped.set_exception(bug)


async def on_this_terminal(
    flow: Callable[[Terminal], Coroutine[Any, Any, _T]], otherwise: Text
) -> _T | None:
    """Run a flow on our own terminal, heeding its signals. `otherwise` is the error if none."""
    if not has_terminal():
        raise UsageError(otherwise)
    terminal = Terminal(theme_for(os.environ, sys.stdout.encoding), own_language())
    with on_stop(terminal.stop), _holding_back_errors():
        if hasattr(signal, "SIGTSTP"):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTSTP, terminal.suspend)
        return await terminal.run(flow(terminal))


@contextmanager
def _holding_back_errors() -> Iterator[None]:
    """Standard error would spoil the screen, so what is written to it waits until the end."""
    held = io.StringIO()
    try:
        with redirect_stderr(held):
            yield
    finally:
        print(held.getvalue(), end="", file=sys.stderr)


def _stop_until_continued() -> None:
    ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.kill(os.getpid(), signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, ours)


def _draw_too_small(canvas: Canvas) -> None:
    box = canvas.box
    lines = canvas.wrap(menus.TOO_SMALL(columns=LEAST_WIDTH, rows=LEAST_HEIGHT), box.width)
    for row, line in enumerate(lines, start=max(0, (box.height - len(lines)) // 2)):
        canvas.centre(row, box, line)
