"""A tournament's turns, one at a time, on the simulator."""

from dataclasses import replace

import pytest

from pivitnet.core.evening.tournament import entrants_in, ranking
from pivitnet.core.protocol.entries import Entered, Heat, HeatTable, Tournament
from pivitnet.core.table.actions import AddBot, Ready
from pivitnet.core.table.value import Skill
from pivitnet.game.rules import Refused, Rules
from pivitnet.play.evening_view import EveningModel
from pivitnet.play.watching import WatchModel
from pivitnet.words import Why

from ...sim.tournaments import NAMES, Party
from ...sim.world import World
from ..scenes import answer
from .made_up import evening_with, result


def gathered(players, heats=2, starts_at=None, guests=0):
    """Everyone has entered, and the first heat is announced, but nobody makes a move yet."""
    party = Party(world := World(), heats)
    names = NAMES.split()[: players + guests]
    for name in names[:players]:
        party.add_player(name).start()
    world.run(1_000)
    organiser = party.add_organiser(len(names) if starts_at is None else starts_at)
    world.run(1_000)
    for name in names[players:]:
        party.add_player(name, party.players[0]).start()
    party.plays = False
    expect(party, lambda: party.tournament and len(entrants_in(evening(party))) == len(names))
    if starts_at is None:
        expect(party, lambda: all(p.table and p.table.reserved for p in party.players))
    return party, organiser


def evening(party):
    return next(player for player in party.players if player.awake).machine.evening


