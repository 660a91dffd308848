"""Following a party's tables without a seat."""

from ...game.grid import Grid
from ...game.round import PLAYING
from ..discovery.directory import FORGET_MS, Directory
from ..evening.evening import Evening
from ..evening.sharing import Sharing
from ..evening.standings import Standings, standings
from ..protocol.messages import Beacon, Listings, Message, Rejected
from ..protocol.outbox import Changed, Event, Outbox, Shown
from ..table.limits import BoundedDict
from ..table.links import Address, Key, Link
from ..table.player_text import is_called
from ..table.value import Outcome, Table
from .session import Session

MOST_WATCHED = 64

_LOOK_MS = 250


class TableFinder:
    """Keeps a directory, by beacons or starting from a typed address."""

    def __init__(self, key: Key, address: Address | None) -> None:
        self.key, self.out = key, Outbox()
        self.directory = Directory(key, self.out)
        self._address = address
        self.answered = False
        """Whether the typed address has."""
        self.rejection: Outcome | None = None

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        self.directory.receive(link, message, now_ms)
        if link == self._address and isinstance(message, Listings | Rejected):
            self.answered = True
            self.rejection = message.outcome if isinstance(message, Rejected) else None

    def on_refused(self, address: Address, now_ms: int) -> None:
        """Someone who only looks can wait for silence to tell."""

    def step(self, now_ms: int) -> int:
        if self._address:
            others = [
                other for answer in self.directory.answers().values() for other in answer.others
            ]
            self.directory.ask([self._address, *others, *self._known_hosts()], now_ms)
        return min(self.directory.step(now_ms), now_ms + _LOOK_MS)

    def _known_hosts(self) -> list[Address]:
        return []


class Watcher(TableFinder):
    """Keeps a `Session`, with no seat, to each table that it finds, and shares the evening."""

    def __init__(
        self,
        key: Key,
        address: Address | None,
        table_name: str | None,
        live: bool,
        evening: Evening,
    ) -> None:
        super().__init__(key, address)
        self.sessions: dict[str, Session] = {}
        self._retired = BoundedDict[str, Session](MOST_WATCHED)
        """Each old session knows the last value that it showed, in case a stale listing returns."""
        self.evening = evening
        self._table_name, self.live = table_name, live
        self._sharing = Sharing(self.evening, self.out)
        self._origins: set[str] = set()
        self._last_seen: dict[str, Table] = {}
        """The last value of each table that we watch, by id."""
        self._standings: tuple[Standings | None, Standings] = None, ()
        """The evening's, and ours that were made from them."""

    def standings(self) -> Standings:
        """The party's, or those of the one table that we watch.

        It is the same object until a score changes it, so a caller can tell that at no cost.
        """
        evening = self.evening.standings()
        if not self._table_name:
            return evening
        if self._standings[0] is not evening:
            totals = self.evening.totals
            scores = [score for origin in self._origins for score in totals.scores_at(origin)]
            self._standings = evening, standings(scores, self.evening.labels.latest)
        return self._standings[1]

    def may_show_grids(self, table: Table) -> bool:
        """Whether the round is scored, or else we are live and the table has been told so."""
        return table.phase not in PLAYING or (self.live and table.is_watched_live)

    def grids(self, table: Table) -> dict[str, Grid]:
        """The grids that may be shown, by their players' names."""
        if table.game is None or not self.may_show_grids(table):
            return {}
        drafts = self.sessions[table.id].progress.drafts
        grids = {p.name: p.grid or drafts.get(p.name) for p in table.game.round.players}
        return {name: grid for name, grid in grids.items() if grid}

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        self._sharing.receive(link, message, now_ms)
        if isinstance(message, Beacon | Listings | Rejected):
            super().receive(link, sender, message, now_ms)
        else:
            for session in self.sessions.values():
                session.receive(link, message, now_ms)

    def step(self, now_ms: int) -> int:
        listed = {seen.listing.id: seen for seen in self.directory.tables()}
        for table_id, (listing, address) in listed.items():
            session = self.sessions.get(table_id)
            if session is None:
                if is_called(listing.name, self._table_name) and len(self.sessions) < MOST_WATCHED:
                    self._watch(table_id, address)
            elif session.search.is_lost(now_ms) and address not in session.search.candidates:
                session.suggest([address], now_ms)
        forked = self.directory.forked_ids()
        for table_id, session in list(self.sessions.items()):
            silent_ms = session.search.silence_ms(now_ms)
            closed = session.table and not (session.table.host and session.table.seats)
            has_gone_on = table_id in forked and session.search.is_lost(now_ms)
            if table_id not in listed and (closed or has_gone_on or silent_ms > 2 * FORGET_MS):
                self._retire(table_id)
            scored = session.table is not None and session.table.phase not in PLAYING
            session.want_drafts(self.live or scored)
        wakes = [session.step(now_ms) for session in self.sessions.values()]
        return min([super().step(now_ms), self._sharing.step(now_ms), *wakes])

    def _watch(self, table_id: str, address: Address) -> None:
        session = self._retired.pop(table_id, None) or Session(self.key, 0, self.out, self._tell)
        self.sessions[table_id], session.follows_forks = session, False
        session.is_live = self.live
        session.aim(table_id, [address])

    def _retire(self, table_id: str) -> None:
        session = self._retired[table_id] = self.sessions.pop(table_id)
        session.aim(None, [])
        self._last_seen.pop(table_id, None)
        self.out.events.append(Changed())

    def _tell(self, event: Event) -> None:
        if isinstance(event, Shown):
            self._count(event.table)
        self.out.events.append(event)

    def _count(self, table: Table) -> None:
        self.evening.note(self._last_seen.get(table.id), table)
        self._last_seen[table.id] = table
        if self._table_name and table.origin not in self._origins:
            self._origins.add(table.origin)
            self._standings = None, ()

    def _known_hosts(self) -> list[Address]:
        """The peers of the tables that we watch, which outlive a typed address."""
        tables = [session.table for session in self.sessions.values() if session.table]
        hosts = [table.peers[table.host] for table in tables if table.host]
        return [address for host in hosts for address in host.addresses]
