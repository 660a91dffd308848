"""What earlier releases offered to programs."""

import json

import pytest

import pivitnet

from . import describe
from .record import RECORDED

INTERFACE = json.loads((RECORDED / "interface.json").read_text())
PRINTED = json.loads((RECORDED / "readings.json").read_text())


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["signatures"].items())
def test_a_function_takes_the_arguments_that_it_took(name, parameters):
    now = describe.signatures()[name]
    assert [parameter for parameter in now if parameter in parameters] == parameters
    added = [parameter for parameter in now if parameter not in parameters]
    assert all("empty" not in default for _, _, default in added)
    in_place = [parameter for parameter in parameters if parameter[1] == "POSITIONAL_OR_KEYWORD"]
    assert now[: len(in_place)] == in_place


def test_the_exceptions_and_faults_keep_their_shape():
    kind, cells, message = pivitnet.check("r1 r2 r3")[0]
    assert (kind, cells, message) == (
        "count",
        (),
        "The grid has 3 tiles: it needs all 24 of a hand.",
    )
    refused = pivitnet.Refused("full", "No room.")
    assert (refused.error, refused.message, str(refused)) == ("full", "No room.", "No room.")
    with pytest.raises(ValueError, match=r"^line 1: 'x9' is not a tile"):
        pivitnet.check("r1 x9")
    with pytest.raises(pivitnet.Undecided, match=r"^0 s were not enough"):
        pivitnet.solve(PRINTED["hand"], timeout=0)


@pytest.mark.parametrize(("command", "flags"), INTERFACE["flags"].items())
def test_a_command_takes_the_options_that_it_took(command, flags):
    assert set(describe.flags("cli", command)) >= set(flags)