def expect(party, condition, within_ms=20_000):
    for _ in range(within_ms // 100):
        if not condition():
            party.world.run(100)
    assert condition(), party.world.story(60)


def finish(party, within_ms=120_000):
    party.plays = True
    expect(party, lambda: party.tournament.is_over, within_ms)
    party.world.run(5_000)
    return party.tournament


def seated(heat):
    return sorted(key[4:] for table in heat.tables for key in table.keys)


def named(party, key):
    return next(player for player in party.players if player.key == key)


def test_heats_seat_everyone_the_top_four_play_a_final_and_its_winner_is_champion():
    party, organiser = gathered(7)
    *heats, final = (tournament := finish(party)).heats
    assert [seated(heat) for heat in heats] == [sorted(NAMES.split()[:7])] * 2
    before = ranking(evening(party), replace(tournament, heats=tuple(heats), champion=None))
    assert final.is_final
    assert set(final.tables[0].keys) == {line.key for line in before[:4]}
    assert named(party, tournament.champion).table.game.winner == tournament.champion[4:]
    assert organiser.outcome.error is None
    assert not any(player.table.reserved or player.table.in_game for player in party.players)
    party.check()


def test_two_players_are_enough_and_one_is_told_so():
    party, organiser = gathered(1, starts_at=0)
    with pytest.raises(Refused, match="needs two players, and 1 is here"):
        organiser.machine.start()
    party.add_player("ben").start()
    expect(party, lambda: len(organiser.machine.attendance.present()) == 2)
    organiser.machine.start()
    assert [seated(heat) for heat in finish(party).heats] == [["ana", "ben"]] * 3


def test_a_reserved_table_refuses_strangers_bots_and_a_rematch():
    party, organiser = gathered(2)
    ana, ben = party.players
    host = named(party, ana.table.host)
    stranger = party.world.add("zoe", "player", address=host.address).start()
    expect(party, lambda: stranger.outcome)
    assert (stranger.outcome.error, ana.table.free_seats) == ("full", 0)
    assert Why.HEAT_IS_FIXED.is_given_by(answer(ana, ana.ask(AddBot(Skill.EASY))).why)
    organiser.kill()
    party.plays = True
    expect(party, lambda: ana.table.phase == "over")
    answer(ana, ana.ask(Ready())), answer(ben, ben.ask(Ready()))
    party.world.run(3_000)
    assert (ana.table.phase, ana.table.deals) == ("over", 1)


def test_a_latecomer_plays_from_the_next_heat_and_a_leaver_does_not():
    party, _ = gathered(6)
    party.add_player("zoe").start()
    party.players[1].kill()
    party.world.run(16_000)
    first, second, _ = finish(party).heats
    assert ("zoe" in seated(first), "ben" in seated(first)) == (False, True)
    assert seated(second) == ["ana", "cho", "dev", "eva", "fay", "zoe"]


def test_someone_who_leaves_at_the_score_is_not_seated_in_the_next_heat():
    party, _ = gathered(4)
    party.world.run(16_000)
    party.plays = True
    leaver = next(player for player in party.players if player.key != player.table.host)
    expect(party, lambda: leaver.table.phase == "over")
    leaver.leave()
    second = finish(party).heats[1]
    assert (len(seated(second)), leaver.key[4:] in seated(second)) == (3, False)


def test_a_table_whose_opener_has_gone_is_opened_by_another():
    party, organiser = gathered(3, starts_at=0)
    opener = min(party.players, key=lambda player: player.key)
    party.world.run(1_000), opener.kill(), organiser.machine.start()
    (table,) = finish(party).heats[0].tables
    assert (table.tried, table.last_round) == ((opener.key,), 1)


def test_guests_are_moved_too_and_a_table_of_guests_alone_is_hosted_for_them():
    party, organiser = gathered(1, guests=6)
    heats = finish(party).heats
    assert [table.last_round for heat in heats for table in heat.tables] == [1] * 5
    assert organiser.served_by.key in {table.opener for table in heats[0].tables}
    assert all(player.machine for player in party.players)


def test_a_dropped_player_leaves_the_table_and_stays_out_until_they_enter_again():
    party, organiser = gathered(4)
    party.idle = {ben := party.players[1]}
    organiser.machine.drop("ben")
    expect(party, lambda: not ben.table.reserved)
    assert ben.notices.count(str(Why.DROPPED())) == 1
    (seated_together,) = EveningModel().view(evening(party)).tournament.seating
    assert sorted(seated_together.players) == ["ana", "cho", "dev"]
    with pytest.raises(Refused, match="Nobody called ben"):
        organiser.machine.drop("ben")
    ben.machine.enter()
    expect(party, lambda: ben.table.reserved)


def test_a_guest_who_withdraws_stays_away_from_the_table_and_the_other_is_champion():
    party, _ = gathered(1, guests=1)
    ana, ben = party.players
    party.idle = {ben}
    ben.machine.entrant.withdraw()
    expect(party, lambda: not ana.table.seat(ben.key))
    expect(party, lambda: party.tournament.is_over or ana.table.seat(ben.key), 150_000)
    assert party.tournament.champion == ana.key
    assert str(Why.DROPPED()) not in ben.notices


def test_a_guest_who_withdraws_stays_away_from_a_headless_hosts_table_too():
    party, _ = gathered(1, guests=6)
    leaver, other, *_ = (player for player in party.players if player.table.headless)
    party.idle = {leaver}
    leaver.machine.entrant.withdraw()
    party.world.run(10_000)
    for _ in range(100):
        party.world.run(200)
        assert not other.table.seat(leaver.key)


def test_a_watcher_sees_for_whom_a_heats_table_waits():
    party, _ = gathered(3)
    model = WatchModel(party.world.add("screen", "watcher").start().machine)
    for player in party.players[:2]:
        player.ask(Ready())
    expect(party, lambda: [getattr(c, "awaited", None) for c in model.view(0).cards] == [("cho",)])


def test_a_guest_who_is_moved_as_their_host_is_leaves_no_seat_behind():
    party, organiser = gathered(1, starts_at=0, guests=1)
    ana, ben = party.players
    bystander = party.world.add("zoe", "peer", address=ana.address).start()
    expect(party, lambda: bystander.table and len(bystander.table.view) == 2)
    organiser.machine.start()
    expect(party, lambda: ana.table.reserved and ben.table and ben.table.reserved)
    expect(party, lambda: [seat.name for seat in bystander.table.seats] == ["zoe"], 5_000)


def test_a_heat_that_is_ended_counts_the_rounds_scored_by_then_and_no_later_one():
    table = HeatTable("otter", ("ana", "ben"), "t", "ana", (), last_round=1)
    tournament = Tournament("id", 1, 1, "o", Rules(), 2, heats=(Heat((table,), is_over=True),))
    rounds = result({"ana": 6, "ben": 2}, ticket="t"), result({"ben": 9}, round=2, ticket="t")
    lines = ranking(evening_with([tournament, *rounds]), tournament)
    assert [(line.name, line.tally.points) for line in lines] == [("ana", 6), ("ben", 2)]


def test_ending_a_heat_moves_everyone_on_and_stopping_frees_their_tables():
    party, organiser = gathered(5)
    first = {player.table.id for player in party.players}
    organiser.machine.end_heat()
    expect(party, lambda: all(p.table.reserved and p.table.id not in first for p in party.players))
    organiser.machine.stop()
    expect(party, lambda: not any(player.table.reserved for player in party.players))
    assert (party.tournament.champion, len(party.tournament.heats)) == (None, 2)
    with pytest.raises(Refused, match="No tournament"):
        party.players[0].machine.enter()


def test_the_ranking_goes_by_wins_points_and_then_share_of_the_tables_points():
    tables = [HeatTable(t, (), t, "o", ()) for t in "abc"]
    tournament = Tournament("id", 1, 1, "o", Rules(), 2, heats=(Heat(tuple(tables)),))
    rounds = [
        result({"ana": 8, "ben": 9}, "a", "a-0", ticket="a", winner="ana"),
        result({"cho": 6, "dev": 5}, "b", "b-0", ticket="b"),
        result({"eva": 6, "fay": 1}, "c", "c-0", ticket="c"),
    ]
    late = Entered("id", "gus", "gus", 1, 1)
    lines = ranking(evening_with([tournament, late, *rounds]), tournament)
    assert [line.name for line in lines] == ["ana", "ben", "eva", "cho", "dev", "fay", "gus"]


def test_with_its_organiser_gone_a_heat_finishes_and_another_carries_on_with_nothing_lost():
    party, organiser = gathered(6)
    organiser.kill(), organiser.served_by.kill()
    party.plays = True
    expect(party, lambda: all(player.table.phase == "over" for player in party.players))
    before = party.tournament
    party.add_organiser()
    tournament = finish(party)
    assert (tournament.id, len(tournament.heats)) == (before.id, 3)
    assert [table.last_round for table in tournament.heats[0].tables] == [1, 1]


def test_a_second_organiser_is_refused_while_the_first_is_at_work():
    party, first = gathered(2)
    second = party.add_organiser()
    expect(party, lambda: second.outcome)
    assert Why.HAS_AN_ORGANISER.is_given_by(second.outcome.why)
    assert finish(party).organiser.startswith(first.key)


def test_of_two_who_offer_to_carry_on_at_once_only_one_does():
    party, first = gathered(2)
    first.kill()
    rivals = party.add_organiser(), party.add_organiser()
    party.world.run(10_000)
    assert sorted(bool(rival.machine) for rival in rivals) == [False, True]


def test_an_organiser_who_wakes_to_find_a_successor_stops_and_undoes_nothing():
    party, first = gathered(2)
    first.freeze(), first.served_by.freeze()
    second = party.add_organiser()
    expect(party, lambda: second.machine.tournament)
    party.world.run(5_000)
    first.served_by.wake(), first.wake()
    expect(party, lambda: first.outcome)
    assert Why.ORGANISER_REPLACED.is_given_by(first.outcome.why)
    assert finish(party).organiser.startswith(second.key)


def test_an_organiser_who_is_cut_off_from_everyone_decides_nothing():
    party, organiser = gathered(4)
    before = organiser.machine.tournament
    party.world.network.split([organiser, organiser.served_by], party.players)
    party.world.run(150_000)
    assert organiser.machine.tournament == before
