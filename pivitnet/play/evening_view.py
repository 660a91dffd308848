"""The party's standings and its tournament, as anyone may see them."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ..core.evening.evening import Evening
from ..core.evening.tournament import (
    ENDING_SHOWN_MS,
    entrants_in,
    is_decided,
    is_in,
    names_of,
    ranking,
)
from ..core.protocol.entries import HeatTable, Score, Tournament
from ..core.table.links import Key
from .setting_up import Length, length_of


class Standing(NamedTuple):
    name: str
    wins: int
    points: int
    best_ms: int | None
    is_bot: bool = False
    is_you: bool = False


class TournamentStage(Enum):
    TAKING_ENTRIES = auto()
    HEAT = auto()
    """A heat is being played, or the next is awaited."""
    FINAL = auto()
    WON = auto()
    STOPPED = auto()


class SeatedTogether(NamedTuple):
    table: str
    players: tuple[str, ...]
    has_finished: bool
    is_yours: bool
    awaited: tuple[str, ...] = ()
    """The players who are not ready, once someone is. Only a watcher knows."""
    ticket: str = ""


class TournamentView(NamedTuple):
    stage: TournamentStage
    heat: int
    """The heat, counted from 1. It is 0 before the first, and the final comes after `heats`."""
    heats: int
    starts_at: int | None
    entrants: tuple[str, ...]
    """The players who are still in."""
    tables: tuple[SeatedTogether, ...]
    """The tables of the latest heat."""
    ranking: tuple[Standing, ...]
    champion: str | None
    are_you_in: bool
    length: Length
    awaited: tuple[str, ...] = ()
    """The players whom the organiser cannot hear, and waits for."""
    has_lost_its_organiser: bool = False

    @property
    def is_inviting(self) -> bool:
        return self.stage is TournamentStage.TAKING_ENTRIES and not self.has_lost_its_organiser

    @property
    def has_a_final(self) -> bool:
        return self.heat > self.heats

    @property
    def is_over(self) -> bool:
        return self.stage in (TournamentStage.WON, TournamentStage.STOPPED)

    @property
    def takes_entries(self) -> bool:
        return self.stage in (TournamentStage.TAKING_ENTRIES, TournamentStage.HEAT)

    @property
    def seating(self) -> list[SeatedTogether]:
        """Who sits where, the viewer's own table first. Nobody does once it is over."""
        return [] if self.is_over else sorted(self.tables, key=lambda table: not table.is_yours)

    @property
    def podium(self) -> tuple[Standing, ...]:
        return self.ranking[:3] if self.champion else ()


def standings_view(lines: Iterable[Score], you: Key | None = None) -> tuple[Standing, ...]:
    return tuple([_standing(line, line.key == you) for line in lines])


@lru_cache(maxsize=4096)
def _standing(line: Score, is_you: bool) -> Standing:
    """All the seats of a process share these."""
    _, name, tally, is_bot = line
    return Standing(name, tally.wins, tally.points, tally.best_ms, is_bot, is_you)


class EveningView(NamedTuple):
    standings: tuple[Standing, ...] = ()
    tournament: TournamentView | None = None
    """It is under way, or has only just ended."""
    past_tournament: TournamentView | None = None

    @property
    def latest_tournament(self) -> TournamentView | None:
        return self.tournament or self.past_tournament


class EveningModel:
    """Makes a view again only when the evening has changed, since a screen asks at every frame."""

    def __init__(self) -> None:
        self._made: tuple[object, EveningView] = None, EveningView()
        self._ranked: tuple[object, tuple[Standing, ...]] = None, ()

    def view(self, evening: Evening, you: Key | None = None) -> EveningView:
        if self._made[0] != (evening, evening.changes, you):
            if self._ranked[0] != (evening.standings(), you):
                self._ranked = (evening.standings(), you), standings_view(evening.standings(), you)
            standings, latest = self._ranked[1], evening.tournament
            view = EveningView(standings, _view_of(evening, latest, you) if latest else None)
            self._made = (evening, evening.changes, you), view
        view = self._made[1]
        if (tournament := view.tournament) is None:
            return view
        if tournament.is_over:
            is_past = evening.tournament_age_ms >= ENDING_SHOWN_MS
            return EveningView(view.standings, past_tournament=tournament) if is_past else view
        if evening.room.is_caught_up and not evening.room.hears_an_organiser:
            return view._replace(tournament=tournament._replace(has_lost_its_organiser=True))
        return view


def _view_of(evening: Evening, tournament: Tournament, you: Key | None) -> TournamentView:
    names = names_of(evening)
    heat = tournament.heats[-1] if tournament.heats else None
    still_in = {entrant.key for entrant in entrants_in(evening)}

    def players_at(table: HeatTable) -> tuple[str, ...]:
        keys = [key for key in table.keys if key in still_in] or table.keys
        return tuple([names.get(key, "?") for key in keys])

    tables = [
        SeatedTogether(
            table.name,
            players_at(table),
            bool(heat and heat.is_over) or is_decided(evening, table),
            you in table.keys,
            ticket=table.ticket,
        )
        for table in (heat.tables if heat else ())
    ]
    return TournamentView(
        stage=_stage_of(tournament),
        heat=len(tournament.heats),
        heats=tournament.heat_count,
        starts_at=tournament.starts_at,
        entrants=tuple(sorted(names[key] for key in still_in)),
        tables=tuple(tables),
        ranking=standings_view(ranking(evening, tournament), you),
        champion=names.get(tournament.champion) if tournament.champion else None,
        are_you_in=you is not None and is_in(tournament, evening.entrants.get(you)),
        length=length_of(tournament.rules, tournament.heat_count, tournament.round_count),
        awaited=tuple(sorted(names[key] for key in tournament.awaited if key in still_in)),
    )


def _stage_of(tournament: Tournament) -> TournamentStage:
    if tournament.is_over:
        return TournamentStage.WON if tournament.champion else TournamentStage.STOPPED
    if not tournament.heats:
        return TournamentStage.TAKING_ENTRIES
    return TournamentStage.FINAL if tournament.heats[-1].is_final else TournamentStage.HEAT
