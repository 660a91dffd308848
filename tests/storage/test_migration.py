"""A store of format 1 becomes one of format 2, and nothing that goes wrong loses any of it."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest

from pivitnet.core.protocol.outbox import Record
from pivitnet.core.table.value import Table
from pivitnet.storage import migration
from pivitnet.storage.archive import Archive
from pivitnet.storage.backup import back_up
from pivitnet.storage.database import FILE_NAME, Database
from pivitnet.storage.migration import COPY_NAME
from pivitnet.storage.schema import FORMAT
from pivitnet.words import Why

from ..support.old_stores import RELEASES, dump, format_of, old_store

STORED_TABLES = {"records": Record, "shown": Table, "rounds": Table}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def path(home):
    return old_store("1.1.0", home)


def upgrade(home):
    Database(home, pytest.fail).close()


def values_in(database):
    return {
        table: database.read_values(shape, f"SELECT body FROM {table} ORDER BY rowid")
        for table, shape in STORED_TABLES.items()
    }


def values_at(home):
    with closing(Database(home, pytest.fail, create=False)) as database:
        return values_in(database)


def rows(path, sql):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(sql).fetchall()


@pytest.mark.parametrize("release", RELEASES)
def test_a_migrated_store_has_the_tables_of_a_new_one(release, home, tmp_path):
    path = old_store(release, home)
    upgrade(home), upgrade(tmp_path / "new")
    sql = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    assert rows(path, sql) == rows(tmp_path / "new" / FILE_NAME, sql)
    assert format_of(path) == FORMAT


@pytest.mark.parametrize("release", RELEASES)
def test_every_stored_table_can_still_be_read(release, home):
    path = old_store(release, home)
    counts = {table: len(rows(path, f"SELECT 1 FROM {table}")) for table in STORED_TABLES}
    upgrade(home)
    assert {table: len(values) for table, values in values_at(home).items()} == counts
    assert all(counts.values())


def test_keys_settings_times_sanctions_drafts_and_sittings_stay_as_they_were(home, path):
    tables = "settings", "practice", "sanctions", "drafts", "sittings"
    queries = ["SELECT name, slot, secret FROM identities", *(f"SELECT * FROM {t}" for t in tables)]
    before = [rows(path, sql) for sql in queries]
    upgrade(home)
    assert [rows(path, sql) for sql in queries] == before
    assert all(before)


def test_a_table_keeps_its_pause_reservation_moderation_and_refusals(home, path):
    upgrade(home)
    tables = [record.table for record in values_at(home)["records"]]
    club = next(table for table in tables if table.pace.paused)
    dan = club.seats[0]
    assert (club.pace.paused_by, club.moderation.muted) == ("dan", (dan.key,))
    assert [outcome.why for outcome in club.moderation.removed.values()] == [Why.BANNED()]
    assert (dan.outcome.error, dan.outcome.message) == ("not_now", str(Why.MUTED()))
    assert club.seats[1].outcome.stick == 2
    assert {len(table.reserved.keys) for table in tables if table.reserved} == {2}


def test_a_private_copy_of_the_old_store_is_kept_and_never_touched_again(home, path):
    before = dump(path)
    upgrade(home)
    with closing(Database(home, pytest.fail)) as database:
        Archive(database).add_time("ana", False, 1)
    copy = home / COPY_NAME
    assert sorted(home.iterdir()) == [copy, path]
    assert (format_of(copy), dump(copy)) == (1, before)
    assert os.name == "nt" or stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_other_processes_can_use_the_store_as_soon_as_it_is_migrated(home, path):
    with closing(Database(home, pytest.fail)), closing(Database(home, pytest.fail)) as second:
        Archive(second).add_time("zoe", False, 1)
        assert rows(path, "SELECT time_ms FROM practice WHERE name = 'zoe'") == [(1,)]


@pytest.mark.parametrize("release", RELEASES)
def test_reading_and_backing_up_leave_an_old_store_old(release, home, tmp_path):
    path = old_store(release, home)
    before = dump(path)
    read = values_at(home)
    back_up(home, backup := tmp_path / "backup")
    assert [(format_of(file), dump(file)) for file in (path, backup)] == [(1, before)] * 2
    assert list(home.iterdir()) == [path]
    upgrade(home)
    assert values_at(home) == read


@pytest.mark.slow
def test_a_migration_that_is_killed_before_any_of_its_statements_loses_nothing(
    home, path, tmp_path, monkeypatch
):
    """A killed process leaves the files as they are, so they are copied at each statement."""
    old, expected, remains, connect = dump(path), values_at(home), [], sqlite3.connect

    def keep_remains(_):
        remains.append(tmp_path / f"killed-{len(remains)}")
        # Wine 8 lacks the call by which Python's default copies a file on Windows.
        shutil.copytree(home, remains[-1], False, shutil.ignore_patterns("*-shm"), shutil.copyfile)

    def connect_and_watch(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA cache_size = 1")  # Pages reach the disk before the commit.
        connection.set_trace_callback(keep_remains)
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_and_watch)
        upgrade(home)
    states = set()
    for folder in remains:
        has_part = any(folder.glob(".*.part"))
        states.add((has_part, (folder / COPY_NAME).exists(), format_of(folder / FILE_NAME)))
        upgrade(folder)
        assert (values_at(folder), dump(folder / COPY_NAME)) == (expected, old)
        assert sorted(file.name for file in folder.iterdir()) == [COPY_NAME, FILE_NAME]
    assert states == {(False, False, 1), (True, False, 1), (False, True, 1), (False, True, FORMAT)}


def test_a_disk_that_fills_in_mid_migration_leaves_the_old_store_until_there_is_room(
    home, path, monkeypatch
):
    def fill_the_disk(connection):
        if connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):  # Not in memory.
            connection.execute("PRAGMA max_page_count = 1")
            connection.execute("INSERT INTO settings VALUES ('filler', zeroblob(999999))")

    before, expected, warnings = dump(path), values_at(home), []
    with monkeypatch.context() as patch:
        patch.setattr(migration, "_STEPS", (*migration._STEPS, fill_the_disk))
        database = Database(home, warnings.append)
    with closing(database):
        assert (values_in(database), dump(path)) == (expected, before)
        Archive(database).add_time("zoe", False, 1)
    assert (format_of(path), values_at(home)) == (FORMAT, expected)
    full, mended = warnings
    assert "disk is full" in str(full)
    assert mended.code == "store_mended"


def test_a_migration_that_would_not_fit_is_not_begun_and_says_what_it_takes(
    home, path, monkeypatch
):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=path.stat().st_size))
    expected, warnings = values_at(home), []
    with closing(Database(home, warnings.append)) as database:
        assert values_in(database) == expected
    assert (format_of(path), set(home.iterdir())) == (1, {path, home / "unsaved"})
    assert ["upgrade it, which takes 1 MB" in str(warning) for warning in warnings] == [True]


def test_a_store_waits_for_whoever_has_it_open_and_then_holds_what_both_wrote(home, path):
    count = "SELECT count(*) FROM rounds"
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        ((before,),) = old.execute(count)
        database = Database(home, pytest.fail)
        Archive(database).add_time("zoe", False, 1)
        old.execute("INSERT INTO rounds SELECT 'later', 1, saved_s, body FROM rounds LIMIT 1")
        assert (format_of(path), len(values_in(database)["rounds"])) == (1, before)
    database.close()
    assert (format_of(path), len(values_at(home)["rounds"])) == (FORMAT, before + 1)
    assert rows(path, "SELECT time_ms FROM practice WHERE name = 'zoe'") == [(1,)]
    assert rows(home / COPY_NAME, count) == [(before + 1,)]


def test_a_process_that_starts_in_the_middle_of_anothers_migration_reads_and_writes_all(
    home, path, monkeypatch
):
    expected, second = values_at(home), []

    def start_another(_):
        monkeypatch.undo()
        second.append(Database(home, pytest.fail))
        Archive(second[0]).add_time("zoe", False, 1)
        assert values_in(second[0]) == expected

    monkeypatch.setattr(migration, "_STEPS", (*migration._STEPS, start_another))
    upgrade(home)
    second[0].close()
    assert (values_at(home), format_of(home / COPY_NAME)) == (expected, 1)
    assert rows(path, "SELECT time_ms FROM practice WHERE name = 'zoe'") == [(1,)]


@pytest.mark.parametrize("damage", ["x'c1'", "x'90'", "x'07'", "'text'", "substr(body, 1, 99)"])
def test_a_damaged_row_does_not_keep_the_others_from_being_migrated(home, path, damage):
    expected, warnings = values_at(home)["rounds"][1:], []
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(f"UPDATE rounds SET body = {damage} WHERE rowid = 1")
    with closing(Database(home, warnings.append)) as database:
        assert values_in(database)["rounds"] == expected
    assert (format_of(path), len(warnings)) == (FORMAT, 1)
