"""The connections that we open: a DEALER to each peer that we ask, a SUB for each table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import zmq

from ..core.protocol.messages import Message, Rejected
from ..core.table.links import Address
from ..core.table.value import ID_CHARACTERS, Outcome
from ..game.rules import Error
from .codec import OtherProtocol, decode
from .keys import KeyPair
from .probe import is_refused
from .shapes import Malformed
from .sockets import DONTWAIT, Monitor, SocketReader, client_socket

_PATIENCE_S, _MOST_PATIENCE_S = 2.0, 16.0
_PROMPT_S = 0.25
_IDLE_S = 10.0

# Several seats in one process, as with bots or a load test, all receive the same publication.
_decode = lru_cache(maxsize=64)(decode)


class _Dealer:
    """The connection to one address, which is replaced when it goes unanswered.

    After a split TCP backs off for many seconds, while a fresh connection works at once. But the
    peer may only be slow. So the last socket stays open, and an answer on it doubles our patience.
    """

    def __init__(
        self,
        connect: Callable[[], zmq.Socket[bytes]],
        deliver: Callable[[bytes], None],
        on_closed: Callable[[], None] | None,
    ) -> None:
        self.used_s = 0.0
        self._connect, self._deliver, self._on_closed = connect, deliver, on_closed
        self._patience_s = _PATIENCE_S
        self._unanswered_s: float | None = None
        self._replaced: SocketReader | None = None
        self._reader, self._monitor = self._open()

    def send(self, data: bytes) -> None:
        now_s = self.used_s = time.monotonic()
        if self._unanswered_s is not None and now_s - self._unanswered_s > self._patience_s:
            fresh = self._open()
            self._close_all_but_the_newest()
            self._replaced, self._unanswered_s = self._reader, None
            self._reader, self._monitor = fresh
        self._unanswered_s = self._unanswered_s or now_s
        self._reader.socket.send(data, DONTWAIT)
        self._reader.look()

    def close(self) -> None:
        self._close_all_but_the_newest()
        self._reader.close()

    def _open(self) -> tuple[SocketReader, Monitor | None]:
        socket, on_closed = self._connect(), self._on_closed
        try:
            monitor = on_closed and Monitor(socket, zmq.EVENT_DISCONNECTED, lambda _: on_closed())
        except zmq.ZMQError:  # Out of files. Silence tells the same, a second later.
            monitor = None
        return SocketReader(socket, partial(self._read, socket)), monitor

    def _close_all_but_the_newest(self) -> None:
        for part in self._monitor, self._replaced:
            if part:
                part.close()
        self._monitor = self._replaced = None

    def _read(self, socket: zmq.Socket[bytes]) -> None:
        data = socket.recv(DONTWAIT)
        now_s = self.used_s = time.monotonic()
        if socket is not self._reader.socket:
            self._patience_s = min(2 * self._patience_s, _MOST_PATIENCE_S)
        elif self._unanswered_s and now_s - self._unanswered_s < _PROMPT_S:
            self._patience_s = max(self._patience_s / 2, _PATIENCE_S)
            if self._replaced:
                self._replaced.close()
                self._replaced = None
        self._unanswered_s = None
        self._deliver(data)


class Dialer:
    """Sends to addresses, and delivers what comes back.

    With `on_refused`, it also reports a peer that has died: its connection closed, and a fresh
    one was refused. A connection that merely closes proves nothing, as idle ones do.
    """

    def __init__(
        self,
        own: KeyPair,
        party: KeyPair,
        deliver: Callable[[Address, Message], None],
        on_refused: Callable[[Address], None] | None = None,
    ) -> None:
        self._own, self._party, self._deliver, self._on_refused = own, party, deliver, on_refused
        self._dealers: dict[Address, _Dealer] = {}
        self._subscribers: dict[str, SocketReader] = {}
        self._checks: dict[Address, asyncio.Task[None]] = {}

    def send(self, address: Address, data: bytes) -> None:
        """Drop the message rather than wait or fail: whatever matters is sent again."""
        with suppress(zmq.ZMQError):
            if address not in self._dealers:
                self._dealers[address] = _Dealer(
                    partial(self._connect, zmq.DEALER, address),
                    partial(self._take, address),
                    self._on_refused and partial(self._on_closed, address),
                )
            self._dealers[address].send(data)

    def subscribe(self, table_id: str, address: Address | None) -> None:
        if table_id in self._subscribers:
            self._subscribers.pop(table_id).close()
        if address:
            with suppress(zmq.ZMQError):
                socket = self._connect(zmq.SUB, address._replace(port=address.port + 1))
                socket.subscribe(table_id)
                self._subscribers[table_id] = SocketReader(
                    socket, lambda: self._take(address, socket.recv(DONTWAIT)[ID_CHARACTERS:])
                )

    def tidy(self) -> None:
        idle_s = time.monotonic() - _IDLE_S
        for address in [a for a, dealer in self._dealers.items() if dealer.used_s < idle_s]:
            self._dealers.pop(address).close()

    def close(self) -> None:
        for check in self._checks.values():
            check.cancel()
        for dealer in self._dealers.values():
            dealer.close()
        for subscriber in self._subscribers.values():
            subscriber.close()
        self._dealers, self._subscribers = {}, {}

    def _connect(self, kind: int, address: Address) -> zmq.Socket[bytes]:
        socket = client_socket(kind, self._own, self._party)
        socket.connect(f"tcp://{address}")
        return socket

    def _on_closed(self, address: Address) -> None:
        async def check() -> None:
            if await is_refused(address) and self._on_refused:
                self._on_refused(address)

        if address not in self._checks:
            self._checks[address] = asyncio.create_task(check())
            self._checks[address].add_done_callback(lambda _: self._checks.pop(address))

    def _take(self, address: Address, data: bytes) -> None:
        try:
            message = _decode(data)
        except OtherProtocol as other:
            message = Rejected(Outcome.refusal(Error.OTHER_VERSION, other.advice(str(address))))
        except Malformed:
            return
        self._deliver(address, message)
