"""What earlier releases stored opens, whole, in this one."""

import asyncio
import shutil
from pathlib import Path

import pytest

from pivitnet.storage.database import Database
from pivitnet.storage.migration import COPY_NAME

from ..operating.hosts import Host, farewell_of
from ..support.disks import Disk
from ..support.moves import claim, names
from ..support.old_stores import RELEASES, format_of, old_store, readings
from ..support.terminals import window
from ..support.visitors import ssh_port_of, visiting
from ..web.callers import Caller
from ..web.phones import url_of
from . import record, record_1_1_0

READINGS = [
    (release, command) for release in RELEASES for command in readings(release) if command != "hand"
]


@pytest.mark.parametrize(("release", "command"), READINGS)
def test_a_migrated_store_reads_as_it_did_in_its_release(party, release, command):
    old_store(release, party.folder / "home")
    Database(party.folder / "home", pytest.fail).close()
    ran = party.run(*command.split(), TZ="UTC")
    assert (ran.stdout, ran.stderr) == (readings(release)[command], "")


@pytest.mark.parametrize("trouble", [Disk.fill, Disk.make_read_only])
def test_an_old_store_on_a_full_or_read_only_disk_is_read_backed_up_and_played_from(party, trouble):
    disk = Disk(party, "hub")
    path = Path(shutil.copy(old_store("1.1.0", party.folder / "old"), disk.folder))
    trouble(disk)
    on_disk = {"home": "hub", "within": disk.within}
    assert party.run("stats", **on_disk).stdout == readings("1.1.0")["stats"]
    assert party.run("backup", party.folder / "backup", **on_disk).returncode == 0
    assert format_of(party.folder / "backup") == 1

    host = Host(party, within=disk.within)
    assert "has banned you" in farewell_of(host.join("troll"))
    assert ["not being saved" in line for line in host.process.log].count(True) == 1
    assert not path.with_name(COPY_NAME).exists()


def test_a_game_of_1_0_0_goes_on_with_its_seats_sticks_chat_and_half_built_grid(party):
    party.password = record.PASSWORD
    old_store("1.0.0", party.folder / "home")
    _, li = (party.start("--json", "--port", 0, "--name", name) for name in record.NAMES[1:])
    ana = window(party, "--name", "ana", "--port", 0).sees("21 left", "<b>hola</b>", "done: 4")
    assert ana.hand() == readings("1.0.0")["hand"][3:]
    li.wait_for(phase="race", table="otter")
    assert claim(li)["stick"] == 2
    window(party, "practice").sees("How do you want to practise?")


def test_a_game_of_1_1_0_goes_on_with_its_guests_and_the_name_that_the_home_remembers(party):
    async def return_by_ssh():
        async with visiting(ssh_port_of(jose), "sam", "24 left", password=party.password):
            jose.wait_for(lambda state: names(state) == ["ana", "José", "eva", "sam"])

    party.password = record_1_1_0.TABLE
    old_store("1.1.0", party.folder / "home")
    jose = party.start("--json", "--port", 0, "--name", "José", "--ssh", 0, "--web", 0)
    ana = window(party, "--port", 0).sees("21 left", "<b>hola</b>", "done: 4")
    assert ana.hand() == readings("1.1.0")["hand"][3:]
    jose.wait_for(phase="race", table="otter")
    assert jose.player("José")["tokens"] == 1
    phone = Caller(url_of(jose), "eva")
    phone.fields["secret"] = record_1_1_0.PHONE_SECRET
    phone.until(lambda view: view.get("table"))
    asyncio.run(return_by_ssh())
    assert jose.ask("give_up")["ok"]


def test_a_host_of_1_1_0_keeps_its_bans_and_mutes(party):
    old_store("1.1.0", party.folder / "hub")
    host = Host(party)
    assert "has banned you" in farewell_of(host.join("troll"))
    (dan,) = host.seat("dan")
    dan.until(lambda: any("muted you" in line for line in dan.log))
    assert dan.ask("say", text="me?")["error"] == "not_now"
