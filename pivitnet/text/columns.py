"""Text in aligned columns, whatever the width of its characters.

In Chinese, Japanese and Korean locales some terminals draw the characters of *ambiguous* width,
such as ─, é and Я, in two cells, and others in one. Inside `ambiguous_width`, text is measured so
that it fits on both: a symbol gives way to ASCII, an accent is parted from its letter, and whatever
is left gets two cells.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import filterfalse

import wcwidth

STAND_INS = str.maketrans("┌┐└┘─│·×○█▀▄▌░●▲■♦★♥►…←→↑↓›–⌫¿¡", "++++-|.x.#', -@^#%+&>~<>^v>-<  ")
"""Each symbol that screens are drawn with has a stand-in in ASCII."""

_LONGEST_GLYPH = 8
"""A cell keeps at most this many characters, so that accents cannot be piled up without end."""

_may_draw_wide = ContextVar("may_draw_wide", default=False)
may_draw_wide = _may_draw_wide.get


@contextmanager
def ambiguous_width(may_be_wide: bool) -> Iterator[None]:
    """Set how text is measured for one frame, since each viewer has a terminal of their own."""
    token = _may_draw_wide.set(may_be_wide)
    try:
        yield
    finally:
        _may_draw_wide.reset(token)


def is_ambiguous(glyph: str) -> bool:
    return unicodedata.east_asian_width(glyph[0]) == "A"


def glyphs(text: str) -> Sequence[tuple[str, int]]:
    """What takes up each cell, and whether one column or two.

    Joiners, variation selectors and skin tones are dropped: terminals disagree about their width.
    """
    return _unambiguous_glyphs(text) if may_draw_wide() else _glyphs(text)


@lru_cache(maxsize=1024)
def _unambiguous_glyphs(text: str) -> Sequence[tuple[str, int]]:
    return [_unambiguous(*found) if is_ambiguous(found[0]) else found for found in _glyphs(text)]


def _unambiguous(glyph: str, columns: int) -> tuple[str, int]:
    narrow = unicodedata.normalize("NFD", glyph.translate(STAND_INS))
    return (glyph, 2) if is_ambiguous(narrow) else (narrow, columns)


@lru_cache(maxsize=1024)
def _glyphs(text: str) -> Sequence[tuple[str, int]]:
    graphemes = wcwidth.iter_graphemes("".join(filterfalse(_is_disputed, text)))
    measured = ((each[:_LONGEST_GLYPH], min(2, wcwidth.width(each))) for each in graphemes)
    return [(glyph, columns) for glyph, columns in measured if columns]


def _is_disputed(character: str) -> bool:
    return (
        unicodedata.category(character) == "Cf"
        or wcwidth.wcwidth(character) < 0
        or "\ufe00" <= character <= "\ufe0f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
    )


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(columns for _, columns in glyphs(text))


def clipped(text: str, columns: int) -> str:
    """The text or, if it is too wide, as much as fits before an ellipsis."""
    if width(text) <= columns:
        return text
    drawn, end = _as_drawn(text), max(0, columns - 1)
    return wcwidth.clip(drawn, 0, end, fillchar="", ambiguous_width=_ambiguous_columns()) + "…"


def padded(text: str, columns: int) -> str:
    text = clipped(text, columns)
    return text + " " * (columns - width(text))


def wrapped(text: str, columns: int) -> list[str]:
    """Lines that fit. They break at a space, and within a word only if it is too long for one."""
    return [line for paragraph in text.splitlines() for line in _lines_of(paragraph, columns)]


def _lines_of(paragraph: str, columns: int) -> list[str]:
    if width(paragraph) <= columns:
        return [paragraph]
    return wcwidth.wrap(
        _as_drawn(paragraph),
        max(1, columns),
        ambiguous_width=_ambiguous_columns(),
        line_break="ascii",  # An address stays whole, and so does an option.
        break_on_hyphens=False,
    )


def _as_drawn(text: str) -> str:
    return "".join(glyph for glyph, _ in glyphs(text))


def _ambiguous_columns() -> int:
    return 2 if may_draw_wide() else 1


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]
