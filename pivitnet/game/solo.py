"""A hand that is played alone, with the other 90 tiles as its pool."""

from typing import NamedTuple

from .dealing import deal, draw
from .round import TOKENS
from .rules import Rules
from .tiles import FULL_SET, Hand, Tile, in_order, without


class Solo(NamedTuple):
    seed: str
    hand: Hand
    tokens: int = TOKENS

    @classmethod
    def dealt(cls, rules: Rules, seed: str) -> "Solo":
        return cls(seed, deal(1, rules, seed)[0])

    @property
    def pool(self) -> Hand:
        return without(FULL_SET, self.hand)

    def traded(self, tile: Tile) -> tuple["Solo", Tile]:
        """The hand after giving a tile, and the tile drawn."""
        drawn = draw(self.pool, f"{self.seed}/{self.tokens}")
        hand = in_order((*without(self.hand, [tile]), drawn))
        return Solo(self.seed, hand, self.tokens - 1), drawn
