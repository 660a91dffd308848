"""Stepping through a stored game."""

from collections.abc import Sequence

from pivitnet.game.grid import Grid
from pivitnet.game.tiles import Hand
from pivitnet.play.happenings import Scored
from pivitnet.play.replay import ReplayStep
from pivitnet.text import journal, keys, menus
from pivitnet.text import rounds as words
from pivitnet.text.cards import GridCard, cards_of
from pivitnet.text.durations import minutes
from pivitnet.text.styled import StyledText, short

from ..draw.canvas import Box, Canvas, Span
from ..draw.grid_list import draw_grid_list
from ..draw.scores import draw_scores
from ..page import Page, Screen, draw_header, draw_keys

_LOG_LINES = 5
_HAND_COLUMNS = 6


class ReplayPage(Page):
    """Shows the hands after each step and the moves that led there, or at a score the grids."""

    def __init__(self, screen: Screen, steps: Sequence[ReplayStep]) -> None:
        self._screen, self._steps = screen, steps
        self._index = self._page = 0

    def key(self, key: str) -> None:
        if key in ("right", "enter", " ", "left", "backspace"):
            move = -1 if key in ("left", "backspace") else 1
            self._index, self._page = min(max(self._index + move, 0), len(self._steps) - 1), 0
        elif key in ("up", "down"):
            self._page += -1 if key == "up" else 1
        elif key in ("escape", "q"):
            self._screen.quit()

    def draw(self, canvas: Canvas) -> None:
        step = self._steps[self._index]
        parts = [words.REPLAY, words.ROUND(round=step.game.round.number)]
        place = menus.STEP_OF(step=self._index + 1, steps=len(self._steps))
        draw_header(canvas, parts, [("", place)], context=[short(step.table.name)])
        is_score = isinstance(step.happening, Scored)
        self._screen.messages.draw(
            canvas, StyledText(journal.replay_sentence(step)) if is_score else None
        )
        above, grids = canvas.body.split_rows(_LOG_LINES)
        if is_score:
            draw_scores(canvas, above.inset(0, 1), step.table)
            cards = cards_of(step.table)
        else:
            past = [s for s in self._steps[: self._index + 1] if s.table is step.table]
            _draw_log(canvas, above.inset(0, 1), past)
            cards = [GridCard(short(name), _laid_out(hand)) for name, hand in step.hands.items()]
        pages = draw_grid_list(canvas, grids, cards, self._page)
        turning = (
            [("↑↓", keys.GRIDS(page=self._page % pages + 1, pages=pages))] if pages > 1 else []
        )
        hints = [("←→", keys.STEP), *turning, ("escape", keys.LEAVE), ("?", keys.RULES)]
        draw_keys(canvas, self._screen, hints)


def _draw_log(canvas: Canvas, box: Box, steps: Sequence[ReplayStep]) -> None:
    lines: list[Span] = []
    for step in steps[-box.height :]:
        style, time = "title" if step is steps[-1] else "dim", f"{minutes(step.at_ms):>5}  "
        for line in canvas.wrap(journal.replay_sentence(step), box.width - len(time)):
            lines.append((style, time + line))
            time = " " * len(time)
    canvas.lines(box, lines[-box.height :])


def _laid_out(hand: Hand) -> Grid:
    return {divmod(index, _HAND_COLUMNS): tile for index, tile in enumerate(hand)}
