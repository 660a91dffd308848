"""All the browsers that show the projector from this process."""

import asyncio
from contextlib import ExitStack
from http import HTTPStatus
from typing import NamedTuple

from ..clock import now_ms
from ..play.way_in import Wifi
from ..text import page as words
from ..words import Language
from . import limits
from .call import Call
from .guards import CallRate, Denied
from .site import Site
from .views.projector import projector_view
from .views.voice import Json, Voice, digest_of

_FRAME_MS = 125
"""Twelve races change too often to make a view for each change."""


class _Frame(NamedTuple):
    view: Json
    digest: str
    made_ms: int


class Projectors:
    """Projectors share one view in each language. The party is watched only while some call."""

    def __init__(self, site: Site) -> None:
        self._site, self._watching = site, ExitStack()
        self._rates: dict[str, CallRate] = {}
        self._frames: dict[tuple[str, bool], _Frame] = {}

    def __contains__(self, secret: str) -> bool:
        return secret in self._rates

    async def answer(self, call: Call, language: Language, *, is_here: bool) -> Json:
        """Only a browser that `is_here`, on this machine, gets the code that joins the Wi-Fi."""
        self._admit(call.secret).note_call()
        frame, until_ms = self._frame(language, is_here), now_ms() + 1000 * limits.HOLD_S
        while frame.digest == call.seen and now_ms() + _FRAME_MS < until_ms:
            await asyncio.sleep(_FRAME_MS / 1000)
            frame = self._frame(language, is_here)
        news = {} if frame.digest == call.seen else {"view": frame.view}
        return {"now": now_ms(), "digest": frame.digest, "timer": None, **news}

    async def run(self) -> None:
        with self._watching:
            while True:
                await asyncio.sleep(limits.SILENT_S / 4)
                self._rates = {
                    who: r for who, r in self._rates.items() if r.silence_s < limits.SILENT_S
                }
                if not self._rates:
                    self._watching.close()

    def _admit(self, secret: str) -> CallRate:
        if secret not in self._rates:
            if len(self._rates) >= limits.PROJECTORS:
                why = words.TOO_MANY_PROJECTORS(most=limits.PROJECTORS)
                raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, why)
            if not self._rates:
                self._watching.enter_context(self._site.lookout.watching())
            self._rates[secret] = CallRate()
        return self._rates[secret]

    def _frame(self, language: Language, is_here: bool) -> _Frame:
        site, frame = self._site, self._frames.get((language.code, is_here))
        if frame is None or now_ms() - frame.made_ms >= _FRAME_MS:
            offer = site.offer()
            if offer and offer.wifi and not is_here:
                offer = offer._replace(wifi=Wifi(offer.wifi.name))
            view = projector_view(site.lookout.view(), offer, Voice(language))
            view["pages"] = sorted(list(site.origins)[-limits.PAGES_TOLD :])
            frame = self._frames[language.code, is_here] = _Frame(view, digest_of(view), now_ms())
        return frame
