"""UDP beacons, by broadcast: that works with no route, and reaches every local process.

A firewall such as that of Windows drops broadcasts, but admits an answer to one of our own. So a
machine that hears no broadcasts says so in its beacons, and is answered at their source port.
"""

import asyncio
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..core.protocol.messages import Beacon
from ..core.table import limits
from ..core.table.limits import BoundedDict
from ..core.table.links import Address
from ..words import Reason, Text, Why, system_cause
from .codec import OtherProtocol, decode, encode
from .interfaces import Interface, interfaces
from .shapes import Malformed
from .throttle import Allowance

BEACON_PORT = 7480
ANSWERS_A_SECOND = 200

_EVERYONE = "255.255.255.255"
"""Reaches a machine on our wire whose netmask, and so whose subnet broadcast, is not ours."""
_AT_A_TIME = 64
_UNHEARD_S = 2.0
"""With no broadcast from another machine for this long, a firewall may be dropping them."""
_REPEAT_S = 0.04
"""A beacon comes twice, once to each broadcast address, and is answered once."""

_Source = tuple[str, int]


@dataclass
class _Sender:
    """An interface's socket. It stays open, since answers come back to it."""

    socket: socket.socket
    source: _Source
    heard_s: float = -_UNHEARD_S


class Beacons:
    """Sends one process's beacons, hears those of others, and answers those that ask."""

    def __init__(
        self,
        party: str,
        only_ip: str | None,
        hear: Callable[[Address, Beacon], None],
        tell: Callable[[Text], None],
    ) -> None:
        self.trouble: Reason | None = None
        """Why we cannot listen, if we cannot."""
        self.other_parties: dict[str, str] = {}
        """The tag of each party that is not ours, by IP address."""
        self.on_other_protocol: Callable[[str, Reason], None] = lambda *_: None
        self.heard_self = False
        self._party, self._only_ip, self._hear = party, only_ip, hear
        self._loop = asyncio.get_running_loop()
        self._listeners: list[socket.socket] = []
        self._senders: dict[Interface, _Sender] = {}
        self._answer = b""
        self._answered_s = BoundedDict[_Source, float](ANSWERS_A_SECOND)
        self._answers = Allowance(ANSWERS_A_SECOND, 1, time.monotonic())
        try:
            self._listen()
        except OSError as error:
            self.trouble = Why.CANNOT_HEAR_BEACONS(port=BEACON_PORT, cause=system_cause(error))
            tell(self.trouble)

    def send(self, beacon: Beacon, through: Sequence[Interface]) -> None:
        beacon, now_s = replace(beacon, party=self._party), time.monotonic()
        self._answer = encode(replace(beacon, query=False)) if beacon.port else b""
        self._open_senders(through)
        for interface, sender in self._senders.items():
            wants_answer = not interface.is_loopback and now_s - sender.heard_s >= _UNHEARD_S
            if beacon.port or beacon.query or wants_answer:
                data = encode(replace(beacon, wants_answer=wants_answer))
                for ip in self._broadcast_addresses(interface):
                    with suppress(OSError):  # A link may be down. The others must still be served.
                        sender.socket.sendto(data, (ip, BEACON_PORT))

    def close(self) -> None:
        self._open_senders([])
        while self._listeners:
            self._close(self._listeners.pop())

    def _listen(self) -> None:
        ip = self._only_ip
        if ip is None or sys.platform == "win32":
            self._listen_at(ip or "")
            return
        # Bound to its own address, a socket here would hear no broadcast.
        interface = next((i for i in interfaces(ip) if i.broadcast), None)
        subnet, *wider = self._broadcast_addresses(interface) if interface else [ip]
        self._listen_at(subnet)
        for address in wider:
            with suppress(OSError):
                self._listen_at(address)

    def _listen_at(self, ip: str) -> None:
        listener = _bound(ip, BEACON_PORT)
        self._listeners.append(listener)
        self._loop.add_reader(listener, self._read, listener, True)

    def _broadcast_addresses(self, interface: Interface) -> list[str]:
        # macOS sends to everyone through its first interface, whichever one we are confined to.
        is_narrow = interface.is_loopback or (self._only_ip and sys.platform == "darwin")
        return [interface.broadcast or interface.ip] + [_EVERYONE] * (not is_narrow)

    def _open_senders(self, through: Sequence[Interface]) -> None:
        for gone in self._senders.keys() - through:
            self._close(self._senders.pop(gone).socket)
        for interface in through:
            if interface.broadcast and interface not in self._senders:
                with suppress(OSError):  # It may have gone since it was listed.
                    opened = _bound(interface.ip, 0)
                    self._senders[interface] = _Sender(opened, opened.getsockname())
                    self._loop.add_reader(opened, self._read, opened, False)

    def _close(self, opened: socket.socket) -> None:
        self._loop.remove_reader(opened)
        opened.close()

    def _read(self, opened: socket.socket, is_broadcast: bool) -> None:
        for _ in range(_AT_A_TIME):
            try:
                data, source = opened.recvfrom(limits.BEACON_BYTES)
            except OSError:
                return
            if any(source == sender.source for sender in self._senders.values()):
                self.heard_self = True
                continue
            interface = next((i for i in self._senders if i.is_on_subnet(source[0])), None)
            if interface or not self._only_ip:
                beacon = self._take(source[0], data)
                if beacon and interface and is_broadcast:
                    self._on_broadcast(beacon, source, interface)

    def _take(self, ip: str, data: bytes) -> Beacon | None:
        try:
            beacon = decode(data)
        except OtherProtocol as other:
            if other.party == self._party:
                self.on_other_protocol(ip, other.advice(ip))
            else:
                self._note_other_party(ip, str(other.party))
            return None
        except Malformed:
            return None
        if not isinstance(beacon, Beacon):
            return None
        if beacon.party == self._party:
            self._hear(Address(ip, beacon.port), beacon)
        elif beacon.port:
            self._note_other_party(ip, beacon.party)
        return beacon

    def _note_other_party(self, ip: str, party: str) -> None:
        if len(self.other_parties) < limits.NEIGHBOURS:
            self.other_parties[ip] = party

    def _on_broadcast(self, beacon: Beacon, source: _Source, interface: Interface) -> None:
        """Answer a beacon. It is from our own subnet, so a forgery cannot aim us further."""
        now_s = time.monotonic()
        if source[0] != interface.ip:
            self._senders[interface].heard_s = now_s
        if not (self._answer and (beacon.query or beacon.wants_answer)):
            return
        if now_s - self._answered_s.get(source, 0) >= _REPEAT_S and self._answers.spend(now_s):
            self._answered_s[source] = now_s
            # From the port that was asked, which is what a firewall expects of an answer.
            with suppress(OSError), _bound(interface.ip, BEACON_PORT) as answering:
                answering.sendto(self._answer, source)


def _bound(ip: str, port: int) -> socket.socket:
    """Every process on the machine shares the beacons' port."""
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        opened.setblocking(False)
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if port:
            opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if hasattr(socket, "SO_REUSEPORT"):
                opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        opened.bind((ip, port))
    except OSError:
        opened.close()
        raise
    return opened
