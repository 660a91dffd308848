"""One table of a load test: round after round, its four seats claim at the same moment."""

import asyncio
import time
from collections.abc import Callable
from random import Random

from ..core.table.actions import Action, Claim, GiveUp, Ready, Return, Trade
from ..core.table.value import Outcome, Table
from ..game.advice import Advice
from ..game.dealing import deal_seed
from ..game.grid import Grid
from ..game.round import BUILDING, PLAYING, Phase
from ..game.tiles import HAND_SIZE
from ..words import ReasonError, Why
from .adviser import Adviser
from .audit import Answer, Audit
from .plan import NAMES, Load
from .seats import PeerRacer, PeerSeats, Seats, TimedOut, is_whole

_MIX_CHANCE = 0.3
_STEPS_TO_COMMIT = 2
"""A host writes a value in one step, and publishes it in another."""


class RaceEndedEarly(ReasonError):
    pass


class RacingTable:
    """Each table races at its own pace, so a host has work from some while others are served.

    `kill_headless` asks for the headless host to be killed. One table of the run is given it.
    """

    def __init__(
        self,
        load: Load,
        seats: Seats,
        audit: Audit,
        adviser: Adviser,
        random: Random,
        kill_headless: Callable[[], None] | None,
    ) -> None:
        self._load, self._seats, self._audit, self._adviser = load, seats, audit, adviser
        self._random, self._kill_headless = random, kill_headless
        self._grids: dict[str, Grid] = {}
        self._kills = 0

    async def race(self, began_s: float) -> None:
        """Race until the rounds or the time are up, or the table cannot go on."""
        rounds, done = 0, 0.0
        try:
            while done < 1:
                await self._prepare()
                rounds += 1
                done = self._load.share_done(rounds, time.monotonic() - began_s)
                with self._adviser.held():
                    await self._claim_together(kills=self._kills < self._load.kills_due(done))
                    await self._claim_again()
                await self._score()
                self._audit.count.rounds += 1
        except TimedOut as timeout:
            self._audit.timed_out(self._seats.unanswered, timeout.reason)
            self._seats.unanswered.clear()
        except RaceEndedEarly as ended:
            self._audit.disagree(ended.reason)

    async def _prepare(self) -> None:
        """Deal until all four have a correct grid, trading where a hand has none."""
        while not await self._deal():
            self._audit.count.redeals += 1
            for name in _builders(self._seats.newest):
                self._ask(name, GiveUp())
            await self._score()
        if self._mixes_in("returns"):
            name = self._random.choice(NAMES)
            with self._adviser.held():
                self._claim(name)
                await self._seats.until()
            self._ask(name, Return())
            await self._seats.until()
            self._audit.returned(name)

    async def _deal(self) -> bool:
        countdown_s = self._seats.newest.rules.countdown_ms / 1000
        for name in NAMES:
            self._ask(name, Ready())
        await self._seats.until(lambda table: table.phase in BUILDING, countdown_s)
        self._grids = {}
        for name in NAMES:  # One at a time, so that a seed repeats the draws.
            if grid := await self._solve(name):
                self._grids[name] = grid
        return len(self._grids) == len(NAMES)

    async def _solve(self, name: str) -> Grid | None:
        on_a_whim = self._mixes_in("trades")
        while True:
            table = self._seats.newest
            if table.game is None or table.phase is not Phase.RACE:
                raise RaceEndedEarly(Why.RACE_ENDED_EARLY())
            if (player := table.game.round.player(name)) is None:
                return None  # A starved peer can be out of the view at the deal.
            if on_a_whim:  # The same tile at every table, so that they share the solving.
                advice, on_a_whim = Advice(trade=player.hand[table.deals % HAND_SIZE]), False
            else:
                seed = deal_seed(table.seed, table.deals)
                advice = await self._adviser.advise(table.game.round, table.rules, player, seed)
            if advice.trade is None:
                return advice.grid
            self._ask(name, Trade(advice.trade))
            await self._seats.until()
            self._audit.traded(name)

    async def _claim_together(self, kills: bool) -> None:
        seats, random = self._seats, self._random
        order = random.sample(NAMES, len(NAMES))
        wrong = random.choice(order) if self._mixes_in("wrong") else None
        for name in order:
            seats.racers[name].stutters = self._mixes_in("duplicates")
        if self._mixes_in("disconnects"):
            loop = asyncio.get_running_loop()
            loop.call_later(random.random() / 1000, seats.hang_up, random.choice(order))
        self._kills += kills
        if kills and isinstance(seats, PeerSeats):
            await self._claim_as_the_host_dies(seats, order, wrong)
            return
        if kills and self._kill_headless:
            self._kill_headless()
        await self._claim_in_turn(order, wrong)

    async def _claim_in_turn(self, order: list[str], wrong: str | None) -> None:
        """Each gap is timed from the claim before it, so a busy generator only widens it."""
        stagger_ms = self._load.stagger_ms
        for place, name in enumerate(order):
            if place and stagger_ms:
                await asyncio.sleep(stagger_ms / 1000)
            self._claim(name, correct=name != wrong)
        await self._seats.until()
        if stagger_ms:
            self._audit.check_order(order)

    async def _claim_as_the_host_dies(
        self, seats: PeerSeats, order: list[str], wrong: str | None
    ) -> None:
        """Kill the host before it writes the claims, before it publishes them, or just after.

        Its own player claims on coming back, since a dead player could not hear an answer.
        """
        await seats.until(is_whole)
        table = seats.newest
        name, host = next((n, r) for n, r in seats.racers.items() if r.key == table.host)
        assert isinstance(host, PeerRacer)
        host.call_after_steps(self._random.randint(0, _STEPS_TO_COMMIT), lambda: seats.kill(name))
        await self._claim_in_turn([other for other in order if other != name], wrong)
        await seats.until(lambda view: view.host != table.host and name not in seats.racers)
        self._audit.count.host_kills += 1
        seats.restart(name)
        await seats.until(is_whole)
        self._claim(name)
        await seats.until()

    async def _claim_again(self) -> None:
        """After a wrong grid, whoever has no stick claims again."""
        while builders := _builders(self._seats.newest):
            self._claim(builders[0])
            await self._seats.until()
            if builders[0] in _builders(self._seats.newest):
                return  # A correct grid was refused. The score will not come, and that is reported.

    async def _score(self) -> None:
        await self._seats.until(lambda table: table.phase not in PLAYING)
        self._audit.scored([table.game for table in self._seats.views if table.game])

    def _claim(self, name: str, *, correct: bool = True) -> None:
        grid = self._grids[name]
        if not correct:
            grid = {(0, column): tile for column, tile in enumerate(grid.values())}

        def note(outcome: Outcome) -> None:
            self._audit.claimed(Answer(name, correct, outcome), time.perf_counter() - began_s)

        began_s = time.perf_counter()
        self._seats.ask(name, Claim(grid), note)

    def _ask(self, name: str, action: Action) -> None:
        self._seats.ask(name, action, self._audit.answered)

    def _mixes_in(self, what: str) -> bool:
        return what in self._load.mix and self._random.random() < _MIX_CHANCE


def _builders(table: Table) -> list[str]:
    return table.game.round.builders if table.game and table.phase in BUILDING else []
