"""What a release offers to programs, as plain JSON. As a script, it prints all of that."""

import contextlib
import inspect
import io
import json
import re
from importlib import import_module

import pivitnet


def signatures():
    """The parameters of everything in the public API that can be called."""
    public = {name: getattr(pivitnet, name) for name in pivitnet.__all__ if name != "Undecided"}
    for name, method in inspect.getmembers(pivitnet.Client, inspect.isfunction):
        if not name.startswith("_"):
            public[f"Client.{name}"] = method
    return {
        name: [
            [parameter.name, parameter.kind.name, repr(parameter.default)]
            for parameter in inspect.signature(function).parameters.values()
        ]
        for name, function in public.items()
    }


def flags(cli, command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        import_module(f"{cli}.main").main([command, "--help"])
    return sorted(set(re.findall(r"--[a-z-]+", printed.getvalue())))


if __name__ == "__main__":
    commands = "play join host practice bot watch tables check solve loadtest replay stats doctor"
    options = {command: flags("pivitnet_cli", command) for command in commands.split()}
    print(json.dumps({"signatures": signatures(), "flags": options}))
