"""The four seats of one table: how they are taken, and how the test waits on them."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AsyncExitStack
from random import Random

from ..core.protocol.messages import Message, Ping, Pong, Published, Reply, Request
from ..core.protocol.outbox import Ended, Event
from ..core.roles.participant import Participant
from ..core.roles.peer import Peer
from ..core.roles.player import Player
from ..core.roles.seeker import Plan
from ..core.table.actions import Action
from ..core.table.links import Key, Link
from ..core.table.value import DONE, Outcome, Table
from ..game.rules import Error, Refused
from ..net.keys import KeyPair, key_pair, party_tag
from ..net.wire import Wire
from ..runtime import launch
from ..runtime.connection import Connection
from ..runtime.runner import Runner
from ..storage.database import Database
from ..storage.identity import first_counter
from ..storage.store import Store
from ..words import ReasonError, Text, Why
from .plan import NAMES, OWN_RULES, AtHost

_ASKED, _ANSWERS = (Request, Ping), (Reply, Pong, Published)


class Racer(Participant):
    """Can have a slow link and send each request twice. It notices two answers to one request."""

    lag_ms = 0
    """All that it says to its table's host takes this long, and so does all that it hears."""
    _to_hear: tuple[tuple[int, Link, Key | None, Message], ...] = ()
    _to_say: tuple[tuple[int, Link, Message], ...] = ()
    stutters = False
    on_two_answers: Callable[[], None]
    _last_reply: tuple[int, Outcome] | None = None

    def receive(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if self.lag_ms and isinstance(message, _ANSWERS):
            self._to_hear += ((now_ms + self.lag_ms, link, sender, message),)
        else:
            self._hear(link, sender, message, now_ms)

    def _hear(self, link: Link, sender: Key | None, message: Message, now_ms: int) -> None:
        if type(message) is Reply:
            seat = self.seat
            for known in self._last_reply, seat and (seat.counter, seat.outcome):
                if known and known[0] == message.counter and known[1] != message.outcome:
                    self.on_two_answers()
            self._last_reply = message.counter, message.outcome
        super().receive(link, sender, message, now_ms)

    def _step_on_its_link(self, step: Callable[[int], int], now_ms: int) -> int:
        while self._to_hear and self._to_hear[0][0] <= now_ms:
            first, self._to_hear = self._to_hear[0], self._to_hear[1:]
            self._hear(*first[1:], now_ms)
        wake_ms, out = step(now_ms), self.out
        if self.stutters:
            out.sends += [sent for sent in out.sends if isinstance(sent[1], Request)]
        if not self.lag_ms:
            return wake_ms
        asked = [(now_ms + self.lag_ms, *sent) for sent in out.sends if isinstance(sent[1], _ASKED)]
        out.sends = [sent for sent in out.sends if not isinstance(sent[1], _ASKED)]
        out.sends += [(link, message) for ms, link, message in self._to_say if ms <= now_ms]
        self._to_say = (*(each for each in self._to_say if each[0] > now_ms), *asked)
        return min([wake_ms, *(each[0] for each in self._to_hear[:1] + self._to_say[:1])])


class ClientRacer(Racer, Player):
    def step(self, now_ms: int) -> int:
        return self._step_on_its_link(super().step, now_ms)


class PeerRacer(Racer, Peer):
    _after_steps: tuple[int, Callable[[], None]] | None = None

    def call_after_steps(self, steps: int, then: Callable[[], None]) -> None:
        """Call `then` after that many steps that store or publish a value, once they have sent."""
        if steps:
            self._after_steps = steps, then
        else:
            self._after_steps = None
            asyncio.get_running_loop().call_soon(then)

    def step(self, now_ms: int) -> int:
        wake_ms = self._step_on_its_link(super().step, now_ms)
        if self._after_steps and (self.out.records or self.out.publications):
            self.call_after_steps(self._after_steps[0] - 1, self._after_steps[1])
        return wake_ms


class TimedOut(ReasonError):
    """A request had no answer, or a client was never shown what had to follow."""


class Seats(ABC):
    """Each is known by its name, and has its own key, sockets and view of the table."""

    def __init__(
        self, table_name: str, patience_s: float, contradicted: Callable[[Text], None]
    ) -> None:
        self.connections: dict[str, Connection] = {}
        self.racers: dict[str, Racer] = {}
        self.unanswered: dict[str, Action] = {}
        self.lags_ms: dict[str, int] = {}
        self._table_name, self._patience_s = table_name, patience_s
        self._contradicted = contradicted
        self._wait: tuple[Callable[[Table], bool], asyncio.Future[None]] | None = None
        self._failure: Text | None = None

    @abstractmethod
    async def sit(self) -> None:
        """Seat players in turn, so a seed deals each name the same hand. Raises `Refused`."""

    @abstractmethod
    async def close(self) -> None: ...

    @property
    def views(self) -> list[Table]:
        return [table for racer in self.racers.values() if (table := racer.table)]

    @property
    def newest(self) -> Table:
        return max(self.views, key=lambda table: table.version)

    def ask(self, name: str, action: Action, then: Callable[[Outcome], None]) -> None:
        """Make a request. `then` is called only if the table answers in time."""

        def take(outcome: Outcome) -> None:
            if outcome.error is Error.UNREACHABLE:
                self._failure = outcome.why
            elif self.unanswered.pop(name, None):
                then(outcome)
            self._check()

        self.unanswered[name] = action
        self.connections[name].request(action, take)

    async def until(self, condition: Callable[[Table], bool] = bool, extra_s: float = 0) -> None:
        """Wait until every request is answered, and every seat's view meets the condition."""
        loop = asyncio.get_running_loop()
        met: asyncio.Future[None] = loop.create_future()
        self._wait = condition, met
        self._check()
        if not met.done():
            timer = loop.call_later(self._patience_s + extra_s, self._time_out)
            try:
                await met
            finally:
                timer.cancel()
                self._wait = None
        if self._failure:
            raise TimedOut(self._failure)

    def hang_up(self, name: str) -> None:
        if connection := self.connections.get(name):
            connection.hang_up()

    def _add(self, name: str, racer: Racer, connection: Connection) -> None:
        racer.on_two_answers = lambda: self._contradicted(Why.TWO_ANSWERS(name=name))
        racer.lag_ms = self.lags_ms.get(name, 0)
        self.racers[name], self.connections[name] = racer, connection
        connection.runner.listeners.append(self._on_event)

    def _on_event(self, event: Event) -> None:
        if type(event) is Ended:
            self._failure = event.outcome.why
        self._check()

    def _time_out(self) -> None:
        if self.unanswered:
            self._failure = Why.REQUEST_TIMED_OUT(seconds=f"{self._patience_s:g}")
        else:
            self._failure = Why.TABLE_STALLED(phase=self.newest.phase)
        self._check()

    def _check(self) -> None:
        if self._wait is None or (self.unanswered and not self._failure):
            return
        condition, met = self._wait
        views = (racer.table for racer in self.racers.values())
        if self._failure or all(view and condition(view) for view in views):
            self._wait = None
            if not met.done():
                met.set_result(None)


class ClientSeats(Seats):
    def __init__(
        self,
        target: AtHost,
        table_name: str,
        patience_s: float,
        contradicted: Callable[[Text], None],
    ) -> None:
        super().__init__(table_name, patience_s, contradicted)
        self._target, self._stack = target, AsyncExitStack()

    async def sit(self) -> None:
        party, address = self._target
        for name in NAMES:
            own = key_pair()
            racer = ClientRacer(own.key, Plan(name, self._table_name, address))
            connection = await self._stack.enter_async_context(
                launch.player(racer, own, party, reports_refusals=False)
            )
            self._add(name, racer, connection)
            await connection.seated()
            if (seats := self.newest.rules.seats) < len(NAMES):
                raise Refused(Error.FULL, Why.TABLES_TOO_SMALL(seats=seats))

    async def close(self) -> None:
        await asyncio.gather(*(connection.leave() for connection in self.connections.values()))
        await self._stack.aclose()


class PeerSeats(Seats):
    """Full peers that store, replicate and elect. They send no beacons."""

    def __init__(
        self,
        party: KeyPair,
        database: Database,
        seed: int,
        table_name: str,
        patience_s: float,
        contradicted: Callable[[Text], None],
    ) -> None:
        super().__init__(table_name, patience_s, contradicted)
        self._party, self._database, self._seed = party, database, seed
        self._keys = {name: key_pair() for name in NAMES}
        self._wires: dict[str, Wire] = {}

    async def sit(self) -> None:
        first, *others = NAMES
        await self._start(Plan(first, self._table_name, None, True, OWN_RULES, self._seed)).seated()
        for name in others:
            await self._start(Plan(name, None, self._wires[first].addresses[0])).seated()
        await self.until(is_whole)

    def kill(self, name: str) -> None:
        """Stop a player as a kill would: it says nothing, and keeps only what it has stored."""
        del self.racers[name]
        self.connections.pop(name).runner.stop(DONE)
        self._wires.pop(name).close()
        self._check()

    def restart(self, name: str) -> None:
        """A peer returns by itself only to an unfinished game. Otherwise it needs an address."""
        address = None if self.newest.in_game else next(iter(self._wires.values())).addresses[0]
        self._start(Plan(name, None, address), returns=True)

    async def close(self) -> None:
        for name in list(self.connections):
            self.kill(name)

    def _start(self, plan: Plan, *, returns: bool = False) -> Connection:
        own = self._keys[plan.name]
        store = Store(self._database, own.key, party_tag(self._party))
        past = store.past() if returns else None
        racer = PeerRacer(own.key, plan, Random(), first_counter(), past)
        wire = self._wires[plan.name] = Wire(own, self._party)
        wire.on_moved = racer.server.move_to
        wire.serve(0)
        connection = Connection(racer, Runner(racer, wire, store.save))
        self._add(plan.name, racer, connection)
        return connection


def is_whole(table: Table) -> bool:
    """All four are present, and each has a vote."""
    return len(table.present) == len(table.view) == len(NAMES)
