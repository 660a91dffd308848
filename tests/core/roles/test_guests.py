"""A room of phones: who is seated where, and what becomes of their games as laptops come and go."""

from collections import Counter
from random import Random

import pytest

from pivitnet.core.discovery.clones import CloneCheck
from pivitnet.core.discovery.directory import Sighting
from pivitnet.core.evening.evening import Evening
from pivitnet.core.hosting import referee
from pivitnet.core.protocol.messages import listing_of
from pivitnet.core.roles import keeper
from pivitnet.core.roles.guest import Memory
from pivitnet.core.roles.requests import Requests
from pivitnet.core.table.actions import AddBot, Ready, Say
from pivitnet.core.table.seats import ASLEEP_MS
from pivitnet.core.table.value import Skill
from pivitnet.game.round import Phase
from pivitnet.words import Why

from ...sim.phones import Phone
from ...sim.world import World
from ..scenes import RULES, answer, claim, hand, seats_of


def laptops(names, world=None, **plan):
    """Each sits alone at a table of its own, which is full."""
    world = world or World(on_the_wire=False)
    return world, *(world.add(name, rules=RULES, seed=1, **plan).start() for name in names.split())


def phones(server, names):
    arrived = [Phone(server.world, name, server) for name in names.split()]
    server.world.until(lambda: all(phone.table for phone in arrived))
    return arrived


def sizes(players):
    return sorted(Counter(player.table.id for player in players).values(), reverse=True)


def racing(players):
    world = players[0].world
    for player in players:
        player.ask(Ready())
    world.until(lambda: all(player.table.phase == "race" for player in players))
    world.run(300)
    return players


def a_table_of_phones(machines, names="eva fay gus"):
    """The first laptop serves and hosts them. No laptop's owner plays."""
    world, *servers = laptops(machines)
    world.run(2_000)
    for server in servers:
        server.machine.stand_up(server.now_ms())
    world.run(1_000)
    guests = racing(phones(servers[0], names))
    world.until(lambda: len(guests[0].table.view) == min(3, len(servers)))
    return world, servers, guests


def claims_at_once(phone, loss):
    """Returns how long the phone waits for its stick, through whichever server it finds."""
    world, dealt, began_ms = phone.world, hand(phone), phone.world.now_ms
    loss()
    while not (phone.table and phone.table.game.round.sticks):
        if phone.awake and phone.table and not phone.machine.session.busy:
            assert hand(phone) == dealt
            claim(phone)
        world.run(20)
        assert world.now_ms - began_ms < 20_000, world.story(40)
    return world.now_ms - began_ms


# G1: everyone is seated


@pytest.mark.parametrize("kind", ["peer", "headless"])
def test_one_machine_seats_forty_phones(kind):
    world = World(on_the_wire=False)
    server = world.add("ana", kind).start()
    guests = phones(server, " ".join(f"guest{number}" for number in range(40)))
    everyone = [*guests, server] if kind == "peer" else guests
    world.run(5_000)
    assert sizes(everyone) == ([4] * 9 + [3, 2] if kind == "peer" else [4] * 10)


@pytest.mark.parametrize("how", ["pivit", "pivit host", "headless"])
def test_five_make_three_and_two(how):
    world = World(on_the_wire=False)
    kind = "headless" if how == "headless" else "peer"
    server = world.add("ana", kind, opens=how == "pivit host").start()
    everyone = phones(server, "eva fay gus hal ivy" if how == "headless" else "eva fay gus hal")
    everyone += [server] * (kind == "peer")
    world.run(3_000)
    assert sizes(everyone) == [3, 2]
    (moved,) = [player for player in everyone if player.notices]
    assert moved.notices == [str(Why.MOVED_FOR_COMPANY(table=moved.table.name))]


