"""Which evening a process is in: the rules E1 to E7, one case at a time, on the simulator."""

import pytest

from pivitnet.core.evening.results import result_of
from pivitnet.core.evening.room import HOLD_MS, OVER_AFTER_MS, RECENT_MS
from pivitnet.core.protocol.entries import Entry, Stake
from pivitnet.core.protocol.messages import Beacon, Entries
from pivitnet.core.table.actions import Ready, Rename, Say
from pivitnet.core.table.links import Address, Route

from ...sim.tournaments import Party
from ...sim.world import World
from ..scenes import answer, claim
from .made_up import result, table_of
from .test_sharing import ONE_ROUND, agree

HOUR_MS = 3_600_000
WEEK_MS = 7 * 24 * HOUR_MS


def seated(world, names, kind="peer", **plan):
    """At a table of their own."""
    players = []
    for name in names.split():
        where = plan or ({"address": players[0].address} if players else {"opens": True})
        players.append(world.add(name, kind, ONE_ROUND, seed=1, pinned=True, **where).start())
        world.until(lambda: players[-1].table)
    for player in players:
        player.plan = player.plan._replace(address=None)
    world.run(2_000)
    return players


def play(players):
    """One game, which the first of them wins."""
    world = players[0].world
    for player in players:
        player.ask(Ready())
    world.until(lambda: all(player.table.phase == "race" for player in players))
    for player in players[: max(2, len(players) - 1)]:
        answer(player, claim(player))
    world.until(lambda: all(player.table.phase == "over" for player in players))
    world.run(1_000)
    return players


def played_and_quit(world, names, hours_ago=0):
    players = play(seated(world, names))
    for player in players:
        player.kill()
        player.clock_offset_ms += int(hours_ago * HOUR_MS)
    return players


def ranked(process):
    return [name for name, *_ in table_of(process.evening)]


def names_on_disk(process):
    stored = [item for entries in process.store._entries.values() for *_, item in entries]
    return {score.name for item in stored for score in getattr(item, "scores", ())}


def sleep(process, duration_ms):
    process.freeze()
    process.clock_offset_ms += duration_ms


def wake(process):
    process.frozen.clear()
    process.wake(from_sleep=True)


# Visitors


@pytest.mark.parametrize("hours_ago", [0, 3])
@pytest.mark.parametrize("club_has_played", [False, True])
def test_a_game_played_at_home_stays_at_home(hours_ago, club_has_played):
    uma, _ = played_and_quit(world := World(), "uma vic", hours_ago)
    ana, ben = seated(world, "ana ben")
    if club_has_played:
        play([ana, ben])
    uma.start()
    assert agree(world)
    world.run(2 * HOLD_MS)
    assert ranked(uma) == ranked(ana) == ["ana", "ben"] * club_has_played
    assert "vic" not in names_on_disk(ana) | names_on_disk(ben)
    assert "vic" in names_on_disk(uma)


def test_it_stays_at_home_though_its_player_is_the_first_at_the_club():
    uma, _ = played_and_quit(world := World(), "uma vic", hours_ago=3)
    uma.start(), world.run(5_000)
    ana, _ = seated(world, "ana ben")
    assert agree(world)
    assert ranked(uma) == ranked(ana) == []


def test_it_stays_at_home_though_the_club_has_only_its_headless_host_so_far():
    uma, _ = played_and_quit(world := World(), "uma vic")
    hub = world.add("hub", "headless").start()
    world.run(2_000), uma.start(), world.run(2 * HOLD_MS)
    assert (uma.evening.id, names_on_disk(hub)) == (hub.evening.id, set())


def test_it_stays_at_home_though_the_laptop_was_only_closed_at_the_finished_table():
    uma, vic = play(seated(world := World(), "uma vic"))
    vic.leave(), world.run(2_000), sleep(uma, HOUR_MS)
    ana, _ = seated(world, "ana ben")
    wake(uma)
    cho = world.add("cho", address=uma.address).start()
    world.until(lambda: cho.table and cho.table.phase == "over")
    answer(cho, cho.ask(Say("who won?")))
    assert agree(world)
    assert ranked(uma) == ranked(ana) == ranked(cho) == []


