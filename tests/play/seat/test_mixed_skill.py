"""Head starts, and what a seat offers to those who finish first or last."""

import pytest

from pivitnet.core.evening.results import result_of
from pivitnet.play.feedback import Refusal
from pivitnet.play.seat.view import Stage
from pivitnet.text.status import notes_for, summons_for
from pivitnet.words import Why

from ...core.scenes import RULES
from ...support.seats import (
    SimulatedSeat,
    follow_hints,
    lay_a_solution,
    lay_one_long_row,
    racing,
    seated,
    think_it_out,
)


def deal(*seats):
    for seat in seats:
        seat.model.do("ready")
    for seat in seats:
        seat.until(lambda view: view.race and view.race.builder)


def claim(seat):
    lay_a_solution(seat.builder), seat.model.race.claim()
    seat.until(lambda view: view.stage is Stage.SCORE or view.race.stick)


def beat(winner, loser):
    claim(winner), loser.model.do("give_up")
    for seat in winner, loser:
        seat.until(lambda view: view.stage is Stage.SCORE)


def with_a_head_start(tiles, names="ana ben", **options):
    world, ana, ben, *others = seated(names, **options)
    ben.model.do("head_start", tiles)
    ben.until(lambda view: view.you.head_start == tiles)
    return world, ana, ben, *others


def test_a_head_start_is_laid_at_the_deal_seen_by_all_and_made_of_ordinary_tiles():
    _, ana, ben = with_a_head_start(12, rules=RULES._replace(solvable=False))
    deal(ana, ben)
    assert (len(ana.builder.editor.grid), len(ben.builder.editor.grid)) == (0, 12)
    rival = ana.until(lambda view: view.table.players[1].placed == 12).table.players[1]
    assert rival.head_start == 12
    ben.builder.tap(next(iter(ben.builder.editor.grid))), ben.builder.take_back()
    assert len(ben.builder.editor.grid) == 11


def test_a_head_start_is_the_same_under_a_new_host_and_after_a_trade():
    world, ana, ben, cho = with_a_head_start(18, "ana ben cho")
    deal(ana, ben, cho)
    laid = ben.builder.editor.grid
    ben.builder.trade(ben.builder.editor.in_hand[0])
    ben.until(lambda view: view.race.builder.tokens == 1)
    ana.process.kill(), ben.process.kill(), world.run(100)
    ben = SimulatedSeat(ben.process.start() or ben.process)
    assert ben.until(lambda view: view.race and view.race.builder).race.builder.grid == laid


def test_a_head_start_is_marked_in_the_result_and_sets_no_best_time():
    _, ana, ben = with_a_head_start(6)
    deal(ana, ben), beat(ben, ana)
    result = result_of(ben.process.table)
    assert list(result.head_starts) == [ben.process.key]
    assert [score.tally.best_ms for score in result.scores] == [None, None]


def test_a_head_start_cannot_change_in_a_round_nor_be_taken_where_the_rules_forbid_it():
    world, ana, _ = racing("ana ben")
    ana.model.do("head_start", 6), world.run(100)
    assert ana.told[-1] == Refusal(Why.HEAD_START_IN_A_ROUND())
    world, ana, ben = with_a_head_start(12)
    ana.model.do("set_rules", {"head_starts": False})
    ben.until(lambda view: view.you.head_start == 0)
    ben.model.do("head_start", 6), world.run(100)
    assert ben.told[-1] == Refusal(Why.NO_HEAD_STARTS())
    deal(ana, ben)
    assert not ben.builder.editor.grid


def test_two_rounds_with_no_stick_bring_an_offer_and_two_won_with_it_a_smaller_one():
    _, ana, ben = seated("ana ben", rules=RULES._replace(target=99))
    offers = []
    for winner, loser in (ana, ben), (ana, ben), (ben, ana), (ben, ana):
        deal(ana, ben), beat(winner, loser)
        offers.append(ben.view.suggested_head_start)
        ben.model.do("head_start", offers[-1] or ben.view.you.head_start)
    assert offers == [None, 12, None, 6]


def test_a_grid_can_be_finished_after_the_score_for_no_points_until_the_next_deal():
    _, ana, ben = racing("ana ben")
    ben.builder.name_tile(ben.builder.editor.hand[0])
    built = ben.builder.editor.grid
    beat(ana, ben)
    assert ("own_grid" in ana.view.exercises, "own_grid" in ben.view.exercises) == (False, True)
    ben.model.practise("own_grid")
    assert ben.model.practice.builder.editor.grid == built
    ana.model.do("ready")
    ben.until(lambda view: summons_for(view, is_practising=True))
    follow_hints(ben.model.practice.builder), ben.model.practise("claim")
    assert (bool(ben.model.practice.view().solo.ending), ben.view.you.total) == (True, 2)
    deal(ben)
    assert ben.model.practice.view() is None


