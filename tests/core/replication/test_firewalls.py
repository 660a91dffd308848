"""Peers that can dial but cannot be dialled, in every seat."""

from itertools import product

import pytest

from pivitnet.core.replication.view_change import best_host
from pivitnet.core.table.actions import Ready, Say
from pivitnet.game.rules import Rules

from ...sim.world import World
from ..scenes import RULES, answer, claim, host_of, race, seats_of, view_of

NAMES = ("ana", "ben", "cho", "dev")
LOSSES = {
    "killed": lambda host: host.kill(),
    "frozen": lambda host: host.freeze(),
    "stopped": lambda host: host.leave(for_good=False),
}


def firewalled_race(walls, **options):
    """`walls` has a # for each player behind a firewall. The first hosts, and has none."""
    world = World(**options)
    ana = world.add("ana", rules=RULES, opens=True, seed=1).start()
    for name, wall in zip(NAMES[1:], walls[1:], strict=False):
        process = world.add(name, rules=RULES, address=ana.address)
        process.is_firewalled = wall == "#"
        process.start()
        world.until(lambda process=process: process.table)
        process.plan = process.plan._replace(address=None)
    for process in world.processes:
        process.ask(Ready())
    world.until(lambda: all(process.table.phase == "race" for process in world.processes))
    return world, *world.processes


def starting(walls, gap_ms, **plan):
    world = World()
    for index, (name, wall) in enumerate(zip(NAMES, walls, strict=False)):
        process = world.add(name, **plan)
        process.is_firewalled = wall == "#"
        world.at(index * gap_ms, process.start)
    return world


def test_the_best_host_is_the_first_whom_all_can_dial_or_else_the_first():
    assert best_host("abc", {}) == "a"
    assert best_host("abc", {"c": "a"}) == "b"
    assert best_host("abc", {"c": "a", "a": "b"}) == "c"
    assert best_host("abc", {"c": "ab", "a": "c"}) == "a"
    assert best_host("ab", {"c": "a"}) == "a"


@pytest.mark.parametrize("known_for_ms", [0, 5_000])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("walls", [".#.", "..#", ".##.", ".#.#", "..##", ".#.."])
def test_the_peer_whom_all_can_dial_takes_over(walls, loss, known_for_ms):
    world, ana, *others = firewalled_race(walls)
    world.run(known_for_ms)
    LOSSES[loss](ana)
    tickets = {player: player.ask(Say(player.name)) for player in others}
    assert [answer(*asked).error for asked in tickets.items()] == [None] * len(others)
    world.until(lambda: all(len(view_of(player)) == len(others) for player in others))
    assert {host_of(player) for player in others} <= {p.name for p in others if not p.is_firewalled}
    assert [player.notices for player in others] == [[]] * len(others)


@pytest.mark.parametrize("seed", range(8))
def test_candidates_who_cannot_hear_each_other_do_not_outbid_each_other_for_long(seed):
    world, *players = firewalled_race(".###", seed=seed)
    for player in players:
        player.kill()
    for player in players:
        player.start()
    world.until(lambda: all(p.table and p.table.version.epoch.counter > 4 for p in players), 8_000)
    assert players[0].table.version.epoch.counter < 30


@pytest.mark.parametrize("walls", [".#.", ".##."])
def test_a_firewall_that_is_known_beforehand_does_not_slow_a_failover(walls):
    world, ana, ben, *_, last = firewalled_race(walls)
    world.run(5_000)
    ana.kill()
    assert answer(last, claim(last), 300).stick == 4
    assert "view ['ben'" not in world.story()
    assert answer(ben, claim(ben), 300).stick == 2


@pytest.mark.parametrize("beacons", [True, False])
def test_a_firewalled_host_hands_the_table_back_to_a_peer_who_returns(beacons):
    world, ana, ben = firewalled_race(".#", beacons=beacons)
    ana.kill()
    assert answer(ben, claim(ben)).stick == 4
    ana.start(ana.address._replace(port=9000) if beacons else None)
    world.until(lambda: ana.table)
    assert answer(ana, claim(ana)).stick == 2
    assert (view_of(ana), ana.notices) == (["ana", "ben"], [])


def test_a_host_whose_firewall_comes_on_in_mid_race_hands_over():
    world, ana, _, cho = race("ana ben cho")
    world.run(5_000)
    ana.is_firewalled = True
    assert answer(cho, claim(cho), 15_000).stick == 4
    world.until(lambda: sorted(view_of(ana)) == ["ana", "ben", "cho"] and host_of(ana) != "ana")


