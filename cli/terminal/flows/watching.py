"""Showing what a watcher sees."""

from collections.abc import Callable

from pivitnet.core.roles.watcher import Watcher
from pivitnet.play.watching import WatchModel
from pivitnet.runtime.runner import Runner
from pivitnet.words import Text

from ..application import Terminal
from ..projector.page import WatchPage
from ..widgets.phones import Phones


def show_the_party(
    terminal: Terminal,
    watcher: Watcher,
    runner: Runner,
    note: Text = "",
    phones: Callable[[], Phones] = Phones,
    postscript: Text = "",
) -> None:
    model = WatchModel(watcher)
    terminal.page = WatchPage(
        terminal, lambda: model.view(runner.now_ms()), note, phones, postscript
    )
    terminal.dialog = None
    runner.listeners.append(lambda _: terminal.redraw())
    terminal.redraw()
