"""A headless host's log: a line an event, on standard error."""

import asyncio
import json
import sys
import time
from datetime import UTC, datetime
from functools import lru_cache

from ..core.protocol.outbox import Event, Hosted, Notice, TurnedAway
from ..core.table.links import Key
from ..core.table.player_text import plain
from ..core.table.value import Table
from ..play.happenings import Happening, SeatChange, SeatChanged, changes
from ..runtime.guests import Visit, WrongPassword
from ..words import ENGLISH, Text
from . import entries
from .addresses import Addresses
from .entries import LogEntry

_REFUSALS_EVERY_S = 10
"""A client with a wrong password may dial again and again."""
_TURNED_AWAY_EVERY_S = 60
"""A banned script may ask for a seat again and again."""


def _text_line(entry: LogEntry, table: str | None) -> str:
    stamp = _local_time(int(time.time()))
    head = f"{stamp} [{table}]" if table else stamp
    return f"{head} {plain(ENGLISH.say(entry.text))}\n"


def _json_line(entry: LogEntry, table: str | None) -> str:
    stamp = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    where = {"table": table} if table else {}
    what = {"event": entry.event, **entry.fields, "message": ENGLISH.say(entry.text)}
    return json.dumps({"time": stamp, **where, **what}) + "\n"


class Log:
    """The log is always English and UTF-8. It goes to standard error, which must never block."""

    def __init__(self, addresses: Addresses, *, as_json: bool = False) -> None:
        self._addresses, self._line = addresses, _json_line if as_json else _text_line
        self._stream = sys.stderr.buffer
        self._turned_away: set[Key] = set()
        self._refusals = 0
        self._refusals_timer: asyncio.TimerHandle | None = None

    def line_about_dropped_lines(self, text: Text) -> str:
        return self._line(LogEntry("dropped", text), None)

    def add(self, entry: LogEntry, table: str | None = None) -> None:
        self._stream.write(self._line(entry, table).encode())

    def note(self, text: Text) -> None:
        self.add(LogEntry("notice", text))

    def on_event(self, event: Event) -> None:
        if isinstance(event, Hosted):
            self._add_changes(event.before, event.table)
        elif isinstance(event, Notice):
            self.note(event.text)
        elif isinstance(event, TurnedAway) and event.key not in self._turned_away:
            self._turned_away.add(event.key)
            loop = asyncio.get_running_loop()
            loop.call_later(_TURNED_AWAY_EVERY_S, self._turned_away.discard, event.key)
            self.add(entries.of_turning_away(event, self._addresses.ip_of(event.key)))

    def on_guest(self, report: Visit | WrongPassword) -> None:
        if isinstance(report, Visit):
            self.add(entries.of_visit(report))
        else:
            self.add(entries.of_wrong_password(report))

    def on_refused_connection(self) -> None:
        """The first is logged at once, and those that follow it are counted."""
        self._refusals += 1
        if self._refusals_timer is None:
            self._add_refusals()

    def _add_refusals(self) -> None:
        count, self._refusals, self._refusals_timer = self._refusals, 0, None
        if count:
            self.add(entries.of_refused_connections(count))
            loop = asyncio.get_running_loop()
            self._refusals_timer = loop.call_later(_REFUSALS_EVERY_S, self._add_refusals)

    def _add_changes(self, before: Table | None, table: Table) -> None:
        lines = []
        for happening in changes(before, table):
            if type(happening) is SeatChanged and happening.change is SeatChange.JOINED:
                lines.append(self._line(self._joining(happening, table), table.name))
            else:
                lines.append(self._line(_worded(happening), table.name))
        if lines:
            self._stream.write("".join(lines).encode())

    def _joining(self, joined: SeatChanged, table: Table) -> LogEntry:
        """A bot that was added in the lobby has no address."""
        key = next(seat.key for seat in table.seats if seat.name == joined.name)
        ip = self._addresses.ip_of(key)
        return entries.of_joining(joined.name, ip) if ip else entries.of_happening(joined)


@lru_cache(maxsize=4096, typed=True)
def _worded(happening: Happening) -> LogEntry:
    """Most lines come again in every game, and finding one is cheaper than wording it."""
    entry = entries.of_happening(happening)
    return entry._replace(text=ENGLISH.say(entry.text))


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))
