import asyncio
import sqlite3
import stat
import sys
import time
from contextlib import closing

import pytest

from pivitnet.core.protocol.outbox import Outbox, Record
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import FILE_NAME, Database
from pivitnet.storage.identity import first_counter, identity
from pivitnet.storage.store import Store

from ..core.hosting.refereed import Refereed
from ..support.disks import BACKLOG, block_backlog
from ..support.processes import PATIENCE_S


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def opened(tmp_path, warnings):
    databases = []
    yield (
        lambda folder=tmp_path: databases.append(Database(folder, warnings.append)) or databases[-1]
    )
    for database in databases:
        database.close()


def saved(store):
    table = Refereed("AB").table
    record = Record(table.version.epoch, table)
    store.save(Outbox(records={table.id: record}, shown=table))
    return record


def test_what_is_saved_comes_back_for_its_owner_and_party_alone(opened):
    store = Store(opened(), "ana", "ours")
    record = saved(store)
    store.save_draft("round 1", {(0, 0): "r1"})
    again = Store(opened(), "ana", "ours")
    assert (again.records(), again.last_shown()) == ([record], record.table)
    assert (again.draft("round 1"), again.draft("round 2")) == ({(0, 0): "r1"}, {})
    assert (
        Store(opened(), "ben", "ours").records() == Store(opened(), "ana", "theirs").records() == []
    )


def test_a_table_that_its_player_has_left_is_not_returned_to_whatever_its_record_says(opened):
    store = Store(opened(), "ana", "ours")
    record = saved(store)
    store.save(Outbox(left=record.table.id))
    assert (store.records(), store.last_shown()) == ([record], None)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_store(opened, tmp_path):
    opened()
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600


def test_the_same_name_is_the_same_player_unless_that_player_is_running(opened):
    counter = first_counter()
    with identity(opened(), "ana") as first, identity(opened(), "ana") as second:
        assert first.seed != second.seed
    with identity(opened(), "ana") as later:
        assert (later.seed, first.is_new, later.is_new) == (first.seed, True, False)
    assert first_counter() > counter


def test_a_renamed_player_comes_back_under_either_name_and_holds_both_meanwhile(opened):
    with identity(opened(), "ana") as me:
        seed = me.seed
        for name in "bea", "ana", "cho":
            me.rename(name)
        with identity(opened(), "ana") as one, identity(opened(), "cho") as other:
            assert me.seed == seed not in (one.seed, other.seed)
    for name in "ana", "bea", "cho":
        with identity(opened(), name) as later:
            assert later.seed == seed


def test_taking_the_name_of_another_player_of_the_home_leaves_them_their_key(opened):
    with identity(opened(), "bea") as bea, identity(opened(), "bea") as second:
        theirs = bea.seed, second.seed
    with identity(opened(), "ana") as me:
        seed = me.seed
        me.rename("bea")
        with identity(opened(), "bea") as bea, identity(opened(), "bea") as second:
            assert (me.seed, bea.seed, second.seed) == (seed, *theirs)


def test_without_locks_a_second_process_becomes_another_player_and_the_first_stays(
    opened, tmp_path
):
    (tmp_path / "locks").touch()
    with identity(opened(), "ana") as first, identity(opened(), "ana") as second:
        assert second.seed == first.seed != second.renew()
    with identity(opened(), "ana") as later:
        assert (later.seed, later.renew(), later.is_new) == (first.seed, second.seed, False)


def test_a_new_or_renewed_secret_that_could_not_be_written_is_stored_by_the_next_run(
    opened, tmp_path
):
    def run(is_full, renews=False):
        database = opened()
        database.read(f"PRAGMA query_only = {is_full}")
        with identity(database, "ana") as ana:
            return ana.renew() if renews else ana.seed

    block_backlog(tmp_path)
    first = run(is_full=True)
    assert run(is_full=True) == first
    renewed = run(is_full=True, renews=True)
    assert first != renewed == run(is_full=True) == run(is_full=False)
    assert list((tmp_path / "unsaved").iterdir()) == [tmp_path / BACKLOG]
    assert run(is_full=False) == renewed


