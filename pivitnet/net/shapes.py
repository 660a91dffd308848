"""Turn unpacked msgpack or JSON into our own types, trusting none of it.

A reader is made once from a type's annotations, so the definition of a message is also its schema.
A dataclass is a map with a `kind`, and a named tuple is an array. Fields with defaults may be
missing. A type's own `is_valid` has the last word. `Annotated[type, read]` has its own reader.
"""

import dataclasses
import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from ..core.table import limits
from ..core.table.player_text import is_plain
from ..game.grid import Cell, Grid, Silhouette
from ..game.tiles import HAND_SIZE, TILES, Hand, Tile
from ..words import Reason, Text
from ..words.language import Argument

Reader = Callable[[Any], Any]

_LARGEST = 1 << 53
_DEEPEST_REASON = 3
_tile_named = {tile: tile for tile in TILES}.__getitem__
_CELLS = range(limits.GRID_EXTENT)


class Malformed(ValueError):
    """The data does not have the right shape. The message, for programmers, never quotes it."""

    field = ""
    """The name of the innermost field of a map that is at fault, if any is."""


@cache
def kind_of(cls: type) -> str:
    """What a class is called on the wire: its own name, in snake case."""
    return re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()


@cache
def reader(shape: Any) -> Reader:
    origin, arguments = get_origin(shape), get_args(shape)
    if shape in _LEAVES:
        return _LEAVES[shape]
    if origin is Annotated:
        own: Reader = arguments[1]
        return own
    if hasattr(shape, "__supertype__"):
        return reader(shape.__supertype__)
    if origin in (Union, UnionType):
        return _union(arguments)
    if origin is Mapping:
        return _mapping(*map(reader, arguments))
    if origin is tuple:
        return (
            _many(reader(arguments[0])) if arguments[1] is ... else _pair(*map(reader, arguments))
        )
    if issubclass(shape, Enum):
        return _choice(shape)
    return _checked(shape, _map(shape) if dataclasses.is_dataclass(shape) else _array(shape))


def _bool(raw: Any) -> bool:
    if raw is True or raw is False:
        return raw
    raise Malformed("expected true or false")


def _int(raw: Any) -> int:
    if type(raw) is int and -_LARGEST < raw < _LARGEST:
        return raw
    raise Malformed("expected a whole number of at most 53 bits")


def _str(raw: Any) -> str:
    if type(raw) is str and len(raw) <= limits.TEXT_CHARACTERS and is_plain(raw):
        return raw
    raise Malformed(f"expected plain text of at most {limits.TEXT_CHARACTERS} characters")


def _tile(raw: Any) -> Tile:
    return _hand((raw,))[0]


def _hand(raw: Any) -> Hand:
    try:
        if type(raw) is tuple:
            return tuple(map(_tile_named, raw))
    except (KeyError, TypeError):
        pass
    raise Malformed("expected tiles")


@cache
def _cell(raw: Any) -> Cell:
    row, column = raw
    if (
        type(row) is int is type(column)
        and type(raw) is tuple
        and row in _CELLS
        and column in _CELLS
    ):
        return row, column
    raise ValueError


def _grid(raw: Any) -> Grid:
    try:
        if type(raw) is dict:
            # The cells are looked up, not copied: that checks them, and all grids share them.
            return dict(zip(map(_cell, raw), map(_tile_named, raw.values()), strict=True))
    except (KeyError, TypeError, ValueError):
        pass
    raise Malformed(f"expected tiles within {limits.GRID_EXTENT} rows and columns")


def _silhouette(raw: Any) -> Silhouette:
    try:
        if type(raw) is tuple and len(raw) <= HAND_SIZE:
            return tuple(map(_cell, raw))
    except (TypeError, ValueError):
        pass
    raise Malformed(f"expected up to {HAND_SIZE} cells in {limits.GRID_EXTENT} rows and columns")


def _text(raw: Any, depth: int = 0) -> Text:
    """Plain text, or a reason, whose arguments may be reasons in their turn."""
    if not _is_reason(raw) or depth > _DEEPEST_REASON:
        return _str(raw)
    reason = Reason(_str(raw[0]), _mapping(_str, partial(_argument, depth=depth + 1))(raw[1]))
    if not reason.is_known:
        raise Malformed("unknown reason")
    return reason


def _argument(raw: Any, depth: int) -> Argument:
    if type(raw) is tuple and not _is_reason(raw):
        return tuple([_text(item, depth) for item in raw])
    return _int(raw) if type(raw) is int else _text(raw, depth)


def _is_reason(raw: Any) -> bool:
    return type(raw) is tuple and len(raw) == 2 and type(raw[1]) is dict


_LEAVES: dict[Any, Reader] = {
    bool: _bool,
    int: _int,
    str: _str,
    Tile: _tile,
    Hand: _hand,
    Grid: _grid,
    Silhouette: _silhouette,
    Text: _text,
}


def _choice(shape: type[Enum]) -> Reader:
    members = {member.value: member for member in shape}

    def read(raw: Any) -> Any:
        if type(raw) is str and raw in members:
            return members[raw]
        raise Malformed(f"unknown {kind_of(shape)}")

    return read


def _union(options: tuple[Any, ...]) -> Reader:
    if NoneType in options:
        (present,) = (reader(option) for option in options if option is not NoneType)
        return lambda raw: None if raw is None else present(raw)
    kinds = {kind_of(option): option for option in options}

    def read(raw: Any) -> Any:
        if type(raw) is dict and type(kind := raw.get("kind")) is str and kind in kinds:
            return reader(kinds[kind])(raw)
        raise Malformed("expected a map of a known kind")

    return read


def _mapping(key: Reader, value: Reader) -> Reader:
    def read(raw: Any) -> Any:
        if type(raw) is not dict:
            raise Malformed("expected a map")
        return {key(k): value(v) for k, v in raw.items()}

    return read


def _many(item: Reader) -> Reader:
    def read(raw: Any) -> Any:
        if type(raw) is not tuple:
            raise Malformed("expected an array")
        return tuple(map(item, raw))

    return read


def _pair(first: Reader, second: Reader) -> Reader:
    def read(raw: Any) -> Any:
        if type(raw) is not tuple or len(raw) != 2:
            raise Malformed("expected a pair")
        return first(raw[0]), second(raw[1])

    return read


def _array(shape: Any) -> Reader:
    fields = [reader(annotation) for annotation in shape.__annotations__.values()]
    fewest = len(fields) - len(shape._field_defaults)

    def read(raw: Any) -> Any:
        if type(raw) is not tuple or not fewest <= len(raw) <= len(fields):
            raise Malformed(f"expected an array for a {kind_of(shape)}")
        return shape(*[field(item) for field, item in zip(fields, raw, strict=False)])

    return read


def _map(shape: Any) -> Reader:
    fields = [(name, reader(annotation)) for name, annotation in shape.__annotations__.items()]

    def read(raw: Any) -> Any:
        if type(raw) is not dict:
            raise Malformed("expected a map")
        values = {}
        try:
            for name, field in fields:
                if name in raw:
                    values[name] = field(raw[name])
        except Malformed as error:
            error.field = error.field or name
            raise
        try:
            return shape(**values)
        except TypeError:
            raise Malformed(f"a {kind_of(shape)} lacks a field") from None

    return read


def _checked(shape: type, unchecked: Reader) -> Reader:
    def read(raw: Any) -> Any:
        value = unchecked(raw)
        if not value.is_valid():
            raise Malformed(f"an impossible {kind_of(shape)}")
        return value

    return read if hasattr(shape, "is_valid") else unchecked
