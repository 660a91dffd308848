"""One short look at the LAN."""

import asyncio
from typing import NamedTuple

from ..core.discovery.directory import LISTEN_MS, Sighting
from ..core.roles.watcher import TableFinder
from ..core.table.links import Address
from ..core.table.value import DONE, Outcome
from ..net.keys import KeyPair, key_pair
from ..words import Reason
from .launch import check_address, observer, wait_while

_LISTEN_S = 1.2
"""Peers of another party or protocol ignore our query, so we wait for their regular beacons."""


class Survey(NamedTuple):
    tables: list[Sighting]
    peers: list[list[Address]]
    """Where the beacons of each peer of our party came from."""
    typed: Outcome
    """How asking a typed address went."""
    trouble: Reason | None
    heard_self: bool
    other_parties: set[str]
    other_protocols: dict[str, Reason]


async def survey(party: KeyPair, address: Address | None, *, is_thorough: bool = False) -> Survey:
    """Look at the LAN. Unless it `is_thorough`, stop as soon as the party's tables are known."""
    own = key_pair()
    finder = TableFinder(own.key, address)
    directory, typed = finder.directory, DONE
    with observer(finder, party, own) as (_, beacons):
        await asyncio.sleep(1.5 * LISTEN_MS / 1000)
        if address and not finder.answered:
            typed = await check_address(address, party, lambda: finder.answered)
        elif not address and (is_thorough or directory.awaits_a_host() or not directory.tables()):
            await asyncio.sleep(_LISTEN_S - 1.5 * LISTEN_MS / 1000)
        if address and finder.answered:  # The hosts to which it points may be slower than it was.
            await wait_while(lambda: directory.awaits_through(address), _LISTEN_S)
    return Survey(
        directory.tables(),
        directory.peers(),
        finder.rejection or typed,
        beacons.trouble,
        beacons.heard_self,
        set(beacons.other_parties),
        directory.other_protocols,
    )
