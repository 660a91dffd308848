"""No way of splitting or delaying the bytes of a key claims, trades or leaves."""

import asyncio
from random import Random

import pytest
from prompt_toolkit.application.current import set_app
from prompt_toolkit.output import DummyOutput

from cli.ssh.keyboard import GuestKeyboard
from cli.terminal.application import Terminal
from cli.terminal.page import WaitingPage
from cli.terminal.pages.lobby import Surroundings
from cli.terminal.pages.table import TablePage
from cli.terminal.theme import theme_for
from cli.terminal.widgets.dialogs import Prompt
from cli.terminal.widgets.questions import Chooser
from pivitnet.words import ENGLISH

from ...support import keys as sent
from ...support.seats import lay_a_solution, racing
from ...support.terminals import ENTER, ESCAPE, LEFT


class Typist(Terminal):
    """Takes bytes as a running terminal does, but a pause takes no time."""

    def __init__(self):
        self.keyboard = GuestKeyboard(0)
        super().__init__(theme_for({}, "utf-8"), ENGLISH, self.keyboard, DummyOutput())

    def receive(self, pieces):
        for data, is_late in pieces:
            self.keyboard.feed(data)
            presses = self.keyboard.flush_keys() if is_late else self.keyboard.read_keys()
            with set_app(self._app):
                self._app.key_processor.feed_multiple(presses)
                self._app.key_processor.process_keys()

    def type(self, *texts):
        self.receive([(text.encode(), True) for text in texts])

    def race(self):
        """With a grid that only wants claiming. Returns the list of what is then requested."""
        _, ana, _ = racing("ana ben")
        lay_a_solution(ana.builder)
        self.page = TablePage(self, ana.model, Surroundings)
        self.page.follow()
        requests = []
        ana.process.machine.ask = lambda action, now_ms: requests.append(action)
        return requests

    @property
    def has_left(self):
        return self._stopped.done() or self._leaving is not None


def on_a_terminal(scenario, *arguments):
    async def run():
        scenario(Typist(), *arguments)

    asyncio.run(run())


@pytest.mark.parametrize(
    "before",
    [(), (ESCAPE,), ("m",), ("t", LEFT), ("/", "a"), ("?",)],
    ids=["building", "menu", "carrying", "trading", "chat", "help"],
)
def test_no_way_of_splitting_or_delaying_keys_claims_trades_or_leaves(before):
    def scenario(terminal, random):
        requests = terminal.race()
        terminal.type(*before)
        known = [*sent.ARROWS, *sent.ALT_KEYS, *sent.OTHER_KEYS, *sent.ANSWERS, *sent.PASTES]
        known.append(ESCAPE + ENTER)  # Alt-Enter
        for _ in range(40):
            key = random.choice([*known, *sent.MOUSE_MOVES, sent.unknown_sequence(random), "李"])
            terminal.receive(pieces := sent.in_pieces(key, random))
            assert (requests, terminal.has_left) == ([], False), pieces

    for seed in range(12):
        on_a_terminal(scenario, Random(seed))


def test_enter_after_any_late_sequence_picks_nothing_from_a_menu():
    def scenario(terminal):
        requests, random = terminal.race(), Random(1)
        for key in 4 * [*sent.ARROWS, *sent.OTHER_KEYS, *sent.ANSWERS, *sent.PASTES]:
            if not key.startswith(2 * ESCAPE):  # Late, that is an Escape and then another key.
                terminal.receive(pieces := sent.in_pieces(key, random))
                terminal.type(ENTER, ENTER)
                assert (requests, terminal.has_left, terminal.dialog) == ([], False, None), pieces

    on_a_terminal(scenario)


def test_a_late_arrow_leaves_chat_open_so_that_the_rest_of_the_line_does_not_play():
    def scenario(terminal):
        requests = terminal.race()
        terminal.type("/", "I am ", ESCAPE, "[D", "done")
        assert isinstance(terminal.dialog, Prompt)
        assert (terminal.dialog.text, requests) == ("I am done", [])

    on_a_terminal(scenario)


def test_d_right_after_escape_claims_only_when_pressed_again():
    def scenario(terminal):
        requests = terminal.race()
        terminal.type(ESCAPE, ESCAPE, "d")
        assert requests == []
        terminal.type("d")
        assert len(requests) == 1

    on_a_terminal(scenario)


def test_a_late_arrow_does_not_leave_a_page_that_escape_leaves():
    def scenario(terminal):
        terminal.page = WaitingPage(terminal, "")
        terminal.type(ESCAPE, "[D")
        assert not terminal.has_left
        terminal.type(ESCAPE)
        assert terminal.has_left

    on_a_terminal(scenario)


def test_enter_is_dropped_once_after_a_false_escape_that_cannot_be_undone():
    def scenario(terminal):
        chooser = terminal.page = Chooser(terminal, "", [("stay", 1), ("wait", 2), ("leave", 3)])
        terminal.type(ESCAPE, "[5~", ENTER)
        assert not chooser.answer.done()
        terminal.type(ENTER)
        assert chooser.answer.done()

    on_a_terminal(scenario)
