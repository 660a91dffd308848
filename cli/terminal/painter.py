"""Writes to a terminal what differs between one canvas and the next."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, zip_longest

from prompt_toolkit.output import Output
from prompt_toolkit.styles import Attrs

from pivitnet.text.columns import is_ambiguous

from .draw.canvas import Character
from .theme import Theme, class_of

_Row = Sequence[Character]


class Painter:
    """prompt_toolkit's renderer looks at every cell of every frame, which at 200 × 50 takes most of
    the time from a key to its frame. This skips a row that is the same in one comparison.

    It begins and ends a frame with the cursor at the top left, where that renderer believes it is.
    """

    def __init__(self, output: Output, theme: Theme) -> None:
        self._output, self._theme, self._style = output, theme, theme.style
        self._shown: Sequence[_Row] = ()
        self._attributes = cache(self._attributes_of)

    def forget(self) -> None:
        """Forget the last frame, since the screen has been erased."""
        self._shown = ()

    def paint(self, rows: Sequence[_Row]) -> None:
        output, at = self._output, 0
        for number, (row, was) in enumerate(zip_longest(rows, self._shown[: len(rows)])):
            if row != was:
                output.cursor_down(number - at)
                self._paint_row(row, *_changed_columns(row, was))
                at = number
        output.reset_attributes()
        output.write("\r")
        output.cursor_up(at)
        self._shown = rows

    def _paint_row(self, row: _Row, start: int, end: int) -> None:
        output = self._output
        self._go_to(start)
        for style, run in groupby(range(start, end), lambda column: row[column][0]):
            output.set_attributes(self._attributes(style), self._theme.depth)
            if self._theme.may_draw_wide:
                for column in run:
                    self._write_pinned(row[column][1], column)
            else:
                output.write("".join([row[column][1] for column in run]))

    def _write_pinned(self, glyph: str, column: int) -> None:
        """Write a glyph. One of ambiguous width gets two cells, however wide it is drawn."""
        if glyph and is_ambiguous(glyph):
            self._output.write("  ")
            self._go_to(column)
            self._output.write(glyph)
            self._go_to(column + 2)
        else:
            self._output.write(glyph)

    def _go_to(self, column: int) -> None:
        self._output.write("\r")
        self._output.cursor_forward(column)

    def _attributes_of(self, style: str) -> Attrs:
        classes = ",".join(map(class_of, ["page", *style.split()]))
        return self._style.get_attrs_for_style_str(f"class:{classes}")


def _changed_columns(row: _Row, was: _Row | None) -> tuple[int, int]:
    """The span of columns in which two rows differ, with no wide character cut in two."""
    if was is None or len(was) != len(row):
        return 0, len(row)
    changed = [column for column, cell in enumerate(row) if cell != was[column]]
    start = changed[0]
    return start - (not row[start][1]), changed[-1] + 1
