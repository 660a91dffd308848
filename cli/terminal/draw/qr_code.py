"""A QR code, two modules to a cell."""

from functools import lru_cache

from pivitnet.text.columns import may_draw_wide

from .canvas import Box, Canvas

_QUIET_MODULES = 2
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
"""By which modules are dark. The ink is the light ones, which is right with no colours too."""


def qr_box(canvas: Canvas, text: str) -> Box | None:
    """The room that it takes. None on a terminal that cannot draw it."""
    if not canvas.unicode or may_draw_wide():
        return None
    lines = _lines(text)
    return Box(0, 0, len(lines), len(lines[0]))


def draw_qr_code(canvas: Canvas, box: Box, text: str) -> None:
    for row, line in enumerate(_lines(text), start=box.top):
        canvas.write(row, box.left, line, "qr")


@lru_cache(maxsize=4)
def _lines(text: str) -> list[str]:
    from segno import make_qr  # Slow to import.

    modules = [list(map(bool, row)) for row in make_qr(text).matrix_iter(border=_QUIET_MODULES)]
    modules.append([False] * len(modules))
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(modules[::2], modules[1::2], strict=True)
    ]
