"""The 114 tiles. A tile is its own notation: `r1` is the red one, `**` a wild."""

from collections import Counter
from collections.abc import Iterable
from typing import NewType

Tile = NewType("Tile", str)
Hand = tuple[Tile, ...]

COLOURS = "roygbp"
DESIGNS = "123456"

WILD = Tile("**")
FACES = tuple(Tile(colour + design) for colour in COLOURS for design in DESIGNS)
TILES = frozenset((*FACES, WILD))
FULL_SET: Hand = FACES * 3 + (WILD,) * 6
HAND_SIZE = 24

_RANKS = {tile: rank for rank, tile in enumerate((*FACES, WILD))}


def in_order(tiles: Iterable[Tile]) -> Hand:
    """Sort tiles by colour, then design, with wilds last."""
    return tuple(sorted(tiles, key=_RANKS.__getitem__))


def without(tiles: Iterable[Tile], taken: Iterable[Tile]) -> Hand:
    """What is left of `tiles` when one copy goes for each of `taken`."""
    left = Counter(tiles)
    for tile in taken:
        if tile in left:
            left[tile] -= 1
    return tuple(left.elements())


def match(one: Tile, other: Tile) -> bool:
    """Whether two faces may share a run: alike in colour or in design, but not in both."""
    return (one[0] == other[0]) != (one[1] == other[1])
