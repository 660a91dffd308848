"""The hand as a matrix of colours by designs, so that every possible run is a row or a column."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pivitnet.game.round import TOKENS
from pivitnet.game.tiles import COLOURS, DESIGNS, WILD, Tile
from pivitnet.play.builder import BuilderView, Mode
from pivitnet.text import building as words

from .canvas import Box, Canvas, Pointer
from .tiles import BIG, CURSOR, MISFIT, PLAIN, SMALL, Size, draw_tile, style_of


def hand_size(canvas: Canvas) -> Size:
    return Size(16, 43) if canvas.roomy else Size(10, 29)


def place_of(tile: Tile) -> tuple[int, int]:
    return (len(COLOURS), 0) if tile == WILD else (COLOURS.index(tile[0]), DESIGNS.index(tile[1]))


def draw_hand(
    canvas: Canvas,
    box: Box,
    view: BuilderView,
    typed_colour: str | None,
    point: Callable[[Tile | None, Pointer], object],
) -> None:
    """Draw the hand, with placed tiles too in a trade. A digit would place `typed_colour`."""
    size, is_trading = BIG if canvas.roomy else SMALL, view.mode is Mode.TRADE
    title = words.TRADE_WHICH if is_trading else words.HAND(count=len(view.in_hand))
    inside, copies = canvas.frame(box, title), Counter(view.hand if is_trading else view.in_hand)
    canvas.on_pointer(box, partial(point, None))
    top, left = inside.top + 1, inside.left + 2
    for column, design in enumerate(DESIGNS):
        canvas.write(inside.top, left + column * size.width + 2, design, "dim")
    for row, colour in enumerate(COLOURS):
        y = top + (row + 1) * size.height - 1
        canvas.write(y, inside.left, colour, "chosen" if colour == typed_colour else "dim")
        for column in range(len(DESIGNS)):
            canvas.write(y, left + column * size.width + 2, "·", "border")
    for tile, number in copies.items():
        row, column = place_of(tile)
        y, x = top + row * size.height, left + column * size.width
        shape = SMALL if tile == WILD else size
        _draw_held(canvas, y, x, shape, tile, number, view)
        canvas.on_pointer(Box(y, x, *shape), partial(point, tile))
    _draw_last_row(canvas, inside, WILD in copies, view.tokens)
    if view.given:
        canvas.footer(box, words.TRADING(tile=view.given), "stick")
    elif view.no_grid:
        canvas.footer(box, words.NEEDS_A_TRADE if view.tokens else words.HAS_NO_GRID, "alarm")


def _draw_last_row(canvas: Canvas, inside: Box, has_wild: bool, tokens: int) -> None:
    """The tokens come first, and the wild is named if there is room left."""
    start = inside.right - canvas.width(words.TRADES) - 1 - TOKENS
    dots = " " + "●" * tokens + "○" * (TOKENS - tokens)
    canvas.spans(inside.bottom, start, [("dim", words.TRADES), ("title", dots)])
    column = inside.left + 2 + (SMALL.width + 1) * has_wild
    label = words.WILD if has_wild else words.NO_WILD
    canvas.write(inside.bottom, inside.left, "w" * has_wild, "dim")
    if column + canvas.width(label) < start:
        canvas.write(inside.bottom, column, label, "dim")


def _draw_held(
    canvas: Canvas, y: int, x: int, size: Size, tile: Tile, number: int, view: BuilderView
) -> None:
    last, is_misfit, copies = y + size.height - 1, tile in view.misfits, f"{tile}×{number}"
    if tile == view.chosen:
        draw_tile(canvas, y, x, size, tile, CURSOR)
    elif view.fitting and tile not in view.fitting:
        canvas.write(last, x, copies if number > 1 else f" {tile}", "dim")
    else:
        draw_tile(canvas, y, x, size, tile, MISFIT if is_misfit else PLAIN)
        if number > 1:
            style = style_of(tile) + " base" * (size is BIG)
            canvas.write(last, x, copies + MISFIT[1] * (is_misfit and size is BIG), style)
            if is_misfit:
                canvas.write(last, x - 1, MISFIT[0], "bad")
