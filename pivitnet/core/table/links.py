"""Who someone is, and the ways that a message can reach them."""

import re
from typing import NamedTuple, NewType

Key = NewType("Key", str)
"""A digest of a public key. The transport vouches for it; no message body does."""

_IPV4 = re.compile(r"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!\Z)|\Z)){4}", re.ASCII)
HIGHEST_PORT = 65534


class Address(NamedTuple):
    """Where a peer takes requests. It publishes on the next port."""

    ip: str
    port: int

    def __str__(self) -> str:
        return f"{self.ip}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.ip.startswith("127.")

    def is_valid(self) -> bool:
        return bool(_IPV4.fullmatch(self.ip)) and 0 < self.port <= HIGHEST_PORT


class Route(NamedTuple):
    """The way back over a connection that someone else opened."""

    id: bytes


class Local(NamedTuple):
    """The link between a host and a seat in its own process."""

    key: Key


Link = Address | Route | Local
