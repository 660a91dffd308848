"""Real processes on machines of their own, behind the firewall that Windows has by default."""

import json
import signal
import subprocess
import sys

import pytest

from pivitnet.net.beacons import ANSWERS_A_SECOND

from ..cli.terminal.test_pages import choose
from ..support.moves import claim, names
from ..support.processes import QUICK, ROOT, SIGKILL, SIGSTOP, racing
from ..support.terminals import ENTER

ANY_UDP = "meta l4proto udp"


def seated_together(*peers):
    return [peer.wait_for(lambda state: len(state["players"]) == len(peers)) for peer in peers]


@pytest.mark.parametrize("number", [SIGKILL, SIGSTOP, signal.SIGTERM], ids=str)
def test_when_the_host_goes_a_firewalled_peer_yields_to_one_that_can_be_dialled(lan, number):
    lan.machine("ana"), lan.firewall("ben")
    ana, ben, cho = lan.table("ana ben cho")
    ana.signal(number)
    cho.wait_for(host="cho")
    assert (claim(cho)["stick"], claim(ben)["stick"]) == (4, 2)
    assert (ben.state["host"], ben.log, cho.log) == ("cho", [], [])


def test_with_no_peer_left_that_can_be_dialled_each_says_for_whom_and_which_port(lan):
    lan.machine("ana"), lan.firewall("ben"), lan.firewall("cho")
    ana, ben, cho = lan.table("ana ben cho")
    ana.kill()
    ben.wait_for(waiting_for=["ana", "cho"])
    advice = (
        "The machine of ben may be asleep, frozen or offline. If not, allow TCP ports 7480 and "
        "7481 on this one."
    )
    assert cho.until(lambda: cho.log) == [f"pivit: {advice}\n"]
    lan.firewall("cho", "tcp dport { 7480, 7481 }")
    assert claim(ben)["stick"] == 4
    ben.wait_for(host="cho")


def test_a_firewalled_host_hands_back_to_a_peer_who_returns_on_another_port(lan):
    lan.machine("ana"), lan.firewall("ben")
    ana, ben = lan.table("ana ben")
    ana.kill()
    assert claim(ben)["stick"] == 4
    ana = lan.peer("ana", port=0)
    ana.wait_for(host="ana", phase="last_minute")
    assert claim(ana)["stick"] == 2


def test_a_firewalled_laptop_finds_tables_to_play_at_list_and_watch(party, lan):
    ana = lan.peer("ana", "host", "--table", "otter")
    ana.wait_for()
    behind = lan.machine(lan.firewall("ben"))
    assert json.loads(party.run("tables", "--json", **behind).stdout)["table"] == "otter"
    watcher = party.start("watch", "--json", **behind)
    assert names(lan.peer("ben").wait_for()) == ["ana", "ben"]
    lan.peer("cho", "host", "--table", "heron")
    watcher.until(lambda: any(state["table"] == "heron" for state in watcher.of_type("state")))


@pytest.mark.parametrize("rules", [(), QUICK], ids=["plain", "with rules"])
@pytest.mark.parametrize("allowed", [(), (ANY_UDP,)], ids=["closed", "takes UDP"])
def test_of_two_lone_lobbies_whoever_can_dial_moves(lan, allowed, rules):
    ana = lan.peer(lan.firewall("ana", *allowed), "play", *rules)
    ana.wait_for()
    ben = lan.peer("ben", "play", *rules)
    assert [state["host"] for state in seated_together(ana, ben)] == ["ben", "ben"]
    racing([ana, ben])


def test_a_lobby_names_a_table_that_it_hears_but_cannot_reach_and_the_way_out(lan):
    ana = lan.peer(lan.firewall("ana", ANY_UDP))
    ana.wait_for()
    ben = lan.window(lan.firewall("ben", ANY_UDP))
    ben.sees("A table at 10.77.0.1 cannot be reached: allow TCP ports 7480 and 7481 there.")
    assert "No other tables" not in ben.text
    lan.firewall("ana", ANY_UDP, "tcp dport { 7480, 7481 }")
    ana.wait_for(lambda state: len(state["players"]) == 2)
    ben.lacks("cannot be reached")


