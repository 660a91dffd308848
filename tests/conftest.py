import getpass
import os
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import settings

from cli.console import output
from pivitnet.storage.locks import LockHeld, take_lock

from .releases.installed import NoHistory, install
from .support.namespaces import Lan
from .support.processes import INTERFACE, LANGUAGE_VARIABLES, Party, wait_until
from .support.selection import is_slow

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


@pytest.hookimpl(tryfirst=True)  # So that `-m slow` sees the marks.
def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests, unless `--all`, a marker or a path asks for them."""
    for item in filter(is_slow, items):
        item.add_marker("slow")
    names_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (config.getoption("--all") or config.option.markexpr or names_paths):
        config.option.markexpr = "not slow"


@pytest.fixture(autouse=True)
def _keep_to_loopback_and_a_scratch_home(monkeypatch, tmp_path):
    monkeypatch.setenv("PIVIT_INTERFACE", INTERFACE)
    monkeypatch.setenv("PIVIT_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PIVIT_PASSWORD", raising=False)


@pytest.fixture(autouse=True)
def _keep_to_english(monkeypatch):
    """With no variable at all, Windows' own setting would decide."""
    for name in LANGUAGE_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setattr(output, "_reader", output._Reader())


@pytest.fixture
def lan(party):
    return Lan(party)


@pytest.fixture
def party(tmp_path, monkeypatch):
    with Party(tmp_path) as party:
        monkeypatch.setenv("PIVIT_PASSWORD", party.password)
        yield party


@pytest.fixture
def no_password(party):
    """All who have no password are one party, so such tests take turns, even between two runs."""
    path = Path(tempfile.gettempdir(), f"pivitnet-tests-of-{getpass.getuser()}.lock")

    def our_turn():
        with suppress(LockHeld):
            return take_lock(path)

    party.enter_context(closing(wait_until(our_turn, timeout_s=3_600)))


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("an earlier release is installed and run with POSIX programs")
    try:
        return install("1.0.0", tmp_path_factory.mktemp("release"))
    except NoHistory as missing:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(missing))
