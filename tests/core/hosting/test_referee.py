from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pivitnet.core.hosting.referee import round_tallies
from pivitnet.core.table.actions import (
    AddBot,
    Claim,
    GiveUp,
    Join,
    Leave,
    Ready,
    Return,
    Say,
    SetRules,
    Trade,
)
from pivitnet.core.table.value import Tally
from pivitnet.game.round import MOST_MOVES, pool
from pivitnet.game.tiles import FULL_SET, TILES

from ...sim.games import in_a_row, solution
from .refereed import Refereed

MINUTE_MS = 60_000


def errors(outcomes):
    return [outcome.error for outcome in outcomes]


@pytest.mark.parametrize(
    ("race", "last_minute", "scores"),
    [
        ("A+ B+ C+", None, [6, 4, 3, 2]),
        ("A~ A~ B~ A+ B+ C+", None, [4, 3, 3, 2]),
        ("A- B+ C+", "D+", [2, 6, 4, 3]),
        ("A- B+ C+", "A- A+", [3, 6, 4, 2]),
        ("A+ B- C+", "", [6, 2, 4, 2]),
        ("A- B- C+", "D+ B+", [2, 3, 6, 4]),
        ("A+ B+ A< C+ A+", None, [3, 6, 4, 2]),
        ("A+ B! C! D!", None, [6, 2, 2, 2]),
        ("A+ B+", None, [6, 4, 2]),
        ("A- B+", "C+", [2, 6, 4]),
        ("A- B+", "A+", [4, 6]),
        ("A+", "", [6, 2]),
    ],
)
def test_each_worked_round_scores_as_the_rules_say(race, last_minute, scores):
    table = Refereed("ABCD"[: len(scores)])
    table.play(race)
    if last_minute is not None:
        assert table.round.phase == "last_minute"
        table.play(last_minute)
        table.wait(0 if last_minute else MINUTE_MS)
    assert table.round.phase == "scored"
    assert list(table.game.totals.values()) == scores


def test_with_three_or_four_a_wrong_grid_takes_a_stick_and_with_two_it_is_refused():
    assert Refereed("ABC").play("A-")[0].stick == 4
    assert errors(Refereed("AB").play("A- A+")) == ["wrong_grid", None]


def test_those_behind_a_returned_stick_move_up():
    table = Refereed("ABCD")
    table.play("A+ B+ A<")
    assert table.round.sticks == {"B": 4}


@pytest.mark.parametrize(
    ("before", "move", "error"),
    [
        ("A+ B+ C+", "D+", "too_late"),
        ("A+", "A+", "not_now"),
        ("A!", "A+", "not_now"),
        ("A+", "A!", "not_now"),
        ("", "A<", "not_now"),
        ("A- B+ C+", "B<", "not_now"),
        ("A- B+ C+", "A-", "wrong_grid"),
    ],
)
def test_a_refused_move_changes_no_stick(before, move, error):
    table = Refereed("ABCD")
    table.play(before)
    sticks = table.round.sticks
    assert errors(table.play(move)) == [error]
    assert table.round.sticks == sticks


def test_a_claim_must_be_exactly_the_hand():
    table = Refereed("ABCD")
    short = table.ask("A", Claim(in_a_row(table.hand("A")[1:])))
    foreign = table.ask("A", Claim(solution(table.hand("B"))))
    assert errors([short, foreign]) == ["not_your_hand"] * 2
    assert short.message == "You still have 1 tile to place."


def test_trades_need_a_token_a_tile_and_no_stick():
    table = Refereed("ABCD")
    table.play("A~ A~ B+ C!")
    lacking = min(TILES.difference(table.hand("D")))
    tries = [table.ask(name, Trade(lacking)) for name in "ABCD"]
    assert errors(tries) == ["no_token", "not_now", "not_now", "not_your_hand"]


def test_trades_are_still_allowed_in_the_last_minute():
    assert errors(Refereed("AB").play("A+ B~")) == [None, None]


def test_the_tile_just_given_is_never_the_one_drawn():
    for first in range(40):
        table = Refereed("ABCD", solvable=False)
        table.table = table.table._replace(seed=str(first))
        before = pool(table.round, table.table.rules, "A")
        table.ask("A", Trade(table.hand("A")[first % 24]))
        assert table.round.moves[-1].tiles[1] in before


def test_the_tile_drawn_depends_on_the_tables_seed():
    drawn = set()
    for seed in "12345":
        table = Refereed("AB")
        table.table = table.table._replace(seed=seed)
        table.ask("A", Trade(table.hand("A")[0]))
        drawn.add(table.round.moves[-1].tiles[1])
    assert len(drawn) > 1


