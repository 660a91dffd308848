"""How phones get in: the Wi-Fi to join, and the page to open."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..core.table.player_text import is_plain
from ..words import BadInput, Why

NETWORK_NAME_BYTES = 32
_PASSWORD_LENGTHS = range(8, 65)
"""A passphrase has up to 63 characters, and a key in hexadecimal 64."""


@dataclass(frozen=True)
class Wifi:
    """The password stays in this process, and is shown only as a code on this machine's screens."""

    name: str
    password: str = field(default="", repr=False)

    @classmethod
    def read(cls, name: str, password: str = "") -> "Wifi":
        """Spaces are part of either, so only a line end is dropped. Raises `BadInput`."""
        name, password = name.strip("\r\n"), password.strip("\r\n")
        if not (name.strip() and is_plain(name) and len(name.encode()) <= NETWORK_NAME_BYTES):
            raise BadInput(Why.BAD_WIFI_NAME(most=NETWORK_NAME_BYTES))
        if password and not (is_plain(password) and len(password) in _PASSWORD_LENGTHS):
            raise BadInput(Why.BAD_WIFI_PASSWORD())
        return cls(name, password)

    @property
    def code(self) -> str:
        """The text of the QR code that joins it. Without the password there is none."""
        from segno.helpers import make_wifi_data  # Slow to import.

        return make_wifi_data(self.name, self.password, "WPA") if self.password else ""


class PageOffer(NamedTuple):
    url: str
    """It is empty while this machine has no network, so that no phone could reach it."""
    wifi: Wifi | None = None
    has_other_addresses: bool = False
    unproven_port: int | None = None
    """The page's port, if no other machine is known to have reached the one that serves it."""
    is_blocked: bool = False
    """Whether other machines have tried to reach this one, and failed."""
    bundle_digest: str | None = None
    """The digest of the file that the page offers, for a while after someone has downloaded it."""

    @property
    def code(self) -> str:
        return self.url.partition("#")[2]


@lru_cache(maxsize=8)
def qr_modules(text: str, border: int) -> list[list[bool]]:
    """The rows of a QR code, with true for dark. Phones expect UTF-8, which is not the default."""
    from segno import make_qr  # Slow to import.

    rows = make_qr(text, encoding="utf-8").matrix_iter(border=border)
    return [list(map(bool, row)) for row in rows]
