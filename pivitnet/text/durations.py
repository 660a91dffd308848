"""Lengths of time."""

from ..words import Phrase

SECONDS = Phrase("{seconds} s")


def minutes(duration_ms: int) -> str:
    """A duration as a clock shows it, in any language: `1:42`."""
    seconds = max(0, duration_ms) // 1000
    return f"{seconds // 60}:{seconds % 60:02}"
