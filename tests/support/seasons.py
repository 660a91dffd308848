"""Games that no table played, with times and grids, as a home would have stored them."""

from contextlib import closing
from datetime import datetime
from itertools import count

import pytest

from pivitnet.core.evening.keeping import Dated
from pivitnet.core.protocol.entries import RoundScored, Score
from pivitnet.core.table.value import Tally
from pivitnet.storage.database import Database
from pivitnet.storage.evenings import StoredEvenings

from .cases import grid_of

GRID = grid_of("r1 r2 r3", "o1 .. ..", "** .. ..")
_numbers = count()


def game(*rounds, winner=None, at="2027-01-08 20:00", names=None):
    """Each round gives, by key, the points and the seconds of a grid, or the points alone."""
    id, names = f"g{next(_numbers)}", names or {}
    at_ms = int(datetime.fromisoformat(at).timestamp() * 1000)

    def score(key, earned, is_last):
        points, seconds = earned if isinstance(earned, tuple) else (earned, None)
        time_ms = seconds and round(seconds * 1000)
        tally = Tally(points, 1, int(is_last and key == winner), time_ms)
        return Score(key, names.get(key, key.rstrip("0123456789")), tally, key.startswith("bot"))

    def scored(number, round):
        is_last = number == len(rounds)
        scores = tuple(score(key, earned, is_last) for key, earned in round.items())
        timed = [each for each in scores if each.tally.best_ms]
        first = min(timed, key=lambda each: each.tally.best_ms).key if timed else None
        return RoundScored(
            *(id, f"{id}-0", number, number, scores, len(scores), is_last and bool(winner)),
            table_name="puma",
            won_by=first,
            winning_grid=first and GRID,
        )

    return [entry(scored(n, round), at_ms + n) for n, round in enumerate(rounds, start=1)]


def entry(item, at_ms=0):
    return Dated(at_ms, f"{next(_numbers):012x}", item)


def store(home, evenings):
    """`evenings` has the entries of each, by its id."""
    with closing(Database(home, pytest.fail)) as database:
        stored = StoredEvenings(database, "party")
        for id, entries in evenings.items():
            stored.save(id, entries), stored.take_part(id, entries[-1].at_ms)
