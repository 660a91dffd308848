"""A tournament's turns, one at a time, on the simulator."""

from dataclasses import replace

import pytest

from cli.commands.parser.arguments import parse
from cli.commands.tournament import _schedule_of
from pivitnet.core.evening.attendance import CUT_OFF_MS
from pivitnet.core.evening.tournament import entrants_in, names_of, ranking, rounds_at
from pivitnet.core.protocol.entries import Entered, Heat, HeatTable, Tournament
from pivitnet.core.roles.organiser import Schedule
from pivitnet.core.table.actions import AddBot, GiveUp, Leave, Ready
from pivitnet.core.table.value import Skill
from pivitnet.game.rules import Refused, Rules
from pivitnet.play.evening_view import ENDING_SHOWN_MS, EveningModel
from pivitnet.play.watching import WatchModel
from pivitnet.text import tournament as words
from pivitnet.text.evening import progress_of_tournament, tournament_status
from pivitnet.text.tables import ranked, title_of
from pivitnet.words import Why

from ...sim.tournaments import HEAT_RULES, NAMES, Party
from ...sim.world import World
from ..scenes import RULES, answer, claim
from .made_up import evening_with, result


def gathered(
    players, heats=2, starts_at=None, guests=0, *, organiser_plays=False, rules=HEAT_RULES
):
    """Everyone has entered, and the first heat is announced, but nobody makes a move yet."""
    party = Party(world := World(on_the_wire=False), heats)
    names, party.rules = NAMES.split()[: players + guests], rules
    for name in names[:players]:
        party.add_player(name).start()
    world.run(1_000)
    laptop = party.players[0] if organiser_plays else None
    organiser = party.add_organiser(len(names) if starts_at is None else starts_at, laptop)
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


def rounds_played(party, table):
    return len(rounds_at(evening(party), table))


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


def test_a_heat_is_opened_by_whichever_of_its_players_has_no_firewall():
    party, organiser = gathered(3, starts_at=0)
    *walled, open_one = party.players
    for player in walled:
        player.is_firewalled = True
    party.world.run(20_000), organiser.machine.start()
    expect(party, lambda: all(p.table and p.table.reserved for p in party.players))
    (table,) = party.tournament.heats[0].tables
    assert (table.opener, table.tried) == (open_one.key, ())


def test_two_players_are_enough_and_one_is_told_so():
    party, organiser = gathered(1, starts_at=0)
    expect(party, organiser.machine.attendance.present)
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
    stranger = party.world.add(
        "zoe", "player", address=host.address, table_name=ana.table.name
    ).start()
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
    assert (table.tried, rounds_played(party, table)) == ((opener.key,), 1)


def test_guests_are_moved_too_and_a_table_of_guests_alone_is_hosted_for_them():
    party, _ = gathered(1, guests=6)
    heats = finish(party).heats
    assert [rounds_played(party, table) for heat in heats for table in heat.tables] == [1] * 5
    assert {table.opener for table in heats[0].tables} == {party.players[0].key}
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
    expect(party, lambda: party.tournament.is_over or ben.table.reserved, 150_000)
    assert party.tournament.champion == ana.key
    assert str(Why.DROPPED()) not in ben.notices


def test_a_guest_who_withdraws_stays_away_from_a_table_of_guests_too():
    party, _ = gathered(1, guests=6)
    leaver, other, *_ = (p for p in party.players if p.table.id != party.players[0].table.id)
    party.idle = {leaver}
    leaver.machine.entrant.withdraw()
    party.world.run(10_000)
    for _ in range(100):
        party.world.run(200)
        assert not other.table.seat(leaver.key)


