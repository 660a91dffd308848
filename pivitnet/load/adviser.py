"""Finds the racers' grids, without ever running the solver beside a claim that is being timed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from ..core.table.limits import BoundedDict
from ..game import round as rounds
from ..game.advice import Advice, advising
from ..game.dealing import deal_seed
from ..game.round import Phase, Round, RoundPlayer
from ..game.rules import Rules
from ..game.solver import Thinking
from ..game.tiles import Hand
from .plan import NAMES

_ADVICE_KEPT = 16_384
_STEPS_A_SLICE = 50


class Adviser:
    """Tables with one seed are dealt the same hands, so each hand is thought about once."""

    def __init__(self) -> None:
        self._known = BoundedDict[tuple[Hand, int, bool], Advice](_ADVICE_KEPT)
        self._thinking = asyncio.Lock()
        self._is_free = asyncio.Event()
        self._is_free.set()
        self._holds = 0

    async def advise(self, round: Round, rules: Rules, player: RoundPlayer, seed: str) -> Advice:
        """Unlike a bot, it reads the next draw from the seed, and so has only one to weigh."""
        key = player.hand, player.tokens, rules.young
        if key not in self._known:
            async with self._thinking:
                if key not in self._known:
                    pool = (rounds.next_draw(round, rules, player, seed),)
                    self._known[key] = await self._think(*key, pool)
        return self._known[key]

    @contextmanager
    def held(self) -> Iterator[None]:
        """Give a context in which nothing is solved."""
        self._holds += 1
        self._is_free.clear()
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._is_free.set()

    async def think_ahead(self, table_seed: str, rules: Rules, most_rounds: int | None) -> None:
        """Solve the hands that a new table with this seed will be dealt, and will trade for."""
        playable = 0
        for deal in count(1):
            if playable == most_rounds or len(self._known) > _ADVICE_KEPT // 2:
                return
            playable += await self._rehearse(rules, deal_seed(table_seed, deal))

    async def _rehearse(self, rules: Rules, seed: str) -> bool:
        """Whether all four will have a grid."""
        round, grids = rounds.begin(1, dict.fromkeys(NAMES, 0), rules, seed, 0), 0
        round = round._replace(phase=Phase.RACE)
        for index, name in enumerate(NAMES):
            while (advice := await self.advise(round, rules, round.players[index], seed)).trade:
                round = rounds.trade(round, rules, name, advice.trade, seed, 0)
            grids += bool(advice.grid)
        return grids == len(NAMES)

    async def _think(self, hand: Hand, tokens: int, young: bool, pool: Hand) -> Advice:
        thinking = Thinking(advising(hand, tokens, pool, young))
        while True:
            await asyncio.sleep(0)  # The clients must keep answering their hosts.
            while self._holds:
                await self._is_free.wait()
            thinking.think(_STEPS_A_SLICE)
            if thinking.result:
                return thinking.result
