"""Two machines from one disk image are two players. A home that is moved is still one."""

import pytest

from ...sim.world import World
from ..scenes import answer, claim, hand, host_of, lobby, race, seats_of, view_of


def are_two_players(world, *clones):
    def have_a_seat_each():
        tables = {clone.table and clone.table.id for clone in clones}
        is_apart = len({clone.key for clone in clones}) == len(clones)
        return (
            is_apart and len(tables) == 1 and all(c.table and c.key in c.table.view for c in clones)
        )

    world.until(have_a_seat_each, 20_000)
    world.run(5_000)
    return have_a_seat_each()


@pytest.mark.parametrize("gap_ms", [0, 1, 50, 200, 2_000])
@pytest.mark.parametrize("firewalled", [False, True])
@pytest.mark.parametrize("typed", [False, True])
def test_clones_that_join_a_third_players_lobby_get_a_seat_each(typed, firewalled, gap_ms):
    world, ana = lobby("ana", world=World(beacons=not typed))
    first = world.add("pupil", address=ana.address if typed else None)
    second, first.runs = first.clone("pupil again"), 1
    first.is_firewalled = second.is_firewalled = firewalled
    first.start()
    world.run(gap_ms)
    second.start()
    assert are_two_players(world, first, second)
    assert seats_of(ana) == view_of(ana) == ["ana", "pupil", "pupil-2"]


@pytest.mark.parametrize("gap_ms", [0, 200, 2_000])
def test_clones_alone_on_a_network_find_each_other(gap_ms):
    world = World()
    first = world.add("pupil")
    second = first.clone("pupil again")
    first.start()
    world.run(gap_ms)
    second.start()
    assert are_two_players(world, first, second)


def test_clones_that_opened_lobbies_apart_meet():
    world = World()
    first = world.add("pupil")
    second = first.clone("pupil again")
    world.network.split([first.start()], [second.start()])
    world.run(2_000)
    world.network.heal()
    assert are_two_players(world, first, second)


@pytest.mark.parametrize(("copied", "firewalled"), [("ana", False), ("ben", False), ("ben", True)])
def test_a_clone_made_in_mid_race_never_sees_or_disturbs_the_originals_seat(copied, firewalled):
    world, ana, ben = race("ana ben")
    original = {"ana": ana, "ben": ben}[copied]
    key, clone = original.key, original.clone("copy")
    original.is_firewalled = clone.is_firewalled = firewalled
    clone.start()
    world.until(lambda: clone.table, 15_000)
    assert (clone.machine.seat.name, original.key, host_of(ben)) == (f"{copied}-2", key, "ana")
    assert clone.notices == [
        "Another machine is using a copy of this home, so you are now a new player."
    ]
    assert answer(original, claim(original)).stick == 4


@pytest.mark.parametrize("end", ["kill", "freeze"])
@pytest.mark.parametrize("names", ["ana ben", "ana ben cho"])
def test_a_home_that_is_moved_is_the_same_player(names, end):
    world, _, ben, *_ = race(names)
    dealt, moved = hand(ben), ben.clone("new laptop")
    getattr(ben, end)()
    moved.start()
    world.until(lambda: moved.table)
    assert (moved.key, hand(moved), answer(moved, claim(moved)).stick) == (ben.key, dealt, 4)


@pytest.mark.parametrize("gap_ms", [50, 2_000])
def test_of_two_headless_hosts_from_one_image_the_later_stops_and_says_why(gap_ms):
    world = World()
    first, second = world.add("hub", "headless"), world.add("copy", "headless")
    second.key = first.key
    first.start()
    world.run(gap_ms)
    second.start()
    world.run(10_000)
    assert first.awake
    assert "so this one has stopped" in second.outcome.message
