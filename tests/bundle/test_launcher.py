"""Unpacking, and what a bundle says where it cannot run."""

import ast
import errno
import os
import sys
import tempfile
from pathlib import Path

import pytest

from pivitnet.bundle import entry, launcher
from pivitnet.bundle.build import build
from pivitnet.bundle.launcher import CannotRun, unpacked
from pivitnet.text import starting

from .index import COMMAND, Index

SYSTEM = "linux x86_64"
CATALOGUE = "pivitnet/text/catalogues/es.mo"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    path = tmp_path_factory.mktemp("bundle") / "pivit.pyz"
    build(path, COMMAND, Index())
    return path


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def failing_with(error):
    def extract(_archive, _wheels, folder):
        (folder / "half").mkdir(parents=True)
        raise error

    return extract


def test_it_unpacks_once_and_again_only_if_a_file_is_damaged(bundle):
    folder = unpacked(bundle, SYSTEM)
    (folder / "mark").touch()
    assert (unpacked(bundle, SYSTEM) / "mark").exists()
    (folder / CATALOGUE).write_bytes(b"")
    assert (unpacked(bundle, SYSTEM) / CATALOGUE).stat().st_size


def test_of_two_starts_at_once_the_slower_uses_what_the_faster_unpacked(bundle, monkeypatch):
    extract = launcher._extract

    def be_overtaken(*arguments):
        monkeypatch.setattr(launcher, "_extract", extract)
        (unpacked(bundle, SYSTEM) / "in use").touch()
        extract(*arguments)

    monkeypatch.setattr(launcher, "_extract", be_overtaken)
    folder = unpacked(bundle, SYSTEM)
    assert ((folder / "in use").exists(), list(folder.parent.iterdir())) == (True, [folder])


def test_what_an_interrupted_start_left_is_not_used_and_is_cleared_away(bundle, tmp_path):
    abandoned = tmp_path / "home/unpacked/.part-killed"
    (abandoned / "new").mkdir(parents=True)
    os.utime(abandoned, (10**9, 10**9))
    folder = unpacked(bundle, SYSTEM)
    assert list(folder.parent.iterdir()) == [folder]


def test_another_bundle_has_a_folder_of_its_own(bundle, tmp_path):
    build(tmp_path / "other.pyz", COMMAND, Index(ifaddr=["more"]))
    assert unpacked(tmp_path / "other.pyz", SYSTEM) != unpacked(bundle, SYSTEM)


def test_with_a_home_that_cannot_be_written_it_unpacks_for_this_run(bundle, tmp_path, temporary):
    (tmp_path / "home").touch()
    assert (unpacked(bundle, SYSTEM) / CATALOGUE).is_relative_to(temporary)


def test_a_full_disk_is_named_and_nothing_is_left_on_it(bundle, tmp_path, temporary, monkeypatch):
    monkeypatch.setattr(launcher, "_extract", failing_with(OSError(errno.ENOSPC, "No space left")))
    with pytest.raises(CannotRun, match="No space left"):
        unpacked(bundle, SYSTEM)
    assert list(tmp_path.rglob("half")) == []


def test_a_damaged_copy_is_named(bundle, tmp_path, temporary):
    data = bytearray(bundle.read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "copy.pyz").write_bytes(data)
    with pytest.raises(CannotRun, match="is damaged"):
        unpacked(tmp_path / "copy.pyz", SYSTEM)


def test_another_system_is_told_which_ones_it_is_for(bundle):
    with pytest.raises(CannotRun, match=r"win32 AMD64, and this system is linux riscv64"):
        unpacked(bundle, "linux riscv64")


def test_a_linux_without_glibc_is_told_so(monkeypatch):
    monkeypatch.setattr(launcher, "_glibc", tuple)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        with pytest.raises(CannotRun, match="needs glibc"):
            launcher.this_system()


def test_an_older_python_can_parse_the_entry_point_and_is_told_why_not(party, bundle):
    for module in entry, starting:
        tree = ast.parse(Path(module.__file__).read_text("ascii"), feature_version=(3, 4))
        assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))
    run = "runpy.run_path(sys.argv[1], run_name='__main__')"
    as_39 = f"import runpy, sys; sys.version_info = 3, 9; {run}"
    ran = party.run(bundle, program=[sys.executable, "-c", as_39])
    assert (ran.returncode, ran.stderr) == (2, "pivit: this needs Python 3.11 or later, not 3.9\n")
