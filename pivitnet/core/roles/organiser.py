"""Running the party's tournament."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from ...game.rules import FEWEST_PLAYERS, HEAT_RULES, Error, Refused, Rules
from ...words import Reason, Why
from ..discovery.directory import BEACON_MS
from ..evening.attendance import STALLED_MS, Attendance, TableState
from ..evening.evening import Evening
from ..evening.heats import HeatMaker, Opener
from ..evening.office import Office, Tenure
from ..evening.sharing import Sharing
from ..evening.tournament import entrants_in, names_of, ranking, under_way
from ..protocol.entries import Heat, Tournament
from ..protocol.messages import Message
from ..protocol.outbox import NEVER, Changed, Ended, Notice
from ..table.links import Address, Key, Link
from ..table.value import DONE, Outcome
from .watcher import TableFinder

_LOOKING_MS, _LONGEST_LOOK_MS = 1_200, 5_000
_LAST_ENTRIES_MS = 600
"""Before the first heat is drawn up, for entries that are still on their way."""
_FAREWELL_MS = 3 * BEACON_MS
"""The longest that we stay after the last announcement, for others to fetch it."""


class Schedule(NamedTuple):
    """For a new tournament. One that is carried on keeps its own."""

    rules: Rules = HEAT_RULES
    heats: int = 3
    starts_at: int | None = None
    seed: int | None = None


class Organiser(TableFinder):
    """Announces heats and their ends. It holds no table, and all that it decides is in the evening,
    so heats go on without it and another machine can take its place.

    Its parts: `Office` says whether the tournament is ours to run, `Attendance` who is here and
    which tables have finished, and `HeatMaker` draws up the next heat. The four commands raise
    `Refused`. `own_host` is a headless host that opens tables at which only guests sit.
    """

    def __init__(
        self,
        key: Key,
        address: Address | None,
        evening: Evening,
        schedule: Schedule,
        own_host: Callable[[], Opener],
        random: Random,
    ) -> None:
        super().__init__(key, address)
        self.evening, self.attendance = evening, Attendance(evening)
        self._schedule, self._own_host, self._random = schedule, own_host, random
        self._sharing, self._office = Sharing(evening, self.out), Office(key, evening)
        self._maker = HeatMaker(evening, random, self._openers)
        self._making: Generator[None, None, Heat] | None = None
        self._ending_ms: int | None = None
        self._short_since_ms: int | None = None
        self._first_heat_ms: int | None = None
        self._has_ended = False

    @property
    def tournament(self) -> Tournament | None:
        """None until it is ours."""
        tournament = self.evening.tournament
        return tournament if tournament and tournament.organiser == self.key else None

    def start(self) -> None:
        tournament = self._under_way()
        if tournament.heats or self._making:
            raise Refused(Error.NOT_NOW, Why.TOURNAMENT_HAS_BEGUN())
        if (count := len(self.attendance.present())) < FEWEST_PLAYERS:
            raise Refused(Error.NOT_NOW, Why.TOO_FEW_ENTRANTS(count=count))
        self._announce(starts_at=FEWEST_PLAYERS)

    def drop(self, name: str) -> None:
        """They leave their table. Their points stand, and they may enter again."""
        tournament, names = self._under_way(), names_of(self.evening)
        for entrant in entrants_in(self.evening):
            if names[entrant.key] == name and entrant.since:
                self._making = None
                self._announce(dropped={**tournament.dropped, entrant.key: entrant.since})
                return
        raise Refused(Error.NOT_NOW, Why.NO_SUCH_ENTRANT(name=name))

    def end_heat(self) -> None:
        if (heat := self._under_way().heat_in_play) is None:
            raise Refused(Error.NOT_NOW, Why.NO_HEAT_IN_PLAY())
        self._end(heat)

    def stop(self) -> None:
        """For good, and with no champion."""
        heats = self._under_way().heats
        ended = [heat if heat.is_over else self._maker.ended(heat) for heat in heats]
        self._announce(heats=tuple(ended), is_over=True)

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        super().receive(link, sender, message, now_ms)
        self._sharing.receive(link, message, now_ms)

    def step(self, now_ms: int) -> int:
        if self._has_ended:
            return NEVER
        self.attendance.look([seen.listing for seen in self.directory.tables()], now_ms)
        self._hold_office(now_ms)
        if self._office.tenure is Tenure.HELD and (tournament := self.tournament):
            if tournament.is_over:
                self._leave_once_heard(now_ms)
            elif heat := tournament.heat_in_play:
                self._follow(heat)
            else:
                self._begin_a_heat(tournament, now_ms)
        wake_ms = min(super().step(now_ms), self._sharing.step(now_ms))
        return now_ms + 1 if self._making else wake_ms

    def _known_hosts(self) -> list[Address]:
        """Without beacons, the entrants lead to every table."""
        return [address for e in entrants_in(self.evening) for address in e.addresses[:1]]

    def _hold_office(self, now_ms: int) -> None:
        office = self._office
        patience_ms = _LONGEST_LOOK_MS if self._sharing.is_behind(now_ms) else _LOOKING_MS
        has_found_the_party = self.answered or self._address is None
        has_looked = has_found_the_party and now_ms >= patience_ms
        if office.tenure is Tenure.LOOKING and has_looked:
            office.seek(now_ms)
        office.step(now_ms)
        if office.tenure is Tenure.REFUSED:
            self._quit(Why.HAS_AN_ORGANISER())
        elif office.tenure is Tenure.LOST:
            self._quit(Why.ORGANISER_REPLACED())
        elif office.tenure is Tenure.HELD:
            ours = self.tournament
            if ours is None and not under_way(self.evening):
                self._open()
            elif ours is None or ours.term < office.term:
                self._announce()

    def _open(self) -> None:
        id, term = self._random.randbytes(4).hex(), self._office.term
        rules, heats, starts_at, seed = self._schedule
        self.evening.add(Tournament(id, term, 0, self.key, rules, heats, starts_at, seed=seed))

    def _follow(self, heat: Heat) -> None:
        tables, are_finished = [], []
        for table in heat.tables:
            state = self.attendance.state_of(table)
            again = self._maker.reopened(table) if state is TableState.NEVER_OPENED else None
            tables.append(again or table)
            are_finished.append(state is not TableState.PLAYING and not again)
        is_clear = self.attendance.is_clear_who_stays(all(are_finished))
        if all(are_finished) and (is_clear or heat.is_final):
            self._end(heat)
        elif tuple(tables) != heat.tables:
            self._replace_last_heat(heat._replace(tables=tuple(tables)))

    def _end(self, heat: Heat) -> None:
        tournament = self._replace_last_heat(self._maker.ended(heat))
        if heat.is_final:
            self._crown(tournament, heat.tables[0].keys)

    def _begin_a_heat(self, tournament: Tournament, now_ms: int) -> None:
        present, needed_to_start = self.attendance.present(), tournament.starts_at or NEVER
        if tournament.heats and tournament.heats[-1].is_final:  # Its organiser got no further.
            self._crown(tournament, tournament.heats[-1].tables[0].keys)
        elif self._making:
            try:
                next(self._making)
            except StopIteration as made:
                self._making = self._short_since_ms = None
                self._announce(heats=(*tournament.heats, made.value))
        elif len(present) < (FEWEST_PLAYERS if tournament.heats else needed_to_start):
            self._wait_for_players(tournament, [entrant.key for entrant in present])
        elif tournament.heats or now_ms >= (self._first_heat_ms or NEVER):
            taken = [seen.listing.name for seen in self.directory.tables()]
            self._making = self._maker.next_heat(tournament, present, taken)
        else:
            self._first_heat_ms = self._first_heat_ms or now_ms + _LAST_ENTRIES_MS

    def _wait_for_players(self, tournament: Tournament, present: Sequence[Key]) -> None:
        """Once heats have been played, the one who is left has won if nobody else comes."""
        if not tournament.heats:
            return
        if self._short_since_ms is None:
            self._short_since_ms = self.attendance.clock_ms
            self.out.events.append(Notice(Why.TOO_FEW_ENTRANTS(count=len(present))))
        elif present and self.attendance.clock_ms - self._short_since_ms >= STALLED_MS:
            self._crown(tournament, present)

    def _crown(self, tournament: Tournament, candidates: Sequence[Key]) -> None:
        lines = ranking(self.evening, tournament)
        champion = next((line.key for line in lines if line.key in candidates), candidates[0])
        self._announce(champion=champion, is_over=True)

    def _openers(self, keys: Sequence[Key]) -> list[Opener]:
        """One of the players, since then the table outlives us; else a headless host; else ours."""
        blocked, own = self.directory.reachability.unreachable, self._own_host()
        peers = [e for e in entrants_in(self.evening) if e.key in keys and e.addresses]
        peers.sort(key=lambda e: (e.key in blocked, not self.attendance.is_listed(e.key), e.key))
        hosts = [
            (answer.key, (address,))
            for address, answer in sorted(self.directory.answers().items())
            if answer.headless and answer.key != own[0]
        ]
        return [*((peer.key, peer.addresses) for peer in peers), *hosts, own]

    def _replace_last_heat(self, heat: Heat) -> Tournament:
        return self._announce(heats=(*self._under_way().heats[:-1], heat))

    def _announce(self, **changes: Any) -> Tournament:
        before = self.evening.tournament
        assert before
        term, number = self._office.term, before.number + 1
        value = replace(before, term=term, number=number, organiser=self.key, **changes)
        self.evening.add(value)
        self.out.events.append(Changed())
        return value

    def _under_way(self) -> Tournament:
        tournament = self.tournament
        if tournament is None or tournament.is_over:
            raise Refused(Error.NOT_NOW, Why.NOT_ORGANISING_YET())
        return tournament

    def _leave_once_heard(self, now_ms: int) -> None:
        self._ending_ms = now_ms if self._ending_ms is None else self._ending_ms
        waited_ms = now_ms - self._ending_ms
        if waited_ms >= _FAREWELL_MS or (waited_ms and not self._sharing.is_behind(now_ms)):
            self._quit(None)

    def _quit(self, why: Reason | None) -> None:
        self._has_ended = True
        self.out.events.append(Ended(Outcome.refusal(Error.NOT_NOW, why) if why else DONE))
