"""`pivit practice`: play alone, against the clock or bots. It opens no socket."""

from argparse import Namespace
from functools import partial

from pivitnet.game.rules import Rules
from pivitnet.runtime import loop
from pivitnet.text import errors, menus
from pivitnet.words import UsageError

from ..console.output import SUCCESS
from ..terminal.application import Terminal, on_this_terminal
from ..terminal.page import WaitingPage
from .parser.values import name_of, rules_of


def run(options: Namespace) -> int:
    if "players" in options:
        if options.bots not in (None, options.players - 1):
            raise UsageError(
                errors.PLAYERS_AND_BOTS(players=options.players, bots=options.players - 1)
            )
        options.bots = options.players - 1
    loop.run(on_this_terminal(partial(_practise, options), errors.PRACTICE_NEEDS_A_TERMINAL))
    return SUCCESS


async def _practise(options: Namespace, terminal: Terminal) -> None:
    await terminal.show(WaitingPage(terminal, menus.SHUFFLING))
    from ..terminal.flows.practice import PracticePlan, practise  # Slow, so after the first screen.

    rules = rules_of(options, Rules(solvable=True))
    plan = PracticePlan(name_of(options), bool(options.name), rules, options.seed, options.skill)
    await practise(terminal, plan, options.bots, options.lesson)
