"""Checks, at each step, that nothing shown to any player is ever lost or contradicted."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import lru_cache

from pivitnet.core.protocol.outbox import Hosted, Shown
from pivitnet.game.round import PLAYING, TOKENS, Move
from pivitnet.game.tiles import FULL_SET, HAND_SIZE

from .story import summary
from .violation import Violation, require

_FULL_SET = Counter(FULL_SET)


class History:
    """Every value that anybody has seen of a table must fit into one line of descent."""

    def __init__(self, note):
        self._note = note
        self._values = defaultdict(list)
        self._latest = {}
        self._said = {}

    def observe(self, process, event):
        if not isinstance(event, Shown | Hosted):
            return
        table = event.table
        viewer = (process, process.runs) if process.kind == "guest" else process  # It has no store.
        seen = self._latest.get((viewer, table.id), table.version)
        require(table.version >= seen, f"{process.name} was shown an older value than before")
        self._latest[viewer, table.id] = table.version
        values = self._values[table.id]
        place = bisect_left(values, table.version.number, key=lambda known: known.version.number)
        if place < len(values) and values[place].version.number == table.version.number:
            if values[place] is not table and values[place] != table:
                raise Violation(f"two different values of {summary(table)}")
            return
        self._note(f"{process.name} sees", table)
        values.insert(place, table)
        self._check_alone(table)
        if place > 0:
            _check_descent(values[place - 1], table)
        if place + 1 < len(values):
            _check_descent(table, values[place + 1])

    def _check_alone(self, table):
        keys = [seat.key for seat in table.seats]
        require(len(set(keys)) == len(keys), "a player appears twice")
        require(table.is_valid(), "the seats and the totals have different names")
        require(not (table.pace.paused and table.phase in PLAYING), "a pause was dealt through")
        for said in table.chat:
            first = self._said.setdefault((table.id, said.text), said.number)
            require(first == said.number, f"the request to say {said.text!r} took effect twice")
        if table.game:
            round = table.game.round
            require(round.is_valid(), "an impossible round")
            require(len(set(round.claimants)) == len(round.sticks), "a stick is held twice")
            require(all(len(p.hand) == HAND_SIZE for p in round.players), "a hand is not 24 tiles")
            hands = [p.hand for p in round.players[: 1 if table.rules.same_hand else None]]
            require(_are_of_one_set(*hands), "tiles were invented")
            trades = Counter(event.by for event in round.moves if event.move is Move.TRADE)
            tokens = [TOKENS - trades[index] for index in range(len(round.players))]
            require(tokens == [p.tokens for p in round.players], "tokens do not match trades")


@lru_cache(maxsize=64)
def _are_of_one_set(*hands):
    return Counter(tile for hand in hands for tile in hand) <= _FULL_SET


def _check_descent(earlier, later):
    try:
        _check_nothing_is_lost(earlier, later)
    except Violation as loss:
        raise Violation(f"{loss}, going from {summary(earlier)} to {summary(later)}") from None


def _check_nothing_is_lost(earlier, later):
    require(earlier.version < later.version and earlier.deals <= later.deals, "a fork")
    for seat in earlier.seats:
        now = later.seat(seat.key)
        require(not now or now.counter >= seat.counter, f"{seat.name} lost a request")
    if earlier.pace.paused:
        _check_the_pause_held(earlier, later)
    lines = {said.number: said for said in later.chat}
    require(all(lines.get(said.number, said) == said for said in earlier.chat), "chat changed")
    require(len(later.chat) >= len(earlier.chat), "chat was lost")
    if earlier.game and earlier.deals == later.deals:
        before, after = earlier.game.round, later.game.round
        require(after.moves[: len(before.moves)] == before.moves, "a move was lost")
        require(before.phase in PLAYING or after.phase not in PLAYING, "a score was undone")
        for index, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
            moves = after.moves[len(before.moves) :]
            trades = [m.tiles for m in moves if m.move is Move.TRADE and m.by == index]
            had = [*old.hand, *(drawn for _, drawn in trades)]
            has = [*new.hand, *(given for given, _ in trades)]
            require(sorted(had) == sorted(has), f"the hand of {old.name} changed")
    if earlier.game and earlier.game_id == later.game_id:
        for seat in earlier.seats:
            if (now := later.seat(seat.key)) and seat.key not in dict(later.departed):
                points = later.game.totals[now.name] - earlier.game.totals[seat.name]
                require(points >= 0, "points were lost")


def _check_the_pause_held(earlier, later):
    """Only a request ends a pause, and the value then says whose it was."""
    was_asked = _counters(later) != _counters(earlier)
    require(later.pace.paused or (was_asked and later.pace.resumed_by), "a pause was lost")
    require(was_asked or later.deals == earlier.deals, "a pause was dealt through")


def _counters(table):
    return {**dict(table.departed), **{seat.key: seat.counter for seat in table.seats}}
