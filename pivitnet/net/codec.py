"""Messages and stored values, to and from msgpack."""

import threading
from typing import Any, TypeVar

import msgpack

from ..core.protocol.messages import Message, Published
from ..core.protocol.outbox import Outbox, Record
from ..core.table import limits
from ..core.table.value import Table
from ..words import Reason, Why
from .shapes import Malformed, kind_of, reader

PROTOCOL = 2
"""Once it is released, any change to a message takes a new number."""

_T = TypeVar("_T")
_read_message = reader(Message)


class OtherProtocol(Malformed):
    """Every protocol keeps a message's `v` and a beacon's `party`, so those can still be read."""

    def __init__(self, theirs: int, party: object) -> None:
        super().__init__(f"expected protocol {PROTOCOL}, not {theirs}")
        self.theirs, self.party = theirs, party

    def advice(self, address: str) -> Reason:
        """Which of the two machines has to be upgraded, and how."""
        why = Why.OLDER_PROTOCOL if self.theirs < PROTOCOL else Why.NEWER_PROTOCOL
        return why(address=address, theirs=self.theirs, ours=PROTOCOL)


def encode(message: Message) -> bytes:
    return pack({"v": PROTOCOL, **_as_map(message)})


def encode_publication(message: Message, out: Outbox) -> bytes:
    """Encode as `encode` does, but reuse the table's bytes if it has just been stored."""
    if type(message) is Published:
        return _PUBLISHED_HEAD + _packed_table(message.table, out)
    return encode(message)


def pack_record(record: Record, out: Outbox) -> bytes:
    """Pack a record as `pack` does, packing its table only once."""
    promise, table, membership = record
    return _ARRAY_OF_THREE + pack(promise) + _packed_table(table, out) + pack(membership)


def decode(data: bytes) -> Message:
    raw = _unpacked(data)
    version = raw.get("v") if type(raw) is dict else None
    if type(version) is not int:
        raise Malformed("expected a map with a protocol version")
    if version != PROTOCOL:
        raise OtherProtocol(version, raw.get("party"))
    message: Message = _read_message(raw)
    return message


def pack(value: object) -> bytes:
    return _packers.packer.pack(value)


def unpack(data: bytes, shape: type[_T]) -> _T:
    value: _T = reader(shape)(_unpacked(data))  # type: ignore[arg-type]
    return value


def _packed_table(table: Table, out: Outbox) -> bytes:
    if id(table) not in out.packed:
        out.packed[id(table)] = table, pack(table)
    return out.packed[id(table)][1]


def _as_map(message: object) -> dict[str, object]:
    shape: type = type(message)
    return {"kind": kind_of(shape), **vars(message)}


class _Packers(threading.local):
    """Each thread has its own packer, since a packer reuses its buffer."""

    def __init__(self) -> None:
        self.packer = msgpack.Packer(default=_as_map)


_packers = _Packers()
_ARRAY_OF_THREE = _packers.packer.pack_array_header(3)
_PUBLISHED_HEAD = pack({"v": PROTOCOL, "kind": kind_of(Published), "table": None})[:-1]
"""The bytes of a publication up to its table, which comes last."""


def _unpacked(data: bytes) -> Any:
    """The limits stop a few bytes of nested headers from reserving megabytes."""
    try:
        return msgpack.unpackb(
            data,
            use_list=False,
            strict_map_key=False,
            max_array_len=limits.COLLECTION_ITEMS,
            max_map_len=limits.COLLECTION_ITEMS,
            max_ext_len=0,
        )
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException):
        raise Malformed(
            f"expected msgpack, with at most {limits.COLLECTION_ITEMS} items in a list or a grid"
        ) from None
