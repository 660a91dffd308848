"""What every front end drives: someone who finds a table and sits at it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from ...game.rules import FEWEST_PLAYERS, Error, Refused
from ...words import Reason, Text, Why
from ..discovery.directory import Directory, Sighting
from ..evening.evening import Evening
from ..protocol.entries import Vouch
from ..protocol.messages import Beacon, Listing, Listings, Message
from ..protocol.outbox import Answered, Ended, Event, Notice, Outbox, Shown
from ..table.actions import Action, Ready, Release
from ..table.links import Address, Key, Link
from ..table.moderation import in_force, removal_of
from ..table.player_text import is_called
from ..table.value import Outcome, Seat, Table
from .entrant import Entrant, GoTo, LeaveTable, Origin, ReleaseTable
from .seeker import Plan, Seeker
from .session import Session


@dataclass(frozen=True)
class JoinFailed:
    outcome: Outcome


@dataclass(frozen=True)
class SeatLost:
    outcome: Outcome


SeatEvent = Shown | JoinFailed | SeatLost


class Participant(ABC):
    """The parts that a `Player`, a `Guest` and a `Peer` all have, and their common interface.

    A `Directory` knows the tables, a `Seeker` gets a seat at one, and a `Session` plays from it.
    What happens to the seat comes out of `_seat_events`, and each role answers in its own way.
    """

    can_open = False
    """Whether it could have a new table opened."""
    is_asleep = False

    def __init__(
        self,
        key: Key,
        plan: Plan,
        counter: int,
        evening: Evening | None,
        directory: Directory | None = None,
    ) -> None:
        self.key, self.out, self.evening = key, Outbox(), evening or Evening()
        self._session_events: list[Event] = []
        self.directory = directory or Directory(key, self.out)
        self.session = Session(key, counter, self.out, self._session_events.append)
        self.seeker = Seeker(plan, self.session, self.directory)
        self.entrant = Entrant(key, self.evening, self.directory)
        self.ended = False
        self.resumed = False
        """Whether we went back to an unfinished game."""
        self._browsers: dict[Key, str] = {}
        """The browser that each guest at our table was last known to play through."""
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
    def awaits_its_game(self) -> bool:
        """Whether we have a game, but have yet to find a host who can show it to us."""
        return False

    @property
    def comebacks(self) -> dict[str, list[Vouch]]:
        """The guests who say that they are back in another browser, by their labels."""
        evening, comebacks = self.evening, dict[str, list[Vouch]]()
        for each in evening.browsers.comebacks_for(self.key) if self.plan.is_person else ():
            if holder := evening.browsers.holders.get(each.key):
                label = evening.labels.latest.get(each.key, holder.name)
                comebacks.setdefault(label, []).append(Vouch(each.key, each.browser, each.visit))
        return comebacks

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
        self.entrant.enter(self.plan.name, self._origin)

    def vouch(self, name: str) -> None:
        """Confirm that a guest is who they say. Raises `Refused` if no such guest waits."""
        vouches = [v for label, vs in self.comebacks.items() if is_called(label, name) for v in vs]
        if not vouches:
            raise Refused(Error.NOT_NOW, Why.NOBODY_TO_VOUCH_FOR(name=name))
        if len(vouches) > 1:
            raise Refused(Error.NOT_NOW, Why.TWO_SAY_THEY_ARE(name=name))
        self.evening.add(vouches[0])

    @abstractmethod
    def browse(self, now_ms: int) -> None:
        """Keep the directory fresh for a while, even in mid-game."""

    def go_on(self, now_ms: int) -> bool:
        """Go on without the missing peers, or take up the offer. False if there is neither."""
        return False

    @abstractmethod
    def move(self, sighting: Sighting | None, now_ms: int, *, chosen: bool = True) -> None:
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

    @abstractmethod
    def _give_up_the_seat(self, now_ms: int) -> None:
        """Leave our table for good, and turn to none."""

    @property
    def _origin(self) -> Origin:
        return Origin()

    def _change_lobby(
        self, table: Table, target: Sighting, now_ms: int, why: Why = Why.MOVED_TO_OTHERS
    ) -> None:
        seat = table.seat(self.key)
        self._give_up_the_seat(now_ms)
        self.seeker.join(target.listing.id, target.address, now_ms, chosen=False)
        if target.listing.present == 1 and len(table.present) > FEWEST_PLAYERS:
            why = Why.MOVED_FOR_COMPANY
        self._notice(why(table=target.listing.name))
        if seat and seat.ready:
            self.session.ask(Ready(), now_ms)

    def _notice(self, text: Text) -> None:
        self.out.events.append(Notice(text))

    def _follow_the_evening(self, now_ms: int) -> None:
        if self.is_leaving:
            return
        session, entrant = self.session, self.entrant
        table = session.table if session.table and session.table.seat(self.key) else None
        if self.plan.is_person:
            self.evening.room.see(self.key)
        if table and self.evening.browsers.holders:
            self._tell_of_new_browsers(table)
        if self.evening.tournament is None:
            return
        is_listed = bool(table) and not session.search.is_lost(now_ms)
        entrant.keep_entry_true(self.plan.name, self._origin, is_listed, self.is_asleep)
        if news := entrant.news(table):
            self._notice(news)
        if self.seeker.is_joining or not self.seeker.has_sat:
            return
        match entrant.duty(table, now_ms):
            case GoTo(sighting) if not self._keeps_a_seat_at(sighting.listing):
                self._give_up_requests()
                self.move(sighting, now_ms, chosen=False)
            case ReleaseTable(ticket) if not session.busy:
                session.ask(Release(ticket), now_ms)
            case LeaveTable():
                self._give_up_requests()
                self._give_up_the_seat(now_ms)
                self.seeker.seek(now_ms)

    def _keeps_a_seat_at(self, listing: Listing) -> bool:
        """Whether we have turned to it already, as to a fork, though it may not be on show yet."""
        return listing.id == self.session.table_id and listing.has_seat(self.key)

    def _tell_of_new_browsers(self, table: Table) -> None:
        holders, before = self.evening.browsers.holders, self._browsers
        self._browsers = {s.key: holders[s.key].browser for s in table.seats if s.key in holders}
        for seat in table.seats:
            browser = self._browsers.get(seat.key)
            if before.get(seat.key, browser) != browser and browser and seat.key != self.key:
                self._notice(Why.BACK_IN_ANOTHER_BROWSER(name=seat.name))

    def _give_up_requests(self) -> None:
        """A claim, or being ready, was meant for the table that we are leaving."""
        self.session.abandon(Outcome.refusal(Error.NOT_NOW, Why.MOVED_FOR_A_HEAT()))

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
            if seat.head_start != self.plan.head_start:  # It goes with us to the next table.
                self.seeker.plan = self.plan._replace(head_start=seat.head_start)
            if table.moderation or self._is_muted:
                self._follow_mute(table)
            yield Shown(table)
        elif not self.seeker.is_joining:
            yield SeatLost(Outcome.refusal(Error.NO_SEAT, Why.SEAT_GIVEN_UP(table=table.name)))

    def _follow_mute(self, table: Table) -> None:
        if (is_muted := self.key in in_force(table).muted) != self._is_muted:
            self._is_muted = is_muted
            self._notice(Why.MUTED() if is_muted else Why.UNMUTED())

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
