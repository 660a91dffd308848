"""`pivit watch`: follow the party's tables without a seat."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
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
from pivitnet.runtime import launch, loop
from pivitnet.runtime.runner import Runner
from pivitnet.storage.database import Database, home
from pivitnet.storage.evenings import evening_of
from pivitnet.text import errors, guests
from pivitnet.web.addresses import ShownPage, code_of
from pivitnet.web.listener import serving_the_projector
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
    terminal: "Terminal", party: KeyPair, watcher: Watcher, runner: Runner, page: str | None = None
) -> None:
    """Show the party on a terminal. `page` is where a browser can show the same."""
    from ..terminal.flows.watching import show_the_party
    from ..terminal.widgets.phones import Phones

    phones = Phones(partial(ShownPage(code_of(party)).offer_in, watcher.directory))
    postscript = guests.IN_A_BROWSER(url=page) if page else ""
    show_the_party(terminal, watcher, runner, phones=lambda: phones, postscript=postscript)


async def _on_screen(terminal: "Terminal", options: Namespace) -> None:
    show = partial(show_projector, terminal, party_keys(password_of(options)))
    await _watch(options, show, terminal.warn)


async def _as_json(options: Namespace) -> None:
    async with live_output() as output:
        await output.run(_watch(options, partial(Printer, output), warn))


async def _watch(
    options: Namespace,
    show: Callable[[Watcher, Runner, str | None], object],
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
        page = None
        if options.web is not None:
            serving = serving_the_projector(watcher, runner, party, options.web)
            page = await stack.enter_async_context(serving)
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
