"""A seat's head start, which its own process works out during the countdown.

The table says only how many tiles are laid. Which they are follows from the hand that was dealt, so
no host spends time on it, and it is the same under any.
"""

from ...game.grid import Grid
from ...game.head_start import laying
from ...game.round import PLAYING
from ...game.solver import Thinking
from ...game.tiles import Hand
from ..table.links import Key
from ..table.value import Table

STEPS_AT_A_TIME = 12


class LaidTiles:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._work: tuple[tuple[Hand, int, bool], Thinking[Grid]] | None = None

    def at(self, table: Table) -> Grid | None:
        """The tiles that were laid for us in a table's round, or None until they are chosen."""
        asked = self._asked_at(table)
        laid = self._work[1].result if self._work and self._work[0] == asked else None
        return laid if asked and table.phase in PLAYING else laid or {}

    def think(self, table: Table) -> bool:
        """Do a short slice of the work, and return whether there was any."""
        if table.phase not in PLAYING or (asked := self._asked_at(table)) is None:
            return False
        if self._work is None or self._work[0] != asked:
            self._work = asked, Thinking(laying(*asked))
        return self._work[1].think(STEPS_AT_A_TIME)

    def _asked_at(self, table: Table) -> tuple[Hand, int, bool] | None:
        game, seat = table.game, table.seat(self._key)
        if game and seat and (player := game.round.player(seat.name)) and player.head_start:
            return game.round.hand_dealt_to(player), player.head_start, table.rules.young
        return None
