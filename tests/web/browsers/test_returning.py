"""A person outlasts their browser, their server and their Wi-Fi."""

from ...support.moves import names
from ...support.processes import QUICK, racing
from ..phones import solution, url_of

WEB = "--web", 7400


def test_in_a_new_browser_at_another_laptop_she_is_herself_with_her_grid(lan, phones):
    ana = lan.peer("ana", "host", *WEB, *QUICK, "--players", 3)
    ben = lan.peer("ben", "join", ana.address, *WEB)
    ben.wait_for()
    eva = phones(url_of(ana)).join("Eva")
    eva.tap("Ready"), racing([ana, ben])
    moves = solution(eva.at("race").hand())
    eva.lay(moves[:5])
    ben.until(lambda: ben.player("Eva")["placed"] == 5)
    again = phones(url_of(ben)).join("eva")
    assert again.sheet.get_by_role("button").last.inner_text() == "That is me"
    again.tap("That is me"), eva.sees("Eva now plays in another browser")
    assert sorted(again.at("race").grid().values()) == sorted(tile for _, tile in moves[:5])
    eva.tap("Join"), again.sees("Eva now plays in another browser")
    assert (eva.at("race").grid(), names(ben.state)) == (dict(moves[:5]), ["ana", "ben", "Eva"])


def test_from_an_address_that_phones_share_another_player_confirms_with_a_tap(lan, phones):
    ana = lan.peer("ana", "host", *WEB)
    fay, eva = (phones(url_of(ana)).join(name).at("lobby") for name in ("fay", "eva"))
    again = phones(url_of(ana)).join("eva")
    again.tap("That is me"), again.sees("Ask someone at your table")
    eva.sees("says they are you"), fay.sees("confirm it in the menu")
    assert fay.button("Yes, that is eva").count() == 0
    fay.tap("Menu", "Yes, that is eva"), fay.sees("eva is back, in another browser")
    again.at("lobby")
    other = phones(url_of(ana)).join("eva")
    other.tap("I am someone else")
    assert ana.wait_for(lambda state: names(state) == ["ana", "fay", "eva", "eva-2"])


def test_a_phone_turns_to_an_idle_headless_host_and_waits_there_for_its_game(lan, phones):
    ana = lan.peer("ana", "host", *WEB, *QUICK, "--players", 3)
    eva, fay = (phones(url_of(ana)).join(name).at("lobby") for name in ("eva", "fay"))
    eva.tap("Ready"), fay.tap("Ready"), racing([ana])
    moves = solution(eva.at("race").hand())
    eva.lay(moves[:3])
    hub = lan.peer("hub", "host", "--headless", *WEB)
    for phone in eva, fay:
        phone.page.wait_for_function("() => JSON.parse(localStorage.pivit).pages.length > 0")
    ana.ask("leave"), ana.exit_status()
    eva.sees("No machine here has your game")
    phones(url_of(hub)).join("gus").at("lobby")
    lan.peer("ana", "play", *WEB).wait_for()
    eva.lay(moves[3:]), eva.tap("Done"), eva.sees("You hold")


def test_when_its_server_quits_a_page_keeps_its_game_and_shows_no_false_clock(lan, phones):
    ana = lan.peer("ana", "host", *WEB, *QUICK, "--players", 3)
    guests = [phones(url_of(ana)).join(name).at("lobby") for name in ("eva", "fay")]
    for phone in guests:
        phone.tap("Ready")
    racing([ana]), [phone.at("race") for phone in guests]
    ana.ask("leave"), ana.exit_status()
    for phone in guests:
        phone.sees("No connection")
        assert phone.page.evaluate("JSON.parse(localStorage.pivit).game")
        assert "-" not in phone.page.locator(".clock").inner_text()


def test_a_lesson_that_dies_with_its_server_is_said_to_have_been_cut_short(lan, phones):
    ana = lan.peer("ana", "host", *WEB)
    lan.peer("ben", "join", ana.address, *WEB).wait_for()
    eva = phones(url_of(ana)).join("eva").at("lobby")
    eva.page.wait_for_function("() => JSON.parse(localStorage.pivit).pages.length > 0")
    eva.tap("Menu", "Practise meanwhile", "Take the lesson"), eva.at("lesson"), ana.kill()
    eva.sees("Your practice was cut short"), eva.at("lobby")


def test_leave_works_offline_and_the_screen_is_kept_on_only_until_then(lan, phones):
    ana = lan.peer("ana", "host", *WEB)
    eva = phones(url_of(ana)).join("eva").at("lobby")
    video = (
        "() => (video => [video.paused, video.currentTime > 0])(document.querySelector('video'))"
    )
    eva.page.wait_for_function(f"() => String(({video})()) === 'false,true'")
    lan.split_off("phone")
    eva.sees("No connection"), eva.tap("Menu", "Leave"), eva.at("join")
    assert eva.page.evaluate(video)[0]
    lan.heal()
    assert ana.wait_for(lambda state: names(state) == ["ana"])
