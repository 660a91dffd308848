"""The phones that play through this process, each with a player of its own."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http import HTTPStatus

from ..clock import now_ms
from ..core.evening.browsers import Arrival, Namesake, Recognised
from ..core.roles.guest import Browser, Guest, Memory, recognise
from ..core.roles.seeker import Plan
from ..core.table.seats import ASLEEP_MS
from ..core.table.value import Outcome, Way
from ..game.rules import Error
from ..play.text_input import read_name
from ..runtime import launch
from ..runtime.guests import GuestContext, Visit
from ..storage.identity import first_counter, guest_keys
from ..text import guests as words
from ..words import Language, Text, Why
from . import limits
from .addresses import origin_of, pages_in
from .call import Call
from .clock import PageClock
from .feed import Feed
from .guards import CallRate, Denied
from .seat import PageSeat
from .site import Site
from .views.seat import finding_view, namesake_view, seat_view
from .views.table import table_json
from .views.voice import Json, Voice

_CATCHING_UP_S = 2.0
"""A server that has only just started gets this long to learn who the evening's guests are."""
_LOOK_S = 0.1


class Phone:
    """One visit of one browser: it learns whom that plays, and plays them until it falls silent.

    Nothing here has to outlive the process. The evening says whom a browser plays, and the grid and
    the unanswered intents come with every call.
    """

    def __init__(
        self,
        site: Site,
        context: GuestContext,
        first: Call,
        ip: str,
        has_work: Callable[[Callable[[], bool]], object],
    ) -> None:
        self._site, self._context = site, context
        self._call, self._ip, self._has_work = first, ip, has_work
        self._session = secrets.token_hex(4)
        self._clock, self._rate = PageClock(), CallRate()
        self._namesake: Namesake | None = None
        self._guest: Guest | None = None
        self._seat: PageSeat | None = None
        self._new_name: str | None = None
        """What was typed for this visit, until a seat that was kept is known to have it too."""
        self._farewell: Text | None = None
        """Why the visit is over. It is empty if the player chose to leave."""
        self._feed = Feed()
        self._calm: tuple[Json, int] | None = None
        """The last view and the evening's `changes` then, while only news can outdate that view."""
        self._has_progress = False
        self.task = asyncio.create_task(self._run())

    @property
    def silence_s(self) -> float:
        return self._rate.silence_s

    @property
    def is_asleep(self) -> bool:
        return self.silence_s > limits.ASLEEP_S

    @property
    def is_running(self) -> bool:
        return not (self.task.done() or self.task.cancelling())

    def takes(self, call: Call) -> bool:
        """A visit that is over stays so. One that has only stopped needs a new `Phone`."""
        return call.visit <= self._call.visit and (self.is_running or self._farewell is not None)

    def answer(self, call: Call, ip: str, language: Language) -> AsyncIterator[bytes]:
        self._rate.note_call()
        self._calm = None
        self._take(call, ip)
        view = partial(self._view, Voice(language))
        return self._feed.events(call, view, lambda: self._seat and self._seat.timer())

    def tick(self) -> None:
        if self.silence_s > (ASLEEP_MS / 1000 if self._guest else limits.SILENT_S):
            self.stop()
        elif self._seat:
            self._follow_the_page()
            self._seat.own.tick(now_ms())

    def stop(self) -> None:
        """The player keeps their seat."""
        if self.is_running:
            self.task.cancel()

    def think(self) -> bool:
        return self._seat is not None and self._seat.think()

    def _take(self, call: Call, ip: str) -> None:
        self._clock.sample(call, now_ms())
        if call.number >= self._call.number and call.visit == self._call.visit:
            self._call, self._ip = replace(call, name=self._call.name), ip
            if self._seat:
                self._seat.take(call)
        self._follow_the_page()

    def _follow_the_page(self) -> None:
        guest, seat = self._guest, self._seat
        if not (guest and seat and guest.browser):
            return
        browser = guest.browser._replace(arrival=self._arrival)
        if (guest.is_asleep, guest.browser) != (self.is_asleep, browser):
            guest.is_asleep, guest.browser = self.is_asleep, browser
            seat.connection.step_soon()
        if self._call.leaves:
            seat.connection.begin_leaving()
        elif self._new_name and seat.is_seated:
            name, self._new_name = self._new_name, None
            if name != guest.plan.name:
                seat.own.do("rename", name)

    @property
    def _arrival(self) -> Arrival:
        """The party's machines store a digest of the address, which is all that they compare."""
        call, place = self._call, sha256(f"{self._site.code} {self._ip}".encode()).hexdigest()[:16]
        browser = sha256(call.secret.encode()).hexdigest()
        return Arrival(browser, call.visit, call.name, place, call.player, call.is_me, call.not_me)

    def _on_change(self) -> None:
        self._calm = None
        self._feed.look_again()
        self._has_work(self.think)

    def _on_progress(self) -> None:
        self._has_progress = True
        self._feed.look_again()

    def _view(self, voice: Voice) -> Json:
        """Mostly there is no news, or a rival has moved a tile, so most of the last view holds."""
        seat, has_progress, self._has_progress = self._seat, self._has_progress, False
        changes = self._context.server().evening.changes
        view, known = self._calm or ({}, None)
        if not (seat and known == changes and seat.is_calm):
            view = self._whole_view(voice)
        elif has_progress and view["stage"] == "race":
            view = view | {"table": table_json(seat.own.table_view(), voice)}
        elif has_progress:
            view = self._whole_view(voice)
        self._calm = (view, changes) if seat and seat.is_calm and "table" in view else None
        return view

    def _whole_view(self, voice: Voice) -> Json:
        seat, guest = self._seat, self._guest
        if self._farewell is not None:
            view: Json = {"stage": "gone", "why": voice.say(self._farewell)}
        elif seat and seat.is_at_a_table and guest and guest.browser:
            view = seat_view(seat, voice) | {"player": guest.browser.player}
        elif self._namesake:
            view = namesake_view(self._namesake, voice)
        else:
            view = finding_view(seat, voice)
        language = voice.language.code
        return view | {"language": language, "session": self._session, "pages": self._other_pages()}

    def _other_pages(self) -> list[str]:
        """The pages that a phone can turn to."""
        table_id = self._guest.session.table_id if self._guest else None
        pages = list(map(origin_of, pages_in(self._context.server().directory, table_id)))
        self._site.note_origins(pages)
        return list(dict.fromkeys(pages))[: limits.PAGES_TOLD]

    async def _run(self) -> None:
        try:
            if recognised := await self._recognise():
                outcome = await self._play(recognised)
                self._farewell = outcome.why if self._ends_the_visit(outcome) else None
            else:
                self._farewell = ""
        finally:
            self._on_change()

    async def _recognise(self) -> Recognised | None:
        """Wait until we know whom the browser plays. None if it leaves before that."""
        evening = self._context.server().evening
        await launch.wait_while(
            lambda: not (evening.room.is_caught_up or evening.browsers.knows(self._arrival)),
            _CATCHING_UP_S,
        )
        while True:
            found = None if self.is_asleep else recognise(self._context.server(), self._arrival)
            if isinstance(found, Recognised):
                self._namesake = None
                return found
            if self._call.leaves:
                return None
            if found and found != self._namesake:
                self._namesake = found
                self._on_change()
            await asyncio.sleep(_LOOK_S)

    async def _play(self, recognised: Recognised) -> Outcome:
        context, call, (player, name) = self._context, self._call, recognised
        # No player's own name can hold a tab, so a phone can never be taken for one.
        keys = guest_keys(context.database, context.party, f"\tweb {player}", 0)
        browser, memory = Browser(self._arrival, player), Memory(call.table, call.game)
        plan = Plan(name, guest=Way.WEB, head_start=call.head_start)
        guest = self._guest = Guest(
            keys.key, plan, context.server(), first_counter(), browser, memory
        )
        self._new_name = None if call.player or call.is_me else name
        visit = Visit(Way.WEB, name, self._ip, keys.key)
        context.report(visit)
        try:
            async with launch.guest(guest, keys, context.party) as connection:
                self._seat = PageSeat(
                    connection, self._clock, self._session, self._on_change, self._on_progress
                )
                self._seat.take(call)
                self._follow_the_page()
                return await asyncio.shield(connection.ended)
        finally:
            if self._seat:
                self._seat.end_the_game_of_bots()
            self._seat = None
            context.report(visit._replace(has_ended=True))

    def _ends_the_visit(self, outcome: Outcome) -> bool:
        """Otherwise the page's next call seats its player again, and says what has happened."""
        has_slept_through_it = self.is_asleep and Why.SEAT_GIVEN_UP.is_given_by(outcome.why)
        return outcome.error is not Error.UNREACHABLE and not has_slept_through_it


