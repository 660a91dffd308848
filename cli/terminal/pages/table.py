"""The page that follows a seat through its stages, and tells of any trouble in one calm line."""

from collections.abc import Callable
from functools import partial

from pivitnet.clock import now_ms
from pivitnet.play.practice import Exercise
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView, Stage, Trouble
from pivitnet.text import practice, rounds
from pivitnet.text.status import Summons, notes_for, summons_for, trouble_status
from pivitnet.words import Text

from ..draw.canvas import Canvas, draw_banner
from ..draw.panels import clock_text
from ..page import Item, Page, Screen
from ..widgets.dialogs import Menu
from ..widgets.evening import draw_evening_line, show_standings
from .lobby import LobbyPage, Surroundings
from .menu import SeatMenu
from .onlooker import OnlookerPage
from .practice import PracticePage
from .race import RacePage
from .score import ScorePage
from .search import SearchPage
from .stage import StagePage
from .summons import READY_KEY, draw_summons

_EXERCISE_KEYS = {"l": Exercise.LESSON, "n": Exercise.HAND, "f": Exercise.OWN_GRID}


class TablePage(Page):
    """Shows the page of the seat's stage or, while the player waits, practice on top of it."""

    def __init__(
        self, screen: Screen, seat: SeatModel, surroundings: Callable[[], Surroundings]
    ) -> None:
        self._screen, self._seat, self._surroundings = screen, seat, surroundings
        self._menu = SeatMenu(screen, seat)
        self._waiting = SearchPage(screen, seat)
        self._stage: StagePage | None = None
        self._stages_begun = 0
        self._recalls = 0
        self._practice_page = PracticePage(
            screen,
            seat.practice,
            seat.practise,
            way_out=practice.BACK_TO_THE_TABLE,
            table_items=self._ready_items,
            table_clock=self._next_deal,
        )

    @property
    def _practice(self) -> Page | None:
        return self._practice_page if self._seat.practice.exercise else None

    def follow(self) -> None:
        """Turn the page if the seat has begun another stage. Call this after each of its events."""
        screen, seat = self._screen, self._seat
        if self._recalls != seat.recalls:
            self._recalls = seat.recalls
            screen.dialog = None if seat.race or isinstance(screen.dialog, Menu) else screen.dialog
        if self._stages_begun == seat.stages_begun:
            return
        if self._stage:
            screen.messages.clear()
        if isinstance(self._stage, RacePage) and seat.stage is Stage.SCORE:
            screen.preferences.note_has_played()
        if seat.race:
            screen.messages.clear_alert()
        # A menu belongs to the old page. Help and chat stay open, unless they would hide a race.
        if seat.race or isinstance(screen.dialog, Menu):
            screen.dialog = None
        self._stages_begun, self._stage = seat.stages_begun, self._page_for_stage()

    def takes_first(self, key: str) -> bool:
        if key != READY_KEY or not self._stage:
            return False
        summons = self._summons(self._view())
        if offers_ready := bool(summons and summons.offers_ready):
            self._seat.do("ready")
        return offers_ready

    def key(self, key: str) -> None:
        waiting_at = None if self._seat.race or self._practice else self._stage
        if key == "/" and self._stage:
            self._menu.chat()
        elif key in _EXERCISE_KEYS and not self._practice and self._can_practise(key):
            self._seat.practise(_EXERCISE_KEYS[key])
        elif key == "h" and waiting_at and (tiles := self._view().suggested_head_start) is not None:
            self._seat.do("head_start", tiles)
        elif key == "s" and waiting_at:
            show_standings(self._screen, lambda: self._view().evening)
        elif key == "e" and waiting_at:
            self._seat.do("enter")
        elif key == "p" and waiting_at:
            waiting_at.show_phones()
        else:
            (self._practice or self._stage or self._waiting).key(key)

    @property
    def is_building(self) -> bool:
        return (self._practice or self._stage or self._waiting).is_building

    def work(self) -> bool:
        return self._seat.think()

    def draw(self, canvas: Canvas) -> None:
        if self._practice or not self._stage:
            (self._practice or self._waiting).draw(canvas)
        else:
            self._draw_stage(canvas, self._stage, self._view())
        self._screen.messages.draw_alert(canvas)

    def draw_on_top(self, canvas: Canvas) -> None:
        if not self._stage or (self._seat.race and not self._practice):
            return
        view = self._view()
        if summons := self._summons(view):
            draw_summons(canvas, summons)
            if summons.offers_ready:
                canvas.on_button(canvas.box._replace(height=1), partial(self._seat.do, "ready"))
        if (left_ms := view.table.start_left_ms) is not None:
            canvas.refresh_in(left_ms % 1000 + 1 if left_ms else 1000)

    def _summons(self, view: SeatView) -> Summons | None:
        return summons_for(view, is_practising=self._practice is not None)

    def _draw_stage(self, canvas: Canvas, stage: StagePage, view: SeatView) -> None:
        if view.trouble in (Trouble.PEERS_MISSING, Trouble.HOST_LOST):
            canvas.refresh_in(1000)  # These can pass, or grow old, without an event.
        status = None if self._summons(view) else stage.status(view)
        trouble = trouble_status(view, self._screen.language)
        self._screen.messages.draw(canvas, trouble or status)
        for note in notes_for(view):
            draw_banner(canvas, note)
        if view.network_advice:
            draw_banner(canvas, view.network_advice)
        if not view.race:
            draw_evening_line(canvas, self._screen, view.evening)
        stage.draw(canvas, view)

    def _page_for_stage(self) -> StagePage:
        screen, seat = self._screen, self._seat
        if seat.race:
            return RacePage(screen, seat, seat.race)
        if seat.stage is Stage.LOBBY:
            return LobbyPage(screen, seat, self._surroundings)
        page = ScorePage if seat.stage is Stage.SCORE else OnlookerPage
        return page(screen, seat, lambda: self._surroundings().phones)

    def _view(self) -> SeatView:
        return self._seat.view(now_ms())

    def _can_practise(self, key: str) -> bool:
        return self._stage is not None and _EXERCISE_KEYS[key] in self._view().exercises

    def _ready_items(self) -> list[Item]:
        return [item] if (item := self._menu.item("ready")) else []

    def _next_deal(self, canvas: Canvas) -> Text:
        clock = clock_text(canvas, self._view().table)
        return rounds.NEXT_ROUND_IN(clock=clock) if clock else ""
