"""`pivit tournament`: organise one, carry one on, or only print a seating plan."""

from argparse import Namespace
from contextlib import AsyncExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from pivitnet.core.evening.seating import plan
from pivitnet.core.roles.organiser import Schedule
from pivitnet.core.table.links import Address
from pivitnet.game.rules import HEAT_RULES, Rules
from pivitnet.net.addresses import resolve
from pivitnet.net.keys import KeyPair, party_keys, party_tag
from pivitnet.runtime import launch, loop
from pivitnet.storage.database import Database, home
from pivitnet.storage.evenings import evening_of
from pivitnet.text import errors, tournament

from ..console.live_output import live_output
from ..console.output import SUCCESS, emit, say, warn
from ..scripting.organiser import TournamentScript
from .parser.values import password_of, rules_of

if TYPE_CHECKING:
    from ..terminal.application import Terminal


def run(options: Namespace) -> int:
    if options.plan:
        _print_plan(options.plan, options.heats or Schedule().heats, options.json)
    elif options.json:
        loop.run(_as_json(options))
    else:
        from ..terminal.application import on_this_terminal

        loop.run(on_this_terminal(partial(_on_screen, options), errors.TOURNAMENT_NEEDS_A_TERMINAL))
    return SUCCESS


def _print_plan(players: int, heats: int, as_json: bool) -> None:
    for number, seating in enumerate(plan(players, heats), start=1):
        tables = sorted([player + 1 for player in table] for table in seating)
        if as_json:
            emit({"heat": number, "tables": tables})
        else:
            listed = " | ".join(" ".join(map(str, table)) for table in tables)
            print(say(tournament.PLANNED_HEAT(heat=number, tables=listed)))


async def _as_json(options: Namespace) -> None:
    async def organise() -> None:
        address, party = _party_of(options)
        with (
            closing(Database(home(), warn)) as database,
            launch.organiser(_schedule_of(options), party, address, database) as running,
        ):
            TournamentScript(*running, output)
            await launch.until_ended(*running, address, party)

    async with live_output() as output:
        await output.run(organise())


async def _on_screen(options: Namespace, terminal: "Terminal") -> None:
    """The projector, with the organiser's menu. With no options, a new one is set up there."""
    from ..terminal.flows.organising import Organising
    from .watch import projector_page, show_projector

    (address, party), schedule = _party_of(options), _schedule_of(options)
    async with AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database(home(), terminal.warn)))
        evening = evening_of(database, party_tag(party))
        watcher, runner = stack.enter_context(launch.watcher(party, address, evening=evening))
        page = await stack.enter_async_context(projector_page(watcher, runner, party, options.wifi))
        organising = await stack.enter_async_context(Organising(terminal, party, database, address))
        show_projector(terminal, watcher, runner, page)
        if schedule.given or await organising.finds_one_under_way():
            await organising.run(schedule)
        else:
            organising.set_up()
        await launch.until_ended(watcher, runner, address, party)


def _party_of(options: Namespace) -> tuple[Address | None, KeyPair]:
    return resolve(options.address) if options.address else None, party_keys(password_of(options))


def _schedule_of(options: Namespace) -> Schedule:
    """The defaults and what was typed. Only the latter changes a tournament that is carried on."""
    typed = {
        "heats": options.heats,
        "rounds": options.rounds,
        "starts_at": options.entrants,
        "seed": options.seed,
    }
    given = {name: value for name, value in typed.items() if value is not None}
    names = frozenset(given).union(name for name in Rules._fields if name in options)
    return Schedule(rules_of(options, HEAT_RULES), given=names, **given)
