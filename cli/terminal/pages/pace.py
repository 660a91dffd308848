"""The table's pace between rounds: starting without those who are not ready, and pausing."""

from functools import partial

from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView
from pivitnet.text import lobby
from pivitnet.text import rounds as words

from ..page import Item


def ready_item(seat: SeatModel, view: SeatView) -> Item:
    ready = view.you.ready
    return Item(lobby.NOT_READY if ready else lobby.READY, partial(seat.set_ready, not ready))


def start_items(seat: SeatModel, view: SeatView) -> list[Item]:
    """Whatever would get the next round going."""
    if view.table.paused:
        return [Item(words.RESUME, seat.resume)]
    if view.table.start_left_ms is not None and view.you.ready:
        return [Item(words.STARTING)]  # In the place of the next, so that a second Enter is idle.
    return [Item(words.START_ANYWAY, seat.start)] if view.can_start else []


def pause_items(seat: SeatModel, view: SeatView) -> list[Item]:
    return [Item(words.PAUSE, seat.pause)] if view.can_pause else []
