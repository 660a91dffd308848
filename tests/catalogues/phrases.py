"""Finds every `Phrase` in the source.

Babel's own extractor cannot do it: it reads arguments by position, and a context is a keyword.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from pivitnet.words import Phrase

ROOT = Path(__file__).parents[2]


class NotALiteral(Exception):
    """A phrase whose words are only known when the program runs, so no catalogue can hold it."""


def in_the_project() -> Iterator[tuple[str, Phrase]]:
    """Each with its file, in the same order on any system."""
    paths = (path for package in ("cli", "pivitnet") for path in (ROOT / package).rglob("*.py"))
    for name in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        for phrase in in_source((ROOT / name).read_text(encoding="utf-8"), name):
            yield name, phrase


def in_source(source: str, name: str) -> Iterator[Phrase]:
    nodes = list(ast.walk(ast.parse(source)))
    for node in nodes:
        if isinstance(node, ast.alias) and node.name == "Phrase" and node.asname:
            raise NotALiteral(f"{name}:{node.lineno}: import Phrase by its own name")
    calls = [node for node in nodes if isinstance(node, ast.Call) and _is_phrase(node.func)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        try:
            keywords = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
            phrase = Phrase(*map(ast.literal_eval, call.args), **keywords)
        except ValueError:
            raise NotALiteral(f"{name}:{call.lineno}: give Phrase plain strings") from None
        yield phrase
        if phrase.touch:
            yield phrase.by_touch


def _is_phrase(node: ast.expr) -> bool:
    return getattr(node, "id", getattr(node, "attr", None)) == "Phrase"
