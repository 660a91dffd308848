"""One hand after another, against the clock."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from pivitnet.clock import now_ms
from pivitnet.game.rules import Rules
from pivitnet.play.solo import BestTimes, SoloModel
from pivitnet.text import building, keys, menus
from pivitnet.text import practice as words
from pivitnet.text.cards import GridCard, solution_cards
from pivitnet.text.durations import minutes
from pivitnet.text.status import building_status
from pivitnet.text.styled import StyledText

from ..draw.canvas import Box, Canvas
from ..draw.grid_list import draw_grid_list
from ..draw.panels import stopwatch
from ..feedback import telling
from ..grid_controller import GridController, building_keys
from ..page import Item, Page, Screen, draw_header, draw_keys
from ..widgets.dialogs import menu


class SoloPage(Page):
    """The page for a hand played alone, in `pivit practice` or while waiting in a lobby."""

    def __init__(
        self,
        screen: Screen,
        rules: Rules,
        seed: int | None,
        best_times: BestTimes | None,
        way_out: Item,
        table_items: Callable[[], list[Item]] = list,
    ) -> None:
        """`table_items` are for the menu of a player who has a seat."""
        self._screen, self._way_out, self._table_items = screen, way_out, table_items
        deals = secrets.token_hex(8) if seed is None else str(seed)
        self._solo = SoloModel(rules, deals, best_times, telling(screen), now_ms())
        self._controller = GridController(self._solo.builder, screen.messages)

    @property
    def is_building(self) -> bool:
        return self._controller.is_building

    def key(self, key: str) -> None:
        if self._controller.key(key):
            return
        if key == "escape":
            menu(self._screen, menus.MENU, self._menu_items())
        elif self._solo.ending:
            if key == "enter":
                self._deal()
        elif key == "d":
            self._claim()
        elif key == "h":
            self._solo.hint()

    def work(self) -> bool:
        return self._solo.think()

    def draw(self, canvas: Canvas) -> None:
        view, screen = self._solo.view(now_ms()), self._screen
        if view.ending:
            draw_header(canvas, [words.HEADER])
            ending = words.ending(view.ending, minutes(view.elapsed_ms))
            screen.messages.draw(canvas, StyledText(ending, "good"))
            grids, side = canvas.body.split_columns(canvas.box.width - 20)
            own = [GridCard(building.YOUR_GRID, view.builder.grid)] if view.builder.grid else []
            draw_grid_list(canvas, grids, [*solution_cards(view.advice), *own], 0)
            draw_keys(canvas, screen, [("enter", keys.NEW_HAND), ("escape", keys.MENU)])
        else:
            draw_header(canvas, [words.HEADER], [("", stopwatch(canvas, view.elapsed_ms))])
            screen.messages.draw(canvas, building_status(view.builder))
            board, hand, side = self._controller.split(canvas, canvas.body)
            self._controller.draw(canvas, board, hand, view.builder)
            draw_keys(canvas, screen, building_keys(view.builder, has_hints=True))
        _draw_best_times(canvas, side, view.best_times_ms)

    def _deal(self) -> None:
        self._solo.deal(now_ms())
        self._controller = GridController(self._solo.builder, self._screen.messages)

    def _claim(self) -> None:
        self._solo.claim(now_ms())

    def _menu_items(self) -> list[Item]:
        if self._solo.ending:
            return [Item(words.NEW_HAND, self._deal), *self._table_items(), self._way_out]
        return [
            Item(menus.DONE, self._claim),
            Item(menus.TRADE, self._solo.builder.begin_trade),
            Item(menus.HINT, self._solo.hint),
            Item(words.GIVE_UP, lambda: self._solo.give_up(now_ms())),
            Item(menus.HELP, partial(self._screen.press, "?")),
            *self._table_items(),
            self._way_out,
        ]


def _draw_best_times(canvas: Canvas, box: Box, times_ms: Sequence[int] | None) -> None:
    inside = canvas.frame(box, words.JUST_PRACTICE if times_ms is None else words.BEST_TIMES)
    if times_ms:
        ranked = [("", f"{place}. {minutes(ms)}") for place, ms in enumerate(times_ms, 1)]
        canvas.lines(inside.inset(0, 1), ranked[: inside.height])
    else:
        text = words.ENDS_WITH_THE_WAIT if times_ms is None else words.NO_TIMES_YET
        canvas.paragraph(inside.inset(0, 1), text)
