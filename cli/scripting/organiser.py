"""`pivit tournament --json`: announcements out, and an organiser's requests in."""

import asyncio
from collections import deque

from pivitnet.core.evening.tournament import names_of, ranking
from pivitnet.core.protocol.entries import Heat, Tournament
from pivitnet.core.protocol.outbox import Event, Notice
from pivitnet.core.roles.organiser import Organiser
from pivitnet.core.table.value import DONE, Outcome
from pivitnet.game.rules import Refused
from pivitnet.runtime.runner import Runner
from pivitnet.text import errors
from pivitnet.words import BadInput, Why

from ..console.live_output import LiveOutput
from ..console.output import emit, emit_standings, warn
from .requests import NOT_A_REQUEST, RequestReader, emit_reply, read_request, refusal_of

_ENTRIES_MS = 1_500


class TournamentScript:
    """Requests wait until the tournament is open, and while the reader is far behind."""

    def __init__(self, organiser: Organiser, runner: Runner, output: LiveOutput) -> None:
        self._organiser, self._runner, self._output = organiser, runner, output
        self._requests: deque[bytes] = deque()
        self._reader = RequestReader(self._take)
        self._is_open = self._has_crowned = False
        self._heats_begun = self._heats_ended = 0
        self._retry_until_ms: int | None = None
        runner.listeners.append(self._on_event)
        output.on_room = self._catch_up
        self._reader.start()

    def _take(self, text: bytes | None) -> None:
        if text is not None:
            self._requests.append(text)
            self._catch_up()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Notice):
            warn(event.text)
        self._catch_up()

    def _catch_up(self) -> None:
        self._print_news()
        while self._is_open and self._requests and not self._output.is_full:
            do, outcome = self._carry_out(self._requests[0])
            if Why.TOO_FEW_ENTRANTS.is_given_by(outcome.why) and self._waits_for_entries():
                return
            self._requests.popleft()
            self._retry_until_ms = None
            self._reader.note_one_done()
            emit_reply(do, outcome)
            self._runner.step_soon()
            self._print_news()

    def _waits_for_entries(self) -> bool:
        """A script can say `start` sooner than its players' entries reach us."""
        if self._retry_until_ms is None:
            self._retry_until_ms = self._runner.now_ms() + _ENTRIES_MS
        if is_waiting := self._runner.now_ms() < self._retry_until_ms:
            asyncio.get_running_loop().call_later(_ENTRIES_MS / 1000, self._catch_up)
        return is_waiting

    def _carry_out(self, text: bytes) -> tuple[str | None, Outcome]:
        do, organiser = None, self._organiser
        plain = {
            "start": organiser.start,
            "end_heat": organiser.end_heat,
            "go_on": organiser.go_on,
            "stop": organiser.stop,
        }
        try:
            do, request = read_request(text, example="start")
            if do in plain:
                plain[do]()
            elif do != "drop":
                raise BadInput(errors.UNKNOWN_REQUEST(known=", ".join([*plain, "drop"])))
            elif isinstance(name := request.get("name"), str):
                organiser.drop(name)
            else:
                raise BadInput(errors.DROP_NEEDS_A_NAME)
        except NOT_A_REQUEST as error:
            return do, refusal_of(error)
        except Refused as refusal:
            return do, Outcome.refusal(refusal.error, refusal.reason)
        return do, DONE

    def _print_news(self) -> None:
        if (tournament := self._organiser.tournament) is None:
            return
        if not self._is_open:  # Heats that were over before we took over are not news.
            self._is_open = True
            self._heats_begun = self._heats_ended = sum(heat.is_over for heat in tournament.heats)
            emit({"type": "open"})
        for number, heat in enumerate(tournament.heats, start=1):
            if number > self._heats_begun:
                self._heats_begun = number
                self._print_heat(number, heat)
            if heat.is_over and number > self._heats_ended:
                self._heats_ended = number
                emit_standings(ranking(self._organiser.evening, tournament))
        if tournament.champion and not self._has_crowned:
            self._print_champion(tournament)

    def _print_heat(self, number: int, heat: Heat) -> None:
        names = names_of(self._organiser.evening)
        tables = [
            {"table": table.name, "players": [names.get(key) for key in table.keys]}
            for table in heat.tables
        ]
        emit({"type": "heat", "number": number, "final": heat.is_final, "tables": tables})

    def _print_champion(self, tournament: Tournament) -> None:
        self._has_crowned = True
        emit({"type": "champion", "name": ranking(self._organiser.evening, tournament)[0].name})
