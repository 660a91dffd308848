"""A seat with no vote, as a `Client` or a bot has. A `Guest` builds on it."""

from ...game.rules import Error
from ...words import Text, Why
from ..discovery.directory import BEACON_MS, Directory, Sighting
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..evening.tournament import openers_of, under_way
from ..protocol.messages import ANY_TABLE, GoOn, Message, Stalled
from ..protocol.outbox import NEVER, Changed, Shown
from ..table.actions import Leave
from ..table.links import Address, Key, Link
from ..table.moderation import is_final
from ..table.value import DONE, Outcome, Table
from .host_search import PING_MS
from .participant import JoinFailed, Participant, SeatLost
from .seeker import LOOK_AGAIN_MS, Plan

_SEARCH_MS = 3_000
_LEAVE_MS = 1_000
_LOST_MS = 30_000
_STALLED_MS = 2 * PING_MS
"""A peer repeats that its table has stalled at every ping, so older word of it no longer holds."""


class Player(Participant):
    """Holds a seat and nothing else: it stores no table, never hosts, and ends with its seat."""

    def __init__(
        self,
        key: Key,
        plan: Plan,
        counter: int = 0,
        *,
        evening: Evening | None = None,
        directory: Directory | None = None,
    ) -> None:
        super().__init__(key, plan, counter, evening, directory)
        self._evening_changes = self.evening.changes
        self.uses_beacons = plan.address is None
        self._way_in: Address | None = None
        self._typed_address = plan.address
        self._sharing: Sharing | None = None
        """A program follows the evening only once it wants to know of other tables."""
        self._stall: tuple[Link, Stalled, int] | None = None
        """The last peer to say that our table has stalled, what it said, and when."""
        self._asked_to_go_on: Link | None = None

    @property
    def table(self) -> Table | None:
        return self.session.table

    @property
    def waiting_for(self) -> tuple[Text, ...]:
        return self._stall[1].waiting_for if self._stall else ()

    def browse(self, now_ms: int) -> None:
        if not self._sharing:
            self._way_in, self._sharing = self._typed_address, Sharing(self.evening, self.out)

    def go_on(self, now_ms: int) -> bool:
        """Only one peer is asked, or each would make a fork of its own."""
        if self._stall:
            self._asked_to_go_on = self._stall[0]
        return self._stall is not None

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if isinstance(message, Stalled) and message.table_id == self.session.table_id:
            if message.waiting_for != self.waiting_for:
                self.out.events.append(Changed())
            self._stall = link, message, now_ms
            if link == self._asked_to_go_on:
                self.out.send(link, GoOn(message.table_id))
        elif self._sharing:
            self._sharing.receive(link, message, now_ms)
        super().receive(link, sender, message, now_ms)

    def move(self, sighting: Sighting | None, now_ms: int, *, chosen: bool = True) -> None:
        self._give_up_the_seat(now_ms)
        if sighting:
            self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=chosen)
        else:
            self.seeker.seek(now_ms)

    def leave(self, now_ms: int, *, for_good: bool = True) -> None:
        if self._begin_leaving(now_ms + _LEAVE_MS, for_good) and for_good and self.seat:
            self.session.ask(Leave(), now_ms)

    def step(self, now_ms: int) -> int:
        if self.ended:
            return NEVER
        self._take_events(now_ms)
        self._forget_a_stall_that_is_over(now_ms)
        self._follow_the_evening(now_ms)
        if self._evening_changes != self.evening.changes:
            self._evening_changes = self.evening.changes
            self.out.events.append(Changed())
        wake_ms = min(self._steer(now_ms), self._look_around(now_ms), self.session.step(now_ms))
        self._take_events(now_ms)
        return wake_ms

    def _give_up_the_seat(self, now_ms: int) -> None:
        if self.table:
            self.session.quit(now_ms)
            self.seeker.avoid_this_table(now_ms)
        self.seeker.plan = self.plan._replace(table_name=None, address=None)

    def _forget_a_stall_that_is_over(self, now_ms: int) -> None:
        search = self.session.search
        has_a_host = search.host is not None and not search.is_lost(now_ms)
        if self._stall and (has_a_host or now_ms - self._stall[2] > _STALLED_MS):
            self._stall = self._asked_to_go_on = None
            self.out.events.append(Changed())

    def _take_events(self, now_ms: int) -> None:
        for event in self._seat_events(now_ms):
            match event:
                case Shown():
                    self.out.events.append(event)
                case JoinFailed(outcome) | SeatLost(outcome) if is_final(outcome):
                    self._end(outcome)
                case JoinFailed(outcome):
                    if not self.seeker.try_elsewhere(outcome, now_ms):
                        self._end(outcome)
                case SeatLost(outcome) if self._waits_for_the_tournament:
                    self.session.abandon(outcome)
                    self.seeker.seek(now_ms)
                case SeatLost(outcome):
                    self._end(outcome)

    @property
    def _waits_for_the_tournament(self) -> bool:
        """A table may close when its players go to their heats. We then look for another."""
        return self.seeker.has_sat and under_way(self.evening) is not None

    def _steer(self, now_ms: int) -> int:
        if self._leaving_until_ms is not None:
            if now_ms >= self._leaving_until_ms or not self.session.busy:
                self._end(DONE)
            return self._leaving_until_ms
        if self.seeker.seeking_since_ms is not None and not self.session.is_quitting(now_ms):
            self._seek(now_ms - self.seeker.seeking_since_ms, now_ms)
        if self.seeker.is_busy:
            return now_ms + LOOK_AGAIN_MS
        if self.session.search.silence_ms(now_ms) > _LOST_MS:
            self._end(Outcome.refusal(Error.UNREACHABLE, Why.NO_HOST(seconds=_LOST_MS // 1000)))
        return NEVER

    def _seek(self, waited_ms: int, now_ms: int) -> None:
        if address := self.plan.address:
            self.seeker.join(ANY_TABLE, address, now_ms, chosen=True)
        elif self.seeker.join_best(now_ms, chosen=True) or self._waits_for_the_tournament:
            return
        elif waited_ms >= _SEARCH_MS:
            why = self.directory.firewall_advice() or Why.NO_TABLE_FOUND()
            self._end(Outcome.refusal(Error.UNREACHABLE, why))

    def _look_around(self, now_ms: int) -> int:
        if not (self.uses_beacons or self._way_in):
            return NEVER
        self.directory.ask_through(self._way_in, now_ms)
        self.directory.ask(openers_of(self.evening, self.key), now_ms, BEACON_MS // 2)
        return min(
            self.directory.step(now_ms), self._sharing.step(now_ms) if self._sharing else NEVER
        )
