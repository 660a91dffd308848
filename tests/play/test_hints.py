import pytest

from pivitnet.game.rules import Rules
from pivitnet.game.solver.proofs import misfits
from pivitnet.play.builder import GridBuilder
from pivitnet.play.editor import Editor
from pivitnet.text.status import building_status

from ..support.cases import HANDS, HOPELESS_HANDS, SOLVABLE


def builder_of(hand, tokens=2, **rules):
    builder = GridBuilder(Editor(tuple(hand)), Rules(**rules), print, print)
    builder.tokens = tokens
    return builder


def thought_out(builder):
    while builder.think():
        pass
    return builder.view()


def test_a_hand_is_called_hopeless_exactly_when_it_has_no_grid():
    for case in HANDS:
        view = thought_out(builder_of(case["hand"]))
        assert (view.no_grid is None) == case["solvable"], case
        assert not (view.misfits and case["solvable"]), case


@pytest.mark.parametrize(
    ("hand", "young", "marked"),
    [
        ("r1 r2 r3 g5 g6 p4 p4 p4", False, "g5 g6 p4"),
        ("r1 r2 r3 g5 g6 p4 p4 p4", True, "p4"),
        ("r1 r2 r3 g5 g6 p4 **", False, "p4"),
        ("r1 r2 r3 p4 ** **", False, ""),
    ],
)
def test_misfits_are_the_faces_with_too_few_partners_even_counting_wilds(hand, young, marked):
    assert misfits(tuple(hand.split()), young) == set(marked.split())


def test_without_assist_nothing_is_said_or_even_worked_out():
    builder = builder_of(HOPELESS_HANDS[0], assist=False)
    assert not builder.think()
    assert (builder.view().misfits, builder.view().no_grid) == (set(), None)


def test_keys_do_not_wait_for_the_solver_and_a_trade_asks_it_again():
    builder = builder_of(HOPELESS_HANDS[0])
    builder.name_tile("r6")
    assert (builder.view().misfits, builder.view().no_grid) == ({"g2"}, None)
    assert "g2 fits no run" in str(thought_out(builder).no_grid)
    builder.editor.change_hand(tuple(SOLVABLE))
    assert builder.view().no_grid is thought_out(builder).no_grid is None


@pytest.mark.parametrize(("tokens", "advice"), [(1, "needs a trade"), (0, "offers to give up")])
def test_the_screen_says_what_to_do_and_why(tokens, advice):
    said = str(building_status(thought_out(builder_of(HOPELESS_HANDS[0], tokens))).text)
    assert advice in said
    assert "g2 fits no run" in said
