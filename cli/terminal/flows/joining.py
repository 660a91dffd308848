"""Joining a table on the LAN: find a seat and play, or watch until there is one."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import AbstractAsyncContextManager

from pivitnet.core.discovery.matchmaking import table_to_join
from pivitnet.core.roles.seeker import Plan
from pivitnet.game.rules import Error, Refused
from pivitnet.net.interfaces import chosen_ip
from pivitnet.net.keys import KeyPair, party_keys
from pivitnet.runtime import launch
from pivitnet.runtime.connection import Connection
from pivitnet.text import menus, rounds

from ..application import Terminal
from ..pages.lobby import Surroundings
from ..widgets.phones import Phones
from .table import play_at_table
from .watching import show_the_party

Joined = tuple[Connection, Callable[[], Surroundings]]
Joining = Callable[[Plan], AbstractAsyncContextManager[Joined]]


def surroundings_of(
    party: KeyPair,
    other_parties: Callable[[], Collection[str]] = tuple,
    closed_port: Callable[[], int | None] = lambda: None,
    phones: Callable[[], Phones] = Phones,
) -> Callable[[], Surroundings]:
    has_password, is_confined = party != party_keys(None), chosen_ip() is not None
    return lambda: Surroundings(
        has_password, is_confined, bool(other_parties()), closed_port(), phones()
    )


async def join_and_play(terminal: Terminal, join: Joining, plan: Plan, party: KeyPair) -> None:
    wants_to_watch = False
    while True:
        try:
            async with join(plan) as (connection, surroundings):
                await play_at_table(terminal, connection, surroundings=surroundings)
            return
        except Refused as refusal:
            if refusal.error is not Error.FULL:
                raise
            answers = [(menus.WATCH_FOR_A_SEAT, True), (menus.LEAVE, False)]
            wants_to_watch = wants_to_watch or await terminal.ask(refusal.reason, answers)
            if not wants_to_watch:
                raise
        plan = await _watch_for_a_seat(terminal, plan, party)


async def _watch_for_a_seat(terminal: Terminal, plan: Plan, party: KeyPair) -> Plan:
    changed = asyncio.Event()
    with launch.watcher(party, plan.address, plan.table_name) as (watcher, runner):
        runner.listeners.append(lambda _: changed.set())
        show_the_party(terminal, watcher, runner, rounds.SEATED_SOON)
        while True:
            best = table_to_join(watcher.directory.tables(), watcher.key, plan.table_name)
            if best and best.listing.free_seats:
                return plan._replace(address=best.address)
            await changed.wait()
            changed.clear()
