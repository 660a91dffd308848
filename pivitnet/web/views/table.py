"""Tables, their players and their grids, as a page shows them."""

from collections.abc import Iterable
from functools import lru_cache

from ...game.grid import Cell, Grid
from ...game.round import Phase
from ...game.tiles import HAND_SIZE
from ...play.table_view import PlayerView, TableView
from ...text import lobby, rounds
from ...text.cards import GridCard
from ...text.durations import minutes
from ...text.styled import StyledText
from ...text.tables import head_start_mark, player_status, progress_of, roles_of, why_the_race_ended
from .. import limits
from ..call import cell_name
from .voice import Json, Voice


def table_json(table: TableView, voice: Voice) -> Json:
    game = table.game
    held = [p.in_round.stick for p in table.players if p.in_round and p.in_round.stick]
    sticks = sorted({*held, *game.sticks_left}, reverse=True) if game else []
    is_last_minute = table.phase is Phase.LAST_MINUTE
    return {
        "title": voice.say(lobby.TABLE(table=table.name)),
        "progress": " · ".join(map(voice.say, progress_of(table))),
        "players": [_player_json(table, player, voice) for player in table.players],
        "freeSeats": 0 if table.is_reserved else max(0, table.rules.seats - len(table.players)),
        "handSize": HAND_SIZE,
        "target": game.target if game else 0,
        "sticks": [{"points": stick, "isTaken": stick in held} for stick in sticks],
        "alarm": voice.say(why_the_race_ended(game)) if game and is_last_minute else "",
        "chat": table.chat,
    }


def card_json(card: GridCard, voice: Voice) -> Json:
    return {
        "title": voice.say(card.title),
        "grid": grid_json(card.grid),
        "faulty": cells_json(card.faulty),
        "note": voice.say(card.note),
    }


def grid_json(grid: Grid) -> Json:
    return {cell_name(cell): tile for cell, tile in grid.items()}


def cells_json(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in sorted(cells)]


@lru_cache(maxsize=4 * limits.PHONES)
def _silhouette_json(silhouette: frozenset[Cell]) -> list[str]:
    """Every phone at a table is sent the same ones."""
    return cells_json(silhouette)


def _player_json(table: TableView, player: PlayerView, voice: Voice) -> Json:
    status, result = player_status(table, player), player.in_round
    is_scored = table.game is not None and table.game.is_scored
    return {
        "name": player.name,
        "isYou": player.is_you,
        "headStart": head_start_mark(player),
        "roles": ", ".join(map(voice.say, roles_of(player))),
        "status": voice.line(status and StyledText(status[1], status[0])),
        "leads": player.name in table.leaders,
        "placed": player.placed,
        "silhouette": _silhouette_json(player.silhouette),
        "total": player.total,
        "place": table.by_total.index(player) if is_scored else 0,
        "points": voice.say(rounds.POINTS(points=player.total)),
        "isInRound": result is not None,
        "sum": {
            "time": "–" if result.finish_ms is None else minutes(result.finish_ms),
            "stick": result.stick or 0,
            "tokens": result.tokens,
            "points": result.points,
        }
        if result and is_scored
        else None,
    }
