"""A guest with a seat in an unfinished game gets that seat, through any ssh server of the party."""

from contextlib import closing

import pytest

from pivitnet.net.keys import key_pair, party_keys
from pivitnet.storage.database import Database
from pivitnet.storage.identity import guest_keys

from ...support.moves import claim, names
from ...support.processes import QUICK, SIGCONT, SIGSTOP
from ...support.terminals import DOWN, ENTER, ESCAPE
from ..terminal.test_pages import choose
from .ssh_host import SshHost, needs_ssh

pytestmark = needs_ssh


@pytest.fixture(autouse=True)
def _answer_the_password_prompt(party, monkeypatch):
    """These servers find each other by beacon, so the party needs a password of its own."""
    answer = party.folder / "answer"
    answer.write_text(f"#!/bin/sh\necho {party.password}\n")
    answer.chmod(0o700)
    monkeypatch.setenv("SSH_ASKPASS", str(answer))
    monkeypatch.setenv("SSH_ASKPASS_REQUIRE", "force")


def race_and_drop_out(server, *peers):
    """gus joins through that server, and loses the line in mid-race. Returns his hand."""
    guest = server.guest("gus", key="gus").sees("Ready")
    for peer in peers:
        assert peer.ask("ready")["ok"]
    guest.type(ENTER)
    hand = guest.sees("24 left").hand()
    guest.process.kill()
    peers[0].wait_for(lambda state: "gus?" in names(state), phase="race")
    return hand


def assert_returns(server, hand, peer):
    seats = [name.rstrip("?") for name in names(peer.state)]
    guest = server.guest("gus", key="gus").sees("24 left")
    assert guest.hand() == hand
    state = peer.wait_for(lambda state: "gus" in names(state))
    assert [name.rstrip("?") for name in names(state)] == seats
    return guest


def seated(peer):
    peer.wait_for()
    return peer


def test_through_another_peer_at_the_table(party):
    ana = party.peer("ana", "host", "--ssh", 0, *QUICK)
    ben = seated(party.peer("ben", "join", ana.address, "--ssh", 0))
    hand = race_and_drop_out(SshHost(party, host=ana), ana, ben)
    assert_returns(SshHost(party, host=ben, alias="ben"), hand, ana)


def test_through_a_peer_that_now_sits_elsewhere(party):
    ana = party.peer("ana", "host", *QUICK)
    ben = seated(party.peer("ben", "join", ana.address, "--ssh", 0))
    hand = race_and_drop_out(SshHost(party, host=ben), ana, ben)
    cho = seated(party.peer("cho", "join", ana.address))
    assert (ben.ask("leave")["ok"], ben.exit_status()) == (True, 0)
    ana.wait_for(lambda state: names(state) == ["ana", "gus?", "cho"])
    ben = seated(party.peer("ben", "host", "--table", "elsewhere", "--ssh", 0))
    assert_returns(SshHost(party, host=ben), hand, ana)
    assert (names(ben.state), cho.state["table"]) == (["ben"], ana.state["table"])


@pytest.mark.parametrize("mishap", ["restarted", "frozen"])
def test_through_a_headless_host_whose_table_a_peer_has_taken(party, mishap):
    hub = party.headless("--ssh", 0, *QUICK)
    ana, ben = (seated(party.peer(name, "join", hub.address)) for name in ("ana", "ben"))
    hand = race_and_drop_out(SshHost(party, host=hub), ana, ben)
    hub.kill() if mishap == "restarted" else hub.signal(SIGSTOP)
    ana.wait_for(lambda state: state["host"] in ("ana", "ben"))
    if mishap == "restarted":
        hub = party.headless("--ssh", 0, *QUICK)
    else:
        hub.signal(SIGCONT)
    assert_returns(SshHost(party, host=hub), hand, ana)
    assert claim(ben)["stick"] == 4


def test_a_guest_whose_game_has_no_host_is_told_so_and_can_sit_elsewhere(party):
    ana = party.peer("ana", "host", "--ssh", 0, *QUICK)
    ben = seated(party.peer("ben", "join", ana.address))
    race_and_drop_out(SshHost(party, host=ana), ana, ben)
    ben.kill(), ana.wait_for(waiting_for=["ben"])
    guest = SshHost(party, host=ana).guest("gus", key="gus")
    guest.sees("Your game is waiting for the machine of ben").type(ESCAPE)
    choose(guest, "Sit at another table"), guest.sees("Move?").type(DOWN + ENTER)
    guest.sees("Ready", "free seat")


def test_a_guest_of_a_full_table_is_seated_in_another_lobby(party):
    ana = party.peer("ana", "host", "--players", 2, "--ssh", 0, *QUICK)
    seated(party.peer("ben", "join", ana.address))
    cho = seated(party.peer("cho", "host", "--table", "roomy"))
    SshHost(party, host=ana).guest("gus").sees("Ready", "roomy")
    cho.wait_for(lambda state: names(state) == ["cho", "gus"])


def test_two_guests_who_cannot_be_told_apart_have_a_seat_each(party):
    server = SshHost(party, host=party.peer("ana", "host", "--ssh", 0))
    server.guest("gus").sees("Ready")
    server.guest("gus").sees("Ready")
    server.host.wait_for(lambda state: names(state) == ["ana", "gus", "gus-2"])


def test_a_guest_of_release_1_0_0_keeps_their_stored_key_until_the_game_is_over(
    party, first_release
):
    ana = party.peer("ana", "host", "--ssh", 0, *QUICK, program=first_release.pivit)
    hand = race_and_drop_out(SshHost(party, host=ana), ana)
    ana.kill()
    ana = seated(party.peer("ana", "play", "--ssh", 0))
    guest = assert_returns(SshHost(party, host=ana), hand, ana)

    keys = party_keys(party.password)
    with (
        closing(Database(party.folder / "ana", pytest.fail)) as upgraded,
        closing(Database(party.folder / "fresh", pytest.fail)) as fresh,
    ):
        ((who, seed),) = upgraded.read("SELECT name, secret FROM identities WHERE name != 'ana'")
        assert guest_keys(upgraded, keys, who, 0) == key_pair(seed)
        guest.type("\x03\x03")
        ana.wait_for(phase="over")
        assert guest_keys(upgraded, keys, who, 0) == guest_keys(fresh, keys, who, 0)
        assert guest_keys(fresh, keys, who, 0) != guest_keys(fresh, party_keys("other"), who, 0)