def test_a_join_does_not_overtake_the_leave_of_someone_who_withdraws():
    party, _ = gathered(1, guests=6)
    leaver, other, *_ = (p for p in party.players if p.table.id != party.players[0].table.id)
    party.idle, network = {leaver}, party.world.network

    def delay_leaving(packet):
        if isinstance(getattr(packet.message, "action", None), Leave):
            party.world.at(party.world.now_ms + 200, network.deliver, packet)
            return True
        return False

    network.intercept = delay_leaving
    leaver.machine.entrant.withdraw()
    expect(party, lambda: not other.table.seat(leaver.key), 1_500)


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
    expect(party, lambda: len(organiser.machine.attendance.present()) == 2)
    organiser.machine.start()
    expect(party, lambda: ana.table.reserved and ben.table and ben.table.reserved)
    expect(party, lambda: [seat.name for seat in bystander.table.seats] == ["zoe"], 5_000)


def test_a_heat_that_is_ended_counts_the_rounds_scored_by_then_and_no_later_one():
    table = HeatTable("otter", ("ana", "ben"), "t", "ana", (), last_round=1)
    tournament = Tournament(
        "id", 1, 1, 1, "o", Rules(), 2, 4, heats=(Heat((table,), is_over=True),)
    )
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
    tournament = Tournament("id", 1, 1, 1, "o", Rules(), 2, 4, heats=(Heat(tuple(tables)),))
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
    organiser.kill()
    party.plays = True
    expect(party, lambda: all(player.table.phase == "over" for player in party.players))
    before = party.tournament
    party.add_organiser()
    tournament = finish(party)
    assert (tournament.id, len(tournament.heats)) == (before.id, 3)
    assert [rounds_played(party, table) for table in tournament.heats[0].tables] == [1, 1]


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
    first.freeze()
    second = party.add_organiser()
    expect(party, lambda: second.machine.tournament)
    party.world.run(5_000)
    first.wake()
    expect(party, lambda: first.outcome)
    assert Why.ORGANISER_REPLACED.is_given_by(first.outcome.why)
    assert finish(party).organiser.startswith(second.key)


def test_an_organiser_who_is_cut_off_from_everyone_decides_nothing():
    party, organiser = gathered(4)
    before = organiser.machine.tournament
    party.world.network.split([organiser], party.players)
    party.world.run(150_000)
    waiting = organiser.machine.tournament
    assert replace(waiting, number=before.number, awaited=()) == before
    assert set(waiting.awaited) == {player.key for player in party.players}


def cut_off(party, *processes):
    """With all that runs on their machines."""
    everyone, laptops = party.world.processes, {process.laptop for process in processes}
    side = [process for process in everyone if process.laptop in laptops]
    party.world.network.split(side, [process for process in everyone if process not in side])


def at_the_final(players=4, **options):
    """The final is dealt, and nobody makes a move. Also gives the finalists, best placed first."""
    party, organiser = gathered(players, heats=1, **options)
    party.plays = True
    expect(party, lambda: party.tournament.final, 60_000)
    party.plays, final = False, party.tournament.final
    finalists = [named(party, key) for key in final.keys]
    expect(party, lambda: all(p.table.name == final.name for p in finalists))
    deal(party, finalists)
    return party, organiser, finalists


def deal(party, players):
    for player in players:
        player.ask(Ready())
    expect(party, lambda: all(player.table.phase == "race" for player in players))


def play_a_round(party, players, claimants):
    for player in players:
        answer(player, claim(player) if player in claimants else player.ask(GiveUp()))
    expect(party, lambda: all(player.table.game.is_scored for player in players))


def value(id="a", turn=1, term=1, number=0, heats=0, **fields):
    heat = Heat((HeatTable("otter", ("ana", "ben"), f"{id}{heats}", "ana", ()),))
    return Tournament(id, turn, term, number, "o", Rules(), 3, 4, heats=(heat,) * heats, **fields)


@pytest.mark.parametrize("order", [1, -1])
def test_a_later_term_takes_back_no_heat_no_drop_and_no_champion(order):
    def newest(*values):
        return evening_with(values[::order]).tournament

    assert len(newest(value(heats=2), value(term=9, heats=1)).heats) == 2
    assert newest(value(dropped={"ana": 1}), value(term=9)).dropped == {"ana": 1}
    won = value(heats=1, is_over=True, champion="ana")
    assert newest(won, value(term=9, heats=3, is_over=True)) == won


