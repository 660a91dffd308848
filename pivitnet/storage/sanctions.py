"""Whom the operator of this home's headless host has banned or muted."""

from typing import Literal

from ..core.hosting.moderator import Sanction
from .database import Database

Kind = Literal["ban", "mute"]


class StoredSanctions:
    def __init__(self, database: Database, kind: Kind) -> None:
        self._database, self._kind = database, kind

    def read(self) -> list[Sanction]:
        sql = "SELECT name, key FROM sanctions WHERE kind = ?"
        return [Sanction(*row) for row in self._database.read(sql, self._kind)]

    def add(self, sanction: Sanction) -> bool:
        """Store a sanction, and return whether it will outlive the process."""
        sql, row = "INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?)", (self._kind, sanction.key)
        return self._database.write({row: (sql, (*row, sanction.name))})

    def remove(self, sanctions: list[Sanction]) -> bool:
        """Lift sanctions, and return whether that will outlive the process."""
        sql = "DELETE FROM sanctions WHERE kind = ? AND key = ?"
        rows = [(self._kind, sanction.key) for sanction in sanctions]
        return self._database.write({row: (sql, row) for row in rows})
