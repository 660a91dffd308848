"""A program that ends while its store cannot be written loses nothing, if the disk has room."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from pivitnet.storage import database as database_module
from pivitnet.storage.archive import Archive
from pivitnet.storage.backup import back_up
from pivitnet.storage.database import FILE_NAME, Database
from pivitnet.storage.leftovers import left_in
from pivitnet.storage.preferences import StoredPreferences

from ..support.old_stores import old_store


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
    assert (seen(home, create=False), len(left_in(home))) == (([1, 2], "es"), 2)
    assert (seen(home), left_in(home)) == (([1, 2], "es"), [])
    assert seen(home, create=False) == ([1, 2], "es")


@pytest.mark.parametrize("trouble", [locked, open_in_an_old_release])
def test_a_backup_holds_what_was_left(home, tmp_path, trouble):
    with trouble(home):
        play(home, 1, "es")
        back_up(home, tmp_path / FILE_NAME)
    assert (seen(tmp_path), len(left_in(home))) == (([1], "es"), 1)


def test_a_file_that_outlives_its_storing_is_not_stored_again(home, tmp_path):
    with locked(home):
        play(home, 1, "en")
    (file,) = left_in(home)
    kept = shutil.copy(file, tmp_path)
    play(home, 2, "es")
    shutil.copy(kept, file)
    assert (seen(home), left_in(home)) == (([1, 2], "es"), [])


def test_a_damaged_file_is_named_and_the_store_is_whole_without_it(home):
    play(home, 1, "en")
    with locked(home):
        play(home, 2, "es")
    (file,), warnings = left_in(home), []
    file.write_bytes(file.read_bytes()[:-1])
    Database(home, warnings.append).close()
    assert [f"{file} is damaged" in str(warning) for warning in warnings] == [True]
    file.unlink()
    assert seen(home) == ([1], "en")
