"""What every front end drives: someone who finds a table and sits at it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from ...game.rules import Error
from ...words import Reason, Text, Why
from ..discovery.directory import Directory, Sighting
from ..evening.evening import Evening
from ..hosting.referee import would_change
from ..protocol.messages import Beacon, Listings, Message
from ..protocol.outbox import Answered, Ended, Event, Notice, Outbox, Shown
from ..table.actions import Action, GiveUp, Release
from ..table.links import Address, Key, Link
from ..table.moderation import in_force, removal_of
from ..table.value import Outcome, Seat, Table
from .entrant import Entrant, GoTo, LeaveTable, OpenTable, ReleaseTable
from .seeker import Plan, Seeker
from .session import Session

_BROWSE_MS = 60_000


@dataclass(frozen=True)
class JoinFailed:
    outcome: Outcome


@dataclass(frozen=True)
class SeatLost:
    outcome: Outcome


SeatEvent = Shown | JoinFailed | SeatLost


class Participant(ABC):
    """The parts that a `Player` and a `Peer` both have, and the interface that they share.

    A `Directory` knows the tables, a `Seeker` gets a seat at one, and a `Session` plays from it.
    What happens to the seat comes out of `_seat_events`, and each role answers in its own way.
    """

    can_open = False
    """Whether it could host a new table."""

    def __init__(self, key: Key, plan: Plan, counter: int, evening: Evening | None) -> None:
        self.key, self.out, self.evening = key, Outbox(), evening or Evening()
        self._session_events: list[Event] = []
        self.directory = Directory(key, self.out)
        self.session = Session(key, counter, self.out, self._session_events.append)
        self.seeker = Seeker(plan, self.session, self.directory)
        self.entrant = Entrant(key, self.evening, self.directory)
        self.ended = False
        self.resumed = False
        """Whether we went back to an unfinished game."""
        self._browsing_until_ms = 0
        self._last_seen: Table | None = None
        self._is_muted = False
        self._leaving_until_ms: int | None = None

    @property
    def plan(self) -> Plan:
        return self.seeker.plan

    @property
    def seat(self) -> Seat | None:
        return self.table and self.table.seat(self.key)

    @property
    def is_leaving(self) -> bool:
        return self._leaving_until_ms is not None

    @property
    @abstractmethod
    def table(self) -> Table | None:
        """The newest value that our player has been shown."""

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where this process serves, best first."""
        return ()

    @property
    def host_address(self) -> Address | None:
        """Where others can join our table. We may be behind a firewall, but its host is not."""
        link, table = self.session.search.host, self.table
        if isinstance(link, Address) and not link.is_loopback:
            return link
        listed = table.peers[table.host].addresses if table and table.host else ()
        return listed[0] if listed else None

    @property
    def ssh_address(self) -> Address | None:
        """Where our table's host takes guests, if it does."""
        address, table = self.host_address, self.table
        port = table and table.host and self.directory.ssh_port(table.host)
        return Address(address.ip, port) if address and port else None

    @property
    def waiting_for(self) -> tuple[Text, ...]:
        """The peers without whom the table cannot go on."""
        return ()

    @property
    def offer(self) -> Sighting | None:
        """A fork of our table that has kept a seat for us."""
        return None

    @property
    def network_advice(self) -> Reason | None:
        """What keeps us from other players, and what to do: open a port, or upgrade a machine."""
        return None

    def ask(self, action: Action, now_ms: int) -> int:
        return self.session.ask(action, now_ms)

    def enter(self) -> None:
        """Enter the party's tournament. Raises `Refused` if there is none to enter."""
        self.entrant.enter(self.plan.name, self._hosting_addresses)

    def browse(self, now_ms: int) -> None:
        """Keep the directory fresh for a while, even in mid-game."""
        self._browsing_until_ms, self.directory.wants_listings = now_ms + _BROWSE_MS, True

    def go_on(self, now_ms: int) -> bool:
        """Go on without the missing peers, or take up the offer. False if there is neither."""
        return False

    @abstractmethod
    def move(self, sighting: Sighting | None, now_ms: int) -> None:
        """Leave this table for good, for another or, if we can open one, for a new one."""

    @abstractmethod
    def leave(self, now_ms: int, *, for_good: bool = True) -> None:
        """Stop, and soon. Unless it is for good, the seat is kept. `Ended` follows."""

    @abstractmethod
    def step(self, now_ms: int) -> int: ...

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if isinstance(message, Beacon | Listings):
            self.directory.receive(link, message, now_ms)
        elif sender is None:
            self.session.receive(link, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        self.session.on_refused(address, now_ms)

    @property
    def _hosting_addresses(self) -> tuple[Address, ...]:
        return () if self.directory.reachability.unreachable_from else self.addresses

    def _follow_the_evening(self, now_ms: int) -> None:
        if self.plan.is_person and not self.is_leaving:
            self.evening.room.see(self.key)
        if self.is_leaving or self.evening.tournament is None:
            self._sit_out(None, now_ms)
            return
        session, entrant = self.session, self.entrant
        table = session.table if session.table and session.table.seat(self.key) else None
        entrant.keep_entry_true(
            self.plan.name,
            self._hosting_addresses,
            bool(table) and not session.search.is_lost(now_ms),
        )
        self.directory.wants_listings |= entrant.is_in
        self._sit_out(table if entrant.only_hosts(table) else None, now_ms)
        if news := entrant.news(table):
            self.out.events.append(Notice(news))
        if self.seeker.is_joining or not self.seeker.has_sat:
            return
        match entrant.duty(table, now_ms):
            case GoTo(sighting):
                self._give_up_requests()
                self.move(sighting, now_ms)
            case OpenTable() as duty:
                self._give_up_requests()
                self._open_for_a_heat(duty, now_ms)
            case ReleaseTable(ticket) if not session.busy:
                session.ask(Release(ticket), now_ms)
            case LeaveTable():
                self._give_up_requests()
                self.move(None, now_ms)

    def _sit_out(self, table: Table | None, now_ms: int) -> None:
        """At this table, if any, we keep a seat without playing from it."""
        session, seat = self.session, table and table.seat(self.key)
        session.sit_out(table is not None)
        if table and seat and not session.busy and would_change(table, seat, GiveUp()):
            session.ask(GiveUp(), now_ms)

    def _give_up_requests(self) -> None:
        """A claim, or being ready, was meant for the table that we are leaving."""
        self.session.abandon(Outcome.refusal(Error.NOT_NOW, Why.MOVED_FOR_A_HEAT()))

    def _open_for_a_heat(self, duty: OpenTable, now_ms: int) -> None:  # noqa: B027
        """Open a heat's table. Only a role that `can_open` is ever asked to."""

    def _take_kept_seat(self, sighting: Sighting, now_ms: int) -> None:
        self.resumed = True
        self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=False)

    def _seat_events(self, now_ms: int) -> Iterator[SeatEvent]:
        """What has happened to our seat. The session's other events go to the front end."""
        while self._session_events:
            event = self._session_events.pop(0)
            if isinstance(event, Answered) and self.seeker.take_answer(event):
                if event.outcome.error:
                    yield JoinFailed(event.outcome)
            elif isinstance(event, Shown):
                self.seeker.has_sat = True
                if self.plan.is_person:  # A program's host sees every round that it does.
                    self.evening.note(self._last_seen, event.table)
                elif self._last_seen and self._last_seen.id == event.table.id:
                    self._follow_a_programs_name(self._last_seen, event.table)
                self._last_seen = event.table
                if not self.is_leaving and event.table.id == self.session.table_id:
                    yield from self._seat_at(event.table)
            else:
                self.out.events.append(event)
        if self.seeker.times_out(now_ms):
            yield JoinFailed(Outcome.refusal(Error.UNREACHABLE, Why.JOIN_UNANSWERED()))

    def _seat_at(self, table: Table) -> Iterator[SeatEvent]:
        if not self.seeker.is_joining and (removal := removal_of(table, self.key)):
            yield SeatLost(removal)
        elif table.host is None:
            yield SeatLost(Outcome.refusal(Error.UNREACHABLE, Why.TABLE_CLOSED(table=table.name)))
        elif seat := table.seat(self.key):
            self.seeker.on_seated()
            if seat.own_name and seat.own_name != self.plan.name:
                self._take_name(seat.own_name)
            if table.moderation or self._is_muted:
                self._follow_mute(table)
            yield Shown(table)
        elif not self.seeker.is_joining:
            yield SeatLost(Outcome.refusal(Error.NO_SEAT, Why.SEAT_GIVEN_UP(table=table.name)))

    def _follow_mute(self, table: Table) -> None:
        if (is_muted := self.key in in_force(table).muted) != self._is_muted:
            self._is_muted = is_muted
            self.out.events.append(Notice(Why.MUTED() if is_muted else Why.UNMUTED()))

    def _follow_a_programs_name(self, before: Table, table: Table) -> None:
        """Nobody relabels a program, so a new name is one that it chose."""
        was, seat = before.seat(self.key), table.seat(self.key)
        if was and seat and was.name != seat.name:
            self._take_name(seat.name)

    def _take_name(self, name: str) -> None:
        """A name that the player chose at one table goes on to others."""
        self.seeker.plan = self.plan._replace(name=name)

    def _begin_leaving(self, until_ms: int, for_good: bool) -> bool:
        """Start to leave, or return False if we are leaving already."""
        if self.is_leaving or self.ended:
            return False
        if for_good:
            self.entrant.withdraw()
        self.seeker.stop()
        self.session.abandon(Outcome.refusal(Error.UNREACHABLE, Why.LEFT_UNANSWERED()))
        self._leaving_until_ms = until_ms
        return True

    def _end(self, outcome: Outcome) -> None:
        self.session.abandon(outcome)
        self.session.aim(None, [])
        self.seeker.stop()
        self.ended = True
        self.out.events += [event for event in self._session_events if isinstance(event, Answered)]
        self._session_events.clear()
        self.out.events.append(Ended(outcome))
