"""A whole load test: share the tables among processes, time them, and add up what they found."""

import multiprocessing
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from random import Random

from ..core.table.opening import load_test_label
from ..net.sockets import raise_file_limit
from ..runtime.scratch_host import ScratchHost
from ..words import SetupError, Why
from .count import Count, Sample
from .plan import AtHost, Load, Target
from .worker import KILL, Report, Share, work

_LEAVING_S, _HURRIED_LEAVING_S = 5, 0.5


@dataclass
class Result:
    """A run's figures are filled in as it goes, so they are true whenever it is interrupted."""

    counted: Count = field(default_factory=Count)
    duration_s: float = 0
    generator_busy: float = 0
    """The share of its time for which the busiest process was busy."""
    server_cpu_s: float | None = None
    server_rss_mb: float | None = None


def run(
    load: Load,
    target: Target,
    own: ScratchHost | None,
    result: Result,
    progress: Callable[[float, Sequence[Sample]], None],
) -> None:
    """Run a load test. `progress` is given the share that is done, from 0 to 1, and new samples."""
    with ExitStack() as stack:
        processes: list[BaseProcess] = []
        # Seats need to be given up only at a host that will still be there afterwards.
        leaves = isinstance(target, AtHost) and own is None
        stack.push(lambda stopped, *_: _end(processes, leaves, is_hurried=stopped is not None))
        pipes = [_start(share, processes, stack) for share in _shares(load, target)]
        for pipe in pipes:
            _receive(pipe)
        began_s, cpu_before_s = time.monotonic(), own and own.cpu_s()
        for pipe in pipes:
            pipe.send(None)
        busy = dict.fromkeys(pipes, 0.0)
        while pipes:
            ready = wait(pipes)
            pipe = next(pipe for pipe in pipes if pipe in ready)
            report = _receive(pipe)
            if report == KILL and own:
                own.kill_and_restart()
                result.counted.host_kills += 1
            elif isinstance(report, Report):
                samples, report.counted.samples = report.counted.samples, []
                result.counted.add(report.counted)
                busy[pipe] = report.busy
                result.duration_s = time.monotonic() - began_s
                result.generator_busy = max(busy.values())
                if own and cpu_before_s and (cpu_s := own.cpu_s()):
                    result.server_cpu_s, result.server_rss_mb = cpu_s - cpu_before_s, own.rss_mb()
                if report.is_last:
                    pipes.remove(pipe)
                rounds = result.counted.rounds / load.tables
                progress(load.share_done(rounds, result.duration_s), samples)


def _shares(load: Load, target: Target) -> list[Share]:
    processes, label = min(load.processes, load.tables), load_test_label(Random())
    shares = [
        Share(load, target, range(first + 1, load.tables + 1, processes), label)
        for first in range(processes)
    ]
    if raise_file_limit(shares[0].files) < shares[0].files:
        raise SetupError(Why.TOO_FEW_FILES(files=shares[0].files))
    return shares


def _start(share: Share, processes: list[BaseProcess], stack: ExitStack) -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    stack.callback(ours.close)
    process = context.Process(target=work, args=(share, theirs), daemon=True)
    # It inherits this, so a Ctrl-C while it is still importing prints no traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
        processes.append(process)
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        theirs.close()
    return ours


def _end(processes: Sequence[BaseProcess], leaves: bool, *, is_hurried: bool) -> None:
    """Wait for the workers to end. Their pipes are closed by now, which has told them to leave."""
    deadline_s = time.monotonic() + leaves * (_HURRIED_LEAVING_S if is_hurried else _LEAVING_S)
    for process in processes:
        process.join(max(0, deadline_s - time.monotonic()))
        process.kill()
    for process in processes:
        process.join()


def _receive(pipe: Connection) -> object:
    try:
        report = pipe.recv()
    except (EOFError, ConnectionError):
        raise SetupError(Why.WORKER_DIED()) from None
    if isinstance(report, Exception):
        raise report
    return report
