"""What a page sends. Each call holds all that the page knows, so any peer can take the next.

Fields have the names that the page gives them. Its times are in milliseconds, on its own clock.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from ..core.table.limits import TEXT_CHARACTERS
from ..game.grid import Cell, Grid
from ..game.rules import HEAD_STARTS
from ..game.tiles import HAND_SIZE, Tile
from ..net.shapes import Malformed, reader
from ..text import page as words
from ..words import BadInput
from . import limits

_SECRET = re.compile("[0-9a-f]{32}")
_PLAYER = re.compile("([0-9a-f]{64})?")
_CELL = re.compile("(-?[0-9]{1,3}),(-?[0-9]{1,3})")


def _typed_text(raw: object) -> str:
    """What a player typed need not be plain yet: whoever uses it cleans it, or says why not."""
    if isinstance(raw, str) and len(raw) <= TEXT_CHARACTERS:
        return raw
    raise Malformed


def _grid(raw: object) -> Grid:
    if not isinstance(raw, dict) or len(raw) > HAND_SIZE:
        raise Malformed
    return {_cell_named(name): reader(Tile)(tile) for name, tile in raw.items()}


def _cell_named(name: str) -> Cell:
    if not (cell := _CELL.fullmatch(name)):
        raise Malformed
    return int(cell[1]), int(cell[2])


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


@dataclass(frozen=True)
class Intent:
    """Something that the player asked for. The page repeats it until it is acknowledged."""

    number: int = 0
    do: str = ""
    text: Annotated[str, _typed_text] = ""
    """The verb's one argument, if it has one."""
    tapped: int = 0
    moment: str = ""
    """The moment of the view that was on show at the tap."""
    session: str = ""
    """The session of that view. If it is not ours, another server may have carried this out."""


@dataclass(frozen=True)
class Draft:
    """The page's own grid, and the tile that is in the player's fingers."""

    round: str = ""
    grid: Annotated[Grid, _grid] = field(default_factory=dict)
    chosen: Tile | None = None


@dataclass(frozen=True)
class Call:
    secret: str = ""
    code: Annotated[str, _typed_text] = ""
    name: Annotated[str, _typed_text] = ""
    number: int = 0
    """Calls can overtake each other."""
    visit: int = 0
    """It is higher after each tap on Join."""
    leaves: bool = False
    is_me: str = ""
    """The key of the guest of whom the player has said "that is me"."""
    not_me: tuple[str, ...] = ()
    player: str = ""
    """Whom a server has recognised in this visit."""
    table: str = ""
    """The name of the table at which the page last had a seat, if any."""
    game: str = ""
    """The id of the game that was in play there, if any."""
    entry: str = ""
    """The id of the tournament that the page last saw its player in, if any."""
    head_start: int = 0
    """What the player had at that table, for the next one."""
    daily: str = ""
    """The player's latest attempt at the daily hand, which only their browser keeps."""
    seen: str = ""
    """The name of the view on show. The answer has only what differs from that."""
    echo: int = 0
    """Our own clock in the last answer that the page had from us, or 0 if it has had none."""
    heard: int = 0
    """When that answer arrived."""
    sent: int = 0
    touched: int = 0
    draft: Draft | None = None
    intents: tuple[Intent, ...] = ()


def read_call(body: bytes) -> Call:
    """Read a call, or raise a `BadInput` that names the field."""
    try:
        call: Call = reader(Call)(json.loads(body, object_hook=_as_unpacked))
    except Malformed as error:
        why = words.BAD_FIELD(field=error.field) if error.field else words.NOT_JSON
        raise BadInput(why) from None
    except (ValueError, RecursionError):
        raise BadInput(words.NOT_JSON) from None
    if not _SECRET.fullmatch(call.secret):
        raise BadInput(words.BAD_FIELD(field="secret"))
    if not _PLAYER.fullmatch(call.player):
        raise BadInput(words.BAD_FIELD(field="player"))
    if call.head_start not in HEAD_STARTS:
        raise BadInput(words.BAD_FIELD(field="head_start"))
    if len(call.intents) > limits.INTENTS_IN_A_CALL:
        raise BadInput(words.BAD_FIELD(field="intents"))
    return call


def _as_unpacked(fields: dict[str, Any]) -> dict[str, Any]:
    """A reader wants arrays as tuples, and takes a field that is left out for its default."""
    return {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items() if v is not None}
