"""Computer players. They know a grid at once, and then take a person's time to lay it."""

from random import Random

from ...game import round as rounds
from ...game.advice import Advice, advising
from ...game.grid import Cell, Grid, runs
from ...game.round import BUILDING, PLAYING, Phase
from ...game.solver import Thinking
from ...game.tiles import HAND_SIZE, Hand
from ..hosting.node import Node
from ..protocol.messages import Message
from ..protocol.outbox import NEVER, Outbox
from ..table.actions import Action, Claim, GiveUp, Ready, Trade
from ..table.links import Key, Local
from ..table.value import Seat, Skill, Table
from .player import Player
from .seeker import Plan
from .session import Session

PACE_MS = {Skill.EASY: 360_000, Skill.NORMAL: 180_000, Skill.HARD: 90_000, Skill.INSTANT: 0}
"""The usual time for a grid."""

_HURRY = 30
"""Bots that nobody races any more build this much faster."""
_STEPS_AT_A_TIME = 20
_MOVE_MS = 500


class Strategy:
    """Plays one seat through its session."""

    def __init__(self, session: Session, skill: Skill, random: Random) -> None:
        self.may_begin = True
        """This is false while the rest of a group of bots is still finding seats."""
        self._session, self._pace_ms, self._random = session, PACE_MS[skill], random
        self._puzzle: tuple[int, Hand, int] | None = None
        self._thinking: Thinking[Advice] | None = None
        self._advice = Advice()
        self._finish_ms = self._act_ms = 0
        self._hurried_ms = NEVER
        self._laying_ms: list[int] = []

    def step(self, now_ms: int) -> int:
        session, table = self._session, self._session.table
        seat = table and table.seat(session.key)
        if not table or not seat or session.busy:
            return NEVER
        if table.phase not in PLAYING:
            # A rematch is for a person to propose, or bots would play on for ever.
            wanted = table.phase is not Phase.OVER or any(s.ready for s in table.seats if not s.bot)
            is_due = wanted and self.may_begin and not seat.ready
            return self._ask(Ready(), now_ms) if is_due else NEVER
        round = table.game.round if table.game and table.phase in BUILDING else None
        player = round and round.player(seat.name)
        if not round or not player or seat.name not in round.builders:
            return NEVER
        elapsed_ms = (session.clock.read(now_ms) or table.clock_ms) - round.started_ms
        if self._puzzle != (table.deals, player.hand, player.tokens):
            self._take_up(table, round, player, elapsed_ms)
        if self._thinking:
            self._thinking.think(_STEPS_AT_A_TIME)
            if advice := self._thinking.result:
                self._advice, self._thinking = advice, None
            return now_ms + 1
        if _are_all_waiting_for_bots(table, round):
            self._hurried_ms = min(self._hurried_ms, elapsed_ms)
            elapsed_ms += _HURRY * (elapsed_ms - self._hurried_ms)
        return self._play(elapsed_ms, now_ms)

    def _take_up(
        self, table: Table, round: rounds.Round, player: rounds.RoundPlayer, elapsed_ms: int
    ) -> None:
        random, pace_ms = self._random, self._pace_ms
        if not self._puzzle or self._puzzle[0] != table.deals:
            self._finish_ms = int(pace_ms * random.uniform(0.75, 1.25))
            # The first tiles go down quickly, and the last few take thought.
            shares = sorted(random.random() ** 1.5 for _ in range(HAND_SIZE - 1))
            self._laying_ms = [int(self._finish_ms * (0.04 + 0.92 * share)) for share in shares]
        self._act_ms = elapsed_ms + int(pace_ms * random.uniform(0.1, 0.25))
        self._puzzle, self._hurried_ms = (table.deals, player.hand, player.tokens), NEVER
        pool = rounds.pool(round, table.rules, player.name)
        self._thinking = Thinking(advising(player.hand, player.tokens, pool, table.rules.young))

    def _play(self, elapsed_ms: int, now_ms: int) -> int:
        grid, trade, _ = self._advice
        if grid is None:
            if elapsed_ms >= self._act_ms:
                return self._ask(Trade(trade) if trade else GiveUp(), now_ms)
            return now_ms + min(_MOVE_MS, self._act_ms - elapsed_ms)
        finish_ms = max(self._finish_ms, self._act_ms)
        if elapsed_ms >= finish_ms:
            return self._ask(Claim(grid), now_ms)
        placed = sum(at_ms <= elapsed_ms for at_ms in self._laying_ms)
        self._session.report({cell: grid[cell] for cell in _laying_order(grid)[:placed]}, placed)
        return now_ms + min(_MOVE_MS, finish_ms - elapsed_ms)

    def _ask(self, action: Action, now_ms: int) -> int:
        self._session.ask(action, now_ms)
        return NEVER


def _are_all_waiting_for_bots(table: Table, round: rounds.Round) -> bool:
    """Whether every person is out of a race with no deadline, so that speed changes no score."""
    people = [round.player(seat.name) for seat in table.seats if not seat.bot]
    are_out = [person.gave_up or person.has_kept for person in people if person]
    return bool(are_out) and all(are_out) and round.deadline_ms is None


def _laying_order(grid: Grid) -> list[Cell]:
    """Order cells as a person builds: the longest run, and then whole runs, each across another."""
    waiting = sorted(runs(grid), key=len, reverse=True)
    laid: dict[Cell, None] = {}
    while waiting:
        run = next((run for run in waiting if not laid.keys().isdisjoint(run)), waiting[0])
        waiting.remove(run)
        crossing = next((index for index, cell in enumerate(run) if cell in laid), 0)
        laid.update(dict.fromkeys([*run[crossing:], *reversed(run[:crossing])]))
    return list(laid)


class Bot(Player):
    """A bot that joins over the network like anyone else."""

    def __init__(self, key: Key, plan: Plan, skill: Skill, random: Random) -> None:
        super().__init__(key, plan._replace(bot=skill))
        self.strategy = Strategy(self.session, skill, random)

    def step(self, now_ms: int) -> int:
        thinks = not self.ended and not self.is_leaving
        return min(self.strategy.step(now_ms) if thinks else NEVER, super().step(now_ms))


class HostedBots:
    """The bots that were added in lobbies, each played by whoever hosts its table."""

    def __init__(self, out: Outbox, random: Random) -> None:
        self._out, self._random = out, random
        self._tables: dict[str, dict[Key, tuple[Session, Strategy]]] = {}

    def follow(self, table: Table) -> None:
        """Take a value that this process has committed as host."""
        before = self._tables.pop(table.id, {})
        for seat in table.seats:
            if seat.hosted:
                bots = self._tables.setdefault(table.id, {})
                bots[seat.key] = before.get(seat.key) or self._bot_for(table, seat)

    def receive(self, link: Local, message: Message, now_ms: int) -> None:
        """Bots at two tables can have one key, but a session heeds only its own table."""
        for bots in self._tables.values():
            if link.key in bots:
                bots[link.key][0].receive(link, message, now_ms)

    def step(self, node: Node, now_ms: int) -> int:
        for table_id in list(self._tables):
            if table_id not in node.tables or not node.tables[table_id].host:
                del self._tables[table_id]
        wakes = [
            min(strategy.step(now_ms), session.step(now_ms))
            for bots in self._tables.values()
            for session, strategy in bots.values()
        ]
        return min(wakes, default=NEVER)

    def _bot_for(self, table: Table, seat: Seat) -> tuple[Session, Strategy]:
        session = Session(seat.key, seat.counter, self._out, lambda event: None)
        session.aim(table.id, [Local(seat.key)])
        return session, Strategy(session, seat.bot or Skill.NORMAL, self._random)
