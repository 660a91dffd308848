"""Being told to stop: by a signal or, on Windows, by the console."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from threading import Event

_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_CTRL_CLOSE_EVENT = 2
"""Windows numbers Ctrl-C and Ctrl-Break below this, and logging off and shutting down above."""

_listeners: list[Callable[[], None]] = []


@contextmanager
def on_stop(stop: Callable[[], object]) -> Iterator[None]:
    """Call `stop` on the loop at each of those signals, and at each event of a Windows console."""
    loop = asyncio.get_running_loop()

    def stop_soon(*_: object) -> None:
        with suppress(RuntimeError):  # The console's thread may find that the loop has just closed.
            loop.call_soon_threadsafe(stop)

    heeded = [number for number in _STOPS if not _is_nohup(number)]
    before = [signal.signal(number, stop_soon) for number in heeded]
    _listen_to_the_console()
    _listeners.append(stop_soon)
    try:
        yield
    finally:
        _listeners.remove(stop_soon)
        for number, handler in zip(heeded, before, strict=True):
            signal.signal(number, handler)


class Stopped(SystemExit):
    """Uncaught, it ends the program with the status that a shell gives for that signal."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number
        super().__init__(self.status)


@contextmanager
def raising_at_stop() -> Iterator[None]:
    """Unwind a command that has no event loop with `Stopped`, at the first signal to stop."""
    heeded = [number for number in _STOPS if not _is_nohup(number)]

    def stop(number: int, _: object) -> None:
        for other in heeded:  # A second one must not cut the tidying short.
            signal.signal(other, signal.SIG_IGN)
        raise Stopped(number)

    before = [signal.signal(number, stop) for number in heeded]
    try:
        yield
    finally:
        for number, handler in zip(heeded, before, strict=True):
            signal.signal(number, handler)


def _is_nohup(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN


@cache
def _listen_to_the_console() -> object:
    """Add a console handler for good, since removing one waits for it if it is running.

    Returns the handler, which the cache then keeps alive.
    """
    handler = None
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def _on_console_event(event: int) -> bool:
    """Windows calls this on a thread of its own. Returns whether the event has been dealt with."""
    innermost = _listeners[-1:]
    for stop_soon in innermost:
        stop_soon()
    if event >= _CTRL_CLOSE_EVENT:
        # Returning would end the process at once. It has five seconds to hand over and exit.
        Event().wait()
    return bool(innermost)
