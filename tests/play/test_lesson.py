from itertools import permutations

import pytest

from pivitnet.play.feedback import Cue, Refusal
from pivitnet.play.lesson import LessonModel, Topic
from pivitnet.words import Why

from ..support.seats import lay


def trade(builder, tile):
    builder.begin_trade(), builder.choose(tile), builder.confirm()


def test_each_step_passes_when_its_tiles_are_laid_and_the_last_when_they_are_claimed():
    lesson = LessonModel((told := []).append)
    builder = lesson.builder
    lay(builder, {(0, 0): "r1", (0, 1): "r2"})
    assert (lesson.claim(), lesson.view().step) == (False, 1)
    lay(builder, {(0, 2): "r3", (1, 2): "g3", (2, 2): "b3", (1, 0): "y1", (2, 0): "**"})
    trade(builder, "r1")
    assert (lesson.view().topic, told[-1]) == (
        Topic.TRADES,
        Refusal(Why.TILE_HAS_A_PLACE(tile="r1")),
    )
    trade(builder, "p6")
    lay(builder, {(0, 3): "r4", (0, 4): "r5", (-1, 1): "r5", (-2, 1): "r6"})
    assert (lesson.view().topic, told.count(Cue.STEP_DONE)) == (Topic.DONE, 5)
    assert (lesson.claim(), told[-1]) == (True, Cue.LESSON_DONE)


@pytest.mark.parametrize("order", list(permutations(["r1", "r2", "r3"])))
@pytest.mark.parametrize("step", [(0, 1), (1, 0)], ids=["across", "down"])
def test_the_lesson_follows_whatever_was_laid_and_shows_no_fault_on_the_way(order, step):
    lesson = LessonModel(print)
    builder = lesson.builder
    for place, tile in enumerate(order):
        lay(builder, {(place * step[0], place * step[1]): tile})
        assert not builder.view().faults
    while (view := lesson.view()).topic is not Topic.DONE:
        assert not view.builder.faults
        if "p6" in view.builder.hand:
            trade(builder, "p6")
        else:
            assert not view.builder.hint.lift
            lay(builder, dict([next(iter(view.builder.hint.lay.items()))]))
    assert lesson.claim()


def test_a_wrong_tile_is_marked_and_the_hint_says_to_take_it_back():
    lesson = LessonModel(print)
    lay(lesson.builder, {(0, 0): "r1", (0, 1): "r2", (0, 2): "r3", (0, 3): "g3"})
    assert lesson.view().builder.faults
    assert lesson.view().builder.hint.lift == {(0, 3): "g3"}
