"""The values that a lobby offers for each rule. The command line can set others."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..table_view import TableView

RULE_CHOICES: Mapping[str, Sequence[Any]] = {
    "players": (None, 2, 3, 4),
    "target": (None, 6, 12, 36),
    "young": (False, True),
    "assist": (True, False),
    "solvable": (False, True),
    "same_hand": (False, True),
    "round_limit_ms": (None, 180_000, 300_000, 600_000),
    "last_minute_ms": (60_000, 30_000, 120_000),
    "countdown_ms": (3_000, 5_000, 0),
}
"""By field of `Rules`, in the order in which they are shown."""


def values_for(table: TableView, field: str) -> list[Any]:
    """What a rule can be set to at this table. Its present value is always among them."""
    values, present = list(RULE_CHOICES[field]), getattr(table.rules, field)
    if field == "players":
        values = [players for players in values if players is None or players >= len(table.players)]
    return values if present in values else [present, *values]
