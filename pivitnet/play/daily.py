"""The daily hand: the same for everyone on one date, with a first attempt that is timed."""

import json
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple, Protocol

from ..core.evening.evening import Evening
from ..core.table.links import Key
from ..game.grid import NO_TILES, Grid, at_origin
from ..game.round import TOKENS
from ..game.rules import Rules
from ..game.solo import Solo
from ..game.tiles import HAND_SIZE, TILES, Hand

DAILY_RULES = Rules(solvable=True)


def hand_of(day: date) -> Solo:
    return Solo.dealt(DAILY_RULES, f"daily/{day.isoformat()}")


class Attempt(NamedTuple):
    """A player's latest first attempt. One that is interrupted goes on from where it was."""

    day: date = date.min
    streak: int = 0
    """On how many days running a first attempt was finished, with this one once it is."""
    spent_ms: int = 0
    given: Hand = ()
    """The tiles that were traded."""
    grid: Grid = NO_TILES
    was_hinted: bool = False
    is_over: bool = False

    @property
    def is_finished(self) -> bool:
        return self.is_over and self.streak > 0

    @property
    def time_ms(self) -> int | None:
        return self.spent_ms if self.is_finished and not self.was_hinted else None

    def on(self, today: date) -> "Attempt":
        """This one if it is today's, and otherwise a new one."""
        is_running = self.is_finished and today - self.day == timedelta(days=1)
        return self if self.day == today else Attempt(today, self.streak * is_running)

    def ended(self, *, is_finished: bool) -> "Attempt":
        return self._replace(streak=(self.streak + 1) * is_finished, grid={}, is_over=True)

    def as_text(self) -> str:
        cells = [[*cell, tile] for cell, tile in at_origin(self.grid).items()]
        fields = self._asdict() | {"day": str(self.day), "grid": cells}
        return json.dumps([*fields.values()], separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "Attempt":
        """A browser keeps this, so it may hold anything. What cannot be read is no attempt."""
        with suppress(ValueError, TypeError, OverflowError, RecursionError):
            day, streak, spent_ms, given, cells, was_hinted, is_over = json.loads(text)
            grid = {(int(row), int(column)): tile for row, column, tile in cells}
            figures = [int(figure) for figure in (streak, spent_ms)]
            is_sound = TILES.issuperset([*given, *grid.values()]) and len(grid) <= HAND_SIZE
            if is_sound and len(given) <= TOKENS and all(0 <= n < 2**31 for n in figures):
                rest = tuple(given), grid, bool(was_hinted), bool(is_over)
                return cls(date.fromisoformat(day), figures[0], figures[1], *rest)
        return cls()


class Diary(Protocol):
    """Where a player's `Attempt` is kept as text: a home's store, or a phone's browser."""

    daily: str


class UnkeptDiary:
    daily = ""


class DailyPlace(NamedTuple):
    name: str
    time_ms: int
    is_you: bool


def ranking_of(day: date, evening: Evening, you: Key) -> list[DailyPlace]:
    """The party's first attempts, fastest first. Of two by one player, the slower counts."""
    times = (each for each in evening.daily_times if each.day == day.isoformat())
    best = {each.key: each for each in sorted(times, key=lambda each: each.time_ms)}
    places = (
        DailyPlace(evening.labels.latest.get(key, each.name), each.time_ms, key == you)
        for key, each in best.items()
    )
    return sorted(places, key=lambda place: (place.time_ms, place.name))
