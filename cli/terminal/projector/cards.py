"""What the projector shows of one table or of the podium, as large as its share allows."""

from collections.abc import Sequence

from pivitnet.game.round import BUILDING
from pivitnet.game.tiles import HAND_SIZE
from pivitnet.play.evening_view import SeatedTogether, Standing
from pivitnet.play.table_view import PlayerView, TableView
from pivitnet.play.watching import WatchedTable
from pivitnet.text import rounds as words
from pivitnet.text import tournament
from pivitnet.text.cards import cards_of
from pivitnet.text.columns import clipped, padded
from pivitnet.text.evening import awaited_line
from pivitnet.text.styled import short, whole
from pivitnet.text.tables import player_status, watched_status

from ..draw.canvas import Box, Canvas, Span
from ..draw.celebration import draw_confetti
from ..draw.grid_list import draw_grid_list
from ..draw.large_type import columns_at, draw_large, rows_at, scale_for, start_that_fits
from ..draw.panels import clock_text, draw_players, draw_silhouette

LEAST_CARD = 7, 30
"""A table's card needs at least these rows and columns."""
LARGE_CARD = 15, 46
"""With these it has four names in large type."""

_ROWS_FOR_LARGE_TYPE, _COLUMNS_FOR_LARGE_TYPE = 3, 44
_ROOM_FOR_GRIDS = 70


def draw_table(canvas: Canvas, box: Box, watched: WatchedTable, page: int) -> None:
    table, title = watched.table, short(watched.table.name)
    if table.game:
        title = f"{title} · {canvas.say(words.ROUND(round=table.game.round))}"
    clock, (style, status) = clock_text(canvas, table), watched_status(watched)
    top, rest = canvas.frame(box, title, "bad" if style == "alarm" else "border").split_rows(1)
    clock = "" if watched.has_lost_its_host else clock
    line = padded(canvas.say(status), top.width - len(clock)) + clock
    canvas.write(top.top, top.left, line, style)
    if table.grids and rest.width >= _ROOM_FOR_GRIDS and rest.height >= 2 * LEAST_CARD[0]:
        rest, grids = rest.split_columns(rest.width * 2 // 5)
        draw_grid_list(canvas, grids, cards_of(table), page)
    rows = rest.height // len(table.players)
    if rows < 2:
        draw_players(canvas, rest, table, longest_bar=rest.width)
        return
    if rows < _ROWS_FOR_LARGE_TYPE or rest.width < _COLUMNS_FOR_LARGE_TYPE:
        for player in table.players:
            lane, rest = rest.split_rows(rows)
            _draw_progress(canvas, lane.inset(0, 1), table, player, 2)
        return
    most = rest.width // 2
    names = [start_that_fits(canvas, short(player.name), most - 2) for player in table.players]
    scale = _shared_scale(canvas, names, rows, most - 2)
    columns = 2 + max(columns_at(canvas, name, scale) for name in names)
    for player, name in zip(table.players, names, strict=True):
        lane, rest = rest.split_rows(rows)
        left, right = lane.inset(0, 1).split_columns(columns)
        style = _style_of(table, player)
        draw_large(canvas, left, name, style, centred=False, most=scale)
        _draw_progress(canvas, right, table, player, rows_at(scale))


def draw_seating(canvas: Canvas, box: Box, seated: SeatedTogether) -> None:
    """Who is to sit at a table that has not begun."""
    inside, names = canvas.frame(box, tournament.SIT_AT(table=seated.table), "lead"), seated.players
    rows = max(1, inside.height // len(names))
    scale = _shared_scale(canvas, list(names), rows, inside.width)
    if seated.awaited:
        canvas.footer(box, awaited_line(seated), "stick")
    elif scale:
        canvas.footer(box, ", ".join(map(short, names)), "dim")
    rest = inside.centred(rows * len(names), inside.width)
    for name in names:
        lane, rest = rest.split_rows(rows)
        draw_large(canvas, lane, name, "title", most=scale)


def _shared_scale(canvas: Canvas, names: list[str], rows: int, columns: int) -> int:
    """One size for all the names that can be drawn large, with a gap between them if possible."""
    rows -= rows > rows_at(1)
    return min(filter(None, (scale_for(canvas, name, rows, columns) for name in names)), default=0)


def _style_of(table: TableView, player: PlayerView) -> str:
    if table.phase in BUILDING and player.in_round and player.in_round.stick:
        return "good"
    is_first = player.name in table.leaders or (table.game and table.game.winner == player.name)
    return "lead" if is_first else "border" if player.away else "rival"


def _draw_progress(
    canvas: Canvas, box: Box, table: TableView, player: PlayerView, rows: int
) -> None:
    """Words over a bar, and beside them a silhouette."""
    is_building, status = table.phase in BUILDING, player_status(table, player)
    style = _style_of(table, player)
    if is_building and not table.grids:
        box, shape = box.split_columns(box.width - min(box.width // 3, 3 * box.height))
        draw_silhouette(canvas, shape, player.silhouette, style)
    caption, bars = box.centred(max(2, rows), box.width - 1).split_rows(1)
    count = "", f"{player.placed}/{HAND_SIZE}"
    points = words.POINTS(points=player.total) if table.game else ""
    start, figure = caption.right + 1 - canvas.width(points), status or count
    room = start - caption.left - canvas.width(figure[1]) - 3
    if canvas.width(player.name) > room and bars.height:  # The name comes first.
        canvas.spans(bars.top, bars.right + 1 - canvas.width(figure[1]), [figure])
        bars = bars._replace(width=bars.width - canvas.width(figure[1]) - 1)
        room, figure = start - caption.left - 1, ("", "")
    spans: list[Span] = [("title", clipped(player.name, room)), ("", "  "), figure]
    canvas.spans(caption.top, caption.left, spans, start - caption.left)
    canvas.write(caption.top, start, points, "title")
    if table.game:
        part, whole = (
            (player.placed, HAND_SIZE) if is_building else (player.total, table.game.target)
        )
        full = min(bars.width, part * bars.width // whole)
        for row in range(bars.top, bars.bottom + 1):
            canvas.spans(
                row, bars.left, [(style, "█" * full), ("border", "░" * (bars.width - full))]
            )


_STEPS = ((1, "b", 2), (0, "y", 3), (2, "o", 1))
"""The podium's steps from the left: a place counted from 0, a colour, and a height in sixths."""


def draw_podium(canvas: Canvas, box: Box, ranking: Sequence[Standing], shown_ms: int) -> None:
    draw_confetti(canvas, box, shown_ms)
    top, stage = box.split_rows(box.height // 4)
    canvas.fill(top)
    canvas.centre(top.bottom, top, tournament.IS_CHAMPION(name=whole(ranking[0].name)), "lead")
    draw_large(canvas, top.split_rows(top.height - 1)[0], ranking[0].name, "lead", most=4)
    for index, (place, colour, sixths) in enumerate(_STEPS):
        if place < len(ranking):
            width = stage.width // len(_STEPS)
            column = Box(stage.top, stage.left + index * width, stage.height, width).inset(0, 1)
            above, step = column.split_rows(column.height - max(2, column.height * sixths // 5))
            _, name = above.split_rows(max(0, above.height - max(1, stage.height // 5)))
            canvas.fill(name)
            draw_large(canvas, name, ranking[place].name, "title", most=2)
            canvas.fill(step, colour)
            figure, foot = step.split_rows(step.height - 1)
            draw_large(canvas, figure, str(place + 1), colour, most=2)
            canvas.centre(foot.top, foot, ranking[place].name, colour)
