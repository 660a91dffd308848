import pytest

from pivitnet.game.check import is_correct, piece_faults, run_faults
from pivitnet.game.dealing import deal
from pivitnet.game.head_start import choosing_a_part, laying, upright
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
    laid = checked(hand, worked_out(choosing_a_part(hand, count, young)), young)
    assert (len(laid), laid) == (count, worked_out(laying(hand, count, young)))


def checked(hand, part, young=False):
    assert is_correct(part.whole, young)
    assert sorted(part.whole.values()) == sorted(hand)
    assert [*run_faults(part.laid, young), *piece_faults(part.laid)] == []
    return upright(part.laid)
