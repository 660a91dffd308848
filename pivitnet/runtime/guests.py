"""The process that guests play through, and what its servers report of their visits."""

from collections.abc import Callable
from typing import NamedTuple

from ..core.roles.server import Server
from ..core.table.links import Key
from ..core.table.value import Way
from ..net.keys import KeyPair
from ..storage.database import Database
from .runner import Runner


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


class GuestContext(NamedTuple):
    server: Callable[[], Server]
    """A peer that finds itself cloned carries on with another."""
    runner: Runner
    party: KeyPair
    database: Database
    report: Callable[[Visit | WrongPassword], None] = lambda _: None
