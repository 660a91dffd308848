"""A seat with no vote, as a `Client`, a bot or an ssh guest has."""

from ...game.rules import Error
from ...words import Text, Why
from ..discovery.directory import Sighting
from ..discovery.matchmaking import table_to_join
from ..discovery.resume import Past, Resumer, StartAfresh, TakeSeat
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..evening.tournament import under_way
from ..protocol.messages import ANY_TABLE, GoOn, Message, Stalled
from ..protocol.outbox import NEVER, Changed, Notice, Shown
from ..table.actions import Leave
from ..table.links import Key, Link
from ..table.moderation import is_final
from ..table.value import DONE, Outcome, Table
from .host_search import PING_MS
from .participant import JoinFailed, Participant, SeatLost
from .seeker import LOOK_AGAIN_MS, Plan

_SEARCH_MS = 3_000
_LEAVE_MS = 1_000
_LOST_MS = 30_000
_STRANDED_MS = 5_000
"""A person whose table has had no host for this long, and no game to lose, sits elsewhere."""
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
        in_person: bool = False,
        evening: Evening | None = None,
    ) -> None:
        """A person has the plan's address only as a way in. A program means that very table.

        A guest is given the `evening` of the process that serves them, which keeps it up to date.
        """
        super().__init__(key, plan._replace(is_person=in_person), counter, evening)
        self._evening_changes = self.evening.changes
        self.uses_beacons = plan.address is None
        self._way_in = plan.address if in_person else None
        self._resumer = Resumer(key, self.directory, Past(), plan.table_name) if in_person else None
        self._when_none_found: Outcome | None = None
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
        super().browse(now_ms)
        if not (self.plan.is_person or self._sharing):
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

    def move(self, sighting: Sighting | None, now_ms: int) -> None:
        if self.table:
            self.session.quit(now_ms)
            self.seeker.avoid_this_table(now_ms)
        self.seeker.plan = self.plan._replace(table_name=None, address=None)
        if sighting:
            self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=True)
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

    def _forget_a_stall_that_is_over(self, now_ms: int) -> None:
        if self._stall and (
            now_ms - self._stall[2] > _STALLED_MS or not self.session.search.is_lost(now_ms)
        ):
            self._stall = self._asked_to_go_on = None
            self.out.events.append(Changed())

    def _take_events(self, now_ms: int) -> None:
        for event in self._seat_events(now_ms):
            match event:
                case Shown():
                    self.out.events.append(event)
                case JoinFailed(outcome) | SeatLost(outcome) if is_final(outcome):
                    self._end(outcome)
                case JoinFailed(outcome) if self._way_in and Why.NO_TABLE_HERE.is_given_by(
                    outcome.why
                ):
                    # The hosts that our way in knows of may not have answered us yet.
                    self._when_none_found = outcome
                    self.seeker.plan = self.plan._replace(address=None)
                    self.seeker.seek(now_ms)
                case JoinFailed(outcome):
                    takes_any = self.plan.is_person and outcome.error is Error.FULL
                    # An entrant sat somewhere before this process, and has a heat to wait for.
                    self.seeker.has_sat |= takes_any and self.entrant.is_in
                    has_another = takes_any and self.seeker.join_another(now_ms)
                    if not (has_another or self.seeker.try_elsewhere(outcome, now_ms)):
                        self._end(outcome)
                case SeatLost(outcome) if self._waits_for_the_tournament:
                    self.session.abandon(outcome)
                    self.seeker.seek(now_ms)
                case SeatLost(outcome):
                    self._end(outcome)

    @property
    def _waits_for_the_tournament(self) -> bool:
        """A table closes when its peers go to their heats. Its guests then look for another."""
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
        silence_ms = self.session.search.silence_ms(now_ms)
        # A person can see that the host is missing, and choose. A program has to be told.
        if silence_ms > _LOST_MS and not self.plan.is_person:
            self._end(Outcome.refusal(Error.UNREACHABLE, Why.NO_HOST(seconds=_LOST_MS // 1000)))
        elif silence_ms > _STRANDED_MS and self.plan.is_person and not self._stall:
            self._sit_elsewhere(now_ms)
        return NEVER

    def _sit_elsewhere(self, now_ms: int) -> None:
        if (table := self.table) is None or table.in_game or self.entrant.is_due_at(table):
            return
        self.directory.wants_listings = True
        others = [seen for seen in self.directory.tables() if seen.listing.id != table.id]
        if best := table_to_join(others, self.key, None):
            why = Why.TABLE_CLOSED(table=table.name)
            self.session.abandon(Outcome.refusal(Error.UNREACHABLE, why))
            self.move(best, now_ms)
            self.out.events.append(Notice(why))

    def _seek(self, waited_ms: int, now_ms: int) -> None:
        address = self.plan.address
        found = self._resumer.decide(address, False, waited_ms) if self._resumer else StartAfresh()
        if found is None:
            return
        self._resumer = None
        if isinstance(found, TakeSeat):
            self._take_kept_seat(found.sighting, now_ms)
        elif address:
            self.seeker.join(ANY_TABLE, address, now_ms, chosen=True)
        elif self.seeker.join_best(now_ms, chosen=True) or self._waits_for_the_tournament:
            return
        elif waited_ms >= _SEARCH_MS:
            why = self.directory.firewall_advice() or Why.NO_TABLE_FOUND()
            self._end(self._when_none_found or Outcome.refusal(Error.UNREACHABLE, why))

    def _look_around(self, now_ms: int) -> int:
        if not (self.uses_beacons or self._way_in):
            return NEVER
        self.directory.ask_through(self._way_in, now_ms)
        return min(
            self.directory.step(now_ms), self._sharing.step(now_ms) if self._sharing else NEVER
        )
