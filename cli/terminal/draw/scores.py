"""Tables of points: the sums of a round, and the party's standings."""

from collections.abc import Sequence

from pivitnet.play.evening_view import Standing
from pivitnet.play.table_view import GameView, PlayerView, TableView
from pivitnet.text import rounds, tournament
from pivitnet.text import rounds as words
from pivitnet.text.columns import padded
from pivitnet.text.durations import minutes
from pivitnet.text.evening import best_time_in, name_in
from pivitnet.text.tables import readiness_of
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
    players = table.by_total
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
            (readiness_of(player)[0] if player.away or player.asleep else "good", statuses[row]),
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
    return readiness_of(player)[1]


_LEAST_WIDTHS = 2, 3, 5
_ROOM_FOR_TIMES = 32


def draw_standings(canvas: Canvas, box: Box, standings: Sequence[Standing], first: int = 0) -> None:
    """Draw the standings from place `first`, counted from 0, and always the viewer's own line."""
    if not standings:
        canvas.paragraph(box, tournament.NO_RESULTS_YET, "dim")
        return
    heads = [canvas.say(head) for head in rounds.STANDINGS_COLUMNS]
    heads = heads if box.width >= _ROOM_FOR_TIMES else heads[:-1]
    widths = [max(n, canvas.width(head)) + 1 for n, head in zip(_LEAST_WIDTHS, heads, strict=False)]

    def line(name: str, cells: Sequence[object]) -> str:
        figures = "".join(f"{cell:>{n}}" for cell, n in zip(cells, widths, strict=False))
        return padded(name, box.width - sum(widths)) + figures

    canvas.write(box.top, box.left, line("", heads), "dim")
    places = list(enumerate(standings, start=1))
    shown = places[first : first + box.height - 1]
    if shown and (yours := [p for p in places[first + len(shown) :] if p[1].is_you]):
        shown[-1:] = yours
    for row, (place, standing) in enumerate(shown, start=box.top + 1):
        best = best_time_in(standing)
        name = f"{place:>2} {canvas.say(name_in(standing))}"
        style = "lead" if place == 1 else "title" if standing.is_you else ""
        canvas.write(row, box.left, line(name, [standing.wins, standing.points, best]), style)
