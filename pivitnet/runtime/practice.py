"""A table of bots for one player, with the same peer as on a LAN but no wire."""

from collections.abc import Callable, Iterable
from random import Random

from ..core.protocol.outbox import Outbox
from ..core.roles.peer import Peer
from ..core.roles.seeker import Plan
from ..core.table.actions import AddBot, Ready
from ..core.table.value import Skill
from ..storage.archive import PRACTICE_KEY
from .connection import Connection
from .runner import Runner


def practice_table(
    plan: Plan, bots: Iterable[Skill], save: Callable[[Outbox], None] | None = None
) -> Connection:
    """Its game starts at once."""
    peer = Peer(PRACTICE_KEY, plan._replace(opens=True), Random())
    connection = Connection(peer, Runner(peer, save=save))
    for skill in bots:
        connection.ask(AddBot(skill))
    connection.ask(Ready())
    return connection
