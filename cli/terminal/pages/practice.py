"""The lesson and hands that are played alone, with the keys of a real race."""

from collections.abc import Callable
from functools import partial

from pivitnet.play.builder import BuilderView
from pivitnet.play.lesson import LessonView
from pivitnet.play.practice import Exercise, HandView, Practice, PracticeIntent, PracticeView
from pivitnet.text import building, keys, menus
from pivitnet.text import practice as words
from pivitnet.text.cards import GridCard, solution_cards
from pivitnet.text.choices import Choice, practice_choices
from pivitnet.text.durations import minutes
from pivitnet.text.styled import short
from pivitnet.words import Text

from ..draw.canvas import Box, Canvas, Span, fill_banner
from ..draw.grid_list import draw_grid_list
from ..draw.panels import stopwatch
from ..grid_controller import GridController, building_keys
from ..page import Item, Page, Screen, draw_header, draw_keys
from ..widgets.dialogs import confirm, menu

_ROOM_FOR_ANY_TASK = 100
"""Any task fits a line this wide. The banner keeps one height, so the grid never moves."""
_SIDE_COLUMNS, _SHARING_COLUMNS = 20, 42


class PracticePage(Page):
    """Draws whichever exercise is under way, in `pivit practice` or over a seat."""

    def __init__(
        self,
        screen: Screen,
        practice: Practice,
        do: Callable[[str], object],
        way_out: Text,
        table_items: Callable[[], list[Item]] = list,
        table_clock: Callable[[Canvas], Text] = lambda _: "",
    ) -> None:
        """`do` takes the words of `Practice.do`. The last two are for a player who has a seat."""
        self._screen, self._practice, self._do, self._way_out = screen, practice, do, way_out
        self._table_items, self._table_clock = table_items, table_clock
        self._known: GridController | None = None

    @property
    def is_building(self) -> bool:
        return self._controller.is_building

    def key(self, key: str) -> None:
        if self._controller.key(key) or (view := self._practice.view()) is None:
            return
        intent = {"enter": PracticeIntent.NEXT, "h": PracticeIntent.HINT}.get(key)
        if key == "escape":
            menu(self._screen, menus.MENU, self._menu_items(view))
        elif key == "d":
            self._claim()
        for choice in practice_choices(view):
            if choice.argument is intent:
                self._item_for(choice).act()

    def work(self) -> bool:
        return self._practice.think()

    def draw(self, canvas: Canvas) -> None:
        if (view := self._practice.view()) is None:
            return
        title, detail = words.heading_of(view)
        self._screen.messages.draw(canvas, words.status_of(view))
        if isinstance(view, LessonView):
            draw_header(canvas, [words.LESSON_HEADER], [("", detail)])
            self._draw_lesson(canvas, view)
            return
        draw_header(canvas, [title, *filter(None, [detail])], [("", self._clock(canvas, view))])
        if (builder := view.solo.builder) and view.solo.ending:
            self._draw_ending(canvas, view, builder)
        elif builder:
            board, hand, side = self._controller.split(canvas, canvas.body)
            self._controller.draw(canvas, board, hand, builder)
            _draw_side(canvas, side, view)
            draw_keys(canvas, self._screen, building_keys(builder))

    @property
    def _controller(self) -> GridController:
        builder = self._practice.builder
        if builder and (self._known is None or self._known.builder is not builder):
            self._known = GridController(builder, self._screen.messages)
        assert self._known  # This page is shown only while an exercise is under way.
        return self._known

    def _clock(self, canvas: Canvas, view: HandView) -> Text:
        if view.exercise is Exercise.OWN_GRID:
            return self._table_clock(canvas)
        return "" if view.solo.ending else stopwatch(canvas, view.solo.elapsed_ms)

    def _draw_lesson(self, canvas: Canvas, view: LessonView) -> None:
        title, explanation, task = words.TOPICS[view.topic]
        banner, body = canvas.body.split_rows(2 if canvas.box.width < _ROOM_FOR_ANY_TASK else 1)
        fill_banner(canvas, banner, task)
        board, hand, side = self._controller.split(canvas, body)
        if len(canvas.wrap(explanation, side.width - 4)) + 2 <= side.height:
            below = canvas.frame(side, title)
        else:
            board, below = board._replace(height=hand.height), body.split_rows(hand.height)[1]
        self._controller.draw(canvas, board, hand, view.builder)
        canvas.paragraph(below.inset(0, 1), explanation)
        draw_keys(canvas, self._screen, building_keys(view.builder._replace(has_hints=False)))

    def _draw_ending(self, canvas: Canvas, view: HandView, builder: BuilderView) -> None:
        own = [GridCard(building.YOUR_GRID, builder.grid)] if builder.grid else []
        cards = [*solution_cards(view.solo.advice), *own]
        shared = words.lines_to_share(view.daily.first) if view.daily else []
        columns = _SHARING_COLUMNS if shared else _SIDE_COLUMNS
        grids, side = canvas.body.split_columns(canvas.box.width - columns)
        if not shared or grids.width >= _SIDE_COLUMNS:
            draw_grid_list(canvas, grids, cards, 0)
        if shared:
            above, side = side.split_rows(len(shared) + 1)
            canvas.lines(above.inset(0, 1), [("title", line) for line in shared])
        _draw_side(canvas, side, view)
        hints = [("enter", words.next_step(view)), ("escape", keys.MENU)]
        draw_keys(canvas, self._screen, hints)

    def _claim(self) -> None:
        was_the_lesson = self._practice.exercise is Exercise.LESSON
        self._do(PracticeIntent.CLAIM)
        if was_the_lesson and self._practice.exercise is not Exercise.LESSON:
            self._screen.preferences.note_has_played()

    def _item_for(self, choice: Choice) -> Item:
        item = Item(choice.label, partial(self._do, choice.argument))
        return (
            item._replace(act=partial(confirm, self._screen, *choice.ask, item))
            if choice.ask
            else item
        )

    def _menu_items(self, view: PracticeView) -> list[Item]:
        builder, is_lesson = self._controller.builder, isinstance(view, LessonView)
        moves = [Item(menus.DONE, self._claim), Item(menus.TRADE, builder.begin_trade)]
        items = [*moves * (not builder.frozen), *map(self._item_for, practice_choices(view))]
        items += [*self._table_items(), Item(menus.HELP, partial(self._screen.press, "?"))]
        way_out = words.END_THE_LESSON if is_lesson else self._way_out
        if all(item.label != way_out for item in items):
            items.append(Item(way_out, partial(self._do, PracticeIntent.STOP)))
        return items


def _draw_side(canvas: Canvas, box: Box, view: HandView) -> None:
    """The party's times for the daily hand, the player's best times, or what this exercise is."""
    lines: list[Span] = []
    title: Text = ""
    if view.daily and view.daily.ranking:
        title = words.AT_THIS_PARTY
        for place, (name, time_ms, is_you) in enumerate(view.daily.ranking, start=1):
            lines.append(("title" * is_you, f"{place}. {minutes(time_ms)} {short(name)}"))
    elif view.best_times_ms is not None:
        title, times_ms = words.BEST_TIMES, view.best_times_ms
        lines = [("", f"{place}. {minutes(ms)}") for place, ms in enumerate(times_ms, start=1)]
    if title or not view.solo.ending:
        inside = canvas.frame(box, title).inset(0, 1)
        if lines:
            canvas.lines(inside, lines[: max(0, inside.height)])
        else:
            canvas.paragraph(inside, words.NO_TIMES_YET if title else words.about(view))
