"""A stand-in for pip and its index, whose wheels are nearly empty."""

from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement

COMMAND = Path(__file__).parents[2] / "cli"


class Index:
    def __init__(self, **requires):
        self.requires, self.asked = requires, []

    def __call__(self, requirements, target, folder):
        for requirement in map(Requirement, requirements):
            name = requirement.name.replace("-", "_")
            self.asked.append(name)
            named = [specifier.version for specifier in requirement.specifier]
            version = next(requirement.specifier.filter(["99", "1", *named]))
            platform = next(o for o in target if o.startswith("--platform=")).partition("=")[2]
            metadata = "".join(f"Requires-Dist: {r}\n" for r in self.requires.get(name, ()))
            with ZipFile(folder / f"{name}-{version}-py3-none-{platform}.whl", "w") as wheel:
                wheel.writestr(f"{name}-{version}.dist-info/METADATA", metadata)
