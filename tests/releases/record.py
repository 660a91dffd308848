"""Record `tests/data/1.0.0` from that release: `python -m tests.releases.record`.

The recordings are what every later release must still read, so they are made once.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..support.cases import DATA
from ..support.moves import claim
from ..support.processes import QUICK, Party, racing
from ..support.terminals import ENTER, window
from .installed import install

RECORDED = DATA / "1.0.0"
PASSWORD = "release-1.0.0"
NAMES = ("ana", "José", "李雷")
READINGS = ("stats --json", "replay --list --json", "replay --json", "replay")


def record_interface(release, party):
    recorder = party.start(Path(__file__).with_name("describe.py"), program=release.python)
    assert recorder.exit_status() == 0, recorder.log
    (RECORDED / "interface.json").write_text(json.dumps(recorder.lines[0]) + "\n")


def record_store(release, party):
    """One home that three players share: a finished game, then a rematch in mid-race."""
    program = release.pivit

    def peer(name, *arguments):
        return party.start(*arguments, "--json", "--port=0", "--name", name, program=program)

    ana = peer(NAMES[0], "host", "--players=3", "--target=6", "--table=otter", *QUICK)
    peers = [ana]
    for name in NAMES[1:]:
        peers.append(peer(name, "join", ana.address))
        peers[-1].wait_for()
    _, jose, li = racing(peers)
    assert li.ask("trade", tile=li.state["hand"][0])["ok"]
    assert [claim(ana)["stick"], claim(jose)["stick"]] == [4, 2]
    for each in peers:
        each.wait_for(phase="over")
    racing(peers)
    assert claim(jose)["stick"] == 4
    assert li.ask("say", text="<b>hola</b>")["ok"]
    assert li.ask("return")["error"] == "not_now"
    ana.kill()
    screen = window(party, "--name", NAMES[0], "--port=0", program=program).sees("24 left")
    hand = screen.hand()
    screen.type("".join(hand[:3]))
    screen.sees("21 left")
    practice = window(party, "practice", program=program).sees("New to Pivit?")
    practice.type(ENTER)
    practice.sees("step 1 of 6")
    for process in screen.process, practice.process, jose.process, li.process:
        process.kill()
    with (
        closing(sqlite3.connect(party.folder / "home" / "pivit.sqlite")) as home,
        closing(sqlite3.connect(RECORDED / "pivit.sqlite")) as copy,
    ):
        home.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    printed = {
        command: party.run(*command.split(), program=program, TZ="UTC").stdout
        for command in READINGS
    }
    (RECORDED / "readings.json").write_text(json.dumps({"hand": hand, **printed}) + "\n")


def main():
    shutil.rmtree(RECORDED, ignore_errors=True)
    RECORDED.mkdir()
    with tempfile.TemporaryDirectory() as folder, Party(folder) as party:
        party.password = PASSWORD
        release = install("1.0.0", Path(folder) / "release")
        record_interface(release, party)
        record_store(release, party)


if __name__ == "__main__":
    main()
