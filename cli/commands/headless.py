"""`pivit host --headless`: host any number of tables, and log a line an event."""

import asyncio
import gc
import sys
import time
from argparse import Namespace
from contextlib import closing, suppress

from pivitnet.net import launch, loop
from pivitnet.net.database import Database, home
from pivitnet.net.keys import party_keys
from pivitnet.table.outbox import Event, Hosted, Notice
from pivitnet.table.text import plain

from ..arguments import password_of, rules_of
from ..guests import admitting_guests, invitation
from ..journal import changes
from ..output import SUCCESS, emit_listening
from ..signals import on_stop


class _Log:
    """Writes the lines of one turn of the loop together."""

    def __init__(self) -> None:
        self._lines: list[str] = []

    def note(self, text: str) -> None:
        self._add([plain(text)])

    def on_event(self, event: Event) -> None:
        if isinstance(event, Hosted):
            name = event.table.name
            self._add(
                [
                    f"[{name}] {who} {deed}" if who else f"[{name}] {deed}"
                    for who, deed in changes(event.before, event.table)
                ]
            )
        elif isinstance(event, Notice):
            self.note(event.text)

    def _add(self, lines: list[str]) -> None:
        if lines and not self._lines:
            asyncio.get_running_loop().call_soon(self.flush)
        self._lines += lines

    def flush(self) -> None:
        lines, self._lines = self._lines, []
        stamp = time.strftime("%Y-%m-%d %H:%M:%S")
        with suppress(OSError):  # Losing the log is no reason to lose the games.
            sys.stderr.write("".join([f"{stamp} {line}\n" for line in lines]))


def run(options: Namespace) -> int:
    loop.run(_host(options))
    return SUCCESS


async def _host(options: Namespace) -> None:
    log, party, rules = _Log(), party_keys(password_of(options)), rules_of(options)
    with (
        closing(Database(home(), log.note)) as database,
        launch.headless(rules, options.seed, options.table, party, options.port, database) as (
            host,
            runner,
        ),
    ):

        def stop() -> None:
            host.stop(runner.now_ms())
            runner.poke()

        runner.listeners.append(log.on_event)
        address = host.node.contact.addresses[0]
        with on_stop(stop):
            async with admitting_guests(options, address, database, log.note) as ssh_port:
                if options.json:
                    emit_listening(address, ssh_port)
                log.note(f"listening: play here with `pivit join {address}`")
                if ssh_port:
                    log.note(f"guests play with `{invitation(address, ssh_port)}`")
                # Values hold no cycles, so frequent collections would search them for nothing.
                gc.freeze()
                gc.set_threshold(50_000)
                await runner.ended
    log.note("stopped")
    log.flush()
