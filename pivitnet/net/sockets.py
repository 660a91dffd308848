"""Plain ZeroMQ sockets on an asyncio selector loop, which costs half of what `zmq.asyncio` does."""

import asyncio
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count

import zmq

from ..core.table import limits
from .keys import KeyPair

Context = zmq.Context[zmq.Socket[bytes]]

DONTWAIT = int(zmq.DONTWAIT)

_POLLIN = int(zmq.POLLIN)
_AT_A_TIME = 256
"""Messages read from one socket before the others, and the timers, get a turn."""
_QUEUED = 128
_MONITORS = count()


def raise_file_limit(wanted: int) -> int:
    """Allow this many open files if the system lets us. Returns how many it does allow."""
    if sys.platform == "win32":  # It sets no limit, but libzmq can poll only so many sockets.
        return min(wanted, int(shared_context().get(zmq.SOCKET_LIMIT)))
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


@cache
def shared_context() -> Context:
    """The one context for the connecting sockets of the whole process."""
    context: Context = zmq.Context()
    context.set(zmq.MAX_SOCKETS, min(4 * limits.CLIENTS, int(context.get(zmq.SOCKET_LIMIT))))
    return context


def new_socket(context: Context, kind: int) -> zmq.Socket[bytes]:
    """ZMTP heartbeats stay off: they abort the process when a subscriber's queue is full."""
    socket = context.socket(kind)
    socket.linger = 0
    socket.maxmsgsize = limits.MESSAGE_BYTES
    socket.sndhwm = socket.rcvhwm = _QUEUED
    return socket


def client_socket(kind: int, own: KeyPair, party: KeyPair) -> zmq.Socket[bytes]:
    socket = new_socket(shared_context(), kind)
    socket.curve_serverkey = party.public
    socket.curve_publickey, socket.curve_secretkey = own
    return socket


class SocketReader:
    """Calls `read_one` for each message that arrives on a socket.

    The descriptor is edge-triggered and a send can swallow the edge, so call `look` after sending.
    """

    def __init__(
        self,
        socket: zmq.Socket[bytes],
        read_one: Callable[[], None],
        rest_s: Callable[[], float] = lambda: 0,
    ) -> None:
        """`rest_s` says how long to let messages pile up, once those that were waiting are read."""
        self.socket, self._read_one, self._rest_s = socket, read_one, rest_s
        self._loop = asyncio.get_running_loop()
        self._resting = False
        self._descriptor = socket.fileno()
        self._loop.add_reader(self._descriptor, self._drain)
        self._loop.call_soon(self._drain)

    def look(self) -> None:
        if not self._resting and self.socket.get(zmq.EVENTS) & _POLLIN:  # type: ignore[operator]
            self._loop.call_soon(self._drain)

    def close(self) -> None:
        self._loop.remove_reader(self._descriptor)
        self.socket.close()

    def _drain(self) -> None:
        if self.socket.closed or self._resting:
            return
        for number_read in range(_AT_A_TIME):
            try:
                self._read_one()
            except zmq.Again:
                if number_read and (rest_s := self._rest_s()):
                    self._rest(rest_s)
                return
        self._loop.call_soon(self._drain)

    def _rest(self, rest_s: float) -> None:
        self._resting = True
        self._loop.remove_reader(self._descriptor)
        self._loop.call_later(rest_s, self._resume)

    def _resume(self) -> None:
        self._resting = False
        if not self.socket.closed:
            self._loop.add_reader(self._descriptor, self._drain)
            self._drain()


class Monitor:
    """Calls `on_event` with each of those events of a socket. Close it before the socket."""

    def __init__(
        self, socket: zmq.Socket[bytes], events: int, on_event: Callable[[int], object]
    ) -> None:
        self._socket, self._on_event = socket, on_event
        # pyzmq would name it by the socket's descriptor, which is soon used again.
        name = f"inproc://monitor-{next(_MONITORS)}"
        self._reader = SocketReader(socket.get_monitor_socket(events, name), self._read)

    def close(self) -> None:
        self._socket.disable_monitor()
        self._reader.close()

    def _read(self) -> None:
        event, _ = self._reader.socket.recv_multipart(DONTWAIT)
        self._on_event(struct.unpack_from("=H", event)[0])
