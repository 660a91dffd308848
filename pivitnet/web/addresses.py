"""The party's pages: where they are, the code that opens them, and which one to show."""

import hmac
from base64 import b32encode
from collections.abc import Collection
from typing import NamedTuple

from ..core.discovery.directory import Directory
from ..core.table.links import Address
from ..net.keys import KeyPair, party_keys


class PageOffer(NamedTuple):
    url: str
    unproven_port: int | None = None
    """The page's port, if no other machine is known to have reached the one that serves it."""
    bundle_digest: str | None = None
    """The digest of the file that the page offers, which only its own server can vouch for."""


_CODE_BYTES = 5
_UNMISTAKABLE = str.maketrans("IO", "89")
"""Base 32 has no 0, 1, 8 or 9. Without I and O too, no character can be read as another."""


def code_of(party: KeyPair) -> str:
    """The code that stands for the password on plain http. A party with none has no code."""
    if party == party_keys(None):
        return ""
    digest = hmac.digest(party.secret, b"page", "sha256")
    return b32encode(digest[:_CODE_BYTES]).decode().translate(_UNMISTAKABLE)


def origin_of(page: Address) -> str:
    """A page's origin, as a browser writes it."""
    return f"http://{page}".removesuffix(":80")


def url_of(page: Address, code: str) -> str:
    """The code is in the fragment, which a browser puts in no request for the page."""
    return f"{origin_of(page)}/#{code}".removesuffix("#")


def pages_in(directory: Directory, table_id: str | None = None) -> list[Address]:
    """The pages of the peers that have answered us, with those of that table first."""
    answers = sorted(
        directory.answers().items(),
        key=lambda item: table_id not in (*item[1].member_of, *(t.id for t in item[1].tables)),
    )
    pages = (Address(address.ip, answer.web_port or 0) for address, answer in answers)
    return [page for page in pages if page.port]


class ShownPage:
    """The page whose code a screen shows. It stays the same for as long as it works."""

    def __init__(self, code: str) -> None:
        self.page: Address | None = None
        self._code = code

    def among(self, pages: Collection[Address]) -> Address | None:
        """A phone could not use one on loopback."""
        self.page = min(pages, key=lambda p: (p.is_loopback, p != self.page, p), default=None)
        return self.page

    def offer_in(self, directory: Directory) -> PageOffer | None:
        """The offer of a screen that serves no page itself."""
        page = self.among(pages_in(directory))
        return page and PageOffer(url_of(page, self._code))
