"""The outlines on the tiles, as SVG paths about the origin. The page and the results draw them."""

from math import cos, sin, tau


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{arc} {2 * radius} 0{arc} {-2 * radius} 0"


def _ring(count: int, radius: float, size: float) -> list[str]:
    angles = (tau * step / count for step in range(count))
    return [_disc(radius * sin(angle), -radius * cos(angle), size) for angle in angles]


DESIGNS = {
    "1": "".join([_disc(0, 0, 15), *_ring(10, 24, 2)]),
    "2": "M0-24 9-8 4-4 0-9-4-4-9-8ZM-13 0-4 6 0 1 4 6 13 0 26 22H-26Z",
    "3": "M-21-21h17v17h-17ZM4-21h17v17h-17ZM-21 4h17v17h-17ZM4 4h17v17h-17Z",
    "4": "M-3.5-24V-6H-19ZM3.5-24V-6H19ZM-3.5 1V25L-19 1ZM3.5 1V25L19 1Z",
    "5": "M0-26 7-9 26-8 11 4 16 22 0 12-16 22-11 4-26-8-7-9Z",
    "6": "M0 23C-9 15-24 6-24-8A12.5 12.5 0 0 1 0-12 12.5 12.5 0 0 1 24-8C24 6 9 15 0 23Z",
}
"""Each has the outline of the terminal's glyph for it: ● ▲ ■ ♦ ★ ♥."""
SPOTS = _ring(6, 19, 8.5)
"""A wild has a spot of each colour."""
