"""The intents that no key reaches. `tests/cli/terminal/test_grid_controller.py` has the rest."""

import pytest

from pivitnet.core.table import limits
from pivitnet.game.grid import at_origin, bounds
from pivitnet.game.rules import Rules
from pivitnet.play.builder import GridBuilder, Mode
from pivitnet.play.editor import REACH, Editor
from pivitnet.play.feedback import Cue, Refusal
from pivitnet.words import Why

from ..support.cases import grid_of
from ..support.seats import lay

HAND = ("r1", "r2", "r3", "y5", "g3")


@pytest.fixture
def told():
    return []


@pytest.fixture
def traded():
    return []


@pytest.fixture
def builder(told, traded):
    builder = GridBuilder(Editor(HAND), Rules(), told.append, traded.append)
    lay(builder, grid_of("r1 r2"))
    return builder


def test_a_tap_lifts_a_tile_and_the_next_drops_it(builder):
    builder.tap((0, 0))
    assert builder.view().carried == {(0, 0): "r1"}
    builder.tap((0, 2))
    assert builder.view().grid == {(0, 1): "r2", (0, 2): "r1"}


def test_an_empty_cell_offers_the_tiles_that_fit_there_first(builder):
    builder.confirm()
    view = builder.view()
    assert (view.mode, view.chosen, view.fitting) == (Mode.CHOOSE, "r3", ("r3",))
    assert view.offered == ("r3", "y5", "g3")


def test_a_placed_tile_can_be_tapped_for_a_trade_which_still_needs_confirming(
    builder, told, traded
):
    builder.tokens = 1
    builder.begin_trade(), builder.confirm(), builder.tap((0, 1))
    assert (told, traded) == ([Cue.NO_TILE_CHOSEN], [])
    builder.confirm()
    assert traded == ["r2"]


@pytest.mark.parametrize(("chosen", "other"), [((0, 0), (0, 1)), ((0, 1), (0, 0))])
def test_of_twins_the_chosen_one_is_traded_and_undo_does_not_swap_them(told, traded, chosen, other):
    builder = GridBuilder(Editor(("r1", "r1", "r2")), Rules(), told.append, traded.append)
    builder.tokens = 1
    lay(builder, grid_of("r1 r1 r2"))
    builder.begin_trade(), builder.tap(chosen), builder.confirm()
    builder.editor.change_hand(("r1", "r2", "g3"))
    assert builder.view().grid == {other: "r1", (0, 2): "r2"}
    builder.undo()
    assert builder.view().grid == {other: "r1"}


def test_a_trade_that_changes_nothing_puts_its_tile_back(builder):
    builder.tokens = 1
    builder.begin_trade(), builder.tap((0, 0)), builder.confirm()
    assert (builder.view().given, builder.view().grid) == ("r1", {(0, 1): "r2"})
    builder.editor.change_hand(HAND)
    assert (builder.view().given, builder.view().grid) == (None, grid_of("r1 r2"))


def test_no_tile_or_group_is_put_past_the_edge(builder, told):
    lay(builder, {(0, 1_000): "r3"})
    builder.grab((0, 0)), builder.release((0, REACH))
    assert (told, builder.view().grid) == ([Cue.PAST_THE_EDGE] * 2, grid_of("r1 r2"))


def test_the_widest_grid_that_can_be_built_comes_back_whole_from_the_store():
    widest = {(-REACH, -REACH): "r1", (REACH, REACH): "r2"}
    assert max(bounds(at_origin(widest))[1]) < limits.GRID_EXTENT
    assert Editor(HAND, at_origin(widest)).grid == widest


def test_an_intent_that_cannot_be_carried_out_is_told_and_changes_nothing(builder, told):
    before = builder.view()
    builder.choose("p6"), builder.begin_trade(), builder.redo()
    whys = Why.NO_SUCH_TILE(tile="p6"), Why.NO_TOKEN(), Why.NOTHING_TO_REDO()
    assert (told, builder.view()) == (list(map(Refusal, whys)), before)


def test_no_intent_changes_a_frozen_grid(builder):
    builder.frozen, builder.tokens = True, 2
    before = builder.view()
    builder.confirm(), builder.take_back(), builder.undo(), builder.carry_group(), builder.pivot()
    builder.begin_find(), builder.begin_trade()
    builder.choose("r3"), builder.name_tile("r3"), builder.tap((0, 0)), builder.move((1, 0))
    assert builder.view() == before


def test_a_view_stays_as_it_was_when_it_was_taken(builder):
    view = builder.view()
    builder.name_tile("r3")
    assert (view.grid, view.in_hand) == (grid_of("r1 r2"), ("r3", "y5", "g3"))
