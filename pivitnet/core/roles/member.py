"""Belonging to the table at which our player sits."""

from ...words import Reason, Text, Why
from ..hosting.node import LocalTable, Node
from ..protocol.clocks import Debounce
from ..protocol.messages import ANY_TABLE, Membership
from ..protocol.outbox import Outbox, Shown
from ..protocol.reachability import Reachability
from ..table.links import Address, Key, Local
from ..table.value import Table
from .session import Session

_ADMISSION_MS = 1_000
"""The longest that a newcomer waits to be in the view before being shown the table anyway."""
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
    def seated_at(self) -> Table | None:
        table = self._admission[0] if self._admission else self.shown
        return table if table and table.id == self.table_id else None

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
        if self.table_id != table.id:
            self.table_id, self._admission = table.id, (table, now_ms + _ADMISSION_MS)
            self._node.keep(table, now_ms)
        elif self.local:
            self._node.keep(table, now_ms)
        # A newcomer is shown the table once they are in its view, and could carry it on.
        if self._admission and not table.in_view(self._node.key):
            self._admission = table, self._admission[1]
        else:
            self._show(table)

    def go_on_alone(self, now_ms: int) -> bool:
        """Fork the table, if it is waiting for other peers."""
        if not (self.table_id and self.waiting_for):
            return False
        self._node.go_on(self.table_id, now_ms)
        self.follow_our_fork()
        return True

    def follow_our_fork(self) -> None:
        """Turn to the table that this process has put in the place of ours, if it has."""
        if self.table_id and (fork_id := self._node.latest_fork_of(self.table_id)) != self.table_id:
            self.table_id = fork_id
            self._session.aim(fork_id, [self._here])

    def give_up_the_seat(self, now_ms: int) -> None:
        """Guests and programs may need this machine in the view, so then only our player leaves."""
        table = self.local.replica.table if self.local else None
        is_needed = table and any(not (s.hosted or s.key in table.peers) for s in table.seats)
        self._out.left = self.table_id
        if is_needed:
            self._session.quit(now_ms, also=[self._here])
        self.retire(None if is_needed else Membership.LEFT, now_ms)

    def retire(self, membership: Membership | None, now_ms: int) -> None:
        if self.table_id and membership:
            self._node.retire(self.table_id, membership, now_ms)
        self.table_id = self._admission = self._known_host = self._unreachable_host = None

    def admit_if_due(self, now_ms: int) -> None:
        if self._admission and now_ms >= self._admission[1]:
            self._show(self._admission[0])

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

    def _show(self, table: Table) -> None:
        before, self.shown, self._admission = self.shown, table, None
        self._out.shown = table
        self._out.events.append(Shown(table))
        if table.is_newly_scored(before):
            self._out.scored.append(table)
