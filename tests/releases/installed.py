"""An earlier release, installed from git history into a folder of its own."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from ..support.processes import PIVIT, ROOT

COMMITS = {
    "1.0.0": "60533ba23e417124f2558179d27925e964769e3f",
    "1.1.0": "f567dafe10697d15c5d10ab2d9c45e34804041f2",
}


class NoHistory(Exception):
    """Git is missing, or this checkout lacks the release's commit."""


class Release(NamedTuple):
    """The commands that run one release, for the `program` option of a `Party`."""

    python: list[str]
    pivit: list[str]


CURRENT = Release([sys.executable], PIVIT)


def install(version, folder):
    """It shares this environment's dependencies and build tools, so no index is needed."""
    source, packages = folder / "source", folder / "packages"
    source.mkdir(parents=True)
    archive = folder / "source.tar"
    try:
        git = ["git", "archive", "--output", archive, COMMITS[version]]
        subprocess.run(git, cwd=ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(f"git cannot give release {version}, commit {COMMITS[version]}") from None
    subprocess.run(["tar", "-xf", archive, "-C", source], check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--no-build-isolation", "--target", packages, source], check=True)
    python = ["env", f"PYTHONPATH={packages}", "PYTHONSAFEPATH=1", sys.executable]
    where = subprocess.check_output([*python, "-c", "import pivitnet; print(pivitnet.__file__)"])
    assert Path(where.decode()).is_relative_to(packages), f"the checkout hides the release: {where}"
    return Release(python, [*python, "-m", "pivitnet_cli"])
