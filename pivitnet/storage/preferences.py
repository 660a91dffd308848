"""What a home remembers of its people: their names, and what they chose on the screen."""

from .database import Database


class StoredPreferences:
    """Short texts, in the table of settings. `owner` is a guest, or empty for the home's own."""

    def __init__(self, database: Database, owner: str = "") -> None:
        self._database, self._prefix = database, f"preference {owner}:"

    def read(self) -> dict[str, str]:
        sql = "SELECT name, value FROM settings WHERE name BETWEEN ? AND ?"
        return {
            name.removeprefix(self._prefix): bytes(value).decode(errors="replace")
            for name, value in self._database.read(sql, f"{self._prefix}a", f"{self._prefix}~")
        }

    def save(self, name: str, value: str) -> None:
        """Store a preference, whose name is a word in lower case."""
        row = self._prefix + name, value.encode()
        self._database.write({row[0]: ("INSERT OR REPLACE INTO settings VALUES (?, ?)", row)})


def has_an_identity(database: Database) -> bool:
    return bool(database.read("SELECT 1 FROM identities LIMIT 1"))
