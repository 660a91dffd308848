"""A person who plays through someone else's process, by ssh or the page."""

from collections.abc import Iterator
from typing import NamedTuple

from ...game.round import Phase
from ...game.rules import Error
from ...words import Why
from ..discovery.directory import Sighting
from ..discovery.relocation import ChangeLobby, FollowFork, Relocation
from ..evening.browsers import Arrival, Namesake, Recognised
from ..evening.tournament import under_way
from ..protocol.messages import ANY_TABLE, Listing
from ..protocol.outbox import LONG_AGO, NEVER, Changed, Shown
from ..table.limits import BoundedDict
from ..table.links import Address, Key
from ..table.moderation import is_final
from ..table.value import DONE, Outcome, Table
from .entrant import Origin
from .participant import JoinFailed, SeatLost
from .player import Player
from .seeker import LOOK_AGAIN_MS, Plan
from .server import Server

_COMPARE_MS = 500
"""Our table is compared with the others this often."""
_MOVE_HOLD_MS = 1_500
"""Phones arrive in a stream, and would be moved for each one that is alone for a moment."""
_TIDY_MS = 2_000
_STRANDED_MS = 5_000
"""A guest whose table has had no host for this long, and no game to lose, sits elsewhere."""
_RECOVERY_MS = 8_000
"""A table that has lost a machine may take this long to go on, and only then is its end sure."""
_LEAVE_MS = 2_000
_TABLES_REMEMBERED = 16


class Browser(NamedTuple):
    """The browser through which a guest plays, and the guest that it was recognised as."""

    arrival: Arrival
    player: str


class Memory(NamedTuple):
    """Where a page last saw its player, which a new server may have no other way to know."""

    table_name: str = ""
    game_id: str = ""
    """It is empty unless a game was in play."""

    @property
    def origin(self) -> str:
        return self.game_id.rpartition("-")[0]


def _place_of(game_id: str) -> tuple[str, int]:
    """The origin of a game's table, and how many deals it had seen before that game."""
    origin, _, deals = game_id.rpartition("-")
    return origin, int(deals) if deals.isdecimal() else 0


def recognise(server: Server, arrival: Arrival) -> Recognised | Namesake:
    """Whom a browser plays. Ask again while it waits, since that keeps other players asked."""
    evening = server.evening
    found = evening.browsers.recognise(arrival, evening.labels.latest)
    if isinstance(found, Recognised):
        return found
    server.look()
    asked = tuple(_companions_of(found.key, server))
    is_due = found.is_claimed and server.is_informed
    if is_due and (comeback := evening.browsers.next_comeback(found.key, arrival, asked)):
        evening.add(comeback)
    return found._replace(has_company=bool(asked))


def _companions_of(key: Key, server: Server) -> Iterator[Key]:
    """A copy with no host still lists people who have gone, and who may be waiting likewise."""
    for seen in _seats_of(key, server)[:1]:
        seats = seen.listing.listed_seats if server.directory.hosts_of(seen.listing.id) else ()
        yield from (s.key for s in seats if s.is_person and not s.away and s.key != key)


def _seats_of(key: Key, server: Server) -> list[Sighting]:
    """Each table that has a seat for a guest, with or without a host. The one to go to is first."""
    hosted, evening = server.directory.tables(), server.evening
    hostless = [
        seen
        for seen in server.directory.kept_tables()
        if seen.listing.has_seat(key)
        and not (seen.listing.in_game and evening.has_ended(seen.listing.game_id))
        and not any(_outdates(other.listing, seen.listing) for other in hosted)
    ]
    seats = [seen for seen in (*hosted, *hostless) if seen.listing.has_seat(key)]
    forked = {seen.listing.fork.table_id for seen in seats if seen.listing.fork}

    def rank(seen: Sighting) -> tuple[object, ...]:
        listing = seen.listing
        return not listing.in_game, not listing.ticket, listing.id in forked, -listing.awake

    return sorted(seats, key=rank)