@pytest.mark.parametrize("through", [0, 1])
@pytest.mark.parametrize("waits_at", [0, 1])
def test_a_late_phone_joins_whoever_waits_in_a_lobby_before_any_game(waits_at, through):
    world, *servers = laptops("ana ben")
    world.until(lambda: all(s.table for s in servers) and sizes(servers) == [2])
    uma, *_ = racing([*phones(servers[0], "uma vic"), *servers])
    (wes,) = phones(servers[waits_at], "wes")
    uma.rejoins = False
    uma.leave(), world.run(3_000)
    assert servers[0].table.free_seats
    (yan,) = phones(servers[through], "yan")
    assert yan.table.id == wes.table.id


def test_whoever_is_left_alone_is_told_where_they_are_moved():
    world, ana = laptops("ana")
    everyone = [ana, *phones(ana, "eva fay gus hal")]
    world.run(3_000)
    stays, goes = (player for player in everyone if len(player.table.seats) == 2)
    goes.rejoins = False
    goes.leave()
    world.until(lambda: stays.table and stays.table.id == ana.table.id)
    assert stays.notices[-1] == str(Why.MOVED_TO_OTHERS(table=ana.table.name))


def test_five_laptops_and_nine_phones_all_have_company():
    world, *servers = laptops("ana ben cho dev eli")
    world.run(2_000)
    guests = phones(servers[0], "a b c d e f") + phones(servers[1], "g h i")
    world.run(10_000)
    assert (sum(sizes(servers + guests)), min(sizes(servers + guests)) > 1) == (14, True)
    world.seats.check_at_rest()


def test_a_latecomer_gets_company_once_a_full_table_has_finished_its_game():
    world, ana = laptops("ana")
    first = racing([ana, *phones(ana, "eva fay gus")])
    (hal,) = phones(ana, "hal")
    world.run(30_000)
    assert seats_of(hal) == ["hal"]
    while ana.table.phase != "over":
        for player in first:
            claim(player) if player.table.phase == "race" else player.ask(Ready())
        world.run(500)
    world.run(20_000)
    assert sizes([*first, hal]) == [3, 2]


def test_a_lobbys_bot_gives_its_seat_to_a_person_but_not_in_a_game():
    world, ana = laptops("ana")
    world.until(lambda: ana.table)
    for _ in range(3):
        answer(ana, ana.ask(AddBot(Skill.EASY)))
    (eva,) = phones(ana, "eva")
    assert seats_of(eva) == ["ana", "easy-bot", "easy-bot-2", "eva"]
    racing([ana, eva])
    assert seats_of(*phones(ana, "fay")) == ["fay"]


@pytest.mark.parametrize("kind", ["peer", "headless"])
def test_bots_play_at_every_table_of_a_server(kind):
    world = World(on_the_wire=False)
    server = world.add("ana", kind, RULES._replace(players=2), seed=1).start()
    guests = phones(server, "eva fay gus hal ivy")
    for guest in guests[1:]:
        if len(guest.table.seats) > 1:
            guest.machine.move(None, guest.now_ms())
        world.run(200)
    lone = [guest for guest in guests if len(guest.table.seats) == 1][:2]
    for guest in lone:
        answer(guest, guest.ask(AddBot(Skill.INSTANT))), guest.ask(Ready())
    world.run(3_000)
    assert [list(guest.table.game.round.sticks) for guest in lone] == [["instant-bot"]] * 2


def test_the_address_of_a_player_whose_table_is_full_seats_a_person_at_a_screen_elsewhere():
    world, ana = laptops("ana")
    phones(ana, "eva fay gus")
    script = world.add("ben", address=ana.address).start()
    screen = world.add("cho", address=ana.address, takes_any=True).start()
    world.run(5_000)
    assert (script.outcome.error, len(screen.table.seats)) == ("full", 2)


def test_a_seat_that_a_split_has_left_behind_is_given_up():
    world, ana, ben = laptops("ana ben", opens=True)
    (eva,) = phones(ana, "eva")
    world.network.split([ana], [ben]), world.run(5_000)
    eva.turn_to_another_server(), world.run(8_000)
    ben.clock_offset_ms = ana.clock_offset_ms - 3_600_000
    world.network.heal(), world.run(8_000)
    hosted = [host.table for laptop in (ana, ben) for host in laptop.machine.node.hosts()]
    assert [table.id for table in hosted if table.seat(eva.key)] == [eva.table.id]


