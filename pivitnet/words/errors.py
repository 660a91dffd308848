"""Exceptions that carry a reason."""

from .language import Text


class ReasonError(Exception):
    """`reason` says what went wrong, in any language. As a string, this is its English."""

    def __init__(self, reason: Text = "") -> None:
        super().__init__(str(reason))
        self.reason = reason


class BadInput(ReasonError, ValueError):
    """Text that a person gave is not what it should be: a grid, a hand, a name or an address."""


class UsageError(ReasonError):
    """Bad usage, unreadable input or no terminal. The reason names the cause and the way out."""
