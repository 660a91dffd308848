"""Judging a round from the clients' side alone, with its own arithmetic rather than the host's."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.table.actions import Action, Claim
from ..core.table.value import Outcome
from ..game.game import Game
from ..words import Text, Why
from .count import Count, Sample

_PRIZES = (4, 2, 1)
_TOKENS = 2


class Answer(NamedTuple):
    name: str
    correct: bool
    outcome: Outcome


class Audit:
    """Checks one table's answers and scores, over all its rounds."""

    def __init__(self, table_number: int, count: Count, keeps_samples: bool = False) -> None:
        self.count, self._table_number, self._keeps_samples = count, table_number, keeps_samples
        self._totals: Counter[str] = Counter()
        self._answers: list[Answer] = []
        self._trades: Counter[str] = Counter()
        self._deals = 0

    def claimed(self, answer: Answer, latency_s: float) -> None:
        outcome = answer.outcome
        self._answers.append(answer)
        self.count.refused += outcome.error is not None
        self.count.accepted += outcome.error is None
        self.count.time(latency_s * 1000)
        self._sample(answer.name, latency_s * 1000, outcome.error or "accepted", outcome.stick)

    def answered(self, outcome: Outcome) -> None:
        """Check the answer to any request but a claim. The rules should refuse none."""
        if outcome.error:
            self.disagree(Why.SOUND_REQUEST_REFUSED(why=outcome.why))

    def check_order(self, names: Sequence[str]) -> None:
        """These players have just claimed, in this order. None may do better than one before."""
        given = {answer.name: answer.outcome.stick or 0 for answer in self._answers}
        sticks = [given[name] for name in names if name in given]
        if sticks != sorted(sticks, reverse=True):
            self.count.misordered += 1
            self._find("misordered", Why.MISORDERED(names=names, sticks=str(sticks)))

    def returned(self, name: str) -> None:
        self._answers = [answer for answer in self._answers if answer.name != name]

    def traded(self, name: str) -> None:
        self._trades[name] += 1

    def timed_out(self, unanswered: Mapping[str, Action], why: Text) -> None:
        """With no request unanswered, it was a publication that never came."""
        self.count.timeouts += len(unanswered) or 1
        self._find("timeouts", why)
        if names := [name for name, action in unanswered.items() if isinstance(action, Claim)]:
            self.count.dropped += len(names)
            self._find("dropped", Why.CLAIMS_DROPPED(names=names))
        for name in names:
            self._sample(name, None, "dropped", None)

    def disagree(self, why: Text) -> None:
        self.count.disagreements += 1
        self._find("disagreements", why)

    def scored(self, views: Sequence[Game]) -> None:
        """Close a round, given what each client was shown at its score."""
        game = views[0]
        if any(view is not game and _score_in(view) != _score_in(game) for view in views):
            self.disagree(Why.SCORES_DIFFER(round=game.round.number))
        self._check_awards(game)
        self._check_totals(game)
        self._answers.clear()
        self._trades.clear()
        self._deals += 1

    def _find(self, check: str, finding: Text) -> None:
        self.count.find(check, Why.AT_TABLE(number=self._table_number, finding=finding))

    def _sample(self, name: str, latency_ms: float | None, result: str, stick: int | None) -> None:
        if self._keeps_samples:
            where = self._table_number, self._deals + 1, name
            self.count.samples.append(Sample(time.time(), *where, latency_ms, result, stick))

    def _check_awards(self, game: Game) -> None:
        taken = [answer for answer in self._answers if answer.outcome.error is None]
        sticks = [answer.outcome.stick or 0 for answer in taken]
        # Each wrong grid loses its stick at the check, so that one more can rightly be taken.
        freed = sum(not answer.correct for answer in taken)
        if (excess := len(sticks) - len(set(sticks) & set(_PRIZES)) - freed) > 0:
            self.count.double_awards += excess
            self._find(
                "double_awards", Why.STICKS_GIVEN(sticks=str(sticks), round=game.round.number)
            )
            return
        holders = dict(zip(game.round.claimants, _PRIZES, strict=False))
        promised = {answer.name: answer.outcome.stick or 0 for answer in taken if answer.correct}
        moved_up = holders.keys() == promised.keys() and all(
            holders[n] >= promised[n] for n in holders
        )
        if not (moved_up if freed else holders == promised):
            self.disagree(Why.ANSWERS_DIFFER(answers=str(promised), sticks=str(holders)))

    def _check_totals(self, game: Game) -> None:
        if game.round.number == 1:
            self._totals.clear()
        self._totals.update(dict(zip(game.round.claimants, _PRIZES, strict=False)))
        self._totals.update({p.name: _TOKENS - self._trades[p.name] for p in game.round.players})
        if self._totals != Counter(game.totals):
            totals, sums = str(dict(game.totals)), str(dict(self._totals))
            self.disagree(Why.TOTALS_DIFFER(totals=totals, sums=sums))
            self._totals = Counter(game.totals)


def _score_in(game: Game) -> Game:
    """A game without its clocks, which a restart of the host rightly moves."""
    return game._replace(round=game.round._replace(started_ms=0, deadline_ms=None))
