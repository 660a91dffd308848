"""The winner's moment: their name in tiles, under falling designs."""

from random import Random

from pivitnet.game.tiles import COLOURS, DESIGNS
from pivitnet.text.columns import glyphs
from pivitnet.text.styled import short
from pivitnet.words import Text

from .canvas import Box, Canvas
from .tiles import PICTURES, SMALL, draw_in_tiles

_FRAME_MS = 125
_CELLS_A_FLAKE = 28


def draw_celebration(canvas: Canvas, box: Box, name: str, caption: Text, shown_ms: int) -> None:
    draw_confetti(canvas, box, shown_ms)
    name = short(name.upper())
    name_columns = SMALL.width * len(glyphs(name))
    middle = box.centred(7, max(name_columns, canvas.width(caption)) + 6)
    canvas.fill(middle)
    draw_in_tiles(canvas, middle.top + 1, middle, name, rows=3)
    canvas.centre(middle.top + 5, middle, caption, "lead")


def draw_confetti(canvas: Canvas, box: Box, shown_ms: int) -> None:
    canvas.refresh_in(_FRAME_MS - shown_ms % _FRAME_MS)
    frame = shown_ms // _FRAME_MS
    random = Random(0)  # The same flakes in every frame, so that each is seen to fall.
    for _ in range(box.height * box.width // _CELLS_A_FLAKE):
        column, start = random.randrange(box.width), random.randrange(box.height)
        row = int(start + frame * random.uniform(0.4, 1)) % box.height
        picture, colour = PICTURES[random.choice(DESIGNS)], random.choice(COLOURS)
        canvas.write(box.top + row, box.left + column, picture, f"{colour}-edge")
