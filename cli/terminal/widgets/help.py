"""The rules and the keys, one key away everywhere."""

from functools import partial
from typing import NamedTuple

from pivitnet.game.notation import read_grid
from pivitnet.text import help as words
from pivitnet.text import keys
from pivitnet.text.columns import padded
from pivitnet.words import Text

from ..draw.canvas import Box, Canvas, Span
from ..draw.tiles import SMALL, draw_tile
from ..page import Page, Screen, draw_header, draw_keys

_EXAMPLE = read_grid("r1 r2 r3 r5\n.. .. o3 ..\nb6 ** b3 b1")
_EXAMPLE_ROWS, _EXAMPLE_COLUMNS = 3, 4 * SMALL.width
_WIDTH = 80


class _Block(NamedTuple):
    """Lines that stay on one page."""

    lines: list[list[Span]]
    has_example: bool = False


class _Sheet(NamedTuple):
    title: Text
    blocks: list[_Block]


class Help(Page):
    """The rules, then the keys, on as many pages as the window needs."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._under = screen, screen.dialog
        self._page = 0

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box)
        canvas.on_button(canvas.box, partial(self.key, "enter"))
        box = Box(1, 0, canvas.box.height - 2, canvas.box.width).centred(24, _WIDTH)
        inside = box.inset(1, 2)
        sheets = [
            *_paged(words.RULES_TITLE, _rules(canvas, inside.width), inside.height),
            *_paged(words.KEYS_TITLE, _keys(canvas, inside.width), inside.height),
        ]
        page = self._page % len(sheets)
        draw_header(canvas, [words.HEADER], [("", f"{page + 1}/{len(sheets)}")])
        canvas.frame(box, sheets[page].title)
        _draw_blocks(canvas, inside, sheets[page].blocks)
        draw_keys(canvas, self._screen, [("enter", keys.NEXT_PAGE), ("escape", keys.BACK)])

    def key(self, key: str) -> None:
        if key in ("escape", "?", "q"):
            self._screen.dialog = self._under
        else:
            self._page += -1 if key in ("left", "up", "backspace") else 1


def _rules(canvas: Canvas, columns: int) -> list[_Block]:
    blocks = []
    for paragraph in words.RULES:
        has_example = paragraph is words.ABOUT_RUNS
        lines = canvas.wrap(paragraph, columns - (_EXAMPLE_COLUMNS + 2) * has_example)
        lines += [""] * (1 + max(0, _EXAMPLE_ROWS - len(lines)) * has_example)
        blocks.append(_Block([[("", line)] for line in lines], has_example))
    return blocks


def _keys(canvas: Canvas, columns: int) -> list[_Block]:
    indent = max(canvas.width(key) for key, _ in words.KEYS) + 1
    return [
        _Block(
            [
                [("key", padded("" if row else canvas.say(key), indent)), ("", line)]
                for row, line in enumerate(canvas.wrap(job, columns - indent))
            ]
        )
        for key, job in words.KEYS
    ]


def _paged(title: Text, blocks: list[_Block], rows: int) -> list[_Sheet]:
    sheets, used = [_Sheet(title, [])], 0
    for block in blocks:
        if used + sum(1 for line in block.lines if line[-1][1]) > rows:
            sheets, used = [*sheets, _Sheet(title, [])], 0
        sheets[-1].blocks.append(block)
        used += len(block.lines)
    return sheets


def _draw_blocks(canvas: Canvas, box: Box, blocks: list[_Block]) -> None:
    top = box.top
    for lines, has_example in blocks:
        for row, spans in enumerate(lines):
            canvas.spans(top + row, box.left, spans, box.width)
        for (row, column), tile in _EXAMPLE.items() if has_example else ():
            left = box.right + 1 - _EXAMPLE_COLUMNS + column * SMALL.width
            draw_tile(canvas, top + row, left, SMALL, tile)
        top += len(lines)
