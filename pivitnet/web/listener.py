"""Opening the page's port, for a peer, a headless host or `pivit watch`.

The server behind the port is loaded only when the first browser connects.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module

from .. import bundle
from ..clock import now_ms
from ..core.discovery.directory import Directory
from ..core.protocol.outbox import LONG_AGO, Changed, Event
from ..core.roles.watcher import Watcher
from ..core.table.links import Address
from ..net.interfaces import chosen_ip, interfaces
from ..net.keys import KeyPair
from ..play.way_in import PageOffer, Wifi
from ..runtime import launch
from ..runtime.guests import GuestContext
from ..runtime.runner import Runner
from ..text import guests as words
from ..words import SetupError
from .addresses import Candidate, ShownPage, candidates, code_of, origin_of, pages_in, url_of
from .site import Lookout, Site

DEFAULT_PORT = 7400

_LOOK_MS = 2_000
_DIGEST_SHOWN_MS = 10 * 60_000
_BLOCKED_PORTS = """
    1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113
    115 117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554
    556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000 6566 6665
    6666 6667 6668 6669 6679 6697 10080
"""
"""The Fetch standard forbids browsers these, which belong to other protocols."""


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
    if str(port) in _BLOCKED_PORTS.split():
        raise SetupError(words.CANNOT_SERVE_THE_PAGE(port=port or 0, cause=words.PORT_IS_BLOCKED))
    if port is None:
        with suppress(OSError):
            return socket.create_server((ip, DEFAULT_PORT))
    try:
        return socket.create_server((ip, port or 0))
    except OSError as error:
        cause = words.why_port_fails(error)
        raise SetupError(words.CANNOT_SERVE_THE_PAGE(port=port or 0, cause=cause)) from None


class PageListener:
    """A process's page, which can be opened once, at any time, and serves until it is closed.

    Open or not, it says how phones get in. With no `context` it serves only the projector, and the
    party is not told of it, so no phone turns to it for a seat.
    """

    def __init__(
        self,
        party: KeyPair,
        lookout: Lookout,
        directory: Callable[[], Directory],
        context: GuestContext | None = None,
    ) -> None:
        self.wifi: Wifi | None = None
        self._directory, self._context = directory, context
        self._site, self._shown = Site(code_of(party), lookout, self.offer, context), ShownPage()
        self._port: PagePort | None = None
        self._ips: tuple[int, list[str]] = LONG_AGO, []

    @classmethod
    def for_guests(cls, context: GuestContext) -> "PageListener":
        def watch() -> AbstractContextManager[tuple[Watcher, Runner]]:
            server = context.server()
            return launch.watcher(
                context.party, server.directory.own.address, evening=server.evening
            )

        return cls(context.party, Lookout(watch), lambda: context.server().directory, context)

    @classmethod
    def for_a_projector(cls, watcher: Watcher, runner: Runner, party: KeyPair) -> "PageListener":
        return cls(
            party, Lookout(lambda: nullcontext((watcher, runner))), lambda: watcher.directory
        )

    @property
    def seats_guests(self) -> bool:
        return self._context is not None

    @property
    def port(self) -> int | None:
        return self._port.number if self._port else None

    @property
    def url(self) -> str | None:
        """The likeliest address of our own page, with its code."""
        own = Address(self._own_ips()[0], self.port or 0)
        return url_of(own, self._site.code) if self.port else None

    @property
    def projector_url(self) -> str | None:
        """The projector, for this machine's browser. Only on loopback can it hold a wake lock."""
        own = Address(chosen_ip() or "127.0.0.1", self.port or 0)
        return url_of(own, self._site.code, "projector") if self.port else None

    def count_phones(self) -> int:
        return self._site.count_phones()

    def open(self, port: int | None = None) -> None:
        if self._port:
            return
        self._port = PagePort(self._site, port if self.seats_guests else port or 0)
        if context := self._context:
            context.server().node.serve_page_on(self.port)
            context.runner.listeners.append(self._note_pages)
            context.runner.step_soon()

    async def close(self) -> None:
        if self._port:
            await self._port.close()

    def offer(self) -> PageOffer | None:
        """The page that phones are likeliest to reach: ours, unless only another was reached."""
        found = self._candidates()
        if (shown := self._shown.among(found)) is None:
            return None
        url = url_of(shown.address, self._site.code) if shown.is_usable else ""
        offer = PageOffer(url, self.wifi, sum(each.is_usable for each in found) > 1)
        if shown.server or not self._port:
            return offer
        is_wanted = now_ms() - self._site.downloaded_ms < _DIGEST_SHOWN_MS
        return offer._replace(
            unproven_port=None if shown.is_proven else shown.address.port,
            is_blocked=bool(self._directory().reachability.unreachable_from),
            bundle_digest=self._port.bundle_digest if is_wanted else None,
        )

    def show_another_address(self) -> None:
        self._shown.turn(self._candidates())

    def _candidates(self) -> list[Candidate]:
        own_port = self.port if self.seats_guests else None
        return candidates(self._directory(), self._own_ips(), own_port, self._site.reached)

    def _own_ips(self) -> list[str]:
        """A screen asks at every frame, and the system takes a while to answer."""
        if now_ms() - self._ips[0] >= _LOOK_MS:
            found = [interface.ip for interface in interfaces(chosen_ip())]
            self._ips = now_ms(), found or [chosen_ip() or "127.0.0.1"]
        return self._ips[1]

    def _note_pages(self, event: Event) -> None:
        """A page that turns to us comes from a peer that may be dead, and forgotten, by then."""
        if isinstance(event, Changed):
            self._site.note_origins(map(origin_of, pages_in(self._directory())))
