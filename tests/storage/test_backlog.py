"""Writes that wait for the store are kept however a program ends, if the disk has room."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from pivitnet.storage import database as database_module
from pivitnet.storage.archive import Archive
from pivitnet.storage.backlog import Backlog
from pivitnet.storage.backup import back_up
from pivitnet.storage.database import FILE_NAME, Database
from pivitnet.storage.preferences import StoredPreferences

from ..support.disks import BACKLOG
from ..support.old_stores import old_store
from ..support.processes import PATIENCE_S


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "_CLOSE_WAIT_MS", 0)
    return tmp_path / "home"


@contextmanager
def locked(home):
    Database(home, pytest.fail).close()
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def open_in_an_old_release(home):
    with closing(sqlite3.connect(old_store("1.1.0", home))) as other:
        other.execute("SELECT 1 FROM rounds").fetchall()
        yield


def play(home, time_ms, language):
    with closing(Database(home, print)) as database:
        Archive(database).add_time("zoe", False, time_ms)
        StoredPreferences(database).save("language", language)


def waiting(home):
    return len(Backlog(home).oldest())


def seen(home, warn=pytest.fail, **options):
    with closing(Database(home, warn, **options)) as database:
        language = StoredPreferences(database).read()["language"]
        return Archive(database).best_times_ms("zoe", False, 9), language


@pytest.mark.parametrize("trouble", [locked, open_in_an_old_release])
def test_what_each_run_left_is_read_at_once_and_stored_in_order_by_the_next(home, trouble):
    with trouble(home):
        play(home, 1, "en")
        play(home, 2, "es")
        assert seen(home) == seen(home, create=False) == ([1, 2], "es")
    assert (seen(home, create=False), waiting(home)) == (([1, 2], "es"), 3)
    assert (seen(home), waiting(home)) == (([1, 2], "es"), 0)
    assert seen(home, create=False) == ([1, 2], "es")


@pytest.mark.parametrize("trouble", [locked, open_in_an_old_release])
def test_a_backup_holds_what_was_left(home, tmp_path, trouble):
    with trouble(home):
        play(home, 1, "es")
        back_up(home, tmp_path / FILE_NAME)
    assert (seen(tmp_path), waiting(home)) == (([1], "es"), 2)


def test_writes_that_outlive_their_storing_are_not_stored_again(home, tmp_path):
    with locked(home):
        play(home, 1, "en")
    kept = shutil.copy(home / BACKLOG, tmp_path)
    play(home, 2, "es")
    shutil.copy(kept, home / BACKLOG)
    assert (seen(home), waiting(home)) == (([1, 2], "es"), 0)


def test_a_write_is_on_disk_when_it_returns_and_is_stored_once_by_whoever_comes_first(home):
    with closing(Database(home, print)) as running:
        with locked(home):
            Archive(running).add_time("zoe", False, 1)
            StoredPreferences(running).save("language", "es")
            assert seen(home, create=False) == ([1], "es")
        play(home, 2, "en")
        Archive(running).add_time("zoe", False, 3)
        assert not running.is_behind
    assert (seen(home), waiting(home)) == (([1, 2, 3], "en"), 0)


def test_a_value_that_is_written_again_and_again_waits_once(home):
    with locked(home), closing(Database(home, print)) as database:
        for language in "en", "es", "en", "es":
            StoredPreferences(database).save("language", language)
        assert waiting(home) == 1
    assert seen(home) == ([], "es")


def test_more_writes_than_memory_keeps_are_all_stored_with_play_in_between(home):
    total = database_module._MOST_UNWRITTEN + 1

    async def play_on(database):
        with locked(home):
            for time_ms in range(total):
                Archive(database).add_time("zoe", False, time_ms)
        counts = set()
        while database.is_behind:
            await asyncio.sleep(0.001)
            counts |= {count for (count,) in database.read("SELECT count(*) FROM practice")}
        return counts

    with closing(Database(home, print)) as database:
        counts = asyncio.run(asyncio.wait_for(play_on(database), PATIENCE_S))
    assert (max(counts), waiting(home)) == (total, 0)
    assert counts - {0, total}


def test_a_backlog_that_cannot_be_emptied_is_still_stored_once(home):
    total = database_module._MOST_AT_ONCE + 1
    sql = "INSERT INTO practice VALUES ('zoe', 0, 0, ?)"
    with locked(home), closing(Database(home, print)) as database:
        assert database.write({n: (sql, (n,)) for n in range(total)})
    with closing(sqlite3.connect(home / BACKLOG, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            with closing(Database(home, pytest.fail)) as database:
                assert database.read("SELECT count(*) FROM practice") == [(total,)]


def test_a_damaged_backlog_is_named_and_a_new_one_takes_its_place(home):
    with locked(home):
        play(home, 1, "en")
    assert seen(home) == ([1], "en")
    file, warnings = home / BACKLOG, []
    file.write_bytes(b"not a database " * 100)
    Database(home, warnings.append).close()
    assert [f"{file} is damaged" in str(warning) for warning in warnings] == [True]
    file.unlink()
    with locked(home):
        play(home, 2, "es")
    assert seen(home) == ([1, 2], "es")
