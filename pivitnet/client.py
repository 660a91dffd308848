"""A blocking seat for scripts and tests."""

import asyncio
import os
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from dataclasses import fields, replace
from typing import Self, cast

from .core.evening.evening import Evening
from .core.protocol import outbox
from .core.roles.player import Player
from .core.roles.seeker import Plan
from .core.table.player_text import read_name, read_password
from .core.table.value import Outcome, Skill, Table
from .game.grid import Grid
from .game.notation import as_text
from .game.rules import Error, Refused, Rules
from .net.addresses import resolve
from .net.keys import KeyPair, key_pair, party_keys
from .play.events import Event, event_of
from .play.happenings import SeatChange, SeatChanged, changes
from .play.state import State
from .play.verbs import read_argument
from .runtime import launch, loop
from .runtime.connection import Connection
from .storage.evenings import CLOCKS
from .words import BadInput, Why

_STATE_FIELDS = {field.name for field in fields(State)}
_EVENTS_KEPT = 10_000
_LONGEST_WAIT_S = 24 * 3600


class Client:
    """Takes a seat at `address` (`host` or `host:port`), and leaves it on `close`.

    Any thread may call any method. A request that the table refuses raises `Refused`, and one
    that is not answered within `timeout` seconds raises `TimeoutError`. No file is written.
    """

    def __init__(
        self,
        address: str,
        name: str = "player",
        *,
        table: str | None = None,
        password: str | None = None,
        timeout: float = 10.0,
        bot: bool = False,
    ) -> None:
        plan = Plan(read_name(name), None if table is None else read_name(table), resolve(address))
        plan = plan._replace(bot=Skill.NORMAL if bot else None, is_timed=not bot)
        given = os.environ.get("PIVIT_PASSWORD") if password is None else password
        party = party_keys(read_password(given))
        self._timeout = timeout
        self._changed = threading.Condition()
        self._state: State | None = None
        self._state_s = 0.0
        self._table: Table | None = None
        self._events: deque[Event] = deque(maxlen=_EVENTS_KEPT)
        self._end: Outcome | None = None
        self._started: Future[tuple[asyncio.AbstractEventLoop, Connection]] = Future()
        self._thread = threading.Thread(target=self._run, args=(plan, party), daemon=True)
        self._thread.start()
        self._loop, self._connection = self._started.result()
        try:
            self.wait_for(timeout=max(timeout, 5))
        except BaseException:
            self.close()
            raise

    @property
    def state(self) -> State:
        """The table as this seat last saw it."""
        return self.wait_for()

    @property
    def events(self) -> list[Event]:
        """What has happened at the table since this seat was taken, oldest first."""
        with self._changed:
            return list(self._events)

    def wait_for(
        self,
        condition: Callable[[State], object] | None = None,
        *,
        timeout: float | None = None,
        **wanted: object,
    ) -> State:
        """Wait until the newest state meets `condition` and has the `wanted` fields."""
        if unknown := wanted.keys() - _STATE_FIELDS:
            raise TypeError(f"a state has no field {min(unknown)!r}")
        timeout = self._timeout if timeout is None else timeout

        def found() -> State | None:
            state = self._state
            if state and all(getattr(state, name) == value for name, value in wanted.items()):
                return state if condition is None or condition(state) else None
            return None

        with self._changed:
            self._changed.wait_for(lambda: found() or self._end, timeout)
            if state := found():
                return _aged(state, time.monotonic() - self._state_s)
            if self._end:
                raise _refusal(self._end)
            raise TimeoutError(f"no such state within {timeout} s; the last was {self._state}")

    def ready(self, ready: bool = True) -> None:
        self._do("ready", ready)

    def start(self) -> None:
        """Deal in ten seconds to those who are ready, if this seat and another are."""
        self._do("start")

    def pause(self) -> None:
        """Hold the next deal, between rounds, until any player resumes."""
        self._do("pause")

    def resume(self) -> None:
        self._do("resume")

    def set_rules(self, **rules: object) -> None:
        """Change rules between games, named as on the command line, with clocks in seconds."""
        Rules().changed(**rules)  # An unknown rule is a `TypeError`, like any unknown keyword.
        self._do("set_rules", rules)

    def add_bot(self, skill: str = "normal") -> None:
        self._do("add_bot", skill)

    def remove_bot(self, name: str) -> None:
        self._do("remove_bot", name)

    def rename(self, name: str) -> None:
        self._do("rename", name)

    def head_start(self, tiles: int) -> None:
        """Have 0, 6, 12 or 18 tiles laid at each deal from now on. A state has them as `laid`."""
        self._do("head_start", tiles)

    def claim(self, grid: str | Iterable[str], at: float | None = None) -> int:
        """Claim "done" with a grid. Returns the stick, as it was taken.

        `at` is an instant of `time.monotonic()`. The claim waits for it and is stamped with it,
        however late this thread wakes. If it has passed, the claim is made now.
        """
        cells, pressed_s = _cells_of(grid), None if at is None else self._wait_until(at)
        return self._carry_out("claim", cells, pressed_s).stick or 0

    def show(self, grid: str | Iterable[str]) -> None:
        """Tell rivals how far a half-built grid has got. They see its shape, and not its tiles."""
        cells = _cells_of(grid)

        async def report() -> Outcome:
            return self._connection.show(cells)

        self._call(report)

    def return_stick(self) -> None:
        self._do("return")

    def keep(self) -> None:
        """Keep the stick for good: it can no longer be returned."""
        self._do("keep")

    def trade(self, tile: str) -> State:
        """Spend a token on a new tile. Returns the state with the new hand."""
        self._do("trade", tile)
        return self.wait_for()

    def give_up(self) -> None:
        self._do("give_up")

    def say(self, text: str) -> None:
        self._do("say", text)

    def enter(self) -> None:
        """Enter the party's tournament, which from then on moves this seat from table to table."""
        self._do("enter")

    def withdraw(self) -> None:
        self._do("withdraw")

    def vouch(self, name: str) -> None:
        """Confirm that a guest in another browser is who they say. Only people are ever asked."""
        self._do("vouch", name)

    def go_on(self) -> None:
        """Have the table go on without the peers in the state's `waiting_for`."""
        self._do("go_on")

    def move(self, table: str) -> None:
        """Give up this seat for one at another of the party's tables."""
        self._do("move", table)

    def reconnect(self) -> None:
        """Drop the connections and dial again, keeping the seat. Returns once a host answers."""
        self._call(self._connection.reconnect)

    def leave(self) -> None:
        """Give up the seat for good. The same as `close`."""
        self.close()

    def close(self) -> None:
        with self._changed:
            if self._end is None:
                asyncio.run_coroutine_threadsafe(self._connection.leave(), self._loop)
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wait_until(self, at_s: float) -> float:
        """Returns that instant, or the present one if it had passed."""
        now_s = time.monotonic()
        if not at_s - now_s < _LONGEST_WAIT_S:
            raise ValueError(f"at={at_s} is not within a day of time.monotonic(), now {now_s:.0f}")
        with self._changed:
            while not self._end and (left_s := at_s - time.monotonic()) > 0:
                self._changed.wait(left_s)
        return max(at_s, now_s)

    def _do(self, verb: str, value: object = None) -> None:
        try:
            argument = read_argument(verb, value)
        except BadInput as error:
            raise Refused(Error.BAD_REQUEST, Why.BAD_ARGUMENT(cause=error.reason)) from None
        self._carry_out(verb, argument)

    def _carry_out(self, verb: str, argument: object, pressed_s: float | None = None) -> Outcome:
        def ask() -> Awaitable[Outcome]:
            age_s = 0 if pressed_s is None else time.monotonic() - pressed_s
            with self._connection.backdated(round(age_s * 1000)):
                return self._connection.do(verb, argument)

        return self._call(ask)

    def _call(self, begin: Callable[[], Awaitable[Outcome]]) -> Outcome:
        """Run a request in the client's own thread, and wait for its outcome."""
        answer: Future[Outcome] = Future()

        def call() -> None:
            asyncio.ensure_future(begin()).add_done_callback(finish)

        def finish(done: asyncio.Future[Outcome]) -> None:
            left = Outcome.refusal(Error.NO_SEAT, Why.LEFT_THE_TABLE())
            answer.set_result(left if done.cancelled() else done.result())

        with self._changed:
            if self._end:
                raise _refusal(self._end)
            self._loop.call_soon_threadsafe(call)
        try:
            outcome = answer.result(self._timeout)
        except TimeoutError:
            raise TimeoutError(f"the table did not answer within {self._timeout} s") from None
        outcome.raise_if_refused()
        return outcome

    def _run(self, plan: Plan, party: KeyPair) -> None:
        try:
            loop.run(self._sit(plan, party))
        except Exception as error:
            if self._started.done():
                raise
            self._started.set_exception(error)

    async def _sit(self, plan: Plan, party: KeyPair) -> None:
        own = key_pair()
        async with launch.player(
            Player(own.key, plan, evening=Evening(CLOCKS)), own, party
        ) as connection:
            connection.runner.listeners.append(
                lambda event: self._publish(event, connection.state())
            )
            self._started.set_result((asyncio.get_running_loop(), connection))
            end = Outcome.refusal(Error.UNREACHABLE, Why.CLIENT_FAILED())
            try:
                end = await connection.ended
            finally:
                with self._changed:
                    self._end = end
                    self._changed.notify_all()
                await asyncio.sleep(0)  # Requests that were just handed over get their answers.

    def _publish(self, event: outbox.Event, state: State | None) -> None:
        with self._changed:
            self._state, self._state_s = state or self._state, time.monotonic()
            if isinstance(event, outbox.Shown) and self._state:
                before, table = self._table, event.table
                joined = SeatChanged(self._state.you or "", SeatChange.JOINED)
                round = table.game.round.number if table.game else 0
                is_same_table = before is not None and before.origin == table.origin
                for happening in changes(before, table) if is_same_table else [joined]:
                    self._events.append(event_of(happening, round, self._state_s))
                self._table = table
            self._changed.notify_all()


def _cells_of(grid: str | Iterable[str]) -> Grid:
    try:
        return cast(Grid, read_argument("claim", as_text(grid)))
    except BadInput as error:
        raise Refused(Error.BAD_REQUEST, Why.NOT_A_GRID(cause=error.reason)) from None


def _aged(state: State, age_s: float) -> State:
    if state.seconds_left is None:
        return state
    return replace(state, seconds_left=max(0.0, round(state.seconds_left - age_s, 3)))


def _refusal(outcome: Outcome) -> Refused:
    return Refused(outcome.error or Error.NO_SEAT, outcome.why or Why.LEFT_THE_TABLE())
