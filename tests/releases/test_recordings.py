"""What release 1.0.0 stored and offered to programs, as `record.py` recorded it."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

import pivitnet
from pivitnet.storage.database import FILE_NAME

from ..support.moves import claim
from ..support.terminals import window
from . import describe
from .record import NAMES, PASSWORD, READINGS, RECORDED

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


@pytest.fixture
def store(party):
    party.password = PASSWORD
    (party.folder / "home").mkdir()
    path = shutil.copy(RECORDED / FILE_NAME, party.folder / "home")
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        yield file


@pytest.mark.parametrize("command", READINGS)
def test_the_finished_game_reads_as_it_did(party, store, command):
    ran = party.run(*command.split(), TZ="UTC")
    assert (ran.stdout, ran.stderr) == (PRINTED[command], "")


def test_the_unfinished_game_goes_on_with_its_seats_sticks_chat_and_half_built_grid(party, store):
    for table in "records", "shown":  # A game is resumed only within a day.
        store.execute(f"UPDATE {table} SET saved_s = ?", (int(time.time()),))
    _, li = (party.start("--json", "--port", 0, "--name", name) for name in NAMES[1:])
    ana = window(party, "--name", NAMES[0], "--port", 0).sees("21 left", "<b>hola</b>", "done: 4")
    assert ana.hand() == PRINTED["hand"][3:]
    li.wait_for(phase="race", table="otter")
    assert claim(li)["stick"] == 2
    window(party, "practice").sees("How do you want to practise?")
