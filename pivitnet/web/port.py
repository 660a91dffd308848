"""The page's port. The server behind it is loaded only when the first browser connects."""

import asyncio
import socket
from contextlib import suppress
from importlib import import_module

from .. import bundle
from ..net.errors import SetupError
from ..net.interfaces import chosen_ip
from ..text import guests as words
from .site import Site

DEFAULT_PORT = 7400


class PagePort:
    """Serves a site until it is closed."""

    def __init__(self, site: Site, number: int | None) -> None:
        """With no number, it is the usual one or else any. A port that was named must be free."""
        self._site, self._socket = site, _bound(number)
        self.number: int = self._socket.getsockname()[1]
        self.bundle_digest: str | None = None
        self._task = asyncio.create_task(self._serve())

    async def close(self) -> None:
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
        self._socket.close()

    async def _serve(self) -> None:
        if file := bundle.own_file():
            with suppress(OSError):
                self.bundle_digest = await asyncio.to_thread(bundle.digest, file)
                self._site.bundle = file
        loop, knocked = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._socket, knocked.set)
        try:
            await knocked.wait()
        finally:
            loop.remove_reader(self._socket)
        # It takes a fifth of a second, for which this loop's tables must not wait.
        await asyncio.to_thread(import_module, ".server", __package__)
        from .server import serve

        await serve(self._socket, self._site)


def _bound(port: int | None) -> socket.socket:
    ip = chosen_ip() or "0.0.0.0"
    if port is None:
        with suppress(OSError):
            return socket.create_server((ip, DEFAULT_PORT))
    try:
        return socket.create_server((ip, port or 0))
    except OSError as error:
        cause = words.why_port_fails(error)
        raise SetupError(words.CANNOT_SERVE_THE_PAGE(port=port or 0, cause=cause)) from None