def test_no_server_gives_up_a_seat_at_which_its_guest_is_awake(monkeypatch):
    """For some seconds after a phone has changed server, both believe that they have it."""
    monkeypatch.setattr("tests.sim.phones._ASLEEP_AFTER_MS", 60_000)
    world, ana, ben = laptops("ana ben", opens=True)
    (eva,) = phones(ana, "eva")
    world.network.split([ana], [ben]), world.run(5_000)
    assert eva.farewell is None
    racing([ana, eva])
    eva.memory = Memory()
    world.seats.excuse(eva.key)
    eva.turn_to(ben), world.until(lambda: eva.table)
    racing([ben, eva])
    world.network.heal(), world.run(8_000)
    assert [laptop.table.seat(eva.key) is not None for laptop in (ana, ben)] == [True, True]


# G2: a table outlives any one machine


@pytest.mark.parametrize("how", ["stands up", "moves"])
def test_the_guests_notice_nothing_when_the_laptops_owner_goes(how):
    world, ana = laptops("ana")
    _, eva, fay = racing([ana, *phones(ana, "eva fay")])
    before = eva.table
    ana.machine.stand_up(ana.now_ms()) if how == "stands up" else ana.machine.move(
        None, ana.now_ms()
    )
    world.run(5_000)
    assert (eva.table.id, eva.table.version.epoch) == (before.id, before.version.epoch)
    assert (len(eva.table.seats), eva.notices, answer(fay, claim(fay)).stick) == (2, [], 4)


@pytest.mark.parametrize("end", ["is killed", "quits", "steps out"])
def test_with_no_other_laptop_a_game_goes_on_when_its_own_returns(end):
    world, ana = laptops("ana")
    _, eva, fay = racing([ana, *phones(ana, "eva fay")])
    stick, dealt = answer(eva, claim(eva)).stick, hand(fay)
    ana.kill() if end == "is killed" else ana.leave(for_good=end == "quits")
    world.run(20 * 60_000)
    ana.start(), world.until(lambda: fay.table and fay.machine.seat)
    assert (hand(fay), fay.table.game.round.sticks) == (dealt, {"eva": stick})
    assert bool(fay.table.game.round.player("ana")) == (end != "quits")


@pytest.mark.parametrize(
    ("end", "within_ms"), [("kill", 1_000), ("freeze", 3_000), ("leave", 1_000)]
)
def test_with_three_machines_a_table_of_phones_outlives_its_host(end, within_ms):
    _, (ana, *_), (eva, *_) = a_table_of_phones("ana ben cho")
    table_id = eva.table.id
    assert (claims_at_once(eva, getattr(ana, end)) <= within_ms, eva.table.id) == (True, table_id)


@pytest.mark.parametrize("end", ["kill", "freeze"])
@pytest.mark.parametrize("lost", [0, 1])
def test_with_two_machines_it_outlives_either(lost, end):
    _, servers, (eva, *_) = a_table_of_phones("ana ben")
    assert claims_at_once(eva, getattr(servers[lost], end)) <= 5_000


def test_a_lost_spare_is_replaced_and_no_more_are_kept_than_make_three():
    world, servers, (eva, *_) = a_table_of_phones("ana ben cho dev eli")
    for _ in range(2):
        next(server for server in servers if server.key == eva.table.view[-1]).kill()
        world.run(8_000)
        assert len(eva.table.view) == 3
    for server in servers:
        server.machine or server.start()
    world.run(15_000)
    assert len(eva.table.view) == 3


def test_the_server_of_each_guest_keeps_the_table_and_spares_step_out_for_them():
    world, servers, guests = a_table_of_phones("ana ben cho dev eli", "eva fay gus hal")
    outside = [server for server in servers if server.key not in guests[0].table.view]
    for guest, server in zip(guests[1:], outside, strict=False):
        guest.turn_to(server)
    world.run(15_000)
    assert set(guests[0].table.view) == {servers[0].key, *(server.key for server in outside)}


