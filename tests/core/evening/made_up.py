"""Results that no table played."""

from pivitnet.core.evening.evening import Evening
from pivitnet.core.protocol.entries import RoundScored, Score
from pivitnet.core.table.value import Tally


def result(points, table="a", game="a-0", round=1, version=None, winner=None, **fields):
    """`points` is by key. A key's name is its letters."""
    scores = [
        Score(key, key.rstrip("0123456789"), Tally(earned, 1, int(key == winner)))
        for key, earned in points.items()
    ]
    present = fields.pop("present", len(points))
    version = 10 * round if version is None else version
    return RoundScored(
        table, game, round, version, tuple(scores), present, winner is not None, **fields
    )


def many_results(count, first=0, players=40):
    for number in range(first, first + count):
        points = {f"p{(number + 7 * seat) % players}": 2 + seat for seat in range(4)}
        yield result(points, game=f"t{number // 5}-0", round=number % 5 + 1)


def evening_with(items, **options):
    evening = Evening(**options)
    for item in items:
        evening.add(item)
    return evening


def table_of(evening):
    return [(name, tally.wins, tally.points) for _, name, tally, _ in evening.standings()]
