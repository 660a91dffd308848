"""What a load test reports: its progress, its figures, and the checks that it passed or failed."""

import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pivitnet.load.count import CHECKS, Count
from pivitnet.load.plan import Load
from pivitnet.load.run import Result
from pivitnet.text.columns import aligned
from pivitnet.text.commands import loadtest as words
from pivitnet.words import Text

from ...console.output import say, say_as_error

_SATURATED = 0.9


class Check(NamedTuple):
    name: str
    failures: Sequence[Text]


class LoadReport(NamedTuple):
    figures: Mapping[str, object]
    checks: Sequence[Check]
    passed: bool
    is_generator_the_limit: bool


def judge(
    load: Load, result: Result, max_p99_ms: float | None, *, is_interrupted: bool
) -> LoadReport:
    count, cpu_s, duration_s = result.counted, result.server_cpu_s, result.duration_s
    p99_ms = count.percentile_ms(0.99)
    audited = [name for name in CHECKS if load.stagger_ms or name != "misordered"]
    checks = [Check(name, _failures(count, name)) for name in audited]
    if max_p99_ms is not None:
        is_slow = p99_ms is not None and p99_ms > max_p99_ms
        too_slow = words.TOO_SLOW(p99=f"{p99_ms or 0:g}", most=f"{max_p99_ms:g}")
        checks.append(Check("max_p99", [too_slow] * is_slow))
    checks.append(Check("finished", [words.INTERRUPTED] * is_interrupted))
    passed = not any(check.failures for check in checks)
    cpu_us = round(cpu_s * 1e6 / count.claims, 1) if cpu_s and count.claims else None
    figures = {
        "tables": load.tables,
        "rounds": count.rounds // load.tables,
        "claims": count.claims,
        "accepted": count.accepted,
        "refused": count.refused,
        **{name: getattr(count, name) if name in audited else None for name in CHECKS},
        "p50_ms": count.percentile_ms(0.5),
        "p99_ms": p99_ms,
        "max_ms": count.percentile_ms(1),
        "claims_per_s": round(count.claims / duration_s, 1) if duration_s else 0.0,
        "server_cpu_us_per_claim": cpu_us,
        "server_rss_mb": result.server_rss_mb and round(result.server_rss_mb, 1),
        "server_busy": cpu_s and round(cpu_s / duration_s, 2),
        "generator_busy": round(result.generator_busy, 2),
        "redeals": count.redeals,
        "host_kills": count.host_kills,
        "seed": load.seed,
        "interrupted": is_interrupted,
        "passed": passed,
    }
    return LoadReport(figures, checks, passed, result.generator_busy >= _SATURATED)


def _failures(count: Count, check: str) -> list[Text]:
    """Only the first findings of a run are kept, so a check may have failed without one."""
    found: list[Text] = [finding.reason for finding in count.findings if finding.check == check]
    number = getattr(count, check)
    return found or [words.COUNTED(check=words.FIGURES[check], number=number)] * bool(number)


_BAR = 40
_MARKS = {"p50": 0.5, "p99": 0.99}


class ProgressBar:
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


def print_summary(report: LoadReport, count: Count, seed: int) -> None:
    figures = {say(label): report.figures[name] for name, label in words.FIGURES.items()}
    print(*aligned([(k, "-" if v is None else str(v)) for k, v in figures.items()]), "", sep="\n")
    if count.latencies:
        print(say(words.HISTOGRAM), *_spread(count), "", sep="\n")
    if count.violations:
        print(say(words.FAILED(count=count.violations, seed=seed)))
    elif report.passed:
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
