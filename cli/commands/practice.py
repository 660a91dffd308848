"""`pivit practice`: play alone, against the clock or bots. It opens no socket."""

from argparse import Namespace
from collections.abc import Callable
from datetime import date
from functools import partial

from pivitnet.game.rules import Rules
from pivitnet.runtime import loop
from pivitnet.text import errors, menus
from pivitnet.words import UsageError

from ..console.output import SUCCESS, say
from ..terminal.application import Terminal, on_this_terminal
from ..terminal.page import WaitingPage
from .parser.values import has_rules, name_of, rules_of


def run(options: Namespace) -> int:
    if "players" in options:
        if options.bots not in (None, options.players - 1):
            raise UsageError(
                errors.PLAYERS_AND_BOTS(players=options.players, bots=options.players - 1)
            )
        options.bots = options.players - 1
    is_varied = has_rules(options) or options.bots or options.lesson or options.head_start
    if options.daily and is_varied:
        raise UsageError(errors.DAILY_IS_FIXED)
    screens: list[Terminal] = []
    flow = partial(_practise, options, screens.append)
    loop.run(on_this_terminal(flow, errors.PRACTICE_NEEDS_A_TERMINAL))
    if options.daily and screens:
        _print_the_days_result(screens[0].preferences.daily)
    return SUCCESS


def _print_the_days_result(stored: str) -> None:
    """Once the screen has gone, these lines can be selected and copied."""
    from pivitnet.play.daily import Attempt
    from pivitnet.text.practice import lines_to_share

    for line in lines_to_share(Attempt.read(stored).on(date.today())):
        print(say(line))


async def _practise(
    options: Namespace, note: Callable[[Terminal], None], terminal: Terminal
) -> None:
    note(terminal)
    await terminal.show(WaitingPage(terminal, menus.SHUFFLING))
    from pivitnet.play.practice import Exercise

    from ..terminal.flows.practice import PracticePlan, practise  # Slow, so after the first screen.

    rules = rules_of(options, Rules(solvable=True))
    who = name_of(options), bool(options.name)
    plan = PracticePlan(*who, rules, options.seed, options.skill, options.head_start)
    asked = {
        Exercise.LESSON: options.lesson,
        Exercise.DAILY: options.daily,
        Exercise.HAND: options.bots == 0,
    }
    await practise(terminal, plan, next(filter(asked.get, asked), options.bots))
