import json
import os
import shutil
import stat

import pytest

import pivitnet
from pivitnet.storage.database import FILE_NAME

from ...support.cases import DATA
from ...support.disks import Disk
from ...support.moves import claim
from ...support.processes import PATIENCE_S, SIGCONT, SIGSTOP, wait_until
from .test_errors import assert_fails


@pytest.fixture
def store(party):
    (party.folder / "home").mkdir()
    return shutil.copy(DATA / "1.0.0" / FILE_NAME, party.folder / "home" / FILE_NAME)


def test_a_backup_of_a_running_peer_is_one_private_file_that_is_a_home(party):
    ana, ben = party.table("ana ben", "--last-minute", 0)
    claim(ben)
    ben.wait_for(phase="scored")
    (copy := party.folder / "restored" / FILE_NAME).parent.mkdir()
    for _ in range(2):  # The second replaces the first.
        ran = party.run("backup", copy, "--json", home="ben")
    assert json.loads(ran.stdout) == {"file": str(copy), "bytes": copy.stat().st_size}
    assert list(copy.parent.iterdir()) == [copy]
    assert os.name == "nt" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert party.run("stats", home="restored").stdout == party.run("stats", home="ben").stdout
    ben.kill()
    back = party.start("join", ana.address, "--json", "--name", "ben", "--port", 0, home="restored")
    assert (back.ask("ready")["ok"], back.name, back.player("ben")["total"]) == (True, "ben", 6)


def test_a_hosts_backup_that_is_started_beside_it_gives_way_until_the_host_has_gone(party):
    def start_the_copy():
        return party.start("host", "--headless", "--json", "--port", 0, home="restored")

    def tables_at(host):
        ran = party.run("tables", host.address, "--json")
        return [(t["table"], t["address"]) for t in map(json.loads, ran.stdout.splitlines())]

    hub = party.headless("--table", "otter")
    with pivitnet.Client(hub.address, "ana", timeout=PATIENCE_S):
        (party.folder / "restored").mkdir()
        party.run("backup", party.folder / "restored" / FILE_NAME, home="hub")
        copy = start_the_copy()
        copy.until(lambda: any("this one is a new host" in line for line in copy.log))
        assert tables_at(copy) == [("otter", hub.address)]
        hub.kill(), copy.kill()
        copy = start_the_copy()
        assert tables_at(copy) == [("otter", copy.address)]


def test_a_backup_that_could_not_hear_its_host_at_first_stops_when_they_meet(party):
    hub = party.headless()
    assert hub.address
    (party.folder / "restored").mkdir()
    party.run("backup", party.folder / "restored" / FILE_NAME, home="hub")
    hub.signal(SIGSTOP)
    copy = party.start("host", "--headless", "--json", "--port", 0, home="restored")
    assert copy.address
    hub.signal(SIGCONT)
    wait_until(lambda: hub.process.poll() or copy.process.poll())
    stopped, other = (hub, copy) if hub.process.poll() else (copy, hub)
    assert stopped.exit_status() == 1
    assert "so this one has stopped" in "".join(stopped.log)
    assert party.peer("ana", "join", other.address).wait_for()


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("home", "a folder or a device"),
        (f"home/{FILE_NAME}", "the store itself"),
        (f"home/{FILE_NAME}-wal", "the store itself"),
        ("nowhere/copy", "No such file"),
        ("notes.txt", "not an earlier backup"),
        ("busy.sqlite", "in use"),
    ],
)
def test_a_target_that_cannot_be_used_is_left_as_it_was(party, store, target, cause):
    def files():
        return {path: path.read_bytes() for path in party.folder.glob("*.*")}

    for name in "notes.txt", "busy.sqlite-wal":
        (party.folder / name).write_text("precious")
    before = files()
    assert_fails(party.run("backup", party.folder / target), 2, cause)
    assert files() == before


def test_the_store_of_another_home_is_not_replaced(party, store):
    ben = party.peer("ben", "host")
    ben.wait_for(), ben.send("leave"), ben.exit_status()
    target = party.folder / "ben" / FILE_NAME
    before = target.read_bytes()
    assert_fails(party.run("backup", target), 2, "the store of another home")
    assert target.read_bytes() == before


def test_a_folder_that_does_not_exist_yet_is_not_taken_for_a_file(party, store):
    assert_fails(party.run("backup", f"{party.folder}/new/"), 2, "name a file")
    assert not (party.folder / "new").exists()


def test_a_missing_or_damaged_store_is_not_copied(party, store):
    copy = party.folder / "copy"
    assert_fails(party.run("backup", copy, home="empty"), 2, "nothing to back up")
    store.write_text("rubbish" * 100)
    assert_fails(party.run("backup", copy), 2, "not a database")
    assert not copy.exists()


def test_a_full_disk_keeps_its_earlier_backup_and_can_itself_be_backed_up(party, store):
    disk, copy = Disk(party, "usb"), party.folder / "usb" / FILE_NAME
    assert party.run("backup", copy, within=disk.within).returncode == 0
    disk.fill()
    assert_fails(party.run("backup", copy, within=disk.within), 2, "full")
    assert sorted(path.name for path in disk.folder.iterdir()) == ["filler", FILE_NAME]
    (party.folder / "rescued").mkdir()
    party.run("backup", party.folder / "rescued" / FILE_NAME, home="usb", within=disk.within)
    assert party.run("replay", home="rescued").stdout == party.run("replay").stdout != ""