def test_a_laptop_says_that_it_has_no_vote_from_the_moment_that_it_wakes():
    uma, _ = play(seated(world := World(), "uma vic"))
    for _ in range(5):  # However lately it had looked at its clocks.
        world.until(lambda: uma.evening.room.presence.is_settled)
        world.run(130), sleep(uma, 60_000), world.run(1_000), wake(uma)
        assert not uma.evening.room.presence.is_settled


def test_it_stays_at_home_though_the_laptop_ran_all_the_way():
    uma, vic = play(seated(world := World(), "uma vic"))
    vic.kill(), world.run(60_000)
    ana = world.add("ana", opens=True, pinned=True)
    world.network.split([uma], [ana])
    ana.start(), world.run(2_000), world.network.heal()
    uma.address = Address("10.0.9.9", 7480)
    uma.machine.node.move_to((uma.address,)), uma.turn()
    assert agree(world)
    assert ranked(uma) == ranked(ana) == []


def test_visitors_who_outnumber_the_club_still_take_its_evening():
    visitors = played_and_quit(world := World(), "uma vic wes xia")
    ana, _ = play(seated(world, "ana ben"))
    for visitor in visitors:
        visitor.start()
    world.run(2 * HOLD_MS)
    assert [ranked(process) for process in (ana, *visitors)] == [["ana", "ben"]] * 5


def test_a_latecomer_with_a_tournament_from_elsewhere_leaves_tonights_alone():
    party = Party(world := World())
    uma, _ = party.play_elsewhere()
    for name in "ana", "ben":
        party.add_player(name).start()
    organiser, party.plays = party.add_organiser(2), False
    world.until(lambda: party.tournament and party.tournament.heats, 20_000)
    tonights, party.tonight = party.tournament, organiser.evening.id
    party.bring_in(uma)
    assert agree(world)
    assert organiser.machine.tournament == uma.evening.tournament == tonights


def test_entries_of_another_evening_are_not_taken():
    (ana,) = seated(World(checked=False), "ana")
    entries = (Entry("1" * 12, 0, result({"uma": 6})),)
    ana.receive(Route(b"\0\1"), "uma", Entries("f" * 12, entries))
    assert ranked(ana) == []


def test_a_beacon_alone_cannot_draw_a_machine_into_another_evening():
    (ana,) = seated(world := World(), "ana")
    own = ana.evening.room.presence
    crowd = own._replace(process=1, evening_id="f" * 12, stake=Stake.PLAYED, people=9, headcount=9)
    ana.receive(Address("10.0.9.9", 7480), None, Beacon("x", 7480, evening=crowd))
    world.run(1_000)
    assert ana.evening.id == own.evening_id


def test_of_two_gatherings_that_meet_the_smaller_joins_and_keeps_its_own_at_home():
    world = World()
    world.network.intercept = lambda p: (p.sender.name < "u") != (p.receiver.name < "u")
    ana, *_ = play(seated(world, "ana ben cho"))
    uma, _ = play(seated(world, "uma vic"))
    world.run(60_000)
    world.network.intercept = None
    assert agree(world, 2 * HOLD_MS)
    assert ranked(uma) == ranked(ana) == ["ana", "ben", "cho"]
    assert ("uma" in names_on_disk(uma), "uma" in names_on_disk(ana)) == (True, False)


# Restarts and breaks


def test_a_restarted_party_carries_its_evening_on_for_a_latecomer_too():
    ana, _ = played_and_quit(world := World(), "ana ben")
    ana.start(), world.run(300)
    cho = world.add("cho").start()
    world.run(5_000)
    assert ranked(cho) == ranked(ana) == ["ana", "ben"]


@pytest.mark.parametrize(("hours_ago", "standings"), [(0, 2), (2, 2), (7, 0)])
def test_its_players_find_their_evening_again_beside_a_newcomer_unless_it_is_over(
    hours_ago, standings
):
    ana, ben = played_and_quit(world := World(), "ana ben", hours_ago)
    (cho,) = seated(world, "cho")
    ana.start(), world.run(5_000)
    assert ranked(cho) == []
    ben.start(), world.run(5_000)
    assert [len(ranked(process)) for process in (ana, ben, cho)] == [standings] * 3


