"""From what a person types to an address."""

import re
import socket
import threading
import unicodedata
from concurrent.futures import Future

from ..core.table.links import HIGHEST_PORT, Address
from ..game.rules import Error, Refused
from ..words import BadInput, Why

DEFAULT_PORT = 7480

_LOOKUP_S = 3.5

_OPENERS, _CLOSERS = " \"'`‘’“”„«»<(", " \"'`‘’“”«»>).,;!?"  # noqa: RUF001
_COMMAND = re.compile(r"(.*\W)?pivit(\.exe)? (join|doctor) ", re.IGNORECASE)
"""What stands before the address in a line that pivit suggests, or in a copy of a prompt."""
_URL = re.compile(r"[a-z][a-z0-9+.-]*://([^/?#]*)([/?#]\S*)?", re.IGNORECASE)
_SUBNET_SIZE = re.compile(r"(?<=\d)/([12]?\d|3[0-2])$")
_FOUR_NUMBERS = re.compile(r"[.,]".join([r"0*(\d{1,3})"] * 4))
"""A comma too, since that is what many keypads have for a point."""
_ENDS_IN_A_NUMBER = re.compile(r"(^|\.)(\d+|0x[0-9a-f]*)$", re.IGNORECASE)
_PORT = re.compile(r"0*(\d{1,5})")
_NAME = re.compile(r"([\w.-]|[^\x00-\x7f])+")


def split_address(text: str) -> tuple[str, int]:
    """The host and port of `host` or `host:port`, as typed or pasted, or a `BadInput`.

    A host that is made of numbers comes back as a plain IPv4 address, or not at all. The system's
    resolver would take `010` for octal 8, and `10.77.5` for 10.77.0.5, and so dial a stranger.
    """
    quoted = repr(re.split(r"\s--", text)[0])  # Options that were pasted along may hold a password.
    host, colon, port = _bare(text).partition(":")
    if " " in host + port:
        raise BadInput(Why.NOT_AN_ADDRESS(text=quoted))
    if ":" in port or "[" in host:
        raise BadInput(Why.NOT_IPV4(text=quoted))
    if (numbers := _FOUR_NUMBERS.fullmatch(host)) and max(map(int, numbers.groups())) <= 255:
        host = ".".join(str(int(number)) for number in numbers.groups())
    elif not (_NAME.fullmatch(host) and host.isprintable()):
        raise BadInput(Why.NOT_AN_ADDRESS(text=quoted))
    elif _ENDS_IN_A_NUMBER.search(host) or not any(map(str.isalpha, host)):
        raise BadInput(Why.NOT_FOUR_NUMBERS(text=quoted))
    if not colon:
        return host, DEFAULT_PORT
    if (digits := _PORT.fullmatch(port)) and 0 < int(digits[1]) <= HIGHEST_PORT:
        return host, int(digits[1])
    raise BadInput(Why.BAD_PORT(text=quoted, most=HIGHEST_PORT))


def _bare(text: str) -> str:
    """Strip what a keyboard, a chat program or a sentence puts in and around an address."""
    text = unicodedata.normalize("NFKC", text).replace("\N{IDEOGRAPHIC FULL STOP}", ".")
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")  # These are invisible.
    text = _unquoted(" ".join(text.split()))
    if command := _COMMAND.match(text):
        text = _unquoted(text[command.end() :])
    text = url[1] if (url := _URL.fullmatch(text)) else _SUBNET_SIZE.sub("", text.rstrip("/"))
    return re.sub(r" ?([.,:]) ?", r"\1", text).replace(".:", ":")


def _unquoted(text: str) -> str:
    return text.lstrip(_OPENERS).rstrip(_CLOSERS)


def resolve(text: str) -> Address:
    host, port = split_address(text)
    if Address(host, port).is_valid():
        return Address(host, port)
    # With no internet a lookup can hang for half a minute, and it cannot be interrupted.
    found: Future[str | None] = Future()
    threading.Thread(target=lambda: found.set_result(_look_up(host)), daemon=True).start()
    try:
        if ip := found.result(_LOOKUP_S):
            return Address(ip, port)
    except TimeoutError:
        pass
    raise Refused(Error.UNREACHABLE, Why.UNKNOWN_MACHINE(host=host))


def _look_up(host: str) -> str | None:
    try:
        return socket.gethostbyname(host)
    except (OSError, UnicodeError):
        return None
