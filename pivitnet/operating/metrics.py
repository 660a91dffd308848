"""`--metrics`: figures for Prometheus, and a health check. Nothing else imports prometheus_client.

Both are answered on the loop that runs the tables, so a host whose loop is stuck does not answer.
"""

import asyncio
import socket
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from ..core.protocol.outbox import Event, Hosted, TurnedAway
from ..core.roles.headless import Headless
from ..game.round import Move
from ..net.http_server import serving
from ..net.interfaces import chosen_ip
from ..play.happenings import Happening, Milestone, Moved, Said, Scored, Won, changes
from ..storage.database import Database
from ..text.commands import operating as words
from ..text.guests import why_port_fails
from ..words import SetupError

_COUNTERS = (
    "claims",
    "wrong_claims",
    "rounds",
    "games",
    "chat_lines",
    "turned_away",
    "wrong_passwords",
)
_BETWEEN_SCRAPES_S = 0.02
"""Scrapes are this far apart, so that any number of them gets only a small part of the loop."""


class Metrics(Collector):
    """Gauges are read from the host at each scrape. Counters start at 0 with the process."""

    def __init__(self, host: Headless, database: Database) -> None:
        self.count_guests: Callable[[], int] = lambda: 0
        self._host, self._database, self._counts = host, database, Counter[str | None]()
        self._registry, self._turn = CollectorRegistry(), asyncio.Lock()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    @asynccontextmanager
    async def served_on(self, port: int) -> AsyncIterator[int]:
        """Yields the port, which for 0 is any that is free."""
        routes = [Route("/metrics", self._scrape), Route("/healthz", self._health)]
        with _bound(port) as listening:
            async with serving(listening, Starlette(routes=routes)):
                yield listening.getsockname()[1]

    def on_event(self, event: Event) -> None:
        if isinstance(event, Hosted):
            self._counts.update(map(_counter_of, changes(event.before, event.table)))
        elif isinstance(event, TurnedAway):
            self._counts["turned_away"] += 1

    def on_wrong_password(self) -> None:
        self._counts["wrong_passwords"] += 1

    def collect(self) -> Iterator[Metric]:
        tables, moderator = self._host.commands.tables(), self._host.moderator
        gauges = {
            "tables": sum(bool(table.seats or table.reserved) for table in tables),
            "games_in_play": sum(table.in_game for table in tables),
            "guests": self.count_guests(),
            "bans": len(moderator.bans.all()),
            "draining": moderator.is_draining,
            "unsaved": self._database.is_behind,
        }
        for name, value in gauges.items():
            yield GaugeMetricFamily(f"pivit_{name}", words.METRIC_HELP[name], value)
        players = GaugeMetricFamily("pivit_players", words.METRIC_HELP["players"], labels=["state"])
        is_waiting = self._host.commands.is_waiting
        away = [seat.away or is_waiting(table) for table in tables for seat in table.seats]
        players.add_metric(["present"], away.count(False))
        players.add_metric(["away"], away.count(True))
        yield players
        for name in _COUNTERS:
            yield CounterMetricFamily(f"pivit_{name}", words.METRIC_HELP[name], self._counts[name])

    async def _scrape(self, request: Request) -> Response:
        encode, content_type = choose_encoder(request.headers.get("accept", ""))
        async with self._turn:
            if await request.is_disconnected():
                return Response()
            await asyncio.sleep(_BETWEEN_SCRAPES_S)
            return Response(encode(self._registry), headers={"content-type": content_type})

    async def _health(self, _: Request) -> Response:
        """A host that drains is healthy, or its supervisor would cut the last games short."""
        if self._host.is_stopping:
            return PlainTextResponse("stopping\n", HTTPStatus.SERVICE_UNAVAILABLE)
        return PlainTextResponse("draining\n" if self._host.moderator.is_draining else "ok\n")


def _counter_of(happening: Happening) -> str | None:
    match happening:
        case Moved(move=Move.CLAIM):
            return "claims"
        case Moved(move=Move.MISS):
            return "wrong_claims"
        case Scored():
            return "rounds"
        case Won() | Milestone.NO_WINNER:
            return "games"
        case Said():
            return "chat_lines"
    return None


def _bound(port: int) -> socket.socket:
    try:
        return socket.create_server((chosen_ip() or "0.0.0.0", port))
    except OSError as error:
        cause = why_port_fails(error)
        raise SetupError(words.CANNOT_SERVE_METRICS(port=port, cause=cause)) from None
