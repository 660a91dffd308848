"""Whom an operator has banned or muted."""

from collections.abc import Iterable
from typing import NamedTuple

from ..table.links import Key
from ..table.text import are_alike_in_any_case


class Sanction(NamedTuple):
    """It holds both, since a player can change a name, and a program has a new key at each run."""

    name: str
    key: Key


class Sanctions:
    """All of one kind. A name stands for its look-alikes too, in any case."""

    def __init__(self, stored: Iterable[Sanction] = ()) -> None:
        self._names: dict[Key, str] = {key: name for name, key in stored}

    def __contains__(self, key: Key) -> bool:
        return key in self._names

    def all(self) -> list[Sanction]:
        return sorted(Sanction(name, key) for key, name in self._names.items())

    def named(self, name: str) -> list[Sanction]:
        names = self._names.items()
        return [Sanction(own, key) for key, own in names if are_alike_in_any_case(own, name)]

    def add(self, sanction: Sanction) -> None:
        self._names[sanction.key] = sanction.name

    def lift(self, sanctions: Iterable[Sanction]) -> None:
        for sanction in sanctions:
            del self._names[sanction.key]
