"""Which evening this process is in.

A password does not tell gatherings apart, since most have none, and neither does a clock. Who is in
the room does. Every process says which evening it is in and how many people it has, and all apply
`strongest` to what they hear.

| A process                             | Then                                                     |
| ------------------------------------- | -------------------------------------------------------- |
| starts, wakes or changes network      | is *unsettled*: nobody joins it, and it has no vote      |
| is unsettled, and hears a settled one | joins that evening, and keeps its own at home            |
| is unsettled, and hears none          | carries its own on if that is recent, or opens a new one |
| is settled, and hears a stronger one  | joins it, once it has been stronger for a while          |
| has had no result for six hours       | opens a new one                                          |

An evening that was left, or not carried on, is the process's *earlier* one. Its players vote for it
for as long as nothing is played in the present one. So a party that has had a break, or was
restarted beside a newcomer or a wrong clock, finds its evening again when its people are back.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ...game.rules import FEWEST_PLAYERS
from ..protocol.clocks import Debounce
from ..protocol.entries import ID_DIGITS, EarlierEvening, Presence, Stake
from ..protocol.outbox import LONG_AGO, NEVER
from ..table import limits
from ..table.links import Address, Key
from .keeping import Clocks, EveningStore

if TYPE_CHECKING:
    from .evening import Evening

_MINUTE_MS = 60_000
OVER_AFTER_MS = 6 * 60 * _MINUTE_MS
RECENT_MS = 30 * _MINUTE_MS
"""After a longer gap, a laptop may well have been carried to another gathering."""
_NEARLY_OVER_MINUTES = OVER_AFTER_MS // _MINUTE_MS - 5
"""Machines differ by a minute or two, and the first to end an evening must not rejoin it."""
_LOOK_MS = 1_500
_JUMP_MS = 30_000
"""A clock that moves by more between two steps has been set, or the machine has slept."""
_WAKING_MS = 30_000
HOLD_MS = 25_000
"""Like `_WAKING_MS`, this outlasts what a machine that has slept remembers of who was there."""
_HEARD_MS = 8_000
_STEP_MS = 500


class _Earlier(NamedTuple):
    id: str
    players: Collection[Key]
    played_ms: int
    """When that evening last had a result, on the steady clock."""


class Room:
    """Decides which evening a process is in.

    Its owner passes on what it hears, says who is here, and calls `step`.
    """

    presence: Presence
    """Our presence as of the last step. It is the same object until something in it changes."""

    def __init__(
        self, evening: "Evening", clocks: Clocks, store: EveningStore, random: Random
    ) -> None:
        self._evening, self._clocks, self._store, self._random = evening, clocks, store, random
        self._process = random.getrandbits(48)
        self._now_ms, self._time_of_day_ms = clocks.steady_ms(), clocks.time_of_day_ms()
        self._others: dict[int, tuple[Presence, int]] = {}
        self._people: dict[Key, int] = {}
        self._organised_ms = LONG_AGO
        self._ips: set[str] = set()
        self._earlier: _Earlier | None = None
        self._challenger = Debounce(HOLD_MS)
        self._recorded: tuple[str, int | None] | None = None
        self._stepped: object = None
        self._settle_ms = LONG_AGO
        self._played_ms = self._now_ms
        """When the evening last had a result or news of a tournament, on the steady clock."""
        self._slept_ms = 0
        """How far the time of day has jumped, until we know whether that time has passed."""
        self._arrive(_LOOK_MS)
        if last := store.last_played():
            gap_ms = self._time_of_day_ms - last.at_ms
            self._turn_to(last.evening_id, max(0, gap_ms))
            # A clock that has gone back says nothing of how long ago that was.
            if not (last.is_latest and -_MINUTE_MS < gap_ms < RECENT_MS):
                self._open_a_new_evening()
        else:
            self._open_a_new_evening()
        self.presence = self._own_presence()

    @property
    def is_caught_up(self) -> bool:
        """Whether we know which evening this is, and have once had all that another had of it."""
        return self._is_settled and (self._has_agreed or not self._company())

    @property
    def hears_an_organiser(self) -> bool:
        has_just_spoken = self._evening.tournament_age_ms < _HEARD_MS // 2
        is_ours = self._clocks.steady_ms() - self._organised_ms < _HEARD_MS // 2
        return has_just_spoken or is_ours or any(other.is_organising for other in self._company())

    def note_organising(self) -> None:
        self._organised_ms = self._clocks.steady_ms()

    def see(self, person: Key) -> None:
        """Say this of everyone who plays through this process, every few seconds."""
        self._people[person] = self._clocks.steady_ms()

    def hear(self, other: Presence, *, is_proven: bool) -> None:
        """Anyone can send a beacon, so one cannot bring word of another evening by itself."""
        known, _ = self._others.get(other.process, (None, 0))
        is_believed = is_proven or other.evening_id in (
            self._evening.id,
            known and known.evening_id,
        )
        has_room = known or len(self._others) < limits.NEIGHBOURS
        if other.process == self._process or not (is_believed and has_room):
            return
        self._others[other.process] = other, self._clocks.steady_ms()
        if other != known:
            self._stepped = None

    def note_play(self) -> None:
        """A round has been scored before our eyes."""
        self._is_played_here = self._is_settled = True
        self._stepped = None

    def note_news(self, age_ms: int) -> None:
        """The evening has a new result, or its tournament a new value."""
        self._played_ms = max(self._played_ms, self._clocks.steady_ms() - age_ms)

    def note_addresses(self, addresses: Sequence[Address]) -> None:
        """Where this process serves. With a new IP address, it may be in another room."""
        before, self._ips = self._ips, {address.ip for address in addresses}
        if before and not self._ips <= before:
            self._arrive(_LOOK_MS)

    def step(self) -> int:
        """Returns in how many ms it must be called again. A call costs little if nothing is new."""
        now_ms, time_of_day_ms = self._clocks.steady_ms(), self._clocks.time_of_day_ms()
        # The steady clock stands still in sleep, so only the other shows that we have just woken.
        passed_ms = max(now_ms - self._now_ms, time_of_day_ms - self._time_of_day_ms)
        if self._stepped != self._evening.changes or passed_ms >= _STEP_MS:
            self._follow_the_clocks(now_ms, time_of_day_ms)
            self._choose()
            self._stepped = self._evening.changes
            if (presence := self._own_presence()) != self.presence:
                self.presence = presence
            self._record()
        return NEVER if self._is_settled else _STEP_MS

    def _follow_the_clocks(self, now_ms: int, time_of_day_ms: int) -> None:
        passed_ms, shown_ms = now_ms - self._now_ms, time_of_day_ms - self._time_of_day_ms
        self._now_ms, self._time_of_day_ms = now_ms, time_of_day_ms
        if max(passed_ms, shown_ms) > _JUMP_MS:
            self._arrive(_WAKING_MS)
            self._slept_ms += max(0, shown_ms - passed_ms)
        heard_ms = now_ms - _HEARD_MS
        self._others = {id: other for id, other in self._others.items() if other[1] > heard_ms}
        self._people = {key: at_ms for key, at_ms in self._people.items() if at_ms > heard_ms}

    def _arrive(self, look_ms: int) -> None:
        self._arrived_ms = self._now_ms
        self._settle_ms = max(self._settle_ms, self._now_ms + look_ms)
        self._is_settled = self._is_played_here = self._has_agreed = False
        self._others, self._stepped = {}, None

    def _choose(self) -> None:
        self._learn_from_company()
        own, others = self._own_presence(), [other for other, _ in self._others.values()]
        if not self._is_settled and self._has_play and self._evening.browsers.holders:
            # Our guests are on their way back, so an evening that nobody is at must not take us.
            others = [other for other in others if other.headcount or other.results]
        chosen = strongest(own, others)
        if chosen is None:
            if self._now_ms >= self._settle_ms:
                self._settle_alone()
            return
        is_due = self._challenger.has_held(
            None if chosen == own.evening_id else chosen, self._now_ms
        )
        is_return = own.earlier and chosen == own.earlier.id and own.stake < Stake.PLAYED
        if chosen == own.evening_id:
            self._is_settled = True
            if self._quiet_ms >= OVER_AFTER_MS:
                self._open_a_new_evening()
        elif is_due or is_return or not self._is_established(own):
            self._join(chosen, [other for other in others if other.evening_id == chosen])

    def _is_established(self, own: Presence) -> bool:
        has_anything = own.stake > Stake.NOTHING or own.headcount >= FEWEST_PLAYERS
        return own.is_settled and has_anything and self._now_ms - self._arrived_ms > _WAKING_MS

    def _join(self, evening_id: str, there: Sequence[Presence]) -> None:
        self._turn_to(evening_id, min((p.quiet_minutes for p in there), default=0) * _MINUTE_MS)
        self._is_settled |= any(other.is_settled for other in there)
        self._learn_from_company()

    def _learn_from_company(self) -> None:
        company = self._company()
        self._has_agreed |= any(other.digest == self._evening.tree.digest() for other in company)
        settled = [other for other in company if other.is_settled]
        for other in settled:
            self._slept_ms = 0
            self._is_played_here |= other.stake >= Stake.PLAYED
            if (other.quiet_minutes + 2) * _MINUTE_MS < self._quiet_ms:
                self._played_ms = self._now_ms - other.quiet_minutes * _MINUTE_MS
        players_here = self._count(self._evening.players) + sum(p.players_here for p in settled)
        self._is_played_here |= self._is_settled and players_here >= FEWEST_PLAYERS

    def _settle_alone(self) -> None:
        """If people are still playing through us, we have not slept: the clock was only set."""
        is_deserted = len(self._people) < FEWEST_PLAYERS
        self._played_ms -= self._slept_ms * is_deserted
        self._is_settled, self._slept_ms = True, 0
        if is_deserted and self._quiet_ms >= RECENT_MS:
            self._open_a_new_evening()

    def _open_a_new_evening(self) -> None:
        self._turn_to(self._random.randbytes(ID_DIGITS // 2).hex(), 0)

    def _turn_to(self, evening_id: str, quiet_ms: int) -> None:
        evening = self._evening
        if evening.id and self._quiet_ms < _NEARLY_OVER_MINUTES * _MINUTE_MS:
            evening.disown()  # To stay until an evening is over is to have been at it.
        self._recorded = None
        if self._has_play:
            self._earlier = _Earlier(evening.id, evening.players, self._played_ms - self._slept_ms)
        elif self._earlier and self._earlier.id == evening_id:
            self._earlier = None
        self._played_ms, self._slept_ms = self._now_ms - quiet_ms, 0
        self._is_played_here = self._has_agreed = False
        for process, (other, heard_ms) in self._others.items():  # They may have counted us.
            self._others[process] = other._replace(headcount=0), heard_ms
        evening.turn_to(evening_id)

    def _record(self) -> None:
        """Store our part in the evening. To sit alone in a lobby is not to take part.

        One with guests is carried on even before its first result, since it says who they are.
        """
        has_guests = self._evening.browsers.holders and self._people and not self._earlier
        if not (self._is_settled and (self._has_play or has_guests or self._company())):
            return
        at_ms = self._time_of_day_ms if has_guests else None
        if self._has_play:
            at_ms = self._time_of_day_ms - self._quiet_ms
        id, recorded_ms = self._recorded or ("", None)
        if (
            id != self._evening.id
            or abs((at_ms or LONG_AGO) - (recorded_ms or LONG_AGO)) > _JUMP_MS
        ):
            self._recorded = self._evening.id, at_ms
            self._store.take_part(*self._recorded)

    def _own_presence(self) -> Presence:
        evening, earlier, people = self._evening, self._earlier, len(self._people)
        return Presence(
            self._process,
            evening.id,
            evening.tree.digest(),
            evening.results,
            self._stake,
            self._is_settled,
            people,
            self._count(evening.players),
            people + sum(other.people for other in self._company() if other.is_settled),
            self._quiet_ms // _MINUTE_MS,
            earlier
            and EarlierEvening(
                earlier.id,
                self._count(earlier.players),
                self._now_ms - earlier.played_ms >= OVER_AFTER_MS,
            ),
            self._now_ms - self._organised_ms < _HEARD_MS // 2,
        )

    @property
    def _stake(self) -> Stake:
        if not self._is_played_here:
            return Stake.BROUGHT if self._has_play else Stake.NOTHING
        tournament = self._evening.tournament
        is_on = tournament and tournament.heats and not tournament.is_over
        return Stake.TOURNAMENT if is_on else Stake.PLAYED

    @property
    def _has_play(self) -> bool:
        return self._evening.results > 0 or self._evening.tournament is not None

    @property
    def _quiet_ms(self) -> int:
        return max(0, self._now_ms - self._played_ms)

    def _company(self) -> list[Presence]:
        return [other for other, _ in self._others.values() if other.evening_id == self._evening.id]

    def _count(self, players: Collection[Key]) -> int:
        return sum(key in players for key in self._people)


def strongest(own: Presence, others: Sequence[Presence]) -> str | None:
    """The evening to be in. None if no settled process is in one that is going on.

    First comes one with a tournament, and then one with results, that has two people or more. Then
    it goes by people.
    """
    everyone = [own, *others]
    settled = [each for each in everyone if each.is_settled]
    votes = _votes(settled, own)
    over = {each.earlier.id for each in everyone if each.earlier and each.earlier.is_over}
    ranks = []
    for id, count in votes.items():
        at_it = [each for each in settled if each.evening_id == id]
        is_quiet = at_it and all(each.quiet_minutes >= _NEARLY_OVER_MINUTES for each in at_it)
        is_on = not (is_quiet or (id in over and not count))
        if is_on or (own.is_settled and id == own.evening_id):
            stake = max((each.stake for each in at_it), default=Stake.BROUGHT)
            in_play = stake * (stake >= Stake.PLAYED and count >= FEWEST_PLAYERS)
            results = max((each.results for each in at_it), default=0)
            ranks.append((is_on, in_play, count, stake, results, id))
    if ranks:
        return max(ranks)[-1]
    # Those who start together, and have nothing to lose, need not wait to agree.
    fresh = [each.evening_id for each in everyone if not (each.is_settled or each.stake)]
    return max(fresh) if own.evening_id in fresh and own.evening_id != max(fresh) else None


def _votes(settled: Sequence[Presence], own: Presence) -> Counter[str]:
    """For each evening that a process is in, or that we could go back to."""
    votes: Counter[str] = Counter()
    for each in settled:
        votes[each.evening_id] += each.people
    for each in settled:  # Without beacons, another may hear more of its evening than we do.
        votes[each.evening_id] = max(votes[each.evening_id], each.headcount)
    for id in dict.fromkeys([*votes, own.earlier.id if own.earlier else own.evening_id]):
        for present_id, players in _returning(settled, id):
            votes[present_id] -= players
            votes[id] += players
    return votes


def _returning(settled: Sequence[Presence], evening_id: str) -> list[tuple[str, int]]:
    """Who would go back to an evening: from which, and how many.

    It takes two of its players, and most of their clocks must allow that it is not over.
    """
    wishes = [
        (each.evening_id, earlier)
        for each in settled
        if (earlier := each.earlier) and earlier.id == evening_id and each.stake < Stake.PLAYED
        if earlier.players_here
    ]
    there = [each for each in settled if each.evening_id == evening_id and each.players_here]
    players = sum(e.players_here for _, e in wishes) + sum(each.players_here for each in there)
    is_over = 2 * sum(earlier.is_over for _, earlier in wishes) > len(wishes) + len(there)
    if is_over or players < FEWEST_PLAYERS:
        return []
    return [(present_id, earlier.players_here) for present_id, earlier in wishes]
