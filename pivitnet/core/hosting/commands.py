"""What an operator can tell a headless host to do."""

from collections.abc import Iterable
from typing import TypeVar

from ...game.round import Phase
from ...game.rules import Error, Refused
from ...words import Why
from ..protocol.messages import Membership
from ..table.player_text import are_alike_in_any_case, plain, why_unsayable
from ..table.value import Seat, Table
from .moderator import Moderator, Sanction, Sanctions
from .node import LocalTable, Node

_T = TypeVar("_T")


class Commands:
    """Each finds whom or what the operator has named, and leaves the rest to the `Moderator`.

    It raises `Refused` for a name that means nobody, or more than one. It takes effect at the
    node's next step, ahead of any request that is waiting.
    """

    def __init__(self, node: Node, moderator: Moderator) -> None:
        self._node, self._moderator = node, moderator

    def tables(self) -> list[Table]:
        """The open tables, in order of name."""
        tables = [local.replica.table for local in _own_tables(self._node)]
        is_closing = self._moderator.is_closing
        return sorted((t for t in tables if not is_closing(t)), key=lambda table: table.name)

    def is_waiting(self, table: Table) -> bool:
        """Whether too few of its peers answer for it to go on, as after a restart."""
        return self._node.tables[table.id].stuck_ms is not None

    def say(self, text: str, table_name: str | None = None) -> list[Table]:
        text = plain(text)
        if why := why_unsayable(text):
            raise Refused(Error.BAD_REQUEST, why)
        tables = self._tables_called(table_name)
        for table in tables:
            self._moderator.orders_for(table).announcements.append(text)
        self._node.review()
        return tables

    def kick(self, name: str, table_name: str | None = None) -> tuple[Table, Seat]:
        if (found := self._seat_of(name, table_name)) is None:
            raise Refused(Error.NO_SEAT, Why.NOBODY_SEATED(name=name))
        table, seat = found
        if self.is_waiting(table):
            raise Refused(Error.NOT_NOW, Why.KICK_MUST_WAIT(table=table.name))
        self._moderator.orders_for(table).kicks.add(seat.key)
        self._node.review()
        return found

    def impose(self, sanctions: Sanctions, name: str, table_name: str | None = None) -> Sanction:
        """A ban or a mute, on someone who is seated or has been since the host started."""
        if found := self._seat_of(name, table_name):
            sanction = Sanction(found[1].name, found[1].key)
        elif table_name:
            raise Refused(Error.NO_SEAT, Why.NOBODY_SEATED(name=name))
        else:
            seen = [Sanction(*player) for player in self._moderator.seen.items()]
            known = _called(name, [(each.name, each) for each in [*sanctions.all(), *seen]])
            if not known:
                raise Refused(Error.NO_SEAT, Why.NOBODY_SEEN(name=name))
            sanction = known[-1]
        sanctions.add(sanction)
        self._node.review()
        return sanction

    def lift(self, sanctions: Sanctions, name: str) -> list[Sanction]:
        """Lift the sanctions imposed under that name, or on whoever has taken it since."""
        keys = _called(name, self._moderator.seen.items())
        names = {name, *(each.name for each in sanctions.all() if each.key in keys)}
        lifted = sorted({sanction for each in names for sanction in sanctions.named(each)})
        if not lifted:
            why = Why.NOT_BANNED if sanctions is self._moderator.bans else Why.NOT_MUTED
            raise Refused(Error.NOT_NOW, why(name=name))
        sanctions.lift(lifted)
        self._node.review()
        return lifted

    def close(self, table_name: str) -> Table:
        table, *others = self._tables_called(table_name)
        if others:
            ids = [each.id for each in (table, *others)]
            raise Refused(Error.BAD_REQUEST, Why.SEVERAL_TABLES(table=table_name, ids=ids))
        self._moderator.orders_for(table).closing = Why.CLOSED_BY_OPERATOR(table=table.name)
        self._node.review()
        return table

    def drain(self) -> list[Table]:
        """Returns the tables whose games are still to be finished."""
        self._moderator.is_draining = True
        self._node.review()
        return [table for table in self.tables() if table.in_game]

    def _tables_called(self, name: str | None) -> list[Table]:
        """The tables with that name or id, or with no name all of them."""
        tables = self.tables()
        if name is None:
            return tables
        found = _called(name, [(label, t) for t in tables for label in {t.name, t.id}])
        if not found:
            raise Refused(Error.NO_TABLE, Why.NO_TABLE_CALLED(table=name))
        return found

    def _seat_of(self, name: str, table_name: str | None) -> tuple[Table, Seat] | None:
        tables = self._tables_called(table_name)
        found = _called(name, [(seat.name, (t, seat)) for t in tables for seat in t.seats])
        if len(found) > 1:
            names = [table.name for table, _ in found]
            where = names if len(set(names)) == len(names) else [table.id for table, _ in found]
            raise Refused(Error.BAD_REQUEST, Why.SEVERAL_PLAYERS(name=name, tables=where))
        return found[0] if found else None


def _own_tables(node: Node) -> list[LocalTable]:
    """The operator has no say at a player's table, of which we keep a copy for a guest of ours."""
    return [local for local in node.tables.values() if local.replica.table.headless == node.key]


def _called(name: str, named: Iterable[tuple[str, _T]]) -> list[_T]:
    """The things with exactly that name or, failing any, a look-alike of it in any case."""
    alike = [(own, thing) for own, thing in named if are_alike_in_any_case(own, name)]
    return [thing for own, thing in alike if own == name] or [thing for _, thing in alike]


LAST_SCORE_MS = 4_000
"""How long players get to read the final score before their table closes."""


class Draining:
    """A table that has peers is handed to them, and they play on. Any other is closed."""

    def __init__(self, node: Node, moderator: Moderator) -> None:
        self._node, self._moderator = node, moderator
        self._over_ms: dict[str, int] = {}
        """When each table's game was first seen to be over."""

    @property
    def is_over(self) -> bool:
        return not _own_tables(self._node)

    def sweep(self, now_ms: int) -> None:
        for local in _own_tables(self._node):
            table, table_id = local.replica.table, local.replica.table.id
            if table.in_game or self._moderator.is_closing(table):
                continue
            if len(table.view) > 1:
                self._node.retire(table_id, Membership.AWAY, now_ms)
            elif table.phase is Phase.LOBBY or self._has_shown_its_score(table_id, now_ms):
                self._moderator.orders_for(table).closing = Why.DRAINED()
        self._node.review()

    def _has_shown_its_score(self, table_id: str, now_ms: int) -> bool:
        return now_ms - self._over_ms.setdefault(table_id, now_ms) >= LAST_SCORE_MS
