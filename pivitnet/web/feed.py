"""The answer to a page's call: a short stream of events, each with what has changed in its view.

A page has one call open at a time. The first event comes at once. After that, a silence is broken
by a heartbeat, so the page notices a dead server without having to ask. The stream ends when the
page calls again, or after a few seconds, which is how the server notices a sleeping phone.
"""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from itertools import count

from ..clock import now_ms
from ..core.table.limits import BoundedDict
from . import limits
from .call import Call
from .views.voice import Json

HEARTBEAT = b":\n\n"

_VIEWS_KEPT = 4
"""A page that has missed more events than this is sent its whole view."""

Path = tuple[str | int, ...]


def changes(old: object, new: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """The parts to replace in one view, so as to make another."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        parts = [(key, old[key], new[key]) for key in new]
    elif isinstance(old, list) and isinstance(new, list) and _are_alike_records(old, new):
        parts = list(zip(count(), old, new, strict=False))
    else:
        yield path, new
        return
    for key, was, now in parts:
        if was != now:
            yield from changes(was, now, (*path, key))


def _are_alike_records(old: list[object], new: list[object]) -> bool:
    return len(old) == len(new) and all(isinstance(item, dict) for item in new)


class Feed:
    """Remembers the last few views that one page was sent. Its owner says when to look again."""

    def __init__(self) -> None:
        self._names = (f"{prefix}{n:x}" for prefix in [secrets.token_urlsafe(4)] for n in count())
        self._sent = BoundedDict[str, Json](_VIEWS_KEPT)
        self._newest_call = 0
        self._changed = asyncio.Event()

    def look_again(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def events(
        self, call: Call, view: Callable[[], Json], timer: Callable[[], object]
    ) -> AsyncIterator[bytes]:
        """The clocks go apart from the view, which would otherwise never be the same twice."""
        self._newest_call = max(self._newest_call, call.number)
        self.look_again()
        seen, due_ms, until_ms, is_first = call.seen, 0, now_ms() + limits.CALL_MS, True
        while is_first or call.number == self._newest_call:
            news, at_ms = self._changed, now_ms()
            if changed := list(changes(self._sent.get(seen), newest := view())):
                self._sent[seen := next(self._names)] = newest
            if changed or is_first:
                event = {"now": at_ms, "seen": seen, "timer": timer(), "changes": changed}
                yield f"data:{json.dumps(event, separators=(',', ':'))}\n\n".encode()
            elif at_ms >= due_ms:
                yield HEARTBEAT
            if changed or at_ms >= due_ms:
                due_ms, is_first = at_ms + limits.HEARTBEAT_MS, False
                if at_ms >= until_ms:
                    return
            with suppress(TimeoutError):
                async with asyncio.timeout((due_ms - now_ms()) / 1000):
                    await news.wait()
