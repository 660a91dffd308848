"""Whoever has a seat in an unfinished game gets that seat, however they come back."""

import pytest

from pivitnet.core.table.actions import Ready

from ...sim.world import World
from ..scenes import RULES, answer, claim, hand, host_of, lobby, race, seats_of


def come_back(process, **plan):
    process.plan = process.plan._replace(**{"address": None, "opens": False, **plan})
    process.start()
    process.world.until(lambda: process.table)
    return process


def guest_race(world, server):
    """The guest's screen is served by `server`, and the others are at its table."""
    gus = world.add("gus", "guest", address=server.address).start()
    world.until(lambda: gus.table)
    for process in world.processes:
        if process.table:
            process.ask(Ready())
    world.until(lambda: gus.table.phase == "race")
    return gus


@pytest.mark.parametrize("has_stored_it", [True, False])
@pytest.mark.parametrize("way", ["plain", "host", "its host", "another table", "a dead address"])
def test_by_any_command_or_address_and_with_or_without_a_store(way, has_stored_it):
    world, ana, _, cho = race("ana ben cho")
    dealt = hand(cho)
    other = world.add("dev", opens=True).start()
    cho.kill()
    if not has_stored_it:
        cho.records, cho.shown = {}, None
    ways = {
        "plain": {},
        "host": {"opens": True},
        "its host": {"address": ana.address},
        "another table": {"address": other.address},
        "a dead address": {"address": ana.address._replace(ip="10.0.0.99")},
    }
    come_back(cho, **ways[way])
    if (
        way == "host" and not has_stored_it
    ):  # A sound store is believed, until the seat is seen away.
        world.until(lambda: cho.table and cho.table.id == ana.table.id, 4_000)
    assert (hand(cho), cho.machine.resumed) == (dealt, True)
    assert answer(cho, claim(cho)).stick == 4
    assert seats_of(other) == ["dev"]


def test_someone_alone_in_a_lobby_goes_to_their_seat_when_its_host_is_heard_at_last():
    world, ana, ben, cho = race("ana ben cho")
    dealt = hand(cho)
    cho.kill()
    cho.records, cho.shown = {}, None
    world.network.split([cho], [ana, ben])
    assert seats_of(come_back(cho, opens=True)) == ["cho"]
    world.run(5_000)
    world.network.heal()
    world.until(lambda: cho.table and cho.table.id == ana.table.id)
    assert hand(cho) == dealt
    world.until(lambda: list(cho.machine.node.tables) == [ana.table.id])


def test_a_sound_store_lets_a_table_be_opened_without_a_wait():
    world, ana = lobby("ana")
    ana.kill()
    began_ms = world.now_ms
    come_back(ana, opens=True)
    assert world.now_ms - began_ms < 50


@pytest.mark.parametrize("beacons", [True, False])
@pytest.mark.parametrize("trouble", ["restarted", "frozen"])
@pytest.mark.parametrize("who", ["cho", "gus"])
def test_at_the_address_of_a_headless_host_whose_table_has_gone_on_without_it(
    who, trouble, beacons
):
    world, hub, _, ben, cho = lobby("ana ben cho", headless=True, world=World(beacons=beacons))
    returner = {"gus": guest_race(world, hub), "cho": cho}[who]
    dealt = hand(returner)
    hub.kill() if trouble == "restarted" else hub.freeze()
    world.run(2_500)
    hub.start() if trouble == "restarted" else hub.wake()
    world.until(lambda: host_of(ben) == "ana" and not hub.machine.node.tables)
    returner.kill()
    assert hand(come_back(returner, address=hub.address)) == dealt
    assert hub.machine.node.tables == {}


@pytest.mark.parametrize("awake_ms", range(0, 12, 2))
def test_at_a_woken_headless_host_that_has_yet_to_learn_that_its_table_went_on(awake_ms):
    world, hub, *_ = lobby("ana ben", headless=True)
    gus = guest_race(world, hub)
    dealt = hand(gus)
    gus.kill()
    world.run(4_000)
    hub.freeze()
    world.run(2_500)
    hub.wake()
    world.run(awake_ms)
    assert hand(come_back(gus, address=hub.address)) == dealt