def test_a_visitors_evening_that_was_joined_for_a_moment_is_not_kept():
    zed, _ = played_and_quit(world := World(), "zed yan")
    sam, ana = played_and_quit(world, "sam ana")
    zed.start(), world.run(5_000), sam.start(), world.run(5_000)
    assert (ranked(sam), "zed" in names_on_disk(sam)) == (["zed", "yan"], True)
    ana.start()
    world.until(lambda: ranked(sam) == ranked(zed) == ["sam", "ana"], 3 * HOLD_MS)
    assert names_on_disk(sam) == names_on_disk(ana) == {"sam", "ana"}
    assert names_on_disk(zed) == {"zed", "yan", "sam", "ana"}


def test_one_laptop_finds_its_evening_again_when_its_phones_are_back():
    (ana,) = seated(world := World(), "ana")
    eva = world.add("eva", "guest", address=ana.address)
    eva.served_by = ana
    eva.start(), world.until(lambda: eva.table), play([ana, eva])
    ana.kill()
    ana.clock_offset_ms += 2 * RECENT_MS
    ana.start(), world.run(5_000)
    assert ranked(ana) == []
    eva.start(), world.run(5_000)
    assert ranked(ana) == ["ana", "eva"]


def test_an_evening_with_no_result_for_hours_ends_for_everyone():
    ana, ben = play(seated(world := World(), "ana ben"))
    (onlooker,) = seated(world, "cho")
    for _ in range(OVER_AFTER_MS // 20_000 + 3):  # Quicker than living through every ping.
        for player in ana, ben, onlooker:
            player._slept_ms -= 19_500
            player.clock_offset_ms += 19_500
        world.run(500)
    assert agree(world, 2 * HOLD_MS)
    assert ranked(ana) == ranked(ben) == []
    assert names_on_disk(onlooker) == {"ana", "ben"}


def test_a_laptop_that_slept_until_the_next_day_shares_nothing_of_the_last():
    ana, ben = play(seated(world := World(), "ana ben"))
    ben.kill(), sleep(ana, 20 * HOUR_MS), wake(ana), world.run(40_000)
    cho = world.add("cho").start()
    assert agree(world)
    assert ranked(ana) == ranked(cho) == []


# Clocks


@pytest.mark.parametrize("change_ms", [WEEK_MS, -WEEK_MS])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_clock_that_is_set_changes_nothing(change_ms, restarts):
    ana, ben = play(seated(world := World(), "ana ben"))
    ana.clock_offset_ms += change_ms
    if restarts:
        ana.kill(), ben.kill(), ana.start(), world.run(5_000), ben.start()
    world.run(3 * HOLD_MS)
    assert ranked(ana) == ranked(ben) == ["ana", "ben"]


def test_nor_does_it_on_the_only_laptop_while_phones_play_through_it():
    (ana,) = seated(world := World(), "ana")
    eva = world.add("eva", "guest", address=ana.address)
    eva.served_by = ana
    eva.start(), world.until(lambda: eva.table), play([ana, eva])
    ana.clock_offset_ms += WEEK_MS
    world.run(3 * HOLD_MS)
    assert ranked(ana) == ["ana", "eva"]


@pytest.mark.parametrize("host_is_first", [False, True])
def test_a_host_whose_clock_stood_still_for_a_week_brings_nothing_back(host_is_first):
    hub = (world := World()).add("hub", "headless", ONE_ROUND, seed=1).start()
    players = play(seated(world, "ana ben", address=hub.address))
    for process in hub, *players:
        process.kill()
    for player in players:
        player.clock_offset_ms += WEEK_MS
    for process in [hub, *players] if host_is_first else [*players, hub]:
        process.start(), world.run(3_000)
    assert agree(world, 2 * HOLD_MS)
    assert [ranked(process) for process in world.processes] == [[]] * 3


# Forks


def test_a_lone_fork_that_finishes_last_does_not_take_the_win_from_a_table_that_chatted():
    ana, ben, cho = players = seated(world := World(), "ana ben cho")
    for player in players:
        player.ask(Ready())
    world.until(lambda: all(player.table.phase == "race" for player in players))
    world.network.split([cho], [ana, ben])
    world.until(cho.go_on)
    for line in range(12):
        answer(ana, ana.ask(Say(f"line {line}")))
    for player in ana, ben, cho:
        answer(player, claim(player))
    world.until(lambda: cho.table.phase == "over", 90_000)
    world.network.heal()
    assert agree(world)
    assert [(name, wins) for name, wins, _ in table_of(cho.evening) if wins] == [("ana", 1)]


def test_two_halves_of_a_lobby_each_play_a_game_that_counts():
    ana, ben, cho, dev = seated(world := World(), "ana ben cho dev")
    world.network.split([ana, ben], [cho, dev])
    world.run(10_000), play([ana, ben]), play([cho, dev]), world.network.heal()
    assert agree(world)
    assert sorted(name for name, wins, _ in table_of(ana.evening) if wins) == ["ana", "cho"]


def test_the_scored_round_of_a_player_who_has_left_is_in_its_result():
    ana, ben, _ = play(seated(world := World(), "ana ben cho"))
    ben.leave()
    world.until(lambda: not ana.table.seat(ben.key))
    scores = {score.key: score.tally.points for score in result_of(ana.table).scores}
    assert scores.get(ben.key) == 4


# Labels


def called_sam(world, name, **plan):
    player = world.add(name, "peer", ONE_ROUND, seed=1, **plan)
    player.plan = player.plan._replace(name="Sam")
    player.start(), world.run(3_000)
    return player


def test_namesakes_at_different_tables_have_one_label_each_at_the_table_and_in_the_standings():
    world = World()
    first = called_sam(world, "z", opens=True)
    second = called_sam(world, "y", opens=True)
    third = called_sam(world, "x", address=second.address)
    assert [sam.machine.seat.name for sam in (first, second, third)] == ["Sam", "Sam-2", "Sam-3"]
    play([third, second])
    assert ranked(first) == ["Sam-3", "Sam-2"]


def test_a_label_is_not_given_to_another_when_its_player_leaves_or_changes_name():
    first = called_sam(world := World(), "z", opens=True)
    answer(first, first.ask(Rename("Samuel")))
    second = called_sam(world, "y", address=first.address)
    answer(first, first.ask(Rename("Sam")))
    assert [seat.name for seat in first.table.seats] == ["Sam", "Sam-2"]
    assert second.machine.plan.name == "Sam"


def test_namesakes_who_could_not_hear_each_other_are_told_apart_even_in_mid_race():
    ana, ben = seated(world := World(), "ana ben")
    cho = seated(world, "cho")[0]
    world.network.intercept = lambda p: (p.sender.name in "cho y") != (p.receiver.name in "cho y")
    sams = called_sam(world, "z", address=ana.address), called_sam(world, "y", address=cho.address)
    for player in ana, ben, cho, *sams:
        player.ask(Ready())
    world.until(lambda: all(sam.table.phase == "race" for sam in sams))
    world.network.intercept = None
    world.until(lambda: {sam.machine.seat.name for sam in sams} == {"Sam", "Sam-2"})
    assert [answer(sam, claim(sam)).stick for sam in sams] == [4, 4]


def test_a_program_keeps_its_name_however_often_it_is_run():
    (ana,) = seated(world := World(), "ana")
    for run in "one", "two":
        script = world.add(run, "player", address=ana.address)
        script.plan = script.plan._replace(name="racer")
        script.start(), world.run(3_000)
        assert script.machine.seat.name == "racer"
        script.leave(), world.run(1_000)


def test_an_organiser_who_comes_first_after_a_restart_does_not_outvote_the_players():
    ana, ben = played_and_quit(world := World(), "ana ben")
    Party(world).add_organiser(), Party(world).add_organiser()
    world.run(5_000), ana.start(), ben.start(), world.run(5_000)
    assert ranked(ana) == ranked(ben) == ["ana", "ben"]
