"""The page's server: its files, its words, and the calls by which it plays or watches."""

import asyncio
import json
import socket
from functools import partial
from http import HTTPStatus
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from ..clock import now_ms
from ..core.table.value import Way
from ..net.http_server import serving
from ..runtime.guests import WrongPassword
from ..text import languages, tournament
from ..text import page as words
from ..words import BadInput
from . import limits
from .call import read_call
from .files import FILES, FOLDER, PAGE, PROJECTOR, STATIC, Document, first_document
from .guards import CodeCheck, Denied, OriginCheck, ip_of, is_from_this_machine, language_of
from .phone import ServedPhones
from .projectors import Projectors
from .results import Reports
from .site import Site
from .views.welcome import BUNDLE_NAME, welcome

_FOR_GOOD = {"cache-control": "max-age=31536000, immutable"}
_COMPRESSED = [Middleware(GZipMiddleware)]


class _EventStream(StreamingResponse):
    """Browsers and proxies pass this type on without buffering it."""

    media_type = "text/event-stream"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """It soon ends by itself, so it needs no second task to listen for a disconnection."""
        await self.stream_response(send)


def application(site: Site, phones: ServedPhones | None, projectors: Projectors) -> Starlette:
    """With no phones, its first page is the projector."""

    def report_wrong_code(ip: str) -> None:
        if site.context:
            site.context.report(WrongPassword(Way.WEB, ip))

    codes = CodeCheck(site.code, report_wrong_code)
    reports = Reports()

    async def begin(document: Document, request: Request) -> Response:
        own, has_bundle = language_of(request), bool(site.bundle)
        spoken = sorted(languages.available().values(), key=lambda each: each is not own)
        welcomes = [welcome(e, needs_code=bool(site.code), has_bundle=has_bundle) for e in spoken]
        return HTMLResponse(first_document(document, welcomes, own))

    async def report(request: Request) -> Response:
        codes.require(request.query_params.get("code", ""), ip_of(request), is_known=False)
        evening = site.context and site.context.server().evening
        if not (page := evening and await reports.page_of(evening, language_of(request))):
            raise Denied(HTTPStatus.NOT_FOUND, tournament.NO_RESULTS_YET)
        return HTMLResponse(
            page, headers={"content-disposition": "attachment; filename=pivit.html"}
        )

    async def download(_: Request) -> Response:
        """Send the bundle, which is read in another thread as fast as the browser takes it."""
        if not (site.bundle and site.bundle.is_file()):
            raise Denied(HTTPStatus.NOT_FOUND, words.NOT_FOUND)
        site.downloaded_ms = now_ms()
        return FileResponse(
            site.bundle, media_type="application/octet-stream", filename=BUNDLE_NAME
        )

    async def answer(pages: ServedPhones | Projectors | None, request: Request) -> Response:
        if pages is None:
            raise Denied(HTTPStatus.NOT_FOUND, words.NOT_FOUND)
        try:
            call, ip = read_call(await _body_of(request)), ip_of(request)
            codes.require(call.code, ip, is_known=call.secret in pages)
            if isinstance(pages, ServedPhones):
                return _EventStream(pages.answer(call, ip, language_of(request)))
            is_here = is_from_this_machine(request)
            return _EventStream(pages.answer(call, language_of(request), is_here=is_here))
        except BadInput as error:
            raise Denied(HTTPStatus.BAD_REQUEST, error.reason) from None

    async def refuse(request: Request, denied: Any) -> Response:
        """The JSON is in ASCII, so that a lone surrogate in a refusal cannot fail to encode."""
        refusal = json.dumps({"error": language_of(request).say(denied.why)})
        return Response(refusal, denied.status, media_type="application/json")

    return Starlette(
        routes=[
            Route("/alive", _alive),
            Route(
                "/", partial(begin, PROJECTOR if phones is None else PAGE), middleware=_COMPRESSED
            ),
            Route("/projector", partial(begin, PROJECTOR), middleware=_COMPRESSED),
            Route("/results", report, middleware=_COMPRESSED),
            Route("/bundle", download),
            Route("/awake.mp4", _video),
            Route("/play", partial(answer, phones), methods=["POST"]),
            Route("/watch", partial(answer, projectors), methods=["POST"]),
            Route("/{path:path}", _file, middleware=_COMPRESSED),
        ],
        middleware=[Middleware(OriginCheck, site=site)],
        exception_handlers={Denied: refuse},
    )


async def _alive(_: Request) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def _file(request: Request) -> Response:
    folder, _, name = request.path_params["path"].partition("/")
    if folder != FOLDER or name not in FILES:
        raise Denied(HTTPStatus.NOT_FOUND, words.NOT_FOUND)
    contents, media_type = FILES[name]
    return Response(contents, media_type=media_type, headers=_FOR_GOOD)


async def _video(_: Request) -> Response:
    """Safari plays only what it can fetch in ranges."""
    return FileResponse(STATIC / "awake.mp4", media_type="video/mp4")


async def _body_of(request: Request) -> bytes:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.CALL_BYTES:
                why = words.TOO_LARGE(most=limits.CALL_BYTES)
                raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
    except ClientDisconnect:
        raise BadInput(words.NOT_JSON) from None
    return body


async def serve(listening: socket.socket, site: Site) -> None:
    """Serve the page, and run its phones and projectors, until cancelled."""
    phones = ServedPhones(site, site.context) if site.context else None
    projectors = Projectors(site)
    if phones is not None:
        site.count_phones = phones.__len__
    try:
        async with serving(listening, application(site, phones, projectors)):
            await asyncio.gather(*(each.run() for each in (phones, projectors) if each is not None))
    finally:
        if phones is not None:
            await phones.close()
