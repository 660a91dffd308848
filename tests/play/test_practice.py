from datetime import date, timedelta

import pytest

from pivitnet.play.daily import Attempt, hand_of
from pivitnet.play.solo import Ending
from pivitnet.text.practice import lines_to_share

from ..sim.games import solution
from ..support.seats import Desk, Times, follow_hints, lay, lay_one_long_row

A_DAY = timedelta(days=1)


def test_a_time_is_kept_and_is_a_best_only_if_it_beats_the_others():
    desk = Desk(times=Times([5_000]))
    for word, took_ms, is_a_best in ("hand", 6_000, False), ("next", 4_000, True):
        desk.do(word)
        view = desk.finish(after_ms=took_ms)
        assert (view.is_a_personal_best, view.solo.elapsed_ms) == (is_a_best, took_ms)
    assert view.best_times_ms == [4_000, 5_000, 6_000]


def test_neither_a_hint_nor_a_head_start_sets_a_time():
    hinted, helped = Desk(times=(times := Times())), Desk(times=times, head_start=6)
    hinted.do("hand"), hinted.do("hint"), helped.do("hand")
    assert hinted.finish().solo.ending is Ending.DONE_WITH_A_HINT
    assert (helped.finish().solo.ending, times) == (Ending.DONE, [])


def test_a_faulty_grid_is_not_done_and_a_solution_shows_only_after_giving_up():
    desk = Desk()
    desk.do("hand"), lay_one_long_row(desk.practice.builder)
    solo = desk.do("claim").solo
    assert (desk.told[-1].why.code, solo.ending, solo.advice) == ("not_done_yet", None, None)
    assert len(desk.do("give_up").solo.advice.grid) == 24


def test_the_ladder_steps_down_after_each_finished_hand_and_not_after_giving_up():
    desk = Desk()
    laid = [len(desk.do("ladder").solo.builder.grid)]
    desk.do("give_up")
    for _ in range(4):
        laid.append(len(desk.do("next").solo.builder.grid))
        follow_hints(desk.practice.builder), desk.do("claim")
    assert laid == [18, 18, 12, 6, 0]


def test_the_daily_hand_depends_on_the_date_alone_and_always_has_a_grid():
    hands = [hand_of(date(2027, 1, 1) + n * A_DAY).hand for n in range(60)]
    assert len(set(hands)) == len(hands)
    assert all(map(solution, hands))
    assert " ".join(hands[0]) == (
        "r2 r4 r5 o1 o4 o5 o5 o6 y2 y3 y5 g1 g1 g3 g4 g6 g6 b1 b3 b5 p1 p1 p2 p4"
    )


def test_only_the_first_attempt_of_a_day_is_kept():
    desk = Desk()
    desk.do("daily"), desk.finish(after_ms=90_000), desk.do("next")
    daily = desk.finish(after_ms=5_000).daily
    assert (daily.is_first, daily.first.time_ms, daily.first.streak) == (False, 90_000, 1)
    desk.restart()
    assert desk.do("daily").solo.elapsed_ms == 90_000


def test_a_first_attempt_that_is_interrupted_goes_on_with_its_grid_trades_and_time():
    desk = Desk()
    hand = desk.do("daily").solo.builder.hand
    desk.now_ms += 40_000
    desk.practice.builder.trade(hand[0]), lay(desk.practice.builder, {(0, 0): hand[5]})
    before = desk.practice.view().solo
    desk.now_ms += 1_000_000
    desk.restart()
    after = desk.do("daily").solo
    assert (after.elapsed_ms, after.builder.tokens) == (40_000, 1)
    assert (after.builder.grid, after.builder.hand) == (before.builder.grid, before.builder.hand)


def test_a_streak_grows_with_each_day_and_ends_at_a_gap_or_at_giving_up():
    desk, streaks = Desk(), []
    for days, word in (1, ""), (1, "hint"), (1, ""), (2, ""), (1, "give_up"), (1, ""):
        desk.today += days * A_DAY
        desk.do("daily"), desk.do(word)
        first = desk.finish().daily.first
        streaks.append(first.streak)
        assert (first.time_ms is None) == bool(word)
    assert streaks == [1, 2, 3, 1, 0, 1]


def test_the_lines_for_a_chat_name_no_tile():
    desk = Desk()
    desk.do("daily")
    assert list(map(str, lines_to_share(desk.finish(after_ms=135_000).daily.first))) == [
        "Pivit, the hand of 1 January 2027",
        "Done in 2:15",
        "🟩🟩🟩",
        "Streak: 1 day",
    ]


@pytest.mark.parametrize(
    "text",
    ["", "{", "7", "[" * 9_999, '["x",1,1,[],[],0,0]', '["2027-01-01",1e999,1,[],[],0,0]'],
    ids=range(6),
)
def test_a_diary_that_cannot_be_read_holds_no_attempt(text):
    assert Attempt.read(text) == Attempt()
