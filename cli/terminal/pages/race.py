"""The countdown, the race and the last minute."""

from functools import partial

from pivitnet.play.builder import BuilderView
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.race import RaceModel
from pivitnet.play.seat.view import RaceView, SeatView
from pivitnet.play.table_view import TableView
from pivitnet.text import building, keys, menus
from pivitnet.text import rounds as words
from pivitnet.text.choices import faulty_claim
from pivitnet.text.status import race_status
from pivitnet.text.styled import StyledText
from pivitnet.words import Text

from ..draw.canvas import Box, Canvas
from ..draw.large_type import draw_large
from ..draw.panels import draw_chat, draw_players, draw_rivals, rivals_of, seconds_left
from ..grid_controller import GridController, building_keys
from ..page import Item, KeyHint, Screen, draw_keys
from .onlooker import OnlookerPage
from .round_header import draw_round_header
from .stage import StagePage

_FEWEST_RIVAL_ROWS, _MOST_RIVAL_ROWS = 4, 14


class RacePage(StagePage):
    """The page of a player who is dealt in. It asks before anything that costs points."""

    def __init__(self, screen: Screen, seat: SeatModel, race: RaceModel) -> None:
        super().__init__(screen, seat)
        self._race, self._controller = race, GridController(race.builder, screen.messages)
        self._onlooker = OnlookerPage(screen, seat)
        self._rows_wanted = 0

    @property
    def is_building(self) -> bool:
        return self._controller.is_building

    def key(self, key: str) -> None:
        if self._controller.key(key):
            return
        race = self._race.view()
        if race.is_out:
            self._onlooker.key(key)
        elif key == "d":
            self._done()
        elif key == "u" and race.can_take_claim_back:
            self._race.take_claim_back()
        elif key == "escape":
            self._menu.open(self._first_items(self._view(), race))
        elif key == "h":
            self._race.builder.ask_for_a_hint()
        elif key == "k":
            self._menu.pick("keep")

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        table, race = view.table, view.race
        if race and race.is_out:
            self._onlooker.draw(canvas, view)
            return
        draw_round_header(canvas, table, is_held_up=bool(view.missing))
        if not (race and race.builder):
            _draw_countdown(canvas, table.left_ms or 0)
            draw_keys(canvas, self._screen, [("?", keys.RULES_AND_KEYS)])
            return
        left, hand, side = self._controller.split(canvas, canvas.body)
        board, rivals = self._share(canvas, left, table, race.builder)
        self._controller.draw(canvas, board, hand, race.builder, _title(race))
        if rivals.height:
            draw_rivals(canvas, rivals, table)
        inside = canvas.frame(side, words.TABLE)
        players, chat = inside.split_rows(min(len(table.players), inside.height))
        draw_players(canvas, players, table)
        draw_chat(canvas, chat.split_rows(chat.height > 2)[1].inset(0, 1), table)
        if race.claim_sent:
            canvas.refresh_in(250)  # The host can fall silent without an event.
        if race.builder.frozen:
            draw_keys(canvas, self._screen, _frozen_keys(view, race))
        else:
            draw_keys(canvas, self._screen, building_keys(race.builder))

    def status(self, view: SeatView) -> StyledText | None:
        return race_status(view)

    def _share(
        self, canvas: Canvas, box: Box, table: TableView, view: BuilderView
    ) -> tuple[Box, Box]:
        """Room for the board, and below it for the rivals, who give way to a tall grid.

        The board's share depends on the window, so that a long message does not scroll it.
        """
        self._rows_wanted = max(self._rows_wanted, self._controller.rows_wanted(canvas, box, view))
        body_rows = canvas.box.height - 3
        rows = max(body_rows - min(body_rows // 3 + 1, _MOST_RIVAL_ROWS), self._rows_wanted)
        has_room = box.height - rows >= _FEWEST_RIVAL_ROWS and rivals_of(table)
        return box.split_rows(rows if has_room else box.height)

    def _first_items(self, view: SeatView, race: RaceView) -> list[Item]:
        """The very first costs nothing, or asks first, since Alt-Enter can arrive as two keys."""
        if race.can_take_claim_back:
            return [
                Item(menus.KEEP_WAITING),
                Item(menus.TAKE_CLAIM_BACK, self._race.take_claim_back),
            ]
        if not race.builder or race.builder.frozen:
            return []
        if race.builder.no_grid and not view.can("trade"):
            return []  # The hand is hopeless, so Give up comes first.
        return [
            Item(menus.KEEP_BUILDING),
            *[Item(menus.DONE, self._done)] * (not race.builder.in_hand),
            *[Item(menus.TRADE, self._race.builder.begin_trade)] * view.can("trade"),
            *[Item(menus.HINT, self._race.builder.ask_for_a_hint)] * race.builder.has_hints,
        ]

    def _done(self) -> None:
        if self._view().can("return"):
            self._menu.pick("return")
        elif fault := self._race.claim():
            anyway = partial(self._race.claim, even_if_faulty=True)
            self._menu.item_for(faulty_claim(fault), anyway).act()


def _title(race: RaceView) -> Text:
    if race.stick:
        return building.YOUR_GRID_DONE(stick=race.stick)
    return building.YOUR_GRID_SENT if race.claim_sent else building.YOUR_GRID


def _frozen_keys(view: SeatView, race: RaceView) -> list[KeyHint]:
    returning = [("d", keys.RETURN_STICK)] if view.can("return") else []
    undoing = [("u", keys.TAKE_CLAIM_BACK)] if race.can_take_claim_back else []
    keeping = [("k", keys.KEEP)] if view.can("keep") else []
    return [
        *returning,
        *keeping,
        *undoing,
        ("/", keys.CHAT),
        ("escape", keys.MENU),
        ("?", keys.HELP),
    ]


def _draw_countdown(canvas: Canvas, left_ms: int) -> None:
    figure, below = canvas.body.centred(12, canvas.box.width).split_rows(10)
    draw_large(canvas, figure, str(max(1, seconds_left(canvas, left_ms))), "good")
    canvas.centre(below.bottom, below, words.GET_READY)
