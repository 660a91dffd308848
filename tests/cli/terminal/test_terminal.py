"""However the program ends, the terminal is given back; however it looks, the game is playable."""

import re
import signal
import sys

import pytest

from cli.terminal.draw.canvas import Canvas
from cli.terminal.draw.tiles import CARRIED, CURSOR, FAULT, PLAIN, SMALL, draw_tile
from pivitnet.game.tiles import TILES
from pivitnet.words import ENGLISH

from ...support.processes import PIVIT, wait_until
from ...support.terminals import (
    BEGIN_FRAME,
    CTRL_C,
    DOWN,
    END_FRAME,
    ENTER,
    Window,
    whole_frames,
    window,
)
from .test_pages import from_menu, hosting, in_a_race, lay

_BUGGY = """
import signal, cli.main, pivitnet.play.editor
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.
pivitnet.play.editor.Editor.undo = lambda _: 1 / 0
cli.main.main()
"""
_NOISY = """
import logging, warnings, cli.main, pivitnet.play.editor
def undo(_):
    warnings.warn("a remark for programmers")
    logging.getLogger("library").error("a complaint")
pivitnet.play.editor.Editor.undo = undo
cli.main.main()
"""


def assert_is_given_back(player):
    def is_last(wanted, opposite):
        return player.output.rfind(wanted) > player.output.rfind(opposite)

    # The other screen, the mouse, bracketed paste and synchronized output.
    modes = [b"1049", b"1000", b"1003", b"1006", b"2004", b"2026"]
    player.until(
        lambda: (
            all(is_last(b"?%bl" % mode, b"?%bh" % mode) for mode in modes)
            and is_last(b"?25h", b"?25l")
        )
    )
    wait_until(player.has_its_first_modes)


def _leave(player):
    from_menu(player, "Leave")
    player.sees("Leave?").type(DOWN + ENTER)


@pytest.mark.parametrize(
    ("end", "keeps_the_seat", "status"),
    [
        (_leave, False, 0),
        (lambda player: player.type(CTRL_C * 2), False, 0),
        (lambda player: player.process.send_signal(signal.SIGTERM), True, 0),
        (lambda player: player.process.send_signal(signal.SIGHUP), True, 0),
        (lambda player: player.type("u"), True, 1),
    ],
    ids=["leaving", "Ctrl-C", "SIGTERM", "SIGHUP", "an exception"],
)
def test_the_terminal_is_given_back_as_it_was(party, end, keeps_the_seat, status):
    ana, address = hosting(party, program=[sys.executable, "-c", _BUGGY])
    ben = party.peer("ben", "join", address)
    ben.ask("ready"), ana.type(ENTER)
    end(ana.sees("24 left"))
    assert_is_given_back(ana)
    assert ana.exit_status() == status
    players = ben.wait_for(host="ben")["players"]
    assert [player["away"] for player in players] == [True] * keeps_the_seat + [False]


def test_ctrl_z_gives_the_terminal_back_and_fg_takes_up_the_game(party):
    shell = Window(["bash", "--norc", "--noediting", "-i"], party.environment(PS1="$ "))
    party.callback(shell.close)
    shell.sees("$").type(" ".join([*PIVIT, "practice --bots 0\n"]))
    lay(shell.sees("24 left")).type("\x1a")
    shell.until(lambda: b"Stopped" in shell.output)
    assert_is_given_back(shell)
    shell.type("fg\n")
    shell.until(lambda: shell.output.count(b"?1049h") == 2)
    shell.type("d")
    shell.sees("Done in").type(CTRL_C * 2)
    assert_is_given_back(shell)


def test_what_a_library_prints_waits_until_the_screen_has_gone(party):
    ana = window(party, "practice", "--bots", 0, program=[sys.executable, "-c", _NOISY])
    ana.sees("24 left").type("ud")
    assert b"a complaint" not in ana.sees("You still have 24").output
    ana.type(CTRL_C * 2)
    assert_is_given_back(ana)
    assert b"a remark" not in ana.sees("a complaint").output


def test_shrinking_the_window_in_mid_race_gives_a_hint_and_loses_nothing(party):
    ana, ben = in_a_race(party, size=(40, 120))
    lay(ana).resize(5, 20)
    ana.sees("Window too small.").resize(24, 80)
    ana.sees(" 0 left", "d done").type("d")
    assert ben.wait_for(phase="last_minute").players[0].stick == 4


def test_everything_is_drawn_inside_a_frame_which_shows_whole_however_it_arrives(party):
    ana, _ = in_a_race(party)
    modes, *drawn = lay(ana).output.split(BEGIN_FRAME)
    assert re.fullmatch(rb"(\x1b\[\?\d+[hl])*", modes)
    assert all(frame.endswith(END_FRAME) for frame in drawn)
    sent = [BEGIN_FRAME + frame for frame in drawn]
    seen, arriving = [], b""
    for byte in b"".join(sent):
        shown, arriving = whole_frames(arriving + bytes([byte]))
        seen += [shown] * bool(shown)
    assert seen == sent


def test_in_plain_text_every_face_the_cursor_and_a_fault_all_differ():
    looks = set()
    for tile in TILES:
        for mark in PLAIN, CURSOR, FAULT, CARRIED:
            draw_tile(canvas := Canvas(1, 4, ENGLISH), 0, 0, SMALL, tile, mark)
            looks.add("".join(text for _, text in canvas.cells[0]))
    assert len(looks) == 37 * 4


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [
        ({"NO_COLOR": "1"}, r"[0147]"),
        ({"TERM": "xterm-16color"}, r"[0147]|[349]\d|10\d"),
        ({"TERM": "linux"}, r"[01]|[34]\d"),
        ({"LC_ALL": "C"}, r"\d+"),
    ],
)
def test_plainer_terminals_get_only_what_they_can_show(party, environment, allowed):
    ana, _ = in_a_race(party, name="José", **environment)
    lay(ana)
    codes = {
        code
        for codes in re.findall(r"\x1b\[([\d;]+)m", ana.output.decode())
        for code in codes.split(";")
    }
    assert all(re.fullmatch(allowed, code) for code in codes)
    assert "38" not in codes or "LC_ALL" in environment
    assert ana.output.isascii() == ("LC_ALL" in environment)


def test_256_colours_are_those_chosen_for_colour_blindness(party):
    ana, _ = in_a_race(party)
    backgrounds = set(re.findall(rb"48;5;(\d+)", ana.output))
    assert backgrounds >= {b"124", b"208", b"228", b"79", b"27", b"90"}


def test_the_first_screen_needs_none_of_the_network_or_the_protocol(party):
    program = (
        "import sys, cli.main, cli.commands.play, cli.terminal.application; print(*sys.modules)"
    )
    loaded = party.run(program=[sys.executable, "-c", program]).stdout.split()
    assert "cli.terminal.application" in loaded
    assert {"zmq", "sqlite3", "pivitnet.core.protocol", "pivitnet.game.round"}.isdisjoint(loaded)
