"""The stores that were recorded from earlier releases."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

from pivitnet.storage.database import FILE_NAME

from .cases import DATA

RELEASES = ("1.0.0", "1.1.0")


def old_store(release, home):
    """Put that release's store in a home, as the release itself would have left it."""
    home.mkdir(exist_ok=True)
    path = shutil.copyfile(DATA / release / FILE_NAME, home / FILE_NAME)
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA journal_mode = WAL")
        for table in "records", "shown":  # A game is resumed only within a day.
            file.execute(f"UPDATE {table} SET saved_s = ?", (int(time.time()),))
    return path


def readings(release):
    """What the release printed for each command, and the `hand` of the player who has a draft."""
    return json.loads((DATA / release / "readings.json").read_text())


def format_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("PRAGMA user_version").fetchone()[0]


def dump(path):
    with closing(sqlite3.connect(path)) as file:
        return list(file.iterdump())
