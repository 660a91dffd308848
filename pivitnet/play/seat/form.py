"""The head start that would suit a player better, going by their last rounds of the evening."""

from collections.abc import Sequence

from ...core.evening.evening import LAST_ROUNDS
from ...core.protocol.entries import RoundScored
from ...core.table.links import Key
from ...game.rules import HEAD_STARTS

_FIRST_OFFER = 12
"""Six tiles help too little to be worth offering to someone who has none."""


def suggested_head_start(rounds: Sequence[RoundScored], key: Key, present: int) -> int | None:
    """A larger one after two rounds with no stick, and a smaller after two with the best."""
    alike = [result for result in rounds if result.laid_for(key) == present]
    place = HEAD_STARTS.index(present)
    if len(alike) < LAST_ROUNDS:
        return None
    if present and all(result.won_by == key for result in alike):
        return HEAD_STARTS[place - 1]
    if present < HEAD_STARTS[-1] and all(result.finish_ms(key) is None for result in alike):
        return max(_FIRST_OFFER, HEAD_STARTS[place + 1])
    return None
