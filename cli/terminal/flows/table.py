"""Playing at a table, once there is a connection to it."""

import asyncio
from collections.abc import Callable

from pivitnet.clock import now_ms
from pivitnet.core.protocol.outbox import Event, Shown
from pivitnet.play.practice import PracticeIntent
from pivitnet.play.seat.model import SeatModel
from pivitnet.runtime.connection import Connection

from ..application import Terminal
from ..feedback import telling
from ..pages.lobby import Surroundings
from ..pages.table import TablePage

TICK_S = 5.0


async def play_at_table(
    terminal: Terminal,
    connection: Connection,
    *,
    is_practice: bool = False,
    surroundings: Callable[[], Surroundings] = Surroundings,
) -> None:
    """Play until the connection ends. Only someone who leaves on purpose gives up the seat."""
    seat = SeatModel(
        connection, telling(terminal), now_ms(), is_practice=is_practice, diary=terminal.preferences
    )
    page = TablePage(terminal, seat, surroundings)

    def on_event(event: Event) -> None:
        seat.on_event(event, now_ms())
        if terminal.page is page:
            page.follow()
            terminal.redraw()

    terminal.page, terminal.dialog = page, None
    terminal.on_input = lambda: seat.touch(now_ms())
    connection.runner.listeners.append(on_event)
    if connection.player.table:
        on_event(Shown(connection.player.table))
    try:
        while not connection.ended.done():
            await asyncio.wait([connection.ended], timeout=TICK_S)
            seat.tick(now_ms())
    finally:
        terminal.on_input = lambda: None
        seat.practise(PracticeIntent.STOP)
        await connection.leave(for_good=terminal.left_on_purpose)
    connection.ended.result().raise_if_refused()
