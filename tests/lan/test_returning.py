"""Real processes that crash, move or are copied, and who they are afterwards."""

import json
import re
import shutil

import pytest

from ..support.moves import claim, finish_game, names
from ..support.processes import QUICK, SIGCONT, SIGKILL, SIGSTOP, racing
from ..support.terminals import ENTER, ESCAPE, window


def copy_home(party, name, to):
    """As a disk image would be: of a machine on which pivit is not writing."""
    shutil.copytree(party.folder / name, party.folder / to)
    return to


@pytest.mark.parametrize("trouble", ["restarted", "frozen"])
def test_the_same_join_leads_to_a_table_that_a_peer_took_from_the_headless_host(
    party, lan, trouble
):
    def headless():
        return party.headless("--players", 3, *QUICK, port=7480, **lan.machine("hub"))

    hub = headless()
    address = hub.address
    ana, _, cho = racing([lan.peer(name, "join", address) for name in ("ana", "ben", "cho")])
    hand = cho.state["hand"]
    hub.signal(SIGKILL if trouble == "restarted" else SIGSTOP)
    ana.wait_for(lambda state: state["host"])
    assert headless().address if trouble == "restarted" else hub.signal(SIGCONT) is None
    cho.kill()
    cho = lan.peer("cho", "join", address)
    assert (cho.wait_for()["hand"], claim(cho)["stick"]) == (hand, 4)


def test_everyone_crashes_and_types_the_same_command_again(lan):
    def start():
        ana = lan.peer("ana", "host", "--players", 2, *QUICK)
        return ana, lan.peer("ben", "join", ana.address)

    peers = racing(start())
    hands = [peer.state["hand"] for peer in peers]
    for peer in peers:
        peer.signal(SIGSTOP)
    for peer in peers:
        peer.kill()
    ana, ben = start()
    assert [ana.wait_for()["hand"], ben.wait_for()["hand"]] == hands
    assert claim(ana)["stick"] == 4


@pytest.mark.parametrize("is_firewalled", [False, True])
def test_two_machines_from_one_image_are_two_players_from_then_on(party, lan, is_firewalled):
    assert party.run("host", "--json", "--name", "pupil", "--port", 0, home="image").returncode == 0
    ana = lan.peer("ana", "host", "--players", 3, *QUICK)
    ana.wait_for()

    def pupil(machine):
        return party.start("--json", "--name", "pupil", home=machine, **lan.machine(machine))

    for machine in "one", "two":
        copy_home(party, "image", lan.firewall(machine) if is_firewalled else machine)
    one = pupil("one")
    one.wait_for()
    two = pupil("two")
    assert (one.name, two.name) == ("pupil", "pupil-2")
    assert "copy of this home" in two.until(lambda: two.log)[0]
    racing([ana, one, two])
    hand = two.state["hand"]
    assert hand != one.state["hand"]
    two.kill()
    assert pupil("two").wait_for(you="pupil-2")["hand"] == hand


def test_a_home_that_is_moved_in_mid_race_is_still_the_same_player(party, lan):
    _, _, cho = lan.table("ana ben cho")
    hand = cho.state["hand"]
    cho.kill()
    moved = party.start(
        "--json", "--name", "cho", home=copy_home(party, "cho", "new"), **lan.machine("new")
    )
    assert (moved.wait_for(you="cho")["hand"], claim(moved)["stick"], moved.log) == (hand, 4, [])


def test_someone_who_finishes_a_game_leaves_and_sits_down_again_keeps_their_name(party):
    ben, ana = party.table("ben ana", "--target", 6)
    finish_game([ben, ana])
    assert (ana.ask("leave")["ok"], ana.exit_status()) == (True, 0)
    ana = party.peer("ana", "join", ben.address)
    assert names(ana.wait_for()) == ["ben", "ana"]
    finish_game(racing([ben, ana]))
    stats = map(json.loads, party.run("stats", "--json", home="ben").stdout.splitlines())
    assert [(line["name"], line["rounds"]) for line in stats] == [("ben", 2), ("ana", 2)]


def test_plain_pivit_at_a_party_with_a_password_asks_for_it(party, lan):
    ana = lan.peer("ana")
    ana.wait_for()
    ben = lan.window(lan.firewall("ben"), PIVIT_PASSWORD=None)
    ben.sees("A party with a password is here").type("a guess?" + ENTER)
    ben.sees("not the party's password").type(party.password)
    ben.sees("●" * len(party.password)).type(ENTER)
    assert names(ana.wait_for(lambda state: len(state["players"]) == 2)) == ["ana", "ben"]
    ben.sees("ana", "They need the party's --password.")
    assert party.password.encode() not in ben.output


def test_join_asks_for_a_password_that_is_missing_or_wrong(party):
    ana = party.peer("ana", "host")
    ben = window(party, "join", ana.address, "--port", 0, "--name", "ben", PIVIT_PASSWORD=None)
    ben.sees("did not let us in").type(ENTER + "a guess" + ENTER)
    ben.sees("not the party's password").type(party.password + ENTER)
    assert names(ana.wait_for(lambda state: len(state["players"]) == 2)) == ["ana", "ben"]
    wrong = {"home": "cho", "PIVIT_PASSWORD": "wrong"}
    cho = window(party, "join", ana.address, "--name", "cho", "--port", 0, **wrong)
    cho.sees("not the party's password").type(ESCAPE)
    assert cho.sees("--password").exit_status() == 1


@pytest.mark.usefixtures("no_password")
def test_whoever_restarts_without_the_password_is_told_of_their_game_and_asked(party):
    ana, ben = party.table("ana ben")
    dealt = ben.state["hand"]
    ana.kill(), ben.kill()
    script = party.peer("ana", "host", PIVIT_PASSWORD=None)
    assert "unfinished game at a party with a password" in script.until(lambda: script.log)[0]
    screen = window(party, "host", "--port", 0, "--name", "ben", home="ben", PIVIT_PASSWORD=None)
    screen.sees("You have an unfinished game").type(party.password + ENTER)
    assert sorted(screen.sees("24 left").hand()) == sorted(dealt)


def test_whoever_has_no_password_can_stay_in_their_own_lobby(lan):
    lan.peer("ana").wait_for()
    ben = lan.window("ben", PIVIT_PASSWORD=None)
    ben.sees("A party with a password is here").type(ESCAPE)
    ben.lacks("Type its password")
    ben.sees("A party with another password is")
    lan.peer("cho", PIVIT_PASSWORD=None)
    ben.sees("cho joins")


def test_a_headless_tables_lobby_invites_others_to_the_host_with_its_ssh_and_password(party, lan):
    hub = party.headless("--ssh", 2222, port=7480, **lan.machine("hub"))
    ana = lan.window("ana", "join", hub.address)
    ana.sees("pivit join 10.77.0.1:7480", "ssh -p 2222 NAME@10.77.0.1", "party's --password")
    assert names(
        lan.peer("ben", *re.search(r"pivit (join) (\S+)", ana.text).groups()).wait_for()
    ) == ["ana", "ben"]


def test_with_no_network_the_lobby_and_the_log_say_why_there_is_no_invitation(party, lan):
    alone = lan.machine("ana")
    lan.on("ana", "address", "flush", "dev", "eth0")
    ana = lan.window("ana", "host").sees("no IPv4 network")
    assert "127.0.0.1" not in ana.text
    hub = party.headless(**alone)
    hub.until(lambda: any("no IPv4 network" in line for line in hub.log))
    lan.renumber("ana", 1)
    ana.sees("pivit join 10.77.0.1:7480")
