"""A seat's unanswered requests, and the counter by which each takes effect once."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ...game.rules import Error
from ...words import Why
from ..protocol.outbox import Answered, Event
from ..table.actions import Action, Cumulative, Join
from ..table.value import Outcome, Seat, Table

_STRIDE = 1_000
"""A guest's earlier server may have a request in flight, whose counter ours must not share."""


@dataclass
class Pending:
    ticket: int
    action: Action
    deal: int | None
    pressed_ms: int | None
    counter: int = 0
    """The counter is 0 until the request is first sent."""
    send_ms: int = 0
    first_sent_ms: int | None = None
    """When it went to the present host.

    This is None after a repeat, when an answer could be to either.
    """
    sent_to: str | None = None
    """The origin of the table that may have applied it."""


class Requests:
    """A seat's requests wait in the order in which they were made.

    Only the first is ever in flight.

    A request gets the seat's next counter, and is finished only when a committed value shows that
    counter. So an answer never comes before the state that it describes, and a request that is
    repeated to a new host takes effect once.
    """

    def __init__(self, counter: int, tell: Callable[[Event], None]) -> None:
        self.is_seat_shared = False
        """Whether another process with our key has made a request since we last did."""
        self._counter, self._tell = counter, tell
        self._waiting: deque[Pending] = deque()
        self._tickets = 0
        self._has_counted = self._has_ever_counted = False
        """Whether a request of ours has been applied: at this table; at any."""

    @property
    def first(self) -> Pending | None:
        return self._waiting[0] if self._waiting else None

    @property
    def is_joining(self) -> bool:
        return bool(self._waiting) and isinstance(self._waiting[0].action, Join)

    def add(self, action: Action, deal: int | None, pressed_ms: int | None) -> int:
        """Queue a request, and return its ticket."""
        self._tickets += 1
        self._waiting.append(Pending(self._tickets, action, deal, pressed_ms))
        return self._tickets

    def add_join(self, join: Join) -> int:
        """Put a join first. The other requests are then made afresh at the new table."""
        ticket = self.add(join, None, None)
        self._waiting.rotate()
        for waiting in self._waiting:
            waiting.counter, waiting.deal, waiting.pressed_ms = 0, None, None
        return ticket

    def turn_to_another_table(self) -> None:
        if self.is_joining:
            self._waiting.popleft()
        self.is_seat_shared = self._has_counted = False

    def next_counter(self) -> int:
        self._counter += 1
        return self._counter

    def count_past(self, spent: int) -> None:
        self._counter = max(self._counter, spent)

    def count_on_from(self, spent: int) -> None:
        """Another run of ours has counted further, so the first request needs a new counter.

        If that run came before us, the request was never applied. Otherwise it may have been.
        """
        first = self._waiting[0]
        self._counter = max(self._counter, spent + _STRIDE * bool(first.counter))
        first.counter, first.sent_to = 0, first.sent_to if self._has_ever_counted else None

    def follow(self, table: Table, seat: Seat) -> None:
        """Take a committed value, which may show that the first request has been applied."""
        self.is_seat_shared |= self._has_counted and seat.counter > self._counter
        self._counter = max(self._counter, seat.counter)
        if (first := self.first) is None:
            return
        if first.counter < seat.counter:
            self.count_on_from(self._counter)
        elif first.counter == seat.counter != 0:
            self._has_counted = self._has_ever_counted = True
            self.finish(seat.outcome)

    def refuse_unsendable(self, table: Table) -> None:
        while (first := self.first) and (refusal := _refusal(first, table)):
            self.finish(refusal)

    def finish(self, outcome: Outcome) -> None:
        self._tell(Answered(self._waiting.popleft().ticket, outcome))


def _refusal(asked: Pending, table: Table) -> Outcome | None:
    # A fork may hold a request that was never answered. Joining it has spent the counter that would
    # have shown so.
    if not asked.counter and asked.sent_to == table.origin and isinstance(asked.action, Cumulative):
        return Outcome.refusal(Error.UNREACHABLE, Why.ANSWER_LOST())
    return None
