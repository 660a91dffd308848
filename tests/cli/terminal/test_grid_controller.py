from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.terminal.draw.canvas import Canvas
from pivitnet.game.rules import Rules
from pivitnet.game.solo import Solo
from pivitnet.words import ENGLISH

from ...support.cases import CORRECT, grid_of
from ...support.typist import by_arrows_and_enter, by_typing, new_controller

HAND = ["r1", "r2", "r3", "r3", "g3", "b3", "y5", "**"]
NAMED = {
    "<": "left",
    ">": "right",
    "^": "up",
    "_": "down",
    "!": "enter",
    "~": "escape",
    "%": "backspace",
    "@": "c-r",
}


def pressed(keys, controller=None):
    controller = controller or new_controller(HAND)
    for key in keys.replace(" ", ""):
        controller.key(NAMED.get(key, key))
    return controller


def shape(controller):
    grid = controller.builder.editor.grid
    top, left = min(row for row, _ in grid), min(column for _, column in grid)
    return {(row - top, column - left): tile for (row, column), tile in grid.items()}


@pytest.mark.parametrize(
    ("keys", "rows"),
    [
        ("r123w", ["r1 r2 r3 **"]),
        ('r&é"', ["r1 r2 r3"]),
        ("r123 <_ g3b3", ["r1 r2 r3", ".. .. g3", ".. .. b3"]),
        ("r123 <^ g3b3", [".. .. b3", ".. .. g3", "r1 r2 r3"]),
        ("r3 << r21", ["r1 r2 r3"]),
        ("r123 fr1 _ y5", ["r1 r2 r3", "y5"]),
        ("r123 r1", ["r2 r3 r1"]),
        ("r123 <<< r2", ["r2 r1 r3"]),
        ("r12 < y5", ["r1 y5"]),
        ("r123 %%", ["r1"]),
        ("r12 ! %", ["r1 r2"]),
        ("r12 f %", ["r1 r2"]),
        ("r123 uu@", ["r1 r2"]),
        ("r123 <! << !", ["r3 r2 r1"]),
        ("r123 <! _ ~", ["r1 r2 r3"]),
        ("r123 < v!", ["r1", "r2", "r3"]),
        ("r12 >> g3b3 < m << !", ["r1 r2 g3 b3"]),
        ("r12 >> g3b3 < m <<< ! ~", ["r1 r2 .. .. g3 b3"]),
        ("g3 !!", ["g3 r3"]),
        ("! __ !", ["g3"]),
    ],
)
def test_keys_build_what_they_should(keys, rows):
    assert shape(pressed(keys)) == grid_of(*rows)


def test_without_assist_nothing_is_marked_and_no_tile_comes_first():
    controller = pressed("g3 !!", new_controller(HAND, Rules(assist=False)))
    assert (shape(controller), controller.builder.marked_faults()) == (grid_of("g3 r1"), [])


@pytest.mark.parametrize("slip", ["к", "v", "m", "a", "n", "ñ", "d", "rojo ", "green"])
def test_a_digit_lays_nothing_after_a_key_that_may_have_meant_another_colour(slip):
    controller = new_controller(["y1", "y3", "o3", "r3", "g3"])
    for key in f"y1{slip}3":
        controller.key(key)
    assert (shape(controller), controller.builder.is_holding) == (grid_of("y1"), False)
    canvas = Canvas(24, 80, ENGLISH)
    controller._messages.draw(canvas)
    assert "r o y g b p" in "".join(text for _, text in canvas.cells[-2])
    assert "r3" in pressed("r3", controller).builder.editor.grid.values()


def test_the_colour_outlasts_spaces_arrows_a_wild_and_an_undo():
    controller = new_controller(HAND)
    for key in *"r 1 w2u", "left", "right", "3":
        controller.key(key)
    assert shape(controller) == grid_of("r1 ** r3")


def test_a_trade_has_nothing_preselected():
    given_up = []
    controller = new_controller(HAND, trade=given_up.append)
    controller.builder.tokens = 2
    pressed("t!!!~ tp6! ~ tg3~ ty5!", controller)
    assert given_up == ["y5"]


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("r33 << tr3!", [1]),
        ("r33 < tr3!", [0]),
        ("r33 <<! t!", [1]),
        ("r3 <! t!", []),
        ("r3 tr3!", [0]),
    ],
)
def test_a_trade_takes_the_twin_that_is_lifted_or_else_in_hand_or_else_at_the_cursor(keys, left):
    controller = new_controller(HAND, trade=lambda _: None)
    controller.builder.tokens = 2
    assert pressed(keys, controller).builder.editor.grid == {(0, at): "r3" for at in left}


