"""Requests on standard input, a JSON object a line, and their replies."""

import asyncio
import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from pivitnet.core.table import limits
from pivitnet.core.table.value import Outcome
from pivitnet.game.rules import Error
from pivitnet.text import errors
from pivitnet.words import BadInput, Why

from ..console.output import emit

_READ_AHEAD = 1_000


class RequestReader:
    """A thread reads, since Windows cannot poll its input. `take` gets None at the end of it."""

    def __init__(self, take: Callable[[bytes | None], object]) -> None:
        self._take, self._room = take, threading.Semaphore(_READ_AHEAD)

    def start(self) -> None:
        threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    def note_one_done(self) -> None:
        """Let one more line be read, since input is read only so far ahead."""
        self._room.release()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            for text in _input_lines():
                if text.strip():
                    self._room.acquire()
                    loop.call_soon_threadsafe(self._take, text)
            loop.call_soon_threadsafe(self._take, None)


def read_request(text: bytes, example: str) -> tuple[str, dict[str, object]]:
    """Return a request's `do`, and the whole request. Raises one of `NOT_A_REQUEST`."""
    if len(text) > limits.MESSAGE_BYTES:
        raise BadInput(errors.LINE_TOO_LONG(most=limits.MESSAGE_BYTES))
    request = json.loads(text)
    if not isinstance(request, dict) or not isinstance(request.get("do"), str):
        raise BadInput(errors.NOT_AN_OBJECT(example=json.dumps({"do": example})))
    return request["do"], request


NOT_A_REQUEST = ValueError, RecursionError


def refusal_of(error: Exception) -> Outcome:
    return Outcome.refusal(Error.BAD_REQUEST, Why.NOT_A_REQUEST(cause=str(error)))


def emit_reply(do: str | None, outcome: Outcome) -> None:
    reply: dict[str, object] = {"type": "reply", "do": do, "ok": outcome.error is None}
    if outcome.error:
        reply |= {"error": outcome.error, "message": outcome.message}
    elif outcome.stick is not None:
        reply["stick"] = outcome.stick
    emit(reply)


def _input_lines() -> Iterator[bytes]:
    """Yield standard input's lines, cut at the limit. A thread in `sys.stdin` aborts at exit."""
    partial = b""
    with suppress(OSError):
        # If it was closed from the start, its number now belongs to some other file.
        while sys.stdin and (chunk := os.read(0, 1 << 16)):
            *whole, partial = (partial + chunk).split(b"\n")
            partial = partial[: limits.MESSAGE_BYTES + 1]
            yield from whole
    yield partial