def test_with_the_same_hand_everyone_has_their_own_pool_of_90():
    table = Refereed("ABCD", same_hand=True)
    assert len({table.hand(name) for name in "ABCD"}) == 1
    assert len(pool(table.round, table.table.rules, "A")) == 90


def test_nothing_can_be_played_during_the_countdown():
    table = Refereed("AB", countdown_ms=3_000)
    assert errors(table.play("A+ A!")) == ["not_now"] * 2
    table.wait(3_000)
    assert table.round.phase == "race"


def test_the_round_limit_ends_the_race_and_the_last_minute_follows():
    table = Refereed("ABC", round_limit_ms=5_000)
    table.wait(5_000)
    assert (table.round.phase, table.round.deadline_ms) == ("last_minute", 5_000 + MINUTE_MS)


def test_someone_away_for_a_minute_counts_as_having_given_up_until_they_return():
    table = Refereed("ABCD")
    table.away("D")
    table.wait(MINUTE_MS - 1)
    assert "D" in table.round.builders
    table.wait(1)
    assert "D" not in table.round.builders
    table.back("D")
    assert table.play("D+")[0].stick == 4


def test_someone_away_at_the_deal_sits_out_and_the_prizes_follow_but_not_the_target():
    table = Refereed("ABC")
    table.play("A+ C+")
    table.away("C")
    table.ready()
    assert [player.name for player in table.round.players] == ["A", "B"]
    assert (table.round.checks_at_once, table.game.target, table.game.totals["C"]) == (True, 24, 4)


def test_a_leaver_loses_stick_and_score():
    table = Refereed("ABCD")
    table.play("A+ B+")
    table.ask("A", Leave())
    table.play("C+ D+")
    assert table.game.totals == {"B": 6, "C": 4, "D": 3}


def test_when_all_but_one_have_left_the_game_ends_without_a_winner():
    table = Refereed("AB")
    table.ask("B", Leave())
    assert (table.round.phase, table.game.winner, table.game.totals) == ("over", None, {"A": 0})


def test_the_next_round_starts_30_seconds_after_the_score_ready_or_not():
    table = Refereed("ABC")
    table.play("A+ B+")
    table.wait(29_999)
    assert table.round.number == 1
    table.wait(1)
    assert (table.round.number, table.round.phase) == (2, "race")


def test_two_play_to_20_and_ready_after_the_game_is_a_rematch():
    table = Refereed("AB")
    for _ in range(4):
        table.ready()
        table.play("A+ B+")
    assert (table.round.phase, table.game.winner) == ("over", "A")
    assert table.game.totals == {"A": 24, "B": 16}
    assert table.table.tallies["A"][1][:3] == (24, 4, 1)
    table.ready()
    assert (table.round.number, table.game.totals) == (1, {"A": 0, "B": 0})


@pytest.mark.parametrize(("target", "winner"), [(6, "A"), (7, None)])
def test_reaching_the_target_exactly_wins(target, winner):
    table = Refereed("AB", target=target)
    table.play("A+ B+")
    assert table.game.winner == winner


def test_a_round_is_tallied_once_even_if_the_game_is_given_up_after_it():
    table = Refereed("AB")
    table.play("A+ B+")
    table.ask("B", Leave())
    assert (table.round.phase, table.table.tallies["A"][1][:3]) == ("over", (6, 1, 0))


def test_a_winner_who_sat_out_the_last_round_is_tallied_the_win():
    table = Refereed("AB", target=6)
    table.play("A+ B+")
    assert round_tallies(table.game._replace(winner="C"), seats=())["C"] == Tally(wins=1)


def test_a_shared_highest_total_means_another_round():
    table = Refereed("AB", target=10)
    table.play("A+ B+")
    table.ready()
    table.play("B+ A+")
    assert (table.round.phase, table.game.totals) == ("scored", {"A": 10, "B": 10})


def test_a_game_for_exactly_three_waits_for_the_third():
    table = Refereed("AB", players=3)
    assert table.table.phase == "lobby"
    table.ask("C", Join("C"))
    table.ask("C", Ready())
    assert table.table.phase == "race"
    assert table.ask("D", Join("D")).error == "full"


def test_a_latecomer_is_dealt_in_from_the_next_round_and_a_taken_name_gets_a_suffix():
    table = Refereed("AB")
    table.ask("late", Join("A"))
    assert table.ask("late", GiveUp()).error == "not_now"
    table.play("A+ B+")
    table.ready()
    assert [player.name for player in table.round.players] == ["A", "B", "A-2"]


def test_someone_who_has_gone_cannot_stall_a_table_for_good():
    table = Refereed("AB")
    table.away("B")
    table.play("A+")
    table.wait(MINUTE_MS)
    assert table.round.phase == "scored"
    table.wait(11 * MINUTE_MS)
    assert (table.round.phase, list(table.game.totals)) == ("over", ["A"])


