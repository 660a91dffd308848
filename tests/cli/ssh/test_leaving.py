"""A player whose machine serves guests is told so before leaving."""

import re

from ...support.terminals import CTRL_C, ENTER
from ..terminal.test_pages import choose, hosting
from .test_ssh import SshHost, pytestmark  # noqa: F401


def serving(party, *guests):
    ana, address = hosting(party, "--ssh", 0, "--password", "")
    server = SshHost(party, host=ana, port=re.search(r"ssh -p (\d+)", ana.text)[1])
    return ana, address, server, *(server.guest(name).sees("Ready") for name in guests)


def test_leave_says_how_many_guests_there_are_and_offers_to_stay_and_serve(party):
    ana, address, server, gus, hal = serving(party, "gus", "hal")
    ben = party.peer("ben", "join", address, "--password", "")
    ben.wait_for()
    choose(ana.sees("ben"), "Leave")
    choose(ana.sees("2 guests play through this machine"), "stay and serve")
    ana.sees("Keep this window open")
    ben.wait_for(lambda state: len(state["players"]) == 3, host="ana")
    server.guest("ivy").sees("Ready", "ben", "gus").type(ENTER)
    gus.type(ENTER), hal.type(ENTER), ben.ask("ready")
    gus.sees("24 left")
    ana.type("q")
    choose(ana.sees("3 guests"), "Leave anyway")
    assert (ana.exit_status(), gus.sees("has stopped").exit_status()) == (0, 1)


def test_ctrl_c_asks_too_and_leaves_when_it_is_pressed_again(party):
    ana, *_ = serving(party, "gus")
    ana.type(CTRL_C * 2)
    ana.sees("1 guest plays through this machine").type("x" + CTRL_C * 2)
    assert ana.exit_status() == 0
