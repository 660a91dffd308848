from dataclasses import replace
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from pivitnet.core.protocol.entries import Named, Score
from pivitnet.core.table.value import Tally

from .made_up import evening_with, many_results, result, table_of

SHARED = result({"ana": 6, "ben": 2})


def test_standings_go_by_wins_and_then_points():
    games = result({"ana": 6, "ben": 9}, winner="ana"), result({"cho": 20, "ben": 1}, game="b-0")
    assert table_of(evening_with(games)) == [("ana", 1, 6), ("cho", 0, 20), ("ben", 0, 10)]


def test_two_people_with_one_name_stay_two_and_every_machine_gives_the_suffix_to_the_same():
    games = result({"ana2": 6, "ben": 2}), result({"ana1": 4, "cho": 1}, game="b-0")
    for order in permutations(games):
        assert table_of(evening_with(order))[:2] == [("ana-2", 0, 6), ("ana", 0, 4)]


def test_a_renamed_player_stays_one_under_the_later_name_whichever_is_heard_of_first():
    renamed = replace(SHARED, game_id="b-0", scores=(Score("ana", "Anita", Tally(4, 1)),))
    for order in permutations([SHARED, renamed, Named(0, "ana", "ana"), Named(1, "ana", "Anita")]):
        assert table_of(evening_with(order)) == [("Anita", 0, 10), ("ben", 0, 2)]


def test_of_a_game_that_forked_the_fork_that_finished_counts_in_any_order_of_arrival():
    results = [
        SHARED,
        result({"ana": 2, "ben": 6}, round=2),
        result({"ana": 2, "ben": 6}, round=3),
        result({"ana": 6, "ben": 0}, table="f", round=2, winner="ana", forked_from="a"),
    ]
    for order in permutations(results):
        assert table_of(evening_with(order)) == [("ana", 1, 12), ("ben", 0, 2)]


def test_the_fork_at_which_most_went_on_counts_though_a_lone_one_finished_or_got_further():
    lone = {"table": "f", "forked_from": "a", "present": 1}
    results = [
        result({"ana": 2, "ben": 2, "cho": 2}),
        result({"ana": 6, "ben": 2, "cho": 0}, round=2, version=40, present=2),
        result({"ana": 0, "ben": 0, "cho": 6}, round=2, version=12, **lone),
        result({"cho": 6}, round=3, winner="cho", **lone),
    ]
    for order in permutations(results):
        assert table_of(evening_with(order)) == [("ana", 0, 8), ("ben", 0, 4), ("cho", 0, 2)]


def test_a_fork_that_everyone_moves_to_counts_and_so_does_a_fork_of_that():
    results = [
        result({"ana": 6, "ben": 2, "cho": 0}, present=2),
        result({"ana": 0, "ben": 0, "cho": 6}, "f", forked_from="a", present=1),
        result({"ana": 2, "ben": 4, "cho": 6}, "g", round=2, forked_from="f", winner="cho"),
    ]
    assert table_of(evening_with(results)) == [("cho", 1, 12), ("ben", 0, 4), ("ana", 0, 2)]


def test_a_best_time_goes_with_a_fork_that_turns_out_not_to_count():
    quick, slow = (Score("ana", "ana", Tally(6, 1, 0, ms)) for ms in (30_000, 90_000))
    evening = evening_with([replace(SHARED, table_id="f", scores=(quick,), present=1)])
    assert [line.tally.best_ms for line in evening.standings()] == [30_000]
    evening.add(replace(SHARED, scores=(slow,)))
    assert [line.tally.best_ms for line in evening.standings()] == [90_000]


def test_of_two_unfinished_forks_the_one_that_got_further_counts_with_its_parents_rounds():
    results = [
        SHARED,
        result({"ana": 0, "ben": 4}, table="0", round=1, version=5, forked_from="z"),
        result({"ana": 6, "ben": 0}, table="f", round=2, forked_from="a"),
    ]
    assert table_of(evening_with(results)) == [("ana", 0, 12), ("ben", 0, 2)]


def test_a_round_that_two_saw_in_different_values_counts_once():
    later = result({"ana": 6, "ben": 2, "cho": 0}, version=11)
    assert table_of(evening_with([SHARED, later]))[:2] == [("ana", 0, 6), ("ben", 0, 2)]


def test_standings_are_the_same_object_until_a_result_changes_them():
    evening = evening_with([SHARED])
    before = evening.standings()
    evening.add(SHARED)
    assert evening.standings() is before
    evening.add(result({"ana": 1}, round=2))
    assert evening.standings() != before


@given(st.permutations(list(many_results(12))))
def test_the_order_of_arrival_changes_nothing(results):
    one, other = evening_with(results), evening_with(many_results(12))
    assert (one.standings(), one.tree.digest()) == (other.standings(), other.tree.digest())
