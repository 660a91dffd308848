"""`start`, `pause` and `resume`, at the referee and at one host."""

import pytest

from pivitnet.core.table.actions import (
    AddBot,
    Join,
    Leave,
    Pause,
    Ready,
    Resume,
    Say,
    SetRules,
    Start,
)
from pivitnet.core.table.value import DONE, Skill
from pivitnet.game.rules import Rules

from .refereed import Refereed
from .test_host import Hosting


def lobby(names, ready, **rules):
    table = Refereed("", **rules)
    for name in names:
        table.ask(name, Join(name))
    for name in ready:
        table.ask(name, Ready())
    return table


def started(names, ready, **rules):
    table = lobby(names, ready, **rules)
    assert table.ask(ready[0], Start()) == DONE
    return table


def at_the_score(names="ABC", **rules):
    table = Refereed(names, last_minute_ms=0, **rules)
    table.play("A+ B+"[: 3 * (len(names) - 1)])
    return table


def dealt_in(table):
    return "".join(player.name for player in table.round.players) if table.game else ""


def code_of(outcome):
    return outcome.error, outcome.why.code


def test_ten_seconds_after_a_start_those_who_are_ready_by_then_are_dealt_in():
    table = started("ABCD", "A")
    table.ask("C", Ready())
    table.wait(9_999)
    assert dealt_in(table) == ""
    table.wait(1)
    assert (dealt_in(table), list(table.game.totals)) == ("AC", list("ABCD"))


def test_a_seat_that_is_not_ready_cannot_start():
    assert code_of(lobby("ABC", "AB").ask("C", Start())) == ("not_now", "start_unready")


def test_nobody_can_start_a_game_that_has_begun():
    table = at_the_score()
    table.ask("A", Ready())
    assert code_of(table.ask("A", Start())) == ("not_now", "start_in_a_game")


def test_a_second_start_does_not_put_off_the_first():
    table = started("ABC", "AB")
    table.wait(6_000)
    assert table.ask("B", Start()) == DONE
    table.wait(4_000)
    assert dealt_in(table) == "AB"


def test_a_start_waits_no_longer_once_everyone_is_ready():
    table = started("ABC", "AB")
    table.ask("C", Ready())
    assert (dealt_in(table), table.table.pace.start_ms) == ("ABC", None)


def test_a_start_that_finds_too_few_ready_is_over():
    table = started("ABC", "AB")
    table.away("B")
    table.wait(10_000)
    table.back("B")
    table.wait(10_000)
    assert (dealt_in(table), table.table.pace.start_ms) == ("", None)


def test_a_start_goes_on_without_its_starter_but_not_for_the_lobbys_bots_alone():
    people, bots = started("ABCD", "ABC"), started("AB", "A")
    for _ in range(2):
        bots.ask("A", AddBot(Skill.EASY))
        bots.ask(bots.table.seats[-1].key, Ready())
    for table in people, bots:
        table.ask("A", Leave())
        table.wait(10_000)
    assert (dealt_in(people), dealt_in(bots)) == ("BC", "")


def test_a_start_does_not_wait_for_the_number_of_players_in_the_rules():
    table = started("AB", "AB", players=4)
    table.wait(10_000)
    assert dealt_in(table) == "AB"


def test_a_change_of_rules_calls_off_a_start():
    table = started("ABC", "AB")
    table.ask("C", SetRules(Rules(young=True)))
    assert table.table.pace.start_ms is None


def test_a_rematch_can_be_started_too():
    table = at_the_score(target=1)
    for name, action in ("B", Ready()), ("C", Ready()), ("C", Start()):
        table.ask(name, action)
    table.wait(10_000)
    assert (table.table.deals, table.round.number, dealt_in(table)) == (2, 1, "BC")


def second_round_after_sitting_out():
    table = started("ABC", "AB", last_minute_ms=0)
    table.wait(10_000)
    table.play("A+")
    table.wait(30_000)
    assert dealt_in(table) == "ABC"
    return table


def test_one_who_sat_out_and_is_still_idle_holds_up_the_next_round_for_only_a_minute():
    table = second_round_after_sitting_out()
    table.play("A+ B!")
    table.wait(59_999)
    assert table.round.phase == "race"
    table.wait(1)
    assert table.round.phase == "scored"


def test_one_who_sat_out_is_waited_for_after_any_request():
    table = second_round_after_sitting_out()
    table.wait(60_000)
    table.ask("C", Say("back"))
    table.play("A+ B!")
    table.wait(600_000)
    assert table.round.builders == ["C"]


def test_one_who_sat_out_is_waited_for_after_placing_a_tile():
    hosting = Hosting(second_round_after_sitting_out().table)
    hosting.ping("C", placed=1)
    assert hosting.wait(1_000).table.pace.sat_out == ()


def test_a_host_wakes_for_a_start():
    table = lobby("ABC", "AB")
    table.wait(1)
    table.ask("A", Start())
    hosting = Hosting(table.table)
    for _ in range(5):
        hosting.wait(2_000).ping_all()
    assert (hosting.table.deals, hosting.wait(1).table.deals) == (0, 1)


@pytest.mark.parametrize(
    "between_rounds", [lambda: lobby("ABC", ""), at_the_score, lambda: at_the_score(target=1)]
)
def test_a_pause_holds_the_deal_until_anyone_resumes(between_rounds):
    table = between_rounds()
    deals = table.table.deals
    assert table.ask("A", Pause()) == DONE
    table.ready()
    table.wait(3_600_000)
    assert table.table.deals == deals
    assert (table.ask("B", Resume()), table.table.deals) == (DONE, deals + 1)


@pytest.mark.parametrize("action", [Pause(), Resume()])
def test_a_race_cannot_be_paused(action):
    assert code_of(Refereed("AB").ask("A", action)) == ("not_now", "pause_in_a_round")


@pytest.mark.parametrize(("used_ms", "left_ms"), [(5_000, 25_000), (29_000, 10_000)])
def test_a_resumed_break_has_what_was_left_of_it_and_at_least_ten_seconds(used_ms, left_ms):
    table = at_the_score()
    table.wait(used_ms)
    for action in Pause(), Pause(), Resume():
        table.wait(100_000 * table.table.pace.paused)
        assert table.ask("A", action) == DONE
    assert table.round.deadline_ms == table.now_ms + left_ms


def test_resuming_a_table_that_is_not_paused_changes_nothing():
    table = at_the_score()
    game = table.game
    assert (table.ask("A", Resume()), table.game) == (DONE, game)


def test_a_pause_calls_off_a_start_and_allows_no_other():
    table = started("ABC", "AB")
    table.ask("C", Pause())
    assert code_of(table.ask("A", Start())) == ("not_now", "start_while_paused")
    table.ask("C", Resume())
    table.wait(10_000)
    assert dealt_in(table) == ""


def test_a_paused_game_keeps_the_seats_of_those_who_are_away():
    table = at_the_score("AB")
    table.ask("A", Pause())
    table.away("B")
    table.wait(3_600_000)
    assert (table.round.phase, len(table.table.seats)) == ("scored", 2)


def test_a_pause_outlasts_its_pauser():
    hosting = Hosting(at_the_score().table)
    hosting.ping("A"), hosting.ping("B")
    hosting.ask("A", Pause())
    assert hosting.wait(1_000).table.pace.paused
    hosting.ask("A", Leave())
    assert hosting.wait(1_000).table.pace.paused