def _outdates(hosted: Listing, kept: Listing) -> bool:
    return hosted.origin == kept.origin and (hosted.id != kept.id or hosted.version >= kept.version)


class Guest(Player):
    """A seat with no vote, whose `Server` keeps its table and finds it one if it has none.

    It stores nothing. When a phone turns to another server, or an ssh guest connects again, a new
    `Guest` with the same key finds the seat, and the old one ends when it sees that.
    """

    can_open = True

    def __init__(
        self,
        key: Key,
        plan: Plan,
        server: Server,
        counter: int = 0,
        browser: Browser | None = None,
        memory: Memory = Memory(),  # noqa: B008
    ) -> None:
        plan = plan._replace(is_person=True)
        super().__init__(key, plan, counter, evening=server.evening, directory=server.directory)
        self.browser, self.uses_beacons = browser, False
        self.is_asleep = False
        """Whether our phone has stopped calling. We go on sitting where it should."""
        self._server, self._memory = server, memory
        self._relocation = Relocation(key, self.directory, _MOVE_HOLD_MS)
        self._relocation.stays_behind_firewall = True
        self._left = BoundedDict[str, None](_TABLES_REMEMBERED)
        """The origins of tables that we have left, and must not be drawn back to."""
        self._compare_ms = self._tidy_ms = LONG_AGO
        self._first_refused_ms = NEVER
        self._known_table_id: str | None = None
        self._is_game_missing = False
        self._asked: Listing | None = None
        """The table at which we are asking for a seat that we believe is kept for us."""
        self._gives_up_its_seats = False
        server.people.append(self)

    @property
    def seated_at(self) -> Table | None:
        return self.table if self.seat and not self.is_leaving else None

    @property
    def offer(self) -> Sighting | None:
        return self._relocation.offer

    @property
    def awaits_its_game(self) -> bool:
        return self.table is None and (self._is_game_missing or bool(self.waiting_for))

    def browse(self, now_ms: int) -> None:
        """Our server keeps the directory fresh."""

    def go_on(self, now_ms: int) -> bool:
        if offer := self.offer:
            self._follow_fork(offer, now_ms)
        return offer is not None or super().go_on(now_ms)

    def move(self, sighting: Sighting | None, now_ms: int, *, chosen: bool = True) -> None:
        if self.seat is None:  # Our game has no host, and we will not wait for one.
            seats = _seats_of(self.key, self._server)
            for origin in self._memory.origin, *(seen.listing.origin for seen in seats):
                self._left[origin] = None
        was_seated = self.seat is not None
        self._give_up_the_seat(now_ms)
        if sighting:
            self.seeker.join(sighting.listing.id, sighting.address, now_ms, chosen=chosen)
        elif was_seated:
            self._ask_our_server(now_ms, opens=True)
        else:
            self.seeker.seek(now_ms)

    def leave(self, now_ms: int, *, for_good: bool = True) -> None:
        if self._begin_leaving(now_ms + _LEAVE_MS, for_good) and for_good:
            self._gives_up_its_seats, self._tidy_ms = True, LONG_AGO
            self._give_up_the_seat(now_ms)

    def part(self) -> None:
        """Stop counting as a guest of our server, however we have ended."""
        if self in self._server.people:
            self._server.people.remove(self)

    def step(self, now_ms: int) -> int:
        if not self.ended:
            self._server.look()
            self.session.report_sleep(self.is_asleep)
            if refusal := self._why_not_ours():
                self._end(refusal)
        wake_ms = super().step(now_ms)
        if (table_id := self.table and self.table.id) != self._known_table_id:
            self._known_table_id = table_id
            self._server.note_a_guests_move()
        return wake_ms

    @property
    def _origin(self) -> Origin:
        return Origin(self._server.key, self._server.open_addresses)

    @property
    def _here(self) -> Address:
        address = self.directory.own.address
        assert address, "a server has its ports before it has guests"
        return address

    def _why_not_ours(self) -> Outcome | None:
        """Why this machine no longer plays the guest, if it does not."""
        if self._server.has_ended:
            return Outcome.refusal(Error.UNREACHABLE, Why.SERVER_STOPPED())
        if self.session.is_seat_shared:
            return Outcome.refusal(Error.UNREACHABLE, Why.PLAYED_ELSEWHERE())
        if self.browser is None or self.is_leaving:
            return None
        browsers, (arrival, player) = self.evening.browsers, self.browser
        holder = browsers.next_holder(self.key, player, self.plan.name, arrival)
        if holder is None:
            return Outcome.refusal(Error.NO_SEAT, Why.IN_ANOTHER_BROWSER(name=self.plan.name))
        latest = browsers.holders.get(self.key)
        if holder is not latest and not (latest and self.is_asleep):
            self.evening.add(holder)
        return Outcome.refusal(Error.NO_SEAT, holder.removal) if holder.removal else None

    def _end(self, outcome: Outcome) -> None:
        super()._end(outcome)
        self.part()

    def _take_events(self, now_ms: int) -> None:
        for event in self._seat_events(now_ms):
            match event:
                case Shown(table):
                    self._tell_if_the_seat_is_new(table)
                    self.out.events.append(event)
                case JoinFailed(outcome) | SeatLost(outcome) if is_final(outcome):
                    self._end(outcome)
                case JoinFailed(outcome):
                    self._try_elsewhere(outcome, now_ms)
                case SeatLost(outcome) if self._is_worth_another_seat(outcome):
                    self.session.abandon(outcome)
                    self._notice(outcome.why)
                    self._give_up_the_seat(now_ms)
                    self.seeker.seek(now_ms)
                case SeatLost(outcome):
                    self._end(outcome)

    def _tell_if_the_seat_is_new(self, table: Table) -> None:
        memory, self._memory, self._is_game_missing = self._memory, Memory(), False
        seat, game = table.seat(self.key), table.game
        has_played = bool(seat and game and game.round.player(seat.name))
        is_kept = has_played or bool(self._asked and self._asked.has_seat(self.key))
        if memory.table_name and not (is_kept or table.reserved):
            self._notice(Why.SEAT_GIVEN_UP(table=memory.table_name))

    def _try_elsewhere(self, refusal: Outcome, now_ms: int) -> None:
        if refusal.error is Error.BUSY and self.session.search.candidates.keys() == {self._here}:
            self._end(refusal)
            return
        self._first_refused_ms = min(self._first_refused_ms, now_ms)
        has_waited = now_ms - self._first_refused_ms >= _RECOVERY_MS
        copies = self._copies_past(self._memory.game_id)  # One that lists no seats was closed.
        is_over = any(has_waited or not seen.listing.listed_seats for seen in copies)
        if self._asked and (refusal.error is Error.FULL or is_over):
            self._left[self._asked.origin] = None
        self.seeker.try_elsewhere(refusal, now_ms)

    def _is_worth_another_seat(self, loss: Outcome) -> bool:
        """Someone who has walked off would only lose the next, unless a heat is waiting."""
        is_awaited = self.entrant.is_in and under_way(self.evening) and not self.is_asleep
        return loss.error is not Error.NO_SEAT or bool(is_awaited)

    def _steer(self, now_ms: int) -> int:
        if self._leaving_until_ms is not None:
            return self._finish_leaving(self._leaving_until_ms, now_ms)
        if self.seeker.seeking_since_ms is not None:
            self._seek(0, now_ms)
        if self.seeker.is_busy:
            return now_ms + (_COMPARE_MS if self._is_game_missing else LOOK_AGAIN_MS)
        if now_ms >= self._compare_ms:
            self._compare_ms = now_ms + _COMPARE_MS
            self._keep_seat(now_ms)
        is_racing = self.table and self.table.in_game and not self.session.search.is_lost(now_ms)
        return NEVER if is_racing else self._compare_ms

    def _look_around(self, now_ms: int) -> int:
        return NEVER

    def _finish_leaving(self, until_ms: int, now_ms: int) -> int:
        """A guest who leaves before having sat down again still has a seat to give up."""
        is_informed = self._server.is_informed
        if self._gives_up_its_seats and is_informed and self._tidy_ms == LONG_AGO:
            self._tidy_ms = now_ms
            seats = _seats_of(self.key, self._server)
            for table_id in dict.fromkeys(seen.listing.id for seen in seats):
                self.session.quit_at(table_id, list(self._keepers_of(table_id)), now_ms)
        is_done = not self._gives_up_its_seats or (is_informed and not self.session.has_farewells)
        if is_done or now_ms >= until_ms:
            self._end(DONE)
        return now_ms + LOOK_AGAIN_MS

    # Finding a seat

    def _seek(self, waited_ms: int, now_ms: int) -> None:
        server, was_missing, self._asked = self._server, self._is_game_missing, None
        seats = self._seats_to_return_to()
        self._is_game_missing = server.is_informed and self._may_have_a_game and not seats
        if self._is_game_missing != was_missing:
            self.out.events.append(Changed())
        if seats:
            self._return_to(seats[0].listing, now_ms)
        elif server.is_informed and not (self._is_game_missing or server.awaits_its_player):
            is_here = server.is_headless or server.has_room_for(
                self.key, self.seeker.request(False)
            )
            if is_here or not self.seeker.join_best(now_ms, chosen=False, avoiding=self._left):
                self._ask_our_server(now_ms)

    @property
    def _may_have_a_game(self) -> bool:
        """Whether our page was in a game that may still go on, so no other seat will do (G3)."""
        memory = self._memory
        is_over = memory.origin in self._left or self.evening.has_ended(memory.game_id)
        return bool(memory.game_id) and not is_over

    def _copies_past(self, game_id: str) -> list[Sighting]:
        """The copies of a game's table at which it is over. Another may be from an earlier game."""
        origin, begun = _place_of(game_id)
        over = [seen for seen in self.directory.kept_tables() if seen.listing.phase is Phase.OVER]
        return [
            s
            for s in over
            if s.listing.origin == origin and _place_of(s.listing.game_id)[1] >= begun
        ]

    def _seats_to_return_to(self) -> list[Sighting]:
        memory = self._memory
        seats = [s for s in _seats_of(self.key, self._server) if s.listing.origin not in self._left]
        if heat := self.entrant.table_to_go_to():
            return [seen for seen in seats if seen.listing.ticket == heat.listing.ticket] or [heat]
        if self._may_have_a_game:  # Its listing may be from before we sat down.
            # A copy that is over may hold a last round that nobody has seen, so we ask for it too.
            tables = *seats, *self.directory.tables(), *self._copies_past(memory.game_id)
            return [seen for seen in tables if seen.listing.origin == memory.origin]
        if self._server.is_informed:
            return seats
        return [s for s in seats if s.listing.in_game or s.listing.name == memory.table_name]

    def _return_to(self, listing: Listing, now_ms: int) -> None:
        """Ask every machine that keeps it, since its listed host may be the one that has gone."""
        first, *others = self._keepers_of(listing.id)
        for seen in self.directory.tables():
            if seen.listing.id == listing.id:
                self.session.expect(listing.id, seen.listing.version)
        self._asked = listing
        is_news = not (self.seeker.has_sat or self._memory.game_id)  # Or it was on show all along.
        self.resumed |= listing.in_game and listing.has_seat(self.key) and is_news
        self.seeker.join(listing.id, first, now_ms, chosen=False)
        self.session.suggest(others, now_ms)

    def _keepers_of(self, table_id: str) -> list[Address]:
        """Where a table is kept, with its listed host first."""
        seen = [*self.directory.tables(), *self.directory.kept_tables()]
        return [each.address for each in seen if each.listing.id == table_id]

    def _ask_our_server(self, now_ms: int, *, opens: bool = False) -> None:
        self._asked = None
        self.seeker.join(ANY_TABLE, self._here, now_ms, chosen=opens, opens=opens)

    # At the table

    def _keep_seat(self, now_ms: int) -> None:
        session, table = self.session, self.table
        if is_lost := session.search.is_lost(now_ms):
            hosts = [*self.directory.hosts_of(session.table_id or ANY_TABLE), self._here]
            session.suggest([a for a in hosts if a not in session.search.candidates], now_ms)
        is_stranded = session.search.silence_ms(now_ms) > _STRANDED_MS and not self.waiting_for
        if table is None:
            if is_stranded:  # The fork that we were sent to has gone as well.
                self.seeker.seek(now_ms)
            return
        if is_stranded and not (self._may_go_on(table) or self.entrant.is_due_at(table)):
            self._abandon(table, now_ms)
            return
        if self.is_asleep and self._is_awake_elsewhere(table):
            self._end(Outcome.refusal(Error.UNREACHABLE, Why.PLAYED_ELSEWHERE()))
            return
        offer = self.offer
        hostless = bool(self.waiting_for) or is_stranded
        may_drift = not (is_lost or self.entrant.is_on_the_podium)
        match self._relocation.decide(table, None, hostless, may_drift, now_ms):
            case FollowFork(sighting):
                self._follow_fork(sighting, now_ms)
            case ChangeLobby(sighting) if not (session.busy or table.reserved):
                self._change_lobby(table, sighting, now_ms)
            case _ if not (is_lost or self.is_asleep) and now_ms >= self._tidy_ms:
                self._tidy_ms = now_ms + _TIDY_MS
                self._keep_one_seat(table, now_ms)
        if offer != self.offer:
            self.out.events.append(Changed())

    def _may_go_on(self, table: Table) -> bool:
        has_ended = self.evening.has_ended(table.game_id) or self._copies_past(table.game_id)
        return table.in_game and not has_ended

    def _abandon(self, table: Table, now_ms: int) -> None:
        why = Why.TABLE_CLOSED(table=table.name)
        self.session.abandon(Outcome.refusal(Error.UNREACHABLE, why))
        self._notice(why)
        self._give_up_the_seat(now_ms)
        self.seeker.seek(now_ms)

    def _is_awake_elsewhere(self, table: Table) -> bool:
        """Whether our phone has turned to another server, and sits at another table through it."""
        others = [seen.listing for seen in self.directory.tables() if seen.listing.id != table.id]
        seats = [
            s for other in others if other.origin not in self._left for s in other.listed_seats
        ]
        return any(seat.key == self.key and not (seat.away or seat.asleep) for seat in seats)

    def _keep_one_seat(self, table: Table, now_ms: int) -> None:
        """A split can leave us a seat elsewhere, at which the others would wait for us (G1)."""
        for listing, address in self.directory.tables():
            seat = next((seat for seat in listing.listed_seats if seat.key == self.key), None)
            if seat is None or listing.id == table.id:
                continue
            if listing.origin == table.origin and listing.in_game:  # We may yet be offered it.
                if not seat.away:
                    self.session.step_away_from(listing.id, address, now_ms)
                continue
            is_ours = listing.in_game and listing.origin not in self._left
            if is_ours and not (table.in_game or table.reserved):
                self._give_up_the_seat(now_ms)
                self._return_to(listing, now_ms)
                return
            if seat.away or seat.asleep:  # Or our phone may have just turned to that server.
                self.session.quit_at(listing.id, [address], now_ms)

    def _follow_fork(self, fork: Sighting, now_ms: int) -> None:
        self._relocation.reset()
        self.seeker.go_to_kept_seat(fork, now_ms)
        self._notice(Why.GAME_WENT_ON(table=fork.listing.name))

    def _give_up_the_seat(self, now_ms: int) -> None:
        if table := self.table:
            self._left[table.origin] = None
            self.session.quit(now_ms)
        self.session.aim(None, [])
        self._relocation.reset()
        self._memory, self._is_game_missing, self._stall = Memory(), False, None
