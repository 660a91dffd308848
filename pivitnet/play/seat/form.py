"""How a player's last rounds went, and the head start that would suit them better."""

from collections import deque

from ...game.round import Round
from ...game.rules import HEAD_STARTS

_ROUNDS = 2
_FIRST_OFFER = 12
"""Six tiles help too little to be worth offering to someone who has none."""


class Form:
    def __init__(self) -> None:
        self._rounds: deque[tuple[int, int]] = deque(maxlen=_ROUNDS)
        """Each has the player's head start, and the points of their stick or 0."""
        self._best_stick = 0

    def note(self, round: Round, name: str) -> None:
        if player := round.player(name):
            self._rounds.append((player.head_start, round.sticks.get(name, 0)))
            self._best_stick = round.prizes[0]

    def suggestion(self, present: int) -> int | None:
        """A larger one after two rounds with no stick, and a smaller after two with the best."""
        place = HEAD_STARTS.index(present)
        if list(self._rounds) == [(present, 0)] * _ROUNDS and present < HEAD_STARTS[-1]:
            return max(_FIRST_OFFER, HEAD_STARTS[place + 1])
        if list(self._rounds) == [(present, self._best_stick)] * _ROUNDS and present:
            return HEAD_STARTS[place - 1]
        return None
