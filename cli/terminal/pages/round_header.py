"""The header of a round that is on, and the banner of its last minute."""

from pivitnet.game.round import Phase
from pivitnet.play.table_view import TableView
from pivitnet.text import rounds as words
from pivitnet.text.styled import short
from pivitnet.text.tables import progress_of, why_the_race_ended

from ..draw.canvas import Canvas, Span
from ..draw.panels import clock_text, stick_spans
from ..page import draw_header


def draw_round_header(canvas: Canvas, table: TableView, *, is_held_up: bool) -> None:
    """Draw a round's header, before the body. Its banner goes at the foot, so no tile moves."""
    clock = canvas.say(words.HELD_UP) if is_held_up else clock_text(canvas, table)
    is_last_minute = table.phase is Phase.LAST_MINUTE
    right: list[Span] = []
    if table.phase is not Phase.COUNTDOWN:
        right = [("", words.STICKS_LEFT), *stick_spans(table), ("", f"  {clock}")]
    style = "alarm" if is_last_minute else "bar"
    draw_header(canvas, progress_of(table), right, context=[short(table.name)], style=style)
    if is_last_minute and table.game:
        why = why_the_race_ended(table.game)
        lines = canvas.wrap(words.LAST_MINUTE(clock=clock, why=why), canvas.box.width - 2)
        margin = int(canvas.roomy)
        banner = canvas.grow_foot(len(lines) + 2 * margin)
        canvas.fill(banner, "alarm")
        for row, line in enumerate(lines, start=banner.top + margin):
            canvas.centre(row, banner, line, "alarm")
