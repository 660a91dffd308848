"""`pivit`, `play`, `join` and `host`: be a peer, on the screen or from a script."""

from argparse import Namespace
from typing import TYPE_CHECKING

from pivitnet.runtime import loop
from pivitnet.text import errors, menus

from ..console.output import SUCCESS

if TYPE_CHECKING:
    from ..terminal.application import Terminal


def run(options: Namespace) -> int:
    if options.json:
        from .peers import from_script

        loop.run(from_script(options))
    else:
        from ..terminal.application import on_this_terminal

        otherwise = errors.PLAY_NEEDS_A_TERMINAL
        loop.run(on_this_terminal(lambda terminal: _on_screen(terminal, options), otherwise))
    return SUCCESS


async def _on_screen(terminal: "Terminal", options: Namespace) -> None:
    """The first screen goes up before the network is even imported."""
    from ..terminal.page import WaitingPage

    await terminal.show(WaitingPage(terminal, menus.FINDING_A_SEAT))
    from .peers import on_screen

    await on_screen(terminal, options)
