"""Who is ahead. Every list of standings, on any screen or from any store, is made here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ..protocol.entries import RoundScored, Score
from ..table.links import Key
from ..table.player_text import latest_name, unique
from ..table.value import Tally
from .results import counted_scores

Standings = tuple[Score, ...]


def standings(scores: Iterable[Score], labels: Mapping[Key, str] = {}) -> Standings:
    """Rank the keys by wins, then points, then name.

    Scores come oldest first.

    A player goes by their label or, if they have none, by the last name that they had.
    """
    sums: dict[Key, Score] = {}
    for score in scores:
        if before := sums.get(score.key):
            name, tally = latest_name(before.name, score.name), before.tally.plus(score.tally)
            score = score._replace(name=name, tally=tally)
        sums[score.key] = score
    names = distinct_names({key: score.name for key, score in sums.items()}, labels)
    lines = [score._replace(name=names[key]) for key, score in sums.items()]
    return tuple(sorted(lines, key=lambda line: (-line.tally.wins, -line.tally.points, line.name)))


def unexplained(tallied: Iterable[Score], known: Iterable[Score]) -> list[Score]:
    """What a table's running tallies hold beyond the scores that we know from it."""
    parts = {line.key: line.tally for line in standings(known)}
    gaps = []
    for key, name, whole, is_bot in tallied:
        part = parts.get(key, Tally())
        if whole.rounds > part.rounds:
            gap = Tally(
                max(0, whole.points - part.points),
                whole.rounds - part.rounds,
                max(0, whole.wins - part.wins),
                None if whole.best_ms == part.best_ms else whole.best_ms,
            )
            gaps.append(Score(key, name, gap, is_bot))
    return gaps


def distinct_names(names: Mapping[Key, str], labels: Mapping[Key, str]) -> dict[Key, str]:
    """Give each key its own name.

    Of two with one name and no label, the greater key gets a suffix, on every machine alike.
    """
    wanted = {key: labels.get(key, name) for key, name in names.items()}
    taken = {*wanted.values(), *labels.values()}
    owners = {label: key for key, label in sorted(labels.items(), reverse=True)}
    for key, name in sorted(wanted.items()):
        if owners.setdefault(name, key) != key:
            wanted[key] = unique(name, taken)
            taken.add(wanted[key])
    return wanted


class RunningTotals:
    """The sum of a growing set of results, at a cost that does not grow with the set."""

    def __init__(self) -> None:
        self._games: dict[str, list[RoundScored]] = defaultdict(list)
        self._records: dict[Key, _Record] = defaultdict(_Record)

    def add(self, result: RoundScored) -> None:
        """Another history may count now, so the game is taken out and put in again."""
        results = self._games[result.game_id]
        for score in counted_scores(results):
            self._records[score.key].count(score.tally, -1)
        results.append(result)
        for score in counted_scores(results):
            self._records[score.key].count(score.tally, 1)
        for score in result.scores:
            self._records[score.key].note_name(score, result.version)

    def results_of(self, game_id: str) -> list[RoundScored]:
        return self._games.get(game_id, [])

    def scores_at(self, origin: str) -> list[Score]:
        """The scores from one table and its forks."""
        games = [results for id, results in self._games.items() if id.startswith(origin)]
        return [score for results in games for score in counted_scores(results)]

    def scores(self) -> list[Score]:
        return [record.score(key) for key, record in self._records.items() if record.lines]


class _Record:
    """One player's sums. Unlike a `Tally`, they can also go down."""

    def __init__(self) -> None:
        self.lines = self._points = self._rounds = self._wins = 0
        self._times_ms: Counter[int] = Counter()
        self._best_ms: int | None = None
        self._named: tuple[int, str, bool] | None = None

    def note_name(self, score: Score, version: int) -> None:
        named = version, score.name, score.is_bot
        self._named = max(self._named or named, named)

    def count(self, tally: Tally, sign: int) -> None:
        self.lines += sign
        self._points += sign * tally.points
        self._rounds += sign * tally.rounds
        self._wins += sign * tally.wins
        if (time_ms := tally.best_ms) is not None:
            self._times_ms[time_ms] += sign
            self._best_ms = min(time_ms, time_ms if self._best_ms is None else self._best_ms)

    def score(self, key: Key) -> Score:
        if self._best_ms is not None and not self._times_ms[self._best_ms]:
            self._times_ms = +self._times_ms
            self._best_ms = min(self._times_ms, default=None)
        _, name, is_bot = self._named or (0, key, False)
        return Score(
            key, name, Tally(self._points, self._rounds, self._wins, self._best_ms), is_bot
        )
