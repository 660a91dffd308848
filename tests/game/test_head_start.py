import pytest

from pivitnet.game.check import is_correct, piece_faults, run_faults
from pivitnet.game.dealing import deal
from pivitnet.game.head_start import laying
from pivitnet.game.hints import planning
from pivitnet.game.rules import HEAD_STARTS, Rules
from pivitnet.game.solver import Thinking


def worked_out(steps):
    thinking = Thinking(steps)
    while thinking.think(100):
        pass
    return thinking.result


@pytest.mark.parametrize("seed", range(12))
def test_a_head_start_is_that_many_tiles_of_a_correct_grid_of_the_hand(seed):
    count, young = HEAD_STARTS[1 + seed % 3], seed % 4 == 0
    hand = deal(4, Rules(young=young), str(seed), helped=[seed % 4])[seed % 4]
    laid = worked_out(laying(hand, count, young))
    whole = worked_out(planning(laid, hand, young))
    assert len(laid) == count
    assert not (run_faults(laid, young) or piece_faults(laid))
    assert (is_correct(whole, young), sorted(whole.values())) == (True, sorted(hand))
    assert laid.items() <= whole.items()
