"""All the phones that play through this process."""

import asyncio
from http import HTTPStatus

from ..play.text import read_name
from ..runtime.guests import GuestContext
from ..text import guests as words
from ..words import Language
from . import limits
from .call import Call
from .guards import Denied
from .phone import Phone
from .site import Site
from .views.text import Json

_TICK_S = 1.0


class Phones:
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
            call = call._replace(name=read_name(call.name))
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
        """One slice of one phone's solver for each turn of the loop, however many there are."""
        while await self._has_work.wait():
            self._has_work.clear()
            for phone in list(self._phones.values()):
                if phone.think():
                    self._has_work.set()
                    await asyncio.sleep(0)
