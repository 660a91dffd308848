"""When the next deal comes, and to whom: by readiness, by the clock, or by `start` and `pause`."""

from ...game import round as rounds
from ...game.round import PLAYING, Phase
from ...game.rules import FEWEST_PLAYERS, Error, Refused
from ...words import Why
from ..table.actions import PaceAction, Pause, Resume, Start
from ..table.links import Key
from ..table.moderation import in_force
from ..table.seats import ABSENT_AFTER_MS
from ..table.value import Pace, Seat, Table

START_MS = 10_000
"""The deal comes this long after `start`, and no sooner than this after `resume`."""
ARRIVAL_MS = 30_000
"""A tournament's table waits this long from its opening for someone who is asleep, or not there."""


def apply(table: Table, seat: Seat, action: PaceAction, now_ms: int) -> Table:
    """Asking for what is so already changes nothing, since two players may ask at once."""
    if table.reserved and table.phase is Phase.OVER and not isinstance(action, Resume):
        raise Refused(Error.NOT_NOW, Why.HEAT_IS_ONE_GAME())
    if isinstance(action, Start):
        return _started(table, seat, now_ms)
    if table.phase in PLAYING:
        raise Refused(Error.NOT_NOW, Why.PAUSE_IN_A_ROUND())
    if isinstance(action, Pause):
        return table if table.pace.paused else _paused(table, seat, now_ms)
    return _resumed(table, seat.name, now_ms) if table.pace.paused else table


def due_to_be_dealt(table: Table, now_ms: int) -> list[Seat]:
    """The seats that get a hand now, between rounds. There are none if it is not time."""
    present = table.present
    if table.pace.paused or not (can_play(present) and table.awake):
        return []
    ready = [seat for seat in present if seat.ready]
    are_all_ready = len(ready) == len(present)
    if table.game and table.phase is Phase.SCORED:
        return present if are_all_ready or rounds.is_due(table.game.round, now_ms) else []
    if table.in_game or (table.reserved and table.game):  # A heat is one game.
        return []
    if table.moderation and in_force(table).is_draining:
        return []
    if are_all_ready and _are_all_here(table, now_ms):
        return present
    if table.reserved and now_ms >= ARRIVAL_MS and all(s.ready or s.asleep for s in present):
        return present
    return ready if is_start_due(table, now_ms) and can_play(ready) else []


def can_play(seats: list[Seat]) -> bool:
    return len(seats) >= FEWEST_PLAYERS and not all(seat.hosted for seat in seats)


def is_start_due(table: Table, now_ms: int) -> bool:
    return table.pace.start_ms is not None and now_ms >= table.pace.start_ms


def without_start(table: Table) -> Table:
    return table._replace(pace=table.pace._replace(start_ms=None, started_by=None))


def after_start(table: Table, dealt_in: list[Seat]) -> Table:
    sat_out = tuple([seat.key for seat in table.seats if seat not in dealt_in])
    return without_start(table._replace(pace=table.pace._replace(sat_out=sat_out)))


def with_sign_of_life(table: Table, key: Key) -> Table:
    sat_out = tuple([other for other in table.pace.sat_out if other != key])
    return table._replace(pace=table.pace._replace(sat_out=sat_out))


def still_idle(table: Table, now_ms: int) -> list[Seat]:
    """The seats that sat out, and have let a minute of this round go by without doing anything."""
    if table.game is None or now_ms - table.game.round.started_ms < ABSENT_AFTER_MS:
        return []
    return [seat for seat in table.seats if seat.key in table.pace.sat_out]


def _are_all_here(table: Table, now_ms: int) -> bool:
    if table.reserved:
        return len(table.present) == len(table.reserved.keys) or now_ms >= ARRIVAL_MS
    return table.rules.players in (None, len(table.present))


def _started(table: Table, seat: Seat, now_ms: int) -> Table:
    if table.in_game:
        raise Refused(Error.NOT_NOW, Why.START_IN_A_GAME())
    if table.pace.paused:
        raise Refused(Error.NOT_NOW, Why.START_WHILE_PAUSED())
    if not seat.ready:
        raise Refused(Error.NOT_NOW, Why.START_UNREADY())
    if table.pace.start_ms is not None:
        return table
    pace = table.pace._replace(start_ms=now_ms + START_MS, started_by=seat.name)
    return table._replace(pace=pace)


def _paused(table: Table, seat: Seat, now_ms: int) -> Table:
    deadline_ms = table.game and table.game.round.deadline_ms
    left_ms = 0 if deadline_ms is None else max(0, deadline_ms - now_ms)
    pace = Pace(paused_by=seat.name, break_left_ms=left_ms, sat_out=table.pace.sat_out)
    return table._replace(pace=pace)


def _resumed(table: Table, name: str, now_ms: int) -> Table:
    game = table.game
    if game and table.phase is Phase.SCORED:
        deadline_ms = now_ms + max(table.pace.break_left_ms, START_MS)
        game = game.with_round(game.round._replace(deadline_ms=deadline_ms))
    return table._replace(game=game, pace=Pace(resumed_by=name, sat_out=table.pace.sat_out))
