"""Fingers and keys on the board."""

import json
from contextlib import suppress
from random import Random

from pivitnet.game.grid import DIRECTIONS
from pivitnet.play.editor import REACH, CannotEdit, Editor
from pivitnet.web.views.table import grid_json

from ..phones import url_of

_REPLAY = """async ([hand, steps]) => {
  const editor = new (await load("building/editor.js")).Editor(hand, {});
  return JSON.parse(steps).map(([cursor, edit, argument]) => {
    editor.cursor = cursor;
    try {
      editor[edit](argument, edit === "give" ? editor.copyToGive(argument) : undefined);
    } catch {}
    return [editor.grid, editor.carried];
  });
}"""


def in_the_lesson(lan, phones):
    eva = phones(url_of(lan.peer("ana", "host", "--web", 0))).join("eva").at("lobby")
    eva.tap("Menu", "Practise meanwhile", "Take the lesson")
    return eva.at("lesson")


def test_tiles_are_dragged_swapped_pivoted_and_taken_back(lan, phones):
    eva = in_the_lesson(lan, phones)
    eva.swipe((eva.held("r1"), eva.cell("0,0"))), eva.lay([("0,1", "r2")])
    eva.swipe((eva.cell("0,0"), eva.cell("0,1")))
    assert eva.grid() == {"0,0": "r2", "0,1": "r1"}
    eva.cell("0,0").tap(), eva.tap("Pivot")
    assert eva.grid() == {"0,0": "r2", "1,0": "r1"}
    eva.swipe((eva.cell("1,0"), eva.cell("1,1")))
    assert eva.grid() == {"0,1": "r2", "1,1": "r1"}
    eva.swipe((eva.cell("0,1"), eva.held("r3")))
    assert eva.hand() == ["r2", "r3"]
    eva.tap("Undo")
    assert eva.hand() == ["r3"]

    before = eva.cell("1,1").bounding_box()["width"]
    eva.swipe((eva.cell("1,0"), eva.cell("1,-1")), (eva.cell("1,2"), eva.cell("1,3")))
    eva.button("Show the whole grid").wait_for()
    assert eva.cell("1,1").bounding_box()["width"] > before


def test_the_lesson_is_played_with_the_terminals_keys_and_then_in_spanish(lan, phones):
    eva = in_the_lesson(lan, phones)
    keyboard = eva.page.keyboard
    for keys, cell, then in (
        ("r123", None, "Crossings"),
        ("g3b3", ["ArrowLeft", "ArrowDown"], "Wilds"),
        ("y1w", ["f", "r", "1", "ArrowDown"], "Trades"),
    ):
        for key in *(cell or ()), *keys:
            keyboard.press(key)
        eva.sees(then)
        assert eva.page.get_by_text("Good.").count() == 0
    keyboard.type("tp6"), eva.sees("it costs 1 point"), keyboard.press("Enter")
    eva.page.get_by_role("button", name="red kite").wait_for()
    eva.tap("Menu", "Español", "Cerrar")
    assert eva.page.get_by_role("button", name="cometa de color rojo").count() == 1


def test_the_pages_editor_moves_tiles_just_as_the_terminals_does(lan, phones):
    hand, random = ("r1", "r1", "r2", "g3", "b4", "**"), Random(1)
    editor, steps, expected = Editor(hand), [], []
    for _ in range(2_000):
        tile, group = random.choice(hand), random.random() < 0.5
        name, argument, edit = random.choice(
            [
                *[("place", tile, lambda tile=tile: editor.place(tile))] * 3,
                ("lift", group, lambda group=group: editor.lift(group=group)),
                ("takeBack", None, editor.take_back),
                ("changeHand", hand, lambda: editor.change_hand(hand))
                if editor.given
                else ("give", tile, lambda tile=tile: editor.give(tile, editor.copy_to_give(tile))),
                *((n, None, getattr(editor, n)) for n in ("pivot", "drop", "undo", "redo")),
            ]
        )
        editor.cursor = random.choice([(0, 0), (1, 1), *DIRECTIONS, (0, REACH), (-REACH - 1, 0)])
        steps.append(["{},{}".format(*editor.cursor), name, argument])
        with suppress(CannotEdit):
            edit()
        expected.append([grid_json(editor.grid), grid_json(editor.carried)])
    eva = phones(url_of(lan.peer("ana", "host", "--web", 0)))
    assert eva.run(_REPLAY, [hand, json.dumps(steps)]) == expected
