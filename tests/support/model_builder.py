"""A model of a player who never takes a tile back. No person was measured for it.

At each turn it picks a tile, and lays it in a random place where it leaves no fault: alone at the
end of a run, or with two others as a new run. It stops when nothing fits. A careless one picks any
tile. A careful one picks twins first, as the help advises, and spends a wild only when it must.
"""

from collections import Counter
from itertools import permutations
from random import Random

from pivitnet.game.check import is_sound, run_faults
from pivitnet.game.dealing import deal
from pivitnet.game.grid import DIRECTIONS
from pivitnet.game.rules import Rules
from pivitnet.game.tiles import WILD, without


def build(hand, grid, random, most=24, *, is_careful=False):
    """The grid at which it stops, or the first with `most` tiles."""
    grid = dict(grid)
    while len(grid) < most:
        if not (move := _move(grid, without(hand, grid.values()), random, is_careful)):
            break
        grid |= move
    return grid


def _move(grid, rest, random, is_careful):
    copies = Counter(rest)
    order = random.sample(list(copies), len(copies))
    if is_careful:
        order.sort(key=lambda tile: (tile == WILD, -copies[tile]))
    for may_spend_wilds in (False, True) if is_careful else (True,):
        for tile in (tile for tile in order if may_spend_wilds or tile != WILD):
            others = [t for t in without(rest, [tile]) if may_spend_wilds or t != WILD]
            moves = list(_moves_of(tile, others, grid))
            random.shuffle(moves)
            for move in moves:
                if grid.keys().isdisjoint(move) and not run_faults(grid | move, False):
                    return move
    return None


def _moves_of(tile, others, grid):
    if not grid:
        pairs = (pair for pair in permutations(others, 2) if is_sound((tile, *pair)))
        yield from ({(0, 0): tile, (0, 1): one, (0, 2): other} for one, other in pairs)
    for (row, column), anchor in grid.items():
        if is_sound((anchor, tile)):
            partners = [t for t in dict.fromkeys(others) if is_sound((anchor, tile, t))]
            for y, x in DIRECTIONS:
                behind, first, second = ((row + n * y, column + n * x) for n in (-1, 1, 2))
                if behind in grid:
                    yield {first: tile}
                    continue
                for other in partners:
                    yield from ({first: tile, second: other}, {first: other, second: tile})
                    yield {first: tile, behind: other}


def half_built(seed):
    """A hand that has a grid, and a start on it. Every other start also has stray tiles."""
    random, (hand,) = Random(seed), deal(1, Rules(solvable=True), f"half/{seed}")
    grid = build(hand, {}, random, most=random.randint(6, 18))
    strays = without(hand, grid.values())
    for tile in random.sample(strays, seed % 2 * random.randint(1, 3)):
        (row, column), (y, x) = random.choice(list(grid) or [(0, 0)]), random.choice(DIRECTIONS)
        while (row, column) in grid:
            row, column = row + y * random.randint(1, 2), column + x * random.randint(1, 2)
        grid[row, column] = tile
    return hand, grid
