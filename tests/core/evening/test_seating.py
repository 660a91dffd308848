from collections import Counter
from itertools import chain, combinations

import pytest

from pivitnet.core.evening.seating import plan, planning, table_sizes


def meetings(heats):
    return Counter(pair for heat in heats for table in heat for pair in combinations(table, 2))


def finished(steps):
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def test_tables_are_of_four_and_three_with_nobody_left_out_and_five_make_three_and_two():
    assert [table_sizes(players) for players in (1, 2, 5, 6, 9)] == [
        [],
        [2],
        [3, 2],
        [3, 3],
        [3] * 3,
    ]
    for players in range(6, 60):
        sizes = table_sizes(players)
        assert (sum(sizes), set(sizes) <= {3, 4}, sizes.count(3) < 4) == (players, True, True)


@pytest.mark.parametrize(("players", "heats"), [(13, 4), (16, 5), (20, 5), (150, 3)])
def test_nobody_meets_twice_where_that_can_be(players, heats):
    seatings = plan(players, heats)
    assert [sorted(chain(*heat)) for heat in seatings] == [list(range(players))] * heats
    assert set(meetings(seatings).values()) == {1}


def test_twelve_in_three_heats_must_repeat_but_nobody_meets_three_times():
    assert Counter(meetings(plan(12, 3)).values())[2] == 9
    assert max(meetings(plan(12, 3)).values()) == 2


def test_a_plan_for_the_rest_avoids_the_meetings_of_heats_that_were_played():
    earlier = plan(16, 2)
    later = finished(planning(17, 2, earlier))
    assert set(meetings([*earlier, *later]).values()) == {1}


def small_tables_of(players, heats):
    small = [t for heat in heats for t in heat if len(t) < max(map(len, heat))]
    return [sum(player in table for table in small) for player in range(players)]


@pytest.mark.parametrize(("players", "heats"), [(18, 3), (19, 3), (22, 4), (6, 3), (9, 3)])
def test_small_tables_are_shared_out_evenly(players, heats):
    shares = small_tables_of(players, plan(players, heats))
    assert max(shares) - min(shares) <= 1


def test_no_evenness_is_worth_a_repeat_meeting():
    assert set(meetings(plan(18, 3)).values()) == set(meetings(plan(14, 4)).values()) == {1}


def test_a_plan_for_the_rest_remembers_who_has_had_a_small_table():
    earlier = plan(18, 1)
    later = finished(planning(18, 2, earlier, small_tables=small_tables_of(18, earlier)))
    assert small_tables_of(18, [*earlier, *later]) == [1] * 18
