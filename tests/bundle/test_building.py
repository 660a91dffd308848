"""Choosing the wheels and writing the file, with no index."""

from importlib.util import find_spec

import pytest

from pivitnet.bundle import digest, is_bundle, own_file, remember
from pivitnet.bundle.build import build
from pivitnet.bundle.systems import SYSTEMS
from pivitnet.bundle.wheels import Wheels
from pivitnet.words import UsageError

from .index import COMMAND, Index


def names(wheels):
    return ["-".join(wheel.name.split("-")[:2]) for wheel in wheels]


def test_markers_are_judged_by_the_system_and_python_that_will_run_it(tmp_path):
    index = Index(
        server=["colour; platform_system == 'Windows'", "backport; python_version < '3.13'"],
        backport=["docs; extra == 'docs'"],
    )
    wheels = Wheels(tmp_path, index)

    def needed(system, python):
        return names(wheels.needed(["server", "ssh; extra == 'ssh'"], SYSTEMS[system], python))

    assert needed("linux", "3.11") == ["backport-99", "server-99"]
    assert needed("windows", "3.13") == ["colour-99", "server-99"]
    assert sorted(index.asked) == ["backport", "colour", "server"]


def test_what_one_dependency_asks_of_another_is_honoured(tmp_path):
    index = Index(a=["b<2", "c[more]"], c=["a", "d; extra == 'more'"])
    needed = Wheels(tmp_path, index).needed(["a", "b", "c"], SYSTEMS["macos"], "3.12")
    assert names(needed) == ["a-99", "b-1", "c-99", "d-99"]


def test_a_bundle_replaces_a_bundle_and_nothing_else(tmp_path):
    bundle, essay = tmp_path / "pivit.pyz", tmp_path / "essay.txt"
    build(bundle, COMMAND, Index())
    before = digest(bundle)
    build(bundle, COMMAND, Index(ifaddr=["more"]))
    assert (is_bundle(bundle), digest(bundle) == before) == (True, False)
    essay.write_text("mine")
    for target, cause in (essay, "not a bundle"), (tmp_path, "cannot write"):
        with pytest.raises(UsageError, match=cause):
            build(target, COMMAND, Index())
    assert essay.read_text() == "mine"


def test_a_missing_folder_is_reported_before_anything_is_fetched(tmp_path):
    index = Index()
    with pytest.raises(UsageError, match="cannot write"):
        build(tmp_path / "nowhere" / "pivit.pyz", COMMAND, index)
    assert index.asked == []


@pytest.mark.skipif(not find_spec("pip"), reason="this Python has no pip")
def test_with_no_index_one_line_says_so_and_the_earlier_bundle_stays(party):
    bundle = party.folder / "pivit.pyz"
    build(bundle, COMMAND, Index())
    before = digest(bundle)
    ran = party.run("bundle", bundle, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(party.folder))
    assert (ran.returncode, ran.stderr.count("\n"), "needs internet" in ran.stderr) == (2, 1, True)
    assert (digest(bundle), list(party.folder.glob("*.part"))) == (before, [])


def test_the_last_bundle_is_our_own_only_while_it_is_still_a_bundle(tmp_path):
    bundle = tmp_path / "pivit.pyz"
    assert own_file() is None
    build(bundle, COMMAND, Index())
    remember(bundle)
    assert own_file() == bundle.resolve()
    bundle.write_text("something private")
    assert own_file() is None
