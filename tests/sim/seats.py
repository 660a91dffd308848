"""Checks the rules by which tables are kept and guests seated, against what really happened.

The rules and their numbers are those of `pivitnet/core/roles/keeper.py`.
"""

from collections import defaultdict

from pivitnet.core.protocol.messages import GoOn, Ping, Published, Request
from pivitnet.core.protocol.outbox import Shown
from pivitnet.core.table.actions import Join

from .evenings import require
from .story import summary

_ASKING_MS = 1_500
_SETTLING_MS = 90_000
"""It outlasts the minute for which a seat is kept for someone who is away."""


class SeatRules:
    def __init__(self, world):
        self._world = world
        self._published = defaultdict(dict)
        """By origin and id: the newest value that any host has published."""
        self._asked_ms = defaultdict(dict)
        """By server and table id: when each key that was awake last asked it for that table."""
        self._by_hand, self._excused = set(), set()
        self._last_shown = {}
        self._bound_for_a_heat = set()
        """Who has asked for their seat at a heat since they last sat. A split may keep them out."""
        self._has_seen_a_deal = {}
        """By laptop and table id, once anyone who plays through it has seen that table."""

    def note_going_on(self, table_id):
        self._by_hand.add(table_id)

    def excuse(self, key):
        """Its player has left, or has nothing left by which to know of their game."""
        self._excused.add(key)

    def note_arrival(self, process, sender, message):
        if type(message) is GoOn:
            self.note_going_on(message.table_id)
        elif type(message) is Request or (type(message) is Ping and not message.is_asleep):
            self._asked_ms[process, message.table_id][sender] = process.now_ms()

    def check_turn(self, process, out):
        for _, message in out.publications:
            if type(message) is Published:
                table = message.table
                before = self._published[table.origin].get(table.id)
                if before is None and table.fork:
                    self._check_fork(process, table)
                if before is None or before.version < table.version:
                    self._published[table.origin][table.id] = table
                    self._check_nothing_is_dropped(before or table, table)
        for _, message in out.sends:
            is_join = type(message) is Request and type(message.action) is Join
            if is_join and self._is_reserved_for(process.key, message.table_id):
                self._bound_for_a_heat.add(process.key)
        for event in out.events:
            if type(event) is Shown:
                seen = process.laptop, event.table.id
                self._has_seen_a_deal[seen] = self._has_seen_a_deal.get(seen) or event.table.deals

    def check_move(self, phone, table):
        """A phone is shown its seat at this table."""
        before, self._last_shown[phone.key] = self._last_shown.get(phone.key), table
        is_for_a_heat = phone.key in self._bound_for_a_heat or table.reserved
        self._bound_for_a_heat.discard(phone.key)
        if before is None or before.origin == table.origin or not before.in_game:
            return
        forks = self._published[before.origin].values()
        could_go_on = all(
            t.seat(phone.key) and t.in_game and t.game_id == before.game_id for t in forks
        )
        has_cause = phone.key in self._excused or is_for_a_heat or before.reserved
        require(
            "G3", has_cause or not could_go_on, f"{phone.name} was moved from {summary(before)}"
        )

    def check_at_rest(self):
        world, began_ms = self._world, self._world.now_ms
        while fault := next(self._faults(), None):
            require(fault[0], world.now_ms - began_ms < _SETTLING_MS, fault[1])
            world.run(250)

    def _is_reserved_for(self, key, table_id):
        tables = (forks[table_id] for forks in self._published.values() if table_id in forks)
        return any(table.reserved and key in table.reserved.keys for table in tables)

    def _check_fork(self, process, fork):
        parent = self._published[fork.origin].get(fork.fork.table_id)
        is_unseen = not self._has_seen_a_deal.get((process, fork.fork.table_id), True)
        if is_unseen or not fork.in_game or fork.fork.table_id in self._by_hand or parent is None:
            return
        stored = process.records[parent.id].table
        asked_ms, now_ms = self._asked_ms[process, parent.id], process.now_ms()
        here = {key for key, ms in asked_ms.items() if now_ms - ms < _ASKING_MS} | {process.key}
        people = [
            s for s in stored.seats if not s.bot and (s.key in here or not (s.away or s.asleep))
        ]
        count = sum(seat.key in here for seat in people)
        require(
            "G4", 2 * count > len(people), f"{process.name} went on with {count} of {len(people)}"
        )

    def _check_nothing_is_dropped(self, before, table):
        is_a_laptops = table.headless is None and table.in_game
        is_closed_on_guests = is_a_laptops and not table.view and table.has_guests
        require("G2", not is_closed_on_guests, f"a game was closed, in {summary(table)}")
        forks = self._published[table.origin]
        is_ordinary = before.in_game and table.in_game and len(forks) == 1 and not table.reserved
        for seat in before.present if is_ordinary and not self._world.has_heats else ():
            is_dropped = seat.guest and not table.seat(seat.key) and seat.key not in self._excused
            is_shown = (shown := self._last_shown.get(seat.key)) and shown.origin == table.origin
            require(
                "G3", not (is_dropped and is_shown and shown.in_game), f"{seat.name} lost a seat"
            )

    def _faults(self):
        """What is not yet as it should be, once nothing more goes wrong."""
        servers = [server for server in self._world.servers if server.awake]
        hosted = [host.table for server in servers for host in server.machine.node.hosts()]
        laptops = [server for server in servers if server.kind == "peer"]
        for phone in (phone for phone in self._world.phones if not phone.has_left):
            seats = [t for t in hosted if (seat := t.seat(phone.key)) and not seat.away]
            table = phone.awake and phone.machine.seat and phone.table
            if not table or [t.id for t in seats] != [table.id]:
                yield "G1", f"{phone.name} has seats at {[t.name for t in seats]}"
            elif phone.server.key not in table.view and phone.server.key != table.headless:
                yield "G2", f"{phone.server.name} does not keep the table of {phone.name}"
            elif table.host != table.headless and len(table.view) < _copies_due(table, laptops):
                yield "G2", f"too few machines keep {summary(table)}"
            elif self._world.has_heats and _is_needlessly_alone(table, hosted):
                yield "G1", f"{phone.name} is left alone at {summary(table)}"


def _copies_due(table, laptops):
    """A laptop whose own seat is away cannot be a spare: to be in the view is to be at the seat."""
    away = {seat.key for seat in table.seats if seat.away}
    return min(3, sum(laptop.key not in away for laptop in laptops))


def _is_needlessly_alone(table, hosted):
    others = [t for t in hosted if t.id != table.id and t.present and not (t.in_game or t.reserved)]
    return len(table.present) == 1 and not table.in_game and any(other.room for other in others)
