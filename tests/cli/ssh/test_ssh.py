"""Guests play through the stock OpenSSH client, against a server that the test started."""

import re
import shutil
import signal
import socket

import pytest

from ...support.moves import claim, names
from ...support.terminals import ENTER, Window
from ..terminal.test_pages import assert_is_tidy, hosting, lay
from ..terminal.test_terminal import assert_is_given_back
from .ssh_host import SshHost, needs_ssh

pytestmark = [needs_ssh, pytest.mark.usefixtures("no_password")]


def test_a_guest_plays_a_round_against_a_native_peer(party):
    server = SshHost(party)
    guest = server.guest("gus").sees("Ready", "ana")
    server.host.ask("ready"), guest.type(ENTER)
    guest.sees("24 left").resize(50, 200)
    lay(guest.sees("▲ ▲")).type("d")
    server.host.wait_for(phase="last_minute")
    assert claim(server.host)["stick"] == 2
    guest.sees("= points", "gus · 4").type("\x03\x03")
    assert guest.exit_status() == 0
    assert_is_given_back(guest)
    assert names(server.host.wait_for(phase="over")) == ["ana"]


def test_a_guest_plays_against_a_host_whose_own_screen_stays_whole(party):
    ana, _ = hosting(party, "--ssh", 0, "--password", "")
    server = SshHost(party, host=ana, port=re.search(r"ssh -p (\d+)", ana.text)[1])
    guest = server.guest("gus").sees("Ready")
    assert_is_tidy(ana.sees("gus joins", " pivit · ", "↑↓ choose · Enter select"))
    ana.type(ENTER), guest.type(ENTER)
    lay(guest.sees("24 left")).type("d")
    ana.sees("gus is done").resize(50, 200)
    lay(ana.sees("▲ ▲")).type("d")
    guest.sees("= points", "ana")


@pytest.mark.parametrize("key", ["gus", None])
def test_a_guest_who_reconnects_has_their_seat_and_nobody_else_can_take_it(party, key):
    server = SshHost(party)
    guest = server.guest("gus", key=key).sees("Ready")
    server.host.ask("ready"), guest.type(ENTER)
    lay(guest.sees("24 left")).process.kill()
    server.host.wait_for(lambda state: "gus?" in names(state))
    for name in "gus", "ana":
        server.guest(name, key="impostor").sees("play from the next round")
    full = server.host.wait_for(lambda state: len(state["players"]) == 4)
    assert names(full) == ["ana", "gus?", "gus-2", "ana-2"]
    server.guest("gus", key=key).sees(" 0 left").type("d")
    server.host.wait_for(lambda state: state["players"][1]["stick"] == 4)


def test_a_guest_with_a_key_takes_over_from_their_own_old_connection_which_is_told_so(party):
    server = SshHost(party)
    old = server.guest("gus", key="own").sees("Ready")
    server.guest("gus", key="own").sees("Ready")
    assert old.sees("You have connected again elsewhere.").exit_status() == 1
    assert names(server.host.wait_for(lambda state: "gus" in names(state))) == ["ana", "gus"]


def test_a_guest_gets_the_game_and_nothing_else(party):
    server, planted = SshHost(party), party.folder / "planted"
    target = party.enter_context(socket.create_server(("127.0.0.1", 0)))
    there = "{}:{}".format(*target.getsockname())
    attempts = {
        "exec request failed": ("ssh", "gus@127.0.0.1", f"touch {planted}"),
        "needs a terminal": ("ssh", "-T", "gus@127.0.0.1"),
        "subsystem request failed": ("sftp", "gus@127.0.0.1"),
        "request failed": ("scp", __file__, f"gus@127.0.0.1:{planted}"),
        "open failed": ("ssh", "-W", there, "gus@127.0.0.1"),
        "remote port forwarding failed": (
            "ssh",
            "-oExitOnForwardFailure=yes",
            "-N",
            f"-R0:{there}",
            "gus@127.0.0.1",
        ),
        "forwarding failed for listen path": (
            "ssh",
            "-oExitOnForwardFailure=yes",
            "-N",
            f"-R{planted}:{there}",
            "gus@127.0.0.1",
        ),
    }
    for complaint, attempt in attempts.items():
        ran = server.run(*attempt)
        assert (ran.returncode != 0, complaint in ran.stderr) == (True, True), ran.stderr
    target.setblocking(False)
    with pytest.raises(BlockingIOError):
        target.accept()
    assert (planted.exists(), names(server.host.wait_for())) == (False, ["ana"])


def test_the_partys_password_applies_even_with_a_key(party):
    guest = SshHost(party, password="sesame").guest("gus", key="gus")
    guest.sees("password:").type("wrong" + ENTER)
    guest.until(lambda: guest.text.count("password:") == 2)
    guest.type("sesame" + ENTER)
    guest.sees("Ready", "gus")


def test_a_headless_host_keeps_its_host_key_and_stops_with_guests_seated(party):
    for _ in range(2):
        hub = party.headless("--ssh", 0, "--password", "")
        # ssh would refuse a key that had changed.
        guest = SshHost(party, host=hub).guest("gus").sees("Ready")
        hub.signal(signal.SIGTERM)
        assert hub.exit_status() == 0
        assert [line for line in hub.log if not re.match(r"\d{4}-\d\d-\d\d ", line)] == []
        assert guest.sees("The machine that served your screen has stopped.").exit_status() == 1
        assert_is_given_back(guest)
    assert len((party.folder / "known").read_text().splitlines()) == 1


@pytest.mark.skipif(not shutil.which("dbclient"), reason="Dropbear's client is not installed")
def test_a_guest_plays_with_dropbears_client(party):
    server = SshHost(party)
    command = ["dbclient", "-y", "-y", "-p", server.port, "gus@127.0.0.1"]
    guest = Window(command, party.environment(HOME=str(party.folder), SSH_AUTH_SOCK=None))
    party.callback(guest.close)
    guest.sees("Ready", "ana")
    server.host.ask("ready"), guest.type(ENTER)
    lay(guest.sees("24 left")).type("d")
    server.host.wait_for(phase="last_minute")
