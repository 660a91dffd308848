"""What the referee does with chat, bots and changes of rules."""

import pytest

from pivitnet.core.table.actions import (
    AddBot,
    GiveUp,
    Join,
    Leave,
    Ready,
    RemoveBot,
    Rename,
    Say,
    SetRules,
)
from pivitnet.core.table.value import DONE, Seat, Skill
from pivitnet.game.rules import Rules

from .refereed import Refereed


def lobby(names):
    """It waits for four, so being ready starts nothing."""
    return Refereed(names, players=4)


def names(table):
    return [seat.name for seat in table.table.seats]


def test_chat_is_numbered_and_only_the_last_six_lines_are_kept():
    table = lobby("AB")
    for number in range(1, 9):
        table.ask("B", Say(f"line {number}"))
    assert table.table.chat == tuple((n, "B", f"line {n}", False) for n in range(3, 9))


def test_whoever_sits_down_gets_only_what_is_said_from_then_on_even_if_they_sat_here_before():
    def chat_for(key):
        return [line.text for line in table.table.chat_for(key)]

    table = lobby("AB")
    table.ask("A", Say("first")), table.ask("B", Leave()), table.ask("A", Say("about B"))
    table.ask("B", Join("B")), table.ask("A", Say("hello"))
    table.away("A"), table.back("A")
    assert chat_for("A") == ["first", "about B", "hello"]
    assert (chat_for("B"), chat_for("a watcher")) == (["hello"], [])


def test_a_line_that_cannot_be_shown_is_refused():
    table = lobby("A")
    assert (table.ask("A", Say("x" * 501)).error, table.table.chat) == ("bad_request", ())


def test_added_bots_get_their_own_seats_and_are_played_by_the_host():
    table = lobby("")
    table.ask("A", Join("A", chosen=False))
    table.ask("A", AddBot(Skill.EASY)), table.ask("A", AddBot(Skill.EASY))
    _, one, two = table.table.seats
    assert (one.name, two.name, one.bot, one.hosted) == ("easy-bot", "easy-bot-2", "easy", True)
    assert one.key != two.key
    assert table.table.pinned


def test_only_a_bot_that_was_added_can_be_removed():
    table = lobby("AB")
    table.ask("A", AddBot(Skill.EASY)), table.ask("A", AddBot(Skill.HARD))
    outcomes = [table.ask("A", RemoveBot(name)) for name in ("B", "hard-bot")]
    assert [outcome.error for outcome in outcomes] == ["not_now", None]
    assert names(table) == ["A", "B", "easy-bot"]


@pytest.mark.parametrize(("players", "error", "then"), [(3, None, 3), (2, "not_now", 4)])
def test_new_rules_must_have_room_for_all_who_are_seated(players, error, then):
    table = lobby("ABC")
    assert table.ask("A", SetRules(Rules(players=players))).error == error
    assert table.table.rules.players == then


def test_the_table_says_who_last_changed_its_rules_under_the_name_that_they_have_now():
    table = lobby("AB")
    assert table.table.rules_by is None
    table.ask("B", SetRules(table.table.rules._replace(young=True)))
    assert table.table.rules_by == "B"
    assert [seat.ready for seat in table.table.seats] == [False, False]
    table.ask("B", Rename("Bea"))
    assert table.table.rules_by == "Bea"


def test_setting_the_same_rules_again_is_no_change_and_unreadies_nobody():
    table = lobby("AB")
    assert table.ask("B", SetRules(table.table.rules)) == DONE
    assert table.table.rules_by is None
    assert [seat.ready for seat in table.table.seats] == [True, True]


def test_being_ready_survives_chat_and_a_refusal_but_can_be_taken_back():
    table = lobby("AB")
    table.ask("A", Say("hello")), table.ask("A", RemoveBot("B")), table.ask("B", Ready(False))
    assert [seat.ready for seat in table.table.seats] == [True, False]


def test_being_ready_counts_only_between_rounds_and_for_the_coming_deal():
    table = Refereed("ABC")
    table.ask("A", Ready())
    table.play("A+ B+")
    table.send("B", table.request(Ready(), deal=0))
    table.ask("C", Ready())
    assert [seat.ready for seat in table.table.seats] == [False, False, True]


def test_a_newcomers_seat_records_their_request_and_whether_they_are_a_bot():
    table = Refereed("")
    request = table.request(Join("zoe", bot=Skill.HARD))
    table.send("Z", request)
    assert table.table.seats == (
        Seat("Z", "zoe", request.counter, bot=Skill.HARD, has_chosen=True),
    )


def test_joining_again_brings_a_player_back_to_the_same_seat():
    table = lobby("AB")
    table.ask("B", GiveUp())
    table.away("B")
    request = table.request(Join("B"))
    table.send("B", request)
    assert table.table.seats[1:] == (
        Seat("B", "B", request.counter, DONE, ready=True, has_chosen=True),
    )


def test_a_late_copy_of_a_join_is_not_given_a_later_requests_refusal():
    table = lobby("A")
    join = table.request(Join("B"))
    table.send("B", join)
    assert (table.ask("B", GiveUp()).error, table.send("B", join)) == ("not_now", DONE)


def test_a_table_stays_put_once_someone_has_joined_it_on_purpose():
    table = Refereed("")
    table.ask("A", Join("A", chosen=False))
    assert not table.table.pinned
    table.ask("B", Join("B")), table.ask("C", Join("C", chosen=False))
    assert table.table.pinned


def test_between_games_a_seat_is_given_up_after_a_minute_away():
    table = lobby("AB")
    table.wait(5_000)
    table.away("B")
    table.wait(59_999)
    assert names(table) == ["A", "B"]
    table.wait(1)
    assert names(table) == ["A"]


@pytest.mark.parametrize("left_in_the_race", [True, False])
def test_the_name_of_someone_who_has_left_a_finished_game_can_be_taken(left_in_the_race):
    table = Refereed("AB")
    if not left_in_the_race:
        table.ask("A", GiveUp()), table.ask("B", GiveUp())
    table.ask("B", Leave())
    assert table.ask("A", Rename("B")) == DONE
    round = table.table.game.round
    assert ([player.name for player in round.players], round.is_valid()) == (["B", "B-2"], True)
