"""uvicorn's HTTP/1.1 on our own loop, with a cap on connections and a deadline for each."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

CONNECTIONS = 256
_HEADER_BYTES = 8 * 1024
_STALLED_S = 20.0
"""A connection is closed if no request has finished, and no download has moved, for this long."""


class _Connection(H11Protocol):
    """A connection with a deadline: uvicorn would wait for ever for headers, or for a reader."""

    _stall: asyncio.TimerHandle | None = None
    moved_s = 0.0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # asyncio leaves this off for a socket that it did not make, and answers would lag 40 ms.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._note_progress()
        if len(self.connections) > CONNECTIONS:
            self._drop_one()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._stall:
            self._stall.cancel()

    def on_response_complete(self) -> None:
        if self in self.connections:
            self._note_progress()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._note_progress()
        super().resume_writing()

    @property
    def ip(self) -> str:
        return self.client[0] if self.client else ""

    def _note_progress(self) -> None:
        if self._stall:
            self._stall.cancel()
        self.moved_s = self.loop.time()
        self._stall = self.loop.call_later(_STALLED_S, self.transport.abort)

    def _drop_one(self) -> None:
        """The stillest from the address that has most, so that one machine crowds out no other."""
        others = [other for other in self.connections if isinstance(other, _Connection)]
        numbers = Counter(other.ip for other in others)
        dropped = max(others, key=lambda other: (numbers[other.ip], -other.moved_s))
        self.connections.discard(dropped)
        dropped.transport.abort()


@asynccontextmanager
async def serving(listening: socket.socket, application: ASGIApp) -> AsyncIterator[None]:
    """uvicorn's `Server` would take our signals, and wake every 100 ms."""
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # A bad request is no news.
    state = ServerState()
    config = Config(
        application,
        http=_Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_keep_alive=int(_STALLED_S),
        h11_max_incomplete_event_size=_HEADER_BYTES,
    )
    server = await asyncio.get_running_loop().create_server(
        lambda: _Connection(config, state, {}), sock=listening
    )
    try:
        yield
    finally:
        server.close()
        for connection in list(state.connections):
            connection.transport.abort()
        await asyncio.gather(*state.tasks, return_exceptions=True)
