"""Each verb of `pivit admin`, on a running host."""

import json
import os
import signal
import stat
import time
from pathlib import Path

import pytest

from pivitnet import Client, Refused
from pivitnet.operating import mailbox

from ..support.moves import claim, names
from ..support.processes import ON_WINDOWS, SIGCONT, SIGSTOP, racing, wait_until
from .hosts import Host, farewell_of

BANNED = "The host's operator has banned you."


def test_status_say_mute_unmute_kick_and_close(party):
    host = Host(party)
    assert host.admin("status")[1].endswith("Nobody is playing.")
    ana, ben, cho = host.seat("ana ben cho")
    ran = party.run("admin", "--json", "status", home="hub")
    listed = party.run("tables", host.address, "--json").stdout
    assert json.loads(ran.stdout)["tables"] == [json.loads(listed)]

    assert host.admin("say", "we close\nat", "ten") == (0, "Announced at 1 table.")
    (said,) = ben.until(lambda: ben.of_type("chat"))
    assert (said["text"], said["operator"]) == ("we close at ten", True)

    assert host.admin("mute", "BEN") == (0, "ben is muted.")
    assert "has muted you" in ben.ask("say", text="spam")["message"]
    assert [line.split() for line in host.admin("status")[1].splitlines()[2:]] == [
        ["table", "phase", "player", "address"],
        ["otter", "lobby", "ana", "127.0.0.1"],
        ["otter", "lobby", "ben", "127.0.0.1", "muted"],
        ["otter", "lobby", "cho", "127.0.0.1"],
        ["Muted:", "ben"],
    ]
    assert host.admin("unmute", "ben") == (0, "ben can chat again.")
    assert ben.ask("say", text="sorry")["ok"]

    racing([ana, ben, cho])
    assert host.admin("kick", "cho") == (0, "cho is removed from table otter.")
    assert farewell_of(cho) == "The host's operator has removed you from table otter."
    assert claim(ana)["stick"]
    assert names(ana.state) == ["ana", "ben"]
    assert host.logs("admin", verb="kick", argument="cho")["table"] == "otter"

    assert host.admin("close", "otter") == (0, "Table otter is closed.")
    assert {*map(farewell_of, (ana, ben))} == {"The host's operator has closed table otter."}
    assert host.status()["tables"] == []
    assert len(host.process.lines) == 1


def test_a_ban_and_a_mute_outlast_a_crash_and_so_does_lifting_them(party):
    host = Host(party)
    (ben,) = host.seat("ben")
    with Client(host.address, name="mia"):
        assert host.admin("mute", "mia")[0] == 0
    assert host.admin("ban", "ben") == (0, "ben is banned.")
    assert farewell_of(ben) == BANNED

    host.process.kill()
    host = Host(party)
    assert [farewell_of(host.join("ben")) for _ in range(2)] == [BANNED, BANNED]
    assert host.logs("turned_away", name="ben")["address"] == "127.0.0.1"
    with Client(host.address, name="mia") as mia, pytest.raises(Refused, match="muted"):
        mia.say("hello")
    assert host.admin("unban", "ben") == (0, "ben can play here again.")
    assert host.join("ben").name == "ben"
    host.logs("joined", name="ben")
    assert [entry["event"] for entry in host.entries()].count("turned_away") == 1

    host.process.kill()
    status = Host(party).status()
    assert (status["banned"], status["muted"]) == ([], ["mia"])


def test_drain_takes_nobody_new_finishes_the_game_and_exits(party):
    host = Host(party, "--target", 1, "--last-minute", 0)
    ana, _ = racing(host.seat("ana ben"))
    assert host.admin("drain") == (0, "The host will stop after the game at otter.")
    assert host.status()["draining"]
    with pytest.raises(Refused, match="takes no new players"):
        Client(host.address, name="cho")
    assert claim(ana)["stick"] == 4
    assert host.process.exit_status() == 0
    events = [entry["event"] for entry in host.entries()]
    assert events.index("admin") < events.index("win") < events.index("stopped")
    assert "No headless host is running" in host.admin("status")[1]


def test_what_cannot_be_done_is_named_and_changes_nothing(party):
    host = Host(party)
    refusals = {
        ("kick", "zed"): (1, "Nobody called zed has a seat"),
        ("ban", "zed"): (1, "Nobody called zed has had a seat"),
        ("unban", "zed"): (1, "Nobody called zed is banned"),
        ("unmute", "zed"): (1, "Nobody called zed is muted"),
        ("close", "zebra"): (1, "There is no table zebra"),
        ("say", "hello", "--table", "zebra"): (1, "There is no table zebra"),
        ("say", "x" * 501): (1, "1 to 500 characters"),
        ("kick", "zed", "--lang", "es"): (1, "Nadie con el nombre zed"),
        ("kick",): (2, "required: NAME"),
        ("kick", "a\x1bb"): (2, "control character"),
        ("reboot",): (2, "invalid choice"),
        (): (2, "required: COMMAND"),
    }
    for words, (expected, cause) in refusals.items():
        status, message = host.admin(*words)
        assert (status, cause in message) == (expected, True), message
    assert mailbox.ask(party.folder / "hub", {"verb": "from a later release"})["ok"] is False
    assert "admin" not in [entry["event"] for entry in host.entries()]


