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

from wcwidth import wcwidth

STAND_INS = str.maketrans("┌┐└┘─│·×○█▀▄▌░●▲■♦★♥►…←→↑↓›–⌫¿¡", "++++-|.x.#', -@^#%+&>~<>^v>-<  ")
"""In ASCII, for each symbol that screens are drawn with."""

_may_draw_wide = ContextVar("may_draw_wide", default=False)
may_draw_wide = _may_draw_wide.get


@contextmanager
def ambiguous_width(may_be_wide: bool) -> Iterator[None]:
    """For the drawing of one frame, since each viewer has a terminal of their own."""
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
    found: list[tuple[str, int]] = []
    for character in text:
        if " " <= character <= "~":
            found.append((character, 1))
        elif _is_disputed(character):
            continue
        elif (width := wcwidth(character)) > 0:
            found.append((character, width))
        elif width == 0 and found and len(found[-1][0]) < 3:
            found[-1] = found[-1][0] + character, found[-1][1]
    return found


def _is_disputed(character: str) -> bool:
    return (
        unicodedata.category(character) == "Cf"
        or "\ufe00" <= character <= "\ufe0f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
    )


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(columns for _, columns in glyphs(text))


def clipped(text: str, columns: int) -> str:
    """The text or, if it is too wide, as much as fits before an ellipsis."""
    if width(text) <= columns:
        return text
    kept, used = "", 1
    for glyph, glyph_width in glyphs(text):
        if (used := used + glyph_width) > columns:
            break
        kept += glyph
    return kept + "…"


def padded(text: str, columns: int) -> str:
    text = clipped(text, columns)
    return text + " " * (columns - width(text))


def wrapped(text: str, columns: int) -> list[str]:
    """Lines that fit. They break at a space, and within a word only if it is too long for one."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        rest = paragraph
        while width(rest) > columns:
            line = _start_of(rest, columns)
            if not rest[len(line) :].startswith(" ") and " " in line.strip():
                line = line[: line.rindex(" ")]
            lines.append(line.rstrip())
            rest = rest[len(line) :].lstrip(" ")
        if rest or not paragraph:
            lines.append(rest)
    return lines


def _start_of(text: str, columns: int) -> str:
    """As much as fits, and at least one character."""
    used = 0
    for index, character in enumerate(text):
        if (used := used + width(character)) > columns:
            return text[: max(1, index)]
    return text


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]
