"""Carries out a page's calls on a `SeatModel`, each intent once and at the time of its tap."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from ..clock import now_ms
from ..core.evening.tournament import under_way
from ..core.protocol.outbox import Changed, Event
from ..core.roles.seeker import Plan
from ..core.table.value import Skill
from ..game.grid import Cell, at_origin
from ..game.rules import Rules
from ..game.tiles import TILES, Tile
from ..play.builder import GridBuilder
from ..play.feedback import Chat, Cue, Feedback, Refusal
from ..play.practice import Exercise, HandView, PracticeIntent
from ..play.seat.model import SeatModel
from ..play.seat.view import Stage
from ..play.text_input import plain
from ..play.verbs import VERBS
from ..runtime.connection import Connection
from ..runtime.practice import practice_table
from ..text import page as words
from ..words import Reason, Why
from .call import Call, Draft, Intent
from .clock import PageClock

_TOLD_KEPT = 4
_TOLD_MS = 5_000
_PRACTICE = "practice/"
_FOR_ONE_MOMENT = frozenset(
    {"ready", "claim", "trade", "take_back", "return", "keep", "give_up", "practise"}
)
"""These intents are dropped if the round, or the player's tokens, have changed since the tap."""
_CUMULATIVE = frozenset({"add_bot", "set_rules", "take_back", "move", "play_bots"})
"""These intents are dropped if another server may have carried them out."""
_WAYS_ON = frozenset({"go_on", "move"})


class FaultyClaim(NamedTuple):
    """A grid has a fault, so the player is asked before it is claimed."""

    fault: Reason


class Told(NamedTuple):
    number: int
    at_ms: int
    feedback: Feedback | FaultyClaim


class _GameOfBots(NamedTuple):
    connection: Connection
    model: SeatModel
    recalls: int
    """Those of the player's own seat when it began. It ends with the next."""