def test_when_everyone_has_crashed_and_types_the_same_command_again():
    _, ana, ben = race("ana ben")
    dealt = hand(ana)
    ana.kill(), ben.kill()
    come_back(ana, opens=True), come_back(ben, address=ana.address)
    assert (hand(ana), answer(ana, claim(ana)).stick) == (dealt, 4)


def test_a_game_of_hours_ago_that_nobody_is_at_does_not_keep_anyone_from_a_new_table():
    _, ana, ben = race("ana ben")
    ana.kill(), ben.kill()
    ana.is_back_soon = ben.is_back_soon = False
    come_back(ana, opens=True)
    assert (seats_of(come_back(ben, address=ana.address)), ben.table.phase) == (
        ["ana", "ben"],
        "lobby",
    )


def test_naming_another_table_passes_the_game_by_and_says_how_to_return():
    _, _, _, cho = race("ana ben cho")
    name = cho.table.name
    cho.kill()
    assert come_back(cho, table_name="elsewhere").table.phase == "lobby"
    assert cho.notices == [f"You have an unfinished game: `pivit --table {name}` returns to it."]


def test_the_name_of_a_table_also_means_its_fork():
    world, ana, ben = race("ana ben")
    name = ana.table.name
    ben.kill()
    world.until(lambda: ana.machine.waiting_for)
    ana.go_on()
    world.run(100)
    ana.kill()
    assert (come_back(ana, table_name=name).table.name, ana.notices) == (f"{name}-2", [])


def test_a_guest_who_returns_through_a_peer_that_now_sits_elsewhere_has_one_seat():
    world, ana, ben, _ = lobby("ana ben cho")
    gus = guest_race(world, ben)
    dealt = hand(gus)
    gus.kill()
    ben.machine.move(None, ben.now_ms())
    world.until(lambda: seats_of(ben) == ["ben"])
    assert hand(come_back(gus, address=ben.address)) == dealt
    assert (seats_of(ben), gus.table.id) == (["ben"], ana.table.id)


@pytest.mark.parametrize("server", ["at a full table", "only serving"])
def test_a_guest_gets_a_free_seat_at_another_table(server):
    world, ana, _ = lobby("ana ben", rules=RULES._replace(players=2))
    cho = world.add("cho", opens=True, table_name="heron").start()
    if server == "only serving":
        ana.machine.stand_up(ana.now_ms())
        world.processes[1].leave()
    world.run(2_000)
    gus = world.add("gus", "guest", address=ana.address).start()
    world.until(lambda: gus.table)
    assert (gus.table.id, seats_of(gus)) == (cho.table.id, ["cho", "gus"])


def test_a_guest_of_a_machine_that_only_serves_waits_for_a_host_that_is_slow_to_answer():
    world, ana, ben = lobby("ana ben")
    ana.machine.stand_up(ana.now_ms())
    world.run(2_000)
    gus = world.add("gus", "guest", address=ana.address)
    world.network.split([gus], [ben])
    gus.start()
    world.run(1_200)
    world.network.heal()
    world.until(lambda: gus.table or gus.outcome)
    assert seats_of(gus) == ["ben", "gus"]


def test_a_guest_gets_a_new_table_when_none_has_a_free_seat():
    world, ana, _ = lobby("ana ben", rules=RULES._replace(players=2))
    gus = world.add("gus", "guest", address=ana.address).start()
    world.until(lambda: gus.table)
    assert (seats_of(gus), gus.table.host, gus.table.rules) == (["gus"], ana.key, ana.table.rules)


def test_someone_whose_clock_was_put_back_can_sit_again_at_a_table_that_they_left():
    world, ana, ben = lobby("ana ben", kind="player")
    ben.kill()
    come_back(ben, address=ana.address).leave()
    world.until(lambda: not ben.machine)
    ben.runs = 0  # Its counter starts from that.
    assert seats_of(come_back(ben, address=ana.address)) == ["ana", "ben"]