def test_the_twin_to_be_traded_is_marked_and_the_trade_then_shows_as_pending():
    controller = new_controller(HAND, trade=lambda _: None)
    controller.builder.tokens = 2

    def drawn_after(keys):
        canvas = Canvas(24, 80, ENGLISH)
        board, hand, _ = pressed(keys, controller).split(canvas, canvas.body)
        controller.draw(canvas, board, hand, controller.builder.view())
        return "".join(text for row in canvas.cells for _, text in row)

    assert "(r3)" in drawn_after("r33 tr3")
    assert "trading r3…" in drawn_after("!")


@pytest.mark.parametrize("plan", [by_typing, by_arrows_and_enter])
def test_a_whole_grid_can_be_laid_either_way(plan):
    grid = grid_of(*CORRECT)
    controller = new_controller(grid.values())
    for key in plan(grid):
        controller.key(key)
    assert shape(controller) == grid


@settings(max_examples=200)
@given(
    st.lists(
        st.sampled_from([*"<>^_!!!~%@umvftw123456roygbp", "r123", "g456", "t>!"]), max_size=60
    ),
    st.integers(0, 5),
)
def test_no_keys_lose_copy_or_invent_a_tile_and_undo_restores_the_grid_exactly(keys, seed):
    solo = Solo.dealt(Rules(), str(seed))

    def trade(tile):
        nonlocal solo
        solo, _ = solo.traded(tile)
        controller.builder.tokens = solo.tokens
        controller.builder.editor.change_hand(solo.hand)

    controller = new_controller(solo.hand, trade=trade)
    controller.builder.tokens, editor = solo.tokens, controller.builder.editor
    for key in "".join(keys):
        before, tokens = editor.grid, solo.tokens
        pressed(key, controller)
        assert Counter([*editor.grid.values(), *editor.in_hand]) == Counter(solo.hand)
        assert Counter([*editor.resting.values(), *editor.carried.values()]) == Counter(
            editor.grid.values()
        )
        if editor.grid != before and key not in "u@" and tokens == solo.tokens:
            after = editor.grid
            assert pressed("u", controller).builder.editor.grid == before
            assert pressed("@", controller).builder.editor.grid == after
    canvas = Canvas(24, 80, ENGLISH)
    board, hand, _ = controller.split(canvas, canvas.body)
    controller.draw(canvas, board, hand, controller.builder.view())


WORDS = (
    "red orange yellow green blue purple violet brown white wild three four "
    "rojo naranja amarillo verde azul morado púrpura violeta comodín uno cuatro"
)


@pytest.mark.parametrize("word", WORDS.split())
def test_a_typed_word_leaves_the_grid_and_its_history_as_they_were(word):
    controller = pressed("r123 u <")
    controller.builder.tokens = 2
    before = controller.builder.view()
    assert "d" not in [key for key in f"{word} 3" if not controller.key(key)]
    assert controller.builder.view() == before
    assert shape(pressed("@", controller)) == grid_of("r1 r2 r3")


@pytest.mark.parametrize(
    ("keys", "row"),
    [("r123u", "r1 r2"), ("r123uu", "r1"), ("r12xu", "r1"), ("r1rg3", "r1 g3"), ("rer1w", "r1 **")],
)
def test_quick_typing_and_one_slip_are_no_word(keys, row):
    assert shape(pressed(keys)) == grid_of(row)


def test_after_a_word_a_command_works_if_it_is_repeated_or_follows_a_pause(monkeypatch):
    assert shape(pressed("r123 xxuu")) == grid_of("r1 r2")
    controller = pressed("r123 blue")
    monkeypatch.setattr("cli.terminal.grid_controller.now_ms", lambda: 10**15)
    assert shape(pressed("u", controller)) == grid_of("r1 r2")


def test_a_board_wants_a_row_for_a_cursor_that_has_moved_on_below_the_grid():
    controller, canvas = pressed("r1 <_ r23"), Canvas(20, 60, ENGLISH)
    board, _, _ = controller.split(canvas, canvas.body)
    wanted = [
        controller.rows_wanted(canvas, board, pressed(keys, controller).builder.view())
        for keys in ("", "____", "^^^^^")
    ]
    assert wanted == [6, 6, 5]
