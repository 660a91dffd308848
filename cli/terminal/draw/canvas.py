"""A frame of the screen, as cells. Text is only ever text here: nothing is parsed as markup."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from pivitnet.text.columns import STAND_INS, clipped, glyphs, may_draw_wide, width, wrapped
from pivitnet.words import Language, Text


class Gesture(Enum):
    PRESS = auto()
    GRAB = auto()
    """A press that means all that is joined: the right button, or the second of a double click."""
    DRAG = auto()
    RELEASE = auto()

    @property
    def is_press(self) -> bool:
        return self in (Gesture.PRESS, Gesture.GRAB)


class Pointer(NamedTuple):
    gesture: Gesture
    row: int
    column: int


Character = tuple[str, str]
"""The names of some styles, and what fills one cell."""


def cells_of(text: str, style: str, room: int, unicode: bool) -> Sequence[Character]:
    """The cells of as much text as fits in `room`. An empty one follows a wide character."""
    return _cells_of(text, style, room, unicode, may_draw_wide())


@lru_cache(maxsize=4096)
def _cells_of(text: str, style: str, room: int, unicode: bool, _: bool) -> Sequence[Character]:
    """The last argument is only for the cache, since `glyphs` depends on it."""
    cells: list[Character] = []
    for glyph, columns in glyphs(clipped(text, room)):
        if unicode or glyph.isascii():
            cells += [(style, glyph), (style, "")][:columns]
        else:
            plain = unicodedata.normalize("NFKD", glyph.translate(STAND_INS))[0]
            cells += [(style, plain if plain.isascii() else "?")] * columns
    return cells


Span = tuple[str, Text]
"""The names of some styles, and text."""

LEAST_HEIGHT, LEAST_WIDTH = 20, 60


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        return self.top + self.height - 1

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    def inset(self, rows: int, columns: int) -> "Box":
        return Box(
            self.top + rows, self.left + columns, self.height - 2 * rows, self.width - 2 * columns
        )

    def split_rows(self, first: int) -> tuple["Box", "Box"]:
        rest = self._replace(top=self.top + first, height=self.height - first)
        return self._replace(height=first), rest

    def split_columns(self, first: int) -> tuple["Box", "Box"]:
        rest = self._replace(left=self.left + first, width=self.width - first)
        return self._replace(width=first), rest

    def centred(self, height: int, width: int) -> "Box":
        height, width = min(height, self.height), min(width, self.width)
        top, left = self.top + (self.height - height) // 2, self.left + (self.width - width) // 2
        return Box(top, left, height, width)

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right


class Canvas:
    """One frame: its cells, what a click on each does, and when it goes out of date.

    Pages draw a whole new one for every frame. Phrases are put into the viewer's language here, so
    nothing is worded before it is drawn.
    """

    def __init__(self, height: int, width: int, language: Language, unicode: bool = True) -> None:
        self.box, self.unicode = Box(0, 0, height, width), unicode
        self.say = language.say
        self.refresh_ms: int | None = None
        self.cells = [[("", " ")] * width for _ in range(height)]
        self._targets: list[tuple[Box, Callable[[Pointer], object]]] = []
        self._foot_rows = 2

    @property
    def body(self) -> Box:
        """The box between the header and the foot, which holds the keys and a message."""
        return Box(1, 0, self.box.height - 1 - self._foot_rows, self.box.width)

    def grow_foot(self, rows: int) -> Box:
        """Take rows from the bottom of the body, before it is drawn."""
        _, taken = self.body.split_rows(self.body.height - rows)
        self._foot_rows += rows
        return taken

    @property
    def is_too_small(self) -> bool:
        return self.box.height < LEAST_HEIGHT or self.box.width < LEAST_WIDTH

    @property
    def roomy(self) -> bool:
        return self.box.height >= 36 and self.box.width >= 124

    def write(
        self, row: int, column: int, text: Text, style: str = "", room: int | None = None
    ) -> int:
        """Draw as much as fits, and return the column after it."""
        most = self.box.width - column
        room = most if room is None else min(room, most)
        if room <= 0 or not self.box.holds(row, column):
            return column
        cells = cells_of(self.say(text), style, room, self.unicode)
        line, end = self.cells[row], column + len(cells)
        if cells and not line[column][1]:
            line[column - 1] = line[column - 1][0], " "
        if cells and end < len(line) and not line[end][1]:
            line[end] = line[end][0], " "
        line[column:end] = cells
        return end

    def spans(self, row: int, column: int, spans: Iterable[Span], room: int | None = None) -> int:
        end = self.box.width if room is None else column + room
        for style, text in spans:
            column = self.write(row, column, text, style, end - column)
        return column

    def width(self, text: Text) -> int:
        return width(self.say(text))

    def wrap(self, text: Text, columns: int) -> list[str]:
        return wrapped(self.say(text), columns)

    def lines(self, box: Box, lines: Iterable[Span]) -> None:
        """Write lines one below another, ending in an ellipsis if some do not fit."""
        for row, (style, text) in enumerate(lines):
            if row == box.height:
                self.write(box.bottom, box.right, "…" if row > 0 else "", style)
                return
            self.write(box.top + row, box.left, text, style, box.width)

    def paragraph(self, box: Box, text: Text, style: str = "") -> None:
        self.lines(box, [(style, line) for line in self.wrap(text, box.width)])

    def centre(self, row: int, box: Box, text: Text, style: str = "") -> None:
        said = self.say(text)
        self.write(row, box.left + max(0, box.width - width(said)) // 2, said, style, box.width)

    def fill(self, box: Box, style: str = "") -> None:
        for row in range(box.top, box.bottom + 1):
            self.write(row, box.left, " " * box.width, style)

    def frame(self, box: Box, title: Text = "", style: str = "border") -> Box:
        """Draw a border, and return what is inside it."""
        rule = "─" * (box.width - 2)
        self.write(box.top, box.left, f"┌{rule}┐", style)
        self.write(box.bottom, box.left, f"└{rule}┘", style)
        for row in range(box.top + 1, box.bottom):
            self.write(row, box.left, "│", style)
            self.write(row, box.right, "│", style)
        if title:
            fitted = clipped(self.say(title), box.width - 4)
            self.write(box.top, box.left + 1, f" {fitted} ", "title")
        return box.inset(1, 1)

    def footer(self, box: Box, text: Text, style: str) -> None:
        """A note on the bottom border of a frame."""
        note = f" {clipped(self.say(text), box.width - 4)} "
        self.write(box.bottom, box.right - width(note), note, style)

    def refresh_in(self, delay_ms: int) -> None:
        """Ask to be drawn again, because something on show depends on the time."""
        self.refresh_ms = min(delay_ms, self.refresh_ms or delay_ms)

    def on_pointer(self, box: Box, act: Callable[[Pointer], object]) -> None:
        """Call `act` with the row and column of a click in a box. A later box lies on top."""
        self._targets.append((box, act))

    def on_button(self, box: Box, act: Callable[[], object]) -> None:
        self.on_pointer(box, lambda pointer: pointer.gesture.is_press and act())

    def point(self, pointer: Pointer) -> None:
        gesture, row, column = pointer
        for box, act in reversed(self._targets):
            if box.holds(row, column):
                act(Pointer(gesture, row - box.top, column - box.left))
                return


def draw_banner(canvas: Canvas, text: Text) -> None:
    """Draw a notice in full, just above the message. Call it before the body is drawn."""
    rows = min(len(canvas.wrap(text, canvas.box.width - 2)), canvas.body.height // 3)
    fill_banner(canvas, canvas.grow_foot(rows), text)


def fill_banner(canvas: Canvas, box: Box, text: Text) -> None:
    canvas.fill(box, "chosen")
    canvas.paragraph(box.inset(0, 1), text, "chosen")
