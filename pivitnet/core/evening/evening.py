"""Everything that this process knows of the gathering that it is at.

Safety rules
------------
The simulator checks these (`tests/sim/evenings.py`), and each has direct tests
(`tests/core/evening/test_evenings.py`). Those of a tournament are in `roles/organiser.py`.

E1. An entry belongs to the evening in which it was made. It is stored, sent and ranked in no other.
E2. A round becomes a result only where it is seen to be scored, so no old table brings one along.
E3. A process that comes into a room takes the evening that it finds there. The room keeps its own.
E4. No time of day orders two entries, drops one, or ends an evening that people are at.
E5. Processes that hear each other come to be in one evening, with the same entries.
E6. A game that forked counts once, as it was played by the most people.
E7. A label means one player, at every table and in every list.

`Room` keeps E3 to E5, `results` E6 and `Labels` E7.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import blake2s
from operator import itemgetter
from random import Random
from typing import NamedTuple

from ..protocol.entries import (
    ID_DIGITS,
    Announcement,
    Bid,
    BrowserNews,
    DailyTime,
    Entered,
    Entry,
    Item,
    Named,
    RoundScored,
    Tournament,
)
from ..table import limits
from ..table.links import Key
from ..table.opening import is_load_test
from ..table.player_text import unique
from ..table.seats import with_names
from ..table.value import Table
from .browsers import Browsers
from .digest_tree import DigestTree
from .keeping import Clocks, Dated, EveningStore, InMemory
from .labels import Labels
from .results import result_of
from .room import Room
from .standings import RunningTotals, Standings, standings

_STORED_AGE_MS = 20_000
"""The least age of what is read from the store. If the clock has stopped, a bid or an entrant's
word from an earlier run would otherwise pass for a sign of life."""

LAST_ROUNDS = 2
"""So many of each player's results are kept at hand."""


