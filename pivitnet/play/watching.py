"""The whole party as a projector sees it."""

from typing import NamedTuple

from ..core.roles.session import Session
from ..core.roles.watcher import Watcher
from ..core.table.value import Table
from ..game.round import Move, Phase
from .evening_view import (
    EveningModel,
    SeatedTogether,
    Standing,
    TournamentStage,
    TournamentView,
    standings_view,
)
from .happenings import Moved, changes
from .table_view import TableView, grid_views, table_view

CLAIM_SHOWN_MS = 4_000


class WatchedTable(NamedTuple):
    table: TableView
    has_lost_its_host: bool
    ticket: str = ""
    """A heat's table has one, which it keeps when it goes on under another name."""

    def stands_for(self, seated: SeatedTogether) -> bool:
        return self.ticket == seated.ticket if self.ticket else self.table.name == seated.table


class LatestClaim(NamedTuple):
    name: str
    stick: int
    table: str
    age_ms: int


class PartyView(NamedTuple):
    tables: tuple[WatchedTable, ...]
    """The tables, in order of name."""
    standings: tuple[Standing, ...]
    address: str | None
    """Where to join: at a table with a free seat, if there is one."""
    tournament: TournamentView | None = None
    claim: LatestClaim | None = None
    """A claim stays here for a few seconds after it is made, but never covers the podium."""
    ssh: tuple[str, int] | None = None
    """The IP address and port of a machine that takes guests."""
    champion: str | None = None
    """Who won the evening's last tournament, once the podium has had its moment."""

    @property
    def cards(self) -> list[WatchedTable | SeatedTogether]:
        """The heat's tables first, each as its seating until its game has begun."""
        # A table that everyone has left for their heats lingers for a few seconds.
        alive = [seen for seen in self.tables if seen.table.in_game or not seen.has_lost_its_host]
        watched = {seen.table.name: seen for seen in alive}
        cards: list[WatchedTable | SeatedTogether] = []
        for seated in self.tournament.seating if self.tournament else ():
            own = [seen for seen in watched.values() if seen.stands_for(seated)]
            seen = min(own, key=lambda each: each.has_lost_its_host, default=None)
            for each in own:
                del watched[each.table.name]
            if seen is None:
                cards.append(seated)
            elif seen.table.phase is Phase.LOBBY:
                cards.append(seated._replace(awaited=_awaited_at(seen.table)))
            else:
                cards.append(seen)
        return [*cards, *(seen for seen in alive if seen.table.name in watched)]

    @property
    def is_gathering(self) -> bool:
        """Whether nothing is being played or has been, so that what matters is how to get in."""
        is_playing = any(seen.table.in_game for seen in self.tables)
        return not (is_playing or self.tournament or self.standings)

    @property
    def is_final_on(self) -> bool:
        """If so, it is the first of the cards."""
        return self.tournament is not None and self.tournament.stage is TournamentStage.FINAL


def _awaited_at(lobby: TableView) -> tuple[str, ...]:
    unready = tuple([player.name for player in lobby.players if not player.ready])
    return unready if len(unready) < len(lobby.players) else ()


class WatchModel:
    """Makes views of a `Watcher`.

    Players can see the projector, so unless it is live it shows no grid of a round in play, but
    only the silhouettes that they see of each other anyway.
    """

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._evening = watcher, EveningModel()
        self._tables: dict[str, Table] = {}
        self._claim: tuple[LatestClaim, int] | None = None

    def view(self, now_ms: int) -> PartyView:
        sessions = self._watcher.sessions.values()
        watched = [(s.table, s) for s in sessions if s.table and s.table.seats]
        watched.sort(key=lambda pair: pair[0].name)
        tables = [table for table, _ in watched]
        _, tournament, past = self._evening.view(self._watcher.evening)
        claim = self._latest_claim(tables, now_ms)
        return PartyView(
            tuple(self._watched(table, session, now_ms) for table, session in watched),
            standings_view(self._watcher.standings()),
            _address_to_join(tables),
            tournament,
            None if tournament and tournament.podium else claim,
            self._ssh_server(),
            past.champion if past else None,
        )

    def _ssh_server(self) -> tuple[str, int] | None:
        answers = self._watcher.directory.answers().items()
        return min(
            ((at.ip, answer.ssh_port) for at, answer in answers if answer.ssh_port), default=None
        )

    def _latest_claim(self, tables: list[Table], now_ms: int) -> LatestClaim | None:
        known, self._tables = self._tables, {table.id: table for table in tables}
        for table in tables:
            before = known.get(table.id, table)
            for happening in changes(before, table) if before is not table else ():
                match happening:
                    case Moved(name, Move.CLAIM) if table.game and name in table.game.round.sticks:
                        stick = table.game.round.sticks[name]
                        self._claim = LatestClaim(name, stick, table.name, 0), now_ms
        if self._claim is None or (age_ms := now_ms - self._claim[1]) >= CLAIM_SHOWN_MS:
            return None
        return self._claim[0]._replace(age_ms=age_ms)

    def _watched(self, table: Table, session: Session, now_ms: int) -> WatchedTable:
        clock_ms, progress = session.clock.read(now_ms) or table.clock_ms, session.progress
        grids = grid_views(table, progress.drafts) if self._watcher.may_show_grids(table) else ()
        placed, silhouettes = progress.placed, progress.silhouettes
        view = table_view(table, clock_ms, placed, grids=grids, silhouettes=silhouettes)
        ticket = table.reserved.ticket if table.reserved else ""
        return WatchedTable(view, session.search.is_lost(now_ms), ticket)


def _address_to_join(tables: list[Table]) -> str | None:
    free_first = sorted(tables, key=lambda table: not table.free_seats)
    hosts = [table.peers[table.host] for table in free_first if table.host]
    return str(hosts[0].addresses[0]) if hosts and hosts[0].addresses else None
