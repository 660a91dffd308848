"""Running the evening's tournament.

Safety rules
------------
The simulator checks these (`tests/sim/evenings.py`), and each has direct tests
(`tests/core/evening/test_tournament.py`). They rest on the evening's, in `evening/evening.py`.

T1. A value is compared only with others of its own tournament, and none takes back a heat, a drop
    or a champion. So neither another tournament nor an organiser who was cut off can undo one.
T2. By itself, an organiser ends a heat, draws one up or names a champion only while it hears more
    than half of those who are in. Meanwhile the value says for whom it waits.
T3. A round that was scored at a heat's table counts whenever it arrives, unless a person ended
    that heat first, or it is of a final whose champion has been named.
T4. The champion is someone who is still in, and is the best placed of those.
T5. A heat's game ends after its last round, and has a winner.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from ...game.rules import FEWEST_PLAYERS, HEAT_ROUNDS, HEAT_RULES, Error, Refused, Rules
from ...words import Reason, Why
from ..discovery.directory import BEACON_MS
from ..evening.attendance import STALLED_MS, Attendance, TableState
from ..evening.evening import Evening
from ..evening.heats import HeatMaker, Opener
from ..evening.office import Office, Tenure
from ..evening.sharing import Sharing
from ..evening.tournament import entrants_in, names_of, ranking, under_way
from ..protocol.clocks import Debounce
from ..protocol.entries import Heat, Tournament
from ..protocol.messages import Message
from ..protocol.outbox import NEVER, Changed, Ended, Notice
from ..table.links import Address, Key, Link
from ..table.player_text import is_called
from ..table.value import DONE, Outcome
from .watcher import TableFinder

_LOOKING_MS, _LONGEST_LOOK_MS = 1_200, 5_000
_AWAITED_MS = 3_000
"""Players who move between tables go unheard for a moment, which is not worth announcing."""
_LAST_ENTRIES_MS = 600
"""The first heat is drawn up this much later, for entries that are still on their way."""
_FAREWELL_MS = 3 * BEACON_MS
"""The longest that we stay after the last announcement, for others to fetch it."""


class Schedule(NamedTuple):
    """What a person has asked of a tournament."""

    rules: Rules = HEAT_RULES
    heats: int = 3
    starts_at: int | None = None
    seed: int | None = None
    rounds: int = HEAT_ROUNDS
    given: frozenset[str] | None = None
    """Which of these fields, and of the rules', were asked for by name. None stands for all."""

    def over(self, own: "Schedule") -> "Schedule":
        """A tournament's own schedule, with what was given in its place."""
        if (given := self.given) is None:
            return self
        rules = {name: getattr(self.rules, name) for name in given.intersection(Rules._fields)}
        rest = {name: getattr(self, name) for name in given.intersection(self._fields)}
        return own._replace(rules=own.rules._replace(**rules), **rest)


