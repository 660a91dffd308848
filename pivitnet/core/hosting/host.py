"""Hosting one table: take requests, turn them into the next value, and answer once it is committed.

All times here are on the table's clock.
"""

from collections.abc import Callable

from ...game.grid import Grid
from ...game.round import BUILDING, PLAYING
from ..protocol.clocks import Outage
from ..protocol.messages import (
    GuestDrafts,
    Message,
    Ping,
    Pong,
    Progress,
    Published,
    Reply,
    Request,
)
from ..protocol.outbox import LONG_AGO, Outbox
from ..table.actions import Join, Ready, Rename
from ..table.links import Key, Link, Local
from ..table.seats import builders, has_other_names, last_counter, marked_away, marked_silent
from ..table.value import Outcome, Seat, Table
from . import pace, referee
from .drafts import RoundDrafts
from .fairness import LONGEST_HOLD_MS, Delays, Queue
from .moderator import Moderator

AWAY_AFTER_MS = 5_000

_PRESENCE_CHECK_MS = 1_000
_PROGRESS_MS = 100
_CHECKPOINT_MS = 5_000
"""A round's clock is stored this often, so that a restart finds it nearly where it was."""
_GRACE_MS = 250
"""How long, on quick links, a new host waits for claims that were pressed while there was none."""

Labeller = Callable[[Table, Table], Table]
"""Takes the committed value and the next, and gives the next with the names of the evening."""


