"""The phones that play through this process, each with a player of its own."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from http import HTTPStatus

from ..clock import now_ms
from ..core.roles.player import Player
from ..core.roles.seeker import Plan
from ..game.rules import Error, Refused
from ..play.text_input import read_name
from ..runtime import launch
from ..runtime.guests import GuestContext, Visit, Way
from ..storage.identity import first_counter, guest_keys
from ..text import guests as words
from ..words import Language, Text, Why
from . import limits
from .addresses import origin_of, pages_in
from .call import Call
from .clock import PageClock
from .guards import CallRate, Denied
from .seat import PageSeat
from .site import Site
from .views.seat import seat_view
from .views.table import finding_view, party_view
from .views.voice import Json, Voice, digest_of

_ELECTION_S = 5.0
_RETRY_S = 1.0


class Phone:
    """Finds a seat for one secret, or watches until there is one, while its page keeps calling.

    Nothing here has to outlive the process. The seat's key comes from the secret, and the grid and
    the unanswered intents come with every call.
    """

    def __init__(
        self,
        site: Site,
        context: GuestContext,
        first: Call,
        ip: str,
        has_work: Callable[[], object],
    ) -> None:
        self._site, self._context, self._lookout = site, context, site.lookout
        self._call, self._ip, self._has_work = first, ip, has_work
        self._session = secrets.token_hex(4)
        self._clock, self._rate = PageClock(), CallRate()
        self._seat: PageSeat | None = None
        self._is_watching = False
        self._farewell: Text | None = None
        """Why the player has gone for good. It is empty if they chose to."""
        self._changed = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    @property
    def is_silent(self) -> bool:
        return self._rate.is_silent

    def takes(self, call: Call) -> bool:
        """Once the player has stopped, only a page that has yet to hear why is answered here."""
        has_farewell = self._farewell is not None and call.echo != 0
        return has_farewell or not (self.task.done() or self.task.cancelling())

    async def answer(self, call: Call, language: Language) -> Json:
        self._rate.note_call()
        self._take(call)
        view, digest = self._view(language)
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.HOLD_S):
                while digest == call.seen and not self.task.done():
                    await self._changed.wait()
                    view, digest = self._view(language)
        news = {} if digest == call.seen else {"view": view}
        timer = self._seat and self._seat.timer()
        return {"now": now_ms(), "digest": digest, "timer": timer, **news}

    def tick(self) -> None:
        is_superseded = self._seat is not None and self._seat.is_played_elsewhere
        if (self.is_silent or is_superseded) and not self.task.cancelling():
            self.task.cancel()
        elif self._seat:
            self._seat.model.tick(now_ms())

    def think(self) -> bool:
        return self._seat is not None and self._seat.think()

    def _take(self, call: Call) -> None:
        self._clock.sample(call, now_ms())
        if call.number >= self._call.number:
            self._call = replace(call, name=self._call.name)
            if self._seat:
                self._seat.take(call)

    def _on_change(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        self._has_work()

    def _view(self, language: Language) -> tuple[Json, str]:
        voice, seat = Voice(language), self._seat
        if self._farewell is not None:
            view: Json = {"stage": "gone", "why": voice.say(self._farewell)}
        elif seat and seat.is_seated:
            view = seat_view(seat, voice)
        else:
            view = party_view(self._lookout.view(), voice) if self._is_watching else finding_view()
        view |= {"session": self._session, "pages": self._other_pages()}
        return view, digest_of(view)

    def _other_pages(self) -> list[str]:
        """The pages that a phone can turn to.

        The player's own directory stays fresh in mid-game.
        """
        player = self._seat.connection.player if self._seat else None
        table_id = player.session.table_id if player else None
        directories = [self._context.machine().directory]
        directories += [player.directory] if player else []
        pages = [origin_of(page) for each in directories for page in pages_in(each, table_id)]
        self._site.note_origins(pages)
        return list(dict.fromkeys(pages))[: limits.PAGES_TOLD]

    async def _run(self) -> None:
        context, name = self._context, self._call.name
        # No player's own name can hold a tab, so a phone can never be taken for one.
        who = f"\tweb {sha256(self._call.secret.encode()).hexdigest()}"
        self._keys = guest_keys(context.database, context.party, who, 0)
        visit = Visit(Way.WEB, name, self._ip, self._keys.key)
        context.report(visit)
        try:
            await self._wait_for_our_table()
            await self._play_or_watch(Plan(name, address=context.address))
        finally:
            context.report(visit._replace(has_ended=True))
            self._on_change()

    async def _wait_for_our_table(self) -> None:
        """A table is not listed while it elects a host, and we would sit down at another."""
        game = self._call.game
        if game and game not in self._context.machine().node.tables:
            with self._lookout.watching(self._on_change), suppress(TimeoutError):
                kept = self._lookout.seat_for(self._keys.key, only_its_own=True)
                await asyncio.wait_for(kept, _ELECTION_S)

    async def _play_or_watch(self, plan: Plan) -> None:
        refusal = await self._play(plan)
        while refusal and not _is_final(refusal):
            with self._lookout.watching(self._on_change):
                self._is_watching = True
                try:
                    self._on_change()
                    await asyncio.sleep(_RETRY_S)
                    free = await self._lookout.seat_for(self._keys.key)
                finally:
                    self._is_watching = False
            refusal = await self._play(plan._replace(address=free))
        self._farewell = refusal.reason if refusal else ""

    async def _play(self, plan: Plan) -> Refused | None:
        """Play until the seat ends. Returns None if the player left."""
        context, key = self._context, self._keys.key
        player = Player(key, plan, first_counter(), in_person=True, evening=context.evening)
        async with launch.player(player, self._keys, context.party) as connection:
            self._seat = PageSeat(connection, self._clock, self._session, self._on_change)
            try:
                self._seat.take(self._call)
                (await asyncio.shield(connection.ended)).raise_if_refused()
            except Refused as refusal:
                return refusal
            finally:
                self._seat = None
        return None


def _is_final(refusal: Refused) -> bool:
    """Whether this refusal ends the visit. After any other, the phone waits for a seat."""
    return refusal.error is Error.NO_SEAT or Why.DRAINING.is_given_by(refusal.reason)


_TICK_S = 1.0


class ServedPhones:
    """A phone is known by its secret. Its first call, to any peer, starts a player for it."""

    def __init__(self, site: Site, context: GuestContext) -> None:
        self._site, self._context = site, context
        self._phones: dict[str, Phone] = {}
        self._has_work = asyncio.Event()

    def __len__(self) -> int:
        return sum(not phone.task.done() for phone in self._phones.values())

    def __contains__(self, secret: str) -> bool:
        return secret in self._phones

    async def answer(self, call: Call, ip: str, language: Language) -> Json:
        phone = self._phones.get(call.secret)
        if phone is None or not phone.takes(call):
            if len(self) >= limits.PHONES:
                raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, words.TOO_MANY(most=limits.PHONES))
            call = replace(call, name=read_name(call.name))
            phone = Phone(self._site, self._context, call, ip, self._has_work.set)
            self._phones[call.secret] = phone
        return await phone.answer(call, language)

    async def run(self) -> None:
        await asyncio.gather(self._tick(), self._think())

    async def close(self) -> None:
        tasks = [phone.task for phone in self._phones.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_S)
            for secret, phone in list(self._phones.items()):
                phone.tick()
                if phone.task.done() and (phone.is_silent or len(self._phones) > limits.PHONES):
                    del self._phones[secret]

    async def _think(self) -> None:
        """Run one slice of one phone's solver for each turn of the loop, however many there are."""
        while await self._has_work.wait():
            self._has_work.clear()
            for phone in list(self._phones.values()):
                if phone.think():
                    self._has_work.set()
                    await asyncio.sleep(0)