def test_an_identity_made_while_the_file_was_damaged_gives_way_to_the_restored_one(tmp_path):
    def run():
        with closing(Database(tmp_path, print)) as database, identity(database, "ana") as ana:
            return ana.seed

    first, sound = run(), (path := tmp_path / FILE_NAME).read_bytes()
    _garbage(path)
    assert first != run() == run()
    path.write_bytes(sound)
    assert run() == first


def test_a_held_lock_is_waited_for_once_and_the_writes_follow_by_themselves(
    opened, tmp_path, monkeypatch, warnings
):
    async def play():
        store = Store(opened(), "ana", "ours")
        with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            saved(store)
            monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("it waited again"))
            record = saved(store)
            assert store.records() == []
        while not store.records():
            await asyncio.sleep(0.01)
        assert (store.records(), warnings) == ([record], [])

    asyncio.run(asyncio.wait_for(play(), PATIENCE_S))


@pytest.mark.parametrize("has_backlog", [False, True])
def test_a_table_held_alone_is_not_resumed_from_a_record_that_is_known_to_be_old(
    opened, tmp_path, has_backlog
):
    if not has_backlog:
        block_backlog(tmp_path)
    table = Refereed("AB").table
    table = table._replace(peers={**table.peers, "B": table.peers["host"]})
    out = Outbox(records={table.id: Record(table.version.epoch, table)})
    for is_full in False, True, False:
        database = opened()
        database.read(f"PRAGMA query_only = {is_full}")
        Store(database, "host", "ours").save(out)
        assert bool(Store(opened(), "host", "ours").records()) == (has_backlog or not is_full)


def _garbage(path):
    path.write_bytes(b"not a database " * 100)


def _half_lost(path):
    Database(path.parent, print).close()
    path.write_bytes(path.read_bytes()[:8_192].ljust(path.stat().st_size, b"\xff"))


def _newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def _foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize("spoil", [_garbage, _half_lost, _newer, _foreign])
def test_a_damaged_or_newer_file_gives_one_warning_and_is_never_overwritten(
    spoil, opened, warnings, tmp_path
):
    spoil(path := tmp_path / FILE_NAME)
    before = path.read_bytes()
    store = Store(opened(), "ana", "ours")
    assert [saved(store)] == store.records()
    assert (len(warnings), path.read_bytes()) == (1, before)


def test_a_home_that_cannot_be_made_gives_one_warning(opened, warnings, tmp_path):
    (tmp_path / "file").touch()
    with identity(opened(tmp_path / "file" / "home"), "ana") as ana:
        assert len(ana.seed) == 32
    assert len(warnings) == 1


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [("max_page_count = 1", "max_page_count = 99999"), ("query_only = 1", "query_only = 0")],
)
def test_a_full_or_read_only_disk_gives_one_warning_and_catches_up_later(
    trouble, cure, opened, warnings
):
    database = opened()
    archive = Archive(database)
    database.read(f"PRAGMA {trouble}")
    for name in "abc":
        archive.settle(name, bytes(9_000))
    assert len(warnings) == 1
    database.read(f"PRAGMA {cure}")
    archive.settle("d", b"d")
    assert [warning.code for warning in warnings[1:]] == ["store_mended"]
    assert Archive(opened()).setting("a") == bytes(9_000)


def test_games_are_said_to_be_unsaved_only_when_they_are_even_after_other_warnings(
    opened, warnings
):
    database = opened()
    store = Store(database, "ana", "ours")
    saved(store)
    database.write({"damage": ("UPDATE records SET body = x'c1'", ())})
    store.records()
    database.read("PRAGMA query_only = 1")
    Archive(database).settle("a", b"a")
    database._backlog._connection.execute("PRAGMA query_only = 1")
    Archive(database).settle("b", b"b")
    codes = [warning.code for warning in warnings]
    assert codes == ["store_unreadable", "store_waits", "store_unwritable"]


def test_one_damaged_row_is_skipped_with_a_warning(opened, warnings):
    database = opened()
    store = Store(database, "ana", "ours")
    saved(store)
    database.write({"damage": ("UPDATE records SET body = x'c1'", ())})
    assert (store.records(), len(warnings)) == ([], 1)
