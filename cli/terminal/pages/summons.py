"""The line over the header that calls a player to the table, whatever they are doing."""

from typing import NamedTuple

from pivitnet.game.round import PLAYING
from pivitnet.play.seat.view import SeatView
from pivitnet.text import rounds as words
from pivitnet.words import Text

from ..draw.canvas import Canvas

READY_KEY = "tab"
"""Building has no use for this key, and it is not text, so it works in the lesson and in chat."""

_HEADERS_OWN_COLUMNS = 14
"""The header keeps these columns at the right, for the lesson's step or the stopwatch."""


class Summons(NamedTuple):
    text: Text
    offers_ready: bool = False
    is_urgent: bool = False


def summons_for(view: SeatView, *, is_practising: bool) -> Summons | None:
    """Everyone is shown a start's countdown. The rest is for those who cannot see the table."""
    table, is_ready = view.table, view.you.ready
    if table.start_left_ms is not None:
        seconds = (table.start_left_ms + 999) // 1000
        if is_ready:
            return Summons(words.STARTS_IN(seconds=seconds), is_urgent=True)
        return Summons(words.STARTS_WITHOUT_YOU(seconds=seconds), offers_ready=True, is_urgent=True)
    if not is_practising:
        return None
    if table.phase in PLAYING:
        return Summons(words.BEGAN_WITHOUT_YOU)
    if not is_ready and any(player.ready and not player.is_bot for player in table.present):
        return Summons(words.OTHERS_ARE_WAITING, offers_ready=True)
    return None


def draw_summons(canvas: Canvas, summons: Summons) -> None:
    """Draw the call to the table over the header. Call it after everything else."""
    columns = canvas.box.width - (0 if summons.is_urgent else _HEADERS_OWN_COLUMNS)
    line = canvas.box._replace(height=1, width=columns)
    style = "alarm" if summons.is_urgent else "stick"
    canvas.fill(line, style)
    canvas.centre(0, line, summons.text, style)
