"""Whole games in Chromium, with touch, from another machine."""

import re

import pytest

from ...support.moves import claim
from ...support.processes import PIVIT, QUICK, SIGKILL, SIGSTOP, racing
from ...support.terminals import window
from ..phones import solution, url_of

WEB = "--web", 7400


def test_a_wrong_code_and_then_a_whole_game_against_a_terminal(lan, phones):
    hub = lan.peer("hub", "host", "--headless", *WEB, *QUICK, "--target", 8)
    url, _, code = url_of(hub).partition("#")
    ana = lan.window("ana", "join", hub.address).sees("free seat")
    eva = phones(f"{url}#AAAAAAAA").join("<b>&")
    eva.sees("not the party's code")
    eva.page.get_by_label("Code").fill(code.lower())
    eva.tap("Join", "Chat")
    eva.page.get_by_label("Message").fill("<i>hi")
    eva.tap("Send"), eva.sees("<i>hi"), eva.tap("Close"), ana.sees("<b>&: <i>hi")
    assert eva.page.locator("i, .name b").count() == 0
    for _ in range(2):
        eva.tap("Ready"), ana.sees("Press Enter"), ana.type("\r")
        eva.lay(solution(eva.at("race").hand()))
        eva.tap("Done"), ana.sees("LAST MINUTE")
        ana.type("\x1b"), ana.sees("Give up"), ana.click(*ana.find("Give up"))
        ana.sees("Give up?"), ana.type("\x1b[B\r")
        eva.at("score")
    eva.sees("You win!"), ana.sees("<b>& wins!")
    assert eva.page.locator("figure [data-tile]").count() == 24


@pytest.mark.parametrize("blow", [SIGKILL, SIGSTOP])
def test_the_page_turns_to_another_peer_and_a_claim_in_flight_counts_once(lan, phones, blow):
    ana = lan.peer("ana", "host", *WEB, *QUICK, "--players", 4)
    ben, cho = (lan.peer(name, "join", ana.address, *WEB) for name in ("ben", "cho"))
    ben.wait_for(), cho.wait_for()
    eva = phones(url_of(ana)).join("eva")
    eva.tap("Ready"), racing([ana, ben, cho])
    eva.lay(solution(eva.at("race").hand()))
    ana.signal(blow), eva.tap("Done")
    eva.sees("You hold the 4")
    eva.page.wait_for_url(lambda url: url in (url_of(ben), url_of(cho)))
    eva.page.reload(), eva.sees("You hold the 4")
    assert (claim(ben)["stick"], claim(cho)["stick"], ben.player("eva")["stick"]) == (2, 1, 4)
    eva.at("score").tap("Ready")
    assert ben.until(lambda: ben.player("eva")["ready"])


def test_a_reload_and_a_while_offline_keep_the_seat_the_hand_and_the_grid(lan, phones):
    ana = lan.peer("ana", "host", *WEB, *QUICK)
    eva = phones(url_of(ana)).join("eva")
    eva.tap("Ready"), racing([ana])
    moves = solution(eva.at("race").hand())
    eva.lay(moves[:8]), eva.page.reload(), eva.cell(moves[7][0]).wait_for()
    assert eva.grid() == dict(moves[:8])

    lan.split_off("phone")
    eva.sees("No connection"), eva.lay(moves[8:])
    ana.until(lambda: ana.player("eva")["asleep"])
    lan.heal(), eva.tap("Done")
    assert ana.until(lambda: ana.player("eva")["stick"])


def test_chat_has_a_line_of_its_own_and_a_kicked_phone_is_told_why(lan, party, phones):
    hub = lan.peer("hub", "host", "--headless", *WEB)
    ana, eva = lan.peer("ana", "join", hub.address), phones(url_of(hub)).join("eva").at("lobby")
    ana.wait_for()
    ana.send("say", text="spam")
    status = eva.page.locator(".status", has_text="ana says: spam")
    status.filter(has_text=re.compile("Tap Ready|joins")).wait_for()
    party.run("admin", "kick", "eva", home="hub")
    eva.sees("has removed you from table")


def test_a_phone_and_a_terminal_show_that_they_are_watched_live_as_they_build(lan, party, phones):
    hub = lan.peer("hub", "host", "--headless", *WEB, *QUICK)
    ana = lan.window("ana", "join", hub.address).sees("free seat")
    eva = phones(url_of(hub)).join("eva")
    eva.tap("Ready"), ana.type("\r"), eva.at("race")
    assert "Watched live" not in ana.sees("24 left").text
    within = lan.machine("cho")["within"]
    window(party, "watch", hub.address, "--live", program=[*within, *PIVIT])
    eva.sees("Watched live"), ana.sees("Watched live")
    eva.lay(solution(eva.hand())[:1]), ana.type(ana.hand()[0])
    assert eva.page.get_by_role("note").is_visible()
    assert "Watched live" in ana.sees("23 left").text
