"""A stored game as a list of steps: deals, moves and scores."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..core.table.value import Table
from ..game.game import Game
from ..game.round import Move
from ..game.tiles import Hand, in_order, without
from .happenings import Dealt, Moved, Scored, deal_of, move_of, score_of
from .table_view import TableView, grid_views, table_view


class ReplayStep(NamedTuple):
    at_ms: int
    happening: Dealt | Moved | Scored
    hands: Mapping[str, Hand]
    """The hands as they are after this step."""
    table: TableView
    """The table as it stood at the score. The steps of one round share it."""
    game: Game
    """The game at the score, with the players who had left by then."""


def steps_of(rounds: Iterable[Table]) -> Iterator[ReplayStep]:
    for table in rounds:
        if table.game:
            view = table_view(table, table.clock_ms, {}, grids=grid_views(table, {}))
            yield from _round_steps(view, table.game)


def _round_steps(table: TableView, game: Game) -> Iterator[ReplayStep]:
    round = game.round
    hands = final = {player.name: player.hand for player in round.players}
    steps = []
    # Only the final hands are stored, so the earlier ones come from undoing the trades.
    for played in reversed(round.moves):
        steps.append(ReplayStep(played.at_ms, move_of(round, played), hands, table, game))
        if played.move is Move.TRADE:
            name, (given, drawn) = round.players[played.by].name, played.tiles
            hands = {**hands, name: in_order((*without(hands[name], [drawn]), given))}
    yield ReplayStep(0, deal_of(round), hands, table, game)
    yield from reversed(steps)
    yield ReplayStep(steps[0].at_ms if steps else 0, score_of(game), final, table, game)
