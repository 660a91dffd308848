"""What happened at a table, found by comparing two of its values.

A host's log, a seat's messages and a replay are all made of these.
"""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from ..core.table.value import Table
from ..game.game import Game
from ..game.round import Move, Phase, PlayedMove, Round
from ..game.rules import Rules
from ..game.tiles import Hand


class Milestone(Enum):
    """What happens to the table as a whole, and needs no details."""

    OPENED = auto()
    RESUMED = auto()
    LAST_MINUTE = auto()
    NO_WINNER = auto()
    CLOSED = auto()
    START_LAPSED = auto()
    """A start fell due with too few players ready."""


class SeatChange(StrEnum):
    JOINED = auto()
    READY = auto()
    AWAY = auto()
    BACK = auto()
    LEFT = auto()


class PaceChange(Enum):
    STARTED = auto()
    PAUSED = auto()
    RESUMED = auto()


class PaceChanged(NamedTuple):
    name: str
    change: PaceChange


class Renamed(NamedTuple):
    was: str
    name: str


class HeadStartChosen(NamedTuple):
    name: str
    tiles: int


class RulesChanged(NamedTuple):
    """Someone has changed the rules, so nobody is ready."""

    name: str
    was: Rules
    rules: Rules

    @property
    def fields(self) -> list[str]:
        """The fields of `Rules` that differ."""
        return [f for f in Rules._fields if getattr(self.was, f) != getattr(self.rules, f)]


class SeatChanged(NamedTuple):
    name: str
    change: SeatChange


class Moved(NamedTuple):
    name: str
    move: Move
    tiles: Hand = ()
    """A trade has the tile given, then the tile drawn."""
    stick: int = 0
    at_ms: int = 0
    """A claim has the stick as it was taken, and its time since the hands turned over."""


class Said(NamedTuple):
    name: str
    text: str
    from_operator: bool = False


class Won(NamedTuple):
    name: str


class HostChanged(NamedTuple):
    name: str | None
    """A headless host has no name."""


class Dealt(NamedTuple):
    round: int
    names: tuple[str, ...]


class Scored(NamedTuple):
    round: int
    scores: tuple[tuple[str, int, int], ...]
    """Each player's name, points in this round, and total."""


Happening = (
    Milestone
    | SeatChanged
    | Renamed
    | HeadStartChosen
    | RulesChanged
    | PaceChanged
    | Moved
    | Said
    | Won
    | HostChanged
    | Dealt
    | Scored
)


def changes(before: Table | None, table: Table) -> Iterator[Happening]:
    """A headless host calls this at every commit, so parts that are the same object are skipped."""
    if before is None:
        yield Milestone.RESUMED if table.seats else Milestone.OPENED
        return
    if before.seats is not table.seats:
        yield from _seat_changes(before, table)
    if before.rules is not table.rules and before.rules != table.rules and table.rules_by:
        yield RulesChanged(table.rules_by, before.rules, table.rules)
    if table.game and before.game is not table.game:
        yield from _round_changes(before, table, table.game)
    if before.chat is not table.chat:
        heard = before.chat[-1].number if before.chat else 0
        fresh = [line for line in table.chat if line.number > heard]
        yield from (Said(line.name, line.text, line.from_operator) for line in fresh)
    if table.host != before.host:
        name = table.host and table.name_of(table.host)
        yield (
            HostChanged(name if isinstance(name, str) else None) if table.host else Milestone.CLOSED
        )
    if before.pace is not table.pace:
        yield from _pace_changes(before, table)


def deal_of(round: Round) -> Dealt:
    return Dealt(round.number, tuple([player.name for player in round.players]))


def move_of(round: Round, played: PlayedMove) -> Moved:
    name = round.players[played.by].name
    if played.move is Move.CLAIM:
        return Moved(name, played.move, (), round.stick_taken_by(played), played.at_ms)
    return Moved(name, played.move, played.tiles)


def score_of(game: Game) -> Scored:
    points = game.round.scores
    scores = [(name, points[name], game.totals.get(name, 0)) for name in points]
    return Scored(game.round.number, tuple(scores))


def _seat_changes(before: Table, table: Table) -> Iterator[Happening]:
    earlier = {seat.key: seat for seat in before.seats}
    for seat in table.seats:
        was = earlier.pop(seat.key, None)
        if was and was.name != seat.name:
            yield Renamed(was.name, seat.name)
        if was and was.head_start != seat.head_start:
            yield HeadStartChosen(seat.name, seat.head_start)
        if was is None:
            yield SeatChanged(seat.name, SeatChange.JOINED)
        elif seat.away_ms != was.away_ms:
            yield SeatChanged(seat.name, SeatChange.AWAY if seat.away else SeatChange.BACK)
        elif seat.ready and not was.ready:
            yield SeatChanged(seat.name, SeatChange.READY)
    yield from (SeatChanged(seat.name, SeatChange.LEFT) for seat in earlier.values())


def _pace_changes(before: Table, table: Table) -> Iterator[PaceChanged | Milestone]:
    was, pace = before.pace, table.pace
    if pace.paused_by and pace.paused_by != was.paused_by:
        yield PaceChanged(pace.paused_by, PaceChange.PAUSED)
    elif was.paused and pace.resumed_by:
        yield PaceChanged(pace.resumed_by, PaceChange.RESUMED)
    if pace.started_by and pace.started_by != was.started_by:
        yield PaceChanged(pace.started_by, PaceChange.STARTED)
    elif was.started_by and not (pace.started_by or pace.paused) and table.deals == before.deals:
        yield Milestone.START_LAPSED


def _round_changes(before: Table, table: Table, game: Game) -> Iterator[Happening]:
    round, is_new_deal = game.round, table.deals != before.deals
    if is_new_deal:
        yield deal_of(round)
    known = () if is_new_deal or before.game is None else before.game.round.moves
    # A round keeps only so many moves. Once it is full, each new one pushes out an old one.
    fresh = round.moves[len(known) :] or [played for played in round.moves if played not in known]
    yield from (move_of(round, played) for played in fresh if played.move is not Move.LEAVE)
    if not is_new_deal and table.phase is before.phase:
        return
    if table.phase is Phase.LAST_MINUTE:
        yield Milestone.LAST_MINUTE
    elif game.is_scored and game.totals and (is_new_deal or before.phase is not Phase.SCORED):
        yield score_of(game)
    if table.phase is Phase.OVER:
        yield Won(game.winner) if game.winner else Milestone.NO_WINNER
