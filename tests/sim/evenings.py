"""Checks the safety rules of an evening and of a tournament, against what really happened.

The rules are those of `pivitnet/core/evening/evening.py` (E) and `core/roles/organiser.py` (T).
Most are checked as an entry reaches a disk. The rest are checked once a party has come to rest.
"""

from collections import defaultdict

from pivitnet.core.evening.keeping import InMemory
from pivitnet.core.evening.results import counted_scores
from pivitnet.core.evening.tournament import names_of, ranking, rounds_at
from pivitnet.core.protocol.entries import Entered, RoundScored, Tournament
from pivitnet.core.protocol.outbox import Hosted, Shown

from .violation import Violation

_STALE_MS = 30_000
"""For so long, a listing or an entrant's last word can pass for a sign of life."""


def require(rule, condition, why):
    if not condition:
        raise Violation(f"rule {rule}: {why}")


class Disk(InMemory):
    """A process's store of evenings, which shows each new entry to the rules."""

    def __init__(self, process):
        super().__init__()
        self._process = process

    def save(self, evening_id, entries):
        super().save(evening_id, entries)
        if (world := self._process.world).checked:
            for entry in entries:
                world.evenings.check_save(self._process, evening_id, entry)

    def forget(self, evening_id, items):
        super().forget(evening_id, items)
        if (world := self._process.world).checked:
            world.evenings.note_forgetting(self._process.evening)


