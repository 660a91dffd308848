"""Files that a person names. Text is read in whatever encoding their editor chose."""

import codecs
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pivitnet.text import errors
from pivitnet.words import BadInput, UsageError, Why, system_cause

LARGEST_BYTES = 1_000_000

_T = TypeVar("_T")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


def read(name: str, parse: Callable[[str], _T]) -> _T:
    """Parse a file, or for `-` standard input."""
    label = errors.STANDARD_INPUT if name == "-" else name
    try:
        data = _bytes_of(name)
    except OSError as error:
        raise UsageError(errors.CANNOT_READ(file=label, cause=system_cause(error))) from None
    if len(data) > LARGEST_BYTES:
        raise UsageError(errors.FILE_TOO_LARGE(file=label))
    text = _decoded(data)
    if data.startswith(_NOT_TEXT) or "\0" in text:
        raise UsageError(errors.NOT_PLAIN_TEXT(file=label))
    try:
        return parse(text)
    except BadInput as error:
        raise UsageError(errors.IN_FILE(file=label, cause=error.reason)) from None


def _bytes_of(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(LARGEST_BYTES + 1) if sys.stdin else b""
    with Path(name).open("rb") as file:
        return file.read(LARGEST_BYTES + 1)


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if 4 * data.count(0) > len(data):  # Tiles are ASCII, so in UTF-16 every other byte is zero.
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Windows code pages differ only in letters, which stand only in titles and comments.
        return data.decode("cp1252", errors="replace")


def to_write(name: str) -> Path:
    if name.endswith(("/", os.sep)):  # `Path` drops that, and would make it a file's name.
        raise UsageError(errors.CANNOT_WRITE(file=name, cause=Why.TARGET_IS_NO_FILE()))
    return Path(name)
