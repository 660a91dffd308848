"""How far each grid of a round has got, as its host hears in pings. It is no part of the value."""

from collections.abc import Mapping

from ...game.grid import Grid, Silhouette, silhouette_of
from ...game.tiles import HAND_SIZE
from ..table.seats import under_new_names
from ..table.value import Table


class RoundDrafts:
    """Each player's progress, by name, in maps that never change, so a message can hold one."""

    def __init__(self, grids: Mapping[str, Grid] = {}) -> None:
        self.placed: dict[str, int] = {}
        self.grids: dict[str, Grid] = {}
        self.silhouettes: dict[str, Silhouette] = {}
        for name, grid in grids.items():
            self.report(name, grid, len(grid))

    def report(self, name: str, draft: Grid | None, placed: int) -> bool:
        """Note a player's progress, and return whether it is news.

        `placed` serves for a grid that is too wide to send.
        """
        grid = draft if draft and len(draft) <= HAND_SIZE else {}
        placed = len(grid) or min(max(placed, 0), HAND_SIZE)
        before = self.placed.get(name), self.grids.get(name)
        if before == (placed, grid):
            return False
        self.placed, self.grids = {**self.placed, name: placed}, {**self.grids, name: grid}
        if grid or name in self.silhouettes:
            self.silhouettes = {**self.silhouettes, name: silhouette_of(grid)}
        return bool(placed or before[0])

    def follow_renames(self, before: Table, table: Table) -> None:
        self.placed = under_new_names(self.placed, before, table)
        self.grids = under_new_names(self.grids, before, table)
        self.silhouettes = under_new_names(self.silhouettes, before, table)
