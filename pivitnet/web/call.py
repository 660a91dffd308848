"""What a page sends. Each call holds all that the page knows, so any peer can take the next."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from ..core.table import limits as table_limits
from ..game.grid import Cell, Grid
from ..game.tiles import HAND_SIZE, TILES, Tile
from ..text import page as words
from ..words import BadInput
from . import limits

_T = TypeVar("_T")
_SECRET = re.compile("[0-9a-f]{32}")
_CELL = re.compile("(-?[0-9]{1,3}),(-?[0-9]{1,3})")
_LARGEST_NUMBER = 2**53


class Intent(NamedTuple):
    """Something that the player asked for. The page repeats it until it is acknowledged."""

    number: int
    do: str
    text: str
    """Its one argument, if it has one."""
    tapped_ms: int
    moment: str
    """That of the view on show at the tap."""
    session: str
    """Likewise. If it is not ours, another server may have carried this out already."""


class Draft(NamedTuple):
    """The page's own grid, and the tile that is in the player's fingers."""

    round_id: str
    grid: Grid
    chosen: Tile | None


class Times(NamedTuple):
    """From which the server learns the page's clock. All but `echo_ms` are on that clock."""

    echo_ms: int | None
    """Our own clock in the last answer that the page had from us."""
    heard_ms: int
    """When that answer arrived."""
    sent_ms: int
    touched_ms: int


class Call(NamedTuple):
    secret: str
    code: str
    name: str
    number: int
    """Calls can overtake each other."""
    game: str
    """The id of the table at which the page last saw a game or a heat of its own, if any."""
    entry: str
    """The id of the tournament that the page last saw its player in, if any."""
    seen: str
    """The digest of the view on show. The answer waits a moment for one that differs."""
    times: Times
    draft: Draft | None
    intents: tuple[Intent, ...]


def read_call(body: bytes) -> Call:
    """Raises `BadInput`, which names the field."""
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise BadInput(words.NOT_JSON) from None
    secret, intents = _get(fields, "secret", ""), _get(fields, "intents", list[Any]())
    _require(_SECRET.fullmatch(secret), "secret")
    _require(len(intents) <= limits.INTENTS_IN_A_CALL, "intents")
    times = Times(
        _get(fields, "echo", 0) or None,
        *(_get(fields, name, 0) for name in ("heard", "sent", "touched")),
    )
    draft = _get(fields, "draft", dict[str, Any]())
    return Call(
        secret=secret,
        code=_get(fields, "code", ""),
        name=_get(fields, "name", ""),
        number=_get(fields, "number", 0),
        game=_get(fields, "game", ""),
        entry=_get(fields, "entry", ""),
        seen=_get(fields, "seen", ""),
        times=times,
        draft=_read_draft(draft) if draft else None,
        intents=tuple(map(_read_intent, intents)),
    )


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _read_intent(fields: object) -> Intent:
    return Intent(
        number=_get(fields, "number", 0),
        do=_get(fields, "do", ""),
        text=_get(fields, "text", ""),
        tapped_ms=_get(fields, "tapped", 0),
        moment=_get(fields, "moment", ""),
        session=_get(fields, "session", ""),
    )


def _read_draft(fields: Mapping[str, Any]) -> Draft:
    tiles, chosen = _get(fields, "grid", dict[str, Any]()), _get(fields, "chosen", "")
    _require(len(tiles) <= HAND_SIZE, "grid")
    _require(not chosen or chosen in TILES, "chosen")
    grid = {}
    for name in tiles:
        cell, tile = _CELL.fullmatch(name), _get(tiles, name, "")
        if cell is None or tile not in TILES:
            raise BadInput(words.BAD_FIELD(field="grid"))
        grid[int(cell[1]), int(cell[2])] = Tile(tile)
    return Draft(_get(fields, "round", ""), grid, Tile(chosen) if chosen else None)


def _get(fields: object, name: str, default: _T) -> _T:
    """A field of the same type as its default, which also stands for null."""
    if not isinstance(fields, dict):
        raise BadInput(words.NOT_JSON)
    value = default if fields.get(name) is None else fields[name]
    _require(type(value) is type(default), name)
    _require(not isinstance(value, str) or len(value) <= table_limits.TEXT_CHARACTERS, name)
    _require(not isinstance(value, int) or abs(value) <= _LARGEST_NUMBER, name)
    return value


def _require(condition: object, field: str) -> None:
    if not condition:
        raise BadInput(words.BAD_FIELD(field=field))
