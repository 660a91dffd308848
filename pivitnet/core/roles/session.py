"""One seat's, or one watcher's, line to a table, whoever is hosting it."""

from collections.abc import Callable, Iterable

from ...game.grid import Grid
from ...game.round import BUILDING
from ...game.rules import Error
from ..protocol.clocks import Backoff, TableClock
from ..protocol.messages import (
    ANY_TABLE,
    Elsewhere,
    Message,
    Ping,
    Pong,
    Progress,
    Published,
    Rejected,
    Reply,
    Request,
)
from ..protocol.outbox import LONG_AGO, NEVER, Changed, Event, Outbox, Shown
from ..table.actions import Action, Join, Leave
from ..table.limits import BoundedDict
from ..table.links import Address, Key, Link
from ..table.seats import last_counter
from ..table.value import Outcome, Table, Version
from .host_search import PING_MS, URGENT_PING_MS, HostSearch
from .laid_tiles import LaidTiles
from .requests import Pending, Requests
from .subscription import RoundProgress, Subscription

_BRISK_PING_MS = 200
"""Pings are this far apart while the publisher cannot be heard."""
_RETRY_MS, _MOST_RETRY_MS = 1_000, 4_000
_ROUND_TRIPS_A_PING = 6
"""However much we have to say, the host gets this long to answer each ping."""
_CUT_OFF_MS = 2_000
_CLOCK_SAMPLES = 32
"""On a slow link, it takes about this many to learn the table's clock."""
_MOST_CANDIDATES = 16
_TABLES_REMEMBERED = 16
_FAREWELLS_MS = (0, 500, 2_000, 5_000, 10_000, 20_000)
_FAREWELL_WAIT_MS = 1_000


