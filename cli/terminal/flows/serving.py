"""Leaving a machine that also serves guests, whose screens would end with it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from pivitnet.core.roles.peer import Peer
from pivitnet.net.keys import KeyPair
from pivitnet.runtime import launch
from pivitnet.runtime.connection import Connection
from pivitnet.text import guests as words
from pivitnet.text import menus

from ..application import Terminal
from ..page import Item
from ..widgets.dialogs import menu
from ..widgets.phones import Phones
from .watching import show_the_party


@contextmanager
def asking_before_leaving(
    terminal: Terminal,
    connection: Connection,
    party: KeyPair,
    count_guests: Callable[[], int],
    phones: Callable[[], Phones],
) -> Iterator[None]:
    """Someone who stays to serve gives up their seat, and watches the party."""
    question: object = None
    only_serves = False

    def stay_and_serve() -> None:
        nonlocal only_serves
        only_serves, player = True, connection.player
        if isinstance(player, Peer):
            player.stand_up(connection.runner.now_ms())
            connection.runner.step_soon()
        watching = launch.watcher(party, player.addresses[0], evening=player.evening)
        watcher, runner = stack.enter_context(watching)
        show_the_party(terminal, watcher, runner, words.ONLY_SERVING, phones)

    def may_quit() -> bool:
        """Ask before leaving guests. A second call while the question is up lets the player go."""
        nonlocal question
        count = count_guests()
        if not count or (question is not None and terminal.dialog is question):
            return True
        serve = [] if only_serves else [Item(words.STAY_AND_SERVE, stay_and_serve)]
        items = [Item(menus.STAY), *serve, Item(words.LEAVE_ANYWAY, terminal.quit_now)]
        menu(terminal, menus.ASK_LEAVE, items, words.ARE_PLAYING_HERE(count=count))
        question = terminal.dialog
        return False

    with ExitStack() as stack:
        terminal.may_quit = may_quit
        try:
            yield
        finally:
            terminal.may_quit = lambda: True
