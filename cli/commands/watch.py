"""`pivit watch`: follow the party's tables without a seat."""

from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

from pivitnet.core.evening.standings import Standings
from pivitnet.core.protocol.outbox import Event, Notice, Shown
from pivitnet.core.roles.watcher import Watcher
from pivitnet.core.table.value import Table
from pivitnet.game.grid import rows_of
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import KeyPair, party_keys, party_tag
from pivitnet.play.state import state_of
from pivitnet.play.way_in import Wifi
from pivitnet.runtime import launch, loop
from pivitnet.runtime.runner import Runner
from pivitnet.storage.database import Database, home
from pivitnet.storage.evenings import evening_of
from pivitnet.text import errors, guests
from pivitnet.web.listener import PageListener
from pivitnet.words import Text

from ..console.live_output import LiveOutput, live_output
from ..console.output import SUCCESS, emit, emit_standings, warn
from .parser.values import password_of

if TYPE_CHECKING:
    from ..terminal.application import Terminal


def run(options: Namespace) -> int:
    if options.json:
        loop.run(_as_json(options))
    else:
        from ..terminal.application import on_this_terminal

        otherwise = errors.WATCH_NEEDS_A_TERMINAL
        loop.run(on_this_terminal(lambda terminal: _on_screen(terminal, options), otherwise))
    return SUCCESS


def show_projector(
    terminal: "Terminal", watcher: Watcher, runner: Runner, page: PageListener
) -> None:
    from ..terminal.flows.phones import phones_of
    from ..terminal.flows.watching import show_the_party

    postscript = guests.IN_A_BROWSER(url=page.url) if page.url else ""
    phones = partial(phones_of, terminal, page, may_serve=True)
    show_the_party(terminal, watcher, runner, phones=phones, postscript=postscript)


@asynccontextmanager
async def projector_page(
    watcher: Watcher, runner: Runner, party: KeyPair, wifi: Wifi | None
) -> AsyncIterator[PageListener]:
    """The projector's page, which is not yet open."""
    page = PageListener.for_a_projector(watcher, runner, party)
    page.wifi = wifi
    try:
        yield page
    finally:
        await page.close()


async def _on_screen(terminal: "Terminal", options: Namespace) -> None:
    await _watch(options, partial(show_projector, terminal), terminal.warn)


async def _as_json(options: Namespace) -> None:
    async with live_output() as output:

        def show(watcher: Watcher, runner: Runner, page: PageListener) -> None:
            Printer(output, watcher, runner, page.url)

        await output.run(_watch(options, show, warn))


async def _watch(
    options: Namespace,
    show: Callable[[Watcher, Runner, PageListener], object],
    tell: Callable[[Text], None],
) -> None:
    address = resolve(options.address) if options.address else None
    party = party_keys(password_of(options))
    async with AsyncExitStack() as stack:
        evening = evening_of(stack.enter_context(closing(Database(home(), tell))), party_tag(party))
        watcher, runner = stack.enter_context(
            launch.watcher(party, address, options.table, live=options.live, evening=evening)
        )
        runner.listeners.append(
            lambda event: tell(event.text) if isinstance(event, Notice) else None
        )
        page = await stack.enter_async_context(projector_page(watcher, runner, party, options.wifi))
        if options.web is not None:
            page.open(options.web)
        show(watcher, runner, page)
        await launch.until_ended(watcher, runner, address, party)


class Printer:
    """Prints each table, and the standings, when they change.

    A reader that falls behind misses the states in between, and then gets the newest.
    """

    def __init__(
        self, output: LiveOutput, watcher: Watcher, runner: Runner, page: str | None = None
    ) -> None:
        if page:
            emit({"type": "listening", "web": page})
        self._output, self._watcher, self._runner = output, watcher, runner
        self._printed: dict[str, object] = {}
        self._standings: Standings = ()
        self._tables: dict[str, Table] = {}
        output.on_room = self._print
        runner.listeners.append(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Shown):
            self._tables[event.table.id] = event.table
        self._tables = {
            id: table for id, table in self._tables.items() if id in self._watcher.sessions
        }
        self._print()

    def _print(self) -> None:
        if self._output.is_full:
            return
        printed, self._printed = self._printed, {}
        for table in self._tables.values():
            session = self._watcher.sessions[table.id]
            clock_ms = session.clock.read(self._runner.now_ms())
            state = state_of(table, None, session.progress.placed, clock_ms)
            grids = {name: rows_of(grid) for name, grid in self._watcher.grids(table).items()}
            self._printed[table.id] = state, grids
            if printed.get(table.id) != (state, grids):
                emit({"type": "state", **asdict(state), "grids": grids})
        before, standings = self._standings, self._watcher.standings()
        self._standings = standings
        if standings is not before and standings != before:
            emit_standings(standings)