class Organiser(TableFinder):
    """Announces heats and their ends. It holds no table, and all that it decides is in the evening,
    so heats go on without it and another machine can take its place.

    Its parts: `Office` says whether the tournament is ours to run, `Attendance` who is here and
    which tables have finished, and `HeatMaker` draws up the next heat. The five commands raise
    `Refused`. With no `schedule`, a new tournament has the defaults and one that is carried on
    keeps its own.
    """

    def __init__(
        self,
        key: Key,
        address: Address | None,
        evening: Evening,
        schedule: Schedule | None,
        random: Random,
    ) -> None:
        super().__init__(key, address)
        self.evening, self._sharing = evening, Sharing(evening, self.out)
        self._schedule, self._random = schedule, random
        self._has_ended = False
        self._begin_in_this_evening()

    def _begin_in_this_evening(self) -> None:
        evening = self.evening
        self.attendance, self._office = Attendance(evening), Office(self.key, evening)
        self._evening_id, self._maker = evening.id, HeatMaker(evening, self._random, self._openers)
        self._making: Generator[None, None, Heat] | None = None
        self._awaited = Debounce(_AWAITED_MS)
        self._ending_ms: int | None = None
        self._short_since_ms: int | None = None
        self._first_heat_ms: int | None = None
        self._has_announced = self._has_heats = False

    @property
    def tournament(self) -> Tournament | None:
        """The tournament, once it is ours to run."""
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
        """Take a player from their table. Their points stand, and they may enter again."""
        self._under_way()
        names = names_of(self.evening)
        for entrant in entrants_in(self.evening):
            if is_called(names[entrant.key], name):
                return self._drop([entrant.key])
        raise Refused(Error.NOT_NOW, Why.NO_SUCH_ENTRANT(name=name))

    def go_on(self) -> None:
        """Drop those for whom the tournament waits."""
        if not (awaited := self.attendance.awaited(self._under_way())):
            raise Refused(Error.NOT_NOW, Why.NOBODY_AWAITED())
        self._drop(awaited)

    def end_heat(self) -> None:
        if (heat := self._under_way().heat_in_play) is None:
            raise Refused(Error.NOT_NOW, Why.NO_HEAT_IN_PLAY())
        if heat.is_final:
            self._crown()
        else:
            self._replace_last_heat(self._maker.cut_short(heat))

    def stop(self) -> None:
        """End the tournament for good, with no champion."""
        heats = self._under_way().heats
        ended = [heat if heat.is_over else self._maker.cut_short(heat) for heat in heats]
        self._announce(heats=tuple(ended), is_over=True, awaited=())

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        super().receive(link, sender, message, now_ms)
        self._sharing.receive(link, message, now_ms)

    def step(self, now_ms: int) -> int:
        if self._has_ended:
            return NEVER
        if self._has_heats:  # With its own player, it then keeps the evening through any split.
            self.evening.room.see(self.key)
        self._sharing.step(now_ms)  # It may turn to another evening.
        self.attendance.look([seen.listing for seen in self.directory.tables()], now_ms)
        self._hold_office(now_ms)
        if self._office.tenure is Tenure.HELD and (tournament := self.tournament):
            self.evening.room.note_organising()
            self._sharing.greet_everyone(now_ms)
            if tournament.is_over:
                self._leave_once_heard(now_ms)
            elif self.attendance.may_decide():  # T2.
                self._decide(tournament, now_ms)
            self._say_for_whom_we_wait(now_ms)
        wake_ms = min(super().step(now_ms), self._sharing.step(now_ms))
        return now_ms + 1 if self._making and self.attendance.may_decide() else wake_ms

    def _known_hosts(self) -> list[Address]:
        """The entrants' addresses, which lead to every table even without beacons."""
        return [address for e in entrants_in(self.evening) for address in e.addresses[:1]]

    def _hold_office(self, now_ms: int) -> None:
        if self._evening_id != self.evening.id:
            if self._has_heats:
                self._quit(Why.JOINED_ANOTHER_EVENING())
            self._begin_in_this_evening()
        office = self._office
        patience_ms = _LONGEST_LOOK_MS if self._sharing.is_behind(now_ms) else _LOOKING_MS
        has_found_the_party = self.answered or self._address is None
        has_looked = (
            has_found_the_party and now_ms >= patience_ms and self.evening.room.is_caught_up
        )
        if office.tenure is Tenure.LOOKING and has_looked and not self._has_ended:
            office.seek(self._random.randbytes(4).hex(), now_ms)
            if not under_way(self.evening):
                self._open()
        office.step(now_ms)
        if office.tenure is Tenure.REFUSED:
            self._quit(Why.HAS_AN_ORGANISER())
        elif office.tenure is Tenure.LOST:
            self._quit(Why.ORGANISER_REPLACED())
        elif office.tenure is Tenure.HELD and (tournament := under_way(self.evening)):
            if not self._has_announced:
                self._carry_on(tournament)
            elif (tournament.term, tournament.organiser) != (office.term, self.key):
                self._making = None
                self._announce()

    def _open(self) -> None:
        before, id = self.evening.tournament, self._office.tournament_id
        turn, self._has_announced = before.turn + 1 if before else 1, True
        rules, heats, starts_at, seed, rounds, _ = self._schedule or Schedule()
        self.evening.add(
            Tournament(id, turn, 1, 0, self.key, rules, heats, rounds, starts_at, seed=seed)
        )

    def _carry_on(self, tournament: Tournament) -> None:
        """Carry a tournament on, by the schedule asked for now unless it is too late for that."""
        own = Schedule(
            tournament.rules,
            tournament.heat_count,
            tournament.starts_at,
            tournament.seed,
            tournament.round_count,
        )
        asked = self._schedule.over(own) if self._schedule else own
        if tournament.heats and asked._replace(starts_at=own.starts_at) != own:
            self.out.events.append(Notice(Why.TOURNAMENT_KEEPS_ITS_OPTIONS()))
        rules, heats, starts_at, seed, rounds, _ = own if tournament.heats else asked
        self._announce(
            rules=rules, heat_count=heats, starts_at=starts_at, seed=seed, round_count=rounds
        )

    def _decide(self, tournament: Tournament, now_ms: int) -> None:
        if heat := tournament.heat_in_play:
            self._follow(heat)
        elif tournament.final:
            self._crown()
        else:
            self._begin_a_heat(tournament, now_ms)

    def _follow(self, heat: Heat) -> None:
        tables, are_finished = [], []
        for table in heat.tables:
            state = self.attendance.state_of(table)
            again = self._maker.reopened(table) if state is TableState.NEVER_OPENED else None
            tables.append(again or table)
            are_finished.append(state is not TableState.PLAYING and not again)
        is_clear = self.attendance.is_clear_who_stays(all(are_finished))
        if all(are_finished) and heat.is_final:
            self._crown()
        elif all(are_finished) and is_clear:
            self._replace_last_heat(heat._replace(is_over=True))  # Late rounds still count (T3).
        elif tuple(tables) != heat.tables:
            self._replace_last_heat(heat._replace(tables=tuple(tables)))

    def _begin_a_heat(self, tournament: Tournament, now_ms: int) -> None:
        present, needed_to_start = self.attendance.present(), tournament.starts_at or NEVER
        if self._making:
            try:
                next(self._making)
            except StopIteration as made:
                self._making = self._short_since_ms = None
                self._announce(heats=(*tournament.heats, made.value))
        elif len(present) < (FEWEST_PLAYERS if tournament.heats else needed_to_start):
            self._wait_for_players(tournament, len(present))
        elif tournament.heats or now_ms >= (self._first_heat_ms or NEVER):
            taken = [seen.listing.name for seen in self.directory.tables()]
            self._making = self._maker.next_heat(tournament, present, taken)
        else:
            self._first_heat_ms = self._first_heat_ms or now_ms + _LAST_ENTRIES_MS

    def _wait_for_players(self, tournament: Tournament, present: int) -> None:
        """Once heats have been played, the one who is left has won if nobody else enters."""
        if not tournament.heats:
            return
        if self._short_since_ms is None:
            self._short_since_ms = self.attendance.clock_ms
            self.out.events.append(Notice(Why.TOO_FEW_ENTRANTS(count=present)))
        elif self.attendance.clock_ms - self._short_since_ms >= STALLED_MS:
            self._crown()

    def _say_for_whom_we_wait(self, now_ms: int) -> None:
        if (tournament := self.tournament) is None or tournament.is_over:
            return
        awaited = self.attendance.awaited(tournament)
        has_lasted = self._awaited.has_held(awaited, now_ms)
        if awaited != tournament.awaited and (has_lasted or not awaited):
            self._announce(awaited=awaited)
            if awaited:
                names = names_of(self.evening)
                waiting = Why.TOURNAMENT_WAITS(names=sorted(names[key] for key in awaited))
                self.out.events.append(Notice(waiting))

    def _drop(self, keys: Sequence[Key]) -> None:
        dropped = {key: self.evening.entrants[key].since or 0 for key in keys}
        self._making = None
        self._announce(dropped={**self._under_way().dropped, **dropped})

    def _crown(self) -> None:
        """The best placed of those who are still in (T4). If nobody is, there is no champion."""
        tournament = self._under_way()
        *earlier, last = tournament.heats
        last = self._maker.cut_short(last) if last.is_final and not last.is_over else last
        keys = {entrant.key for entrant in entrants_in(self.evening)}
        champion = next((s.key for s in ranking(self.evening, tournament) if s.key in keys), None)
        self._announce(heats=(*earlier, last), champion=champion, is_over=True, awaited=())

    def _openers(self, keys: Sequence[Key]) -> list[Opener]:
        """Who could open a table, best first.

        One of its own peers is best; else a headless host; else a server of its guests; else any.
        """
        blocked = self.directory.reachability.unreachable
        answers = sorted(self.directory.answers().items())
        headless = {answer.key for _, answer in answers if answer.headless}
        ranked: list[tuple[tuple[bool, bool, int, Key], Opener]] = []
        for each in entrants_in(self.evening):
            if each.server and each.addresses:
                nearness = 3 if each.key not in keys else 0 if each.key == each.server else 2
                is_unheard = not self.attendance.is_listed(each.key)
                rank = each.server in blocked, is_unheard, nearness, each.key
                ranked.append((rank, (each.server, each.addresses)))
        for address, answer in answers:
            rank = False, False, 1 if answer.key in headless else 4, answer.key
            ranked.append((rank, (answer.key, (address,))))
        return [opener for _, opener in sorted(ranked)]

    def _replace_last_heat(self, heat: Heat) -> Tournament:
        return self._announce(heats=(*self._under_way().heats[:-1], heat))

    def _announce(self, **changes: Any) -> Tournament:
        before = self.evening.tournament
        assert before
        term, number = self._office.term, before.number + 1
        value = replace(before, term=term, number=number, organiser=self.key, **changes)
        self._has_announced, self._has_heats = True, bool(value.heats)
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
