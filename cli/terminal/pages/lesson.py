"""The one-minute lesson, played with the keys of a real race."""

from collections.abc import Callable

from pivitnet.play.lesson import LessonModel
from pivitnet.text import menus
from pivitnet.text import practice as words
from pivitnet.text.status import building_status

from ..draw.canvas import Canvas, fill_banner
from ..feedback import telling
from ..grid_controller import GridController, building_keys
from ..page import Item, Page, Screen, draw_header, draw_keys
from ..widgets.dialogs import menu

_ROOM_FOR_ANY_TASK = 100
"""Any task fits a line this wide. The banner keeps one height, so the grid never moves."""


class LessonPage(Page):
    def __init__(
        self,
        screen: Screen,
        finish: Callable[[], object],
        table_items: Callable[[], list[Item]] = list,
    ) -> None:
        """`table_items` are for the menu of a pupil who has a seat."""
        self._screen, self._finish, self._table_items = screen, finish, table_items
        self._lesson = LessonModel(telling(screen))
        self._controller = GridController(self._lesson.builder, screen.messages)

    @property
    def is_building(self) -> bool:
        return self._controller.is_building

    def key(self, key: str) -> None:
        if self._controller.key(key):
            return
        if key == "d":
            self._claim()
        elif key == "escape":
            items = [
                Item(menus.DONE, self._claim),
                Item(menus.TRADE, self._lesson.builder.begin_trade),
                *self._table_items(),
                Item(words.END_THE_LESSON, self._finish),
            ]
            menu(self._screen, menus.MENU, items)

    def draw(self, canvas: Canvas) -> None:
        view = self._lesson.view()
        title, explanation, task = words.TOPICS[view.topic]
        step = menus.STEP_OF(step=view.step, steps=view.steps)
        draw_header(canvas, [words.LESSON_HEADER], [("", step)])
        self._screen.messages.draw(canvas, building_status(view.builder))
        banner, body = canvas.body.split_rows(2 if canvas.box.width < _ROOM_FOR_ANY_TASK else 1)
        fill_banner(canvas, banner, task)
        board, hand, side = self._controller.split(canvas, body)
        if len(canvas.wrap(explanation, side.width - 4)) + 2 <= side.height:
            below = canvas.frame(side, title)
        else:
            board, below = board._replace(height=hand.height), body.split_rows(hand.height)[1]
        self._controller.draw(canvas, board, hand, view.builder)
        canvas.paragraph(below.inset(0, 1), explanation)
        draw_keys(canvas, self._screen, building_keys(view.builder, has_hints=False))

    def _claim(self) -> None:
        if self._lesson.claim():
            self._screen.preferences.note_has_played()
            self._finish()
