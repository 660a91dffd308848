"""A second Enter, or the second half of a double click, on what the first brought up."""

import pytest

from cli.terminal.input.presses import CLICK_AGAIN_S, ENTER_AGAIN_S, DoublePress

from ...support.terminals import DOWN, ENTER, ESCAPE
from .test_pages import choose, hosting


@pytest.mark.parametrize("is_first_building", [True, False])
@pytest.mark.parametrize("is_second_building", [True, False])
def test_a_quick_second_press_counts_only_if_both_move_tiles(is_first_building, is_second_building):
    keys, clicks = DoublePress(), DoublePress()
    assert not keys.spoils_key("enter", 1, is_building=is_first_building)
    assert not clicks.spoils_click(5, 5, 1, is_building=is_first_building)
    is_spoilt = not (is_first_building and is_second_building)
    assert keys.spoils_key("enter", 1.1, is_building=is_second_building) is is_spoilt
    assert clicks.spoils_click(5, 6, 1.1, is_building=is_second_building) is is_spoilt


def test_a_press_counts_after_a_pause_after_another_key_or_in_another_place():
    presses = DoublePress()
    keys = [("enter", 1), ("enter", 1.01 + ENTER_AGAIN_S), ("up", 2), ("up", 2), ("enter", 2)]
    clicks = [(5, 5, 2), (6, 5, 2), (6, 5, 2.01 + CLICK_AGAIN_S)]
    assert not any(presses.spoils_key(*key, is_building=False) for key in keys)
    assert not any(presses.spoils_click(*click, is_building=False) for click in clicks)


def test_a_double_enter_or_click_opens_a_menu_or_picks_from_it_but_never_both(party):
    ana, _ = hosting(party)
    ana.type(DOWN + ENTER * 2)
    ana.sees("Easy: about").type(ESCAPE), ana.lacks("Easy: about")
    choose(ana, "Table and rules", "Change the rules")
    ana.sees("┌ Change the rules").type(DOWN * 4)
    ana.click(*ana.sees("› Solvable hands").find("› Solvable hands"), times=2)
    assert "easy-bot" not in ana.sees("› yes · as now").text
    ana.type(DOWN + ENTER * 2 + "/hello" + ENTER * 2)
    ana.sees("ana: hello", "Solvable hands  no").lacks("┌ Change the rules")