def test_with_no_host_in_this_home_it_exits_1_and_makes_nothing(party):
    ran = party.run("admin", "status")
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "No headless host is running" in ran.stderr
    assert not (party.folder / "home").exists()


def test_a_second_host_of_a_home_says_so_and_takes_commands_once_the_first_has_stopped(party):
    first, second = Host(party), Host(party)
    assert "Another host runs" in second.logs("notice")["message"]
    assert first.status()["address"] == first.address
    first.process.signal(signal.SIGTERM)
    first.process.exit_status()
    wait_until(lambda: second.address in second.admin("status")[1])


def test_a_command_that_was_given_up_on_is_never_carried_out(party, monkeypatch):
    host, folder = Host(party), party.folder / "hub" / "admin"
    drain = json.dumps({"verb": "drain", "argument": "", "table": None})
    (folder / f"{time.time_ns() - 11 * 10**9}-killed.command").write_text(drain)
    (half := folder / f"{time.time_ns()}-stalled.part").write_text(drain[:9])
    assert host.status()["draining"] is False
    assert {path.name for path in folder.iterdir()} == {"lock", half.name}
    if not ON_WINDOWS:
        host.process.signal(SIGSTOP)
        with monkeypatch.context() as impatient:
            impatient.setattr(mailbox, "PATIENCE_S", 0)
            assert "it may be frozen" in host.admin("drain")[1]
        host.process.signal(SIGCONT)
        assert host.status()["draining"] is False


@pytest.mark.skipif(ON_WINDOWS, reason="there the folder has an access list, and no mode")
def test_the_folder_is_private_even_in_a_home_that_is_not(party):
    (folder := party.folder / "hub" / "admin").mkdir(parents=True)
    folder.parent.chmod(0o777), folder.chmod(0o777)
    drain = json.dumps({"verb": "drain", "argument": "", "table": None})
    (folder / f"{time.time_ns() + 10**11}-planted.command").write_text(drain)
    assert Host(party).status()["draining"] is False
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@pytest.mark.skipif(ON_WINDOWS or os.geteuid() != 0, reason="it takes root to be another user")
def test_another_user_is_refused_and_so_is_a_folder_that_another_user_made(party, monkeypatch):
    host, nobody = Host(party), 65534
    (home := party.folder / "hub").chmod(0o755)
    with monkeypatch.context() as inside:
        inside.chdir(home)  # The folders above it are private too, and would prove nothing.
        os.seteuid(nobody)
        try:
            with pytest.raises(Refused, match="Only the user who runs the host"):
                mailbox.ask(Path(), {"verb": "status"})
        finally:
            os.seteuid(0)
    host.process.kill()
    os.chown(home / "admin", nobody, nobody)
    assert "belongs to another user" in Host(party).logs("notice")["message"]


def test_a_refusal_is_an_object_too_with_json(party):
    Host(party)
    ran = party.run("admin", "--json", "kick", "zed", home="hub")
    answer = json.loads(ran.stdout)
    assert (ran.returncode, answer["ok"], answer["error"]) == (1, False, "no_seat")
    assert answer["message"] in ran.stderr


def test_a_restarted_host_says_that_a_table_waits_for_its_peers(party):
    host = Host(party)
    for process in [*racing(host.seat("ana ben")), host.process]:
        process.signal(SIGSTOP)
    host.process.kill()
    host = Host(party)
    host.logs("notice", message="Table otter cannot go on without ana and ben, and waits.")
    assert [seat["waiting"] for seat in host.status()["seats"]] == [True, True]
    assert "the table waits for its peers" in host.admin("status")[1]
    status, refusal = host.admin("kick", "ana")
    assert (status, "no seat can be taken away yet" in refusal) == (1, True)


def test_a_host_says_that_a_table_has_gone_on_without_it(party):
    host = Host(party)
    ana, _ = racing(host.seat("ana ben"))
    host.process.signal(SIGSTOP)
    assert claim(ana)["stick"]
    host.process.signal(SIGCONT)
    host.logs("notice", message="Table otter has gone on without this host, which gives it up.")
    assert host.status()["tables"] == []
