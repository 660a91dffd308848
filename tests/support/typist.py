"""The keys with which a practised player would lay a known grid, tried out as they go."""

import copy

from cli.terminal.grid_controller import GridController
from cli.terminal.message_line import MessageLine
from pivitnet.game.grid import DIRECTIONS, runs
from pivitnet.game.rules import Rules
from pivitnet.game.tiles import WILD, in_order
from pivitnet.play.builder import GridBuilder
from pivitnet.play.editor import Editor

from .terminals import DOWN, ENTER, LEFT, RIGHT, UP

_BYTES = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT, "enter": ENTER}


def as_typed(keys):
    return "".join(_BYTES.get(key, key) for key in keys)


def new_controller(hand, rules=Rules(), trade=None):
    builder = GridBuilder(Editor(in_order(hand)), rules, lambda _: None, trade)
    return GridController(builder, MessageLine())


def arrows(start, end):
    down, right = end[0] - start[0], end[1] - start[1]
    return ["down"] * down + ["up"] * -down + ["right"] * right + ["left"] * -right


def by_arrows_and_enter(grid):
    controller, keys = new_controller(grid.values()), []
    for cell, tile in _from_the_origin(grid).items():
        keys += _press(controller, [*arrows(controller.builder.editor.cursor, cell), "enter"])
        while controller.builder.view().chosen != tile:
            keys += _press(controller, ["right"])
        keys += _press(controller, ["enter"])
    return keys


def by_typing(grid):
    """Always the tile that takes fewest keys next, out of those that touch what is laid."""
    grid = _from_the_origin(grid)
    controller, keys = new_controller(grid.values()), []
    while len(laid := controller.builder.editor.grid) < len(grid):
        beside = {(row + y, column + x) for row, column in laid for y, x in DIRECTIONS} or {(0, 0)}
        ways = (
            way
            for cell in sorted(beside & grid.keys() - laid.keys())
            for way in _ways(controller, cell, grid[cell])
        )
        keys += _press(controller, min(ways, key=len))
    assert controller.builder.editor.grid == grid
    return keys


def _ways(controller, cell, tile):
    editor = controller.builder.editor
    yield arrows(editor.cursor, cell) + _spelled(tile, controller.colour)
    for y, x in DIRECTIONS:
        if anchor := editor.grid.get((cell[0] + y, cell[1] + x)):
            trial = copy.copy(editor)
            trial.find(anchor)
            colour = controller.colour if anchor == WILD else anchor[0]
            yield [
                "f",
                *_spelled(anchor, controller.colour),
                *arrows(trial.cursor, cell),
                *_spelled(tile, colour),
            ]


def _spelled(tile, colour):
    return ["w"] if tile == WILD else [tile[1]] if tile[0] == colour else list(tile)


def _press(controller, keys):
    for key in keys:
        controller.key(key)
    return keys


def _from_the_origin(grid):
    """Moved so that a run that lies across begins where the cursor does."""
    top, left = next(run for run in runs(grid) if run[0][0] == run[1][0])[0]
    return {(row - top, column - left): tile for (row, column), tile in grid.items()}
