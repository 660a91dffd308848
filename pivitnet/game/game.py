"""A game: rounds, until one total is the highest and has reached the target."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import round as rounds
from .records import often_copied
from .round import PLAYING, DealtIn, Phase, Round
from .rules import FEWEST_PLAYERS, Rules

BREAK_MS = 30_000
"""How long after the score the next round starts, ready or not."""


@often_copied
class Game(NamedTuple):
    target: int
    totals: Mapping[str, int]
    """The total of everyone in the game who has not left."""
    round: Round
    winner: str | None = None
    abandoned: bool = False
    """All but one left in mid-round, so that round was never scored."""

    @property
    def is_scored(self) -> bool:
        return self.round.phase not in PLAYING and not self.abandoned

    def with_round(self, round: Round) -> "Game":
        return self if round is self.round else self._replace(round=round)

    def is_valid(self) -> bool:
        return self.target > 0


def begin(seated: Sequence[str], dealt_in: DealtIn, rules: Rules, seed: str, now_ms: int) -> Game:
    first = rounds.begin(1, dealt_in, rules, seed, now_ms)
    return Game(rules.target_for(len(dealt_in)), dict.fromkeys(seated, 0), first)


def next_round(game: Game, dealt_in: DealtIn, rules: Rules, seed: str, now_ms: int) -> Game:
    return game.with_round(rounds.begin(game.round.number + 1, dealt_in, rules, seed, now_ms))


def join(game: Game, name: str) -> Game:
    return game._replace(totals={**game.totals, name: 0})


def leave(game: Game, name: str, now_ms: int) -> Game:
    totals = {other: total for other, total in game.totals.items() if other != name}
    return game._replace(totals=totals, round=rounds.leave(game.round, name, now_ms))


def rename(game: Game, names: Mapping[str, str], leavers: Mapping[str, str]) -> Game:
    """Rename players, from old name to new. A newcomer may have the name of one of `leavers`."""
    in_the_round = {**names, **leavers}
    return game._replace(
        totals={names.get(name, name): total for name, total in game.totals.items()},
        round=rounds.rename(game.round, in_the_round),
        winner=game.winner and in_the_round.get(game.winner, game.winner),
    )


def settle(game: Game, rules: Rules, now_ms: int) -> Game:
    """Settle the round and, if that scores it, add up."""
    if game.round.phase in PLAYING:
        game = game.with_round(rounds.settle(game.round, rules, now_ms))
        if game.round.phase is Phase.SCORED:
            game = _add_up(game, now_ms)
    if len(game.totals) < FEWEST_PLAYERS and game.round.phase is not Phase.OVER:
        game = end(game._replace(abandoned=game.round.phase in PLAYING), winner=None)
    return game


def postpone(game: Game, lost_ms: int) -> Game:
    """Give back time in which nobody could play."""
    started_ms, deadline_ms = game.round.started_ms + lost_ms, game.round.deadline_ms
    deadline_ms = None if deadline_ms is None else deadline_ms + lost_ms
    return game.with_round(game.round._replace(started_ms=started_ms, deadline_ms=deadline_ms))


def _add_up(game: Game, now_ms: int) -> Game:
    scores = game.round.scores
    totals = {name: total + scores.get(name, 0) for name, total in game.totals.items()}
    game = Game(game.target, totals, game.round._replace(deadline_ms=now_ms + BREAK_MS))
    highest = max(totals.values(), default=0)
    leaders = [name for name, total in totals.items() if total == highest]
    if highest >= game.target and len(leaders) == 1 and len(totals) >= FEWEST_PLAYERS:
        return end(game, leaders[0])
    return game


def end(game: Game, winner: str | None) -> Game:
    over = game.round._replace(phase=Phase.OVER, deadline_ms=None)
    return game._replace(round=over, winner=winner)
