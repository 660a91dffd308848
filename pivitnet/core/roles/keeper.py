"""Which tables a process keeps, and when one that has no quorum goes on by itself.

Rules
-----
The simulator checks these (`tests/sim/seats.py`), and each has direct tests
(`tests/core/roles/test_guests.py`).

G1. Everyone who wants a seat comes to have exactly one.
G2. No game is lost that could go on. Its table is kept by every machine through which one of its
    people plays, and by spares up to three. A laptop closes no table that has a seat.
G3. A seat never moves from a game that may still go on, but by its player's choice or for a heat.
G4. Without a quorum, a game goes on by itself only where more than half of its people are.

`Keeper` keeps G2 and G4. `Server` and `Guest` keep G1, and `Guest` G3.
"""

from collections.abc import Collection, Sequence
from random import Random

from ...game.round import Phase
from ...game.rules import FEWEST_PLAYERS
from ..discovery.directory import Directory
from ..hosting import referee
from ..hosting.moderator import Moderator
from ..hosting.node import LocalTable, Node
from ..hosting.pace import ARRIVAL_MS
from ..protocol.messages import KeepCopy, Membership
from ..protocol.outbox import NEVER, Outbox
from ..table.links import Key
from ..table.value import Table

COPIES = 3
"""With so many in its view, a table survives the loss of any one."""
MOST_SPARES = 16

_SWEEP_MS, _STALLED_SWEEP_MS = 1_000, 250
_ASKING_MS = 1_200
"""A seat that has lost its host asks every member twice a second."""
_GO_ON_MS = 2_000
"""A machine waits this long for its quorum, and again for each that comes before it in the view."""
_UNWANTED_MS = 10_000
_SURPLUS_MS = 1_500
"""Spares step out this far apart, the last in the view first, so that not too many do."""


