"""The score, and the end of the game."""

from collections.abc import Callable

from pivitnet.clock import now_ms
from pivitnet.play.practice import Exercise
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView
from pivitnet.play.table_view import TableView
from pivitnet.text import keys
from pivitnet.text import rounds as words
from pivitnet.text.cards import cards_of, solution_cards
from pivitnet.text.status import score_status
from pivitnet.text.styled import StyledText, short
from pivitnet.text.tables import progress_of

from ..draw.canvas import Box, Canvas
from ..draw.celebration import draw_celebration
from ..draw.grid_list import draw_grid_list
from ..draw.panels import clock_text
from ..draw.scores import draw_scores
from ..page import Screen, draw_header, draw_keys
from ..widgets.phones import Phones
from .stage import StagePage

_CELEBRATION_MS = 5_000


class ScorePage(StagePage):
    """The sums, and below them everyone's grids, a page at a time if they do not all fit.

    A game's winner has the place of the grids for a moment, or until the viewer turns to them.
    """

    def __init__(self, screen: Screen, seat: SeatModel, phones: Callable[[], Phones]) -> None:
        super().__init__(screen, seat, phones)
        self._began_ms, self._has_turned = now_ms(), False

    def key(self, key: str) -> None:
        if key == "enter":
            self._seat.do("ready")
        elif key in ("left", "up", "right", "down", "tab"):
            if not self._winner_on_show(self._view().table):
                self._page += -1 if key in ("left", "up") else 1
            self._has_turned = True
        elif key == "escape":
            self._menu.open()

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        table = view.table
        _draw_header(canvas, table)
        scores, grids = canvas.body.split_rows(len(table.players) + 1)
        draw_scores(canvas, scores.inset(0, 1), table)
        pages = self._draw_grids(canvas, grids, view)
        turning = (
            [("←→", keys.GRIDS(page=self._page % pages + 1, pages=pages))] if pages > 1 else []
        )
        ready = ("enter", keys.READY if table.in_game or table.is_reserved else keys.REMATCH)
        usual = [("/", keys.CHAT), ("escape", keys.MENU), ("?", keys.HELP)]
        phones = [("p", keys.PHONES)] * (self._phones().is_available and not table.in_game)
        finishing = [("f", keys.FINISH)] * (Exercise.OWN_GRID in view.exercises)
        draw_keys(canvas, self._screen, [ready, *finishing, *turning, *usual, *phones])

    def status(self, view: SeatView) -> StyledText:
        return score_status(view)

    def _winner_on_show(self, table: TableView) -> str | None:
        is_over = self._has_turned or now_ms() - self._began_ms >= _CELEBRATION_MS
        return table.game.winner if table.game and not is_over else None

    def _draw_grids(self, canvas: Canvas, box: Box, view: SeatView) -> int:
        """Draw one page of grids, and return the number of pages."""
        if winner := self._winner_on_show(view.table):
            caption = words.YOU_WIN if winner == view.you.name else words.WINNER(name=short(winner))
            draw_celebration(canvas, box, winner, caption, now_ms() - self._began_ms)
            return 1
        # A wrong grid comes first, and the player's own hand second, so both are on the first page.
        cards = sorted(cards_of(view.table), key=lambda card: not card.faulty)
        cards = [*cards[:1], *solution_cards(view.advice), *cards[1:]]
        return draw_grid_list(canvas, box, cards, self._page)


def _draw_header(canvas: Canvas, table: TableView) -> None:
    clock, context = clock_text(canvas, table), [short(table.name)]
    if table.in_game:
        next_round = words.NEXT_ROUND_IN(clock=clock) if clock else ""
        right = words.PAUSED if table.paused else next_round
        draw_header(canvas, [*progress_of(table), words.SCORE], [("", right)], context=context)
    else:
        winner = table.game and table.game.winner
        result = words.WINNER(name=short(winner)) if winner else words.NO_WINNER
        draw_header(canvas, [words.GAME_OVER], [("", result)], context=context, style="chosen")
