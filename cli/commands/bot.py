"""`pivit bot`: seat computer players."""

import asyncio
from argparse import Namespace
from contextlib import AsyncExitStack
from random import Random

from pivitnet.core.roles.bot import Bot
from pivitnet.core.roles.seeker import Plan
from pivitnet.core.table.value import Skill
from pivitnet.game.round import Phase
from pivitnet.game.rules import Refused
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import key_pair, party_keys
from pivitnet.net.sockets import raise_file_limit
from pivitnet.play.state import State
from pivitnet.runtime import launch, loop
from pivitnet.runtime.connection import Connection
from pivitnet.text.commands import reports

from ..console.live_output import LiveOutput, live_output
from ..console.output import SUCCESS, emit, say, warn
from .parser.values import password_of

_LINGER_S = 10
"""How long bots wait for a person after a game at which none is left."""


def run(options: Namespace) -> int:
    address = resolve(options.address) if options.address else None
    raise_file_limit(64 + 8 * options.count)
    loop.run(_play(options, Plan(options.name or f"{options.skill}-bot", options.table, address)))
    return SUCCESS


async def _play(options: Namespace, plan: Plan) -> None:
    async with live_output() as output:
        await _seat_bots(options, plan, output)


async def _seat_bots(options: Namespace, plan: Plan, output: LiveOutput) -> None:
    party = party_keys(password_of(options))
    bots: dict[Bot, Connection] = {}

    def stop() -> None:
        for connection in bots.values():
            connection.begin_leaving()  # A bot never comes back, so it keeps no seat.

    async with AsyncExitStack() as stack:
        output.when_stopped(stop)
        while len(bots) < options.count and not output.is_stopped:
            own = key_pair()
            bot = Bot(own.key, plan, Skill(options.skill), Random())
            bot.strategy.may_begin = False
            connection = bots[bot] = await stack.enter_async_context(launch.player(bot, own, party))
            try:
                _announce(await connection.seated(), options.json)
            except Refused as refusal:
                del bots[bot]
                if not bots and not output.is_stopped:
                    raise
                seated, wanted = len(bots), options.count
                warn(reports.SOME_BOTS_SEATED(why=refusal.reason, seated=seated, wanted=wanted))
                break
        for bot, connection in bots.items():
            bot.strategy.may_begin = True
            connection.runner.step_soon()
        await asyncio.gather(*map(_stay_while_wanted, bots.values()))
    for connection in bots.values():
        if why := connection.ended.result().why:
            warn(why)
            break


def _announce(state: State, as_json: bool) -> None:
    if as_json:
        emit({"type": "seated", "name": state.you, "table": state.table})
    else:
        print(say(reports.BOT_SITS(name=state.you or "", table=state.table)), flush=True)


async def _stay_while_wanted(connection: Connection) -> None:
    def unwanted() -> bool:
        table = connection.player.table
        return table is not None and table.phase is Phase.OVER and all(s.bot for s in table.seats)

    while await connection.until(unwanted):
        try:
            await asyncio.wait_for(connection.until(lambda: not unwanted()), _LINGER_S)
        except TimeoutError:
            await connection.leave()
            return
