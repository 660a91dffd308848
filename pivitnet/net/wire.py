"""All of one machine's sockets, behind the sending half of an outbox."""

import time
from collections.abc import Callable

from ..core.protocol.messages import Message
from ..core.protocol.outbox import Outbox
from ..core.table import limits
from ..core.table.links import Address, Key, Link, Route
from ..words import Text
from .beacons import Beacons
from .codec import encode, encode_publication
from .dialer import Dialer
from .interfaces import chosen_ip, interfaces
from .keys import KeyPair, party_tag
from .server import ServingSockets

_TIDY_S = 1.0


class Wire:
    def __init__(self, own: KeyPair, party: KeyPair, *, reports_refusals: bool = True) -> None:
        """Reporting refusals takes two more files for each connection."""
        self.party, self._reports_refusals = party, reports_refusals
        self.on_refused: Callable[[Address], None] = lambda _: None
        self.deliver: Callable[[Link, Key | None, Message], None] = lambda *_: None
        self.on_moved: Callable[[tuple[Address, ...]], None] = lambda _: None
        self.addresses: tuple[Address, ...] = ()
        """Where we serve, best first."""
        self.beacons: Beacons | None = None
        self._dialer = self._dialer_for(own)
        self._server: ServingSockets | None = None
        self._ip: str | None = None
        self._tidied_s = 0.0

    def serve(self, port: int | None) -> None:
        self._ip = chosen_ip()
        self._server = ServingSockets(self.party, self._ip, port, lambda *got: self.deliver(*got))
        self._locate([interface.ip for interface in interfaces(self._ip)])

    def report_connections(
        self, on_admitted: Callable[[Key, str], None], on_wrong_password: Callable[[], None]
    ) -> None:
        if self._server:
            self._server.report_connections(on_admitted, on_wrong_password)

    def listen(self, tell: Callable[[Text], None]) -> Beacons:
        """Take part in discovery."""
        self._ip = chosen_ip()
        self.beacons = Beacons(party_tag(self.party), self._ip, self._from_address, tell)
        return self.beacons

    def send(self, out: Outbox) -> None:
        for table_id, address in out.subscriptions.items():
            self._dialer.subscribe(table_id, address)
        answers = []
        for link, message in out.sends:
            if isinstance(link, Route):
                answers.append((link, encode(message)))
            elif isinstance(link, Address):
                self._dialer.send(link, encode(message))
        if self._server:
            for table_id, message in out.publications:
                self._server.publish(table_id, encode_publication(message, out))
            if answers:
                self._server.send(answers)
        if out.beacon and self.beacons:
            found = interfaces(self._ip)
            self.beacons.send(out.beacon, found)
            self._locate([interface.ip for interface in found])
        if (now_s := time.monotonic()) - self._tidied_s > _TIDY_S:
            self._tidied_s = now_s
            self._dialer.tidy()
            if self._server:
                self._server.tidy()

    def change_key(self, own: KeyPair) -> None:
        self._dialer.close()
        self._dialer = self._dialer_for(own)

    def hang_up(self) -> None:
        """Drop the connections that we opened, as a bad network would."""
        self._dialer.close()

    def close(self) -> None:
        for part in self.beacons, self._dialer, self._server:
            if part:
                part.close()

    def _dialer_for(self, own: KeyPair) -> Dialer:
        def on_refused(address: Address) -> None:
            self.on_refused(address)

        reporter = on_refused if self._reports_refusals else None
        return Dialer(own, self.party, self._from_address, reporter)

    def _from_address(self, address: Address, message: Message) -> None:
        self.deliver(address, None, message)

    def _locate(self, ips: list[str]) -> None:
        if self._server:
            ips = ips[: limits.ADDRESSES] or [self._ip or "127.0.0.1"]
            addresses = tuple(Address(ip, self._server.port) for ip in ips)
            if addresses != self.addresses:
                self.addresses = addresses
                self.on_moved(addresses)
