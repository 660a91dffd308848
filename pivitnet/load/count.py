"""What a load test counts."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..words import Reason

CHECKS = ("dropped", "double_awards", "disagreements", "timeouts", "misordered")
"""The counts that must be 0."""

_BUCKETS_PER_E = 100
"""Latencies are kept to within 1%, so memory does not grow with the length of a run."""
_MOST_FINDINGS = 20


class Finding(NamedTuple):
    check: str
    reason: Reason


class Sample(NamedTuple):
    """The measurements of one claim."""

    time_s: float
    """When the claim was answered or given up, in seconds since 1970."""
    table: int
    deal: int
    player: str
    latency_ms: float | None
    result: str
    stick: int | None


@dataclass
class Count:
    rounds: int = 0
    """The rounds played, summed over tables."""
    redeals: int = 0
    host_kills: int = 0
    accepted: int = 0
    refused: int = 0
    dropped: int = 0
    double_awards: int = 0
    disagreements: int = 0
    timeouts: int = 0
    misordered: int = 0
    findings: list[Finding] = field(default_factory=list)
    latencies: Counter[int] = field(default_factory=Counter)
    samples: list[Sample] = field(default_factory=list)

    @property
    def claims(self) -> int:
        return self.accepted + self.refused + self.dropped

    @property
    def violations(self) -> int:
        """How many things went wrong. A dropped claim counts among the timeouts."""
        return self.timeouts + self.double_awards + self.disagreements + self.misordered

    def add(self, other: "Count") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)
        del self.findings[_MOST_FINDINGS:]

    def take(self) -> "Count":
        """Return what has been counted, and start again from nothing."""
        taken = replace(self)
        vars(self).update(vars(Count()))
        return taken

    def find(self, check: str, reason: Reason) -> None:
        self.findings = [*self.findings, Finding(check, reason)][:_MOST_FINDINGS]

    def time(self, latency_ms: float) -> None:
        self.latencies[round(math.log(latency_ms) * _BUCKETS_PER_E)] += 1

    def percentile_ms(self, share: float) -> float | None:
        left = share * self.latencies.total()
        for bucket, number in sorted(self.latencies.items()):
            if (left := left - number) <= 0:
                return round(math.exp(bucket / _BUCKETS_PER_E), 2)
        return None

    def histogram(self) -> dict[float, int]:
        """How many answers took up to each power of two of milliseconds, but over half of it."""
        powers: Counter[int] = Counter()
        for bucket, number in self.latencies.items():
            powers[math.ceil(bucket / _BUCKETS_PER_E / math.log(2))] += number
        return {
            2.0**n: powers[n] for n in range(min(powers, default=0), max(powers, default=-1) + 1)
        }
