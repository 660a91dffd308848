"""`pivit host --headless`: host any number of tables, for an operator who is not at any."""

import gc
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, closing
from typing import TYPE_CHECKING, cast

from pivitnet.core.hosting.moderator import Moderator
from pivitnet.core.table.links import Address
from pivitnet.net.interfaces import chosen_ip
from pivitnet.net.keys import party_keys
from pivitnet.net.wire import Wire
from pivitnet.operating.addresses import Addresses
from pivitnet.operating.admin import Admin
from pivitnet.operating.entries import LogEntry
from pivitnet.operating.log import Log
from pivitnet.operating.mailbox import Mailbox
from pivitnet.runtime import launch, loop
from pivitnet.runtime.guests import GuestContext, Visit, WrongPassword
from pivitnet.storage.database import Database, home
from pivitnet.storage.sanctions import StoredSanctions
from pivitnet.text import journal, lobby
from pivitnet.text.commands.operating import METRICS_AT
from pivitnet.text.guests import INVITATION, PHONES_PLAY_AT

from ..console.live_output import LiveOutput, live_output
from ..console.output import NEGATIVE, SUCCESS, emit_listening
from ..console.streams import Lossy
from .guests import Guests, admitting_guests
from .parser.values import password_of, rules_of

if TYPE_CHECKING:
    from pivitnet.operating.metrics import Metrics


def run(options: Namespace) -> int:
    return loop.run(_run(options))


async def _run(options: Namespace) -> int:
    async with live_output() as output:
        return await _Hosting(options).run(output)


class _Hosting:
    """The host, with the log, the metrics, the admin commands and the guests' servers around it."""

    def __init__(self, options: Namespace) -> None:
        self._options, self._addresses = options, Addresses()
        self._log = Log(self._addresses, as_json=options.log_format == "json")
        if isinstance(stream := sys.stderr.buffer, Lossy):
            stream.line_for = self._log.line_about_dropped_lines
        self._metrics: Metrics | None = None

    async def run(self, output: LiveOutput) -> int:
        options, log = self._options, self._log
        party, rules = party_keys(password_of(options)), rules_of(options)
        with closing(Database(home(), log.note)) as database:
            bans, mutes = StoredSanctions(database, "ban"), StoredSanctions(database, "mute")
            moderator = Moderator(options.lock_rules, bans.read(), mutes.read())
            async with launch.headless(
                rules, options.seed, options.table, party, options.port, database, moderator
            ) as (self._host, runner):

                def stop() -> None:
                    runner.step_out()
                    runner.step_soon()

                output.when_stopped(stop)
                try:
                    await self._serve(
                        GuestContext(
                            lambda: self._host.server, runner, party, database, self._on_guest
                        )
                    )
                finally:  # Whatever went wrong, the peers get the tables.
                    stop()
                    outcome = await runner.ended
        if outcome.error:
            log.note(outcome.why)
        log.add(LogEntry("stopped", journal.STOPPED))
        return NEGATIVE if outcome.error else SUCCESS

    async def _serve(self, context: GuestContext) -> None:
        options, host, log, runner = self._options, self._host, self._log, context.runner
        runner.listeners.append(log.on_event)
        wire = cast(Wire, runner.wire)
        wire.report_connections(self._addresses.note_connection, self._on_refused_connection)
        async with AsyncExitStack() as stack:
            metrics_port = None
            if options.metrics is not None:
                from pivitnet.operating.metrics import Metrics

                self._metrics = Metrics(host, context.database)
                runner.listeners.append(self._metrics.on_event)
                metrics_port = await stack.enter_async_context(
                    self._metrics.served_on(options.metrics)
                )
            guests = await stack.enter_async_context(
                admitting_guests(context, password_of(options), options)
            )
            if self._metrics:
                self._metrics.count_guests = guests.how_many
            if folder := context.database.folder:
                admin = Admin(
                    host, runner, context.database, self._addresses, log, lambda: guests.page.url
                )
                stack.enter_context(closing(Mailbox(folder, admin.answer, log.note)))
            self._announce(host.node.contact.addresses[0], guests, metrics_port)
            # Values hold no cycles, so frequent collections would search them for nothing.
            gc.freeze()
            # A guest who has gone is old garbage, so old objects must be looked at nearly as often.
            gc.set_threshold(10_000, 1, 1)
            await runner.ended

    def _announce(self, address: Address, guests: Guests, metrics_port: int | None) -> None:
        log, ssh_port, url = self._log, guests.ssh_port, guests.page.url
        if self._options.json:
            emit_listening(address, ssh_port, url, metrics_port)
        where = str(address)
        log.add(LogEntry("listening", journal.LISTENING(address=where), {"address": where}))
        if address.is_loopback and not chosen_ip():
            log.note(lobby.NO_NETWORK)
        if ssh_port:
            log.note(journal.GUESTS_PLAY_WITH(invitation=INVITATION(port=ssh_port, ip=address.ip)))
        if url:
            log.note(PHONES_PLAY_AT(url=url))
        if metrics_port:
            log.note(METRICS_AT(url=f"http://{address.ip}:{metrics_port}/metrics"))

    def _on_guest(self, report: Visit | WrongPassword) -> None:
        self._log.on_guest(report)
        if isinstance(report, Visit):
            self._addresses.note_guest(report.key, report.ip)
            self._host.moderator.seen[report.name] = report.key  # Their seat may be elsewhere.
        elif self._metrics:
            self._metrics.on_wrong_password()

    def _on_refused_connection(self) -> None:
        self._log.on_refused_connection()
        if self._metrics:
            self._metrics.on_wrong_password()
