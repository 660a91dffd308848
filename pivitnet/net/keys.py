"""CURVE keys: a party's comes from its password, and a player *is* their own."""

import hashlib
import os
from functools import lru_cache
from typing import NamedTuple

from ..core.table.links import Key
from ..core.table.player_text import as_read

_SALT = b"pivitnet party"


class KeyPair(NamedTuple):
    """A public and a secret key in Z85, as ZeroMQ takes them."""

    public: bytes
    secret: bytes

    def __repr__(self) -> str:
        return f"KeyPair({self.key})"

    @property
    def key(self) -> Key:
        from zmq.utils import z85

        return key_of(z85.decode(self.public))


def key_of(public: bytes) -> Key:
    return Key(hashlib.blake2s(public, digest_size=12).hexdigest())


def key_pair(seed: bytes | None = None) -> KeyPair:
    """Make a key pair from 32 secret bytes, or a new one."""
    import zmq.utils.z85  # Not at the top, since practice runs without ZeroMQ.

    secret = zmq.utils.z85.encode(seed or os.urandom(32))
    return KeyPair(zmq.curve_public(secret), secret)


@lru_cache(maxsize=4)
def party_keys(password: str | None) -> KeyPair:
    """What every peer of a party serves with. Its public half is as secret as the password."""
    typed = as_read(password or "").encode(errors="surrogatepass")
    if not typed:
        return key_pair(hashlib.sha256(_SALT).digest())
    return key_pair(hashlib.scrypt(typed, salt=_SALT, n=1 << 14, r=8, p=1, dklen=32))


def party_tag(party: KeyPair) -> str:
    """Tells parties apart, in beacons and on disk. Short, so it confirms few guesses."""
    return party.key[:4]
