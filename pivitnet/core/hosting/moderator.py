"""Holds a headless host's tables to what its operator has decided."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...game.rules import Error
from ...words import Reason, Why
from ..protocol.messages import ANY_TABLE, Reply, Request
from ..protocol.outbox import LONG_AGO, Outbox, TurnedAway
from ..table.actions import Join
from ..table.limits import BoundedDict
from ..table.links import Key, Link
from ..table.moderation import UNMODERATED
from ..table.player_text import are_alike_in_any_case
from ..table.seats import OPERATOR, vacated
from ..table.value import Moderation, Outcome, Table
from .referee import with_chat_line


class Sanction(NamedTuple):
    """A ban or a mute holds a name and a key, since a player can change either."""

    name: str
    key: Key


class Sanctions:
    """All the bans, or all the mutes. A name stands for its look-alikes too, in any case."""

    def __init__(self, stored: Iterable[Sanction] = ()) -> None:
        self._names: dict[Key, str] = {key: name for name, key in stored}

    def __contains__(self, key: Key) -> bool:
        return key in self._names

    def all(self) -> list[Sanction]:
        return sorted(Sanction(name, key) for key, name in self._names.items())

    def named(self, name: str) -> list[Sanction]:
        names = self._names.items()
        return [Sanction(own, key) for key, own in names if are_alike_in_any_case(own, name)]

    def add(self, sanction: Sanction) -> None:
        self._names[sanction.key] = sanction.name

    def lift(self, sanctions: Iterable[Sanction]) -> None:
        for sanction in sanctions:
            del self._names[sanction.key]


_TELLING_MS = 2_500
"""How long a table stays open after a removal: every seat pings, and so hears why, in that time."""
_REMOVALS_KEPT = 8
_NAMES_KEPT = 4_096


@dataclass
class Orders:
    """What is to be done at one table. The time is on the table's clock."""

    announcements: list[str] = field(default_factory=list)
    kicks: set[Key] = field(default_factory=set)
    closing: Reason | None = None
    removed_ms: int = LONG_AGO


class Moderator:
    """A `Host` asks it whether a newcomer may sit down, and has it `review` the table each second.

    So no other request pays for it. A review writes the decisions into the value, where the referee
    enforces them and the seats read them.
    """

    def __init__(
        self,
        locks_rules: bool = False,
        bans: Iterable[Sanction] = (),
        mutes: Iterable[Sanction] = (),
    ) -> None:
        self.locks_rules, self.is_draining = locks_rules, False
        self.bans, self.mutes = Sanctions(bans), Sanctions(mutes)
        self.seen = BoundedDict[str, Key](_NAMES_KEPT)
        """Who last sat under each name, so that a player who has left can still be banned."""
        self._orders: dict[str, Orders] = {}
        """Orders are kept by origin, since a lobby that forks is still the table that was meant."""

    def orders_for(self, table: Table) -> Orders:
        return self._orders.setdefault(table.origin, Orders())

    def keep_orders_for(self, origins: Collection[str]) -> None:
        self._orders = {origin: kept for origin, kept in self._orders.items() if origin in origins}

    def is_closing(self, table: Table) -> bool:
        return table.origin in self._orders and self._orders[table.origin].closing is not None

    def is_telling(self, table: Table, clock_ms: int) -> bool:
        """Whether someone who was removed from the table may not have heard yet."""
        orders = self._orders.get(table.origin)
        return orders is not None and clock_ms < orders.removed_ms + _TELLING_MS

    def turns_away(
        self, link: Link, key: Key, request: Request, table: Table | None, out: Outbox
    ) -> bool:
        """Refuse a newcomer who may not sit at that table or, if there is none, at a new one."""
        if not isinstance(join := request.action, Join):
            return False
        if refusal := self._refusal(key, join.name, table):
            out.send(link, Reply(table.id if table else ANY_TABLE, request.counter, refusal))
            out.events.append(TurnedAway(key, join.name, refusal.why))
        elif key not in self.mutes and (mutes := self.mutes.named(join.name)):
            self.mutes.add(mutes[0]._replace(key=key))
        return refusal is not None

    def review(self, table: Table, clock_ms: int) -> Table:
        """The table as the operator wants it: the same object, if it is so already."""
        before = table.moderation or UNMODERATED
        removed = {key: why for key, why in before.removed.items() if not table.seat(key)}
        for seat in table.seats:
            self.seen[seat.name] = seat.key
            if why := self._why_removed(table, seat.key):
                removed[seat.key] = Outcome.refusal(Error.NO_SEAT, why)
                table = vacated(table, seat.key, clock_ms)
                self.orders_for(table).removed_ms = clock_ms
        if orders := self._orders.get(table.origin):
            for text in orders.announcements:
                table = with_chat_line(table, OPERATOR, text, from_operator=True)
            orders.announcements, orders.kicks = [], set()
        moderation = Moderation(
            self.locks_rules,
            self.is_draining,
            tuple([seat.key for seat in table.seats if seat.key in self.mutes]),
            dict(list(removed.items())[-_REMOVALS_KEPT:]),
        )
        return table if moderation == before else table._replace(moderation=moderation)

    def _refusal(self, key: Key, name: str, table: Table | None) -> Outcome | None:
        if key in self.bans or self.bans.named(name):
            return Outcome.refusal(Error.NO_SEAT, Why.BANNED())
        if self.is_draining:
            return Outcome.refusal(Error.BUSY, Why.DRAINING())
        if table and self.is_closing(table):
            return Outcome.refusal(Error.FULL, Why.TABLE_CLOSED(table=table.name))
        return None

    def _why_removed(self, table: Table, key: Key) -> Reason | None:
        if key in self.bans:
            return Why.BANNED()
        if orders := self._orders.get(table.origin):
            return Why.KICKED(table=table.name) if key in orders.kicks else orders.closing
        return None