class Session:
    """Makes one seat's requests, and keeps the newest value of its table.

    Its `HostSearch` says where they go. The first of its `Requests` is sent again and again,
    until a committed value answers it.

    Pings say that the seat is present, carry its progress, and fetch whatever the subscription has
    missed. Their answers set the table's clock, by which requests are stamped.

    A host may be slow because it is busy. So whatever is repeated backs off, and pings are spaced
    by how long the host takes to answer.
    """

    def __init__(self, key: Key, counter: int, out: Outbox, tell: Callable[[Event], None]) -> None:
        self.key = key
        self.table: Table | None = None
        self.table_id: str | None = None
        self.search = HostSearch(key)
        self.clock = TableClock()
        self.progress = RoundProgress()
        self.laid = LaidTiles(key)
        self.follows_forks = True
        self.is_live = False
        """Whether this is a watcher's line, that asks for the drafts in mid-round too."""
        self.lag_ms = 0
        """How long our player's input takes to reach us, as a phone's does. Messages are dated that
        much earlier, so the host counts it as part of our link, and waits for it."""
        self._out, self._tell = out, tell
        self._requests = Requests(counter, tell)
        self._elected: Key | None = None
        self._sent_on: tuple[Link, int] | None = None
        """Who sent our join for any table on to this one, and when."""
        self._seen = BoundedDict[str, Version](_TABLES_REMEMBERED)
        """For each table that we have lately turned from, the last version that we saw of it."""
        self._draft: Grid | None = None
        self.kept_drafts: dict[str, Grid] = {}
        """By the id of its round, the half-built grid that the host had when we came back."""
        self._placed, self._idle, self._is_asleep = 0, False, False
        self._pinged_ms = self._answered_ms = LONG_AGO
        self._has_news = False
        self._retries = Backoff(_RETRY_MS, _MOST_RETRY_MS)
        self._subscription = Subscription(out)
        self._farewells: list[tuple[int, Request, list[Link]]] = []
        """When to say, to whom, that we have left a table. The soonest is first."""
        self._quit_ms = LONG_AGO

    @property
    def busy(self) -> bool:
        return self._requests.first is not None

    @property
    def is_seat_shared(self) -> bool:
        return self._requests.is_seat_shared

    def aim(
        self, table_id: str | None, candidates: Iterable[Link], shown: Table | None = None
    ) -> None:
        """Turn to another table, or to none. Requests that are waiting come along."""
        if self.table:
            self._seen[self.table.id] = self.table.version
        self._subscription.close()
        self._requests.turn_to_another_table()
        self.table_id, self.table, self.search.host, self._elected = table_id, None, None, None
        self.clock, self._sent_on = TableClock(), None
        self.progress.clear()
        self.search.candidates, self.search.unanswered_ms = dict.fromkeys(candidates), None
        self._pinged_ms = self._answered_ms = LONG_AGO
        if shown:
            self._see(shown)

    def join(self, table_id: str, candidates: Iterable[Link], join: Join) -> int:
        self.aim(table_id, candidates)
        return self._requests.add_join(join)

    def expect(self, table_id: str, version: Version) -> None:
        """Show nothing older than this, such as a deposed host would send."""
        self._seen[table_id] = max(version, self._seen.get(table_id, version))

    def suggest(self, candidates: Iterable[Link], now_ms: int) -> None:
        """The host may be at one of these. Try them at once."""
        for link in candidates:
            if link != self.search.host:
                self.search.candidates.pop(link, None)
                self.search.candidates[link] = None
                self._try(link, now_ms)
        self.search.candidates = dict.fromkeys(list(self.search.candidates)[-_MOST_CANDIDATES:])

    def redirect(self, elected: Key | None, candidates: Iterable[Link], now_ms: int) -> None:
        """A peer's replica learns who is hosting before its session could."""
        self._elected = elected
        if elected and not (
            self.search.host and self.table and self.table.version.epoch.by == elected
        ):
            self.search.host = None
            self.suggest(candidates, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        if address == self.search.host:
            self.forget_host()

    def forget_host(self) -> None:
        """Look for it at once, and subscribe again to whoever answers."""
        self.search.host, self._pinged_ms = None, LONG_AGO

    def ask(self, action: Action, now_ms: int) -> int:
        """Queue a request, stamped now. An `Answered` event will carry the returned ticket."""
        deal = self.table.deals if self.table else None
        return self._requests.add(action, deal, self.clock.read(now_ms))

    def abandon(self, outcome: Outcome) -> None:
        """Stop waiting for answers."""
        while self.busy:
            self._requests.finish(outcome)

    def quit(self, now_ms: int, also: Iterable[Link] = ()) -> None:
        """Say that we leave, without waiting. If that is lost, the seat is merely away.

        It is repeated until answered, and to every peer, since the host may be leaving too.
        """
        if self.table:
            self.quit_at(self.table.id, [*self.search.every_link(self.table), *also], now_ms)

    def quit_at(self, table_id: str, links: list[Link], now_ms: int) -> None:
        """Give up a seat at any table, unless we are saying so already."""
        if any(request.table_id == table_id for _, request, _ in self._farewells):
            return
        request = Request(table_id, self._requests.next_counter(), 0, Leave())
        self._farewells += [(now_ms + ms, request, links) for ms in _FAREWELLS_MS]
        self._farewells.sort(key=lambda farewell: farewell[0])
        self._quit_ms = now_ms

    def step_away_from(self, table_id: str, host: Link, now_ms: int) -> None:
        """Keep a seat at another table, but tell it not to wait for us."""
        self._out.send(host, Ping(table_id, now_ms, idle=True, is_asleep=True))

    @property
    def has_farewells(self) -> bool:
        return bool(self._farewells)

    def is_quitting(self, now_ms: int) -> bool:
        """Whether a join for any table could overtake our leaving, and lead back to that seat."""
        return bool(self._farewells) and now_ms - self._quit_ms < _FAREWELL_WAIT_MS

    def report(self, draft: Grid | None, placed: int) -> None:
        if (draft, placed) != (self._draft, self._placed):
            self._has_news = True
        self._draft, self._placed = draft, placed

    def want_drafts(self, wanted: bool) -> None:
        """Ask to see the other players' half-built grids."""
        self._has_news |= wanted and not self.progress.wants_faces
        self.progress.wants_faces = wanted

    def report_idle(self, idle: bool) -> bool:
        """Note whether the player is idle, and return whether that is news."""
        changed, self._idle = idle != self._idle, idle
        self._has_news |= changed
        return changed

    def report_sleep(self, is_asleep: bool) -> None:
        self._has_news |= is_asleep != self._is_asleep
        self._is_asleep = is_asleep

    def receive(self, link: Link, message: Message, now_ms: int) -> None:
        match message:
            case Published(table) if table.id == self.table_id:
                self._subscription.heard()
                self._see(table)
            case Reply():
                self._on_reply(link, message, now_ms)
            case Pong() if message.table_id == self.table_id:
                self._on_pong(link, message, now_ms)
            case Progress() if message.table_id == self.table_id:
                self._on_progress(message)
            case Elsewhere() if message.asked == self.table_id:
                self._on_elsewhere(link, message, now_ms)
            case Rejected(outcome) if self._requests.is_joining:
                self._requests.finish(outcome)

    def step(self, now_ms: int) -> int:
        while self._farewells and self._farewells[0][0] <= now_ms:
            _, request, links = self._farewells.pop(0)
            for link in links:
                self._out.send(link, request)
        wake_ms = self._step_at_the_table(now_ms)
        if self.table and self.laid.think(self.table):
            wake_ms = min(wake_ms, now_ms + 1)
            if self.laid.at(self.table) is not None:
                self._tell(Changed())
        return min(wake_ms, self._farewells[0][0]) if self._farewells else wake_ms

    def _step_at_the_table(self, now_ms: int) -> int:
        if self.table_id is None:
            return NEVER
        self._go_back_if_sent_nowhere(now_ms)
        wake_ms = self._send_request(now_ms)
        if self._requests.is_joining:
            return wake_ms
        if now_ms >= self._ping_ms(now_ms):
            self._send(self._ping(now_ms), now_ms)
            self._pinged_ms, self._has_news = now_ms, False
            self._subscription.reopen_if_due(now_ms)
        return min(wake_ms, self._ping_ms(now_ms))

    def _go_back_if_sent_nowhere(self, now_ms: int) -> None:
        """Lobbies merge, so the table to which a newcomer is sent may close before they come."""
        if self._sent_on and self._requests.is_joining and self.search.host is None:
            link, sent_on_ms = self._sent_on
            if now_ms - sent_on_ms >= _CUT_OFF_MS:
                self.table_id, self.search.candidates, self._sent_on = ANY_TABLE, {link: None}, None

    def _send_request(self, now_ms: int) -> int:
        if self.table:
            self._requests.refuse_unsendable(self.table)
        asked = self._requests.first
        if not asked or not (self.table or self._requests.is_joining):
            return NEVER
        if not asked.counter:
            asked.counter, asked.send_ms = self._requests.next_counter(), now_ms
            asked.sent_to = self.table and self.table.origin
            self._retries.reset()
            asked.first_sent_ms = now_ms if self.search.host else None
        elif now_ms >= asked.send_ms:
            asked.first_sent_ms = None
        if now_ms >= asked.send_ms:
            searching_ms = max(_BRISK_PING_MS, self.search.pause_ms(now_ms))
            asked.send_ms = now_ms + (
                self._retries.next_pause_ms() if self.search.host else searching_ms
            )
            self._send(self._request(asked, now_ms), now_ms)
        return asked.send_ms

    def _request(self, asked: Pending, now_ms: int) -> Request:
        if asked.deal is None:
            asked.deal = self.table.deals if self.table else 0
        sent_ms = self.clock.read(now_ms - self.lag_ms)
        table_id = self.table_id or ANY_TABLE
        return Request(table_id, asked.counter, asked.deal, asked.action, asked.pressed_ms, sent_ms)

    def _ping(self, now_ms: int) -> Ping:
        return Ping(
            table_id=self.table_id or ANY_TABLE,
            echo=now_ms,
            version=self.table and self.table.version,
            sent_ms=self.clock.read(now_ms - self.lag_ms),
            placed=self._placed,
            draft=self._draft,
            idle=self._idle,
            wants_publication=self._subscription.is_silent,
            wants_drafts=self.progress.wants_faces,
            asking=self.busy,
            is_live=self.is_live,
            is_asleep=self._is_asleep,
        )

    def _ping_ms(self, now_ms: int) -> int:
        has_other_peers = self.table is None or len(self.table.peers) > 1
        if self.search.host is None or (has_other_peers and self.search.is_lost(now_ms)):
            return self._pinged_ms + self.search.pause_ms(now_ms)
        if self.search.unanswered_ms is not None:
            pause_ms = self.search.patience_ms if has_other_peers else PING_MS
            return max(self._pinged_ms, self.search.unanswered_ms) + pause_ms
        if not self.clock.samples:
            pause_ms = URGENT_PING_MS
        elif self._has_news or (self.clock.slow and self.clock.samples < _CLOCK_SAMPLES):
            pause_ms = 2 * URGENT_PING_MS
        elif self._subscription.is_silent:
            pause_ms = _BRISK_PING_MS
        else:
            return self._answered_ms + PING_MS
        spacing_ms = min(_ROUND_TRIPS_A_PING * self.search.round_trip_ms, PING_MS)
        return self._pinged_ms + max(pause_ms, spacing_ms)

    def _send(self, message: Request | Ping, now_ms: int) -> None:
        for link in self.search.send_to(self.table, now_ms, is_ping=isinstance(message, Ping)):
            self._out.send(link, message)

    def _try(self, link: Link, now_ms: int) -> None:
        if (asked := self._requests.first) and asked.counter:
            self._out.send(link, self._request(asked, now_ms))
        if self.table_id and not self._requests.is_joining:
            self._out.send(link, self._ping(now_ms))

    def _on_reply(self, link: Link, reply: Reply, now_ms: int) -> None:
        if link == self.search.host:
            self._confirm(link, now_ms)
        if self._farewells:
            self._on_farewell_answered(reply, now_ms)
        asked = self._requests.first
        is_ours = self.table_id in (reply.table_id, ANY_TABLE)
        if not (is_ours and asked and asked.counter == reply.counter):
            return
        if reply.outcome.error and isinstance(asked.action, Join):
            spent = last_counter(reply.table, self.key) if reply.table else 0
            if spent >= asked.counter:  # An earlier run of ours, which left, had counted further.
                self._requests.count_on_from(spent)
            else:
                self._requests.finish(reply.outcome)
            return
        self.table_id = reply.table_id
        if isinstance(asked.action, Join):
            self._farewells = [
                each for each in self._farewells if each[1].table_id != reply.table_id
            ]
            self._draft, self._placed = reply.draft, len(reply.draft or ())
            if reply.table and reply.draft:
                self.kept_drafts = {reply.table.round_id: reply.draft}
        if asked.first_sent_ms is not None:
            self.search.round_trip_ms = now_ms - asked.first_sent_ms
        if self.search.host is None or self.search.is_lost(now_ms):
            self._confirm(link, now_ms)
        self._catch_up(reply.table, now_ms)
        if self._requests.first is asked:
            if reply.outcome.error is Error.NO_SEAT or isinstance(asked.action, Leave):
                self._requests.finish(reply.outcome)
            else:  # The answer counts once we have the value that shows it. A retry brings that.
                patience_ms = (
                    0 if self._subscription.is_silent and not reply.table else _BRISK_PING_MS
                )
                asked.send_ms = min(asked.send_ms, now_ms + patience_ms)

    def _on_farewell_answered(self, reply: Reply, now_ms: int) -> None:
        answered = [each for each in self._farewells if each[1].counter == reply.counter]
        self._farewells = [each for each in self._farewells if each not in answered]
        seat = reply.table.seat(self.key) if reply.table else None
        if answered and seat and self.table_id not in (reply.table_id, ANY_TABLE):
            self._requests.count_past(seat.counter)  # Another server's clock had counted further.
            self.quit_at(reply.table_id, answered[0][2], now_ms)

    def _on_pong(self, link: Link, pong: Pong, now_ms: int) -> None:
        epoch = pong.version.epoch
        known = self.table.version.epoch if self.table else epoch
        successor = self._elected or (self.table and self.table.host)
        if epoch < known or (epoch == known and successor not in (None, known.by)):
            return
        if self.search.host in (None, link) or self.search.is_lost(now_ms) or epoch.by != known.by:
            self._confirm(link, now_ms)
        if link != self.search.host:
            return
        self.clock.sample(pong.echo, pong.clock_ms, now_ms)
        self.search.round_trip_ms = now_ms - pong.echo
        self._catch_up(pong.table, now_ms)
        # A host sets aside the progress in a ping that is behind, since it may be of another deal.
        self._has_news |= bool(pong.table and self._draft)
        table = self.table
        if table and pong.version == table.version and self.progress.take_pong(pong):
            self._tell(Changed(is_only_progress=True))

    def _on_elsewhere(self, link: Link, elsewhere: Elsewhere, now_ms: int) -> None:
        candidates: list[Link] = [*elsewhere.addresses] or [link]
        if elsewhere.table_id == self.table_id:
            if link == self.search.host:
                self.search.host = None
            fresh = [
                candidate for candidate in candidates if candidate not in self.search.candidates
            ]
            self.suggest(fresh, now_ms)
        elif self._requests.is_joining:
            if self.table_id == ANY_TABLE:
                self._sent_on = link, now_ms
            self.table_id, self.search.candidates = elsewhere.table_id, {}
            self.suggest(candidates, now_ms)
        elif self.follows_forks and (
            self.search.host in (None, link) or self.search.is_lost(now_ms)
        ):
            self.aim(elsewhere.table_id, candidates)

    def _confirm(self, link: Link, now_ms: int) -> None:
        was_cut_off = self.search.silence_ms(now_ms) > _CUT_OFF_MS
        self.search.answered()
        self._answered_ms = now_ms
        if link == self.search.host and not was_cut_off:
            return
        if link == self.search.host:
            self._subscription.missed(now_ms)
        else:
            self.search.host, self.search.round_trip_ms = link, 0
            self.search.candidates[link] = None
            self.clock.forget()
            self._subscription.open(self.table_id or ANY_TABLE, link, now_ms)
            self._tell(Changed())
        if (asked := self._requests.first) and not self._requests.is_joining:
            asked.send_ms = now_ms
            self._retries.reset()

    def _catch_up(self, table: Table | None, now_ms: int) -> None:
        if table and table.id == self.table_id:
            if self.table and table.version > self.table.version:
                self._subscription.missed(now_ms)
            self._see(table)

    def _see(self, table: Table) -> None:
        before = self.table
        if before and table.version <= before.version:
            return
        if table.version < self._seen.get(table.id, table.version):
            return  # It has been on its way since we last sat here.
        self.table = table
        if before:
            self.progress.follow(before, table)
            if (before.phase, before.is_watched_live) != (table.phase, table.is_watched_live):
                self._has_news |= self.progress.wants_faces  # The host may show them now.
            if before.deals != table.deals:
                self._draft, self._placed = None, 0
        if table.host and table.host != table.version.epoch.by:  # A host's farewell.
            self.forget_host()
        self._tell(Shown(table))
        if seat := table.seat(self.key):
            self._requests.follow(table, seat)

    def _on_progress(self, progress: Progress) -> None:
        self._subscription.heard()
        if (table := self.table) and progress.deal == table.deals:
            self._has_news |= table.phase in BUILDING and self.progress.wants_faces
            if self.progress.take_publication(progress):
                self._tell(Changed(is_only_progress=True))
