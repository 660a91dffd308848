"""A running player, as the screen, JSON mode, bots, `Client` and the load test all use one."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol

from ..core.protocol.outbox import Answered, Event
from ..core.roles.participant import Participant
from ..core.table import limits
from ..core.table.actions import Action, Claim, Say
from ..core.table.player_text import plain, why_unsayable
from ..core.table.value import DONE, Outcome
from ..game.grid import Grid, at_origin, bounds
from ..game.round import builder_named
from ..game.rules import Error, Refused
from ..game.tiles import in_order, without
from ..play.state import State, seen_by
from ..play.verbs import VERBS, OwnVerb, Then, carry_out
from ..words import Reason, Why
from .runner import Runner

_LOOKING_S = 1.5


class Drafts(Protocol):
    def draft(self, round_id: str) -> Grid: ...

    def save_draft(self, round_id: str, grid: Grid) -> None: ...


class Connection:
    """Joins a `Participant`, which does no I/O, to the `Runner` that steps it.

    Each method that changes the player also has it stepped soon, so that what it wants sent is
    sent. Every request gets exactly one outcome, even if the player ends first.
    """

    def __init__(self, player: Participant, runner: Runner, drafts: Drafts | None = None) -> None:
        self.player, self.runner, self.drafts = player, runner, drafts
        self.now_ms, self.step_soon = runner.now_ms, runner.step_soon
        self._answers: dict[int, Callable[[Outcome], object]] = {}
        self._changed = asyncio.Event()
        self._keeps_seat = False
        self._age_ms = 0
        runner.listeners.append(self._on_event)
        runner.step_out = lambda: self.begin_leaving(for_good=False)
        runner.ended.add_done_callback(self._on_end)

    @property
    def ended(self) -> asyncio.Future[Outcome]:
        return self.runner.ended

    def state(self) -> State | None:
        table = self.player.table
        return table and seen_by(self.player, table, self.now_ms())

    def clock_ms(self) -> int:
        """The time on the table's clock, as well as we know it."""
        table = self.player.table
        estimate_ms = self.player.session.clock.read(self.now_ms())
        return max(estimate_ms or 0, table.clock_ms if table else 0)

    def ask(self, action: Action) -> asyncio.Future[Outcome]:
        """Make a `request`, for a caller that awaits."""
        return self._outcome_of(partial(self.request, action))

    def do(self, verb: str, argument: object = None) -> asyncio.Future[Outcome]:
        """Carry out a verb for a program, which gets its outcome only once its effect shows."""
        if isinstance(how := VERBS[verb], OwnVerb):
            return asyncio.ensure_future(self._do_ourselves(verb, how, argument))
        return self._outcome_of(partial(carry_out, self, verb, argument))

    def request(self, action: Action, then: Callable[[Outcome], object]) -> None:
        """Send an action. `then` gets one outcome, after the value that shows it has been told."""
        if isinstance(action, Claim):
            action = Claim(at_origin(action.grid))
        elif isinstance(action, Say):
            action = Say(plain(action.text))
        if why := _past_a_limit(action):
            then(Outcome.refusal(Error.BAD_REQUEST, why))
        elif self.ended.done() or self.player.is_leaving:
            then(self._parting_outcome())
        else:
            self._answers[self.player.ask(action, self.now_ms() - self._age_ms)] = then
            self.step_soon()

    @contextmanager
    def backdated(self, age_ms: int) -> Iterator[None]:
        """Requests made inside are stamped as pressed that long ago."""
        self._age_ms = age_ms
        try:
            yield
        finally:
            self._age_ms = 0

    def hang_up(self) -> None:
        """Drop the connections that we opened, as a bad network would."""
        if self.runner.wire and not self.ended.done():
            self.runner.wire.hang_up()

    async def reconnect(self) -> Outcome:
        """Hang up, dial again, and wait for the host's answer. Requests in flight count once."""
        session = self.player.session
        self.hang_up()
        session.forget_host()
        self.step_soon()
        await self.until(lambda: session.search.host)
        return self._parting_outcome() if self.ended.done() else DONE

    async def until(self, condition: Callable[[], object]) -> bool:
        """Wait for a condition on the player. False if the player ended first."""
        while not condition():
            if self.ended.done():
                return False
            self._changed.clear()
            await self._changed.wait()
        return True

    async def seated(self) -> State:
        """Wait for a seat, or raise why there is none."""
        await self.until(lambda: self.player.seat)
        if state := self.state():
            return state
        outcome = self._parting_outcome()
        raise Refused(outcome.error or Error.NO_SEAT, outcome.why)

    def report(self, round_id: str, grid: Grid, placed: int) -> None:
        """Keep the half-built grid, and let the table see how far along it is."""
        draft = at_origin(grid)
        fits = not _past_a_limit(Claim(draft))
        self.player.session.report(draft if fits else None, placed)
        self.step_soon()
        if self.drafts and fits:
            self.drafts.save_draft(round_id, draft)

    def show(self, grid: Grid) -> Outcome:
        """`report` a program's grid, which may be any text, in the round that is being built."""
        table, seat = self.player.table, self.player.seat
        if not (table and seat and table.game):
            return Outcome.refusal(Error.NOT_NOW, Why.RACE_NOT_ON())
        try:
            hand = builder_named(table.game.round, seat.name).hand
        except Refused as refused:
            return Outcome.refusal(refused.error, refused.reason)
        if foreign := without(grid.values(), hand):
            return Outcome.refusal(Error.NOT_YOUR_HAND, Why.NOT_IN_HAND(tiles=in_order(foreign)))
        self.report(table.round_id, grid, len(grid))
        return DONE

    def draft(self, round_id: str) -> Grid:
        """The grid last reported in that round, by this run or an earlier one.

        A guest may have built on through another server since, so the host's copy comes first.
        """
        stored = self.drafts.draft(round_id) if self.drafts else {}
        kept = self.player.session.kept_drafts.get(round_id, {})
        return (kept or stored) if self.player.plan.guest else (stored or kept)

    def begin_leaving(self, *, for_good: bool = True) -> None:
        if not (self.player.is_leaving or self.ended.done()):
            self._keeps_seat = not for_good
        self.player.leave(self.now_ms(), for_good=for_good)
        self.step_soon()

    async def leave(self, *, for_good: bool = True) -> None:
        self.begin_leaving(for_good=for_good)
        await asyncio.shield(self.ended)

    def _outcome_of(self, begin: Callable[[Then], object]) -> asyncio.Future[Outcome]:
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        begin(lambda outcome: None if answer.done() else answer.set_result(outcome))
        return answer

    async def _do_ourselves(self, verb: str, how: OwnVerb, argument: object) -> Outcome:
        if is_in_sight := how.is_in_sight:
            self.player.browse(self.now_ms())
            self.step_soon()
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self.until(lambda: is_in_sight(self.player, argument)), _LOOKING_S
                )
        before = self.player.table
        outcome = await self._outcome_of(partial(carry_out, self, verb, argument))
        if self.player.is_leaving:
            await asyncio.shield(self.ended)
        elif how.changes_table and before and not outcome.error:
            has_moved = await self.until(lambda: (now := self.player.table) and now.id != before.id)
            return outcome if has_moved else self._parting_outcome()
        return outcome

    def _on_event(self, event: Event) -> None:
        self._changed.set()
        if isinstance(event, Answered) and (then := self._answers.pop(event.ticket, None)):
            then(event.outcome)

    def _on_end(self, _: object) -> None:
        self._changed.set()
        for ticket in list(self._answers):
            self._on_event(Answered(ticket, self._parting_outcome()))

    def _parting_outcome(self) -> Outcome:
        if self.ended.done() and not self.ended.exception() and self.ended.result().error:
            return self.ended.result()
        if self._keeps_seat:
            return Outcome.refusal(Error.UNREACHABLE, Why.LEFT_UNANSWERED())
        return Outcome.refusal(Error.NO_SEAT, Why.LEFT_THE_TABLE())


def _past_a_limit(action: Action) -> Reason | None:
    """What the host could not even read would be sent again for ever, so it is refused here."""
    if isinstance(action, Say):
        return why_unsayable(action.text)
    if isinstance(action, Claim):
        if len(action.grid) > limits.COLLECTION_ITEMS:
            return Why.GRID_TOO_FULL(tiles=len(action.grid))
        if max(bounds(action.grid)[1]) >= limits.GRID_EXTENT:
            return Why.GRID_TOO_WIDE(most=limits.GRID_EXTENT)
    return None
