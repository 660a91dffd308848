"""The sockets that every peer serves on: a ROUTER at port N, and a PUB at N + 1."""

import errno
import time
from collections.abc import Callable, Iterable

import zmq

from ..core.protocol.messages import Message, Rejected
from ..core.table import limits
from ..core.table.links import HIGHEST_PORT, Key, Route
from ..core.table.value import Outcome
from ..game.rules import Error
from ..words import Reason, SetupError, Text, Why, system_cause
from .addresses import DEFAULT_PORT
from .codec import PROTOCOL, OtherProtocol, decode, encode
from .keys import KeyPair, key_of
from .shapes import Malformed
from .sockets import DONTWAIT, Context, Monitor, SocketReader, new_socket
from .throttle import Throttle

_MORE = DONTWAIT | int(zmq.SNDMORE)
_CROWD, _REST_S = 64, 0.008
_FREE_PORT_TRIES = 50
_FAREWELL_MS = 100
"""How long closing waits for a last publication to go out."""


def cannot_serve(port: int | None, cause: Text) -> SetupError:
    if port:
        return SetupError(Why.CANNOT_SERVE_ON(port=port, next=port + 1, cause=cause))
    return SetupError(Why.CANNOT_SERVE(cause=cause))


class ServingSockets:
    def __init__(
        self,
        party: KeyPair,
        ip: str | None,
        port: int | None,
        deliver: Callable[[Route, Key, Message], None],
    ) -> None:
        """Bind `port`; or for 0 any free one; or for None the default, if that is free."""
        self._party, self._deliver = party, deliver
        self._throttle = Throttle()
        self._on_admitted: Callable[[Key, str], None] = lambda *_: None
        self._refusals: Monitor | None = None
        self._context: Context = zmq.Context()  # Its own, since a context has one ZAP handler.
        # A subscriber's key is of no interest, and ZAP would cost each of them two more queues.
        self._publishing_context: Context = zmq.Context()
        authenticator = new_socket(self._context, zmq.REP)
        authenticator.rcvhwm = authenticator.sndhwm = 0
        authenticator.bind("inproc://zeromq.zap.01")
        self._authenticator = SocketReader(authenticator, self._admit)
        try:
            self.port, router, self._publisher = self._bind(ip, port)
        except SetupError:
            self._authenticator.close()
            self._context.term()
            self._publishing_context.term()
            raise
        self._router = SocketReader(router, self._read, self._rest_s)

    def report_connections(
        self, on_admitted: Callable[[Key, str], None], on_wrong_password: Callable[[], None]
    ) -> None:
        """ZeroMQ gives the IP address of those that it admits, but not of those that it refuses."""
        self._on_admitted = on_admitted
        refused = zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
        self._refusals = Monitor(self._router.socket, refused, lambda _: on_wrong_password())

    def send(self, messages: Iterable[tuple[Route, bytes]]) -> None:
        router = self._router.socket
        for route, data in messages:
            router.send(route.id, _MORE)
            router.send(data, DONTWAIT)
        self._router.look()

    def publish(self, table_id: str, data: bytes) -> None:
        self._publisher.send(table_id.encode() + data, DONTWAIT)

    def tidy(self) -> None:
        """A socket lets go of dead connections only when it is used."""
        self._publisher.get(zmq.EVENTS)

    def close(self) -> None:
        self._router.socket.linger = self._publisher.linger = _FAREWELL_MS
        if self._refusals:
            self._refusals.close()
        self._router.close()
        self._publisher.close()
        self._authenticator.close()
        self._context.term()
        self._publishing_context.term()

    def _bind(
        self, ip: str | None, port: int | None
    ) -> tuple[int, zmq.Socket[bytes], zmq.Socket[bytes]]:
        wanted = [port] if port else [DEFAULT_PORT] * (port is None) + [0] * _FREE_PORT_TRIES
        cause: int | None = zmq.EADDRINUSE
        for number in wanted:
            router = self._serving(self._context, zmq.ROUTER)
            publisher = self._serving(self._publishing_context, zmq.PUB)
            try:
                router.bind(f"tcp://{ip or '*'}:{number or '*'}")
                bound = int(router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
                if bound <= HIGHEST_PORT:
                    publisher.bind(f"tcp://{ip or '*'}:{bound + 1}")
                    return bound, router, publisher
            except zmq.ZMQError as error:
                cause = error.errno
            router.close()
            publisher.close()
        # On Windows, libzmq and Python have different numbers for the errors of sockets.
        if cause in (zmq.EADDRNOTAVAIL, errno.ENODEV):
            raise SetupError(Why.FOREIGN_INTERFACE(ip=str(ip)))
        if cause == zmq.EADDRINUSE:
            raise cannot_serve(port, Why.PORT_IN_USE())
        raise cannot_serve(port, system_cause(OSError(cause, zmq.strerror(cause or 0))))

    def _serving(self, context: Context, kind: int) -> zmq.Socket[bytes]:
        socket = new_socket(context, kind)
        socket.curve_server, socket.curve_secretkey = True, self._party.secret
        socket.backlog = limits.CLIENTS
        socket.handshake_ivl = 10_000
        # The kernel finds connections whose other end has vanished, within a minute.
        socket.tcp_keepalive, socket.tcp_keepalive_idle = 1, 30
        socket.tcp_keepalive_intvl, socket.tcp_keepalive_cnt = 10, 3
        return socket

    def _admit(self) -> None:
        """Whoever got this far knows the password. Label their messages with their own key."""
        version, request_id, _, ip, *_, public = self._authenticator.socket.recv_multipart(DONTWAIT)
        self._on_admitted(key := key_of(public), ip.decode())
        user = key.encode()
        self._authenticator.socket.send_multipart([version, request_id, b"200", b"OK", user, b""])

    def _read(self) -> None:
        router = self._router.socket
        route = Route(router.recv(DONTWAIT))
        frame = router.recv(DONTWAIT, copy=False)
        key, data = Key(str(frame.get("User-Id"))), frame.bytes
        while frame.more:
            frame, data = router.recv(DONTWAIT, copy=False), b""
        now_s = time.monotonic()
        if objection := self._throttle.objection(key, len(data), now_s):
            if self._throttle.should_warn(key, now_s):
                self._reject(route, Error.BUSY, objection)
            return
        try:
            message = decode(data)
        except OtherProtocol as other:
            reason = Why.OTHER_PROTOCOL(ours=PROTOCOL, theirs=other.theirs)
            self._reject(route, Error.OTHER_VERSION, reason)
        except Malformed as malformed:
            self._reject(route, Error.BAD_REQUEST, Why.NOT_A_REQUEST(cause=str(malformed)))
        else:
            self._deliver(route, key, message)

    def _rest_s(self) -> float:
        """With a crowd of clients, read in batches.

        Much of the cost of a request is in waking for it, committing it and publishing the result,
        and a batch shares all three.
        """
        return _REST_S if self._throttle.clients > _CROWD else 0

    def _reject(self, route: Route, error: Error, why: Reason) -> None:
        self._router.socket.send_multipart(
            [route.id, encode(Rejected(Outcome.refusal(error, why)))], DONTWAIT
        )