def test_a_tournament_is_not_replaced_by_another_that_has_more_values():
    ours = value(turn=2, heats=1)
    earlier = value("z", term=9, number=99, heats=3, is_over=True, champion="ana")
    opened_meanwhile = value("y", turn=2, term=9, number=99)
    assert evening_with([ours, earlier, opened_meanwhile]).tournament == ours


def test_an_organiser_who_plays_and_is_cut_off_waits_says_why_and_the_tournament_survives():
    party, organiser = gathered(6, organiser_plays=True)
    ana = party.players[0]
    party.plays = True
    cut_off(party, ana)
    party.world.run(150_000)
    view = EveningModel().view(ana.evening, ana.key).tournament
    assert (view.heat, view.is_over) == (1, False)
    assert "waiting to hear from ben, cho, dev, eva and fay" in str(progress_of_tournament(view))
    assert "cannot hear ben, cho, dev, eva and fay" in organiser.notices[-1]
    party.world.network.heal()
    tournament = finish(party)
    assert [len(seated(heat)) for heat in tournament.heats] == [6, 6, 4]
    party.check()


def test_a_person_can_go_on_without_those_who_have_gone_home():
    party, organiser = gathered(5)
    with pytest.raises(Refused, match="not waiting for anyone"):
        organiser.machine.go_on()
    party.plays = True
    expect(party, lambda: party.tournament.heats[0].is_over or party.players[0].evening.results)
    for player in party.players[2:]:
        player.kill()
    expect(party, lambda: len(party.tournament.awaited) == 3, 60_000)
    status = tournament_status(EveningModel().view(evening(party), party.players[0].key).tournament)
    assert str(status.text) in (
        "Tournament: waiting to hear from cho, dev and eva.",
        f"Tournament: heat 1 of 2, at {party.players[0].table.name}.",
    )
    party.order(organiser.machine.go_on)
    assert seated(finish(party, 400_000).heats[-1]) == ["ana", "ben"]


@pytest.mark.parametrize("cut_off_ms", [70_000, CUT_OFF_MS + 60_000])
def test_the_game_of_a_table_that_is_cut_off_whole_counts(cut_off_ms):
    party, _ = gathered(7, heats=1)
    table = party.tournament.heats[0].tables[1]
    away = [named(party, key) for key in table.keys]
    cut_off(party, *away)
    party.plays = True
    party.world.run(cut_off_ms)
    assert party.tournament.heats[0].is_over == (cut_off_ms > CUT_OFF_MS)
    party.world.network.heal()
    tournament = finish(party)
    lines = {line.key: line.tally for line in ranking(evening(party), tournament)}
    assert all(lines[key].points for key in table.keys)
    assert sum(tally.wins for tally in lines.values()) == 3


def test_a_table_that_is_opened_again_keeps_the_rounds_of_its_first_opening():
    _, organiser = gathered(4, heats=1)
    (table,) = organiser.machine.tournament.heats[0].tables
    again = organiser.machine._maker.reopened(table)
    assert (again.ticket, again.opener != table.opener) == (table.ticket, True)


def test_a_finalist_who_goes_on_alone_beside_the_organiser_is_not_crowned():
    party, _, finalists = at_the_final(7, organiser_plays=True)
    lone, *rest = sorted(finalists, key=lambda player: player is not party.players[0])
    cut_off(party, *rest)
    party.world.until(lone.go_on)
    answer(lone, claim(lone))
    expect(party, lambda: lone.table.phase == "over", 90_000)
    assert lone.table.reserved.ticket == party.tournament.final.ticket
    party.world.run(120_000)
    assert not party.tournament.is_over
    for player in rest:
        answer(player, claim(player))
    party.world.network.heal()
    assert finish(party).champion == rest[0].key


