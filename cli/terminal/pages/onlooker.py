"""A round, for a player who is out of it: late, sitting out, given up or with a stick kept."""

from pivitnet.play.practice import Exercise
from pivitnet.play.seat.view import SeatView
from pivitnet.text import keys
from pivitnet.text import rounds as words
from pivitnet.text.cards import cards_of
from pivitnet.text.styled import StyledText

from ..draw.canvas import Canvas
from ..draw.grid_list import draw_grid_list
from ..draw.panels import draw_players
from ..page import draw_keys
from .round_header import draw_round_header
from .stage import StagePage


class OnlookerPage(StagePage):
    """The page on which someone who is out of the round watches the others build."""

    def key(self, key: str) -> None:
        if key in ("left", "right"):
            self._page += -1 if key == "left" else 1
        elif key == "escape":
            self._menu.open()

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        table = view.table
        draw_round_header(canvas, table, is_held_up=bool(view.missing))
        players, grids = canvas.body.split_rows(len(table.players) + 2)
        draw_players(canvas, canvas.frame(players, words.WATCHING), table)
        pages = draw_grid_list(canvas, grids, cards_of(table), self._page)
        turning = [("←→", keys.MORE_GRIDS)] if pages > 1 else []
        usual = [("/", keys.CHAT), ("escape", keys.MENU), ("?", keys.RULES)]
        usual[:0] = [("n", keys.PRACTISE)] * (Exercise.HAND in view.exercises)
        draw_keys(canvas, self._screen, [*turning, *usual])

    def status(self, view: SeatView) -> StyledText:
        is_new = not self._screen.preferences.has_played
        return StyledText(words.YOU_PLAY_NEXT_OR_LEARN if is_new else words.YOU_PLAY_NEXT, "good")
