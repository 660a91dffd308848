"""Small pictures of a table, shared by players, watchers and replays."""

from collections.abc import Sequence

from pivitnet.game.tiles import HAND_SIZE
from pivitnet.play.table_view import PlayerView, TableView
from pivitnet.text import rounds as words
from pivitnet.text.columns import padded, width, wrapped
from pivitnet.text.durations import minutes
from pivitnet.text.styled import short
from pivitnet.text.tables import player_status

from .canvas import Box, Canvas, Span

LEAD = "►"


def clock_text(canvas: Canvas, table: TableView) -> str:
    """Time left if there is a deadline, else time taken. Asks for a redraw when it will change."""
    if table.left_ms:
        return minutes(1000 * seconds_left(canvas, table.left_ms))
    return "" if table.elapsed_ms is None else stopwatch(canvas, table.elapsed_ms)


def seconds_left(canvas: Canvas, left_ms: int) -> int:
    canvas.refresh_in(left_ms % 1000 + 1 if left_ms else 1000)
    return (left_ms + 999) // 1000


def stopwatch(canvas: Canvas, elapsed_ms: int) -> str:
    canvas.refresh_in(1000 - elapsed_ms % 1000)
    return minutes(elapsed_ms)


def name_columns(players: Sequence[PlayerView]) -> int:
    return max((width(short(player.name)) for player in players), default=0)


def name_span(player: PlayerView, columns: int) -> Span:
    return "title" if player.is_you else "", padded(player.name, columns) + " "


def stick_spans(table: TableView) -> list[Span]:
    """Every stick of the round, best first. One that has been taken leaves a gap."""
    if table.game is None:
        return []
    held = [p.in_round.stick for p in table.players if p.in_round and p.in_round.stick]
    spans: list[Span] = []
    for stick in sorted({*held, *table.game.sticks_left}, reverse=True):
        spans += [("", " "), ("", " · ") if stick in held else ("stick", f" {stick} ")]
    return spans


def draw_players(canvas: Canvas, box: Box, table: TableView) -> None:
    """A line a seat: name, how far along, total. If one must be left out, it is the viewer's."""
    players = [p for p in table.players if len(table.players) <= box.height or not p.is_you]
    totals = [words.POINTS(points=f"{p.total:>2}") if table.game else "" for p in players]
    statuses = [player_status(table, player) for player in players]
    fixed = 3 + max(map(canvas.width, totals), default=0)
    least = max([6, *(canvas.width(status[1]) for status in statuses if status)])
    names = min(name_columns(players), box.width - fixed - least)
    columns = min(HAND_SIZE + 3, box.width - fixed - names)
    for row, player in enumerate(players[: box.height]):
        leads = player.name in table.leaders
        lead: Span = "lead", LEAD if leads else " "
        start = canvas.spans(box.top + row, box.left, [lead, name_span(player, names)])
        status = statuses[row]
        canvas.spans(box.top + row, start, [status] if status else _bar(player, leads, columns))
        canvas.write(box.top + row, start + columns + 1, totals[row])


def _bar(player: PlayerView, leads: bool, columns: int) -> list[Span]:
    length, style = columns - 3, "lead" if leads else "title" if player.is_you else "rival"
    return [*bar(player.placed, HAND_SIZE, length, style), (style, f"{player.placed:>3}")]


def bar(part: int, whole: int, length: int, style: str) -> list[Span]:
    full = min(length, (max(0, part) * length + whole // 2) // whole)
    return [(style, "■" * full), ("border", "·" * (length - full))]


def draw_chat(canvas: Canvas, box: Box, table: TableView) -> None:
    """As many of the last messages as fit whole, or else the start of the very last."""
    lines: list[list[Span]] = []
    for name, text in reversed(table.chat):
        prefix = f"{short(name)}:"
        first, *rest = wrapped(f"{prefix} {text}", box.width)
        if lines and len(lines) + 1 + len(rest) > box.height:
            break
        lines[:0] = [[("key", first[: len(prefix)]), ("", first[len(prefix) :])]]
        lines[1:1] = ([("", line)] for line in rest)
    for row, line in enumerate(lines[: max(0, box.height)]):
        canvas.spans(box.top + row, box.left, line, box.width)
    if len(lines) > box.height > 0:
        canvas.write(box.bottom, box.right, "…")
