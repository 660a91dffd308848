"""The sums of a round: stick + tokens = points, and each total on its way to the target."""

from pivitnet.play.table_view import GameView, PlayerView, TableView
from pivitnet.text import rounds as words
from pivitnet.text.durations import minutes
from pivitnet.words import Text

from .canvas import Box, Canvas, Span
from .panels import bar, name_columns, name_span

_TIME_COLUMNS = 5
_LONGEST_BAR = 30


def draw_scores(canvas: Canvas, box: Box, table: TableView) -> None:
    if (game := table.game) is None:
        return
    time, *terms = map(canvas.say, words.SCORE_COLUMNS)
    widths = max(canvas.width(time), _TIME_COLUMNS), *map(canvas.width, terms)
    heads = _sum((time, *terms), widths)
    players = sorted(table.players, key=lambda player: -player.total)
    statuses = [_status(game, player) for player in players]
    # The names give way to the sums and the statuses, and the bars take what is left.
    room = box.width - len(heads) - 7 - max(map(canvas.width, words.STATUSES_AT_THE_SCORE))
    names = min(name_columns(players), room)
    length, left = min(room - names, _LONGEST_BAR), box.left + names + 1
    canvas.spans(
        box.top, left, [("dim", f"{heads}  "), ("dim", words.TOTAL_OF(target=game.target))]
    )
    for row, player in enumerate(players):
        spans: list[Span] = [
            name_span(player, names),
            ("", (_sums_of(canvas, player, widths) if game.is_scored else "").center(len(heads))),
            ("title", f"  {player.total:>2} "),
            *bar(player.total, game.target, length, "good"),
            ("", " "),
            ("bad" if player.away else "good", statuses[row]),
        ]
        canvas.spans(box.top + 1 + row, box.left, spans, box.width)


def _sums_of(canvas: Canvas, player: PlayerView, widths: tuple[int, ...]) -> str:
    if (result := player.in_round) is None:
        return canvas.say(words.DID_NOT_PLAY)
    took = "–" if result.finish_ms is None else minutes(result.finish_ms)
    return _sum((took, result.stick or 0, result.tokens, result.points), widths)


def _sum(cells: tuple[object, ...], widths: tuple[int, ...]) -> str:
    time, stick, tokens, points = (f"{cell:^{n}}" for cell, n in zip(cells, widths, strict=True))
    return f"{time}  {stick} + {tokens} = {points}"


def _status(game: GameView, player: PlayerView) -> Text:
    if player.name == game.winner and not player.ready:
        return words.WINS
    return words.AWAY if player.away else words.READY if player.ready else ""