@pytest.mark.parametrize("how", ["dropped", "leaves"])
def test_a_leader_who_is_no_longer_in_is_not_crowned(how):
    party, organiser, finalists = at_the_final(rules=HEAT_RULES._replace(target=9))
    *_, second, leader = finalists
    play_a_round(party, finalists[::-1], [leader, second])
    if how == "dropped":
        party.order(organiser.machine.drop, leader.name)
    else:
        leader.leave()
    expect(party, lambda: len(entrants_in(organiser.evening)) == 3)
    party.order(organiser.machine.end_heat)
    lines = ranking(organiser.evening, organiser.machine.tournament)
    assert organiser.machine.tournament.champion == lines[0].key == second.key
    assert lines[3].key == leader.key


def test_the_winner_of_the_final_is_champion_though_they_quit_at_the_score():
    party, _, finalists = at_the_final()
    winner = finalists[-1]
    play_a_round(party, finalists[::-1], [winner])
    winner.leave()
    expect(party, lambda: party.tournament.is_over)
    assert party.tournament.champion == winner.key


def test_places_in_the_final_go_by_its_points_and_not_by_the_heats():
    heat = Heat((HeatTable("a", ("ana", "ben", "cho"), "a", "o", ()),))
    final = Heat((heat.tables[0]._replace(ticket="f"),), is_final=True)
    tournament = replace(value(), heats=(heat, final))
    rounds = [
        result({"ana": 2, "ben": 20, "cho": 2}, "a", "a-0", ticket="a", winner="ben"),
        result({"ana": 6, "ben": 2, "cho": 4}, "f", "f-0", ticket="f", winner="ana"),
    ]
    words = [Entered("a", key, key, 1, 1) for key in ("ana", "ben", "cho")]
    lines = ranking(evening_with([tournament, *words, *rounds]), tournament)
    assert [line.name for line in lines] == ["ana", "cho", "ben"]


def test_a_heat_in_which_nobody_finishes_ends_after_its_rounds_and_the_better_placed_wins():
    party, _ = gathered(4, heats=1)
    party.finishes = False
    tournament = finish(party)
    assert [rounds_played(party, heat.tables[0]) for heat in tournament.heats] == [4, 4]
    assert tournament.champion == tournament.heats[0].tables[0].keys[0]


def test_a_tie_after_the_last_round_goes_to_the_fastest_grid():
    party, _ = gathered(3, rules=HEAT_RULES._replace(target=99))
    slow, quick, _ = players = [named(party, k) for k in party.tournament.heats[0].tables[0].keys]
    for claimant, thinking_ms in (slow, 900), (quick, 300), (slow, 900), (quick, 2_000):
        deal(party, players)
        party.world.run(thinking_ms)
        play_a_round(party, players, [claimant])
    game = slow.table.game
    assert (game.totals[slow.name], game.totals[quick.name], game.winner) == (16, 16, quick.name)


@pytest.mark.parametrize(
    ("command", "why"), [("end_heat", Why.HEAT_ENDED), ("stop", Why.TOURNAMENT_STOPPED)]
)
def test_those_who_are_racing_are_told_at_once_that_it_no_longer_counts(command, why):
    party, organiser = gathered(3)
    deal(party, party.players)
    party.order(getattr(organiser.machine, command))
    expect(party, lambda: all(p.notices.count(str(why())) == 1 for p in party.players), 1_000)


def test_a_drop_by_label_removes_the_one_whom_every_list_calls_that():
    party = Party(World())
    for name in NAMES.split()[:6]:
        player = party.add_player(name)
        player.plan = player.plan._replace(name="Sam" if name < "dev" else name)
        player.start(), party.world.run(2_000)
    organiser, party.plays = party.add_organiser(6), False
    expect(party, lambda: all(player.table.reserved for player in party.players))
    sams = party.players[:3]
    assert [sam.machine.seat.name for sam in sams] == ["Sam", "Sam-2", "Sam-3"]
    assert [names_of(organiser.evening)[sam.key] for sam in sams] == ["Sam", "Sam-2", "Sam-3"]
    party.order(organiser.machine.drop, "Sam-2")
    assert list(organiser.machine.tournament.dropped) == [sams[1].key]


