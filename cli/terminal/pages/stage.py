"""What the pages for the stages of a seat have in common."""

from collections.abc import Callable

from pivitnet.clock import now_ms
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView
from pivitnet.text import menus
from pivitnet.text.choices import Group
from pivitnet.text.styled import StyledText

from ..draw.canvas import Canvas
from ..page import Item, Screen
from ..widgets.phones import Phones, phone_items, show_phones
from .menu import OwnItems, SeatMenu


class StagePage:
    """The page for one stage of a seat. `TablePage` hands it the view to draw."""

    def __init__(
        self, screen: Screen, seat: SeatModel, phones: Callable[[], Phones] = Phones
    ) -> None:
        self._phones = phones
        self._page = 0
        """Which page of grids is on show, where they do not all fit."""
        self._screen, self._seat, self._menu = screen, seat, SeatMenu(screen, seat, self._own_items)

    @property
    def is_building(self) -> bool:
        return False

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        """Draw all but the message line."""
        raise NotImplementedError

    def status(self, view: SeatView) -> StyledText | None:
        """The line to show when nothing has just happened and there is no trouble."""
        raise NotImplementedError

    def _own_items(self, view: SeatView) -> OwnItems:
        chat = [Item(menus.CHAT, self._menu.chat)] * view.can("say")
        return {Group.PARTY: [*chat, *self._phone_items()]}

    def show_phones(self) -> None:
        show_phones(self._screen, self._phones())

    def _phone_items(self) -> list[Item]:
        return phone_items(self._screen, self._phones())

    def _view(self) -> SeatView:
        return self._seat.view(now_ms())
