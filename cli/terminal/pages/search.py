"""The page of a player who has no table to look at yet."""

from pivitnet.clock import now_ms
from pivitnet.play.seat.model import SeatModel
from pivitnet.text import keys, menus
from pivitnet.text.choices import search_choices
from pivitnet.text.status import search_status

from ..draw.canvas import Canvas
from ..page import Item, Screen, WaitingPage, draw_header, draw_keys
from ..widgets.dialogs import Menu
from .menu import SeatMenu


class SearchPage(WaitingPage):
    """A guest whose game has no host is told so, and its menu has the ways on."""

    def __init__(self, screen: Screen, seat: SeatModel) -> None:
        super().__init__(screen, menus.FINDING_A_SEAT)
        self._seat = seat

    def draw(self, canvas: Canvas) -> None:
        if (search := self._seat.search(now_ms())) is None:
            super().draw(canvas)
            return
        draw_header(canvas, [])
        self._screen.messages.draw(canvas, search_status(search, self._screen.language))
        draw_keys(canvas, self._screen, [("escape", keys.MENU), ("?", keys.RULES)])

    def key(self, key: str) -> None:
        if key in ("escape", "enter") and self._seat.search(now_ms()):
            self._screen.dialog = Menu(self._screen, menus.MENU, self._items)
        else:
            super().key(key)

    def _items(self) -> list[Item]:
        search, menu = self._seat.search(now_ms()), SeatMenu(self._screen, self._seat)
        choices = search_choices(search, self._screen.language) if search else []
        return list(map(menu.item_for, choices)) or [Item(menus.STAY)]