class PageSeat:
    """The newest call says what the page wants, and this catches up with it whenever it can.

    A page repeats an intent, to any server, until `acknowledged` reaches its number. A new server's
    join spends the seat's counter, so by then the table has either applied the old request or never
    will. If it has, the repeat finds a stick held or a token spent, and does nothing.

    While its player waits, a page can show a game of bots in place of their `own` seat.
    """

    def __init__(
        self,
        connection: Connection,
        clock: PageClock,
        session: str,
        on_change: Callable[[], object],
        on_progress: Callable[[], object],
    ) -> None:
        self.daily = ""
        """The page's copy of its player's daily attempt, which makes this their `Diary`."""
        self.connection = connection
        self.own = SeatModel(connection, self._tell, now_ms(), diary=self)
        self._game: _GameOfBots | None = None
        self.acknowledged = 0
        self._clock, self._session, self._on_change = clock, session, on_change
        self._on_progress = on_progress
        self._call: Call | None = None
        self._taken = self._games = 0
        self._taken_early: set[int] = set()
        self._told: deque[Told] = deque(maxlen=_TOLD_KEPT)
        self._chat: deque[Told] = deque(maxlen=1)
        self._numbers = count(now_ms())
        self._has_thought = False
        self._places: tuple[Draft | None, list[Cell]] = None, []
        connection.runner.listeners.append(self._on_event)

    @property
    def model(self) -> SeatModel:
        """The seat that is on show."""
        return self._bots.model if self._bots else self.own

    @property
    def is_seated(self) -> bool:
        return self.own.stage is not Stage.FINDING_A_SEAT

    @property
    def is_at_a_table(self) -> bool:
        """Between tables, or once we have stopped, we know neither the clock nor the game."""
        return self.is_seated and self.connection.player.table is not None

    @property
    def is_calm(self) -> bool:
        """Whether the passing of a second or two changes nothing that the page shows."""
        player = self.connection.player
        is_held_up = player.waiting_for or player.session.search.is_lost(self.connection.now_ms())
        is_starting = player.table is None or player.table.pace.start_ms is not None
        return not (is_held_up or is_starting or self._game)

    @property
    def round_id(self) -> str:
        """Names the grid that is being built. A round's is the same at every server."""
        practice = self.model.practice
        if practice.exercise:
            return f"{_PRACTICE}{self._session}/{self._games}/{practice.begun}"
        return self._tables_round_id

    @property
    def moment(self) -> str:
        return f"{self.round_id}/{self._builder.tokens if self._builder else ''}"

    @property
    def entry(self) -> str:
        """The id of the tournament that the player is in, if any."""
        player = self.connection.player
        tournament = under_way(player.evening)
        return tournament.id if tournament and player.entrant.is_in else ""

    def told(self) -> list[Told]:
        kept = sorted([*self._told, *self._chat], key=lambda told: told.number)
        return [told for told in kept if now_ms() - told.at_ms < _TOLD_MS]

    def places(self) -> list[Cell]:
        """Where the tile in the player's fingers would fit."""
        draft, builder = self._draft, self._builder
        if not (draft and draft.chosen and builder):
            return []
        if self._places[0] != draft:
            self._places = draft, builder.places_for(draft.chosen)
        return self._places[1]

    def timer(self) -> dict[str, int | None] | None:
        """The clocks go apart from the view, which would otherwise never be the same twice."""
        if not self.is_at_a_table:
            return None
        table, hand = self.model.table_view(), self.model.practice.view()
        if hand and self.model.practice.exercise is not Exercise.OWN_GRID:
            solo = hand.solo if isinstance(hand, HandView) else None
            is_timed = solo and solo.builder and not solo.ending
            return {"leftMs": None, "elapsedMs": solo.elapsed_ms if solo and is_timed else None}
        return {"leftMs": table.left_ms, "elapsedMs": table.elapsed_ms}

    def take(self, call: Call) -> None:
        before, self._call = self._call, call
        if before is None or before.touched != call.touched:
            self.own.touch(now_ms())
        self.daily = self.daily or call.daily
        self.connection.player.session.lag_ms = self._clock.lag_ms
        self._catch_up()
        if before is None or (before.draft, before.intents) != (call.draft, call.intents):
            self._on_change()

    def think(self) -> bool:
        had_thought, self._has_thought = self._has_thought, self.model.think()
        if had_thought and not self._has_thought:
            self._on_change()
        return self._has_thought

    def end_the_game_of_bots(self) -> None:
        if self._game:
            self._game.connection.begin_leaving()
            self._game = None

    @property
    def _bots(self) -> _GameOfBots | None:
        """The game of bots, once its player has a seat at it."""
        game = self._game
        return game if game and game.model.stage is not Stage.FINDING_A_SEAT else None

    @property
    def _tables_round_id(self) -> str:
        table = (self._bots or self).connection.player.table
        return f"{_PRACTICE * bool(self._bots)}{table.origin}/{table.deals}" if table else ""

    @property
    def _builder(self) -> GridBuilder | None:
        race = self.model.race
        return self.model.practice.builder or (race.builder if race else None)

    @property
    def _draft(self) -> Draft | None:
        draft = self._call and self._call.draft
        return draft if draft and draft.round == self.round_id else None

    def _tell(self, feedback: Feedback | FaultyClaim) -> None:
        kept = self._chat if isinstance(feedback, Chat) else self._told
        kept.append(Told(next(self._numbers), now_ms(), feedback))

    def _on_event(self, event: Event) -> None:
        if event == Changed(is_only_progress=True):
            self._on_progress()
            return
        self.own.on_event(event, now_ms())
        if self._game and self._game.recalls != self.own.recalls:
            self.end_the_game_of_bots()
        self._catch_up()
        self._on_change()

    def _catch_up(self) -> None:
        if not self._call:
            return
        if not self.is_at_a_table:
            self._end_the_search(self._call.intents)
            return
        self._restore_entry(self._call.entry)
        self._lay_the_draft()
        for intent in self._call.intents:
            if intent.number > self._taken:
                self._taken = intent.number
                if intent.number in self._taken_early:
                    continue
                if self._is_stale(intent):
                    self._tell_if_late(intent)
                    continue
                with self.connection.backdated(self._clock.age_ms(intent.tapped, now_ms())):
                    self._carry_out(intent.do, intent.text)
                self._lay_the_draft()  # The intent may have thawed the grid.
        if not any(each.connection.player.session.busy for each in (self, self._game) if each):
            self.acknowledged = self._taken

    def _end_the_search(self, intents: Iterable[Intent]) -> None:
        """A player whose game has no host can ask for a way on. All else waits for the seat."""
        for intent in intents:
            is_new = intent.number > self._taken and intent.number not in self._taken_early
            if is_new and intent.session == self._session and intent.do in _WAYS_ON:
                self._taken_early.add(intent.number)
                self.own.do(intent.do)

    def _lay_the_draft(self) -> None:
        if (draft := self._draft) and (builder := self._builder):
            builder.lay(draft.grid)

    def _restore_entry(self, entry: str) -> None:
        """The server that took it may have died before it told the party."""
        player = self.connection.player
        tournament = under_way(player.evening)
        if tournament and tournament.id == entry and player.key not in player.evening.entrants:
            player.enter()

    def _is_stale(self, intent: Intent) -> bool:
        if intent.do in _FOR_ONE_MOMENT and intent.moment != self.moment:
            return True
        if intent.session == self._session:
            return False
        view = self.own.view(now_ms())
        was_said = intent.do == "say" and (view.you.name, plain(intent.text)) in view.table.chat
        return was_said or intent.do in _CUMULATIVE

    def _tell_if_late(self, intent: Intent) -> None:
        """A move that has missed its round is not dropped in silence.

        One that was tapped in another session may have been made in time, by another server.
        """
        round_id = intent.moment.rpartition("/")[0]
        is_this_round, is_ours = round_id == self.round_id, intent.session == self._session
        if round_id.startswith(_PRACTICE) or (is_this_round and self.model.race):
            return
        if intent.do == "claim" and (is_ours or (is_this_round and not self._has_claimed_draft)):
            self.model.on_late_claim()
        elif intent.do == "claim" and not is_this_round:
            self._tell(Cue.CLAIM_UNANSWERED)
        elif intent.do in ("trade", "return") and is_ours:
            self._tell(Refusal(Why.ROUND_SCORED()))

    @property
    def _has_claimed_draft(self) -> bool:
        """Whether the page's grid is the one that the table has as its claim."""
        player, draft = self.connection.player, self._draft
        game, seat = player.table and player.table.game, player.seat
        dealt_in = game.round.player(seat.name) if game and seat else None
        return bool(dealt_in and draft and dealt_in.grid == at_origin(draft.grid))

    def _carry_out(self, do: str, text: str) -> None:
        race, builder = self.model.race, self._builder
        match do:
            case "practise":
                self._practise(text)
            case "hint" if builder:
                builder.ask_for_a_hint()
            case "play_bots" if text in tuple(Skill):
                self._begin_a_game_of_bots(Skill(text))
            case "end_bots":
                self.end_the_game_of_bots()
            case "ready_at_the_table":
                self.own.do("ready")
            case "say":
                self.own.do(do, text, self._on_change)
            case "take_back":
                if race:
                    race.take_claim_back()
            case "trade" if builder and text in TILES:
                builder.trade(Tile(text))
            case "claim":
                self._claim(even_if_faulty=text == "anyway")
            case _ if do in VERBS:
                self.model.do(do, _argument_in(do, text), self._on_change)
            case _:
                self._tell(Refusal(words.BAD_FIELD(field="do")))

    def _claim(self, *, even_if_faulty: bool) -> None:
        if self.model.practice.exercise:
            self.model.practise(PracticeIntent.CLAIM)
        elif self.model.race and (fault := self.model.race.claim(even_if_faulty=even_if_faulty)):
            self._tell(FaultyClaim(fault))

    def _practise(self, word: str) -> None:
        """The page may have laid tiles in the race that reached us only after the score."""
        draft = self._draft
        self.model.practise(word)
        if word == Exercise.OWN_GRID and draft and (builder := self._builder):
            builder.lay(draft.grid)

    def _begin_a_game_of_bots(self, skill: Skill) -> None:
        view = self.own.view(now_ms())
        if self._game or Exercise.HAND not in view.exercises:
            return
        rules = Rules(young=view.table.rules.young, solvable=True)
        plan = Plan(view.you.name, rules=rules, head_start=self.connection.player.plan.head_start)
        connection = practice_table(plan, [skill])
        model = SeatModel(connection, self._tell, now_ms(), is_practice=True)

        def on_event(event: Event) -> None:
            if self._game and self._game.model is model:
                model.on_event(event, now_ms())
                self._catch_up()
                self._on_change()

        connection.runner.listeners.append(on_event)
        self._game, self._games = _GameOfBots(connection, model, self.own.recalls), self._games + 1


def _argument_in(verb: str, text: str) -> object:
    argument = VERBS[verb].argument
    if argument and isinstance(argument.example, str):
        return None if argument.is_optional and not text else text
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
