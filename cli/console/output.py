"""What commands print, in which language, and the statuses that they exit with."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from pivitnet.core.table.player_text import plain
from pivitnet.text import languages
from pivitnet.words import ENGLISH, BadInput, Language, Text, UsageError

if TYPE_CHECKING:
    from pivitnet.core.protocol.entries import Score
    from pivitnet.core.table.value import Tally

SUCCESS, NEGATIVE, BAD_USAGE = 0, 1, 2


class _Reader:
    """Whoever ran the command."""

    language: Language = ENGLISH
    has_named_it = False
    output_encoding: str | None = None
    error_encoding: str | None = None
    """The encoding of standard error, or None if a script may read it, and so gets English."""

    def say(self, text: Text, encoding: str | None) -> str:
        return (languages.spelled_for(self.language, encoding) if encoding else ENGLISH).say(text)


_reader = _Reader()


def choose_language(option: str | None) -> None:
    """Take the language from `--lang`, else PIVIT_LANG, else the system.

    Only `--lang` reaches into a pipe.
    """

    def encoding_of(stream: TextIO | None) -> str | None:
        return (stream.encoding or "utf-8") if stream and (option or stream.isatty()) else None

    _reader.language = languages.of_environment(os.environ) or languages.of_windows() or ENGLISH
    variable = os.environ.get("PIVIT_LANG")
    _reader.has_named_it = bool(option or variable)
    _reader.output_encoding, _reader.error_encoding = map(encoding_of, (sys.stdout, sys.stderr))
    try:
        if option is not None:
            _reader.language = languages.named(option, "--lang")
        elif variable:
            _reader.language = languages.named(variable, "PIVIT_LANG")
    except BadInput as error:
        raise UsageError(error.reason) from None


def own_language() -> Language:
    """The language of whoever ran the command. Guests have their own, and scripts get English."""
    return _reader.language


def change_own_language(language: Language) -> None:
    """Take a language chosen on the screen, so that what is printed afterwards follows too."""
    _reader.language = language


def is_language_named() -> bool:
    """Whether `--lang` or PIVIT_LANG was given. Either wins over a remembered choice."""
    return _reader.has_named_it


def say(text: Text) -> str:
    """Put a text into the language and spelling of standard output."""
    return _reader.say(text, _reader.output_encoding)


def say_as_error(text: Text) -> str:
    """Word a text for standard error, which may be a terminal while standard output is not."""
    return _reader.say(text, _reader.error_encoding)


@contextmanager
def saying_errors() -> Iterator[None]:
    """Give a context in which `say` too words its texts for standard error."""
    usual, _reader.output_encoding = _reader.output_encoding, _reader.error_encoding
    try:
        yield
    finally:
        _reader.output_encoding = usual


def warn(message: Text) -> None:
    print(f"pivit: {plain(say_as_error(message))}", file=sys.stderr, flush=True)


def has_terminal() -> bool:
    attached = sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()
    return bool(attached) and os.environ.get("TERM") != "dumb"


def standing(name: str, tally: "Tally", is_bot: bool) -> dict[str, object]:
    """A player's line of the standings, as scripts get it."""
    best_seconds = None if tally.best_ms is None else tally.best_ms / 1000
    counts = {"wins": tally.wins, "points": tally.points, "rounds": tally.rounds}
    return {
        "name": name,
        **counts,
        "best_seconds": best_seconds,
        **({"bot": True} if is_bot else {}),
    }


def emit_standings(lines: Iterable["Score"]) -> None:
    emit({"type": "standings", "players": [standing(*line[1:]) for line in lines]})


def emit(record: Mapping[str, object]) -> None:
    """Print one JSON object on a line, in ASCII, which no terminal or locale can misread."""
    print(json.dumps(record), flush=True)


def emit_listening(
    address: object, ssh_port: int | None, page: str | None, metrics_port: int | None = None
) -> None:
    ways = {"ssh": ssh_port, "web": page, "metrics": metrics_port}
    ways_in = {name: way for name, way in ways.items() if way}
    emit({"type": "listening", "address": str(address), **ways_in})