def restarted(party, organiser, schedule):
    organiser.kill()
    organiser.schedule = schedule
    organiser.start()
    expect(party, lambda: organiser.machine.tournament)
    return organiser.machine.tournament


def test_options_that_are_typed_again_before_the_first_heat_are_used():
    party, organiser = gathered(2, starts_at=0)
    tournament = restarted(party, organiser, Schedule(RULES, heats=5, rounds=2))
    assert (tournament.rules, tournament.heat_count, tournament.round_count) == (RULES, 5, 2)
    assert (restarted(party, organiser, None).heat_count, organiser.notices) == (5, [])
    assert len(entrants_in(organiser.evening)) == 2


def typed(options):
    return _schedule_of(parse(["tournament", *options.split()]))


@pytest.mark.parametrize(
    ("again", "rules", "rest"),
    [
        ("", {}, (2, 3, 9, 5)),
        ("--heats 1 --rounds 1 --last-minute 1", {"last_minute_ms": 1_000}, (1, 1, 9, 5)),
        ("--target 10 --seed 0", {"target": 10}, (2, 3, 9, 0)),
        ("--players 8 --round-limit 240", {"round_limit_ms": 240_000}, (2, 3, 8, 5)),
    ],
)
def test_only_the_options_that_are_typed_again_replace_a_tournaments_own(again, rules, rest):
    party, organiser = gathered(2, starts_at=0)
    first = "--heats 2 --rounds 3 --players 9 --seed 5 --target 30 --round-limit 99 --no-solvable"
    before = restarted(party, organiser, typed(first)).rules
    assert (before.target, before.round_limit_ms, before.solvable) == (30, 99_000, False)
    now = restarted(party, organiser, typed(again))
    assert now.rules == before._replace(**rules)
    assert (now.heat_count, now.round_count, now.starts_at, now.seed) == rest


def test_options_that_come_too_late_are_not_ignored_in_silence():
    party, organiser = gathered(2)
    assert restarted(party, organiser, Schedule(heats=5)).heat_count == 2
    assert organiser.notices == [str(Why.TOURNAMENT_KEEPS_ITS_OPTIONS())]


def test_a_withdrawal_counts_though_the_players_clock_was_put_back():
    party, organiser = gathered(3)
    (ana := party.players[0]).clock_offset_ms -= 3_600_000
    party.idle = {ana}
    ana.machine.entrant.withdraw()
    expect(party, lambda: len(entrants_in(organiser.evening)) == 2)


def test_the_podium_has_its_moment_over_any_side_game_and_then_the_evening_goes_on():
    party, _ = gathered(6)
    model = WatchModel(party.world.add("screen", "watcher").start().machine)
    expect(party, lambda: model.view(0).tournament)
    party.plays = True
    expect(party, lambda: model.view(0).is_final_on, 120_000)
    assert ranked(model.view(0))[2] == words.FINAL_DECIDES
    champion = names_of(evening(party))[finish(party).champion]
    assert model.view(0).tournament.podium[0].name == champion
    party.world.run(ENDING_SHOWN_MS)
    view = model.view(0)
    assert (view.tournament, ranked(view)[0], bool(view.cards)) == (None, words.STANDINGS, True)
    assert title_of(view) == words.EVENING_WITH_A_CHAMPION(name=champion)


def test_every_screen_says_that_the_organiser_has_gone_or_has_stopped_it():
    party, organiser = gathered(3, starts_at=0)
    model = EveningModel()

    def status():
        return tournament_status(model.view(evening(party), party.players[0].key).tournament).text

    party.world.run(20_000)
    assert status() == words.YOU_ARE_IN(count=3)
    organiser.kill()
    expect(party, lambda: status() == words.ORGANISER_HAS_GONE)
    second = party.add_organiser(starts_at=0)
    expect(party, lambda: second.machine.tournament and status() == words.YOU_ARE_IN(count=3))
    party.order(second.machine.stop)
    expect(party, lambda: status() == words.WAS_STOPPED)
