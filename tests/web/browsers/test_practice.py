"""A beginner's evening by touch: hints, head starts, practice and the daily hand."""

import pivitnet

from ...support.processes import QUICK
from ..phones import solution, url_of


def at_a_table(lan, phones, **options):
    ana = lan.peer("ana", "host", "--web", 0, *QUICK)
    return ana, phones(url_of(ana), **options).join("eva").at("lobby")


def follow_hints(phone):
    """Lay each tile where the page shows it faintly."""
    shown = phone.page.locator("[data-hint]").first
    while phone.hand():
        if not shown.count():
            phone.tap("Hint"), phone.sees("Hint: lay")
        cell = shown.locator("..").get_attribute("data-cell")
        phone.lay([(cell, shown.get_attribute("data-hint"))])


def lose_a_round(ana, eva):
    ana.ask("ready"), eva.tap("Ready"), eva.at("race")
    hand = ana.wait_for(phase="race")["hand"]
    assert ana.ask("claim", grid=pivitnet.solve(hand))["ok"]
    eva.tap("Menu", "Give up", "Give up"), eva.at("score")


def test_a_hand_of_the_ladder_is_finished_by_hints_and_ready_is_a_tap_away(lan, phones):
    ana, eva = at_a_table(lan, phones)
    (
        eva.tap("Menu", "Practise meanwhile", "The ladder: 18, 12, then 6 tiles laid"),
        eva.at("practice"),
    )
    assert (len(eva.grid()), len(eva.hand())) == (18, 6)
    follow_hints(eva), eva.tap("Done"), eva.at("practised")
    eva.tap("Next: 12 tiles laid"), eva.at("practice"), ana.ask("ready")
    eva.sees("Others are waiting"), eva.tap("Ready"), eva.at("race")
    assert len(eva.hand()) == 24


def test_a_loser_finishes_her_grid_and_is_then_offered_a_head_start(lan, phones):
    ana, eva = at_a_table(lan, phones)
    lose_a_round(ana, eva)
    eva.tap("Finish your grid"), eva.at("practice"), eva.tap("Hint"), eva.sees("Hint: lay")
    lose_a_round(ana, eva)
    eva.sees("Want a head start?"), eva.tap("Take the head start")
    ana.wait_for(lambda state: state["players"][1]["head_start"] == 12)
    ana.ask("ready"), eva.tap("Ready"), eva.at("race")
    assert (len(eva.grid()), len(eva.hand())) == (12, 12)
    eva.page.keyboard.press("h"), eva.sees("No hints in a race")


def test_the_daily_hand_is_ranked_and_outlasts_the_page(lan, phones):
    _, eva = at_a_table(lan, phones)
    eva.tap("Menu", "Practise meanwhile", "The daily hand"), eva.at("practice")
    eva.lay(solution(eva.hand())), eva.tap("Done"), eva.sees("At this party")
    shared = eva.page.locator("textarea").input_value()
    assert shared.endswith("Streak: 1 day")
    eva.tap("Back to the table"), eva.at("lobby"), eva.page.reload()
    eva.at("lobby").tap("Menu", "Practise meanwhile", "The daily hand")
    assert eva.at("practised").page.locator("textarea").input_value() == shared


def test_a_game_against_a_bot_keeps_the_seat_and_gives_way_to_the_tables_deal(lan, phones):
    ana, eva = at_a_table(lan, phones)
    (
        eva.tap("Menu", "Practise meanwhile", "Against one bot", "Easy: about 6 minutes a grid"),
        eva.at("race"),
        eva.sees("easy-bot"),
    )
    eva.tap("Hint"), eva.sees("Hint: lay"), ana.ask("ready")
    eva.sees("Others are waiting"), eva.tap("Ready")
    dealt = ana.wait_for(phase="race")
    assert [player["name"] for player in dealt["players"]] == ["ana", "eva"]
    eva.page.get_by_text("easy-bot").first.wait_for(state="detached")
    eva.at("race")