def test_a_firewalled_host_who_is_not_alone_is_told_that_others_cannot_come(lan):
    ana = lan.window(lan.firewall("ana"), "host").sees("pivit join")
    choose(ana, "Add a bot")
    ana.sees("Easy").type(ENTER)
    lan.peer("ben")
    ana.sees("Others are here but cannot reach", "7481")
    assert "pivit join" not in ana.text


def test_a_race_that_waits_behind_firewalls_says_which_port_on_the_screen(lan):
    ana = lan.peer("ana", "host", "--players", 3, *QUICK)
    ana.wait_for()
    ben, cho = lan.window(lan.firewall("ben")), lan.peer(lan.firewall("cho"))
    ben.sees("Ready", "cho", "pivit join 10.77.0.1:7480").type(ENTER)
    racing([ana, cho])
    ana.kill()
    ben.sees("Waiting for ana and cho", "The machine of cho may be asleep", "7480 and 7481")


def test_doctor_counts_only_another_machine(party, lan):
    lan.peer("ana", "host").wait_for()
    ran = party.run("doctor", **lan.machine("ana"))
    assert (ran.returncode, "Only a peer on this same machine" in ran.stdout) == (1, True)
    assert "ok    tcp" not in ran.stdout
    assert "is this machine" in party.run("doctor", "10.77.0.1", **lan.machine("ana")).stdout
    assert party.run("doctor", **lan.machine(lan.firewall("ben"))).returncode == 0


@pytest.mark.parametrize("is_confined", [False, True])
def test_a_16_and_a_24_on_one_wire_meet(party, lan, is_confined):
    peers = []
    for name, address in ("ana", "10.77.0.1/16"), ("ben", "10.77.0.2/24"):
        options = lan.machine(name)
        lan.on(name, "address", "flush", "dev", "eth0")
        lan.on(name, "address", "add", address, "dev", "eth0")
        options["PIVIT_INTERFACE"] = address.partition("/")[0] if is_confined else None
        peers.append(party.peer(name, **options))
    seated_together(*peers)


_ASK_FROM_MANY_PORTS = """
import socket, sys
from pivitnet.core.protocol.messages import Beacon
from pivitnet.net.codec import encode

def ask(ip):
    asking = socket.socket(type=socket.SOCK_DGRAM)
    asking.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    asking.bind((ip, 0))
    asking.sendto(encode(Beacon("asker", 0, query=True)), ("255.255.255.255", 7480))
    return asking

def is_answered(asking, within_s):
    asking.settimeout(within_s)
    try:
        return bool(asking.recv(512))
    except (TimeoutError, BlockingIOError):
        return False

asked = [ask(sys.argv[1]) for _ in range(int(sys.argv[2]))]
while not is_answered(ask("10.77.0.2"), 0.1):  # Answers come in order, so this one is the last.
    pass
print(sum(is_answered(asking, 0) for asking in asked))
"""


def test_a_query_is_answered_on_the_local_subnet_alone_and_at_a_limited_rate(lan):
    lan.peer("ana", "host").wait_for()
    within = lan.machine("ben")["within"]
    lan.on("ben", "address", "add", "10.99.0.2/24", "dev", "eth0")
    lan.on("ana", "route", "add", "default", "via", "10.77.0.2")

    def answers(ip, queries):
        command = [*within, sys.executable, "-c", _ASK_FROM_MANY_PORTS, ip, str(queries)]
        return int(subprocess.check_output(command, cwd=ROOT, timeout=60))

    assert (answers("10.77.0.2", 3), answers("10.99.0.2", 3)) == (3, 0)
    assert 0 < answers("10.77.0.2", 4 * ANSWERS_A_SECOND) <= 3 * ANSWERS_A_SECOND
