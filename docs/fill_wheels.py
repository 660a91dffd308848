"""Fill a folder with wheels of pivitnet and all that it needs, for installing with no internet."""

import argparse
import runpy
import subprocess
import sys
from itertools import product
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
_SUPPORTED = runpy.run_path(
    str(CHECKOUT / "pivitnet/bundle/systems.py")
)  # Nothing need be installed.
PYTHONS = list(_SUPPORTED["PYTHONS"])
SYSTEMS = {name: system.wheel_tags for name, system in _SUPPORTED["SYSTEMS"].items()}


def pip(*arguments: object) -> None:
    if subprocess.call([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)]):
        sys.exit("pip failed, so the folder is not complete.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--python", nargs="+", default=PYTHONS, metavar="VERSION")
    parser.add_argument("--system", nargs="+", default=list(SYSTEMS), choices=SYSTEMS)
    options = parser.parse_args()
    pip("wheel", "--no-deps", "--wheel-dir", options.folder, CHECKOUT.resolve())
    own = max(options.folder.glob("pivitnet-*.whl"), key=lambda wheel: wheel.stat().st_mtime)
    for python, system in product(options.python, options.system):
        print(f"Python {python} on {system}", flush=True)
        target = [f"--python-version={python}", *(f"--platform={tag}" for tag in SYSTEMS[system])]
        pip("download", "--only-binary=:all:", "--dest", options.folder, *target, f"{own}[ssh]")


if __name__ == "__main__":
    main()
