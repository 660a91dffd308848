"""The process that guests play through, and what its servers report of their visits."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from ..core.discovery.directory import Directory
from ..core.evening.evening import Evening
from ..core.hosting.node import Node
from ..core.table.links import Address, Key
from ..net.interfaces import chosen_ip
from ..net.keys import KeyPair, party_tag
from ..storage.database import Database
from ..storage.evenings import evening_of
from .runner import Runner


class Way(StrEnum):
    SSH = auto()
    WEB = auto()


class Visit(NamedTuple):
    """A guest has connected or disconnected."""

    way: Way
    name: str
    ip: str
    key: Key
    has_ended: bool = False


class WrongPassword(NamedTuple):
    """A guest gave a wrong password, or on the page a wrong code."""

    way: Way
    ip: str


class ServingMachine(Protocol):
    """A `Peer`, or a `Headless` host."""

    node: Node
    directory: Directory


class GuestContext(NamedTuple):
    machine: Callable[[], ServingMachine]
    """A peer that finds itself cloned carries on as another machine."""
    runner: Runner
    party: KeyPair
    database: Database
    report: Callable[[Visit | WrongPassword], None] = lambda _: None

    @property
    def address(self) -> Address:
        """Where guests join. Loopback outlives a change of address."""
        return self.machine().node.contact.addresses[0]._replace(ip=chosen_ip() or "127.0.0.1")

    @property
    def evening(self) -> Evening:
        """The evening of the peer or host that serves the guests."""
        return evening_of(self.database, party_tag(self.party))
