"""`pivit loadtest`: race simultaneous claims and audit the results."""

import secrets
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pivitnet.game.rules import Refused
from pivitnet.load.count import Sample
from pivitnet.load.plan import AmongPeers, AtHost, Load, Target, own_host_options
from pivitnet.load.run import Result
from pivitnet.load.run import run as run_load
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import party_keys
from pivitnet.runtime.scratch_host import ScratchHost
from pivitnet.text import errors
from pivitnet.text.commands import loadtest as words
from pivitnet.words import SetupError, UsageError

from ...console.output import NEGATIVE, SUCCESS, emit, warn
from ...console.signals import Stopped, raising_at_stop
from ..parser.values import password_of
from . import files
from .report import LoadReport, ProgressBar, judge, print_summary

_DEFAULT_ROUNDS = 50


def run(options: Namespace) -> int:
    load = _load_of(options)
    try:
        return _run(load, options)
    except (Refused, SetupError, UsageError) as failure:
        if options.json:
            error = failure.error if isinstance(failure, Refused) else "setup"
            emit({"passed": False, "error": error, "message": str(failure.reason)})
        raise


def _run(load: Load, options: Namespace) -> int:
    result, progress, stop = Result(), ProgressBar(quiet=options.json), None
    with files.junit(options.junit) as junit, files.samples(options.samples) as write_samples:

        def on_progress(done: float, samples: Sequence[Sample]) -> None:
            progress.show(done)
            write_samples(samples)

        try:
            with raising_at_stop():
                _race(load, options, result, on_progress)
        except Stopped as stopped:
            stop = stopped
        except (Refused, SetupError) as failure:
            junit.could_not_run(failure.reason)
            raise
        finally:
            progress.end()
        report = judge(load, result, options.max_p99_ms, is_interrupted=stop is not None)
        junit.write(report, result.duration_s)
    _report(report, result, load, as_json=options.json)
    return stop.status if stop else SUCCESS if report.passed else NEGATIVE


def _load_of(options: Namespace) -> Load:
    if options.address and options.peers:
        raise UsageError(errors.PEERS_TAKE_NO_ADDRESS)
    if options.address and options.kill_host:
        raise UsageError(errors.KILL_ONLY_OWN_HOST)
    if not options.patience_ms:
        raise UsageError(errors.NO_TIME_TO_ANSWER)
    if options.junit and options.junit == options.samples:
        raise UsageError(errors.ONE_FILE_FOR_BOTH)
    duration_s = None if options.duration_ms is None else options.duration_ms / 1000
    if duration_s is not None and options.ramp_ms > options.duration_ms:
        raise UsageError(errors.RAMP_TOO_LONG)
    return Load(
        tables=options.tables,
        seed=secrets.randbelow(10**6) if options.seed is None else options.seed,
        rounds=options.rounds or (_DEFAULT_ROUNDS if duration_s is None else None),
        duration_s=duration_s,
        ramp_s=options.ramp_ms / 1000,
        processes=options.processes,
        mix=options.mix,
        kill_host=options.kill_host,
        patience_s=options.patience_ms / 1000,
        keeps_samples=options.samples is not None,
        stagger_ms=options.stagger,
        lag_ms=options.lag or 0,
    )


def _race(
    load: Load,
    options: Namespace,
    result: Result,
    progress: Callable[[float, Sequence[Sample]], None],
) -> None:
    if options.address:
        given = AtHost(party_keys(password_of(options)), resolve(options.address))
        run_load(load, given, None, result, progress)
        return
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        password, own = secrets.token_hex(16), None
        target: Target = AmongPeers(party_keys(password), home)
        if not options.peers:
            pivit = [sys.executable, "-m", __name__.partition(".")[0]]
            host = ScratchHost(pivit, own_host_options(load.seed), home, password)
            own = stack.enter_context(closing(host))
            target = AtHost(target.party, own.address)
        run_load(load, target, own, result, progress)


def _report(report: LoadReport, result: Result, load: Load, *, as_json: bool) -> None:
    if as_json:
        emit(report.figures)
    else:
        print_summary(report, result.counted, load.seed)
    for check in report.checks:
        for failure in check.failures:
            warn(failure)
    if report.is_generator_the_limit:
        warn(words.GENERATOR_IS_THE_LIMIT)
    if result.counted.violations:
        warn(words.REPEAT_IT(seed=load.seed))
