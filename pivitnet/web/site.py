"""What the page's listener and its server share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..core.table import limits
from ..runtime.guests import GuestContext
from .offer import PageOffer
from .watching.lookout import Lookout


@dataclass
class Site:
    code: str
    lookout: Lookout
    offer: Callable[[], PageOffer | None]
    """Where phones can play, which may be elsewhere."""
    context: GuestContext | None = None
    """None for a watcher, which seats nobody and serves only the projector."""
    is_reached: bool = False
    """By a browser on another machine."""
    bundle: Path | None = None
    """The one file that installs the game, if this machine has it."""
    count_phones: Callable[[], int] = lambda: 0
    origins: dict[str, None] = field(default_factory=dict)
    """Of the party's other pages, living or dead, with the latest heard of last."""

    def note_origins(self, origins: Iterable[str]) -> None:
        for origin in origins:
            self.origins.pop(origin, None)
            self.origins[origin] = None
        while len(self.origins) > limits.NEIGHBOURS:
            del self.origins[next(iter(self.origins))]
