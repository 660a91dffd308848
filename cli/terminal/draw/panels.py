"""Small pictures of a table and its rivals' silhouettes, for players, watchers and replays."""

from collections.abc import Collection, Sequence

from pivitnet.game.grid import Cell, bounds
from pivitnet.game.tiles import HAND_SIZE
from pivitnet.play.table_view import PlayerView, TableView
from pivitnet.text import rounds as words
from pivitnet.text.columns import clipped, padded, width, wrapped
from pivitnet.text.durations import minutes
from pivitnet.text.styled import NAME_COLUMNS, short
from pivitnet.text.tables import head_start_mark, player_status
from pivitnet.words import Text

from .canvas import Box, Canvas, Span
from .large_type import half_blocks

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
    return max((width(f"{short(p.name)} {head_start_mark(p)}".strip()) for p in players), default=0)


def name_span(player: PlayerView, columns: int) -> Span:
    mark = f" {head_start_mark(player)}".rstrip()
    name = clipped(player.name, columns - len(mark)) + mark
    return "title" if player.is_you else "", padded(name, columns) + " "


def stick_spans(table: TableView) -> list[Span]:
    """Every stick of the round, best first. One that has been taken leaves a gap."""
    if table.game is None:
        return []
    held = [p.in_round.stick for p in table.players if p.in_round and p.in_round.stick]
    spans: list[Span] = []
    for stick in sorted({*held, *table.game.sticks_left}, reverse=True):
        spans += [("", " "), ("", " · ") if stick in held else ("stick", f" {stick} ")]
    return spans


def draw_players(canvas: Canvas, box: Box, table: TableView, longest_bar: int = HAND_SIZE) -> None:
    """A line a seat: name, how far along, total. If one must be left out, it is the viewer's."""
    players = [p for p in table.players if len(table.players) <= box.height or not p.is_you]
    totals = [words.POINTS(points=f"{p.total:>2}") if table.game else "" for p in players]
    statuses = [player_status(table, player) for player in players]
    fixed = 3 + max(map(canvas.width, totals), default=0)
    least = max([6, *(canvas.width(status[1]) for status in statuses if status)])
    names = min(name_columns(players), box.width - fixed - least)
    columns = min(longest_bar + 3, box.width - fixed - names)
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
    """Draw as many of the last messages as fit whole, or else the start of the very last."""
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


_CELLS_ACROSS = 8
"""Silhouettes are drawn large where a grid of this many rows and columns would fit so."""


def rivals_of(table: TableView) -> list[PlayerView]:
    return [player for player in table.players if player.in_round and not player.is_you]


def draw_rivals(canvas: Canvas, box: Box, table: TableView) -> None:
    """Draw the rivals side by side, in the order of their seats."""
    rivals, rest = rivals_of(table), box
    for index, rival in enumerate(rivals):
        card, rest = rest.split_columns(rest.width // (len(rivals) - index))
        _draw_rival(canvas, card, rival, rival.name in table.leaders)


def _draw_rival(canvas: Canvas, box: Box, rival: PlayerView, leads: bool) -> None:
    stick = rival.in_round and rival.in_round.stick
    is_out = rival.away or (rival.in_round and rival.in_round.gave_up)
    style = "good" if stick else "border" if is_out else "lead" if leads else "rival"
    name = clipped(rival.name, min(NAME_COLUMNS, box.width - 4))
    inside = canvas.frame(box, name, style if stick or leads else "border")
    draw_silhouette(canvas, inside, rival.silhouette, style)
    notes: Sequence[Text] = [str(rival.placed)]
    if stick:
        notes = [words.DONE(stick=stick), str(stick)]
    elif leads:
        notes = [words.LEADS_WITH(placed=rival.placed), f"{LEAD} {rival.placed}"]
    note = next((note for note in notes if canvas.width(note) <= box.width - 4), notes[-1])
    canvas.footer(box, note, "stick" if stick else style)


def draw_silhouette(canvas: Canvas, box: Box, cells: Collection[Cell], style: str) -> None:
    """A screen's cell is two squares, one above the other. A grid that is too large is shrunk."""
    if not cells:
        return
    (top, left), (bottom, right) = bounds(cells)
    rows, columns = bottom - top + 1, right - left + 1
    is_large = box.height >= max(rows, _CELLS_ACROSS) and box.width >= 2 * max(
        columns, _CELLS_ACROSS
    )
    if is_large:
        area = box.centred(rows, 2 * columns)
        for row, column in cells:
            canvas.write(area.top + row - top, area.left + 2 * (column - left), "█▌", style)
        return
    scale = min(1, 2 * box.height / rows, box.width / columns)
    squares = {(int((row - top) * scale), int((column - left) * scale)) for row, column in cells}
    lines = half_blocks(squares, int((rows - 1) * scale) + 1, int((columns - 1) * scale) + 1)
    canvas.lines(box.centred(len(lines), len(lines[0])), [(style, line) for line in lines])
