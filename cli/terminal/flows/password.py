"""Asking for a party's password, when a player has left it out or got it wrong."""

import asyncio
from collections.abc import Callable, Collection

from pivitnet.net.keys import party_keys, party_tag
from pivitnet.text import keys, menus
from pivitnet.words import Text

from ..application import Terminal
from ..widgets.password import PasswordPrompt

_LOOK_S = 0.25


async def ask_for_password(terminal: Terminal, question: Text, way_out: Text) -> str | None:
    """None if the player takes the way out."""
    answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
    terminal.dialog = PasswordPrompt(terminal, question, way_out, answer.set_result)
    terminal.redraw()
    return await answer


async def ask_when_due(
    terminal: Terminal, question: Callable[[], Text | None], parties: Callable[[], Collection[str]]
) -> str | None:
    """Wait until there is a question. Only the password of one of `parties`, by tag, is taken."""
    while terminal.dialog or not (asking := question()):
        await asyncio.sleep(_LOOK_S)
    while password := await ask_for_password(terminal, asking, keys.STAY_HERE):
        if party_tag(party_keys(password)) in parties():
            break
        asking = menus.WRONG_PASSWORD
    return password
