"""Standard output and standard error, made safe against readers that stall or go away."""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from pivitnet.text import errors
from pivitnet.words import ReasonError, Text, system_cause

LAST_WRITE_S = 1.0
"""How long a program that has to stop waits for a reader."""

_BACKLOG_BYTES = 1 << 20
_ERRORS_EVERY_S = 0.05
"""A busy host's log costs less in batches."""
_NOT_READY_S = 0.01


class OutputFailed(ReasonError):
    """Output could not be written. It is no `OSError`, lest it pass for a file's or socket's."""

    def __init__(self, cause: Text, *, has_reader_left: bool = False) -> None:
        super().__init__(errors.CANNOT_PRINT(cause=cause))
        self.has_reader_left = has_reader_left


class Checked(io.RawIOBase):
    """Writes everything to a standard stream, or raises `OutputFailed` once and then discards.

    It goes beneath the stream's buffer. A thread that was stuck in there would hold the buffer's
    lock, and Python would abort on the way out.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer) if stream else None
        self._has_failed = False

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        return int(self._raw.fileno()) if self._raw else super().fileno()

    def write(self, data: Any) -> int:
        if not self._has_failed:
            try:
                self._write_all(memoryview(data))
            except OutputFailed:
                self._has_failed = True
                raise
        return len(data)

    def _write_all(self, rest: memoryview) -> None:
        if self._raw is None:
            raise OutputFailed(errors.OUTPUT_CLOSED)
        try:
            while rest:
                if written := self._raw.write(rest):
                    rest = rest[written:]
                else:  # Whoever started us made the stream non-blocking.
                    time.sleep(_NOT_READY_S)
        except OSError as error:
            has_left = isinstance(error, BrokenPipeError)
            raise OutputFailed(system_cause(error), has_reader_left=has_left) from None


class Background(Checked):
    """A stream whose `write` never waits: a thread does the writing.

    It keeps all that it is given, so a caller who could go on for ever must heed `is_full`.
    `on_change` is called, on that thread, after each batch has been written or has failed.
    """

    def __init__(self, stream: TextIO | None, pause_s: float = 0) -> None:
        super().__init__(stream)
        self.failure: OutputFailed | None = None
        self.on_change: Callable[[], object] = lambda: None
        self.backlog_bytes = 0
        self._waiting: list[bytes] = []
        self._pause_s = pause_s
        self._changed, self._is_ending = threading.Condition(), threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def is_full(self) -> bool:
        return self.backlog_bytes >= _BACKLOG_BYTES

    def write(self, data: Any) -> int:
        with self._changed:
            if not self._waiting:
                self._changed.notify()
            self._waiting.append(bytes(data))
            self.backlog_bytes += len(data)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
        return len(data)

    def finish(self, patience_s: float) -> None:
        with self._changed:
            self._is_ending.set()
            self._changed.notify()
        if self._thread:
            self._thread.join(patience_s)

    def _run(self) -> None:
        while batch := self._next_batch():
            try:
                super().write(batch)
            except OutputFailed as failure:
                self.failure = failure
            with self._changed:
                self.backlog_bytes -= len(batch)
            self.on_change()
            self._is_ending.wait(self._pause_s)

    def _next_batch(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: any(self._waiting) or self._is_ending.is_set())
            batch, self._waiting = b"".join(self._waiting), []
        return batch


class Lossy(Background):
    """A stream for messages and logs, which drops lines while it is full and then says how many."""

    def __init__(self, stream: TextIO | None, pause_s: float) -> None:
        super().__init__(stream, pause_s)
        self.line_for: Callable[[Text], str] = lambda text: f"pivit: {text}\n"
        """How it says so."""
        self._dropped = 0

    def write(self, data: Any) -> int:
        if self.is_full:
            self._dropped += bytes(data).count(b"\n")
            return len(data)
        self._report_dropped()
        return super().write(data)

    def finish(self, patience_s: float) -> None:
        self._report_dropped()
        super().finish(patience_s)

    def _report_dropped(self) -> None:
        if count := self._dropped:
            self._dropped = 0
            super().write(self.line_for(errors.LINES_DROPPED(count=count)).encode())


def as_text(raw: Checked, like: TextIO | None, *, by_line: bool = True) -> TextIO:
    encoding = like.encoding if like else "utf-8"
    stream: Any = raw  # A text stream needs no buffer beneath it, if every write is whole.
    return io.TextIOWrapper(stream, encoding, "backslashreplace", line_buffering=by_line)


@contextmanager
def errors_in_background() -> Iterator[None]:
    """Nothing that is written to `sys.stderr` can wait or fail."""
    background = Lossy(sys.stderr, _ERRORS_EVERY_S)
    with redirect_stderr(as_text(background, sys.stderr)) as stream:
        try:
            yield
        finally:
            stream.flush()
            background.finish(LAST_WRITE_S)


@contextmanager
def checked_output() -> Iterator[None]:
    """Trouble with `sys.stdout` raises `OutputFailed`, at the latest on the way out of here."""
    # The screen needs the terminal's own stream, and text that stays in memory cannot fail.
    if sys.stdout and (sys.stdout.isatty() or isinstance(sys.stdout, io.StringIO)):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        yield
        return
    with redirect_stdout(as_text(Checked(sys.stdout), sys.stdout, by_line=False)) as stream:
        try:
            yield
        finally:
            stream.flush()
