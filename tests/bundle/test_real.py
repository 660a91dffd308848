"""The real thing, from the package index, on a Python with nothing installed."""

import json
import os
import sys
import venv

import pytest

from pivitnet.bundle import digest, own_file

from .playing import assert_hosts_a_game


def test_a_bundle_hosts_a_game_and_a_load_test_with_nothing_installed(party):
    bundle = party.folder / "pivit.pyz"
    made = party.run("bundle", bundle, "--json", timeout_s=600)
    if "needs internet" in made.stderr and not os.environ.get("CI"):
        pytest.skip("the package index cannot be reached")
    assert made.returncode == 0, made.stderr
    assert json.loads(made.stdout)["sha256"] == digest(bundle)
    assert bundle.stat().st_size < 15_000_000
    assert own_file() == bundle.resolve()

    venv.create(party.folder / "bare")
    python = "bare/Scripts/python.exe" if sys.platform == "win32" else "bare/bin/python"
    program = [party.folder / python, bundle]
    assert_hosts_a_game(party, program[:1], bundle)
    load = party.run("loadtest", "--tables=2", "--rounds=2", "--processes=2", program=program)
    assert load.returncode == 0, load.stderr
