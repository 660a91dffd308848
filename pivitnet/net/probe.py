"""Why an address is silent. ZeroMQ itself retries for ever, and raises nothing."""

import asyncio
import ctypes
import socket
import struct
import sys
from contextlib import suppress

import zmq

from ..core.table.links import Address
from ..core.table.value import DONE, Outcome
from ..game.rules import Error
from ..words import Why
from .keys import KeyPair, key_pair
from .sockets import Monitor, client_socket

_GREETING = b"\xff" + bytes(8) + b"\x7f\x03"
"""How a ZMTP 3 connection opens. The other side then names its security mechanism."""
_MECHANISM = slice(12, 17)
_DIALS, _DIAL_S = 3, 0.5
_HANDSHAKE_FAILED = (
    zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL
    | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
    | zmq.EVENT_HANDSHAKE_FAILED_AUTH
    | zmq.EVENT_DISCONNECTED
)

_winsock: ctypes.CDLL | None = None
if sys.platform == "win32":
    _winsock = ctypes.WinDLL("ws2_32")
_SIO_TCP_INITIAL_RTO = 0x98000011
_NO_SYN_RETRANSMISSIONS = struct.pack("HBx", 0xFFFF, 0xFE)
"""A `TCP_INITIAL_RTO_PARAMETERS`, which leaves the round-trip time as it is."""


async def probe_tcp(address: Address, timeout_s: float) -> Outcome:
    """Whether something that could be a peer is listening there."""
    writer = None
    try:
        async with asyncio.timeout(timeout_s):
            reader, writer = await asyncio.open_connection(sock=await _connect(address))
            writer.write(_GREETING)
            if (await reader.readexactly(_MECHANISM.stop))[_MECHANISM] == b"CURVE":
                return DONE
    except ConnectionRefusedError:
        return _unreachable(Why.NOTHING_LISTENING, address)
    except (OSError, asyncio.IncompleteReadError) as error:
        if writer is None:
            return _unreachable(_why_not_connected(error), address)
    finally:
        if writer:
            writer.close()
    return _unreachable(Why.NOT_PIVIT, address)


async def is_refused(address: Address) -> bool:
    """Whether the machine is there, and says that nothing listens at that port.

    A dying process closes its sockets one by one, and may yet accept a connection only to drop it,
    even before we have seen it open.
    """
    for _ in range(_DIALS):
        outcome = await probe_tcp(address, _DIAL_S)
        if outcome.error is None or Why.NOTHING_LISTENING.is_given_by(outcome.why):
            return outcome.error is not None
    return False


async def _connect(address: Address) -> socket.socket:
    connection = socket.socket()
    try:
        connection.setblocking(False)
        _believe_a_refusal(connection)
        await asyncio.get_running_loop().sock_connect(connection, address)
    except BaseException:
        connection.close()
        raise
    return connection


def _believe_a_refusal(connection: socket.socket) -> None:
    """Windows tries a refused connection again for two seconds, unless it is told not to.

    `socket.ioctl` does not know this option. If Windows does not either, the probe is only slower.
    """
    if _winsock:
        handle, option = ctypes.c_size_t(connection.fileno()), ctypes.c_uint32(_SIO_TCP_INITIAL_RTO)
        value, returned = _NO_SYN_RETRANSMISSIONS, ctypes.byref(ctypes.c_uint32())
        _winsock.WSAIoctl(handle, option, value, len(value), None, 0, returned, None, None)


def _why_not_connected(error: Exception) -> Why:
    if isinstance(error, TimeoutError):
        return Why.NO_ANSWER
    # macOS reports that it has denied us the local network as if there were no route.
    return Why.NO_ROUTE_OR_PERMISSION if sys.platform == "darwin" else Why.NO_ROUTE


def _unreachable(why: Why, address: Address) -> Outcome:
    return Outcome.refusal(Error.UNREACHABLE, why(address=str(address)))


async def probe_password(address: Address, party: KeyPair, timeout_s: float) -> Outcome:
    """Whether a peer lets us in. A handshake that is merely slow is no failure."""
    dealer = client_socket(zmq.DEALER, key_pair(), party)
    events: asyncio.Queue[int] = asyncio.Queue()
    monitor = Monitor(dealer, _HANDSHAKE_FAILED | zmq.EVENT_HANDSHAKE_SUCCEEDED, events.put_nowait)
    try:
        dealer.connect(f"tcp://{address}")
        with suppress(TimeoutError):
            if await asyncio.wait_for(events.get(), timeout_s) & _HANDSHAKE_FAILED:
                return Outcome.refusal(
                    Error.WRONG_PASSWORD, Why.WRONG_PASSWORD(address=str(address))
                )
        return DONE
    finally:
        monitor.close()
        dealer.close()


async def diagnose(address: Address, party: KeyPair) -> Outcome:
    """What is wrong with an address, in at most three seconds."""
    outcome = await probe_tcp(address, timeout_s=1.5)
    return outcome if outcome.error else await probe_password(address, party, timeout_s=1.5)
