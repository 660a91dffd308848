"""Who sits with whom in a tournament's heats, so that as few as can be meet twice."""

from collections.abc import Generator, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random
from typing import NamedTuple

from ...game.rules import FEWEST_PLAYERS, MOST_PLAYERS

Seating = list[list[int]]
"""One heat: the players at each table, by number from 0."""

_MOST_SWAPS_WEIGHED = 600_000
_SWAPS_A_STEP = 1_500
_SWAPS_A_MOVE = 40
"""What a move costs besides those that it weighs."""
_STALE_MOVES = 150
_MEETING_WEIGHT = 4
"""While searching, a repeat meeting is as bad as two players who each have a wrong share."""
_TABU_MOVES = 4, 12


def table_sizes(players: int) -> list[int]:
    """Seat everyone in as many fours as can be, and then in threes. Five make three and two."""
    tables = -(-players // MOST_PLAYERS)
    sizes = [players // tables + (index < players % tables) for index in range(tables)]
    return sizes if players >= FEWEST_PLAYERS else []


def planning(
    players: int,
    heats: int,
    earlier: Sequence[Seating] = (),
    start: Sequence[Seating] = (),
    small_tables: Sequence[int] = (),
) -> Generator[None, None, list[Seating]]:
    """Plan all the remaining heats together, in steps of a few ms. The result is always the same.

    `earlier` heats count as meetings. `start` is a plan for the same players, which is improved
    on if it can be. A win is easier at a small table, so where it costs no repeat, those are shared
    out evenly. `small_tables` says how many each player has had.
    """
    # A small party can seldom avoid a repeat, and has few plans to try.
    most = min(_MOST_SWAPS_WEIGHED, 150 * players**2 * heats)
    best = yield from _improving(_Search(players, heats, earlier, start, None), most)
    had = list(small_tables) or [0] * players
    return (yield from _improving(_Search(players, heats, earlier, best, had), most))


def _improving(search: "_Search", most_swaps: int) -> Generator[None, None, list[Seating]]:
    best, least = search.plan(), search.score
    weighed = stale = since_yield = 0
    while any(least) and weighed < most_swaps and (swaps := search.move(least)):
        work = swaps + _SWAPS_A_MOVE
        weighed, since_yield, stale = weighed + work, since_yield + work, stale + 1
        if search.score < least:
            best, least, stale = search.plan(), search.score, 0
        elif stale % _STALE_MOVES == 0:
            search.shake()
        if since_yield >= _SWAPS_A_STEP:
            since_yield = 0
            yield
    return best


def plan(players: int, heats: int) -> list[Seating]:
    steps = planning(players, heats)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            seatings: list[Seating] = finished.value
            return seatings


def _penalty(meetings: int) -> int:
    """A square, so that two pairs who meet twice are better than one that meets three times."""
    return (meetings - 1) ** 2 if meetings > 1 else 0


def _fairest(had: Sequence[int], heats: int, sizes: Sequence[int]) -> list[int]:
    """How many small tables each would have had, if they always went to those with fewest."""
    counts, seats = sorted(had), sum(size for size in sizes if size < max(sizes))
    for _ in range(heats):
        counts = sorted(count + (place < seats) for place, count in enumerate(counts))
    return counts


class _Swap(NamedTuple):
    heat: int
    table: list[int]
    player: int
    other_table: list[int]
    other: int


class _Search:
    """A tabu search. A move swaps someone who is badly seated to another table."""

    def __init__(
        self,
        players: int,
        heats: int,
        earlier: Sequence[Seating],
        start: Sequence[Seating],
        small_tables: Sequence[int] | None,
    ) -> None:
        """With no `small_tables`, it pays no heed to how they are shared."""
        self._random, self._moves = Random(players), 0
        self._heats = [[list(table) for table in heat] for heat in start]
        self._heats += [self._shuffled(players) for _ in range(heats - len(start))]
        self._met = [[0] * players for _ in range(players)]
        self._tabu_until: dict[tuple[int, ...], int] = {}
        most = len(earlier) + heats + 2
        self._one_more = [_penalty(count + 1) - _penalty(count) for count in range(most)]
        self._one_less = [0, *(-change for change in self._one_more)]
        for table in (table for heat in earlier for table in heat):
            self._count(table, 1)
        self.cost = sum(self._count(table, 1) for heat in self._heats for table in heat)
        self._largest = max(table_sizes(players), default=0)
        self._small, self._evens_out = list(small_tables or [0] * players), small_tables is not None
        fairest = _fairest(self._small, heats, table_sizes(players))
        self._fair_share = range(min(fairest), max(fairest) + 1)
        for table in (table for heat in self._heats for table in heat):
            for player in table:
                self._small[player] += len(table) < self._largest
        squares = sum(n * n for n in self._small) - sum(n * n for n in fairest)
        self._unfairness = squares * self._evens_out

    @property
    def score(self) -> tuple[int, int]:
        """The lower the better: no evenness is worth a repeat meeting."""
        return self.cost, self._unfairness

    def plan(self) -> list[Seating]:
        return [[sorted(table) for table in heat] for heat in self._heats]

    def move(self, least: tuple[int, int]) -> int:
        """Make the best swap that is allowed, or any of several. Returns how many were weighed."""
        self._moves += 1
        troubled = self._troubled()
        # In a large party, any few of those who have a repeat meeting will do.
        tried = min(len(troubled), _SWAPS_A_STEP // len(self._met))
        swaps = [
            _Swap(heat, table, player, other_table, other)
            for heat, table, player in self._random.sample(troubled, tried)
            for other_table in self._heats[heat]
            if other_table is not table
            for other in other_table
        ]
        best: list[_Swap] = []
        lowest = 0
        for swap in swaps:
            _, table, player, other_table, other = swap
            change = self._change(table, player, other) + self._change(other_table, other, player)
            unfairness = self._change_in_unfairness(swap)
            weight = _MEETING_WEIGHT * change + unfairness
            if best and weight > lowest:
                continue
            is_best_yet = (self.cost + change, self._unfairness + unfairness) < least
            if is_best_yet or not self._is_tabu(swap):
                best, lowest = [*best, swap] if weight == lowest else [swap], weight
        if best:
            self._make(self._random.choice(best))
        return len(swaps)

    def shake(self) -> None:
        """Get away from a plan that no move has improved for a long time."""
        for heat, tables in enumerate(self._heats):
            table, other_table = self._random.sample(tables, 2)
            choose = self._random.choice
            self._make(_Swap(heat, table, choose(table), other_table, choose(other_table)))

    def _shuffled(self, players: int) -> Seating:
        order = self._random.sample(range(players), players)
        return [order[a:b] for a, b in pairwise([0, *accumulate(table_sizes(players))])]

    def _troubled(self) -> list[tuple[int, list[int], int]]:
        """Each seat, in any heat, that brings a repeat meeting or an uneven share."""
        met = self._met
        return [
            (heat, table, player)
            for heat, tables in enumerate(self._heats)
            for table in tables
            for player in table
            if any(met[player][other] > 1 for other in table)
            or (self._unfairness and self._could_be_fairer(player, table))
        ]

    def _change(self, table: list[int], leaving: int, coming: int) -> int:
        """The change in one table's cost if one player leaves it and another comes."""
        change = 0
        for other in table:
            if other != leaving:
                change += self._one_less[self._met[leaving][other]]
                change += self._one_more[self._met[coming][other]]
        return change

    def _could_be_fairer(self, player: int, table: list[int]) -> bool:
        if len(table) < self._largest:
            return self._small[player] >= self._fair_share.stop
        return self._small[player] < self._fair_share.start

    def _change_in_unfairness(self, swap: _Swap) -> int:
        """The change in the sum of the squares of how many small tables each player has."""
        gained = (len(swap.table) - len(swap.other_table)) * self._evens_out
        return 2 * (gained * (self._small[swap.player] - self._small[swap.other]) + gained**2)

    def _is_tabu(self, swap: _Swap) -> bool:
        until = self._tabu_until.get
        return self._moves < until((swap.heat, *sorted((swap.player, swap.other))), 0)

    def _make(self, swap: _Swap) -> None:
        heat, table, player, other_table, other = swap
        self._unfairness += self._change_in_unfairness(swap)
        self._small[player] += len(table) - len(other_table)
        self._small[other] -= len(table) - len(other_table)
        for seats, leaving, coming in (table, player, other), (other_table, other, player):
            self.cost += self._count(seats, -1)
            seats[seats.index(leaving)] = coming
            self.cost += self._count(seats, 1)
        until = self._moves + self._random.randint(*_TABU_MOVES)
        self._tabu_until[heat, *sorted((player, other))] = until

    def _count(self, table: Sequence[int], sign: int) -> int:
        """Add a table's meetings, or take them away. Returns the change in cost."""
        change = 0
        for one, other in combinations(table, 2):
            before = self._met[one][other]
            self._met[one][other] = self._met[other][one] = before + sign
            change += _penalty(before + sign) - _penalty(before)
        return change
