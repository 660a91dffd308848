"""The values of options: readers that say what they expected, and the shared defaults."""

import math
import os
import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pivitnet.core.table.player_text import plain, read_name, read_password
from pivitnet.game.rules import HEAD_STARTS, LONGEST_CLOCK_MS, Rules
from pivitnet.net.addresses import split_address
from pivitnet.play.way_in import Wifi
from pivitnet.text import errors
from pivitnet.words import BadInput, UsageError, Why

from ...console.output import say

MIXES = ("wrong", "duplicates", "returns", "trades", "disconnects")

_T = TypeVar("_T")


def checked(read: Callable[[str], _T]) -> Callable[[str], _T]:
    def check(text: str) -> _T:
        try:
            return read(text)
        except BadInput as error:
            raise ArgumentTypeError(say(error.reason)) from None

    return check


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if len(text) < 25 and text.removeprefix("-").isdecimal() and lowest <= int(text) <= highest:
            return int(text)
        why = errors.NOT_A_WHOLE_NUMBER(lowest=lowest, highest=highest, text=repr(text))
        raise ArgumentTypeError(say(why))

    return read


def milliseconds(text: str) -> int:
    try:
        if 0 <= float(text) * 1000 <= LONGEST_CLOCK_MS:
            return math.ceil(round(float(text) * 1000, 6))
    except ValueError:
        pass
    raise ArgumentTypeError(say(errors.NOT_SECONDS(most=LONGEST_CLOCK_MS // 1000, text=repr(text))))


def latency_ms(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(say(errors.NOT_MILLISECONDS(text=repr(text))))


def moment(text: str, *, is_an_end: bool = False) -> float:
    """Read a date or a time, local unless it has a zone, as Unix seconds.

    A date stands for the start of its day or, for the end of a span, for the end of that day.
    """
    from datetime import date, datetime, time, timedelta

    typed = text.strip().upper()
    try:
        with suppress(ValueError):
            day = date.today() if typed in ("TODAY", "HOY") else date.fromisoformat(typed)
            return datetime.combine(day + timedelta(days=is_an_end), time()).timestamp()
        if re.fullmatch(r"\d\d?:\d\d(:\d\d)?", typed):
            typed = f"{date.today()}T{'0' * (typed[1] == ':')}{typed}"
        return datetime.fromisoformat(typed).timestamp()
    except (ValueError, OverflowError, OSError):
        raise ArgumentTypeError(say(errors.NOT_A_TIME(text=repr(text)))) from None


def text(typed: str) -> str:
    """Python keeps the bytes that it could not decode as surrogates, which nothing can store."""
    try:
        typed.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError(say(errors.NOT_TEXT)) from None
    return typed


def address(text: str) -> str:
    split_address(text)
    return text


def mixes(text: str) -> frozenset[str]:
    chosen = frozenset(MIXES if text == "all" else text.split(","))
    if not chosen.issubset(MIXES):
        raise ArgumentTypeError(say(errors.NOT_A_MIX(mixes=",".join(MIXES), text=repr(text))))
    return chosen


def name_of(options: Namespace) -> str:
    return options.name or login_name()


def login_name() -> str:
    import getpass

    try:
        return read_name(plain(getpass.getuser()))
    except (OSError, KeyError, ValueError):
        return "player"


def password_of(options: Namespace) -> str | None:
    given = os.environ.get("PIVIT_PASSWORD") if options.password is None else options.password
    try:
        return read_password(given)
    except BadInput as error:
        raise UsageError(error.reason) from None


def wifi_of(options: Namespace) -> Wifi | None:
    if options.wifi is None:
        return None
    try:
        return Wifi.read(options.wifi, os.environ.get("PIVIT_WIFI_PASSWORD", ""))
    except BadInput as error:
        raise UsageError(error.reason) from None


def head_start(text: str) -> int:
    if text.strip() not in map(str, HEAD_STARTS):
        raise BadInput(Why.NOT_A_HEAD_START())
    return int(text)


def rules_of(options: Namespace, defaults: Rules = Rules()) -> Rules:
    return defaults._replace(
        **{name: getattr(options, name) for name in Rules._fields if name in options}
    )


def has_rules(options: Namespace) -> bool:
    return options.seed is not None or any(name in options for name in Rules._fields)