class EveningRules:
    def __init__(self, world):
        self.is_by_hand = False
        """Set while a person gives an organiser an order."""
        self.is_receiving = False
        self.played_elsewhere = set()
        """The ids of games that were over before tonight's gathering began."""
        self._world, self._is_watching = world, False
        self._made = defaultdict(dict)
        """By evening and id: each item that a process has made in it."""
        self._held = {}
        """By evening, as one process has it: its tournament, when that was last looked at."""
        self._ended_by_hand, self._forked_at = set(), {}
        self._unheard_ms = defaultdict(lambda: defaultdict(int))
        """By organiser and key: for how long there has been no way to hear of that player."""

    # At each step

    def check_save(self, process, evening_id, entry):
        evening, item, made = process.evening, entry.item, self._made[evening_id]
        if self.is_receiving:
            require("E1", entry.id in made, f"{process.name} stored an entry of another evening")
        else:
            made[entry.id] = item
            self._check_made(process, evening, item)
        if isinstance(item, Tournament):
            self._check_nothing_is_undone(process, evening)

    def note_forgetting(self, evening):
        """If the process comes back to that evening, it learns the tournament afresh."""
        self._held.pop((evening, evening.id), None)

    def observe(self, event):
        if not isinstance(event, Shown | Hosted):
            return
        table = event.table
        if table.fork:
            self._forked_at[table.id] = table.fork.version.number
        if table.reserved and table.game and table.game.is_scored:
            is_last = table.game.round.number >= table.reserved.round_count
            require("T5", table.phase == "over" or not is_last, "a heat outlasted its last round")

    def watch_organisers(self, every_ms=500):
        """From now on, keep track of whom each could have heard of."""
        if not self._is_watching:
            self._is_watching = True
            self._look(every_ms)

    def _look(self, every_ms):
        self._world.at(self._world.now_ms + every_ms, self._look, every_ms)
        for organiser in (p for p in self._world.processes if p.kind == "organiser" and p.awake):
            near = {process.key for process in self._within_reach(organiser)}
            unheard_ms = self._unheard_ms[organiser.machine.key]
            for key in {process.key for process in self._world.processes}:
                unheard_ms[key] = 0 if key in near else unheard_ms[key] + every_ms

    def _within_reach(self, organiser):
        near, is_cut = [organiser], self._world.network.is_cut
        for known in near:
            near += [
                process
                for process in self._world.processes
                if process.awake and process not in near and not is_cut(process, known)
            ]
        return near

    def _check_made(self, process, evening, item):
        if isinstance(item, RoundScored):
            is_old = item.game_id in self.played_elsewhere
            require("E2", not is_old, f"{process.name} brought an old table's result along")
        elif isinstance(item, Entered):
            is_latest = evening.entrants[item.key] is item
            require("E4", is_latest, f"{item.name}'s new word counts for less than an older one")
        elif isinstance(item, Tournament):
            self._check_decision(evening, self._held.get((evening, evening.id)), item)

    def _check_decision(self, evening, before, value):
        if before is None or before.id != value.id or not before.heats:
            return
        still_in = _still_in(evening, value)
        if self.is_by_hand:
            heats = zip(before.heats, value.heats, strict=True)
            ended = [new for old, new in heats if new.is_over and not old.is_over]
            self._ended_by_hand |= {table.ticket for heat in ended for table in heat.tables}
        elif _progress(value) != _progress(before):
            self._check_quorum(evening, before, still_in)
        if value.champion and not before.champion:
            require("T4", value.champion in still_in, "the champion is no longer in")
            rounds = rounds_at(evening, value.final) if value.final else []
            winners = {s.key for r in rounds for s in r.scores if s.tally.wins} & still_in
            require("T4", winners <= {value.champion}, "the final's winner is not the champion")

    def _check_quorum(self, evening, before, still_in):
        unheard_ms = self._unheard_ms[before.organiser]
        voters, needed = still_in, len(still_in) // 2 + 1
        if final := before.final:
            voters = still_in.intersection(final.keys)
            needed = (len(voters) + 1) // 2
            if any(
                r.ends_the_game and r.present > len(voters) / 2 for r in rounds_at(evening, final)
            ):
                return
        heard = [key for key in voters if unheard_ms[key] < _STALE_MS]
        require("T2", len(heard) >= needed, f"it went on with {len(heard)} of {len(voters)} heard")

    def _check_nothing_is_undone(self, process, evening):
        before, now = self._held.get((evening, evening.id)), evening.tournament
        self._held[evening, evening.id] = now
        if before and before.id == now.id and not now.is_over:
            is_kept = (
                _progress(now) >= _progress(before) and before.dropped.keys() <= now.dropped.keys()
            )
            require("T1", is_kept, f"{process.name} lost a heat, a drop or the champion")
        elif before:
            is_later = now.turn >= before.turn and (
                now.champion or not before.champion or now.id != before.id
            )
            require("T1", is_later, f"{process.name} went back to an earlier tournament")

    # At rest

    def check_at_rest(self, tonight, processes):
        """`tonight` is the id of the evening that the room had before anything went wrong."""
        evenings = [process.evening for process in processes]
        evening = evenings[0]
        require("E5", len({e.standings() for e in evenings}) == 1, "the standings differ")
        rankings = {ranking(e, e.tournament) for e in evenings if e.tournament}
        require("E5", len(rankings) <= 1, "the tournament's rankings differ")
        require("E3", evening.id == tonight, "the room has lost its evening")
        items = list(self._made[tonight].values())
        results = [item for item in items if isinstance(item, RoundScored)]
        self._check_forks(evening, results)
        self._check_labels(evening, processes)
        self._check_heats(evening, [i for i in items if isinstance(i, Tournament)], results)

    def _check_forks(self, evening, results):
        """Where a game forked once and both sides finished it, the larger side's winner has won."""
        games = defaultdict(list)
        for result in results:
            games[result.game_id].append(result)
        for game in games.values():
            endings = {result.table_id: result for result in game if result.ends_the_game}
            if len(endings) == len({result.table_id for result in game}) == 2:
                larger, smaller = sorted(endings.values(), key=lambda result: -result.present)
                since = min(self._forked_at.get(table_id, float("inf")) for table_id in endings)
                rivals = [r for r in game if r.table_id == smaller.table_id and r.version > since]
                if rivals and all(result.present < larger.present for result in rivals):
                    counted = counted_scores(evening.totals.results_of(larger.game_id))
                    require("E6", _winner(counted) == _winner(larger.scores), "a smaller fork won")

    def _check_labels(self, evening, processes):
        lists = [{line.key: line.name for line in evening.standings()}, names_of(evening)]
        for process in processes:
            if process.table and (seat := process.machine.seat) and not process.machine.waiting_for:
                lists.append({seat.key: seat.name})
        pairs = {pair for names in lists for pair in names.items()}
        is_one_to_one = len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})
        require("E7", is_one_to_one, f"labels and players do not match: {sorted(pairs)}")

    def _check_heats(self, evening, values, results):
        """Every round at a table that was opened once, and did not fork, counts."""
        for number, heat in enumerate(evening.tournament.heats):
            for table in () if heat.is_final else heat.tables:
                tickets = {
                    other.ticket
                    for value in values
                    for other in (t for h in value.heats[number : number + 1] for t in h.tables)
                    if (value.id, other.name, other.keys)
                    == (evening.tournament.id, table.name, table.keys)
                }
                played = [result for result in results if result.ticket in tickets]
                if len({r.table_id for r in played}) == 1 and tickets.isdisjoint(
                    self._ended_by_hand
                ):
                    counted = {result.round for result in rounds_at(evening, table)}
                    is_whole = counted == {result.round for result in played}
                    require("T3", is_whole, f"a round at table {table.name} does not count")


def _winner(scores):
    return [score.key for score in scores if score.tally.wins]


def _progress(tournament):
    return tournament.is_over, len(tournament.heats), sum(heat.is_over for heat in tournament.heats)


def _still_in(evening, tournament):
    words = evening.entrants.values()
    return {w.key for w in words if w.since and w.since > tournament.dropped.get(w.key, 0)}
