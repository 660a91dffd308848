"""Printing from a command that has a table to keep going."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, redirect_stdout, suppress
from typing import Any

from .signals import on_stop
from .streams import LAST_WRITE_S, Background, as_text


class LiveOutput:
    """Says when the reader has fallen behind, when it has caught up, and when to stop.

    A signal and an output that has failed both mean the same: step out of the table, then exit.
    """

    def __init__(self, background: Background) -> None:
        self._background = background
        self.is_stopped = False
        self.on_room: Callable[[], object] = lambda: None
        """This is called when `is_full`, having been read as true, no longer is."""
        self._on_stop: Callable[[], object] = lambda: None
        self._is_room_awaited = False
        self._changed = asyncio.Event()

    @property
    def is_full(self) -> bool:
        """While it is, print only what must not be lost, and take on no more of that."""
        is_full = self._background.is_full
        self._is_room_awaited |= is_full
        return is_full

    def when_stopped(self, stop: Callable[[], object]) -> None:
        self._on_stop = stop
        if self.is_stopped:
            stop()

    async def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work that has no table to step out of, and so is simply cancelled at a stop."""
        task = asyncio.create_task(work)
        self.when_stopped(task.cancel)
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()

    def stop(self) -> None:
        self.is_stopped = True
        self._changed.set()
        self._on_stop()

    def on_written(self) -> None:
        self._changed.set()
        if self._background.failure and not self.is_stopped:
            self.stop()
        elif self._is_room_awaited and not self._background.is_full:
            self._is_room_awaited = False
            self.on_room()

    async def drain(self) -> None:
        """Wait for the reader to take everything, unless we are told to stop."""
        self.on_room = self._on_stop = lambda: None
        while self._background.backlog_bytes and not self.is_stopped:
            self._changed.clear()
            await self._changed.wait()


@asynccontextmanager
async def live_output() -> AsyncIterator[LiveOutput]:
    """Printing never waits in this context, but its exit may, so leave the table inside it."""
    loop, background = asyncio.get_running_loop(), Background(sys.stdout)
    output = LiveOutput(background)

    def on_change() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(output.on_written)

    background.on_change = on_change
    with on_stop(output.stop), redirect_stdout(as_text(background, sys.stdout)):
        try:
            yield output
        finally:
            await output.drain()
            background.finish(LAST_WRITE_S)
    if background.failure:
        raise background.failure
