"""A table as scripts see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..core.roles.participant import Participant
from ..core.table.links import Key
from ..core.table.value import Seat, Table
from ..game.grid import rows_of
from ..game.round import TOKENS, Phase
from ..game.tiles import HAND_SIZE
from ..words import Text


@dataclass(frozen=True)
class PlayerState:
    """One player's line of a `State`."""

    name: str
    total: int
    stick: int | None
    tokens: int
    placed: int
    ready: bool
    gave_up: bool
    away: bool
    asleep: bool = False
    head_start: int = 0


@dataclass(frozen=True)
class State:
    """What one seat sees. Two states that differ only in their ticking clock are equal."""

    table: str
    you: str | None
    host: str | None
    phase: str
    round: int
    hand: list[str]
    seconds_left: float | None = field(compare=False)
    winner: str | None
    waiting_for: list[str]
    players: list[PlayerState]
    paused: bool = False
    laid: list[str] = field(default_factory=list)


def state_of(
    table: Table,
    key: Key | None,
    placed: Mapping[str, int],
    clock_ms: int | None,
    waiting_for: tuple[Text, ...] = (),
) -> State:
    game, seat = table.game, table.seat(key)
    host = table.host and table.name_of(table.host)
    me = game.round.player(seat.name) if game and seat else None
    left_ms = time_left_ms(table, clock_ms)
    return State(
        table=table.name,
        you=seat and seat.name,
        host=host if isinstance(host, str) else None,
        phase=table.phase.value,
        round=game.round.number if game else 0,
        hand=list(me.hand) if me and table.phase is not Phase.COUNTDOWN else [],
        seconds_left=None if left_ms is None else left_ms / 1000,
        winner=game and game.winner,
        waiting_for=list(map(str, waiting_for)),
        players=[
            _player_state(table, seat, placed, seat.name in waiting_for) for seat in table.seats
        ],
        paused=table.pace.paused,
    )


def seen_by(player: Participant, table: Table, now_ms: int) -> State:
    waiting_for, session = player.waiting_for, player.session
    clock_ms = None if waiting_for else session.clock.read(now_ms)
    state = state_of(table, player.key, session.progress.placed, clock_ms, waiting_for)
    if (laid := session.laid.at(table)) is None:  # The hand turns over with its laid tiles.
        return replace(state, phase=Phase.COUNTDOWN.value, hand=[])
    return replace(state, laid=rows_of(laid)) if laid and state.hand else state


def time_left_ms(table: Table, clock_ms: int | None) -> int | None:
    """The time until the phase ends. A paused break has no end."""
    deadline_ms = table.game and table.game.round.deadline_ms
    return None if table.pace.paused else time_until_ms(table, deadline_ms, clock_ms)


def time_until_ms(table: Table, deadline_ms: int | None, clock_ms: int | None) -> int | None:
    if deadline_ms is None:
        return None
    return max(0, deadline_ms - max(clock_ms or 0, table.clock_ms))


def tiles_placed(table: Table, name: str, placed: Mapping[str, int]) -> int:
    """The one count that everybody is shown: the tiles on that player's grid, right or wrong."""
    if table.game and name in table.game.round.claimants:
        return HAND_SIZE
    return min(max(placed.get(name, 0), 0), HAND_SIZE)


def _player_state(
    table: Table, seat: Seat, placed: Mapping[str, int], is_missed: bool
) -> PlayerState:
    game = table.game
    player = game and game.round.player(seat.name)
    stick = game.round.sticks.get(seat.name) if game else None
    return PlayerState(
        name=seat.name,
        total=game.totals[seat.name] if game else 0,
        stick=stick,
        tokens=player.tokens if player else 0 if game else TOKENS,
        placed=tiles_placed(table, seat.name, placed),
        ready=seat.ready,
        gave_up=bool(player and (player.gave_up or player.absent)),
        away=seat.away or is_missed,
        asleep=seat.asleep,
        head_start=table.head_start_of(seat),
    )
