"""The steps of `docs/hosting.md`: upgrade a host, back it up, restore it, and go back."""

import shutil
import signal

from pivitnet.storage.database import FILE_NAME
from pivitnet.storage.migration import COPY_NAME
from pivitnet.storage.schema import FORMAT

from ..operating.hosts import Host, farewell_of
from ..support.moves import claim
from ..support.old_stores import format_of
from ..support.processes import QUICK, racing, wait_until


def stop(*processes):
    for process in processes:
        process.signal(signal.SIGTERM)
        assert process.exit_status() == 0


def play_a_game(party, host, names, **options):
    peers = [party.peer(name, "join", host.address, **options) for name in names]
    for peer in peers:
        peer.wait_for(lambda state: len(state["players"]) == 2)
    assert claim(racing(peers)[0])["ok"]
    for peer in peers:
        peer.wait_for(phase="over")
    stop(*peers)


def players_in_stats(party, **options):
    ran = party.run("stats", home="hub", **options)
    assert ran.stderr == ""
    return sorted(line.split()[0] for line in ran.stdout.splitlines()[1:])


def test_a_game_and_a_ban_come_through_an_upgrade_a_restore_and_going_back(party, first_release):
    old, home = {"program": first_release.pivit}, party.folder / "hub"
    hub = party.headless(*QUICK, **old)
    ana, ben = (party.peer(name, "join", hub.address, **old) for name in ("ana", "ben"))
    for peer in ana, ben:
        peer.wait_for(lambda state: len(state["players"]) == 2)
    hand = racing([ana, ben])[0].state["hand"]
    for process in hub, ana, ben:
        process.kill()

    port = hub.address.partition(":")[2]
    host = Host(party, port=port)
    ana, ben = (party.peer(name, "join", host.address) for name in ("ana", "ben"))
    assert ana.wait_for(phase="race")["hand"] == hand
    assert claim(ana)["stick"] == 4
    host.seat("cho", "attic")[0].kill()
    assert host.admin("ban", "cho")[0] == 0
    backup = party.folder / "backup"
    assert party.run("backup", backup, home="hub").returncode == 0
    for process in host.process, ana, ben:
        process.kill()

    way_back = shutil.copy(home / COPY_NAME, party.folder)
    restore(backup, home)
    host = Host(party, port=port)
    assert "has banned you" in farewell_of(host.join("cho"))
    host.process.kill()
    refused = party.run("stats", home="hub", **old)
    assert "a newer pivitnet wrote it" in refused.stderr

    restore(way_back, home)
    for name in "ana", "ben":
        restore(shutil.copy(party.folder / name / COPY_NAME, party.folder), party.folder / name)
    hub = party.headless(*QUICK, port=port, **old)
    ana, ben = (party.peer(name, "join", hub.address, **old) for name in ("ana", "ben"))
    assert ana.wait_for(phase="race")["hand"] == hand


def restore(copy, home):
    shutil.rmtree(home)
    home.mkdir()
    shutil.copy(copy, home / FILE_NAME)


def test_a_home_on_which_an_old_release_still_runs_is_migrated_when_that_ends(party, first_release):
    rules, path = (*QUICK, "--target", 6, "--last-minute", 0), party.folder / "hub" / FILE_NAME
    old = party.headless(*rules, program=first_release.pivit)
    assert old.address
    party.password, old_password = party.password[::-1], party.password
    new = party.headless(*rules)
    new.until(lambda: any("an older pivitnet" in line for line in new.log))
    play_a_game(party, new, ["cho", "dan"])
    party.password = old_password
    play_a_game(party, old, ["ana", "ben"], program=first_release.pivit)
    assert players_in_stats(party, program=first_release.pivit) == ["ana", "ben"]
    assert (players_in_stats(party), format_of(path)) == (["ana", "ben", "cho", "dan"], 1)

    stop(old)
    wait_until(path.with_name(COPY_NAME).exists)
    stop(new)
    assert (format_of(path), players_in_stats(party)) == (FORMAT, ["ana", "ben", "cho", "dan"])
