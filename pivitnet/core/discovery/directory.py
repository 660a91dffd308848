"""Who is on the LAN, and which tables they host.

A beacon only says where somebody is. What they host is asked over TCP, so every table in the
directory has been reached, with the party's password, at the address that is listed for it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...words import Reason, Why
from ..protocol.entries import Presence
from ..protocol.messages import Beacon, Listing, Listings, Message, Query
from ..protocol.outbox import LONG_AGO, Changed, Notice, Outbox
from ..protocol.reachability import RETRY_MS, Reachability
from ..table import limits
from ..table.links import Address, Key, Link

BEACON_MS = 1_000
FORGET_MS = 3_500
LISTEN_MS = 300
"""How long to listen for tables before concluding that there are none."""

_BURST_MS = 50
"""The least time between two beacons, and between two queries to one peer."""
_QUERY_BEACONS = 3
_OTHER_PROTOCOL_MS = 10_000
_ASKING_ROUND_MS = 1_500
_RESTING_MS = 3_000
"""A peer that is neither hosting nor looking for anything sends beacons this far apart."""


class Sighting(NamedTuple):
    listing: Listing
    address: Address


@dataclass
class _Neighbour:
    beacon: Beacon
    heard_ms: dict[Address, int] = field(default_factory=dict)
    asked_ms: int = LONG_AGO


@dataclass
class _Answer:
    address: Address
    first_page: Listings
    heard_ms: int
    tables: dict[str, Listing] = field(default_factory=dict)


class OwnTables(NamedTuple):
    """The tables of the process that has the directory, and how its own players reach them."""

    address: Address | None = None
    hosted: Callable[[], list[Listing]] = list
    kept: Callable[[], list[Listing]] = list


class Directory:
    """Hears beacons, sends ours, and asks the hosts that it hears of for their tables.

    A host's beacon carries a number, its *news*, that changes whenever its listings do. So a host
    is asked only when it has something new to say, and whatever falls silent is forgotten.
    """

    def __init__(self, key: Key, out: Outbox) -> None:
        self.wants_listings = True
        """Whether to keep the listings fresh. A player in mid-game has no use for them."""
        self.reachability, self.own = Reachability(), OwnTables()
        self._evening: Presence | None = None
        self.answer_with_our_key: Listings | None = None
        """An answer from a clone of this machine, or from ourselves at an unknown address."""
        self.other_protocols: dict[str, Reason] = {}
        """Advice about each machine lately heard to speak another protocol, by IP address."""
        self._other_protocol_ms: dict[str, int] = {}
        self._key, self._out = key, out
        self._neighbours: dict[Key, _Neighbour] = {}
        self._answers: dict[Key, _Answer] = {}
        self._asked_ms: dict[Address, int] = {}
        self._answered: dict[Address, int] = {}
        self._beacon_ms = LONG_AGO
        self._queries_left = _QUERY_BEACONS
        self._hurry, self._serves = True, False

    def tables(self) -> list[Sighting]:
        """Every table on the LAN, once each under its newest host, in order of id."""
        sightings = [
            Sighting(listing, answer.address)
            for answer in self._answers.values()
            for listing in answer.tables.values()
        ]
        if here := self.own.address:
            sightings += [Sighting(listing, here) for listing in self.own.hosted()]
        sightings.sort(key=lambda seen: (seen.listing.id, seen.listing.version))
        return list({seen.listing.id: seen for seen in sightings}.values())

    def kept_tables(self) -> list[Sighting]:
        """Every copy of a table of guests, but for its host's."""
        here = self.own.address
        return [Sighting(listing, here) for listing in self.own.kept() if here] + [
            Sighting(listing, answer.address)
            for answer in self._answers.values()
            for listing in answer.first_page.kept
        ]

    def forked_ids(self) -> set[str]:
        """The ids of the tables whose games have gone on at a table that is listed."""
        return {seen.listing.fork.table_id for seen in self.tables() if seen.listing.fork}

    def hosts_of(self, table_id: str) -> list[Address]:
        return [seen.address for seen in self.tables() if seen.listing.id == table_id]

    def answers(self) -> dict[Address, Listings]:
        return {answer.address: answer.first_page for answer in self._answers.values()}

    def ssh_port(self, key: Key) -> int | None:
        return self._answers[key].first_page.ssh_port if key in self._answers else None

    def addresses(self, key: Key) -> list[Address]:
        """Where a peer's beacons have come from, latest first."""
        heard_ms = self._neighbours[key].heard_ms if key in self._neighbours else {}
        return sorted(heard_ms, key=heard_ms.__getitem__, reverse=True)

    def peers(self) -> list[list[Address]]:
        return [self.addresses(key) for key in self._neighbours]

    def hosts(self) -> list[Address]:
        """Where hosts are heard from. A loopback address would mean nothing to anyone else."""
        hosting = [key for key, peer in self._neighbours.items() if peer.beacon.news is not None]
        return [min(self.addresses(key), key=lambda a: a.is_loopback) for key in hosting]

    def firewall_advice(self) -> Reason | None:
        """Which ports to open on a host that we cannot dial. Its beacons give only its address."""
        for ip, port in sorted(self.unreachable_hosts()):
            return Why.TABLE_UNREACHABLE(ip=ip, port=port, next=port + 1)
        return None

    def unreachable_hosts(self) -> list[Address]:
        """Where hosts are heard from that we cannot dial."""
        keys = [key for key in self.reachability.unreachable if key in self._neighbours]
        return [self.addresses(k)[0] for k in keys if self._neighbours[k].beacon.news is not None]

    def seekers(self, wanted: str) -> list[Key]:
        return [key for key, peer in self._neighbours.items() if peer.beacon.seeking == wanted]

    def awaits_a_host(self) -> bool:
        """Whether a host has been heard whose latest listings are not in yet, and may come."""
        return any(
            self._is_behind(key, peer) and key not in self.reachability.unreachable
            for key, peer in self._neighbours.items()
        )

    def answered_ms(self, address: Address) -> int:
        return self._answered.get(address, LONG_AGO)

    def awaits_through(self, typed: Address) -> bool:
        """Whether a typed address, or one that we have been told of, has yet to answer."""
        return not self._answered.keys() >= self._known_through(typed)

    def doubt(self, table_id: str) -> None:
        """Drop what a table's host has told us. If it is still there, it is asked again."""
        for key in [key for key, answer in self._answers.items() if table_id in answer.tables]:
            self._drop(key)

    def hurry(self) -> None:
        """Send the next beacon now: there is something new to say."""
        self._hurry = True

    def show_evening(self, presence: Presence) -> None:
        """The headcount can wait for the next beacon, or each arrival would set them all off."""
        if (before := self._evening) is not presence:
            self._hurry |= not before or before._replace(headcount=presence.headcount) != presence
            self._evening = presence

    def ask(self, addresses: Iterable[Address], now_ms: int, every_ms: int = BEACON_MS) -> None:
        """Query peers that we know of without beacons."""
        for address in addresses:
            if now_ms - self._asked_ms.get(address, LONG_AGO) >= every_ms:
                self._asked_ms[address] = now_ms
                self._out.send(address, Query())

    def ask_through(self, typed: Address | None, now_ms: int) -> None:
        """Without beacons, a typed address and the hosts that it knows are all that we can see."""
        if typed and self.wants_listings:
            self.ask(sorted(self._known_through(typed)), now_ms)

    def ask_everyone(self, known: Iterable[Address], now_ms: int) -> None:
        """Query the machines whose beacons bring no news: they host nothing, or are not heard."""
        told_of = {a for answer in self._answers.values() for a in answer.first_page.others}
        unheard = told_of.union(known, (answer.address for answer in self._answers.values()))
        for key, peer in self._neighbours.items():
            unheard.difference_update(peer.heard_ms)
            if peer.beacon.news is None and now_ms - peer.asked_ms >= _ASKING_ROUND_MS:
                self._query(key, peer, now_ms)
        self.ask(sorted(unheard), now_ms, _ASKING_ROUND_MS)

    def receive(self, link: Link, message: Message, now_ms: int) -> None:
        if isinstance(link, Address) and isinstance(message, Beacon | Listings):
            if isinstance(message, Listings):
                self._read(link, message, now_ms)
            elif message.key != self._key:
                self._hear(link, message, now_ms)
            elif message.port:  # Anyone can send a beacon, so only an answer is believed.
                self.ask([link], now_ms)

    def hear_other_protocol(self, ip: str, advice: Reason) -> None:
        if ip in self.other_protocols or len(self.other_protocols) < limits.NEIGHBOURS:
            if not self.other_protocols:
                self._out.events.append(Notice(advice))
            self.other_protocols[ip], self._other_protocol_ms[ip] = advice, self._beacon_ms

    def step(
        self,
        now_ms: int,
        port: int = 0,
        news: int | None = None,
        seeking: str | None = None,
        wants_dialling: bool = False,
    ) -> int:
        """Announce ourselves when that is due, and ask hosts for their news."""
        self._serves = port != 0
        pause_ms = BEACON_MS if self.wants_listings or news is not None else _RESTING_MS
        if seeking is not None:  # Behind a firewall, we hear others only as often as we ask.
            pause_ms = LISTEN_MS
        if self._hurry or self._queries_left:
            pause_ms = _BURST_MS if self._hurry else 2 * _BURST_MS
        if now_ms >= self._beacon_ms + pause_ms:
            self._out.beacon = Beacon(
                self._key,
                port,
                self._queries_left > 0,
                news,
                seeking,
                wants_dialling=wants_dialling,
                evening=self._evening,
            )
            self._beacon_ms, self._hurry = now_ms, False
            self._queries_left = max(0, self._queries_left - 1)
            self._forget(now_ms - FORGET_MS)
            self._forget_other_protocols(now_ms - _OTHER_PROTOCOL_MS)
            self.reachability.forget(now_ms)
        wake_ms = self._beacon_ms + pause_ms
        for key, peer in self._neighbours.items() if self.wants_listings else ():
            if self._is_behind(key, peer):
                if now_ms >= self._query_ms(key, peer):
                    self._query(key, peer, now_ms)
                wake_ms = min(wake_ms, self._query_ms(key, peer))
        return wake_ms

    def _known_through(self, typed: Address) -> set[Address]:
        return {typed}.union(*(answer.first_page.others for answer in self._answers.values()))

    def _query_ms(self, key: Key, peer: _Neighbour) -> int:
        is_unreachable = key in self.reachability.unreachable
        return self.reachability.due_ms(key) if is_unreachable else peer.asked_ms + RETRY_MS

    def _hear(self, address: Address, beacon: Beacon, now_ms: int) -> None:
        self._hurry |= beacon.query
        peer = self._neighbours.get(beacon.key)
        if not beacon.port or (peer is None and len(self._neighbours) >= limits.NEIGHBOURS):
            return
        peer = self._neighbours.setdefault(beacon.key, _Neighbour(beacon))
        fresh = peer.beacon.news != beacon.news or not peer.heard_ms
        peer.beacon = beacon
        if beacon.wants_dialling and self._serves:
            self.ask([address], now_ms, RETRY_MS)
        if address in peer.heard_ms or len(peer.heard_ms) < limits.ADDRESSES:
            fresh |= address not in peer.heard_ms
            peer.heard_ms[address] = now_ms
        answer = self._answers.get(beacon.key)
        if answer and beacon.news is None and answer.tables:
            self._drop(beacon.key)
        elif answer and answer.first_page.news == beacon.news and answer.address in peer.heard_ms:
            answer.heard_ms = now_ms
        elif self.wants_listings and beacon.news is not None and fresh:
            self._query(beacon.key, peer, now_ms)

    def _is_behind(self, key: Key, peer: _Neighbour) -> bool:
        answer = self._answers.get(key)
        news = peer.beacon.news
        return news is not None and (answer is None or answer.first_page.news < news)

    def _query(self, key: Key, peer: _Neighbour, now_ms: int) -> None:
        peer.asked_ms = now_ms
        self.reachability.asked(key, now_ms)
        answer = self._answers.get(key)
        proven = answer and answer.address in peer.heard_ms
        self.ask([answer.address] if answer and proven else peer.heard_ms, now_ms, _BURST_MS // 2)

    def _read(self, address: Address, page: Listings, now_ms: int) -> None:
        if address in self._asked_ms:
            self._answered[address] = now_ms
        if page.key == self._key:
            self.answer_with_our_key = page
            return
        self.reachability.answered(page.key, address, now_ms)
        before = answer = self._answers.get(page.key)
        if answer is None and len(self._answers) >= limits.NEIGHBOURS:
            return
        if answer is None or answer.first_page.news != page.news:
            answer = self._answers[page.key] = _Answer(address, page, now_ms)
        is_news = answer is not before or answer.first_page != page
        if answer.address.is_loopback or now_ms - answer.heard_ms > BEACON_MS:
            answer.address = address
        answer.first_page, answer.heard_ms = page, now_ms
        if len(answer.tables) < limits.TABLES:
            answer.tables.update((listing.id, listing) for listing in page.tables)
        if is_news:
            self._on_change()

    def _forget(self, before_ms: int) -> None:
        for key, peer in list(self._neighbours.items()):
            peer.heard_ms = {a: at_ms for a, at_ms in peer.heard_ms.items() if at_ms >= before_ms}
            if not peer.heard_ms:
                del self._neighbours[key]
        for key in [key for key, answer in self._answers.items() if answer.heard_ms < before_ms]:
            self._drop(key)
        self._asked_ms = {a: at_ms for a, at_ms in self._asked_ms.items() if at_ms >= before_ms}
        self._answered = {a: at_ms for a, at_ms in self._answered.items() if at_ms >= before_ms}
        self.answer_with_our_key = None

    def _forget_other_protocols(self, before_ms: int) -> None:
        for ip in [ip for ip, at_ms in self._other_protocol_ms.items() if at_ms < before_ms]:
            del self.other_protocols[ip], self._other_protocol_ms[ip]
            self._out.events.append(Changed())

    def _drop(self, key: Key) -> None:
        del self._answers[key]
        self._on_change()

    def _on_change(self) -> None:
        self.reachability.unreachable_from = {
            answer.address
            for answer in self._answers.values()
            if self._key in answer.first_page.unreachable
        }
        self._out.events.append(Changed())
