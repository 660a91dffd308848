"""A Windows peer and a Linux peer at one table. `.ci/windows` runs this, on the Linux side."""

import os
from pathlib import Path

import pytest

from ..bundle.playing import assert_hosts_a_game
from ..support.moves import claim, finish_game, names
from ..support.processes import PIVIT, QUICK, racing

pytestmark = pytest.mark.skipif(
    "WINDOWS_PYTHON" not in os.environ or os.name != "posix", reason=".ci/windows runs this"
)


@pytest.mark.parametrize("first_host", ["linux", "windows"])
def test_each_takes_over_from_the_other_and_the_game_is_played_out(party, first_host):
    programs = {"linux": PIVIT, "windows": ["wine", os.environ["WINDOWS_PYTHON"], "-m", "cli"]}
    (second_host,) = programs.keys() - {first_host}

    def peer(system, *arguments):
        # The namespace has only loopback, and Wine hears no broadcast if it is named.
        return party.peer(system, *arguments, program=programs[system], PIVIT_INTERFACE=None)

    def is_whole(state):
        return names(state) == [first_host, second_host]

    first = peer(first_host, "host", "--players", 2, *QUICK)
    second = peer(second_host, "join", first.address)
    second.wait_for()
    racing([first, second])
    hand = first.state["hand"]

    first.kill()
    assert claim(second)["stick"] == 4
    second.wait_for(host=second_host)
    first = peer(first_host)
    assert first.wait_for(is_whole, host=second_host)["hand"] == hand
    assert first.ask("say", text="back")["ok"]

    second.kill()
    first.wait_for(host=first_host)
    second = peer(second_host)
    second.wait_for(is_whole, host=first_host)
    assert finish_game([second, first])["winner"] == second_host


def test_a_bundle_that_linux_made_hosts_a_game_on_windows_with_nothing_installed(party):
    bundle = Path(os.environ["WINDOWS_KIT"], "pivit.pyz")
    without_site_packages = ["wine", os.environ["WINDOWS_PYTHON"], "-I", "-S", "-Xutf8"]
    assert_hosts_a_game(party, without_site_packages, bundle, PIVIT_INTERFACE=None)
