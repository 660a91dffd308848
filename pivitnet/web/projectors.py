"""All the browsers that show the projector from this process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from ..play.way_in import Wifi
from ..text import page as words
from ..words import Language
from . import limits
from .call import Call
from .feed import Feed
from .guards import CallRate, Denied
from .site import Site
from .views.projector import projector_view
from .views.voice import Json, Voice

_FRAME_MS = 125
"""Twelve races change too often to make a view for each change."""


class _Screen(NamedTuple):
    rate: CallRate
    feed: Feed


class Projectors:
    """Projectors share one view in each language. The party is watched only while some call."""

    def __init__(self, site: Site) -> None:
        self._site, self._watching = site, ExitStack()
        self._screens: dict[str, _Screen] = {}
        self._frames: dict[tuple[str, bool], Json] = {}
        self._is_watched = asyncio.Event()

    def __contains__(self, secret: str) -> bool:
        return secret in self._screens

    def answer(self, call: Call, language: Language, *, is_here: bool) -> AsyncIterator[bytes]:
        """Only a browser that `is_here`, on this machine, gets the code that joins the Wi-Fi."""
        rate, feed = self._admit(call.secret)
        rate.note_call()
        return feed.events(call, partial(self._frame, language, is_here), lambda: None)

    async def run(self) -> None:
        while await self._is_watched.wait():
            with self._watching:
                while self._screens:
                    await asyncio.sleep(_FRAME_MS / 1000)
                    self._frames.clear()
                    for secret, (rate, feed) in list(self._screens.items()):
                        feed.look_again()
                        if rate.silence_s >= limits.SILENT_S:
                            del self._screens[secret]
            self._is_watched.clear()

    def _admit(self, secret: str) -> _Screen:
        if secret not in self._screens:
            if len(self._screens) >= limits.PROJECTORS:
                why = words.TOO_MANY_PROJECTORS(most=limits.PROJECTORS)
                raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, why)
            if not self._screens:
                self._watching.enter_context(self._site.lookout.watching())
                self._is_watched.set()
            self._screens[secret] = _Screen(CallRate(), Feed())
        return self._screens[secret]

    def _frame(self, language: Language, is_here: bool) -> Json:
        if (language.code, is_here) not in self._frames:
            site, offer = self._site, self._site.offer()
            if offer and offer.wifi and not is_here:
                offer = offer._replace(wifi=Wifi(offer.wifi.name))
            view = projector_view(site.lookout.view(), offer, Voice(language))
            pages = sorted(list(site.origins)[-limits.PAGES_TOLD :])
            self._frames[language.code, is_here] = view | {"pages": pages}
        return self._frames[language.code, is_here]
