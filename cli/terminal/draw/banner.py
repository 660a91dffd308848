"""A notice that must be read in full."""

from pivitnet.words import Text

from .canvas import Box, Canvas


def draw_banner(canvas: Canvas, text: Text) -> None:
    """At the foot of the page, just above the message. Call it before the body is drawn."""
    rows = min(len(canvas.wrap(text, canvas.box.width - 2)), canvas.body.height // 3)
    fill_banner(canvas, canvas.grow_foot(rows), text)


def fill_banner(canvas: Canvas, box: Box, text: Text) -> None:
    canvas.fill(box, "chosen")
    canvas.paragraph(box.inset(0, 1), text, "chosen")
