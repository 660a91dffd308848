"""A load test as a person sees it: its progress, its figures and the spread of its latencies."""

import sys

from pivitnet.load.count import Count
from pivitnet.text.columns import aligned
from pivitnet.text.commands import loadtest as words

from ...console.output import say, say_as_error
from .verdict import Verdict

_BAR = 40
_MARKS = {"p50": 0.5, "p99": 0.99}


class Progress:
    """A bar on a terminal, and otherwise a line for each quarter."""

    def __init__(self, quiet: bool) -> None:
        self._is_bar = sys.stderr.isatty()
        self._steps = _BAR if self._is_bar else 0 if quiet else 4
        self._shown = 0

    def show(self, done: float) -> None:
        step = int(done * self._steps)
        if step > self._shown:
            self._shown = step
            bar = f"\r[{'#' * step:{_BAR}}]" if self._is_bar else say_as_error(words.RACING)
            end = "" if self._is_bar else "\n"
            print(f"{bar} {done:4.0%}", end=end, file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._is_bar and self._shown:
            print(file=sys.stderr, flush=True)


def print_summary(verdict: Verdict, count: Count, seed: int) -> None:
    figures = {say(label): verdict.figures[name] for name, label in words.FIGURES.items()}
    print(*aligned([(k, "-" if v is None else str(v)) for k, v in figures.items()]), "", sep="\n")
    if count.latencies:
        print(say(words.HISTOGRAM), *_spread(count), "", sep="\n")
    if count.violations:
        print(say(words.FAILED(count=count.violations, seed=seed)))
    elif verdict.passed:
        print(say(words.PASSED(seed=seed)))
    else:
        print(say(words.NOT_PASSED(seed=seed)))


def _spread(count: Count) -> list[str]:
    """A bar for each doubling of the time, marked where a percentile falls."""
    histogram, lines, below = count.histogram(), [], 0
    total, longest = sum(histogram.values()), max(histogram.values())
    for within_ms, number in histogram.items():
        marks = [mark for mark, share in _MARKS.items() if below < share * total <= below + number]
        below += number
        limit, bar = say(words.UP_TO(time=f"{within_ms:>6g}")), "#" * -(-number * _BAR // longest)
        lines.append(" ".join([f"  {limit} {number:>8} ", bar, *marks]).rstrip())
    return lines
