"""What each player is called for the whole evening: their name, with a suffix if it was taken."""

from ..protocol.entries import Named
from ..table.links import Key
from ..table.player_text import likeness, unique
from ..table.seats import OPERATOR


class Labels:
    """Follows from a set of `Named` entries, whatever the order in which they came.

    A label stays its player's after they have left or taken another name, so it never comes to
    mean somebody else. Only namesakes who first sit down where they cannot hear each other are
    given one label, and then one of them gets another.
    """

    def __init__(self) -> None:
        self._entries: list[Named] = []
        self._applied = 0
        self._labels: dict[tuple[Key, str], str] = {}
        self._latest: dict[Key, str] = {}
        self._looks = {likeness(OPERATOR)}

    @property
    def latest(self) -> dict[Key, str]:
        """Each player's label for the name that they chose last."""
        self._apply()
        return self._latest

    def of(self, key: Key, name: str) -> str | None:
        self._apply()
        return self._labels.get((key, name))

    def next_entry(self, key: Key, name: str) -> Named:
        self._apply()
        return Named(self._entries[-1].order + 1 if self._entries else 0, key, name)

    def add(self, entry: Named) -> None:
        if self._entries and entry < self._entries[-1]:
            self._applied, self._labels, self._latest = 0, {}, {}
            self._looks = {likeness(OPERATOR)}
        self._entries.append(entry)

    def _apply(self) -> None:
        if not self._applied:
            self._entries.sort()
        for entry in self._entries[self._applied :]:
            key, name = entry.key, entry.name
            if (key, name) not in self._labels:
                label = unique(name, self._looks) if likeness(name) in self._looks else name
                self._labels[key, name] = label
                self._looks.add(likeness(label))
            self._latest[key] = self._labels[key, name]
        self._applied = len(self._entries)