class Host:
    """Serves the seats of one table, for as long as this process hosts it.

    A request goes through three calls. `request` queues it by the time of its key press.
    `next_value` applies all that are due, and returns a value for the replica to commit.
    `committed` publishes that value and replies. `table` changes only in the last, so nobody is
    shown what a failover could take back. The owner must not call `next_value` again until the
    value that it returned is committed.

    Nothing else here is replicated: who was heard when, how slow the links are, and how far each
    grid has got. A new host learns it again from pings, and seats repeat unanswered requests.
    """

    def __init__(
        self,
        table: Table,
        outage: Outage,
        clock_ms: int,
        out: Outbox,
        moderator: Moderator | None = None,
        label: Labeller = lambda _, table: table,
        drafts: GuestDrafts | None = None,
    ) -> None:
        self.table = table
        """The newest committed value."""
        self._out, self._moderator, self._label = out, moderator, label
        self._queue, self._delays = Queue(), Delays()
        self._waiting: dict[Key, tuple[Link, Request]] = {}
        """Each seat's unanswered request, and where to send the answer."""
        self._outcomes: dict[Key, tuple[int, Outcome]] = {}
        """The counter and outcome of each request in the value that is being committed."""
        self._outage, self._began_ms = outage, clock_ms
        self._heard_ms: dict[Key, int] = {}
        self._unheard = {seat.key for seat in table.seats}
        """Seats that may yet send a request that was pressed while there was no host."""
        self._idle: set[Key] = set()
        self._presence_check_ms = clock_ms
        self._locals: set[Local] = set()
        self._drafts = RoundDrafts(drafts.grids if drafts and drafts.deal == table.deals else {})
        self._watched_ms = clock_ms if table.is_watched_live else LONG_AGO
        """When a live watcher was last heard."""
        self._progress_ms, self._progress_due = LONG_AGO, False
        self._publish(Published(table))

    @property
    def joining(self) -> list[Key]:
        """The keys that have asked for a seat and are about to get one."""
        return [key for key in self._waiting if not self.table.seat(key)]

    @property
    def guest_drafts(self) -> GuestDrafts:
        """A peer stores its own grid, but a guest's may be lost along with their browser."""
        grids, guests = self._drafts.grids, [seat.name for seat in self.table.seats if seat.guest]
        return GuestDrafts(self.table.deals, {n: grids[n] for n in guests if grids.get(n)})

    def review(self) -> None:
        """Have the moderator review the table before any more requests are applied."""
        self._presence_check_ms = LONG_AGO

    def request(self, link: Link, key: Key, request: Request, clock_ms: int) -> None:
        """Queue a new request. One that is already applied, or has no seat, is answered at once."""
        self._hear(link, key, request.sent_ms, clock_ms)
        self._unheard.discard(key)
        table = self.table
        if seatless := not table.seat(key):
            if self._moderator and self._moderator.turns_away(link, key, request, table, self._out):
                return
            seatless = not isinstance(request.action, Join)
        if seatless or request.counter <= last_counter(table, key):
            _, outcome = referee.apply(table, key, request, clock_ms)
            draft = self._draft_for(key, request)
            self._out.send(link, Reply(table.id, request.counter, outcome, table, draft))
            return
        if key not in self._waiting or request.counter > self._waiting[key][1].counter:
            self._queue.add(key, request, self._earliest_ms(clock_ms), clock_ms)
        elif request.counter < self._waiting[key][1].counter:
            return
        self._waiting[key] = link, request

    def ping(self, link: Link, key: Key, ping: Ping, clock_ms: int) -> bool:
        """Answer at once. Returns whether the host now needs a step, which is seldom."""
        table, drafts = self.table, self._drafts
        if not ping.is_asleep:
            self._hear(link, key, ping.sent_ms, clock_ms)
        if not ping.asking:
            self._unheard.discard(key)
        current = ping.version == table.version
        if seat := table.seat(key):
            if ping.idle != (key in self._idle):
                self._idle ^= {key}
                self._presence_check_ms = clock_ms
            if ping.is_asleep:
                self._heard_ms[key] = LONG_AGO
            if current and table.phase in BUILDING and _is_dealt_in(table, seat):
                self._progress_due |= drafts.report(seat.name, ping.draft, ping.placed)
        elif ping.is_live and not table.rules.same_hand:
            self._watched_ms = clock_ms
            if not table.is_watched_live:
                self._presence_check_ms = clock_ms
        self._progress_due |= ping.wants_publication
        missed = None if current else table
        faces = drafts.grids if ping.wants_drafts and _may_see_drafts(table, seat, ping) else {}
        progress = drafts.placed, faces, drafts.silhouettes
        self._out.send(link, Pong(table.id, ping.echo, clock_ms, table.version, missed, *progress))
        return (
            self._progress_due or clock_ms >= self._presence_check_ms or self._is_in_grace(clock_ms)
        )

    def next_value(self, clock_ms: int) -> Table | None:
        """Apply whatever is due to the committed value, as one batch. None if nothing changes."""
        table, at_ms = self.table, self.table.clock_ms
        until_ms = max(self._release_until_ms(clock_ms), at_ms)
        if self._awaits_builders(clock_ms):
            return None
        checks_presence = checks_names = clock_ms >= self._presence_check_ms
        if checks_presence:
            table = self._check_sat_out(self._check_presence(table, clock_ms))
            table = self._moderator.review(table, clock_ms) if self._moderator else table
        for stamp_ms, _, key, request in self._queue.release(until_ms):
            at_ms = max(at_ms, self._outage.postponed(stamp_ms))
            table, outcome = referee.apply(referee.advance(table, at_ms), key, request, at_ms)
            if not isinstance(request.action, Ready):  # It can only bring on a deal, tried below.
                table = referee.settle(table, at_ms)
            self._outcomes[key] = request.counter, outcome
            checks_names = checks_names or isinstance(request.action, Join | Rename)
        if checks_names:
            table = self._label(self.table, table)
        until_ms = max(until_ms, at_ms)
        table = (referee.settle if checks_presence else referee.advance)(table, until_ms)
        # A score is always committed, and so seen and stored, before the next deal replaces it.
        if self.table.phase not in PLAYING:
            table = referee.deal_if_due(table, until_ms)
        is_watched = clock_ms - self._watched_ms < AWAY_AFTER_MS and not table.rules.same_hand
        if is_watched != table.is_watched_live:
            table = table._replace(is_watched_live=is_watched)
        checkpoint = table.phase in PLAYING and until_ms - table.clock_ms >= _CHECKPOINT_MS
        if table is self.table and not checkpoint:
            self._answer()
            return None
        return table._replace(clock_ms=until_ms)

    def committed(self, table: Table) -> None:
        """Publish a value that the whole view has stored, and answer the requests in it."""
        if table.deals != self.table.deals:
            self._drafts = RoundDrafts()
        elif self._drafts.placed and has_other_names(self.table, table):
            self._drafts.follow_renames(self.table, table)
        if table.version.epoch != self.table.version.epoch:
            self._presence_check_ms = LONG_AGO  # A view change may have taken players away.
        self.table = table
        self._publish(Published(table))
        self._answer()

    def publish_progress(self, clock_ms: int) -> None:
        if self._progress_due and clock_ms >= self._progress_ms + _PROGRESS_MS:
            self._progress_ms, self._progress_due = clock_ms, False
            table, drafts = self.table, self._drafts
            self._publish(Progress(table.id, table.deals, drafts.placed, drafts.silhouettes))

    def wake_ms(self, clock_ms: int) -> int:
        """When something next falls due, if no message comes first."""
        game = self.table.game
        wake_ms = self._presence_check_ms
        if self._progress_due:
            wake_ms = min(wake_ms, self._progress_ms + _PROGRESS_MS)
        if self._awaits_builders(clock_ms):
            return self._grace_ends_ms
        deadline_ms = self.table.pace.start_ms or (game and game.round.deadline_ms)
        for due_ms in self._queue.first_ms, deadline_ms:
            if due_ms is not None and due_ms + self._hold_ms() > clock_ms:
                wake_ms = min(wake_ms, due_ms + self._hold_ms())
        return wake_ms

    def _hold_ms(self) -> int:
        return self._delays.hold_ms if self.table.phase in BUILDING else 0

    def _earliest_ms(self, clock_ms: int) -> int:
        """The earliest stamp that is believed of a request that arrives now."""
        if self._is_in_grace(clock_ms):
            return self._outage.since_ms - LONGEST_HOLD_MS
        return clock_ms - self._hold_ms()

    def _release_until_ms(self, clock_ms: int) -> int:
        """Nothing that was pressed before this time can still be on its way."""
        hold_ms = self._hold_ms()
        if hold_ms and all(key in self._queue for key in builders(self.table)):
            return clock_ms
        return clock_ms - hold_ms

    @property
    def _grace_ends_ms(self) -> int:
        """A seat takes a round trip to find us before it can send its request."""
        return self._began_ms + _GRACE_MS + 2 * self._delays.hold_ms

    def _is_in_grace(self, clock_ms: int) -> bool:
        return clock_ms < self._grace_ends_ms

    def _awaits_builders(self, clock_ms: int) -> bool:
        return (
            self._is_in_grace(clock_ms)
            and self.table.phase in BUILDING
            and not self._unheard.isdisjoint(builders(self.table))
        )

    def _hear(self, link: Link, key: Key, sent_ms: int | None, clock_ms: int) -> None:
        if isinstance(link, Local):
            self._locals.add(link)
        if seat := self.table.seat(key):
            self._heard_ms[key] = clock_ms
            self._delays.observe(key, sent_ms, clock_ms)
            if seat.away or seat.asleep:
                self._presence_check_ms = clock_ms

    def _check_presence(self, table: Table, clock_ms: int) -> Table:
        """Mark silent and idle seats as asleep or away, and those heard from since as back."""
        self._presence_check_ms = clock_ms + _PRESENCE_CHECK_MS
        heard = self._heard_ms
        for seat in table.seats:
            since_ms = seat.asleep_ms if seat.away_ms is None else seat.away_ms
            if seat.key in self._idle:
                table = marked_away(table, seat.key, clock_ms)
            elif clock_ms - heard.get(seat.key, self._began_ms) >= AWAY_AFTER_MS:
                table = marked_silent(table, seat, clock_ms)
            elif since_ms is not None and heard.get(seat.key, LONG_AGO) > since_ms:
                table = table.with_seat(seat._replace(away_ms=None, asleep_ms=None))
        keys = {seat.key for seat in table.seats}
        self._heard_ms = {key: heard_ms for key, heard_ms in heard.items() if key in keys}
        self._idle &= keys
        self._locals = {link for link in self._locals if link.key in keys}
        self._delays.keep([seat.key for seat in table.awake])
        return table

    def _check_sat_out(self, table: Table) -> Table:
        """Note who sat out but is building after all, which only pings can tell."""
        for key in table.pace.sat_out:
            if (seat := table.seat(key)) and self._drafts.placed.get(seat.name):
                table = pace.with_sign_of_life(table, key)
        return table

    def _answer(self) -> None:
        table = self.table
        for key, (counter, outcome) in self._outcomes.items():
            link, request = self._waiting[key]
            if request.counter == counter:
                del self._waiting[key]
                joined = isinstance(request.action, Join) and outcome.error is None
                if joined:
                    self._heard_ms[key] = table.clock_ms
                if joined and self._moderator:  # The newcomer may be muted.
                    self.review()
                sent, draft = table if joined else None, self._draft_for(key, request)
                self._out.send(link, Reply(table.id, counter, outcome, sent, draft))
        self._outcomes.clear()

    def _draft_for(self, key: Key, request: Request) -> Grid | None:
        seat = self.table.seat(key) if isinstance(request.action, Join) else None
        return self._drafts.grids.get(seat.name) if seat else None

    def _publish(self, message: Message) -> None:
        self._out.publications.append((self.table.id, message))
        for link in self._locals:
            self._out.send(link, message)


def _is_dealt_in(table: Table, seat: Seat) -> bool:
    return table.game is not None and table.game.round.player(seat.name) is not None


def _may_see_drafts(table: Table, seat: Seat | None, ping: Ping) -> bool:
    """In mid-round, only someone of whom the racers know may: a seat, or a live watcher."""
    if table.phase not in PLAYING:
        return True
    return not table.hides_grids and (seat is not None or (ping.is_live and table.is_watched_live))
