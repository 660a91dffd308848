"""The end of a tournament: its first three, on steps."""

from collections.abc import Sequence

from pivitnet.play.evening_view import Standing
from pivitnet.text import tournament as words
from pivitnet.text.styled import short

from ..draw.canvas import Box, Canvas
from ..draw.celebration import draw_confetti
from ..draw.large_type import draw_large

_STEPS = ((1, "b", 2), (0, "y", 3), (2, "o", 1))
"""From left to right: a place counted from 0, its colour, and its height in sixths."""


def draw_podium(canvas: Canvas, box: Box, ranking: Sequence[Standing], shown_ms: int) -> None:
    draw_confetti(canvas, box, shown_ms)
    top, stage = box.split_rows(box.height // 4)
    canvas.fill(top)
    canvas.centre(top.bottom, top, words.IS_CHAMPION(name=short(ranking[0].name)), "lead")
    draw_large(canvas, top.split_rows(top.height - 1)[0], short(ranking[0].name), "lead", most=4)
    for index, (place, colour, sixths) in enumerate(_STEPS):
        if place < len(ranking):
            width = stage.width // len(_STEPS)
            column = Box(stage.top, stage.left + index * width, stage.height, width).inset(0, 1)
            above, step = column.split_rows(column.height - max(2, column.height * sixths // 5))
            _, name = above.split_rows(max(0, above.height - max(1, stage.height // 5)))
            canvas.fill(name)
            draw_large(canvas, name, short(ranking[place].name), "title", most=2)
            canvas.fill(step, colour)
            figure, foot = step.split_rows(step.height - 1)
            draw_large(canvas, figure, str(place + 1), colour, most=2)
            canvas.centre(foot.top, foot, short(ranking[place].name), colour)
