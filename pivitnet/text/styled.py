"""A sentence with its style, and names that are short enough for one."""

from typing import NamedTuple

from ..words import Text
from .columns import clipped

NAME_COLUMNS = 12


class StyledText(NamedTuple):
    text: Text = ""
    style: str = ""


def whole(name: str) -> str:
    """For a projector, which has room for any name that a person would have."""
    return clipped(name, 4 * NAME_COLUMNS)


def short(name: str) -> str:
    return clipped(name, NAME_COLUMNS)
