"""The package as people get it, used far from the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from .support.moves import finish_game
from .support.processes import QUICK, ROOT, Scripted, racing
from .web.callers import assert_serves_every_file
from .web.phones import url_of

_IMPORT_EVERYTHING = """
import importlib, importlib.util, pkgutil, pivitnet, pivitnet_cli
for package in pivitnet, pivitnet_cli:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        # One loads on Windows alone, and the other under pytest.
        if module.name not in ("pivitnet.runtime.winsock_selector", "pivitnet.pytest_plugin"):
            importlib.import_module(module.name)
assert not any(map(importlib.util.find_spec, ("cli", "tests", "babel")))
"""


def run(*command, cwd):
    ran = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture
def checkout(tmp_path):
    """A copy, since building leaves files behind."""
    impatiently = "--retries=0", "--timeout=10"
    reach = [sys.executable, "-m", "pip", "download", *impatiently, "--no-deps", "ifaddr"]
    if subprocess.run(reach, cwd=tmp_path, capture_output=True, check=False).returncode:
        pytest.skip("the package index cannot be reached")
    litter = shutil.ignore_patterns(".*", "build", "wheels", "tests", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=litter)


def install(party, *arguments):
    run(sys.executable, "-m", "venv", "venv", cwd=party.folder)
    run("venv/bin/python", "-m", "pip", "install", *arguments, cwd=party.folder)


def assert_plays_a_game(party):
    def peer(name, *arguments):
        pivit = party.folder / "venv/bin/pivit"
        command = [pivit, *arguments, "--json", "--port=0", "--name", name]
        scripted = Scripted(command, party.environment(name), cwd=party.folder)
        party.callback(scripted.close)
        return scripted

    ana = peer("ana", "host", "--web=0", *QUICK)
    assert_serves_every_file(url_of(ana))
    assert finish_game(racing([ana, peer("ben", "join", ana.address)]))["winner"] == "ana"


def test_installed_from_a_git_url_it_plays_a_game(party, checkout):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in ("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Copy"):
        run("git", *command, cwd=checkout)
    install(party, f"pivitnet @ git+file://localhost{checkout}")
    assert_plays_a_game(party)
    refused = subprocess.run(
        ["venv/bin/pivit", "host", "--headless", "--port=0", "--ssh=0"],
        cwd=party.folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (refused.returncode, "needs the ssh extra" in refused.stderr) == (2, True)


def test_installed_from_a_wheel_folder_with_no_index_it_plays_a_game(party, checkout):
    python = "{}.{}".format(*sys.version_info)
    script = checkout / "docs/fill_wheels.py"
    run(sys.executable, script, "wheels", "--python", python, cwd=party.folder)
    wheels = party.folder / "wheels"
    assert all(
        list(wheels.glob(f"pyzmq-*{system}*")) for system in ("manylinux", "macosx", "win_amd64")
    )
    with zipfile.ZipFile(next(wheels.glob("pivitnet-*"))) as own:
        assert "pivitnet/py.typed" in own.namelist()
    install(party, "--isolated", "--no-index", "--find-links", "wheels", "pivitnet[ssh]")
    run("venv/bin/python", "-I", "-c", _IMPORT_EVERYTHING, cwd=party.folder)
    assert run("venv/bin/pivit", "--lang=es", "--help", cwd=party.folder).startswith("uso: pivit")
    assert_plays_a_game(party)