def test_a_laptop_keeps_only_so_many_spares(monkeypatch):
    monkeypatch.setattr(keeper, "MOST_SPARES", 2)
    world, ana, ben = laptops("ana ben", opens=True)
    ben.machine.stand_up(ben.now_ms())
    phones(ana, " ".join(f"guest{number}" for number in range(15)))
    world.run(5_000)
    assert (len(ana.machine.node.tables), len(ben.machine.node.tables)) == (4, 2)


def test_a_headless_hosts_tables_have_no_spares_and_it_keeps_none():
    world = World(on_the_wire=False)
    hub = world.add("hub", "headless", RULES).start()
    _, ana = laptops("ana", world, opens=True)
    eva, _ = racing(phones(hub, "eva fay"))
    (gus,) = phones(ana, "gus")
    world.run(5_000)
    assert (eva.table.view, gus.table.view) == ((hub.key,), (ana.key,))


def test_a_table_is_closed_once_its_last_guest_has_left():
    world, servers, guests = a_table_of_phones("ana ben cho")
    for guest in guests:
        guest.rejoins = False
        guest.leave()
    world.run(5_000)
    assert [server.machine.node.tables for server in servers] == [{}] * 3


def test_a_game_that_everyone_has_left_alone_is_still_there_when_they_wake(monkeypatch):
    monkeypatch.setattr(referee, "GONE_AFTER_MS", 60_000)
    world, servers, guests = a_table_of_phones("ana ben")
    origin = guests[0].table.origin
    for guest in guests:
        guest.lock()
    world.run(ASLEEP_MS + 70_000)
    assert [server.machine.node.tables for server in servers] == [{}] * 2
    for guest in guests:
        guest.wake()
    world.run(8_000)
    assert [(guest.table.origin, guest.table.in_game) for guest in guests] == [(origin, True)] * 3


def test_a_spare_does_not_close_the_game_of_players_who_are_all_away(monkeypatch):
    monkeypatch.setattr(referee, "GONE_AFTER_MS", 60_000)
    world, *players = laptops("ana ben")
    world.until(lambda: sizes([p for p in players if p.table]) == [2])
    origin = racing(players)[0].table.origin
    _, cho = laptops("cho", world, opens=True)
    world.until(lambda: len(players[0].table.view) == 3)
    for player in players:
        player.leave(for_good=False), world.run(1_000)
    world.run(70_000)
    assert list(cho.machine.node.tables) == [cho.table.id]
    for player in players:
        player.start()
    world.run(8_000)
    assert [(each.table.origin, each.table.in_game) for each in players] == [(origin, True)] * 2


def test_the_half_built_grid_of_a_guest_outlives_their_server_and_their_browser():
    world, (ana, _), (eva, *_) = a_table_of_phones("ana ben")
    grid = {(0, column): tile for column, tile in enumerate(hand(eva)[:3])}
    eva.machine.session.report(grid, 3), world.run(3_000)
    eva.lock(), ana.kill(), world.run(10_000)
    eva.lose_storage(), eva.wake(), world.until(lambda: eva.table)
    assert eva.machine.session.kept_drafts == {eva.table.round_id: grid}


# G3: no seat is moved from a game


def test_a_guest_whose_game_is_nowhere_waits_for_it_and_may_choose_another_table():
    world, ana = laptops("ana")
    _, eva, fay = racing([ana, *phones(ana, "eva fay")])
    origin = eva.table.origin
    ana.kill()
    _, ben = laptops("ben", world)
    world.run(60_000)
    assert [(guest.table, guest.machine.awaits_its_game) for guest in (eva, fay)] == [
        (None, True)
    ] * 2
    world.seats.excuse(fay.key), fay.machine.move(None, fay.now_ms()), world.run(1_000)
    ana.start(), world.run(8_000)
    assert (eva.table.origin, fay.table.id) == (origin, ben.table.id)
    assert sorted(seats_of(eva)) == ["ana", "eva"]


