"""`--lang`, which is read before the rest, since it governs what the parser itself says."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pivitnet.text.commands import usage

from ...console.output import say


def take_language(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """The value of the last `--lang`, wherever it stands, and the other words.

    One that has no value is left among them, for argparse to refuse.
    """
    value, others, waiting = None, [], list(argv)
    while waiting and waiting[0] != "--":
        word = waiting.pop(0)
        if word.startswith("--lang="):
            value = word.removeprefix("--lang=")
        elif word == "--lang" and waiting and not waiting[0].startswith("-"):
            value = waiting.pop(0)
        else:
            others.append(word)
    return value, others + waiting


@contextmanager
def translating_argparse() -> Iterator[None]:
    """argparse passes its words through its own `_`, and offers no other way to give it ours."""
    phrases = {phrase.english: phrase for phrase in usage.ARGPARSE}
    namespace = vars(argparse)
    usual = namespace["_"]
    namespace["_"] = lambda text: say(phrases[text]) if text in phrases else usual(text)
    try:
        yield
    finally:
        namespace["_"] = usual
