"""One process of a load test, and its share of the tables.

It sends its parent `SEATED`, and races once the parent sends anything back. Meanwhile it sends
`Report`s, and `KILL` when the headless host is to be killed. The closing of the pipe is its word to
leave, at any point.
"""

import asyncio
import gc
import os
import signal
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from multiprocessing.connection import Connection as Pipe
from random import Random
from selectors import SelectorKey
from typing import NamedTuple

from ..game.rules import Refused
from ..net.sockets import raise_file_limit
from ..runtime import loop
from ..storage.database import Database
from ..words import SetupError, Text
from .adviser import Adviser
from .audit import Audit
from .count import Count
from .plan import NAMES, AmongPeers, Load, Target
from .seats import ClientSeats, PeerSeats, Seats, TimedOut
from .table import RacingTable

SEATED, KILL = "seated", "kill"

_SEATED_AT_A_TIME = 8
_THINKING_AHEAD_S = 2
_REPORT_S = 0.25
_LISTEN_S = 0.02


class Share(NamedTuple):
    load: Load
    target: Target
    tables: range
    """The numbers of one worker's tables."""
    label: str
    """Keeps our tables apart from those of any other run at the same host."""

    @property
    def files(self) -> int:
        """How many files the worker needs open. A peer serves too, and dials each of the others."""
        return (200 if isinstance(self.target, AmongPeers) else 16) * len(self.tables) + 256


class Report(NamedTuple):
    counted: Count
    """What has been counted since the last report."""
    busy: float
    """The share of the race so far in which this process was not waiting."""
    is_last: bool


class TimedSelector(loop.Selector):
    waited_s = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        began_s = time.perf_counter()
        ready = super().select(timeout)
        if timeout != 0:
            self.waited_s += time.perf_counter() - began_s
        return ready


def work(share: Share, parent: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    raise_file_limit(share.files)
    selector = TimedSelector()
    with ExitStack() as stack, suppress(EOFError, OSError):  # The parent has gone.
        database = None
        if isinstance(share.target, AmongPeers):
            os.environ["PIVIT_INTERFACE"] = "127.0.0.1"
            folder = share.target.folder / str(share.tables.start)
            database = stack.enter_context(closing(Database(folder, _cannot_store)))
        loop.run(_Worker(share, parent, selector, database).run(), selector)


class _Worker:
    def __init__(
        self, share: Share, parent: Pipe, selector: TimedSelector, database: Database | None
    ) -> None:
        self._share, self._load, self._parent = share, share.load, parent
        self._selector, self._database = selector, database
        self._count, self._adviser, self._go = Count(), Adviser(), asyncio.Event()
        self._seats: list[Seats] = []

    async def run(self) -> None:
        racing, listening = asyncio.create_task(self._race()), asyncio.create_task(self._listen())
        try:
            await asyncio.wait([racing, listening], return_when=asyncio.FIRST_COMPLETED)
            if racing.done():
                racing.result()
                await listening
        except (Refused, SetupError) as refusal:
            self._parent.send(refusal)
        finally:
            racing.cancel()
            await asyncio.gather(*(seats.close() for seats in self._seats))

    async def _listen(self) -> None:
        """A thread that waited on the pipe could not be cancelled."""
        with suppress(EOFError, OSError):
            while True:
                while not self._parent.poll():
                    await asyncio.sleep(_REPORT_S / 2 if self._go.is_set() else _LISTEN_S)
                self._parent.recv()
                self._go.set()

    async def _race(self) -> None:
        load, numbers = self._load, self._share.tables
        early = numbers[:1] if load.ramp_s else numbers
        tables: dict[int, RacingTable] = {}
        for first in range(0, len(early), _SEATED_AT_A_TIME):
            some = early[first : first + _SEATED_AT_A_TIME]
            tables.update(zip(some, await asyncio.gather(*map(self._seat, some)), strict=True))
        await self._think_ahead()
        # A collection would be counted in the latency of whatever claims it interrupted.
        gc.freeze()
        gc.set_threshold(50_000)
        self._parent.send(SEATED)
        await self._go.wait()
        began_s, self._selector.waited_s = time.monotonic(), 0

        async def race(number: int) -> None:
            await asyncio.sleep(load.opening_s(number))
            await (tables.get(number) or await self._seat(number)).race(began_s)

        races = asyncio.gather(*map(race, numbers))
        try:
            while not races.done():
                await asyncio.wait([races], timeout=_REPORT_S)
                if races.done():
                    races.result()
                idle = self._selector.waited_s / max(time.monotonic() - began_s, 1e-6)
                self._parent.send(Report(self._count.take(), max(0, 1 - idle), races.done()))
        finally:
            races.cancel()

    async def _seat(self, number: int) -> RacingTable:
        load, target = self._load, self._share.target
        audit = Audit(number, self._count, load.keeps_samples)
        table = f"{self._share.label}-{number}", load.patience_s, audit.disagree
        seats: Seats
        if isinstance(target, AmongPeers):
            assert self._database
            seats = PeerSeats(target.party, self._database, load.seed, *table)
        else:
            seats = ClientSeats(target, *table)
        lags = Random(f"{load.seed}/{number}/lag")
        seats.lags_ms = {name: lags.randint(0, load.lag_ms) for name in NAMES}
        self._seats.append(seats)
        try:
            await seats.sit()
        except TimedOut as timeout:
            raise SetupError(timeout.reason) from None
        kill = partial(self._parent.send, KILL) if number == 1 else None
        return RacingTable(load, seats, audit, self._adviser, Random(f"{load.seed}/{number}"), kill)

    async def _think_ahead(self) -> None:
        """Solve what the tables' seeds foretell, so that the race need not wait for it."""
        load = self._load
        tables = {seats.newest.seed: seats.newest.rules for seats in self._seats}
        most_s = min(_THINKING_AHEAD_S, load.duration_s or _THINKING_AHEAD_S)
        with suppress(TimeoutError):
            async with asyncio.timeout(most_s):
                await asyncio.gather(
                    *(self._adviser.think_ahead(*table, load.rounds) for table in tables.items())
                )


def _cannot_store(why: Text) -> None:
    raise SetupError(why)