def test_a_game_waits_ten_minutes_after_its_break_for_a_second_player():
    table = Refereed("AB")
    table.play("A+ B+")
    table.away("B")
    table.wait(30_000 + 10 * MINUTE_MS - 1)
    assert table.table.seat("B")
    table.wait(1)
    assert not table.table.seat("B")


def test_a_seat_is_kept_for_as_long_as_two_others_play_on():
    table = Refereed("ABC")
    table.play("A+ B+")
    table.away("C")
    table.wait(20 * MINUTE_MS)
    assert (table.round.number, list(table.game.totals)) == (2, ["A", "B", "C"])


def test_a_resent_trade_counts_once_and_gets_the_same_answer():
    table = Refereed("ABCD")
    request = table.request(Trade(table.hand("A")[0]))
    outcome, after = table.send("A", request), table.table
    assert (table.send("A", request), table.table) == (outcome, after)


def test_a_request_for_an_earlier_round_changes_nothing_in_this_one():
    table = Refereed("ABC")
    table.play("A+ B+")
    table.ready()
    round = table.round
    stale = [
        table.request(action, deal=1) for action in (Claim(solution(table.hand("C"))), GiveUp())
    ]
    assert errors(table.send("C", request) for request in stale) == ["too_late", "not_now"]
    assert table.round == round


def test_a_stale_join_does_not_seat_someone_who_has_left():
    table = Refereed("ABC")
    join = table.request(Join("C"))
    table.ask("C", Leave())
    table.send("C", join)
    assert table.table.seat("C") is None


def test_changing_the_rules_asks_everyone_again_and_only_between_games():
    table = Refereed("AB", players=3)
    table.ask("A", SetRules(table.table.rules._replace(young=True)))
    assert [seat.ready for seat in table.table.seats] == [False, False]
    assert Refereed("AB").ask("A", AddBot("easy")).error == "not_now"


def test_endless_returns_do_not_grow_the_table_or_push_out_a_trade():
    table = Refereed("ABCD")
    table.play("B~ C+" + " A- A<" * MOST_MOVES)
    assert len(table.round.moves) == MOST_MOVES
    assert [event.move for event in table.round.moves[:2]] == ["trade", "claim"]


_MOVES = st.sampled_from(
    [
        "right",
        "wrong",
        "trade",
        "return",
        "give up",
        "ready",
        "leave",
        "join",
        "again",
        "wait",
        "say",
    ]
)


@given(
    st.integers(2, 4),
    st.lists(st.tuples(st.sampled_from("ABCD"), _MOVES, st.integers(0, 23)), max_size=60),
)
def test_tiles_are_conserved_and_no_stick_is_held_twice(players, moves):
    table = Refereed("ABCD"[:players])
    request = table.request(Ready())
    for name, move, index in moves:
        hand = (table.round.player(name) or table.round.players[0]).hand
        actions = {
            "right": Claim(solution(hand) or {}),
            "wrong": Claim(in_a_row(hand)),
            "trade": Trade(hand[index]),
            "return": Return(),
            "give up": GiveUp(),
            "leave": Leave(),
            "join": Join(name),
            "say": Say("hello"),
        }
        table.wait(index * 3_000 * (move == "wait"))
        request = request if move == "again" else table.request(actions.get(move, Ready()))
        table.send(name, request)
        round = table.round
        held = [tile for player in round.players for tile in player.hand]
        assert Counter([*held, *pool(round, table.table.rules, name)]) == Counter(FULL_SET)
        assert list(round.sticks.values()) == [4, 2, 1][: len(round.claimants)]
        assert round.is_valid()
        assert table.table.is_valid()


@pytest.mark.parametrize("key", ["A", "another A"])
def test_a_name_is_free_again_once_its_holder_has_left(key):
    table = Refereed("ABC", target=6)
    table.play("A+ B+")
    table.ask("A", Leave())
    table.ask(key, Join("A"))
    assert [seat.name for seat in table.table.seats] == ["B", "C", "A"]


def test_whoever_takes_a_leavers_name_in_mid_round_gets_neither_their_hand_nor_their_points():
    table = Refereed("ABCD")
    grid = solution(table.hand("A"))
    table.ask("A", Leave())
    table.ask("A", Join("A"))
    assert (table.round.player("A"), table.ask("A", Claim(grid)).error) == (None, "not_now")
    table.play("B+ C+ D+")
    assert table.game.totals == {"B": 6, "C": 4, "D": 3, "A": 0}
    table.ready()
    assert [player.name for player in table.round.players] == ["B", "C", "D", "A"]
