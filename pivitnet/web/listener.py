"""Opening the page's port, for a peer, a headless host or `pivit watch`.

The server behind the port is loaded only when the first browser connects.
"""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module

from .. import bundle
from ..core.protocol.outbox import Changed, Event
from ..core.roles.watcher import Watcher
from ..core.table.links import Address
from ..net.interfaces import chosen_ip, interfaces
from ..net.keys import KeyPair
from ..runtime import launch
from ..runtime.guests import GuestContext
from ..runtime.runner import Runner
from ..text import guests as words
from ..words import SetupError
from .addresses import PageOffer, ShownPage, code_of, origin_of, pages_in, url_of
from .site import Lookout, Site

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


class PageListener:
    """A peer's or host's page, which can be opened once, at any time, and serves until closed."""

    def __init__(self, context: GuestContext) -> None:
        def watch() -> AbstractContextManager[tuple[Watcher, Runner]]:
            server = context.server()
            return launch.watcher(
                context.party, server.directory.own.address, evening=server.evening
            )

        self._context, code = context, code_of(context.party)
        self._site, self._shown = Site(code, Lookout(watch), self.offer, context), ShownPage(code)
        self._port: PagePort | None = None

    @property
    def port(self) -> int | None:
        return self._port.number if self._port else None

    @property
    def url(self) -> str | None:
        """The page's address, which is all that the QR code holds."""
        return url_of(self._own_page(self.port), self._site.code) if self.port else None

    def count_phones(self) -> int:
        return self._site.count_phones()

    def open(self, port: int | None = None) -> None:
        if self._port:
            return
        self._port = PagePort(self._site, port)
        self._context.server().node.serve_page_on(self.port)
        self._context.runner.listeners.append(self._note_pages)
        self._context.runner.step_soon()

    async def close(self) -> None:
        if self._port:
            await self._port.close()

    def offer(self) -> PageOffer | None:
        """The page that phones are likeliest to reach: ours, unless only another was reached."""
        server, code = self._context.server(), self._site.code
        own_ips = {address.ip for address in server.node.contact.addresses}

        def is_elsewhere(address: Address) -> bool:
            return address.ip not in own_ips and not address.is_loopback

        directory = server.directory
        others = [page for page in pages_in(directory) if is_elsewhere(page)]
        is_dialled = not directory.reachability.unreachable_from and any(
            is_elsewhere(address) and answer.member_of
            for address, answer in directory.answers().items()
        )
        is_reached = self._site.is_reached or is_dialled
        if self._port and (not others or (is_reached and self._shown.page not in others)):
            own = self._own_page(self._port.number)
            self._shown.page = own
            return PageOffer(
                url_of(own, code), None if is_reached else own.port, self._port.bundle_digest
            )
        page = self._shown.among(others or pages_in(directory))
        return page and PageOffer(url_of(page, code))

    def _own_page(self, port: int) -> Address:
        return self._context.server().node.contact.addresses[0]._replace(port=port)

    def _note_pages(self, event: Event) -> None:
        """A page that turns to us comes from a peer that may be dead, and forgotten, by then."""
        if isinstance(event, Changed):
            self._site.note_origins(map(origin_of, pages_in(self._context.server().directory)))


@asynccontextmanager
async def serving_the_projector(
    watcher: Watcher, runner: Runner, party: KeyPair, number: int
) -> AsyncIterator[str]:
    """Serve only the projector, and give its address.

    The party is not told of it, so no phone turns to it for a seat.
    """
    code, lookout = code_of(party), Lookout(lambda: nullcontext((watcher, runner)))
    port = PagePort(
        Site(code, lookout, partial(ShownPage(code).offer_in, watcher.directory)), number
    )
    try:
        yield url_of(Address(interfaces(chosen_ip())[0].ip, port.number), code)
    finally:
        await port.close()
