import pytest

from pivitnet.game.check import is_correct
from pivitnet.game.grid import pieces
from pivitnet.game.rules import Rules
from pivitnet.game.solver.proofs import misfits
from pivitnet.game.tiles import FULL_SET, without
from pivitnet.play.builder import GridBuilder
from pivitnet.play.editor import Editor
from pivitnet.text.status import building_status

from ..sim.games import solution
from ..support.cases import HANDS, HOPELESS_HANDS, SOLVABLE
from ..support.model_builder import half_built
from ..support.seats import follow_hints, think_it_out


def builder_of(hand, tokens=2, grid=None, **rules):
    builder = GridBuilder(Editor(tuple(hand), grid), Rules(**rules), print, print, has_hints=True)
    builder.tokens = tokens
    return builder


def thought_out(builder):
    think_it_out(builder)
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


def test_the_coach_names_a_tile_to_trade_and_the_share_of_unseen_tiles_that_would_help():
    hand = tuple(HOPELESS_HANDS[0])
    view = thought_out(builder_of(hand))
    unseen, kept = without(FULL_SET, hand), without(hand, ["g2"])
    helpful = sum(bool(solution((*kept, drawn))) for drawn in unseen) / len(unseen)
    assert view.trade == ("g2", pytest.approx(helpful, abs=0.05))
    assert "give g2. About" in str(building_status(view).text)


@pytest.mark.parametrize("seed", range(20))
def test_following_the_hints_ends_in_a_correct_grid(seed):
    hand, grid = half_built(seed)
    follow_hints(builder := builder_of(hand, grid=grid))
    assert len(builder.editor.grid) == 24
    assert is_correct(builder.editor.grid, young=False)


def test_a_hint_continues_a_grid_that_can_be_finished_and_names_a_tile_that_is_in_the_way():
    whole = solution(tuple(SOLVABLE))
    end = next(c for c in whole if len(pieces(without_cell(whole, c))) == 1)
    assert follow_hints(builder_of(SOLVABLE, grid=without_cell(whole, end))) == 0
    builder = builder_of(SOLVABLE, grid={**without_cell(whole, end), (40, 40): whole[end]})
    builder.ask_for_a_hint()
    assert thought_out(builder).hint.lift == {(40, 40): whole[end]}


def without_cell(grid, lifted):
    return {cell: tile for cell, tile in grid.items() if cell != lifted}


def test_keys_work_while_a_hint_is_sought_and_a_move_of_ones_own_ends_the_search():
    builder = builder_of(SOLVABLE)
    builder.ask_for_a_hint()
    assert "Looking for a hint" in str(building_status(builder.view()).text)
    builder.name_tile(SOLVABLE[0])
    assert (len(builder.view().grid), thought_out(builder).hint) == (1, None)


def test_where_two_trades_are_needed_the_first_is_the_one_that_leaves_the_best_second():
    hand = "r3 r4 o2 o3 o4 o4 o6 o6 y2 y3 y3 y3 g1 g2 g2 g3 g3 g5 b2 b6 p5 p5 p5 **"
    assert thought_out(builder_of(hand.split())).trade == ("p5", 0)
