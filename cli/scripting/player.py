"""Playing from a script: a request a line in, states and replies out."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from pivitnet.core.protocol.outbox import Event, Notice, Shown
from pivitnet.core.roles.participant import Participant
from pivitnet.core.table.value import DONE, Outcome, Table
from pivitnet.game.rules import Error
from pivitnet.play.happenings import Milestone, changes
from pivitnet.play.state import State, seen_by
from pivitnet.play.verbs import VERBS, OwnVerb, read_argument
from pivitnet.runtime.connection import Connection
from pivitnet.text import errors, journal
from pivitnet.words import BadInput, Why

from ..console.live_output import LiveOutput
from ..console.output import emit, warn
from .requests import NOT_A_REQUEST, RequestReader, emit_reply, read_request, refusal_of


class _InputLine(NamedTuple):
    """A request, or why it is none."""

    do: str | None
    argument: object = None
    refusal: Outcome | None = None


class Script:
    """Carries out the requests on standard input in order, and prints each change of state.

    A request waits for the reply to the one before. But a table that is missing its peers answers
    nothing, so then a later `go_on` is taken out of turn, and a later `leave`, or the end of the
    input, gives up on the request.

    While the reader is far behind, the table goes on but the script does not: no request is taken,
    and states and chat are skipped. So every reply can be kept, in bounded memory.
    """

    def __init__(self, connection: Connection, output: LiveOutput) -> None:
        self._output, output.on_room = output, self._catch_up
        self._skipped: Table | None = None
        """The newest value, if the reader had no room for it."""
        self._connection = connection
        self._lines: deque[_InputLine] = deque()
        self._reader = RequestReader(self._take)
        self._input_ended = False
        self._changed = asyncio.Event()
        self._state: State | None = None
        self._said: int | None = None
        self._origin = ""
        """The origin of the table whose chat `_said` counts."""
        self._shown: Table | None = None
        self._offered: str | None = None
        connection.runner.listeners.append(self._on_event)
        connection.ended.add_done_callback(lambda _: self._changed.set())
        if self._player.table:
            self._on_event(Shown(self._player.table))

    @property
    def _player(self) -> Participant:
        """The current player, which is replaced if we turn out to be a clone."""
        return self._connection.player

    async def play(self) -> None:
        """Play until the input ends, the script leaves, or the player cannot go on."""
        self._reader.start()
        await self._until(lambda: self._state)
        while await self._until(self._can_take_a_line) and self._lines:
            line = self._lines.popleft()
            self._reader.note_one_done()
            self._reply(line.do, await self._carry_out(line))
        await self._connection.leave()
        self._print_skipped()
        if self._output.is_stopped:
            cut_short = Outcome.refusal(Error.UNREACHABLE, Why.LEFT_UNANSWERED())
            for line in self._lines:
                self._reply(line.do, line.refusal or cut_short)

    def _can_take_a_line(self) -> bool:
        return not self._output.is_full if self._lines else self._input_ended

    def _reply(self, do: str | None, outcome: Outcome) -> None:
        self._print_skipped()  # A reply comes after the state that shows its effect.
        emit_reply(do, outcome)

    def _catch_up(self) -> None:
        self._print_skipped()
        self._changed.set()

    def _print_skipped(self) -> None:
        if table := self._skipped:
            self._skipped = None
            self._print(table)

    async def _carry_out(self, line: _InputLine) -> Outcome:
        if line.refusal or line.do is None:
            return line.refusal or DONE
        answer = self._connection.do(line.do, line.argument)
        if isinstance(VERBS[line.do], OwnVerb):
            return await answer
        answer.add_done_callback(lambda _: self._changed.set())
        while (
            await self._until(lambda: answer.done() or self._is_told_not_to_wait())
            and not answer.done()
        ):
            if not any(later.do == "go_on" for later in self._lines):
                return Outcome.refusal(Error.UNREACHABLE, errors.LEFT_WHILE_WAITING)
            self._lines.remove(_InputLine("go_on"))
            self._reader.note_one_done()
            self._reply("go_on", await self._connection.do("go_on"))
        return await answer

    def _is_told_not_to_wait(self) -> bool:
        """Whether the table is stuck, and the script has said what to do about that."""
        told = self._input_ended or any(line.do in ("go_on", "leave") for line in self._lines)
        return told and bool(self._player.waiting_for)

    async def _until(self, condition: Callable[[], object]) -> bool:
        while not self._connection.ended.done():
            if condition():
                return True
            self._changed.clear()
            await self._changed.wait()
        return False

    def _on_event(self, event: Event) -> None:
        self._changed.set()
        if isinstance(event, Notice):
            warn(event.text)
        elif table := event.table if isinstance(event, Shown) else self._player.table:
            self._show(table, is_new_value=isinstance(event, Shown))

    def _show(self, table: Table, is_new_value: bool) -> None:
        if not is_new_value and (self._shown is None or table.version != self._shown.version):
            return  # Its own event is still to come, and states must come in order.
        if (before := self._shown) and before.id == table.id and before.pace != table.pace:
            for happening in changes(before, table):
                if happening is Milestone.START_LAPSED:
                    warn(journal.sentence(happening))
        self._shown = self._skipped = table
        if not self._output.is_full:
            self._print_skipped()

    def _print(self, table: Table) -> None:
        state = seen_by(self._player, table, self._connection.runner.now_ms())
        if state != self._state:
            self._state = state
            emit({"type": "state", **asdict(state)})
        seat = table.seat(self._player.key)
        if self._said is not None and seat and table.origin != self._origin:
            self._said = seat.lines_before
        self._origin = table.origin
        if self._said is not None and table.chat and table.chat[0].number > self._said + 1:
            emit({"type": "skipped", "chat": table.chat[0].number - self._said - 1})
        for said in table.chat:
            if self._said is not None and said.number > self._said:
                mark = {"operator": True} if said.from_operator else {}
                emit({"type": "chat", "name": said.name, "text": said.text, **mark})
        self._said = table.chat[-1].number if table.chat else 0
        offered = self._player.offer and self._player.offer.listing.name
        if offered and offered != self._offered:
            emit({"type": "offer", "table": offered})
        self._offered = offered

    def _take(self, text: bytes | None) -> None:
        if text is None:
            self._input_ended = True
        else:
            self._lines.append(_parse(text))
        self._changed.set()


def _parse(text: bytes) -> _InputLine:
    do = None
    try:
        do, request = read_request(text, example="ready")
        if do not in VERBS:
            raise BadInput(errors.UNKNOWN_REQUEST(known=", ".join(VERBS)))
        argument = VERBS[do].argument
        return _InputLine(do, read_argument(do, argument and request.get(argument.field)))
    except NOT_A_REQUEST as error:
        return _InputLine(do, refusal=refusal_of(error))
