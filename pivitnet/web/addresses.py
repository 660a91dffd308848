"""The party's pages: where they are, the code that opens them, and which one to show."""

import hmac
from base64 import b32encode
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..core.discovery.directory import Directory
from ..core.table.links import Address, Key
from ..net.interfaces import chosen_ip, is_reachable
from ..net.keys import KeyPair, party_keys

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


def url_of(page: Address, code: str, path: str = "") -> str:
    """The code is in the fragment, which a browser puts in no request for the page."""
    return f"{origin_of(page)}/{path}#{code}".removesuffix("#")


def pages_in(directory: Directory, table_id: str | None = None) -> list[Address]:
    """The pages of the peers that have answered us, with those of that table first."""
    answers = sorted(
        directory.answers().items(),
        key=lambda item: table_id not in (*item[1].member_of, *(t.id for t in item[1].tables)),
    )
    pages = (Address(address.ip, answer.web_port or 0) for address, answer in answers)
    return [page for page in pages if page.port]


class Candidate(NamedTuple):
    """An address at which phones might reach a page."""

    address: Address
    server: Key | None
    """It is None for this process's own page."""
    is_proven: bool
    """Whether one machine is known to have reached that server from another."""

    @property
    def is_usable(self) -> bool:
        """Whoever has confined us to an address means it, even if it is on loopback."""
        return is_reachable(self.address.ip) or chosen_ip() is not None


def candidates(
    directory: Directory, own_ips: Sequence[str], own_port: int | None, reached: Collection[str]
) -> list[Candidate]:
    """Every address of every page, with each server's likeliest first.

    `own_ips` are this machine's, likeliest first, and `reached` those that a phone has come to.
    """

    def is_here(address: Address) -> bool:
        return address.is_loopback or address.ip in own_ips

    answers = sorted(directory.answers().items())
    is_dialled = any(answer.member_of and not is_here(at) for at, answer in answers)
    is_proven = bool(reached) or (is_dialled and not directory.reachability.unreachable_from)
    found = [
        Candidate(Address(ip, own_port), None, is_proven)
        for ip in sorted(own_ips, key=lambda ip: ip not in reached)
        if own_port
    ]
    for at, answer in answers:
        heard = [address.ip for address in (at, *directory.addresses(answer.key))]
        ips = dict.fromkeys([*(ip for ip in own_ips if ip in heard), *heard])
        proof = not (own_port and is_here(at))
        if port := answer.web_port:
            found += (Candidate(Address(ip, port), answer.key, proof) for ip in ips)
    return found


class ShownPage:
    """Chooses the address that screens show. They stay with one server for as long as it works."""

    def __init__(self) -> None:
        self._shown: Candidate | None = None
        self._by_hand: Address | None = None

    def among(self, found: Sequence[Candidate]) -> Candidate | None:
        def rank(each: Candidate) -> tuple[bool, ...]:
            is_on_show = self._shown is not None and each.server == self._shown.server
            is_by_hand = each.address == self._by_hand
            return not is_by_hand, not each.is_usable, not each.is_proven, not is_on_show

        self._shown = min(found, key=rank, default=None)
        return self._shown

    def turn(self, found: Sequence[Candidate]) -> None:
        """Show the next address, since a person knows better."""
        shown, usable = self.among(found), [each for each in found if each.is_usable]
        if shown in usable:
            self._by_hand = usable[(usable.index(shown) + 1) % len(usable)].address
