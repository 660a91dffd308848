"""A headless host's log: a line an event, on standard error."""

import asyncio
import json
import sys
import time
from collections.abc import Iterable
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


class TextFormat:
    def body(self, entry: LogEntry) -> str:
        return plain(ENGLISH.say(entry.text))

    def lines(self, bodies: Iterable[str], table: str | None) -> str:
        stamp = _local_time(int(time.time()))
        head = f"{stamp} [{table}]" if table else stamp
        return "".join([f"{head} {body}\n" for body in bodies])


class JsonFormat:
    def body(self, entry: LogEntry) -> str:
        """An object without its braces."""
        message = ENGLISH.say(entry.text)
        return json.dumps({"event": entry.event, **entry.fields, "message": message})[1:-1]

    def lines(self, bodies: Iterable[str], table: str | None) -> str:
        second, ms = divmod(time.time_ns() // 1_000_000, 1000)
        where = f'"table": {json.dumps(table)}, ' if table else ""
        head = f'"time": "{_utc_time(second)}.{ms:03}Z", {where}'
        return "".join([f"{{{head}{body}}}\n" for body in bodies])


class Log:
    """Always English and UTF-8. It goes to standard error, which must never block."""

    def __init__(self, addresses: Addresses, *, as_json: bool = False) -> None:
        self._addresses, self._format = addresses, JsonFormat() if as_json else TextFormat()
        self._stream = sys.stderr.buffer
        # Most lines come again in every game, and finding one is cheaper than wording it.
        self._body_of = lru_cache(maxsize=4096, typed=True)(self._word)
        self._turned_away: set[Key] = set()
        self._refusals = 0
        self._refusals_timer: asyncio.TimerHandle | None = None

    def line_about_dropped_lines(self, text: Text) -> str:
        return self._line(LogEntry("dropped", text))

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
        bodies = []
        for happening in changes(before, table):
            if type(happening) is SeatChanged and happening.change is SeatChange.JOINED:
                bodies.append(self._format.body(self._joining(happening, table)))
            else:
                bodies.append(self._body_of(happening))
        if bodies:
            self._stream.write(self._format.lines(bodies, table.name).encode())

    def _joining(self, joined: SeatChanged, table: Table) -> LogEntry:
        """A bot that was added in the lobby has no address."""
        key = next(seat.key for seat in table.seats if seat.name == joined.name)
        ip = self._addresses.ip_of(key)
        return entries.of_joining(joined.name, ip) if ip else entries.of_happening(joined)

    def _word(self, happening: Happening) -> str:
        return self._format.body(entries.of_happening(happening))

    def _line(self, entry: LogEntry, table: str | None = None) -> str:
        return self._format.lines([self._format.body(entry)], table)


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(second))


@lru_cache(maxsize=1)
def _utc_time(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))
