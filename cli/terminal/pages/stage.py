"""What the pages for the stages of a seat have in common."""

from pivitnet.clock import now_ms
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView
from pivitnet.text.styled import StyledText

from ..draw.canvas import Canvas
from ..page import Screen
from .table_menus import TableMenus


class StagePage:
    """`TablePage` shows one of these for each stage, and hands it the view to draw."""

    def __init__(self, screen: Screen, seat: SeatModel) -> None:
        self._screen, self._seat, self._menus = screen, seat, TableMenus(screen, seat)

    @property
    def is_building(self) -> bool:
        return False

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        """All but the message line."""
        raise NotImplementedError

    def status(self, view: SeatView) -> StyledText | None:
        """For the message line, when nothing has just happened and there is no trouble."""
        raise NotImplementedError

    def _view(self) -> SeatView:
        return self._seat.view(now_ms())
