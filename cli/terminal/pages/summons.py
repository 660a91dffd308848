"""The line over the header that calls a player to the table, whatever they are doing."""

from pivitnet.text.status import Summons

from ..draw.canvas import Canvas

READY_KEY = "tab"
"""Building has no use for this key, and it is not text, so it works in the lesson and in chat."""

_HEADERS_OWN_COLUMNS = 14
"""The header keeps these columns at the right, for the lesson's step or the stopwatch."""


def draw_summons(canvas: Canvas, summons: Summons) -> None:
    """Draw the call to the table over the header. Call it after everything else."""
    columns = canvas.box.width - (0 if summons.is_urgent else _HEADERS_OWN_COLUMNS)
    line = canvas.box._replace(height=1, width=columns)
    style = "alarm" if summons.is_urgent else "stick"
    canvas.fill(line, style)
    canvas.centre(0, line, summons.text, style)
