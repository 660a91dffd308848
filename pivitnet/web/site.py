"""What the page's listener and its server share, including their one watcher of the party."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ..core.discovery.matchmaking import table_to_join
from ..core.evening.tournament import under_way
from ..core.protocol.outbox import Event
from ..core.roles.watcher import Watcher
from ..core.table import limits
from ..core.table.links import Address, Key
from ..play.watching import PartyView, WatchModel
from ..runtime.guests import GuestContext
from ..runtime.runner import Runner
from .addresses import PageOffer

_LOOK_S = 0.1


class Lookout:
    """One `Watcher` for all projectors and waiting phones, which runs only while one needs it."""

    def __init__(self, watch: Callable[[], AbstractContextManager[tuple[Watcher, Runner]]]) -> None:
        self._watch, self._running = watch, ExitStack()
        self._listeners: list[Callable[[], object]] = []

    @contextmanager
    def watching(self, on_change: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Run the site. Its other methods work only inside this context."""
        if not self._listeners:
            self._start()
        self._listeners.append(on_change)
        try:
            yield
        finally:
            self._listeners.remove(on_change)
            if not self._listeners:
                self._running.close()

    def view(self) -> PartyView:
        return self._model.view(self._runner.now_ms())

    async def seat_for(self, key: Key, *, only_its_own: bool = False) -> Address:
        """Wait for a table that has kept a seat for that key, or for a host that has a free one."""
        directory = self._watcher.directory
        while True:
            await asyncio.sleep(_LOOK_S)
            best = table_to_join(directory.tables(), key, None)
            if best and (best.listing.has_seat(key) or not only_its_own):
                return best.address
            # An organiser brings a headless host, and only those who sit are invited.
            headless = [at for at, answer in directory.answers().items() if answer.headless]
            if headless and under_way(self._watcher.evening) and not only_its_own:
                return min(headless)

    def _start(self) -> None:
        self._watcher, self._runner = self._running.enter_context(self._watch())
        self._model = WatchModel(self._watcher)
        self._runner.listeners.append(self._tell)
        self._running.callback(self._runner.listeners.remove, self._tell)

    def _tell(self, _: Event) -> None:
        for listener in self._listeners:
            listener()


@dataclass
class Site:
    code: str
    lookout: Lookout
    offer: Callable[[], PageOffer | None]
    """Where phones can play, which may be elsewhere."""
    context: GuestContext | None = None
    """A watcher has no context, since it seats nobody and serves only the projector."""
    is_reached: bool = False
    """Whether a browser on another machine has reached this page."""
    bundle: Path | None = None
    """The one file that installs the game, if this machine has it."""
    count_phones: Callable[[], int] = lambda: 0
    origins: dict[str, None] = field(default_factory=lambda: limits.BoundedDict(limits.NEIGHBOURS))
    """The origins of the party's other pages, living or dead, with the latest heard of last."""

    def note_origins(self, origins: Iterable[str]) -> None:
        for origin in origins:
            self.origins[origin] = None
