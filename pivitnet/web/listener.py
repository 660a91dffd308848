"""The page of a peer or a headless host, through which phones play."""

from ..core.protocol.outbox import Changed, Event
from ..core.table.links import Address
from ..runtime import launch
from ..runtime.guests import GuestContext
from .addresses import code_of, offer_among, origin_of, pages_in, url_of
from .offer import PageOffer
from .port import PagePort
from .site import Site
from .watching.lookout import Lookout


class PageListener:
    """Can be opened once, at any time, and then serves until it is closed."""

    def __init__(self, context: GuestContext) -> None:
        lookout = Lookout(
            lambda: launch.watcher(context.party, context.address, evening=context.evening)
        )
        self._context = context
        self._site = Site(code_of(context.party), lookout, self.offer, context)
        self._port: PagePort | None = None

    @property
    def port(self) -> int | None:
        return self._port.number if self._port else None

    @property
    def url(self) -> str | None:
        """All that the QR code holds."""
        return url_of(self._own_page(self.port), self._site.code) if self.port else None

    def count_phones(self) -> int:
        return self._site.count_phones()

    def open(self, port: int | None = None) -> None:
        if self._port:
            return
        self._port = PagePort(self._site, port)
        self._context.machine().node.serve_page_on(self.port)
        self._context.runner.listeners.append(self._note_pages)
        self._context.runner.step_soon()

    async def close(self) -> None:
        if self._port:
            await self._port.close()

    def offer(self) -> PageOffer | None:
        """The page that phones are likeliest to reach: ours, unless only another is known to be."""
        machine, code = self._context.machine(), self._site.code
        own_ips = {address.ip for address in machine.node.contact.addresses}

        def is_elsewhere(address: Address) -> bool:
            return address.ip not in own_ips and not address.is_loopback

        directory = machine.directory
        others = [page for page in pages_in(directory) if is_elsewhere(page)]
        is_dialled = not directory.reachability.unreachable_from and any(
            is_elsewhere(address) and answer.member_of
            for address, answer in directory.answers().items()
        )
        is_reached = self._site.is_reached or is_dialled
        if self._port and (is_reached or not others):
            own = self._own_page(self._port.number)
            return PageOffer(
                url_of(own, code), None if is_reached else own.port, self._port.bundle_digest
            )
        return PageOffer(url_of(others[0], code)) if others else offer_among(directory, code)

    def _own_page(self, port: int) -> Address:
        return self._context.machine().node.contact.addresses[0]._replace(port=port)

    def _note_pages(self, event: Event) -> None:
        """A page that turns to us comes from a peer that may be dead, and forgotten, by then."""
        if isinstance(event, Changed):
            self._site.note_origins(map(origin_of, pages_in(self._context.machine().directory)))