@pytest.mark.parametrize("same_hand", [False, True])
def test_a_kept_stick_cannot_be_returned_and_shows_the_others_tiles_unless_they_are_ours(same_hand):
    world, ana, ben, _ = racing("ana ben cho", rules=RULES._replace(same_hand=same_hand))
    ben.builder.name_tile(ben.builder.editor.hand[0])
    claim(ana), world.run(2_000)
    assert (ana.view.table.grids, ana.view.exercises) == ((), ())
    ana.model.do("keep"), world.run(2_000)
    assert not ana.view.can("return")
    assert any(len(each.grid) == 1 for each in ana.view.table.grids) is not same_hand
    ana.model.do("return"), world.run(100)
    assert ana.told[-1] == Refusal(Why.KEPT_FOR_GOOD())


@pytest.mark.parametrize("is_right", [False, True])
def test_a_player_who_practises_is_called_back_for_a_lost_stick_and_for_the_score(is_right):
    _, ana, ben, cho, _ = racing("ana ben cho dev")
    (lay_a_solution if is_right else lay_one_long_row)(ana.builder)
    ana.model.race.claim(even_if_faulty=True), ana.model.do("keep")
    ana.until(lambda view: view.exercises)
    ana.model.practise("hand")
    claim(ben)
    assert ana.model.practice.view()
    claim(cho)
    ana.until(lambda view: view.table.phase == ("scored" if is_right else "last_minute"))
    assert ana.model.practice.view() is None
    assert is_right or not (ana.builder.frozen or ana.view.table.grids)


def test_first_attempts_at_the_daily_hand_are_ranked_among_the_party():
    world, ana, ben, cho = seated("ana ben cho")
    for seat, took_ms in (ana, 9_000), (ben, 4_000), (cho, 1_000):
        seat.model.practise("daily"), world.run(took_ms)
        if seat is cho:
            seat.model.practise("hint"), think_it_out(seat.model)
        lay_a_solution(seat.model.practice.builder), seat.model.practise("claim")
    world.until(lambda: len(ana.model.practice.view().daily.ranking) == 2)
    ranking = ana.model.practice.view().daily.ranking
    assert [tuple(place) for place in ranking] == [("ben", 4_000, False), ("ana", 9_000, True)]


def test_the_winner_of_a_tie_is_listed_first_and_all_are_told_why():
    _, ana, ben = racing("ana ben")
    beat(ben, ana)
    table = ana.view.table
    level = tuple(player._replace(total=6) for player in table.players)
    tied = table._replace(players=level, game=table.game._replace(winner="ben"))
    assert [player.name for player in tied.by_total] == ["ben", "ana"]
    assert str(notes_for(ana.view._replace(table=tied))[0]).startswith("ben wins the tie")
    assert notes_for(ana.view) == []


def test_a_new_front_end_knows_of_the_offer_and_of_the_days_first_attempt():
    world, ana, ben = seated("ana ben", rules=RULES._replace(target=99))
    ben.model.practise("daily"), world.run(9_000)
    lay_a_solution(ben.model.practice.builder), ben.model.practise("claim")
    for _ in range(2):
        deal(ana, ben), beat(ana, ben)
    ben = SimulatedSeat(ben.process)
    ben.model.practise("daily")
    assert (ben.view.suggested_head_start, ben.model.practice.view().solo.elapsed_ms) == (12, 9_000)
    assert ben.model.practice.view().solo.ending


def test_a_score_goes_on_showing_a_player_who_has_left_until_the_next_deal():
    _, ana, ben, cho = racing("ana ben cho")
    claim(cho), claim(ben), cho.model.do("leave")
    first = ana.until(lambda view: len(view.table.present) == 2).table.by_total[0]
    assert (first.name, first.total, first.has_left) == ("cho", 6, True)
    deal(ana, ben)
    assert [player.name for player in ana.view.table.players] == ["ana", "ben"]


def test_bots_hurry_once_no_person_is_racing_them():
    world, ana = seated("ana")
    ana.model.do("add_bot", "easy"), ana.model.do("add_bot", "easy"), deal(ana), world.run(30_000)
    assert ana.view.stage is Stage.RACE
    ana.model.do("give_up")
    assert ana.until(lambda view: view.stage is Stage.SCORE, within_ms=30_000).you.total == 2
