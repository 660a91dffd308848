"""A list of standings, for a player's screen and for the projector."""

from collections.abc import Sequence

from pivitnet.play.evening_view import Standing
from pivitnet.text import rounds, tournament
from pivitnet.text.columns import padded
from pivitnet.text.evening import best_time_in, name_in

from .canvas import Box, Canvas

_LEAST_WIDTHS = 2, 3, 5
_ROOM_FOR_TIMES = 32


def draw_standings(canvas: Canvas, box: Box, standings: Sequence[Standing], first: int = 0) -> None:
    """From place `first` on, counted from 0. The viewer's own line is shown wherever it stands."""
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
