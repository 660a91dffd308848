"""Results reach every machine of a party, on the simulator."""

import pytest

from pivitnet.core.protocol.messages import Digests, Entries
from pivitnet.core.table.actions import AddBot, Ready
from pivitnet.core.table.opening import load_test_label
from pivitnet.core.table.value import Skill

from ...sim.world import World
from ..scenes import RULES, answer, claim, lobby, race
from .made_up import many_results, table_of

ONE_ROUND = RULES._replace(target=6)
WON_BY_ANA = [("ana", 1, 6), ("ben", 0, 4)]


def played(**options):
    world, *processes = race("ana ben", rules=ONE_ROUND, **options)
    for player in processes[-2:]:
        answer(player, claim(player))
    return world, *processes


def standings(process):
    return table_of(process.machine.evening)


def agree(world, within_ms=10_000):
    def digests():
        return {(p.evening.id, p.evening.tree.digest()) for p in world.processes if p.machine}

    world.run(0)
    for _ in range(within_ms // 50):
        if len(digests()) > 1:
            world.run(50)
    return len(digests()) == 1


def fill(process, results):
    for result in results:
        process.machine.evening.add(result)


@pytest.mark.parametrize("kind", ["peer", "watcher", "headless"])
def test_a_latecomer_learns_of_a_winner_who_has_gone_home(kind):
    world, ana, ben = played()
    ana.leave()
    late = world.add("late", kind).start()
    assert agree(world)
    assert standings(late) == standings(ben) == WON_BY_ANA


def test_a_projector_keeps_what_it_knew_and_tells_it_to_those_who_come_after():
    world, ana, ben = played()
    screen = world.add("screen", "watcher").start()
    assert agree(world)
    ana.kill(), ben.kill(), screen.kill()
    screen.start(), world.run(2_000)
    cho = world.add("cho").start()
    assert agree(world)
    assert standings(cho) == WON_BY_ANA


def test_a_firewalled_peer_both_fetches_and_gives():
    world, ana, _ = played()
    cho = world.add("cho", opens=True, pinned=True)
    cho.is_firewalled = True
    cho.start(), world.run(2_000), fill(cho, many_results(3))
    assert agree(world)
    assert (ana.evening.results, cho.evening.results) == (4, 4)


def test_with_no_beacons_a_typed_address_is_enough():
    world, ana, _ = played(world=World(beacons=False))
    cho = world.add("cho", address=ana.address).start()
    screen = world.add("screen", "watcher", address=ana.address).start()
    assert agree(world)
    assert standings(cho) == standings(screen) == WON_BY_ANA


def test_large_and_different_evenings_merge_over_a_lossy_network():
    world, ana, ben, cho = lobby("ana ben cho")
    assert agree(world)
    world.network.loss = 0.1
    fill(ana, many_results(600)), fill(ben, many_results(600, first=400))
    assert agree(world, 60_000)
    assert cho.evening.results == 1_000


def test_a_party_that_agrees_sends_nothing_for_it():
    world, ana, *_ = lobby("ana ben cho")
    fill(ana, many_results(50))
    assert agree(world)
    world.run(5_000)
    sent = []
    world.network.intercept = lambda packet: sent.append(type(packet.message))
    world.run(20_000)
    assert sent
    assert {Digests, Entries}.isdisjoint(sent)


def test_a_headless_host_knows_its_own_tables_results_and_a_load_test_is_left_out():
    world, hub, *_ = played(headless=True, kind="player")
    assert standings(hub) == WON_BY_ANA
    name = f"{load_test_label(world.random)}-1"
    racers = [world.add(n, "player", address=hub.address, table_name=name).start() for n in "xy"]
    world.until(lambda: all(racer.table for racer in racers))
    for racer in racers:
        racer.ask(Ready())
    world.until(lambda: all(racer.table.phase == "race" for racer in racers))
    assert [answer(racer, claim(racer)).stick for racer in racers] == [4, 2]
    assert standings(hub) == WON_BY_ANA


def test_bots_are_marked():
    world, ana = lobby("ana", rules=ONE_ROUND._replace(last_minute_ms=100))
    ana.ask(AddBot(Skill.INSTANT)), ana.ask(Ready())
    world.until(lambda: ana.table.phase == "over")
    lines = ana.machine.evening.standings()
    assert [(line.name, line.is_bot) for line in lines] == [("instant-bot", True), ("ana", False)]
