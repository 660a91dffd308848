"""What an organiser can choose for a tournament, and how long it will then take."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.roles.organiser import Schedule
from ..game.game import BREAK_MS
from ..game.rules import HEAT_RULES, Rules

CHOICES: Mapping[str, Sequence[Any]] = {
    "heats": (1, 2, 3, 4, 5),
    "rounds": (1, 2, 3, 4, 6),
    "target": (6, 10, 16, 24),
    "round_limit_ms": (120_000, 180_000, 240_000, 360_000, 600_000),
    "last_minute_ms": (30_000, 60_000, 120_000),
    "young": (False, True),
    "assist": (True, False),
    "solvable": (True, False),
    "same_hand": (False, True),
    "head_starts": (True, False),
}
"""The values that a screen offers, for each field of a `Schedule` or of its rules."""

GENTLE: Mapping[str, Any] = {
    "heats": 2,
    "rounds": 2,
    "round_limit_ms": 360_000,
    "young": True,
    "assist": True,
    "solvable": True,
    "head_starts": True,
}
"""Runs of two make any hand far easier. Fewer rounds pay for the longer ones."""

_RACE_MS = 6 * 60_000
"""The slowest table of a heat is taken to need this long for a race, if the limit allows it."""
_POINTS_A_ROUND = 4
"""A table's leader takes a good stick in most rounds, and keeps most of their tokens."""
_MOVING_MS = 60_000


class Length(NamedTuple):
    about_minutes: int
    most_minutes: int | None
    """The longest that its rounds can take, if they have a limit. Waiting for people is extra."""


def length_of(rules: Rules, heats: int, rounds: int) -> Length:
    """A heat lasts as long as its slowest table, so the number of players hardly matters."""
    games, around_ms = heats + 1, rules.countdown_ms + rules.last_minute_ms + BREAK_MS
    race_ms = min(_RACE_MS, rules.round_limit_ms or _RACE_MS)
    needed = min(rounds, max(1, rules.target_for(4) / _POINTS_A_ROUND))
    about_ms = games * (needed * (race_ms + around_ms) + _MOVING_MS)
    about = max(5, 5 * round(about_ms / 300_000))
    if rules.round_limit_ms is None:
        return Length(about, None)
    most_ms = games * (rounds * (rules.round_limit_ms + around_ms) + _MOVING_MS)
    return Length(about, max(about, 5 * -(-most_ms // 300_000)))


def schedule_for(table: Rules | None) -> Schedule:
    """The usual tournament, but with whatever a table's players have changed of its rules."""
    pairs = (table or Rules())._asdict().items()
    changed = {field: value for field, value in pairs if value != getattr(Rules(), field)}
    return Schedule(HEAT_RULES._replace(**changed)._replace(players=None))


def value_in(schedule: Schedule, field: str) -> Any:
    return getattr(schedule.rules if field in Rules._fields else schedule, field)


def with_values(schedule: Schedule, values: Mapping[str, Any]) -> Schedule:
    rules = {field: value for field, value in values.items() if field in Rules._fields}
    rest = {field: value for field, value in values.items() if field not in rules}
    return schedule._replace(rules=schedule.rules._replace(**rules), **rest)
