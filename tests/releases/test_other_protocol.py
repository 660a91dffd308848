"""A peer of an earlier release cannot sit with ours, and whoever meets one is told what to do."""

from ..support.processes import wait_until
from ..support.terminals import window

OLDER = "has an older pivitnet (protocol 1, not 2)"


def test_each_refuses_the_other_by_name(party, first_release):
    old = party.peer("old", "host", program=first_release.pivit)
    ours = party.run("join", old.address, "--json", "--port", 0)
    assert (ours.returncode, f"{old.address} {OLDER}" in ours.stderr) == (1, True)

    ana = party.peer("ana", "host")
    arguments = "join", ana.address, "--json", "--port", 0
    theirs = party.run(*arguments, home="late", program=first_release.pivit)
    assert (theirs.returncode, "protocols 1 (here) and 2 (there)" in theirs.stderr) == (1, True)


def test_the_lobby_says_so_for_as_long_as_one_is_here(party, first_release):
    old = party.peer("old", "host", program=first_release.pivit)
    ana = window(party, "--name", "ana", "--port", 0).sees(OLDER, "pip install")
    old.kill()
    wait_until(lambda: OLDER not in ana.text, lambda: ana.text)


def test_the_doctor_and_a_hosts_log_say_so_even_beside_a_peer_of_ours(party, first_release):
    hub = party.headless()
    party.peer("old", "host", program=first_release.pivit).wait_for()
    hub.until(lambda: OLDER in "".join(hub.log))
    examined = party.run("doctor")
    assert (examined.returncode, f"FAIL  version    127.0.0.1 {OLDER}" in examined.stdout) == (
        1,
        True,
    )
