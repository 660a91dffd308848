"""Everything that a seat can do, in one table. Every front end passes its verbs on to `carry_out`.

A verb's name is the `do` of its JSON request and, but for `return`, the name of a method of
`Client`. `offers` says which of them a seat can use now.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from ..core.discovery.directory import Sighting
from ..core.evening.tournament import under_way
from ..core.roles.participant import Participant
from ..core.table import actions
from ..core.table.player_text import is_called, read_name
from ..core.table.value import DONE, Outcome, Skill
from ..game.grid import Grid
from ..game.notation import as_text, read_grid, read_tile
from ..game.rules import HEAD_STARTS, Error, Refused, Rules
from ..words import BadInput, Why

Then = Callable[[Outcome], object]


class SeatConnection(Protocol):
    """What a seat needs of the process that it runs in. `runtime.Connection` explains each part."""

    @property
    def player(self) -> Participant:
        """The seat's machine. Whoever changes it calls `step_soon`."""

    def now_ms(self) -> int: ...

    def step_soon(self) -> None: ...

    def clock_ms(self) -> int: ...

    def request(self, action: actions.Action, then: Then) -> None: ...

    def draft(self, round_id: str) -> Grid: ...

    def report(self, round_id: str, grid: Grid, placed: int) -> None: ...

    def begin_leaving(self) -> None: ...


class Argument(NamedTuple):
    """What a verb takes, as a field of its JSON request."""

    field: str
    example: object
    read: Callable[[Any], object]
    """It gets a value of the example's type, and raises `BadInput` if that will not do."""
    is_optional: bool = False


class TableVerb(NamedTuple):
    """A verb that the table carries out."""

    action: Callable[[Any, Rules], actions.Action]
    """It makes the request from the verb's argument and the table's rules."""
    argument: Argument | None = None


class OwnVerb(NamedTuple):
    """A verb that the seat's own process carries out. It may raise `Refused`."""

    run: Callable[[SeatConnection, Any], object]
    argument: Argument | None = None
    is_in_sight: Callable[[Participant, Any], object] | None = None
    """Whether we have heard of what it is about. A script can ask sooner than that, and waits."""
    changes_table: bool = False


def _read_rules(options: Mapping[str, object]) -> Mapping[str, object]:
    try:
        Rules().changed(**options)
    except (TypeError, Refused) as error:
        raise BadInput(error.reason if isinstance(error, Refused) else str(error)) from None
    return options


def _read_skill(text: str) -> Skill:
    if text not in tuple(Skill):
        raise BadInput(Why.NOT_A_SKILL(skills=list(Skill)))
    return Skill(text)


def read_head_start(tiles: int) -> int:
    if tiles not in HEAD_STARTS or isinstance(tiles, bool):
        raise BadInput(Why.NOT_A_HEAD_START())
    return tiles


def _read_rows(rows: list[object]) -> Grid:
    return read_grid(as_text(map(str, rows)), titled=False)


def _go_on(connection: SeatConnection, _: None) -> None:
    if not connection.player.go_on(connection.now_ms()):
        raise Refused(Error.NOT_NOW, Why.NOT_WAITING())


def _sighting(player: Participant, table: str | None) -> Sighting | None:
    """Another table, by its id or its name. Of two with one name, it is one that has room."""
    others = [s for s in player.directory.tables() if s.listing.id != player.session.table_id]
    found = [
        s for s in others if table and (s.listing.id == table or is_called(s.listing.name, table))
    ]
    return max(found, key=lambda seen: seen.listing.free_seats, default=None)


def _move(connection: SeatConnection, table: str | None) -> None:
    sighting = _sighting(connection.player, table)
    if table is None and not connection.player.can_open:
        raise Refused(Error.NOT_NOW, Why.CANNOT_OPEN_A_TABLE())
    if table is not None and sighting is None:
        raise Refused(Error.NO_TABLE, Why.NO_OTHER_TABLE(table=table))
    if sighting and not sighting.listing.room_for(is_person=connection.player.plan.is_person):
        raise Refused(Error.FULL, Why.TABLE_FULL(table=sighting.listing.name))
    connection.player.entrant.walks_off()
    connection.player.move(sighting, connection.now_ms())


VERBS: Mapping[str, TableVerb | OwnVerb] = {
    "ready": TableVerb(
        lambda ready, _: actions.Ready(ready is not False), Argument("ready", False, bool, True)
    ),
    "start": TableVerb(lambda *_: actions.Start()),
    "pause": TableVerb(lambda *_: actions.Pause()),
    "resume": TableVerb(lambda *_: actions.Resume()),
    "claim": TableVerb(
        lambda grid, _: actions.Claim(grid), Argument("grid", ["r1 r2 r3"], _read_rows)
    ),
    "trade": TableVerb(lambda tile, _: actions.Trade(tile), Argument("tile", "g5", read_tile)),
    "return": TableVerb(lambda *_: actions.Return()),
    "keep": TableVerb(lambda *_: actions.Keep()),
    "give_up": TableVerb(lambda *_: actions.GiveUp()),
    "say": TableVerb(lambda text, _: actions.Say(text), Argument("text", "hello", str)),
    "set_rules": TableVerb(
        lambda options, rules: actions.SetRules(rules.changed(**options)),
        Argument("rules", {"young": True}, _read_rules),
    ),
    "add_bot": TableVerb(
        lambda skill, _: actions.AddBot(skill or Skill.NORMAL),
        Argument("skill", "easy", _read_skill, True),
    ),
    "remove_bot": TableVerb(
        lambda name, _: actions.RemoveBot(name), Argument("name", "easy-bot", read_name)
    ),
    "rename": TableVerb(lambda name, _: actions.Rename(name), Argument("name", "eva", read_name)),
    "head_start": TableVerb(
        lambda tiles, _: actions.HeadStart(tiles), Argument("tiles", 12, read_head_start)
    ),
    "enter": OwnVerb(
        lambda connection, _: connection.player.enter(),
        is_in_sight=lambda player, _: under_way(player.evening),
    ),
    "withdraw": OwnVerb(lambda connection, _: connection.player.entrant.withdraw()),
    "vouch": OwnVerb(
        lambda connection, name: connection.player.vouch(name), Argument("name", "eva", read_name)
    ),
    "go_on": OwnVerb(_go_on, changes_table=True),
    "move": OwnVerb(
        _move,
        Argument("table", "otter", read_name, is_optional=True),
        lambda player, table: table is None or _sighting(player, table),
        changes_table=True,
    ),
    "leave": OwnVerb(lambda connection, _: connection.begin_leaving()),
}


def read_argument(verb: str, value: object) -> object:
    """Check a value from outside, which is None if it was left out. Raises `BadInput`."""
    if (argument := VERBS[verb].argument) is None or (value is None and argument.is_optional):
        return None
    if isinstance(argument.example, list) and isinstance(value, str):
        value = [value]
    if not isinstance(value, type(argument.example)):
        example = json.dumps({"do": verb, argument.field: argument.example})
        raise BadInput(Why.INCOMPLETE_REQUEST(do=verb, field=argument.field, example=example))
    return argument.read(value)


def carry_out(connection: SeatConnection, verb: str, argument: object, then: Then) -> None:
    """`then` gets exactly one outcome. A request's comes after the value that shows its effect."""
    how, table = VERBS[verb], connection.player.table
    if isinstance(how, TableVerb):
        connection.request(how.action(argument, table.rules if table else Rules()), then)
        return
    try:
        how.run(connection, argument)
    except Refused as refusal:
        then(Outcome.refusal(refusal.error, refusal.reason))
    else:
        connection.step_soon()
        then(DONE)
