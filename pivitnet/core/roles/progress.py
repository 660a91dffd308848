"""What a seat or a watcher knows of the grids that are being built."""

from collections.abc import Mapping

from ...game.grid import Grid, Silhouette
from ..protocol.messages import Pong, Progress
from ..table.seats import has_other_names, under_new_names
from ..table.value import Table


class RoundProgress:
    """Each player's count of placed tiles, silhouette and, only if they are wanted, faces.

    A host publishes counts and silhouettes when a grid changes. Faces come only in a pong, so
    whoever wants them pings after each publication.
    """

    def __init__(self) -> None:
        self.placed: Mapping[str, int] = {}
        self.silhouettes: Mapping[str, Silhouette] = {}
        self.drafts: Mapping[str, Grid] = {}
        self.wants_faces = False

    def clear(self) -> None:
        self.placed, self.silhouettes, self.drafts = {}, {}, {}

    def follow(self, before: Table, table: Table) -> None:
        if before.deals != table.deals:
            self.clear()
        elif has_other_names(before, table):
            self.placed = under_new_names(self.placed, before, table)
            self.silhouettes = under_new_names(self.silhouettes, before, table)
            self.drafts = under_new_names(self.drafts, before, table)

    def take_publication(self, progress: Progress) -> bool:
        """Returns whether anything has changed."""
        return self._set(progress, self.drafts)

    def take_pong(self, pong: Pong) -> bool:
        """Returns whether anything has changed."""
        return self._set(pong, pong.drafts if self.wants_faces else {})

    def _set(self, news: Progress | Pong, drafts: Mapping[str, Grid]) -> bool:
        before = self.placed, self.silhouettes, self.drafts
        self.placed, self.silhouettes, self.drafts = news.placed, news.silhouettes, drafts
        return before != (self.placed, self.silhouettes, self.drafts)
