"""A game as the results tell of it, put together from the rounds that count."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...core.protocol.entries import RoundScored
from ...core.table.links import Key
from ...game.grid import Grid


class Contestant(NamedTuple):
    """One line of the standings. No two have the same name."""

    name: str
    is_bot: bool = False


class Finish(NamedTuple):
    """A correct grid that took a stick. Only that of a round's winner is known."""

    by: Contestant
    time_ms: int
    grid: Grid | None = None
    had_a_head_start: bool = False


class PlayedRound(NamedTuple):
    points: Mapping[Contestant, int]
    finishes: Sequence[Finish]
    """They are in the order in which they were claimed."""
    helped: Collection[Contestant] = ()
    """Those who had a head start."""


class PlayedGame(NamedTuple):
    id: str
    table: str
    ended_ms: int
    rounds: Sequence[PlayedRound]
    totals: Sequence[tuple[Contestant, int]]
    """Everyone who played a round, with the winner first."""
    winner: Contestant | None

    @property
    def is_won_against_bots(self) -> bool:
        """Whether a person won it, and no other person played."""
        people = [person for person, _ in self.totals if not person.is_bot]
        return people == [self.winner]

    def had_a_head_start(self, person: Contestant | None) -> bool:
        return any(person in round.helped for round in self.rounds)

    @property
    def winning_grid(self) -> Finish | None:
        """The fastest with which the game's winner won a round, if possible with no head start."""
        own = (f for r in self.rounds for f in r.finishes if f.grid and f.by == self.winner)
        return min(own, key=lambda finish: (finish.had_a_head_start, finish.time_ms), default=None)


def game_of(
    results: Sequence[RoundScored], ended_ms: int, people: Mapping[Key, Contestant]
) -> PlayedGame:
    rounds, last = [_round_of(result, people) for result in results], results[-1]
    winner = next((people[score.key] for score in last.scores if score.tally.wins), None)
    totals = Counter[Contestant]({winner: 0} if winner else {})
    for round in rounds:
        totals.update(round.points)
    ranked = sorted(totals.items(), key=lambda total: (total[0] != winner, -total[1], total[0]))
    return PlayedGame(last.game_id, last.table_name, ended_ms, rounds, ranked, winner)


def _round_of(result: RoundScored, people: Mapping[Key, Contestant]) -> PlayedRound:
    played = [(key, tally) for key, _, tally, _ in result.scores if tally.rounds]
    times_ms = {key: result.finish_ms(key) for key, _ in played}
    finishes = [
        Finish(
            people[key],
            ms,
            result.winning_grid if key == result.won_by else None,
            key in result.head_starts,
        )
        for key, ms in times_ms.items()
        if ms is not None and key in people
    ]
    finishes.sort(key=lambda finish: (not finish.grid, finish.time_ms))
    helped = [people[key] for key, _ in played if key in result.head_starts]
    return PlayedRound({people[key]: tally.points for key, tally in played}, finishes, helped)
