"""Things to be proud of besides winning. Only people can hold one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from .games import Contestant, Finish, PlayedGame

_MOST_HOLDERS = 3
"""What more people than this share is no distinction."""


class Feat(StrEnum):
    FASTEST_GRID = "fastest_grid"
    CLOSEST_FINISH = "closest_finish"
    BIGGEST_COMEBACK = "biggest_comeback"
    MOST_IMPROVED = "most_improved"
    MOST_GRIDS = "most_grids"
    MOST_RIVALS = "most_rivals"

    @property
    def is_a_time(self) -> bool:
        return self in (Feat.FASTEST_GRID, Feat.CLOSEST_FINISH, Feat.MOST_IMPROVED)


class Honour(NamedTuple):
    feat: Feat
    names: tuple[str, ...]
    """Those who share it. For the closest finish, they are the first and the second."""
    figure: int
    """It is in milliseconds if the feat is a time."""


def honours_in(games: Sequence[PlayedGame]) -> list[Honour]:
    """The games come oldest first."""
    times_ms: dict[Contestant, list[int]] = defaultdict(list)
    finishes = [finish for game in games for round in game.rounds for finish in round.finishes]
    for finish in (finish for finish in finishes if not finish.had_a_head_start):
        times_ms[finish.by].append(finish.time_ms)
    honours = (
        _best(Feat.FASTEST_GRID, {person: min(own) for person, own in times_ms.items()}),
        min(_close_finishes(games), key=lambda honour: honour.figure, default=None),
        _best(Feat.BIGGEST_COMEBACK, _comebacks(games)),
        _best(Feat.MOST_IMPROVED, {person: own[0] - min(own) for person, own in times_ms.items()}),
        _best(Feat.MOST_GRIDS, Counter(finish.by for finish in finishes)),
        _best(Feat.MOST_RIVALS, _rivals_met(games)),
    )
    return [honour for honour in honours if honour]


def _best(feat: Feat, figures: Mapping[Contestant, int]) -> Honour | None:
    """A count that everyone in the running has reached sets nobody apart."""
    figures = {person: figure for person, figure in figures.items() if not person.is_bot}
    best = (min if feat is Feat.FASTEST_GRID else max)(figures.values(), default=0)
    names = tuple(sorted(person.name for person, figure in figures.items() if figure == best))
    is_common = len(names) > _MOST_HOLDERS or 1 < len(names) == len(figures)
    return Honour(feat, names, best) if best and not is_common else None


def _close_finishes(games: Sequence[PlayedGame]) -> Iterator[Honour]:
    for round in (round for game in games for round in game.rounds):
        pair: Sequence[Finish] = round.finishes[:2]
        if len(pair) == 2 and not any(finish.by.is_bot for finish in pair):
            names = tuple(finish.by.name for finish in pair)
            yield Honour(Feat.CLOSEST_FINISH, names, abs(pair[1].time_ms - pair[0].time_ms))


def _comebacks(games: Sequence[PlayedGame]) -> dict[Contestant, int]:
    """The most points by which each player has trailed in a game that they then won."""
    trailed: dict[Contestant, int] = {}
    for game in games:
        if (winner := game.winner) and not game.is_won_against_bots:
            totals = Counter[Contestant]()
            for round in game.rounds:
                totals.update(round.points)
                behind = max(totals.values(), default=0) - totals[winner]
                trailed[winner] = max(trailed.get(winner, 0), behind)
    return trailed


def _rivals_met(games: Sequence[PlayedGame]) -> dict[Contestant, int]:
    met: dict[Contestant, set[Contestant]] = defaultdict(set)
    for game in games:
        people = {person for person, _ in game.totals if not person.is_bot}
        for person in people:
            met[person] |= people - {person}
    return {person: len(rivals) for person, rivals in met.items()}
