"""The tables of the store, and whether a file is one that this release may use."""

import sqlite3
from collections.abc import Sequence

from ..words import ReasonError, Why

FORMAT = 2

_TABLES = (
    "CREATE TABLE identities (name TEXT, slot INTEGER, secret BLOB NOT NULL,"
    " PRIMARY KEY (name, slot))",
    "CREATE TABLE records (owner TEXT, table_id TEXT, party TEXT NOT NULL,"
    " saved_s INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (owner, table_id))",
    "CREATE TABLE shown (owner TEXT, party TEXT, saved_s INTEGER NOT NULL, body BLOB NOT NULL,"
    " PRIMARY KEY (owner, party))",
    "CREATE TABLE drafts (owner TEXT PRIMARY KEY, round_id TEXT NOT NULL, body BLOB NOT NULL)",
    "CREATE TABLE rounds (game_id TEXT, number INTEGER, saved_s INTEGER NOT NULL,"
    " body BLOB NOT NULL, PRIMARY KEY (game_id, number))",
    "CREATE TABLE practice (name TEXT NOT NULL, young INTEGER NOT NULL,"
    " saved_s INTEGER NOT NULL, time_ms INTEGER NOT NULL)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE sittings (owner TEXT, origin TEXT, first_deal INTEGER,"
    " body BLOB NOT NULL, PRIMARY KEY (owner, origin, first_deal))",
    "CREATE TABLE evenings (party TEXT, id TEXT, played_at_ms INTEGER, PRIMARY KEY (party, id))",
    "CREATE TABLE entries (party TEXT, evening TEXT, id TEXT, at_ms INTEGER NOT NULL,"
    " body BLOB NOT NULL, PRIMARY KEY (party, evening, id))",
    "CREATE TABLE sanctions (kind TEXT, key TEXT, name TEXT NOT NULL, PRIMARY KEY (kind, key))",
)


class Unusable(ReasonError):
    """The file opens, but must be left alone."""


def check_format(connection: sqlite3.Connection) -> int:
    """The file's format, which is 0 if it is empty."""
    version, tables = connection.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > FORMAT:
        raise Unusable(Why.STORE_IS_NEWER(theirs=version, ours=FORMAT))
    if version < 1 and tables:
        raise Unusable(Why.STORE_IS_FOREIGN())
    return int(version)


def check_pages(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Unusable(Why.STORE_DAMAGED())


def create_tables(connection: sqlite3.Connection, tables: Sequence[str] = _TABLES) -> None:
    """Give an empty database its tables. It takes no lock on any other."""
    if not check_format(connection):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if not check_format(connection):  # Another process may have been quicker.
                for statement in tables:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {FORMAT}")
