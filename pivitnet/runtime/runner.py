"""Runs one machine of `core` against the real clock, disk and sockets."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from typing import Protocol

from .. import clock
from ..core.protocol.clocks import AwakeClock
from ..core.protocol.messages import Message
from ..core.protocol.outbox import Ended, Event, Machine, Outbox
from ..core.table.links import Address, Key, Link
from ..core.table.value import DONE, Outcome

_LONGEST_SLEEP_MS = 2_000


class Transport(Protocol):
    deliver: Callable[[Link, Key | None, Message], None]
    on_refused: Callable[[Address], None]

    def send(self, out: Outbox) -> None: ...

    def hang_up(self) -> None: ...


class Runner:
    def __init__(
        self,
        machine: Machine,
        wire: Transport | None = None,
        save: Callable[[Outbox], None] | None = None,
    ) -> None:
        self._machine, self.wire, self._save = machine, wire, save
        self._loop = asyncio.get_running_loop()
        self._context = copy_context()
        """A guest can wake its server, whose timers would then keep that guest's screen alive."""
        self.ended: asyncio.Future[Outcome] = self._loop.create_future()
        self.listeners: list[Callable[[Event], None]] = []
        self.step_out: Callable[[], object] = lambda: self.stop(DONE)
        """Makes the machine end, in a way that leaves its table able to go on."""
        self._listener_bug: Exception | None = None
        self._clock = AwakeClock(clock.now_ms())
        self._timer: asyncio.TimerHandle | None = None
        self._timer_ms = 0
        self._step_due = False
        if wire:
            wire.deliver, wire.on_refused = self._deliver, self._on_refused
        self.step_soon()

    def now_ms(self) -> int:
        return self._clock.read(clock.now_ms())

    def step_soon(self) -> None:
        """Step the machine once the loop has read whatever else is waiting: that makes a batch."""
        if not self._step_due:
            self._step_due = True
            self._loop.call_soon(self._turn, context=self._context)

    def replace(self, machine: Machine, save: Callable[[Outbox], None]) -> None:
        """Run another machine from now on, with the same sockets and listeners."""
        self._machine, self._save = machine, save
        self.step_soon()

    def stop(self, outcome: Outcome) -> None:
        if self._timer:
            self._timer.cancel()
        if self.ended.done():
            return
        if self._listener_bug:
            self.ended.set_exception(self._listener_bug)
        else:
            self.ended.set_result(outcome)

    def _deliver(self, link: Link, sender: Key | None, message: Message) -> None:
        self._machine.receive(link, sender, message, self.now_ms())
        self.step_soon()

    def _on_refused(self, address: Address) -> None:
        self._machine.on_refused(address, self.now_ms())
        self.step_soon()

    def _turn(self) -> None:
        self._step_due = False
        if self.ended.done():
            return
        try:
            self._step()
        except Exception as bug:  # Left to asyncio, it would be logged and the machine would hang.
            self.ended.set_exception(bug)

    def _step(self) -> None:
        now_ms, out = self.now_ms(), self._machine.out
        self._set_timer(min(self._machine.step(now_ms), now_ms + _LONGEST_SLEEP_MS), now_ms)
        if self._save:
            self._save(out)
        if self.wire:
            self.wire.send(out)
        events = out.events
        out.clear()
        for event in events:
            for listener in self.listeners:
                self._tell(listener, event)
            if isinstance(event, Ended):
                self.stop(event.outcome)

    def _tell(self, listener: Callable[[Event], None], event: Event) -> None:
        """A front end that fails ends the machine too, but only once that has stepped out."""
        try:
            listener(event)
        except Exception as bug:
            if self._listener_bug is None:
                self._listener_bug = bug
                self.step_out()
                self.step_soon()

    def _set_timer(self, wake_ms: int, now_ms: int) -> None:
        if self._timer is None or wake_ms < self._timer_ms:
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later((wake_ms - now_ms) / 1000, self._on_timer)
            self._timer_ms = wake_ms
        self._clock.expect(self._timer_ms)

    def _on_timer(self) -> None:
        self._timer = None
        if not self._step_due:
            self._turn()
