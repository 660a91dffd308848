"""A table as anyone may see it: a player, a projector or a replay.

It is built field by field, and not from a copy of the table, so the seed, the hands and the keys
cannot slip into it. Grids are added apart, by whoever knows that its viewer may see them.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..core.table.value import ChatLine, Seat, Table
from ..game.check import GridFault, faults
from ..game.game import Game
from ..game.grid import Cell, Grid, Silhouette, silhouette_of
from ..game.round import BUILDING, PLAYING, Move, Phase, Round, RoundPlayer
from ..game.rules import Rules
from .state import tiles_placed, time_left_ms, time_until_ms


class RoundResult(NamedTuple):
    """How a player who was dealt in stands in the round."""

    tokens: int
    gave_up: bool
    stick: int | None
    finish_ms: int | None
    points: int
    head_start: int = 0


class PlayerView(NamedTuple):
    name: str
    is_you: bool
    is_host: bool
    is_bot: bool
    ready: bool
    away: bool
    total: int
    placed: int
    in_round: RoundResult | None
    silhouette: frozenset[Cell] = frozenset()
    """The filled cells of their grid, counted from its top left. Empty if they are not known."""
    asleep: bool = False
    head_start: int = 0
    """That of the round that they are playing, or else of their next."""
    has_left: bool = False
    """A score goes on showing those who played its round."""


class GameView(NamedTuple):
    round: int
    target: int
    winner: str | None
    is_scored: bool
    sticks_left: tuple[int, ...]
    checks_at_once: bool
    lost_sticks: tuple[str, ...]
    """The players whose grids were found wrong when the race ended."""
    duel_won_by: str | None
    """With two players, the first claim ends the race."""


class GridState(Enum):
    BUILDING = auto()
    HOLDS_STICK = auto()
    WRONG = auto()
    UNFINISHED = auto()
    NOT_CLAIMED = auto()
    """Complete and correct, but its builder did not say "done" in time."""


class GridView(NamedTuple):
    name: str
    state: GridState
    grid: Grid
    stick: int | None = None
    faults: tuple[GridFault, ...] = ()


class TableView(NamedTuple):
    name: str
    phase: Phase
    rules: Rules
    in_game: bool
    players: tuple[PlayerView, ...]
    game: GameView | None
    chat: tuple[tuple[str, str], ...]
    """Each line of chat is a name, and what was said."""
    left_ms: int | None
    """The time until the phase ends, if it has a deadline."""
    elapsed_ms: int | None
    """The time since the hands turned over, during the race."""
    grids: tuple[GridView, ...] = ()
    paused_by: str | None = None
    start_left_ms: int | None = None
    """The time until those who are ready are dealt in, once one of them has asked for that."""
    leaders: tuple[str, ...] = ()
    """The players still building who have placed most. There are none if all are level."""

    is_watched_live: bool = False
    """Somebody who has no hand in the round is being shown the racers' grids."""
    is_reserved: bool = False
    """Whether the table is a tournament's, with one game and rules that cannot be changed."""

    @property
    def paused(self) -> bool:
        return self.paused_by is not None

    @property
    def by_total(self) -> list[PlayerView]:
        winner = self.game and self.game.winner
        return sorted(self.players, key=lambda player: (-player.total, player.name != winner))

    @property
    def winner_of_a_tie(self) -> str | None:
        """Only a heat can end level, at its last round."""
        ranked = self.by_total
        is_level = len(ranked) > 1 and ranked[0].total == ranked[1].total
        return self.game.winner if self.game and is_level else None

    @property
    def present(self) -> list[PlayerView]:
        return [player for player in self.players if not player.away]


