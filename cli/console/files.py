"""Files that a person names. Text is read in whatever encoding their editor chose."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import charset_normalizer

from pivitnet.storage.replacing import replacing
from pivitnet.text import errors
from pivitnet.words import BadInput, UsageError, Why, system_cause

LARGEST_BYTES = 1_000_000

_T = TypeVar("_T")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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
    if text is None or data.startswith(_NOT_TEXT) or "\0" in text:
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


def _decoded(data: bytes) -> str | None:
    """The library's favourite is what looks most like prose, which garbles a password like `aÑo`.

    So UTF-8 and then Windows' code page come first, unless they leave zero bytes in the text.
    """
    found = charset_normalizer.from_bytes(data, threshold=1, cp_isolation=_ENCODINGS)
    ranked = sorted(
        found, key=lambda m: ("\0" in str(m), m.encoding != "utf_8", m.encoding != "cp1252")
    )
    return str(ranked[0]) if ranked else None


def to_write(name: str) -> Path:
    if name.endswith(("/", os.sep)):  # `Path` drops that, and would make it a file's name.
        raise UsageError(errors.CANNOT_WRITE(file=name, cause=Why.TARGET_IS_NO_FILE()))
    return Path(name)


def write(target: Path, contents: bytes) -> None:
    """The file appears whole, or stays as it was."""
    try:
        with replacing(target) as partial:
            partial.write_bytes(contents)
    except OSError as error:
        raise UsageError(errors.CANNOT_WRITE(file=str(target), cause=system_cause(error))) from None
