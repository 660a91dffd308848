"""Real processes on machines of their own, with real splits and real loss."""

import json
import subprocess
import sys

import pytest

import pivitnet

from ..support.moves import claim, names
from ..support.namespaces import Lan


@pytest.mark.parametrize("subnet", ["10.77.0.{}/24", "169.254.7.{}/16"])
def test_peers_find_each_other_with_no_route(party, subnet):
    _, ben = Lan(party, subnet).table("ana ben")
    assert claim(ben)["stick"] == 4


def test_peers_on_a_machine_with_loopback_alone_find_each_other(party, lan):
    alone = lan.machine("ana")
    lan.on("ana", "link", "delete", "eth0")
    _, ben = (party.peer(name, **alone) for name in ("ana", "ben"))
    assert sorted(names(ben.wait_for(lambda state: len(state["players"]) == 2))) == ["ana", "ben"]
    assert "FAIL  interface" in party.run("doctor", **alone).stdout


@pytest.mark.parametrize("own", ["127.0.0.1", "10.77.0.1"])
def test_joining_ones_own_machine_with_no_host_there_says_so(party, lan, own):
    ran = party.run("join", own, "--json", **lan.machine("ana"))
    assert (ran.returncode, f"Nothing is listening at {own}:7480" in ran.stderr) == (1, True)


def test_beside_a_vpn_a_container_bridge_and_a_second_link_a_table_is_listed_once(party, lan):
    for number, name in enumerate(("ana", "ben"), start=1):
        lan.machine(name)
        lan.add_link(name, "docker0", "172.17.0.1/16")
        lan.add_link(name, "tun0", f"10.8.0.{number}/32")
        lan.add_link(name, "wlan0", f"10.78.0.{number}/24", bridge="far")
    ana = lan.peer("ana", "host")
    assert ana.address == "10.78.0.1:7480"  # The Wi-Fi, which is where phones are.
    assert names(lan.peer("ben").wait_for()) == ["ana", "ben"]
    (listed,) = party.run("tables", "--json", **lan.machine("ben")).stdout.splitlines()
    assert json.loads(listed)["address"] in ("10.77.0.1:7480", "10.78.0.1:7480")


def test_with_the_beacon_port_held_by_another_program_typed_addresses_still_work(party, lan):
    hog = "from socket import *; s = socket(type=SOCK_DGRAM); s.bind(('', 7480)); input('held\\n')"
    command = [*lan.machine("ben")["within"], sys.executable, "-c", hog]
    holder = party.enter_context(
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    )
    party.callback(holder.kill)
    holder.stdout.readline()
    ben = lan.peer("ben", "join", lan.peer("ana", "host").address)
    assert names(ben.wait_for()) == ["ana", "ben"]
    assert "Cannot listen on UDP port 7480" in ben.until(lambda: ben.log)[0]


@pytest.mark.parametrize(
    ("cut_off", "playing"), [("ana", "ben"), ("ana cho", "dev"), ("cho dev", "ana")]
)
def test_one_side_of_a_split_plays_while_the_other_waits_and_healing_loses_nothing(
    lan, cut_off, playing
):
    peers = {peer.name: peer for peer in lan.table("ana ben cho dev")}
    waiter = peers[cut_off.split()[-1]]
    lan.split_off(*cut_off.split())
    waiter.send("claim", grid=pivitnet.solve(waiter.state["hand"]))
    assert claim(peers[playing])["stick"] == 4
    assert playing in waiter.wait_for(lambda state: state["waiting_for"])["waiting_for"]
    lan.heal()
    assert waiter.reply()["stick"] == 2
    for peer in peers.values():
        peer.wait_for(lambda state: names(state) == list(peers), waiting_for=[])


def test_a_round_is_played_through_20_percent_loss(lan):
    peers = lan.table("ana ben cho")
    lan.lose(20)
    for peer, stick in zip(peers[::-1], (4, 2), strict=False):
        peer.send("claim", grid=pivitnet.solve(peer.state["hand"]))
        assert peer.reply(timeout_s=100)["stick"] == stick
    scores = [
        peer.wait_for(lambda state: state["players"][0]["total"], timeout_s=100) for peer in peers
    ]
    assert [[player["total"] for player in state["players"]] for state in scores] == [[2, 4, 6]] * 3


def test_four_become_three_and_then_two_as_each_host_is_killed(lan):
    peers = {peer.name: peer for peer in lan.table("ana ben cho dev")}
    for stick in 4, 2:
        peers.pop(next(iter(peers.values())).state["host"]).kill()
        claimant = next(
            peer for peer in reversed(peers.values()) if not peer.player(peer.name)["stick"]
        )
        assert claim(claimant)["stick"] == stick
        for peer in peers.values():
            peer.wait_for(host=claimant.state["host"])
    assert sum(player["away"] for player in claimant.state["players"]) == 2


@pytest.mark.parametrize("lost", ["ana", "ben"])
def test_a_table_of_two_loses_its_host_or_its_member_who_returns(lan, lost):
    peers = {peer.name: peer for peer in lan.table("ana ben")}
    hand = peers[lost].state["hand"]
    peers.pop(lost).kill()
    (stayer,) = peers.values()
    stayer.wait_for(**({"host": "ben"} if lost == "ana" else {"waiting_for": ["ben"]}))
    stayer.send("claim", grid=pivitnet.solve(stayer.state["hand"]))
    returner = lan.peer(lost, port=0)
    assert stayer.reply()["stick"] == 4
    assert returner.wait_for(phase="last_minute")["hand"] == hand
    assert claim(returner)["stick"] == 2


def test_a_player_whose_link_goes_down_resumes_unaided_with_a_new_address(party, lan):
    ana, _, cho = lan.table("ana ben cho")
    lan.on("cho", "link", "set", "eth0", "down")
    cho.send("claim", grid=pivitnet.solve(cho.state["hand"]))
    cho.wait_for(waiting_for=["ana", "ben"])
    ana.wait_for(lambda state: "cho?" in names(state))
    for number, name in (51, "ana"), (52, "ben"), (53, "cho"):
        lan.renumber(name, number)
    lan.on("cho", "link", "set", "eth0", "up")
    assert cho.reply()["stick"] == 4
    assert "10.77.0.5" in party.run("tables", **lan.machine("ben")).stdout