@pytest.mark.parametrize("end", ["kill", "leave"])
def test_a_phone_that_slept_through_the_end_of_its_game_does_not_wait_for_it(monkeypatch, end):
    monkeypatch.setattr(Evening, "has_ended", lambda *_: False)  # As in a later evening.
    world, ana = laptops("ana")
    _, eva = racing([ana, *phones(ana, "eva")])
    memory = eva.memory
    while ana.table.phase != "over":
        claim(ana), claim(eva), world.run(100)
        if ana.table.phase == "scored":
            racing([ana, eva])
    eva.lock(), eva.process.kill(), getattr(ana, end)(), world.run(3_000)
    eva.memory = memory
    ana.start(), world.run(2_000), eva.wake()
    world.until(lambda: eva.table and eva.table.id == ana.table.id)


@pytest.mark.parametrize(("listed_game", "has_ended"), [(0, False), (3, True), (7, True)])
def test_a_copy_that_is_over_ends_only_its_own_game_and_earlier_ones(listed_game, has_ended):
    _, ana = laptops("ana")
    (eva,) = phones(ana, "eva")
    listing = listing_of(eva.table)._replace(
        phase=Phase.OVER, origin="far", game_id=f"far-{listed_game}"
    )
    eva.machine.directory.kept_tables = lambda: [Sighting(listing, ana.address)]
    assert bool(eva.machine._copies_past("far-3")) is has_ended
    assert not eva.machine._copies_past("other-3")


def test_a_line_that_a_guests_earlier_server_sent_is_not_said_again_at_a_fork():
    _, ana = laptops("ana")
    (eva,) = phones(ana, "eva")
    table, seat, told = eva.table, eva.machine.seat, []
    requests = Requests(seat.counter, told.append)
    for action in Ready(), Say("hello"):
        requests.add(action, None, None)
        requests.first.counter, requests.first.sent_to = requests.next_counter(), table.origin
        requests.follow(table, seat._replace(counter=seat.counter + 1))
    requests.turn_to_another_table()
    requests.follow(table, seat._replace(counter=seat.counter + 2_000))
    requests.refuse_unsendable(table)
    assert told[-1].outcome.why == Why.ANSWER_LOST()


def test_a_laptop_that_keeps_its_guests_table_is_not_taken_for_its_own_clone():
    world, ana, ben = laptops("ana ben")
    world.run(2_000)
    directory = ana.machine.directory
    directory.tables = lambda: [Sighting(listing_of(ben.table), ben.address)]
    check = CloneCheck(ana.key, directory, Random(1))
    assert [check.is_seat_in_use(kept, 0) for kept in ((), [ben.table.id])] == [True, False]


def test_a_guest_whose_seat_was_given_up_in_their_sleep_is_seated_again_and_told():
    world, ana = laptops("ana")
    (eva,) = phones(ana, "eva")
    world.run(500), eva.lock(), world.run(ASLEEP_MS + 70_000)
    assert seats_of(ana) == ["ana"]
    eva.wake(), world.run(2_000)
    assert (seats_of(ana), eva.notices) == (
        ["ana", "eva"],
        [str(Why.SEAT_GIVEN_UP(table=ana.table.name))],
    )


# G4: going on without a quorum


def test_half_of_the_people_do_not_go_on_by_themselves_but_any_of_them_may_choose_to():
    world, (ana, ben), guests = a_table_of_phones("ana ben", "eva fay gus hal")
    for guest in guests[2:]:
        guest.turn_to(ben)
    world.run(2_000)
    eva, table_id = guests[0], guests[0].table.id
    world.network.split([ana], [ben]), world.run(20_000)
    assert (eva.table.id, eva.machine.waiting_for) == (table_id, ("ben",))
    eva.go_on(), world.run(2_000)
    assert [guest.table.fork and guest.table.fork.table_id for guest in guests] == [
        table_id
    ] * 2 + [None] * 2


