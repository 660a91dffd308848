"""No trouble with the store changes who a player is, or holds up a table. These are real peers."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from pivitnet.storage.database import FILE_NAME

from ..support.disks import Disk, block_backlog
from ..support.moves import claim, names
from ..support.processes import QUICK, SIGKILL, racing, wait_until


def table(party, others, **options):
    """A race. The last to sit down is ben, who is started with the options."""
    ana = party.peer("ana", "host", *QUICK)
    peers = [ana]
    for name in [*others, "ben"]:
        peers.append(party.peer(name, "join", ana.address, **(options if name == "ben" else {})))
        peers[-1].wait_for()
    return racing(peers)


def stop(peer, how):
    peer.signal(how)
    peer.exit_status()


def assert_returns(party, ana, before, **options):
    ben = party.peer("ben", "join", ana.address, **options)
    state = ben.wait_for()
    assert (state["you"], state["hand"]) == ("ben", before.state["hand"])
    assert claim(ben)["stick"] == 4
    return ben


def assert_warned_once(peer, advice="not being saved"):
    peer.until(lambda: any(advice in line for line in peer.log))
    stop(peer, signal.SIGTERM)
    assert sum("Trouble with" in line for line in peer.log) == 1


def locked(party, home, *statements):
    other = sqlite3.connect(party.folder / home / FILE_NAME, isolation_level=None)
    for statement in statements:
        other.execute(statement)
    return party.enter_context(closing(other))


@pytest.mark.parametrize("how", [signal.SIGTERM, SIGKILL], ids=["stopped", "killed"])
@pytest.mark.parametrize("trouble", [Disk.fill, Disk.make_read_only])
def test_a_restart_on_a_full_or_read_only_disk_keeps_the_seat(party, trouble, how):
    disk = Disk(party, "ben")
    ana, ben = table(party, [], within=disk.within)
    stop(ben, how)
    (disk.folder / f"{FILE_NAME}-shm").unlink(missing_ok=True)
    trouble(disk)
    assert_warned_once(assert_returns(party, ana, ben, within=disk.within))


def test_a_first_run_on_a_full_disk_is_the_same_player_after_a_restart_and_saves_once_it_can(party):
    disk = Disk(party, "ben")
    disk.fill()
    ana, cho, ben = table(party, ["cho"], within=disk.within)
    ben.kill()
    ben = assert_returns(party, ana, ben, within=disk.within)
    claim(ana), cho.ask("give_up")
    ben.wait_for(phase="scored")
    disk.free()
    wait_until(lambda: "ben" in party.run("stats", home="ben", within=disk.within).stdout)
    assert_warned_once(ben)


@pytest.mark.parametrize("was_alone", [False, True])
def test_a_record_that_went_stale_takes_nothing_back(party, was_alone):
    block_backlog(party.folder / "ben")
    ana, ben = table(party, [])
    if was_alone:  # The stale record then says that ben needs nobody's vote.
        stop(ana, signal.SIGTERM)
        ben.wait_for(host="ben")
    other = locked(party, "ben", "BEGIN IMMEDIATE")
    if was_alone:
        ana = party.peer("ana", "host", "--players", 2)
        assert ana.ask("ready")["ok"]
        ben.wait_for(lambda state: names(state) == ["ana", "ben"])
    assert ben.ask("trade", tile=ben.state["hand"][0])["ok"]
    ana.wait_for(lambda _: ana.player("ben")["tokens"] == 1)
    ben.kill()
    other.close()
    back = party.peer("ben", "join", ana.address)
    assert back.ask("say", text="back")["ok"]
    ana.until(lambda: ana.of_type("chat"))
    assert (back.state["hand"], ana.player("ben")["tokens"]) == (ben.state["hand"], 1)


def test_a_restart_while_another_program_has_the_file_to_itself_keeps_the_seat(party):
    ana, ben = table(party, [])
    ben.kill()
    locked(party, "ben", "PRAGMA locking_mode = EXCLUSIVE", "BEGIN EXCLUSIVE")
    assert_warned_once(assert_returns(party, ana, ben), "Games are kept")


def test_a_table_plays_through_a_held_lock_and_what_it_scored_is_saved_afterwards(party):
    ana, ben = party.table("ana ben", "--last-minute", 0)
    other = locked(party, "ana", "BEGIN IMMEDIATE")
    assert claim(ben)["ok"]
    ana.wait_for(phase="scored")
    assert other.execute("SELECT count(*) FROM rounds").fetchone() == (0,)
    other.execute("ROLLBACK")
    wait_until(lambda: other.execute("SELECT count(*) FROM rounds").fetchone() == (1,))


@pytest.mark.parametrize("how", [signal.SIGTERM, SIGKILL], ids=["stopped", "killed"])
def test_a_round_that_is_scored_under_a_lock_outlives_the_program(party, how):
    ana, ben = party.table("ana ben", "--last-minute", 0)
    other = locked(party, "ana", "BEGIN IMMEDIATE")
    assert claim(ben)["ok"]
    ana.wait_for(phase="scored")
    stop(ana, how)
    other.execute("ROLLBACK")
    assert "ben" in party.run("stats", home="ana").stdout


def test_without_locks_two_processes_in_one_home_are_two_players_and_the_first_returns(party):
    (party.folder / "ben").mkdir()
    (party.folder / "ben" / "locks").touch()
    ana, ben = table(party, [])
    assert party.peer("ben", "join", ana.address).name == "ben-2"
    ben.kill()
    assert_returns(party, ana, ben)


@pytest.mark.skipif(not shutil.which("ssh-keyscan"), reason="OpenSSH is not installed")
@pytest.mark.parametrize("is_full_at_first", [False, True])
def test_a_restart_on_a_full_disk_keeps_the_ssh_host_key(party, is_full_at_first):
    def host_key():
        hub = party.headless("--ssh", 0, within=disk.within)
        port = hub.until(lambda: hub.of_type("listening"))[0]["ssh"]
        scan = ["ssh-keyscan", "-T", "30", "-t", "ed25519", "-p", str(port), "127.0.0.1"]
        key = subprocess.check_output(scan, text=True).split()[-1]
        stop(hub, signal.SIGTERM)
        return key

    disk = Disk(party, "hub")
    if is_full_at_first:
        disk.fill()
    first = host_key()
    disk.fill()
    assert host_key() == first
    disk.free()
    assert host_key() == first


@pytest.mark.skipif(sys.platform != "linux", reason="it takes a user namespace")
def test_a_user_with_no_home_and_no_passwd_entry_plays_unsaved_with_one_warning(party):
    stranger = ["unshare", "--map-user=54321"]
    if not shutil.which("unshare") or subprocess.run([*stranger, "true"], check=False).returncode:
        pytest.skip("user namespaces cannot be made here")
    unset = dict.fromkeys(("PIVIT_HOME", "HOME", "XDG_DATA_HOME", "USER", "LOGNAME"))
    _, ben = table(party, [], within=stranger, **unset)
    assert claim(ben)["stick"] == 4
    stop(ben, signal.SIGTERM)
    assert ["set PIVIT_HOME" in line for line in ben.log] == [True]
    ran = party.run("stats", within=stranger, **unset)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)


def test_a_home_that_never_had_a_store_is_not_told_to_back_it_up(party):
    (party.folder / "ana").touch()
    peer = party.peer("ana", "host")
    (warning,) = peer.until(lambda: [line for line in peer.log if "not being saved" in line])
    assert ("set PIVIT_HOME" in warning, "pivit backup" in warning) == (True, False)
