"""Runs the direct tests and random games against one bug, in a process of its own."""

import io
import multiprocessing
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from .bugs import GUESTS
from .planting import ROOT, plant

_REPLICATION_TESTS = [
    f"tests/core/replication/test_{name}.py" for name in ("safety_rules", "states", "view_change")
]
_HOSTING_TESTS = [
    f"tests/core/hosting/test_{name}.py"
    for name in ("host", "queue", "node", "referee", "lobby", "fairness", "pace", "rename")
]
_EVENING_TESTS = [
    f"tests/core/evening/test_{name}.py"
    for name in ("standings", "sharing", "evenings", "tournament")
]
_GUEST_TESTS = ["tests/core/roles/test_guests.py", "tests/core/evening/test_browsers.py"]
_PYTEST_OPTIONS = ["-n0", "-q", "--tb=line", "--assert=plain", "-p", "no:cacheprovider"]
_GAMES_WITHOUT_A_BUG = 100
_MOST_GAMES = 2_000
_PATIENCE_S = 600


class Verdict(NamedTuple):
    caught: bool
    evidence: tuple[str, ...]


def verdicts(bugs):
    """Yields one for each bug, in order."""
    with _fresh_processes() as pool:
        for result in [pool.apply_async(_try, [bug]) for bug in bugs]:
            yield result.get(_PATIENCE_S)


def failure_without_a_bug():
    """What fails on the source as it is, if anything does."""
    with _fresh_processes() as pool:
        tests = pool.apply_async(_failed_tests)
        games = pool.apply_async(_first_violation, [_GAMES_WITHOUT_A_BUG])
        return tests.get(_PATIENCE_S) or games.get(_PATIENCE_S)


def _fresh_processes():
    return multiprocessing.get_context("spawn").Pool(maxtasksperchild=1)


def _try(bug):
    try:
        plant(bug)
    except SyntaxError as error:
        return Verdict(False, (f"it does not compile: {error}",))
    failures = _run(_tests_for(bug))
    if failures.crash:
        return Verdict(False, (f"it only crashes: {failures.crash}",))
    caught, evidence = bool(failures.assertion), [failures.assertion or "no assertion failed"]
    if bug.rule:
        violation = _first_violation(_MOST_GAMES, bug.rule, bug.first_seed)
        caught &= violation is not None
        evidence.append(violation or f"none of {_MOST_GAMES} games broke rule {bug.rule}")
    return Verdict(caught, tuple(evidence))


def _tests_for(bug):
    if bug in GUESTS:
        return (
            _GUEST_TESTS[::-1] if "browser" in bug.module or "removal" in bug.name else _GUEST_TESTS
        )
    if isinstance(bug.rule, str) or ".evening." in bug.module or ".roles." in bug.module:
        return _EVENING_TESTS
    return _REPLICATION_TESTS if ".replication." in bug.module else _HOSTING_TESTS


def _failed_tests():
    failures = _run(_REPLICATION_TESTS + _HOSTING_TESTS + _EVENING_TESTS + _GUEST_TESTS)
    return failures.output.getvalue() if failures.exit_code != pytest.ExitCode.OK else None


def _first_violation(count, rule=None, first_seed=0):
    # Not at the top: the bug must be planted before anything imports `pivitnet`.
    from ..sim import games, tournaments
    from ..sim.violation import Violation

    play = tournaments.play if str(rule)[0] in "ET" else games.play
    naming = f": rule {rule}: " if rule else ""
    for seed in range(first_seed, first_seed + count):
        try:
            play(seed)
        except Violation as violation:
            if naming in (headline := str(violation).partition("\n")[0]):
                return headline.partition(", in ")[0]
    return None


def _run(paths):
    failures = _Failures()
    with redirect_stdout(failures.output):
        failures.exit_code = pytest.main(
            [*_PYTEST_OPTIONS, *(str(ROOT / p) for p in paths)], [failures]
        )
    return failures


class _Failures:
    """A pytest plugin that stops at the first failed assertion, or the first crash in the source.

    Any test would fail on code that cannot run, so a crash says nothing about the tests.
    """

    def __init__(self):
        self.assertion = self.crash = self.exit_code = None
        self.output = io.StringIO()

    def pytest_exception_interact(self, node, call):
        error, raised_in = call.excinfo.value, Path(call.excinfo.traceback[-1].path)
        if call.when == "collect" or raised_in.is_relative_to(ROOT / "pivitnet"):
            self.crash = f"{type(error).__name__} in {node.name}"
        elif isinstance(error, AssertionError | pytest.fail.Exception):
            self.assertion = f"{node.path.name}::{node.name}"
        if self.crash or self.assertion:
            node.session.shouldfail = "a verdict is in"
