"""Belonging to the table at which our player sits."""

from ...game.round import Phase
from ...game.rules import Error
from ...words import Reason, Text, Why
from ..hosting.host import Host
from ..hosting.node import LocalTable, Node
from ..protocol.clocks import Debounce
from ..protocol.messages import ANY_TABLE, Membership, Reply, Request
from ..protocol.outbox import Outbox, Shown
from ..protocol.reachability import Reachability
from ..table.actions import Join
from ..table.links import Address, Key, Link, Local
from ..table.player_text import is_called
from ..table.value import Outcome, Table
from .session import Session

_ADMISSION_MS = 1_000
"""The longest that a newcomer waits to be in the view before being shown the table anyway."""
_STRANDED_MS = 2_000
_HANDOVER_MS = 1_500
"""A host whom we cannot dial gets this long to hand over, if it is going to."""


class Member:
    """Joins a peer's seat to its replica.

    The session learns of a seat first, and this then makes the node a member of that table. The
    replica learns of a new host first, and this then points the session at it.
    """

    def __init__(
        self, node: Node, session: Session, out: Outbox, reachability: Reachability
    ) -> None:
        self.table_id: str | None = None
        self.shown: Table | None = None
        """The newest value that our player has been shown. It outlasts the membership."""
        self._node, self._session, self._out = node, session, out
        self._here = Local(node.key)
        self._admission: tuple[Table, int] | None = None
        """A value that waits for us to be in its view, and when to stop waiting."""
        self._known_host: Key | None = None
        self._reachability, self._blocked = reachability, Debounce(_HANDOVER_MS)
        self._unreachable_host: Key | None = None
        """A host whom only our replica hears, over the host's own connection."""

    @property
    def local(self) -> LocalTable | None:
        return self._node.tables.get(self.table_id or ANY_TABLE)

    @property
    def host(self) -> Host | None:
        """The table's `Host`, while we are the one who hosts."""
        return self.local.host if self.local else None

    @property
    def waiting_for(self) -> tuple[Text, ...]:
        if (local := self.local) is None:
            return ()
        replica, blocked = local.replica, self._unreachable_host
        return tuple(
            map(replica.table.name_of, replica.waiting_for or ([blocked] if blocked else ()))
        )

    @property
    def network_advice(self) -> Reason | None:
        """Advice about a firewall, except for peers that are known to be dead."""
        if (local := self.local) is None:
            return None
        replica, table, own = local.replica, local.replica.table, self._node.contact.addresses
        if (host := self._unreachable_host) and (there := self._node.addresses(table, host)):
            port = there[0].port
            return Why.HOST_UNREACHABLE(name=table.name_of(host), port=port, next=port + 1)
        silent = [table.name_of(key) for key in replica.waiting_for if key not in replica.dead]
        if silent and own:  # If both machines have firewalls, opening either one is enough.
            port = own[0].port
            return Why.PEERS_SILENT(count=len(silent), names=silent, port=port, next=port + 1)
        return None

    @property
    def awaits_admission(self) -> bool:
        return self._admission is not None

    def others_at(self, table: Table) -> list[Address]:
        """Where to try the table's other peers."""
        others = [key for key in table.peers if key != self._node.key]
        return [address for key in others for address in self._node.addresses(table, key)]

    def resume(self, shown: Table, hosts: list[Address], now_ms: int) -> None:
        self.table_id, self.shown = shown.id, shown
        self._node.resume(shown.id, now_ms)
        self._session.aim(shown.id, [self._here, *hosts], shown)

    def on_seated(self, table: Table, now_ms: int) -> None:
        """Take a committed value in which we have a seat."""
        local = self.local
        if self.table_id != table.id:
            self.table_id = table.id
            self._node.sit_at(table, now_ms)
            self._admission = table, now_ms + _ADMISSION_MS
        elif local and local.replica.waiting_for and table.version > local.replica.table.version:
            self._node.sit_at(table, now_ms)  # It has gone on, under a host whom we never knew.
        # A newcomer is shown the table once they are in its view, and could carry it on.
        if self._admission and not table.in_view(self._node.key):
            self._admission = table, self._admission[1]
        else:
            self._show(table)

    def go_on_alone(self, now_ms: int) -> bool:
        """Fork the table, if it is waiting for other peers."""
        if not (self.table_id and self.waiting_for):
            return False
        self.table_id = self._node.go_on(self.table_id, now_ms).id
        self._session.aim(self.table_id, [self._here])
        return True

    def retire(self, membership: Membership, now_ms: int) -> None:
        if self.table_id:
            self._node.retire(self.table_id, membership, now_ms)
        self.table_id = self._admission = self._known_host = self._unreachable_host = None

    def admit_if_due(self, now_ms: int) -> None:
        if self._admission and now_ms >= self._admission[1]:
            self._show(self._admission[0])

    def must_go_on(self, now_ms: int) -> bool:
        """Whether a guest has asked for that, or the table is only a lobby, with nothing to lose.

        A lobby's member first gives its link to the host a chance.
        """
        if self.local and self.local.is_asked_to_go_on:
            return True
        local, table = self.local, self.shown or (self._admission and self._admission[0])
        if not local or local.stuck_ms is None or not table or table.phase is not Phase.LOBBY:
            return False
        return table.host == self._node.key or now_ms - local.stuck_ms >= _STRANDED_MS

    def point_session_at_host(self, now_ms: int) -> None:
        if (local := self.local) is None:
            return
        host = local.replica.host
        is_blocked = host in self._reachability.unreachable and self._session.search.is_lost(now_ms)
        has_lasted = self._blocked.has_held(host if is_blocked else None, now_ms)
        self._unreachable_host = host if has_lasted else None
        if host != self._known_host:
            self._known_host = host
            there = self._node.addresses(local.replica.table, host) if host else ()
            self._session.redirect(host, [self._here] if host == self._node.key else there, now_ms)
        elif local and host and host != self._node.key and self._session.search.is_lost(now_ms):
            # The host is the same, but it may have restarted on another port.
            there = self._node.addresses(local.replica.table, host)
            self._session.suggest(
                [a for a in there if a not in self._session.search.candidates], now_ms
            )

    def direct_newcomer(self, link: Link, request: Request) -> None:
        """Someone typed our address: send them to our table's host, unless they name another."""
        local, join = self.local, request.action
        if local is None or not isinstance(join, Join):
            return
        name = local.replica.table.name
        if join.table_name is None or is_called(name, join.table_name):
            self._node.direct(link, ANY_TABLE, local)
        else:
            reason = Why.NO_SUCH_TABLE(wanted=join.table_name, table=name)
            outcome = Outcome.refusal(Error.NO_TABLE, reason)
            self._out.send(link, Reply(ANY_TABLE, request.counter, outcome))

    def _show(self, table: Table) -> None:
        before, self.shown, self._admission = self.shown, table, None
        self._out.shown = table
        self._out.events.append(Shown(table))
        if table.is_newly_scored(before):
            self._out.scored.append(table)