def test_a_projector_drops_a_table_as_soon_as_its_game_has_gone_on_at_another():
    world, (_, ben), guests = a_table_of_phones("ana ben")
    screen, table_id = world.add("screen", "watcher").start().machine, guests[0].table.id
    world.until(lambda: table_id in screen.sessions and screen.sessions[table_id].table)
    lost = screen.sessions[table_id]
    world.run(6_000), ben.freeze()
    world.until(lambda: screen.directory.forked_ids() == {table_id}, 20_000)
    world.run(300)
    assert list(screen.sessions) == [guests[0].table.id] != [table_id]
    assert lost.search.silence_ms(world.now_ms) < 7_000


def test_a_missing_peer_who_asks_for_the_table_is_no_reason_to_go_on_without_them():
    world, *players = laptops("ana ben")
    world.until(lambda: sizes([p for p in players if p.table]) == [2])
    host, other = sorted(racing(players), key=lambda p: p.key != p.table.host)
    table_id = host.table.id
    other.freeze(), world.until(lambda: host.machine.waiting_for)
    for _ in range(20):  # Its seat asks, as at a slow restart, before its replica answers.
        host.machine.node.tables[table_id].askers[other.key] = host.now_ms()
        world.run(500)
        assert host.table.id == table_id


def test_phones_that_were_asleep_already_do_not_keep_the_others_waiting():
    world, (_, ben), (eva, *others) = a_table_of_phones("ana ben")
    for guest in others:
        guest.lock()
    world.run(10_000)
    assert claims_at_once(eva, ben.kill) <= 5_000


def test_a_phone_that_falls_asleep_does_not_count_for_the_side_of_its_server():
    world, (ana, ben), (eva, *others) = a_table_of_phones("ana ben")
    world.network.split([ana], [ben])
    for guest in others:
        guest.lock(already_ms=2_500)
    world.run(20_000)
    assert (eva.table.fork, eva.machine.waiting_for) == (None, ("ben",))


def test_spares_let_a_table_go_when_its_players_have_gone_on_without_them():
    world, (ana, *spares), (eva, *_) = a_table_of_phones("ana ben cho")
    world.network.split([ana], spares), world.run(8_000)
    world.network.heal(), world.run(10_000)
    assert [list(server.machine.node.tables) for server in spares] == [[eva.table.id]] * 2
    assert answer(eva, eva.ask(Say("still here"))).error is None


# Phones that sleep


def test_a_locked_phone_is_asleep_for_five_minutes_and_then_away():
    world, ana = laptops("ana")
    (eva,) = phones(ana, "eva")
    eva.lock(), world.run(ASLEEP_MS - 10_000)
    assert (ana.table.seat(eva.key).asleep, seats_of(ana)) == (True, ["ana", "eva"])
    world.run(20_000)
    assert (ana.table.seat(eva.key).asleep, seats_of(ana)) == (False, ["ana", "eva?"])


@pytest.mark.parametrize("its_server_dies", [False, True])
def test_a_phone_that_locks_after_its_claim_is_dealt_in_after_the_usual_break(its_server_dies):
    world, (ana, *_), (eva, fay, gus) = a_table_of_phones("ana ben cho")
    answer(eva, claim(eva)), eva.lock()
    its_server_dies and ana.kill()
    world.run(30_000)
    for guest in fay, gus:
        answer(guest, claim(guest))
    for guest in fay, gus:
        answer(guest, guest.ask(Ready()))
    world.run(5_000)
    assert fay.table.phase == "scored"
    world.until(lambda: fay.table.deals == 2, 60_000, 100)
    assert fay.table.game.round.player("eva")


def test_a_phone_that_tapped_ready_and_locked_is_dealt_the_first_round():
    world, ana = laptops("ana")
    (eva,) = phones(ana, "eva")
    answer(eva, eva.ask(Ready())), eva.lock(), world.run(60_000)
    answer(ana, ana.ask(Ready()))
    assert [player.name for player in ana.table.game.round.players] == ["ana", "eva"]


def test_bots_get_no_new_round_while_every_person_is_asleep():
    world, _, (eva, fay) = a_table_of_phones("ana", "eva fay")
    answer(eva, claim(eva)), answer(fay, claim(fay))
    eva.lock(), fay.lock(), world.run(120_000)
    assert (eva.table.phase, eva.table.deals) == ("scored", 1)
