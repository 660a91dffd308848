"""Sitting down, changing name, going away and leaving."""

from collections.abc import Mapping
from typing import TypeVar

from ...game import game as games
from ...game.round import PLAYING
from ...game.rules import Error, Refused
from ...words import Why
from .links import Key
from .player_text import is_called, is_visible, unique
from .value import Seat, Table, Way

ABSENT_AFTER_MS = 60_000
"""A player who is away this long counts as having given up, and between games loses the seat."""

ASLEEP_MS = 5 * 60_000
"""A phone that is silent counts as present for this long. Most lock themselves within a minute."""

OPERATOR = "***"
"""The name under which a headless host's operator speaks. No player can have it."""

_NAMELESS = "player"
"""What someone is called whose name shows nothing, as one that a home remembers may."""
_DEPARTURES_KEPT = 8

_T = TypeVar("_T")


def seated(table: Table, seat: Seat, now_ms: int) -> Table:
    """Give a newcomer a seat. In a game, they are dealt in from the next round."""
    if table.reserved:
        if seat.key not in table.reserved.keys:
            raise Refused(Error.FULL, Why.TABLE_RESERVED(table=table.name))
    elif not table.room_for(is_person=bool(seat.own_name)):
        raise Refused(Error.FULL, Why.TABLE_FULL(table=table.name))
    if len(table.seats) >= table.rules.seats:
        away = sorted((s for s in table.seats if s.away), key=lambda s: s.away_ms or 0)
        bots = [other for other in reversed(table.seats) if other.hosted]
        table = vacated(table, (away or bots)[0].key, now_ms)
    name = seat.name if is_visible(seat.name) else _NAMELESS
    lines_before = table.chat[-1].number if table.chat else 0
    seat = seat._replace(name=unique(name, _taken_names(table)), lines_before=lines_before)
    game = table.game and games.join(table.game, seat.name)
    return table._replace(seats=(*table.seats, seat), game=game)


def renamed(table: Table, seat: Seat, name: str) -> Table:
    """Rename a seat between games, with its record and its part in the last game."""
    if table.in_game:
        raise Refused(Error.NOT_NOW, Why.RENAME_IN_A_GAME())
    if name in (seat.name, seat.own_name):
        return table
    if any(is_called(other, name) for other in _taken_names(table) - {seat.name}):
        raise Refused(Error.NOT_NOW, Why.NAME_TAKEN(name=name))
    table = table.with_seat(seat._replace(own_name=seat.own_name and name))
    return with_names(table, {seat.key: name})


def with_head_start(table: Table, seat: Seat, tiles: int) -> Table:
    if tiles and not table.rules.head_starts:
        raise Refused(Error.NOT_NOW, Why.NO_HEAD_STARTS())
    if table.game and table.phase in PLAYING and table.game.round.player(seat.name):
        raise Refused(Error.NOT_NOW, Why.HEAD_START_IN_A_ROUND())
    return table.with_seat(seat._replace(head_start=tiles))


def with_names(table: Table, names: Mapping[Key, str]) -> Table:
    """Give seats other names, all at once. Their records and their parts in the game go along."""
    new = {s.name: names[s.key] for s in table.seats if names.get(s.key, s.name) != s.name}
    if not new:
        return table
    seats = tuple([seat._replace(name=new.get(seat.name, seat.name)) for seat in table.seats])
    tallies = {key: (names.get(key, name), tally) for key, (name, tally) in table.tallies.items()}
    rules_by, game = table.rules_by and new.get(table.rules_by, table.rules_by), table.game
    if game:
        # Someone who has left holds no name, but the round must still tell the two apart.
        players = [player.name for player in game.round.players]
        leavers = {
            p.name: p.name for p in game.round.players if p.left or p.name not in game.totals
        }
        for name in [name for name in leavers if name in new.values()]:
            leavers[name] = unique(name, [*players, *game.totals, *new.values(), *leavers.values()])
        game = games.rename(game, new, leavers)
    return table._replace(seats=seats, game=game, tallies=tallies, rules_by=rules_by)


def has_other_names(before: Table, table: Table) -> bool:
    return before.seats is not table.seats and any(
        was.name != seat.name for was, seat in zip(before.seats, table.seats, strict=False)
    )


def _taken_names(table: Table) -> set[str]:
    return {OPERATOR, *(seat.name for seat in table.seats)}


def under_new_names(by_name: Mapping[str, _T], before: Table, table: Table) -> dict[str, _T]:
    """What was known of each player of a round, once some of them may have been renamed."""
    if not (before.game and table.game):
        return {}
    players = zip(before.game.round.players, table.game.round.players, strict=False)
    return {now.name: by_name[was.name] for was, now in players if was.name in by_name}


def vacated(table: Table, key: Key, now_ms: int) -> Table:
    seat = table.seat(key)
    if seat is None:
        return table
    departed = [entry for entry in table.departed if entry[0] != key] + [(key, seat.counter)]
    return table._replace(
        seats=tuple(other for other in table.seats if other is not seat),
        departed=tuple(departed[-_DEPARTURES_KEPT:]),
        game=table.game and games.leave(table.game, seat.name, now_ms),
    )


def marked_away(table: Table, key: Key, now_ms: int) -> Table:
    seat = table.seat(key)
    if seat is None or seat.away:
        return table
    return table.with_seat(seat._replace(away_ms=now_ms, asleep_ms=None))


def marked_silent(table: Table, seat: Seat, now_ms: int) -> Table:
    """A phone that falls silent is asleep for a while. Any other seat is away at once."""
    if seat.guest is not Way.WEB or seat.away:
        return marked_away(table, seat.key, now_ms)
    if seat.asleep_ms is None:
        return table.with_seat(seat._replace(asleep_ms=now_ms))
    return marked_away(table, seat.key, now_ms) if now_ms - seat.asleep_ms >= ASLEEP_MS else table


def is_absent(seat: Seat, now_ms: int) -> bool:
    return seat.away_ms is not None and now_ms - seat.away_ms >= ABSENT_AFTER_MS


def last_counter(table: Table, key: Key) -> int:
    """Any request of theirs up to this one has been applied, or never will be."""
    seat = table.seat(key)
    return seat.counter if seat else dict(table.departed).get(key, 0)


def builders(table: Table) -> list[Key]:
    """The seats that are present and could still claim."""
    names = table.game.round.builders if table.game and table.phase in PLAYING else []
    return [seat.key for seat in table.present if seat.name in names]
