"""Fill a folder with wheels of pivitnet and all that it needs, for installing with no internet."""

import argparse
import runpy
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
# Nothing need be installed to read this file.
_SUPPORTED = runpy.run_path(str(CHECKOUT / "pivitnet/bundle/systems.py"))
PYTHONS, SYSTEMS = list(_SUPPORTED["PYTHONS"]), _SUPPORTED["SYSTEMS"]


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
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        pip("install", "--no-warn-conflicts", "--target", scratch, own)  # For its fetcher.
        sys.path.insert(0, scratch)
        from pivitnet.bundle.wheels import Wheels, for_installing, requirements_of
        from pivitnet.words import UsageError

        wheels = Wheels(Path(scratch), target=for_installing)
        try:
            for python, system in product(options.python, options.system):
                print(f"Python {python} on {system}", flush=True)
                for wheel in wheels.needed(requirements_of(own), SYSTEMS[system], python, "ssh"):
                    shutil.copy(wheel, options.folder)
        except UsageError as error:
            sys.exit(f"The folder is not complete. {error}")


if __name__ == "__main__":
    main()
