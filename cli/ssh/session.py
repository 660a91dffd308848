"""One guest's screen, drawn down an ssh channel."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from pivitnet.core.roles.guest import Guest
from pivitnet.core.roles.seeker import Plan
from pivitnet.core.roles.server import Server
from pivitnet.core.table.value import Way
from pivitnet.game.rules import Refused
from pivitnet.net.keys import KeyPair, party_tag
from pivitnet.net.throttle import Allowance
from pivitnet.runtime import launch
from pivitnet.runtime.guests import Visit, WrongPassword
from pivitnet.storage.database import Database
from pivitnet.storage.identity import first_counter, guest_keys
from pivitnet.storage.store import Store
from pivitnet.text import guests as words
from pivitnet.text import languages
from pivitnet.words import Text, Why

from ..console.output import BAD_USAGE, NEGATIVE, SUCCESS, own_language
from ..terminal.application import Terminal
from ..terminal.flows.joining import Joined, join_and_play, surroundings_of
from ..terminal.flows.welcome import recall_guest
from ..terminal.theme import theme_for
from .keyboard import GuestKeyboard

MOST_GUESTS = 64

_LARGEST = Size(rows=200, columns=500)
_KEYS_A_SECOND = 2_048
"""The guest's screen shares the host's loop, so a flood of keys is dropped."""
_UNREAD_BYTES = 1 << 20
_COLLECTIONS, _COLLECT_S = 4, 2.0


@dataclass
class SshGuests:
    """What the guests of one server share."""

    server: Callable[[], Server]
    party: KeyPair
    database: Database
    report: Callable[[Visit | WrongPassword], None]
    guests: set["GuestSession"] = field(default_factory=set)
    _collection: asyncio.TimerHandle | None = None
    _collections_left: int = 0

    def collect_soon(self) -> None:
        """Free the screen of a guest who has gone.

        A screen is full of reference cycles, and Python's own full collections are so rare that
        hundreds would pile up between them. One collection is not enough, because the loop holds a
        cancelled timer, and through its context the screen, until that timer would have been due.
        """
        self._collections_left = _COLLECTIONS
        if not self._collection:
            self._collect_later()

    def _collect_later(self) -> None:
        loop = asyncio.get_running_loop()
        self._collection = loop.call_later(_COLLECT_S, self._collect, context=Context())

    def _collect(self) -> None:
        gc.collect()
        self._collection, self._collections_left = None, self._collections_left - 1
        if self._collections_left:
            self._collect_later()

    async def close(self) -> None:
        await asyncio.gather(*[guest.stop(Why.SERVER_STOPPED()) for guest in self.guests])


class GuestSession(asyncssh.SSHServerSession[bytes]):
    """Runs a `Terminal` and a `Guest` for one guest, in the process that serves them.

    The guest's keys go to prompt_toolkit, which writes its frames to this object as to a file.
    The player joins over loopback like any other, and keeps its seat if the line drops.
    """

    encoding = "utf-8"

    def __init__(
        self, context: SshGuests, name: str, ip: str, credential: bytes, is_proved: bool
    ) -> None:
        self.who = f"{name}\tssh {sha256(credential).hexdigest()}"
        """No player's own name can hold a tab, so a guest can never be taken for one."""
        self._context, self._name, self._ip, self._is_proved = context, name, ip, is_proved
        self._number = self._slot = 0
        """The lowest that was free among all the guests, and among those with the same `who`."""
        self._keyboard: GuestKeyboard | None = None
        self._terminal: Terminal | None = None
        self._task: asyncio.Task[None] | None = None
        self._keys = Allowance(_KEYS_A_SECOND, 1, time.monotonic())
        self._language = own_language()
        self._farewell: Text = ""
        """Why the game has ended, unless it was the guest who left."""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._task is None

    def session_started(self) -> None:
        self._language = languages.of_environment(self._channel.get_environment()) or self._language
        if self._channel.get_terminal_type() is None:
            self._channel.write_stderr(f"{self._language.say(words.NEEDS_A_TERMINAL)}\r\n".encode())
            self._channel.exit(BAD_USAGE)
        else:
            self._task = asyncio.create_task(self._serve())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._keyboard and self._keys.spend(time.monotonic(), len(data)):
            self._keyboard.feed(data)
        elif self._keyboard:
            self._keyboard.skip(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.repaint()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._terminal:
            self._terminal.stop()
        elif self._task:
            self._task.cancel()

    @property
    def is_playing(self) -> bool:
        return self in self._context.guests

    async def stop(self, why: Text) -> None:
        self._farewell = why
        self.connection_lost(None)
        if self._task:
            await asyncio.wait([self._task])

    # prompt_toolkit's output writes here, as to a file.

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.replace("\n", "\r\n").encode(errors="replace"))
        if self._channel.get_write_buffer_size() > _UNREAD_BYTES:
            self._channel.abort()

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True

    async def _serve(self) -> None:
        context = self._context
        # A proved key takes over from its own earlier connection, which may have died unnoticed.
        for other in list(context.guests):
            if other.who == self.who and self._is_proved:
                await other.stop(Why.PLAYED_ELSEWHERE())
        if len(context.guests) >= MOST_GUESTS:
            self._end(words.TOO_MANY(most=MOST_GUESTS))
            return
        self._number = _lowest_free({guest._number for guest in context.guests})
        self._slot = _lowest_free({g._slot for g in context.guests if g.who == self.who})
        context.guests.add(self)
        visit = Visit(Way.SSH, self._name, self._ip, self._own_keys().key)
        context.report(visit)
        try:
            await self._play()
        except Refused as refusal:
            self._farewell = refusal.reason
        finally:
            context.guests.remove(self)
            context.report(visit._replace(has_ended=True))
            self._end(self._farewell)

    def _end(self, why: Text) -> None:
        if why:
            self.write(f"{self._language.say(why)}\n")
        self._channel.exit(NEGATIVE if why else SUCCESS)

    async def _play(self) -> None:
        context, term = self._context, self._channel.get_terminal_type() or ""
        display = Vt100_Output(cast(TextIO, self), self._size, term, enable_cpr=False)
        theme = theme_for({**self._channel.get_environment(), "TERM": term}, self.encoding)
        keyboard = self._keyboard = GuestKeyboard(self._number)
        with create_app_session(keyboard, display):
            terminal = self._terminal = Terminal(theme, self._language, keyboard, display)
            recall_guest(terminal, context.database, self.who)
            plan = Plan(terminal.preferences.name_in_use(self._name), guest=Way.SSH)
            try:
                await terminal.run(join_and_play(terminal, self._join, plan, context.party))
            finally:
                self._keyboard, self._language = None, terminal.language

    @asynccontextmanager
    async def _join(self, plan: Plan) -> AsyncIterator[Joined]:
        context = self._context
        own = self._own_keys()
        guest = Guest(own.key, plan, context.server(), first_counter())
        drafts = Store(context.database, own.key, party_tag(context.party))
        async with launch.guest(guest, own, context.party, drafts) as connection:
            yield connection, surroundings_of(context.party)

    def _own_keys(self) -> KeyPair:
        return guest_keys(self._context.database, self._context.party, self.who, self._slot)

    def _size(self) -> Size:
        columns, rows, *_ = self._channel.get_terminal_size()
        return Size(min(rows or 24, _LARGEST.rows), min(columns or 80, _LARGEST.columns))


def _lowest_free(taken: set[int]) -> int:
    return next(number for number in count() if number not in taken)
