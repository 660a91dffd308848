"""Who may ask the server anything, how often, and what a browser may do with the answer."""

import hmac
import re
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..net.throttle import Allowance
from ..text import languages
from ..text import page as words
from ..words import Language, Text
from . import limits
from .files import BOOT_HASH
from .site import Site

_POLICY = (
    "default-src 'none'",
    f"script-src 'self' {BOOT_HASH}",
    "style-src 'self'",
    "img-src 'self'",
    "media-src 'self'",
    "connect-src http:",  # The peers that the page may turn to are not known when it is loaded.
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
_CALL_HEADERS = {"x-content-type-options": "nosniff"}
"""The answer to a call is never shown as a document, nor cached."""
_HEADERS = {
    **_CALL_HEADERS,
    "content-security-policy": "; ".join(_POLICY),
    "referrer-policy": "strict-origin",
    "cache-control": "no-cache",
    "vary": "origin",
}
_A_LAPTOPS_OWN = re.compile(r"http://127\.0\.0\.1(:[0-9]+)?")
"""A projector that was opened on its own laptop has this origin when it turns to another."""


class Denied(Exception):
    """A request is refused. The page acts on the status, and shows the reason."""

    def __init__(self, status: HTTPStatus, why: Text) -> None:
        self.status, self.why = status, why


class CallRate:
    """Whether one page calls too often, or has stopped."""

    def __init__(self) -> None:
        self._heard_s = time.monotonic()
        self._calls = Allowance(2 * limits.CALLS_A_SECOND, 2, self._heard_s)

    @property
    def silence_s(self) -> float:
        return time.monotonic() - self._heard_s

    def note_call(self) -> None:
        if not self._calls.spend(time.monotonic()):
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, words.TOO_FAST(most=limits.CALLS_A_SECOND))
        self._heard_s = time.monotonic()


class CodeCheck:
    """Compares codes, and limits the guesses from each address."""

    def __init__(self, code: str, on_wrong: Callable[[str], None]) -> None:
        self._code, self._on_wrong = code.encode(), on_wrong
        self._guesses: dict[str, Allowance] = {}

    def require(self, typed: str, ip: str, *, is_known: bool) -> None:
        """A phone that is in already is not shut out by a neighbour's guesses."""
        if not self._code:
            return
        guesses, now_s = self._guesses.get(ip), time.monotonic()
        if guesses and guesses.left(now_s) < 1 and not is_known:
            raise Denied(HTTPStatus.LOCKED, words.TOO_MANY_GUESSES)
        code = "".join(typed.upper().replace("-", " ").split())
        if not hmac.compare_digest(code.encode(errors="replace"), self._code):
            self._guesses = {at: g for at, g in self._guesses.items() if not g.is_whole(now_s)}
            fresh = Allowance(limits.WRONG_CODES_A_MINUTE, 60, now_s)
            self._guesses.setdefault(ip, fresh).spend(now_s)
            self._on_wrong(ip)
            raise Denied(HTTPStatus.UNAUTHORIZED, words.WRONG_CODE)


class OriginCheck:
    """Middleware that answers only to our own address, and only the party's pages.

    Comparing `Origin` with `Host` alone would let in any site whose name resolves to this machine.
    """

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, own_ip = Request(scope), scope["server"][0]
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        is_ours = host.partition(":")[0] in (own_ip, "localhost")
        is_the_partys = origin in (None, f"http://{host}") or origin in self._site.origins
        is_allowed = is_ours and (is_the_partys or bool(_A_LAPTOPS_OWN.fullmatch(origin or "")))
        usual = _CALL_HEADERS if request.method == "POST" else _HEADERS
        headers = {**usual, "access-control-allow-origin": origin} if is_allowed else usual

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in headers.items():
                    if value:
                        MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if is_allowed:
            if not is_from_this_machine(request):
                self._site.reached.add(own_ip)
            await self._app(scope, receive, send_with_headers)
        else:
            why = words.FOREIGN_PAGE if is_ours else words.USE_THE_ADDRESS(ip=own_ip)
            refusal = PlainTextResponse(language_of(request).say(why), HTTPStatus.FORBIDDEN)
            await refusal(scope, receive, send_with_headers)


def ip_of(request: Request) -> str:
    return request.client.host if request.client else ""


def is_from_this_machine(request: Request) -> bool:
    return ip_of(request) == request.scope["server"][0] or ip_of(request).startswith("127.")


def language_of(request: Request) -> Language:
    """The language chosen on the page, or else the browser's. Browsers list the best first."""
    accepted: Iterable[str] = request.headers.get("accept-language", "").split(",")
    names = request.query_params.get("lang", ""), *(name.partition(";")[0] for name in accepted)
    return languages.first_of(names)