_TICK_S = 1.0


class ServedPhones:
    """A browser is known by its secret. Its first call, to any server, starts a `Phone` for it."""

    def __init__(self, site: Site, context: GuestContext) -> None:
        self._site, self._context = site, context
        self._phones: dict[str, Phone] = {}
        self._thinking: dict[Callable[[], bool], None] = {}
        self._has_work = asyncio.Event()

    def __len__(self) -> int:
        return sum(phone.is_running for phone in self._phones.values())

    def __contains__(self, secret: str) -> bool:
        return secret in self._phones

    def answer(self, call: Call, ip: str, language: Language) -> AsyncIterator[bytes]:
        phone = self._phones.get(call.secret)
        if phone is None or not phone.takes(call):
            call = replace(call, name=read_name(call.name))
            if phone:
                phone.stop()
            self._make_room()
            phone = Phone(self._site, self._context, call, ip, self._note_work)
            self._phones[call.secret] = phone
        return phone.answer(call, ip, language)

    async def run(self) -> None:
        await asyncio.gather(self._tick(), self._think())

    async def close(self) -> None:
        tasks = [phone.task for phone in self._phones.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _make_room(self) -> None:
        """A newcomer takes the place of the phone that has been silent for longest."""
        if len(self) >= limits.PHONES:
            running = [phone for phone in self._phones.values() if phone.is_running]
            stillest = max(running, key=lambda phone: phone.silence_s)
            if stillest.silence_s < limits.SILENT_S:
                raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, words.TOO_MANY(most=limits.PHONES))
            stillest.stop()

    def _note_work(self, think: Callable[[], bool]) -> None:
        self._thinking[think] = None
        self._has_work.set()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_S)
            for secret, phone in list(self._phones.items()):
                phone.tick()
                is_stale = phone.silence_s > ASLEEP_MS / 1000 or len(self._phones) > limits.PHONES
                if phone.task.done() and is_stale:
                    del self._phones[secret]

    async def _think(self) -> None:
        """Run one slice of one phone's solver for each turn of the loop, however many there are."""
        while await self._has_work.wait():
            self._has_work.clear()
            thinking, self._thinking = self._thinking, {}
            for think in thinking:
                if think():
                    self._note_work(think)
                    await asyncio.sleep(0)