class Keeper:
    """Sweeps a node's tables once a second, and more often while one has no quorum."""

    def __init__(
        self,
        node: Node,
        directory: Directory,
        out: Outbox,
        random: Random,
        moderator: Moderator | None,
    ) -> None:
        self.is_stuck = self.lacks_spares = False
        """Whether any table has no quorum; whether any that we host has too few copies."""
        self._node, self._directory, self._out = node, directory, out
        self._random, self._moderator = random, moderator
        self._sweep_ms = 0
        self._played: set[str] = set()
        """The ids of the tables at which somebody plays through this process."""
        self._lobbies: set[str] = set()
        """Those at which nobody here has seen a deal, though we may have stored one."""
        self._surplus_since_ms: dict[str, int] = {}

    def hurry(self) -> None:
        self._sweep_ms = 0

    def take_spare(self, table: Table, now_ms: int) -> None:
        """A headless host takes none, since its operator answers for all that it hosts."""
        spares = self._node.tables.keys() - self._played
        if not self._moderator and len(spares) < MOST_SPARES and table.id not in self._node.tables:
            self._keep(table, now_ms)

    def is_due(self, now_ms: int) -> bool:
        return now_ms >= self._sweep_ms or self._node.has_stalled

    @property
    def wake_ms(self) -> int:
        return self._sweep_ms

    def sweep(
        self, seen: Sequence[Table], player_at: str | None, evening_id: str, now_ms: int
    ) -> None:
        """`seen` has what each person here last saw. `Member` keeps our own player's table."""
        node = self._node
        for table in seen:
            if table.id != player_at:
                self._keep(table, now_ms)
        self._played = {node.latest_fork_of(table.id) for table in seen}
        self._played |= {player_at} if player_at else set()
        self._lobbies = {t.id for t in seen} - {t.id for t in seen if t.phase is not Phase.LOBBY}
        node.has_stalled = self.lacks_spares = False
        surplus_since_ms, self._surplus_since_ms = self._surplus_since_ms, {}
        for table_id, local in list(node.tables.items()):
            if local.is_retiring:
                continue
            if membership := self._way_out(local, surplus_since_ms.get(table_id, now_ms), now_ms):
                node.retire(table_id, membership, now_ms)
            elif local.stuck_ms is not None:
                if self._is_to_go_on(local, player_at, now_ms - local.stuck_ms, now_ms):
                    self._directory.doubt(table_id)  # Or its last listing would draw players back.
                    node.go_on(table_id, now_ms)
            elif local.host and len(local.replica.table.view) < copies_for(local.host.table):
                self._invite_spares(local.host.table, evening_id)
        self.is_stuck = any(local.stuck_ms is not None for local in node.tables.values())
        self._sweep_ms = now_ms + (_STALLED_SWEEP_MS if self.is_stuck else _SWEEP_MS)

    def _keep(self, table: Table, now_ms: int) -> None:
        """A headless host leads the tables that it opened, or has no part in them."""
        node = self._node
        if not (node.is_stopping or table.headless == node.key or node.has_moved_on_from(table)):
            node.keep(table, now_ms)

    def _invite_spares(self, table: Table, evening_id: str) -> None:
        self.lacks_spares = True
        open_machines = [
            address
            for address, answer in sorted(self._directory.answers().items())
            if not (answer.headless or table.seat(answer.key) or answer.key in table.view)
            if answer.evening and answer.evening.evening_id == evening_id
        ]
        count = min(len(open_machines), max(0, COPIES - len(table.view)))
        for address in self._random.sample(open_machines, count):
            self._out.send(address, KeepCopy(table))

    # Going on without a quorum

    def _is_to_go_on(
        self, local: LocalTable, player_at: str | None, stuck_ms: int, now_ms: int
    ) -> bool:
        table, me = local.replica.table, self._node.key
        if local.is_asked_to_go_on:
            return True
        askers = {key for key, at_ms in local.askers.items() if now_ms - at_ms < _ASKING_MS}
        askers -= set(local.replica.waiting_for)  # If one of those is back, so is our quorum soon.
        askers |= {me} if table.id == player_at else set()
        if table.phase is Phase.LOBBY or table.id in self._lobbies:  # There is nothing to lose.
            is_wanted = bool(askers) or table.id in self._played or table.headless == me
            return is_wanted and (table.host == me or stuck_ms >= _GO_ON_MS)
        running = [key for key in table.view if key not in local.replica.waiting_for]
        running += sorted({me, *(key for key in askers if key in table.peers)}.difference(running))
        is_due = stuck_ms >= _GO_ON_MS * (1 + running.index(me))
        is_most = is_due and are_most_of_its_people(askers, table)
        return is_most and table.id not in self._directory.forked_ids()

    # Letting go

    def _way_out(self, local: LocalTable, surplus_since_ms: int, now_ms: int) -> Membership | None:
        """How to leave a table, if it no longer needs us. Only `LEFT` can close it."""
        table, me = local.replica.table, self._node.key
        if self._moderator and table.headless == me:
            return Membership.LEFT if _is_finished_with(local, self._moderator, now_ms) else None
        if table.id in self._played:
            return None
        is_stuck = local.stuck_ms is not None
        if (is_stuck or not table.awake) and table.id in self._directory.forked_ids():
            return Membership.MOVED_ON
        if local.stuck_ms is not None:
            asked_ms = max([local.stuck_ms, *local.askers.values()])
            return Membership.AWAY if now_ms - asked_ms >= _UNWANTED_MS else None
        if (unused_ms := deserted_ms(local, now_ms)) >= referee.GONE_AFTER_MS:
            return Membership.LEFT if unused_ms == NEVER else Membership.AWAY
        if me in table.view and len(table.view) > copies_for(table):
            self._surplus_since_ms[table.id] = surplus_since_ms
            turn = len(table.view) - table.view.index(me)
            return Membership.AWAY if now_ms - surplus_since_ms >= turn * _SURPLUS_MS else None
        return None


def copies_for(table: Table) -> int:
    """How many machines should keep a table. A peer's own lobby is soon made again."""
    players = sum(not seat.hosted for seat in table.seats)
    has_much_to_lose = table.has_guests or (table.in_game and players >= FEWEST_PLAYERS)
    return COPIES if has_much_to_lose and table.host != table.headless else 1


def are_most_of_its_people(keys: Collection[Key], table: Table) -> bool:
    """Whether they are more than half of those who were awake at the table, or are back (G4)."""
    awake = table.awake
    people = [s.key for s in table.seats if not s.bot and (s in awake or s.key in keys)]
    return 2 * sum(key in keys for key in people) > len(people)


def deserted_ms(local: LocalTable, now_ms: int) -> int:
    """How long it is since a player was at the table. With no seats, it is for ever."""
    table, clock_ms = local.replica.table, local.replica.clock(now_ms)
    if local.stuck_ms is not None:
        return now_ms - local.stuck_ms
    if local.replica.host is None or (local.host and local.host.joining):
        return 0
    if table.reserved and clock_ms < 2 * ARRIVAL_MS:
        return 0
    people = [seat for seat in table.seats if not seat.hosted]
    return min((0 if s.away_ms is None else clock_ms - s.away_ms for s in people), default=NEVER)


def _is_finished_with(local: LocalTable, moderator: Moderator, now_ms: int) -> bool:
    """Whether a headless host is to close a table of its own. It frees even a deserted game."""
    table = local.replica.table
    if moderator.is_telling(table, local.replica.clock(now_ms)):
        return False
    if moderator.is_closing(table):
        return local.stuck_ms is not None or not table.seats
    return deserted_ms(local, now_ms) >= referee.GONE_AFTER_MS
