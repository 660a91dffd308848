"""Grids side by side, on as few pages as can be, and as large as that allows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pivitnet.game.grid import Cell, bounds
from pivitnet.game.tiles import Tile
from pivitnet.text.cards import GridCard

from .canvas import Box, Canvas
from .tiles import BIG, FAULT, PLAIN, SMALL, TINY, Size, draw_tile

_NARROWEST = 19
_NOTE_LINES = 4


class _LaidOut(NamedTuple):
    card: GridCard
    box: Box
    lines: list[str]


def draw_grid_list(canvas: Canvas, box: Box, cards: Sequence[GridCard], page: int) -> int:
    """Draw one page, and return how many there are. After the last comes the first again."""
    if not cards or box.height < 4:
        return 0
    cards = list(map(_at_the_origin, cards))
    layouts = {
        size: _paginate(canvas, cards, box, size)
        for size in (BIG, SMALL)
        if all(_fits(canvas, card, box, size) for card in cards)
    }
    parts = [part for card in cards for part in _made_to_fit(canvas, card, box)]
    layouts[TINY] = _paginate(canvas, parts, box, TINY)
    size, pages = min(layouts.items(), key=lambda layout: len(layout[1]))
    for laid_out in pages[page % len(pages)]:
        _draw(canvas, laid_out, size)
    return len(pages)


def _at_the_origin(card: GridCard) -> GridCard:
    top, left = bounds(card.grid)[0]
    return card.moved(lambda row, column: (row - top, column - left))


def _measured(canvas: Canvas, card: GridCard, box: Box, size: Size) -> _LaidOut:
    """A note widens its card, to the whole box if the card would otherwise be too tall."""
    rows, columns = card.extent
    for_words = max(canvas.width(card.title) + 4, canvas.width(card.note) // _NOTE_LINES + 8)
    for least in max(_NARROWEST, for_words), box.width:
        width = max(columns * size.width + 2, min(least, box.width))
        lines = canvas.wrap(card.note, width - 2)
        height = rows * size.height + len(lines) + 2
        if height <= box.height:
            break
    return _LaidOut(card, Box(0, 0, height, width), lines)


def _fits(canvas: Canvas, card: GridCard, box: Box, size: Size) -> bool:
    _, _, height, width = _measured(canvas, card, box, size).box
    return height <= box.height and width <= box.width


def _made_to_fit(canvas: Canvas, card: GridCard, box: Box) -> Iterator[GridCard]:
    """Yield a card as it is, or on its side, which is just as correct, or else in parts."""
    for whole in card, card.moved(lambda row, column: (column, row)):
        if _fits(canvas, whole, box, TINY):
            yield whole
            return
    if card.note:
        yield card._replace(grid={})
        yield from _made_to_fit(canvas, card._replace(note=""), box) if card.grid else ()
        return
    rows, columns = box.height - 2, (box.width - 2) // TINY.width
    parts: dict[Cell, dict[Cell, Tile]] = {}
    for (row, column), tile in sorted(card.grid.items()):
        parts.setdefault((row // rows, column // columns), {})[row, column] = tile
    for number, part in enumerate(parts.values(), start=1):
        title = f"{canvas.say(card.title)} {number}/{len(parts)}"
        yield _at_the_origin(card._replace(title=title, grid=part))


def _paginate(
    canvas: Canvas, cards: Sequence[GridCard], box: Box, size: Size
) -> list[list[_LaidOut]]:
    pages: list[list[_LaidOut]] = [[]]
    top, left, row_height = box.top, box.left, 0
    for card in cards:
        _, (_, _, height, width), lines = _measured(canvas, card, box, size)
        if left > box.left and left + width > box.right + 1:
            top, left, row_height = top + row_height, box.left, 0
        if top > box.top and top + height > box.bottom + 1:
            pages.append([])
            top, left, row_height = box.top, box.left, 0
        pages[-1].append(_LaidOut(card, Box(top, left, min(height, box.height), width), lines))
        left, row_height = left + width, max(row_height, height)
    return pages


def _draw(canvas: Canvas, laid_out: _LaidOut, size: Size) -> None:
    card, box, lines = laid_out
    inside = canvas.frame(box, card.title)
    canvas.lines(inside, [("bad" if card.faulty else "dim", line) for line in lines])
    for (row, column), tile in card.grid.items():
        y, x = inside.top + len(lines) + row * size.height, inside.left + column * size.width
        draw_tile(canvas, y, x, size, tile, FAULT if (row, column) in card.faulty else PLAIN)
