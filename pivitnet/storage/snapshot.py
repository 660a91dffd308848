"""Reading a database that SQLite will not open, without a lock and without writing a byte.

To read a file in WAL mode, SQLite must lock it and make an index beside it. A full or read-only
disk, or another program's lock, prevents that. So this applies the write-ahead log to the file's
bytes in memory. https://sqlite.org/fileformat.html describes both.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

_LOG_HEADER = struct.Struct(">4I8s2I")
_FRAME_HEADER = struct.Struct(">2I8s2I")
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}
"""The byte order of a log's checksums, by its magic number."""
_JOURNAL_MODE = slice(18, 20)
_TRIES = 5

_Checksum = tuple[int, int]


def snapshot(path: Path) -> bytes:
    """The database as of its last commit, for `sqlite3.Connection.deserialize`.

    Closing the file drops this process's POSIX locks on it, so close its connections first.
    """
    for _ in range(_TRIES):
        changed_ns = path.stat().st_mtime_ns
        image, log = bytearray(path.read_bytes()), _log_of(path)
        if path.stat().st_mtime_ns == changed_ns:  # Otherwise a checkpoint came in between.
            break
    for size, pages in _commits(log):
        del image[size:]
        image.extend(bytes(size - len(image)))
        for start, page in pages.items():
            if start < size:
                image[start : start + len(page)] = page
    if image:
        image[_JOURNAL_MODE] = b"\1\1"  # A database in memory cannot be in WAL mode.
    return bytes(image)


def _log_of(path: Path) -> bytes:
    try:
        return path.with_name(f"{path.name}-wal").read_bytes()
    except FileNotFoundError:
        return b""


def _commits(log: bytes) -> Iterator[tuple[int, dict[int, bytes]]]:
    """Yield the database's size after each whole transaction, and its pages by their offsets."""
    if len(log) < _LOG_HEADER.size:
        return
    magic, _, page_size, _, salt, *expected = _LOG_HEADER.unpack_from(log)
    order = _BYTE_ORDERS.get(magic)
    if not order or (checksum := _summed(log[:24], order, (0, 0))) != tuple(expected):
        return
    pages, frame_size = {}, _FRAME_HEADER.size + page_size
    for start in range(_LOG_HEADER.size, len(log) - frame_size + 1, frame_size):
        number, page_count, frame_salt, *expected = _FRAME_HEADER.unpack_from(log, start)
        page = log[start + _FRAME_HEADER.size : start + frame_size]
        checksum = _summed(log[start : start + 8] + page, order, checksum)
        if frame_salt != salt or checksum != tuple(expected):
            return  # The rest was cut short, or is left over from before a checkpoint.
        pages[(number - 1) * page_size] = page
        if page_count:
            yield page_count * page_size, pages
            pages = {}


def _summed(data: bytes, order: str, checksum: _Checksum) -> _Checksum:
    first, second = checksum
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
