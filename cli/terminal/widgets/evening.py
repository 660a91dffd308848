"""The evening on a player's screen: a line at the foot, the standings in full, and menu items."""

from collections.abc import Callable
from functools import partial

from pivitnet.play.evening_view import EveningView, Standing, TournamentView
from pivitnet.text import keys
from pivitnet.text import tournament as words
from pivitnet.text.evening import (
    about_the_ranking,
    entrants_line,
    leaders_line,
    plan_of,
    progress_of_tournament,
    tournament_status,
)
from pivitnet.text.styled import StyledText, short

from ..draw.canvas import Box, Canvas, Span
from ..draw.scores import draw_standings
from ..page import Page, Screen, draw_header, draw_keys

_MOST_LEADERS = 5
_WIDEST = 100


def draw_evening_line(canvas: Canvas, screen: Screen, view: EveningView) -> None:
    """The tournament, or else who is ahead. Call it before the body is drawn."""
    key, hint = "s", f"  S {canvas.say(keys.STANDINGS)}"
    if view.tournament:
        canvas.refresh_in(1000)  # Its organiser can go, and its ending pass, without an event.
        line = tournament_status(view.tournament)
        key, line = (key, line) if line else ("e", StyledText(words.PRESS_E, "stick"))
    elif view.standings:
        line = _leaders(canvas, view.standings, canvas.box.width - 2 - canvas.width(hint))
    else:
        return
    box = canvas.grow_foot(len(canvas.wrap(line.text, canvas.box.width - 2)))
    canvas.fill(box, line.style)
    canvas.paragraph(box.inset(0, 1), *line)
    canvas.on_button(box, partial(screen.press, key))
    if key == "s" and canvas.width(line.text) + canvas.width(hint) <= box.width - 2:
        canvas.write(box.top, box.right - canvas.width(hint), hint, line.style)


def _leaders(canvas: Canvas, standings: tuple[Standing, ...], columns: int) -> StyledText:
    for count in range(_MOST_LEADERS, 0, -1):
        if canvas.width(text := leaders_line(standings[:count])) <= columns:
            break
    return StyledText(text, "bar")


def show_standings(screen: Screen, look: Callable[[], EveningView]) -> None:
    screen.dialog = StandingsPage(screen, look)


class StandingsPage(Page):
    """The evening's and, beside them, the tournament's."""

    def __init__(self, screen: Screen, look: Callable[[], EveningView]) -> None:
        self._screen, self._look, self._first = screen, look, 0

    def key(self, key: str) -> None:
        if key in ("up", "down"):
            view = self._look()
            latest = view.latest_tournament
            most = max(len(view.standings), len(latest.ranking) if latest else 0)
            self._first = max(0, min(self._first + (1 if key == "down" else -1), most - 1))
        elif key in ("escape", "enter", "s", "q"):
            self._screen.dialog = None

    def draw(self, canvas: Canvas) -> None:
        view, tournament = self._look(), self._look().latest_tournament
        canvas.fill(canvas.box)
        canvas.on_button(canvas.box, partial(self.key, "escape"))
        progress = [progress_of_tournament(tournament)] if tournament else []
        draw_header(canvas, progress, context=[words.STANDINGS])
        box = Box(1, 0, canvas.box.height - 2, canvas.box.width).centred(40, _WIDEST)
        if tournament:
            lines = _seating_lines(canvas, tournament, box.width - 2)[: box.height // 2]
            box, below = box.split_rows(box.height - len(lines))
            canvas.lines(below.inset(0, 1), lines)
            left, box = box.split_columns(box.width // 2)
            inside = canvas.frame(left, words.TOURNAMENT)
            draw_standings(canvas, inside, tournament.ranking, self._first)
        draw_standings(canvas, canvas.frame(box, words.THE_EVENING), view.standings, self._first)
        draw_keys(canvas, self._screen, [("↑↓", keys.SCROLL), ("escape", keys.BACK)])


def _seating_lines(canvas: Canvas, view: TournamentView, columns: int) -> list[Span]:
    texts: list[Span] = [
        (
            "title" if t.is_yours else "",
            words.SEATED_AT(table=t.table, names=list(map(short, t.players))),
        )
        for t in view.seating
    ]
    if not (texts or view.is_over):
        texts = [("", entrants_line(view)), ("dim", plan_of(view.heats, view.length))]
    texts.insert(0, ("dim", about_the_ranking(view)))
    return [(style, line) for style, text in texts for line in canvas.wrap(text, columns)]
