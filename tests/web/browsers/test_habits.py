"""What people expect of any app, in Chromium with touch."""

from ...support.processes import QUICK, racing
from ..phones import solution, url_of
from .test_taps import in_a_race

_IS_AT_ITS_END = """() => {
  const { scrollTop, scrollHeight, clientHeight } = document.querySelector("dialog .body");
  return scrollTop > 0 && scrollHeight - scrollTop - clientHeight < 2;
}"""
_NOTE_TOUCHES = "addEventListener('touchend', (end) => (window.isCancelled = end.defaultPrevented))"


def test_chat_keeps_its_lines_follows_the_newest_and_keeps_a_half_typed_one(lan, phones):
    ana = lan.peer("ana", "host", "--web", 0, *QUICK)
    eva = phones(url_of(ana)).join("eva").at("lobby")
    eva.tap("Ready", "Chat"), eva.page.get_by_label("Message").fill("good lu")
    for number in range(12):
        text = f"line {number}: {'so long that it takes several rows, ' * 3}"
        assert ana.ask("say", text=text)["ok"]
        eva.sheet.get_by_text(f"line {number}:").wait_for()
    assert eva.sheet.locator(".chat li").count() == 12
    eva.page.wait_for_function(_IS_AT_ITS_END)
    racing([ana]), eva.at("race").page.keyboard.press("/")
    assert eva.page.get_by_label("Message").input_value() == "good lu"


def test_back_closes_a_sheet_and_undo_and_redo_outlive_a_reload(lan, phones):
    eva, _ = in_a_race(lan, phones)
    moves = solution(eva.hand())[:2]
    eva.lay(moves), eva.tap("Menu"), eva.sheet.wait_for()
    eva.page.evaluate("history.back()"), eva.sheet.wait_for(state="hidden")
    eva.page.reload(), eva.at("race").cell(moves[1][0]).locator("[data-tile]").wait_for()
    eva.page.keyboard.press("Control+z")
    assert eva.grid() == dict(moves[:1])
    eva.page.keyboard.press("Control+Shift+Z")
    assert eva.grid() == dict(moves)


def test_offline_a_change_of_language_waits_and_nothing_is_mixed(lan, phones):
    eva = phones(url_of(lan.peer("ana", "host", "--web", 0))).join("eva").at("lobby")
    eva.page.context.set_offline(True), eva.sees("No connection")
    eva.tap("Menu", "Español"), eva.sees("The language will change when")
    assert eva.button("Menu").count() == eva.button("Ready").count() == 1
    eva.page.context.set_offline(False), eva.button("Menú").wait_for()
    assert eva.button("Ready").count() == 0


def test_the_board_takes_the_room_of_the_hand_and_cancels_the_touch_that_would_zoom(lan, phones):
    eva, _ = in_a_race(lan, phones)
    board = eva.page.locator(".board")
    before = board.bounding_box()["height"]
    eva.page.evaluate(_NOTE_TOUCHES), eva.lay(solution(eva.hand()))
    assert board.bounding_box()["height"] >= before + 80
    assert eva.page.evaluate("window.isCancelled") is True
