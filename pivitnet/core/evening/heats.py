"""Drawing up a heat: its tables, and who opens each."""

from collections.abc import Callable, Generator, Sequence
from random import Random

from ..protocol.entries import Entered, Heat, HeatTable, Tournament
from ..table.links import Address, Key
from ..table.opening import fresh_name
from .evening import Evening
from .seating import Seating, planning
from .tournament import FINALISTS, ranking, rounds_at

Opener = tuple[Key, tuple[Address, ...]]

_NOBODY: Opener = Key(""), ()
"""A table whose opener is nobody is given one when it has failed to appear."""


class HeatMaker:
    """Draws up heats. `openers` gives those who could open a table for some players, best first."""

    def __init__(
        self, evening: Evening, random: Random, openers: Callable[[Sequence[Key]], list[Opener]]
    ) -> None:
        self._evening, self._random, self._openers = evening, random, openers
        self._planned: tuple[list[Key], list[Seating]] = [], []
        """The heats still to come, and for whom."""

    def next_heat(
        self, tournament: Tournament, present: Sequence[Entered], taken_names: Sequence[str]
    ) -> Generator[None, None, Heat]:
        """Draw up the next heat in short steps, planning anew if anyone has come or gone."""
        keys = sorted(entrant.key for entrant in present)
        ranked = [line.key for line in ranking(self._evening, tournament) if line.key in keys]
        remaining = tournament.heat_count - len(tournament.heats)
        if remaining > 0:
            start = self._planned[1] if self._planned[0] == keys else []
            earlier = [_by_number(heat, keys) for heat in tournament.heats]
            small = [sum(_sat_at_a_small_table(h, key) for h in tournament.heats) for key in keys]
            first, *later = yield from planning(len(keys), remaining, earlier, start, small)
            self._planned = keys, later
            groups = [[key for key in ranked if keys.index(key) in table] for table in first]
        else:
            groups = [ranked[:FINALISTS]]
        names = list(taken_names)
        tables = []
        for group in groups:
            names.append(fresh_name(names, self._random))
            opener, addresses = next(iter(self._openers(group)), _NOBODY)
            ticket = self._random.randbytes(6).hex()
            tables.append(HeatTable(names[-1], tuple(group), ticket, opener, addresses))
        return Heat(tuple(tables), is_final=remaining <= 0)

    def reopened(self, table: HeatTable) -> HeatTable | None:
        """The same table with another opener. None if all have been tried.

        It keeps its ticket, since the first may be open after all, where we cannot hear it.
        """
        tried = (*table.tried, table.opener)
        for key, addresses in self._openers(table.keys):
            if key not in tried:
                return table._replace(opener=key, addresses=addresses, tried=tried)
        return None

    def cut_short(self, heat: Heat) -> Heat:
        """Whatever its tables score from now on does not count."""

        def last_round(table: HeatTable) -> int:
            return max((result.round for result in rounds_at(self._evening, table)), default=0)

        tables = tuple([table._replace(last_round=last_round(table)) for table in heat.tables])
        return heat._replace(tables=tables, is_over=True)


def _by_number(heat: Heat, keys: Sequence[Key]) -> Seating:
    return [[keys.index(key) for key in table.keys if key in keys] for table in heat.tables]


def _sat_at_a_small_table(heat: Heat, key: Key) -> bool:
    largest = max(len(table.keys) for table in heat.tables)
    return any(key in table.keys and len(table.keys) < largest for table in heat.tables)
