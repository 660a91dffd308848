"""A server that has no player of its own, and an operator."""

from collections.abc import Collection, Sequence
from itertools import islice
from random import Random

from ...game.rules import FEWEST_PLAYERS, Error, Rules
from ...words import Why
from ..discovery.clones import has_an_older_clone
from ..discovery.directory import Directory
from ..evening.evening import Evening
from ..hosting.commands import Commands, Draining
from ..hosting.moderator import Moderator
from ..protocol.messages import Membership, Message, Query
from ..protocol.outbox import NEVER, Ended, Outbox, Record
from ..table.links import Address, Key, Link
from ..table.value import DONE, Outcome
from .server import Opening, Server

_SWEEP_MS = 1_000
_STOP_MS = 1_500


class Headless:
    """It leads every table that it has opened, or gives the table up: it is never a mere member."""

    def __init__(
        self,
        key: Key,
        rules: Rules,
        seed: int | None,
        random: Random,
        records: Sequence[Record] = (),
        table_name: str | None = None,
        evening: Evening | None = None,
        moderator: Moderator | None = None,
        expired: Collection[str] = (),
    ) -> None:
        self.key, self.out, self.evening = key, Outbox(), evening or Evening()
        self.directory, self.moderator = Directory(key, self.out), moderator or Moderator()
        opening = Opening(rules, seed, table_name)
        self.server = Server(
            key, "", opening, random, self.out, self.directory, self.evening, self.moderator
        )
        self.node = self.server.node
        self.commands = Commands(self.node, self.moderator)
        self._draining = Draining(self.node, self.moderator)
        self._sweep_ms = 0
        self._stop_ms: int | None = None
        self.server.load(records, expired, 0)
        for _, table, membership in records:
            if membership is Membership.STAYING and table.headless == key:
                self.node.resume(table.id, 0)

    @property
    def is_stopping(self) -> bool:
        return self._stop_ms is not None

    def stop(self, now_ms: int) -> None:
        """Hand each table to its peers. One that has none waits in the store. `Ended` follows."""
        if self._stop_ms is None:
            self._stop_ms = now_ms + _STOP_MS
            self.node.stop(now_ms)

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if isinstance(message, Query):
            self.server.answer(link, sender, now_ms)
        else:
            self.server.receive(link, sender, message, now_ms)

    def on_refused(self, address: Address, now_ms: int) -> None:
        self.node.on_refused(address, now_ms)

    def step(self, now_ms: int) -> int:
        if has_an_older_clone(self.directory, now_ms):
            # At once: to hand a table over would be to speak for the other host.
            self.out.events.append(Ended(Outcome.refusal(Error.BUSY, Why.HOST_GAVE_WAY())))
            return NEVER
        if now_ms >= self._sweep_ms:
            self._sweep(now_ms)
        wake_ms = self.server.step(now_ms)
        while self.server.deliver_locally(now_ms):
            wake_ms = self.server.step(now_ms)
        wake_ms = min(wake_ms, self._sweep_ms, self.server.sharing.step(now_ms))
        if self._stop_ms is None:
            return min(wake_ms, self.server.announce(now_ms))
        if now_ms >= self._stop_ms or not self.node.tables:
            self.out.events.append(Ended(DONE))
        return min(wake_ms, self._stop_ms)

    def _sweep(self, now_ms: int) -> None:
        """A host that drains stops after its last table."""
        moderator, self._sweep_ms = self.moderator, now_ms + _SWEEP_MS
        self._see_programs()
        moderator.keep_orders_for({t.replica.table.origin for t in self.node.tables.values()})
        if moderator.is_draining and self._draining.is_over:
            self.stop(now_ms)
        elif moderator.is_draining:
            self._draining.sweep(now_ms)

    def _see_programs(self) -> None:
        """Count programs as present, since an evening in which they play is not deserted."""
        seats = (seat for host in self.node.hosts() for seat in host.table.present)
        for seat in islice((s for s in seats if not (s.own_name or s.bot)), FEWEST_PLAYERS):
            self.evening.room.see(seat.key)
