import pytest

from pivitnet.core.table import limits
from pivitnet.core.table.actions import Ready
from pivitnet.game.rules import Rules

from ...sim.world import World
from ..scenes import lobby, seats_of


def sizes(world):
    tables = {p.table.id: p.table for p in world.processes if p.table}
    agreed = all(
        p.table and p.table == tables[p.table.id] for p in world.processes if p.kind != "headless"
    )
    return agreed and sorted((len(table.seats) for table in tables.values()), reverse=True)


def crowd(number, seed, spread_ms=0, **plan):
    world = World(seed, on_the_wire=False)
    for index in range(number):
        world.at(world.random.randint(0, spread_ms), world.add(f"p{index}", **plan).start)
    return world


def is_settled(world, players):
    found = sizes(world)
    return found and sum(found) == players and len(found) == -(-players // 4) and min(found) > 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("players", [2, 3, 4, 5, 8, 9, 11, 13])
def test_peers_started_together_settle_at_as_few_tables_as_will_seat_them(players, seed):
    world = crowd(players, seed, spread_ms=400 * seed)
    world.until(lambda: is_settled(world, players), 5_000)
    settled = [process.table.id for process in world.processes]
    world.run(4_000)
    assert [process.table.id for process in world.processes] == settled


def test_five_peers_make_three_and_two():
    world = crowd(5, seed=0)
    world.run(5_000)
    assert sizes(world) == [3, 2]


@pytest.mark.parametrize("players", [2, 4, 5, 7, 9])
def test_lobbies_that_opened_apart_merge_when_they_meet(players):
    world = crowd(players, seed=players)
    world.network.split(world.processes, world.processes)
    world.run(2_000)
    assert sizes(world) == [1] * players
    world.network.heal()
    world.until(lambda: is_settled(world, players), 15_000)


def test_a_lone_player_who_is_ready_moves_and_stays_ready():
    world = crowd(2, seed=0)
    world.network.split(world.processes, world.processes)
    world.run(1_000)
    for process in world.processes:
        process.ask(Ready())
    world.network.heal()
    world.until(lambda: all(process.table.phase == "race" for process in world.processes))


def test_tables_that_were_opened_on_purpose_stay_put():
    world = crowd(2, seed=0, opens=True)
    world.run(5_000)
    assert sizes(world) == [1, 1]


@pytest.mark.parametrize("apart", [False, True])
def test_peers_that_name_one_table_end_up_at_one(apart):
    world = crowd(3, seed=0, table_name="otter")
    world.network.split(world.processes * apart, world.processes)
    world.run(2_000)
    world.network.heal()
    world.until(lambda: sizes(world) == [3])
    assert world.processes[0].table.name == "otter"


def test_a_headless_hosts_table_comes_first_and_it_opens_more_as_they_fill():
    world = crowd(6, seed=0)
    hub = world.add("hub", "headless").start()
    world.until(lambda: sizes(world) == [4, 2])
    assert {process.table.host for process in world.processes[:6]} == {hub.key}


def typing_its_address(world, hub, number, **plan):
    return [world.add(f"p{index}", address=hub.address, **plan) for index in range(number)]


@pytest.mark.parametrize("kind", ["peer", "player"])
def test_a_newcomer_whose_seat_is_still_being_written_is_counted_once(kind):
    world = World()
    hub = world.add("hub", "headless", rules=Rules(players=3)).start()
    first = world.add("ana", address=hub.address).start()
    world.until(lambda: first.table and first.table.in_view(first.key))
    world.network.split([hub], [first])  # So nothing can be committed.
    for process in typing_its_address(world, hub, 2, kind=kind):
        process.start()
        world.run(100)
    assert len(hub.machine.node.tables) == 1
    world.network.heal()
    world.until(lambda: sizes(world) == [3])


@pytest.mark.parametrize(("kind", "settled"), [("peer", [3, 2]), ("player", [4, 1])])
@pytest.mark.parametrize("beacons", [False, True])
def test_five_people_who_type_a_headless_hosts_address_make_three_and_two(beacons, kind, settled):
    world = World(beacons=beacons)
    hub = world.add("hub", "headless").start()
    for process in typing_its_address(world, hub, 5, kind=kind):
        process.start()
        world.run(500)
    world.run(10_000)
    assert sizes(world) == settled


def test_whoever_typed_an_address_or_a_tables_name_is_not_moved_away_from_it():
    world = World()
    hubs = [world.add(name, "headless").start() for name in ("hub", "other")]
    people = [world.add(f"at {hub.name}", address=hub.address).start() for hub in hubs]
    world.run(1_000)
    named = world.add("ana", address=hubs[0].address, table_name="otter").start()
    world.run(10_000)
    assert [person.table.host for person in people] == [hub.key for hub in hubs]
    assert named.table.name == "otter"


def tables_visited(world, people, duration_ms):
    visits = {person: [] for person in people}
    for _ in range(duration_ms // 20):
        for person, ids in visits.items():
            if person.table and person.table.id not in ids[-1:]:
                ids.append(person.table.id)
        world.run(20)
    return list(visits.values())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("way_in", ["beacons", "address", "address alone"])
def test_as_people_come_and_go_at_a_headless_host_none_is_alone_or_moved_twice(way_in, seed):
    world = World(seed, on_the_wire=False, beacons=way_in != "address alone")
    hub, people = world.add("hub", "headless").start(), []
    plan = {} if way_in == "beacons" else {"address": hub.address}
    for number in range(12):
        if people:  # Readiness changes who is sent. One alone starts no game.
            for person in people:
                person.ask(Ready(False))
            world.run(100)
            world.random.choice(people).ask(Ready())
        if len(people) < 5 or world.random.random() < 0.3:
            people.append(world.add(f"p{number}", **plan).start())
        else:
            people.pop(world.random.randrange(len(people))).leave()
        visits = tables_visited(world, people, world.random.randrange(4_000, 5_000))
        assert max(map(len, visits)) <= 2, world.story()
        hosted = [host.table for host in hub.machine.node.hosts() if host.table.seats]
        assert {seat.key for table in hosted for seat in table.seats} == {p.key for p in people}
        assert min(len(table.seats) for table in hosted) >= min(2, len(people))


def test_whoever_is_on_their_way_to_a_lobby_that_has_closed_sits_down_elsewhere():
    world = World()
    hub = world.add("hub", "headless").start()
    ana, ben = (p.start() for p in typing_its_address(world, hub, 2))
    world.until(lambda: sizes(world) == [2] and ben.machine.directory.tables())
    (seen,) = ben.machine.directory.tables()
    closed = seen._replace(listing=seen.listing._replace(id="0" * len(seen.listing.id)))
    ben.machine._change_lobby(ben.table, closed, ben.now_ms())
    world.until(lambda: len(ana.table.seats) == 1)
    world.until(lambda: len(ana.table.seats) == 2)


def test_a_player_moves_to_a_new_table_and_another_follows():
    world, ana, ben, cho = lobby("ana ben cho")
    ana.machine.move(None, ana.now_ms())
    world.until(
        lambda: (
            seats_of(ana) == ["ana"]
            and seats_of(ben) == ["ben", "cho"]
            and cho.machine.directory.tables()[1:]
        )
    )
    (seen,) = (s for s in cho.machine.directory.tables() if s.listing.id == ana.table.id)
    cho.machine.move(seen, cho.now_ms())
    world.until(lambda: seats_of(ana) == ["ana", "cho"] and seats_of(ben) == ["ben"])


def test_past_its_limit_of_tables_a_host_refuses_at_once(monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 1)
    world, hub, _ = lobby("ana", headless=True, kind="player")
    ben = world.add("ben", "player", address=hub.address, table_name="more").start()
    world.until(lambda: ben.outcome, 100)
    assert ben.outcome.message == "The host has its 1 tables already."