def test_a_host_that_is_heard_but_cannot_be_dialled_is_named_with_the_ports_to_open():
    hub = (world := World()).add("hub", "headless", RULES, seed=1).start()
    ana, ben = (world.add(name, rules=RULES, address=hub.address).start() for name in NAMES[:2])
    world.until(lambda: ana.table and ben.table)
    ana.ask(Ready()), ben.ask(Ready()), world.run(5_000)
    hub.is_firewalled = True
    world.until(lambda: ana.notices, 30_000)
    assert list(map(str, ana.machine.waiting_for)) == ["the headless host"]
    assert ana.notices == [
        "Cannot reach the headless host, who hosts. Unless their machine is asleep, frozen or "
        "offline, allow TCP ports 7480 and 7481 there."
    ]
    hub.is_firewalled = False
    assert (answer(ana, claim(ana)).stick, ana.machine.network_advice) == (4, None)


def test_with_nobody_left_who_can_be_dialled_each_says_for_whom_it_waits_and_which_port():
    world, ana, ben, cho = firewalled_race(".##")
    world.run(5_000)
    ana.kill()
    world.until(lambda: ben.notices and cho.notices)
    assert (ben.machine.waiting_for, ben.notices) == (
        ("ana", "cho"),
        [
            "The machine of cho may be asleep, frozen or offline. If not, allow TCP ports 7480 and "
            "7481 on this one."
        ],
    )
    cho.is_firewalled = False
    assert answer(ben, claim(ben)).stick == 4
    assert (host_of(ben), ben.machine.network_advice) == ("cho", None)


def test_nobody_is_told_to_open_a_port_for_a_peer_that_is_known_to_be_dead():
    world, ana, ben = race("ana ben")
    world.run(1_000)
    ben.kill()
    world.run(10_000)
    assert (ana.machine.waiting_for, ana.notices) == (("ben",), [])


def test_a_firewalled_peer_who_has_left_tells_one_who_returns_so():
    world, ana, ben = firewalled_race(".#")
    ana.kill()
    world.until(lambda: host_of(ben) == "ben")
    ben.leave()
    world.until(lambda: not ben.machine)
    ben.start(), ana.start()
    world.until(
        lambda: sorted(seats_of(ana) or ()) == ["ana", "ben"] and ana.table.phase == "lobby"
    )


@pytest.mark.parametrize("plan", [{}, {"pinned": True}, {"table_name": "otter"}], ids=str)
@pytest.mark.parametrize("gap_ms", [0, 100, 3_000])
@pytest.mark.parametrize(
    "walls", ["".join(w) for n in (2, 3) for w in product(".#", repeat=n) if "." in w] + ["###."]
)
def test_a_table_forms_at_a_peer_whom_all_can_dial(walls, gap_ms, plan):
    world = starting(walls, gap_ms, **plan)
    world.until(
        lambda: all(len(view_of(p) or ()) == len(walls) for p in world.processes),
        len(walls) * gap_ms + 8_000,
    )
    (host,) = (process for process in world.processes if process.machine.node.hosts())
    assert not host.is_firewalled


def test_a_firewalled_player_who_opened_a_table_brings_its_rules_and_is_told_why():
    world = World()
    ana = world.add("ana", rules=Rules(target=7), opens=True)
    ana.is_firewalled = True
    ana.start()
    ben = world.add("ben").start()
    world.until(lambda: seats_of(ana) == ["ben", "ana"] and ana.table.rules.target == 7)
    assert ana.notices == [
        f"The others cannot reach this machine, so you have joined table {ben.table.name}."
    ]
    ana.machine.move(None, ana.now_ms())
    world.run(10_000)
    assert seats_of(ana) == ["ana"]
    assert ben.notices == [
        "A table at 10.0.0.1 cannot be reached: allow TCP ports 7480 and 7481 there."
    ]


def test_a_bot_that_hears_only_a_table_that_it_cannot_reach_says_so():
    world = starting("#", 0)
    world.run(1_000)
    bot = world.add("bot", "player").start()
    world.until(lambda: bot.outcome)
    assert bot.outcome.message.startswith("A table at 10.0.0.1 cannot be reached")


@pytest.mark.parametrize("frozen", [0, 1])
def test_advice_about_a_frozen_peer_allows_that_it_is_frozen(frozen):
    world, *peers = race("ana ben")
    peers.pop(frozen).freeze()
    for _ in range(30):
        world.run(1_000)
        assert (advice := peers[0].machine.network_advice) is None or "frozen" in str(advice)
