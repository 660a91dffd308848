"""The page on bad Wi-Fi, in an old browser, and with a wrong code: in Chromium."""

from collections import Counter

import pytest

from ..phones import url_of


def blank_phone(lan, phones):
    return phones("about:blank"), url_of(lan.peer("ana", "host", "--web", 0))


@pytest.mark.parametrize(
    ("file", "loss"), [("tiles.js", "reset"), ("main.js", "silence"), ("base.css", "reset")]
)
def test_the_page_starts_though_a_request_is_lost(lan, phones, file, loss):
    eva, url = blank_phone(lan, phones)
    eva.page.route(f"**/{file}", lambda route: loss == "reset" and route.abort(), times=1)
    with eva.page.expect_request("**/alive"):
        eva.page.goto(url, wait_until="commit")
    eva.page.wait_for_function("() => history.state?.tries && !document.getElementById('loading')")
    assert eva.page.evaluate("[...document.styleSheets].every(sheet => sheet.cssRules.length)")
    eva.join("eva").at("lobby")


def test_a_second_visit_takes_every_file_from_the_cache(lan, phones):
    eva, url = blank_phone(lan, phones)
    fetched = "performance.getEntries().filter(e => e.transferSize).map(e => e.name)"
    for _ in range(2):
        eva.page.goto("about:blank"), eva.page.goto(url), eva.button("Join").wait_for()
    assert [name for name in eva.page.evaluate(fetched) if name.endswith((".js", ".css"))] == []


def test_a_browser_that_is_too_old_is_told_which_would_do(lan, phones):
    eva, url = blank_phone(lan, phones)
    eva.page.add_init_script("delete window.HTMLDialogElement")
    eva.page.goto(url, wait_until="commit")
    eva.sees("The oldest that work are: Safari 15.4, Chrome 108")


def test_a_corrected_code_beats_the_wrong_one_in_the_address(lan, phones):
    address, _, code = url_of(lan.peer("ana", "host", "--web", 0)).partition("#")
    eva = phones(f"{address}#AAAAAAAA").join("eva")
    eva.page.get_by_role("alert").first.wait_for()
    assert eva.page.get_by_label("Code").input_value() == "AAAAAAAA"
    eva.page.get_by_label("Code").fill(code), eva.tap("Join"), eva.at("lobby")
    eva.page.reload(), eva.at("lobby")


def test_samsungs_browser_alone_is_told_of_its_dark_mode(lan, phones):
    url, told = url_of(lan.peer("ana", "host", "--web", 0)), Counter()
    for agent in "SamsungBrowser/25.0", "Chrome/120.0":
        phone = phones(url, user_agent=agent)
        phone.button("Join").wait_for()
        told[agent] = phone.page.get_by_text("dark mode").count()
    assert told == Counter({"SamsungBrowser/25.0": 1})
