"""What the page's listener and its server share, including their one watcher of the party."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..core.protocol.outbox import LONG_AGO
from ..core.roles.watcher import Watcher
from ..core.table import limits
from ..play.watching import PartyView, WatchModel
from ..play.way_in import PageOffer
from ..runtime.guests import GuestContext
from ..runtime.runner import Runner


class Lookout:
    """One `Watcher` for all projectors, which runs only while there are some."""

    def __init__(self, watch: Callable[[], AbstractContextManager[tuple[Watcher, Runner]]]) -> None:
        self._watch = watch

    @contextmanager
    def watching(self) -> Iterator[None]:
        """`view` works only inside this context."""
        with self._watch() as (watcher, self._runner):
            self._model = WatchModel(watcher)
            yield

    def view(self) -> PartyView:
        return self._model.view(self._runner.now_ms())


@dataclass
class Site:
    code: str
    lookout: Lookout
    offer: Callable[[], PageOffer | None]
    """Where phones can play, which may be elsewhere."""
    context: GuestContext | None = None
    """A watcher has no context, since it seats nobody and serves only the projector."""
    reached: set[str] = field(default_factory=set)
    """Our IP addresses at which a browser on another machine has reached this page."""
    bundle: Path | None = None
    """The one file that installs the game, if this machine has it."""
    downloaded_ms: int = LONG_AGO
    """When a browser last asked for the bundle."""
    count_phones: Callable[[], int] = lambda: 0
    origins: dict[str, None] = field(default_factory=lambda: limits.BoundedDict(limits.NEIGHBOURS))
    """The origins of the party's other pages, living or dead, with the latest heard of last."""

    def note_origins(self, origins: Iterable[str]) -> None:
        for origin in origins:
            self.origins[origin] = None