def table_view(
    table: Table,
    clock_ms: int,
    placed: Mapping[str, int],
    *,
    you: str | None = None,
    grids: tuple[GridView, ...] = (),
    silhouettes: Mapping[str, Silhouette] = {},
    chat: Sequence[ChatLine] = (),
) -> TableView:
    game = table.game
    is_racing = table.phase is Phase.RACE
    players = [_player_view(table, seat, placed, silhouettes, you) for seat in table.seats]
    return TableView(
        name=table.name,
        phase=table.phase,
        rules=table.rules,
        in_game=table.in_game,
        players=tuple(players),
        game=game and _game_view(game),
        chat=tuple([(line.name, line.text) for line in chat]),
        left_ms=time_left_ms(table, clock_ms),
        elapsed_ms=clock_ms - game.round.started_ms if game and is_racing else None,
        grids=grids,
        is_watched_live=table.is_watched_live,
        is_reserved=table.reserved is not None,
        paused_by=table.pace.paused_by,
        start_left_ms=time_until_ms(table, table.pace.start_ms, clock_ms),
        leaders=_leaders(game.round, players) if game else (),
    )


def grid_views(table: Table, drafts: Mapping[str, Grid]) -> tuple[GridView, ...]:
    """Everyone's grid, best stick first: as it was claimed, or else as far as it got."""
    if table.game is None:
        return ()
    round = table.game.round
    players = sorted(round.players, key=lambda p: (not p.grid, -round.sticks.get(p.name, 0)))
    views = [_grid_view(round, table.rules, p, drafts.get(p.name) or {}) for p in players]
    return tuple(view for view in views if view.grid)


def _player_view(
    table: Table,
    seat: Seat,
    placed: Mapping[str, int],
    silhouettes: Mapping[str, Silhouette],
    you: str | None,
) -> PlayerView:
    game = table.game
    return PlayerView(
        name=seat.name,
        is_you=seat.name == you,
        is_host=seat.key == table.host,
        is_bot=seat.bot is not None,
        ready=seat.ready,
        away=seat.away,
        asleep=seat.asleep,
        head_start=table.head_start_of(seat),
        total=game.totals[seat.name] if game else 0,
        placed=tiles_placed(table, seat.name, placed),
        in_round=_round_result(game.round, seat.name) if game else None,
        silhouette=frozenset(_silhouette(game.round, seat.name, silhouettes) if game else ()),
    )


def _silhouette(round: Round, name: str, silhouettes: Mapping[str, Silhouette]) -> Silhouette:
    if (player := round.player(name)) is None:
        return ()
    is_claimed = name in round.claimants
    return silhouette_of(player.grid or {}) if is_claimed else silhouettes.get(name, ())


def _leaders(round: Round, players: list[PlayerView]) -> tuple[str, ...]:
    builders = round.builders if round.phase in BUILDING else []
    placed = {player.name: player.placed for player in players if player.name in builders}
    most = max(placed.values(), default=0)
    leaders = tuple([name for name in placed if placed[name] == most])
    return leaders if len(leaders) < len(placed) else ()


def _round_result(round: Round, name: str) -> RoundResult | None:
    if (player := round.player(name)) is None:
        return None
    stick, points = round.sticks.get(name), round.scores.get(name, 0)
    finish_ms = round.finish_ms(name)
    return RoundResult(player.tokens, player.gave_up, stick, finish_ms, points, player.head_start)


def _game_view(game: Game) -> GameView:
    round = game.round
    losers = [round.players[m.by].name for m in round.moves if m.move is Move.LOSE_STICK]
    return GameView(
        round=round.number,
        target=game.target,
        winner=game.winner,
        is_scored=game.is_scored,
        sticks_left=round.sticks_left,
        checks_at_once=round.checks_at_once,
        lost_sticks=tuple(losers),
        duel_won_by=round.claimants[0] if len(round.players) == 2 and round.claimants else None,
    )


def _grid_view(round: Round, rules: Rules, player: RoundPlayer, draft: Grid) -> GridView:
    if stick := round.sticks.get(player.name):
        return GridView(player.name, GridState.HOLDS_STICK, player.grid or {}, stick)
    if round.phase in PLAYING:
        return GridView(player.name, GridState.BUILDING, draft)
    if sorted(draft.values()) == sorted(player.hand) and not faults(draft, rules.young):
        return GridView(player.name, GridState.NOT_CLAIMED, draft)
    if player.grid and (found := faults(player.grid, rules.young)):
        return GridView(player.name, GridState.WRONG, player.grid, faults=tuple(found))
    return GridView(player.name, GridState.UNFINISHED, draft)