class Evening:
    """A set of entries that only grows, until the `room` turns to another evening.

    All else is derived from the set, whatever the order in which it was filled, so two machines
    with the same entries agree on the standings and on the tournament.

    The machines of one process, such as a peer and its guests, share one. The store gets new
    entries before anyone else can.
    """

    def __init__(
        self,
        clocks: Clocks | None = None,
        store: EveningStore | None = None,
        random: Random | None = None,
    ) -> None:
        self.listeners: list[Callable[[], object]] = []
        self.changes = 0
        self._clocks, self._store = clocks or Clocks(), store or InMemory()
        self._standings: Standings | None = None
        self._latest: _Latest | None = None
        self._empty("")
        self.room = Room(self, self._clocks, self._store, random or Random())

    def turn_to(self, evening_id: str) -> None:
        """Forget this evening, which stays in the store, and take up what is stored of that one."""
        self._empty(evening_id)
        steady_ms, time_of_day_ms = self._clocks.steady_ms(), self._clocks.time_of_day_ms()
        for at_ms, id, item in self._store.entries(evening_id):
            self._keep(id, item, steady_ms - max(_STORED_AGE_MS, time_of_day_ms - at_ms))
        self._has_a_part = bool(self._entries)
        self._on_change()

    def disown(self) -> None:
        """Take this evening out of the store, unless we have a part in it."""
        if not self._has_a_part:
            self._store.forget(self.id, {id: item for id, (item, _) in self._entries.items()})

    # Reading

    def standings(self) -> Standings:
        """The standings stay one object until they change, so a change is cheap to see."""
        if self._standings is None:
            self._standings = standings(self.totals.scores(), self.labels.latest)
        return self._standings

    @property
    def tournament(self) -> Tournament | None:
        """The evening's latest, which may be over."""
        return self._latest_announcements().tournament

    @property
    def entrants(self) -> Mapping[Key, Entered]:
        """Everyone's latest word on that tournament."""
        return self._latest_announcements().entrants

    @property
    def highest_bid(self) -> Bid | None:
        """The highest bid to organise the latest tournament."""
        return self._latest_announcements().bid

    @property
    def last_in_office(self) -> tuple[int, Key]:
        """The highest term in any value of that tournament, and whose it was."""
        return self._latest_announcements().last_in_office

    def age_ms(self, item: Entered | Bid) -> int:
        """The age of a bid or an entrant that one of the properties above has given."""
        return self._clocks.steady_ms() - self._latest_announcements().made_ms[item]

    @property
    def tournament_age_ms(self) -> int:
        return self._clocks.steady_ms() - self._latest_announcements().announced_ms

    def knows_ticket(self, ticket: str) -> bool:
        """Whether any value of any tournament has had a table with it."""
        return ticket in self._latest_announcements().tickets

    def has_ended(self, game_id: str) -> bool:
        return any(result.ends_the_game for result in self.totals.results_of(game_id))

    def results_at(self, ticket: str) -> Sequence[RoundScored]:
        return self._by_ticket.get(ticket, ())

    def entry(self, id: str) -> Entry:
        item, made_ms = self._entries[id]
        return Entry(id, self._clocks.steady_ms() - made_ms, item)

    def dated(self) -> list[Dated]:
        """Every entry, with the time of day at which it was made."""
        to_time_of_day_ms = self._clocks.time_of_day_ms() - self._clocks.steady_ms()
        return [Dated(ms + to_time_of_day_ms, id, item) for id, (item, ms) in self._entries.items()]

    # Adding

    def note(self, before: Table | None, table: Table) -> None:
        """Take the result, if a round was scored between these two committed values (E2)."""
        if not (table.game and table.game.is_scored and before and before.origin == table.origin):
            return
        was_scored = before.deals == table.deals and before.game and before.game.is_scored
        if was_scored or is_load_test(table) or (result := result_of(table)) is None:
            return
        known = self.totals.results_of(result.game_id)
        if not any((r.table_id, r.round) == (table.id, result.round) for r in known):
            self.add(result)
        self._has_a_part = True
        if (
            self.tournament or not result.ticket
        ):  # Or it is a heat of the evening that we are seeking.
            self.room.note_play()

    def labelled(self, before: Table, table: Table) -> Table:
        """A host's next value, with each person under their label (E7). It makes any that lack.

        A program keeps the name that it was given. But one that sits among people has a label too,
        so that none of them is given its name.
        """
        people = [seat for seat in table.seats if seat.own_name]
        if not people or is_load_test(table):
            return table
        for seat in table.seats if self.room.is_caught_up else ():
            was, name = before.seat(seat.key), seat.own_name or seat.name
            label = self.labels.of(seat.key, name)
            has_chosen = seat.own_name and (was is None or was.own_name != name)
            is_new = label is None or (has_chosen and label != self.labels.latest[seat.key])
            if is_new and not seat.hosted:
                self.add(self.labels.next_entry(seat.key, name))
        names = {seat.key: seat.name for seat in table.seats if not seat.own_name}
        for seat in people:
            if (label := self.labels.of(seat.key, seat.own_name or "")) is None:
                return table
            names[seat.key] = unique(label, names.values())
        return with_names(table, names)

    def last_rounds_of(self, key: Key) -> list[RoundScored]:
        return [result for _, result in self.players.get(key, ())]

    def add(self, item: Item) -> None:
        """Add an item. All who see one value of a table make the same entry of it."""
        id = blake2s(repr(item).encode(), digest_size=ID_DIGITS // 2).hexdigest()
        self._has_a_part |= not isinstance(item, Named | BrowserNews | DailyTime)
        self.take([Entry(id, 0, item)])

    def take(self, entries: Iterable[Entry]) -> None:
        steady_ms, time_of_day_ms = self._clocks.steady_ms(), self._clocks.time_of_day_ms()
        fresh = [e for e in entries if self._keep(e.id, e.item, steady_ms - e.age_ms)]
        if fresh:
            dated = [Dated(time_of_day_ms - age_ms, id, item) for id, age_ms, item in fresh]
            self._store.save(self.id, dated)
            if ages_ms := [e.age_ms for e in fresh if isinstance(e.item, RoundScored | Tournament)]:
                self.room.note_news(min(ages_ms))
            self._on_change()

    def _empty(self, evening_id: str) -> None:
        self.id, self.tree, self.totals = evening_id, DigestTree(), RunningTotals()
        self.labels, self.browsers = Labels(), Browsers(self._clocks.steady_ms)
        self.players: dict[Key, list[tuple[int, RoundScored]]] = {}
        """Everyone who has scored in it or entered a tournament, with their last rounds, dated."""
        self.results = 0
        self.daily_times: list[DailyTime] = []
        self._has_a_part = False
        """Whether it was in the store, or we have seen a score or added to its tournament."""
        self._entries: dict[str, tuple[Item, int]] = {}
        """Each item by its id, with when it was made on the steady clock."""
        self._by_ticket: dict[str, list[RoundScored]] = defaultdict(list)
        self._announcements: list[tuple[Announcement, int]] = []
        self._standings = self._latest = None

    def _keep(self, id: str, item: Item, made_ms: int) -> bool:
        if id in self._entries or len(self._entries) >= limits.ENTRIES:
            return False
        self._entries[id] = item, made_ms
        self.tree.add(id)
        if isinstance(item, RoundScored):
            self.totals.add(item)
            for key in (score.key for score in item.scores if score.tally.rounds):
                rounds = sorted([*self.players.get(key, ()), (made_ms, item)], key=itemgetter(0))
                self.players[key] = rounds[-LAST_ROUNDS:]
            self.results, self._standings = self.results + 1, None
            if item.ticket:
                self._by_ticket[item.ticket].append(item)
        elif isinstance(item, Named):
            self.labels.add(item)
            self._standings = None
        elif isinstance(item, BrowserNews):
            self.browsers.add(item, made_ms)
        elif isinstance(item, DailyTime):
            self.daily_times.append(item)
        else:
            self._announcements.append((item, made_ms))
            self._latest = None
            if isinstance(item, Entered):
                self.players.setdefault(item.key, [])
        return True

    def _on_change(self) -> None:
        self.changes += 1
        for listener in self.listeners:
            listener()

    def _latest_announcements(self) -> "_Latest":
        if self._latest is None:
            self._latest = _latest_of(self._announcements)
        return self._latest


class _Latest(NamedTuple):
    tournament: Tournament | None = None
    entrants: Mapping[Key, Entered] = {}
    bid: Bid | None = None
    made_ms: Mapping[Entered | Bid, int] = {}
    tickets: frozenset[str] = frozenset()
    announced_ms: int = 0
    last_in_office: tuple[int, Key] = 0, Key("")


def _latest_of(announcements: Sequence[tuple[Announcement, int]]) -> _Latest:
    values = [item for item, _ in announcements if isinstance(item, Tournament)]
    if not values:
        return _Latest()
    made_ms = {item: at_ms for item, at_ms in announcements if not isinstance(item, Tournament)}
    entrants: dict[str, dict[Key, Entered]] = defaultdict(dict)
    for word in sorted((w for w in made_ms if isinstance(w, Entered)), key=_order_of_words):
        entrants[word.tournament_id][word.key] = word

    # Two that were opened at once, on two sides of a split, have the same turn.
    id = max(values, key=lambda v: (v.turn, bool(v.heats), len(entrants[v.id]), v.id)).id
    own = [value for value in values if value.id == id]
    newest = max(own, key=lambda value: value.version)
    dropped = dict(sorted(drop for value in own for drop in value.dropped.items()))
    bids = [bid for bid in made_ms if isinstance(bid, Bid) and bid.tournament_id == id]
    return _Latest(
        newest if newest.is_over else replace(newest, dropped=dropped),
        entrants[id],
        max(bids, default=None),
        made_ms,
        frozenset(t.ticket for value in values for heat in value.heats[-1:] for t in heat.tables),
        next(at_ms for item, at_ms in announcements if item is newest),
        max((value.term, value.organiser) for value in own),
    )


def _order_of_words(word: Entered) -> tuple[object, ...]:
    """Two runs of one player can give two words one serial. Every machine picks the same."""
    return word.serial, word.key, word.since or 0, word.name, word.addresses, word.server or ""
