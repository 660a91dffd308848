"""Record `tests/data/1.1.0` from that release: `python -m tests.releases.record_1_1_0`.

Every process shares one home, which so holds three parties: a club's headless host, a table of
peers and guests, and an evening with two tournaments.
"""

import asyncio
import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..cli.terminal.test_pages import lay
from ..support.cases import DATA
from ..support.moves import claim
from ..support.processes import QUICK, Party, racing, wait_until
from ..support.terminals import ENTER, window
from ..support.visitors import ssh_port_of, visiting
from ..web.callers import Caller
from ..web.phones import url_of
from .installed import install

RECORDED = DATA / "1.1.0"
CLUB, TABLE, EVENING = "club-1.1.0", "table-1.1.0", "mesa-nº1.1.0"
"""The passwords of the three parties."""
PHONE_SECRET = "0123456789abcdef" * 2
INVISIBLE_NAME = "\N{ZERO WIDTH SPACE}"
ONE_ROUND = (*QUICK, "--target=6", "--last-minute=0")
FORMATS = ("", " --json", " --csv")
READINGS = (
    *(f"stats{form}" for form in FORMATS),
    *(f"stats --since 2000-01-01{form}" for form in FORMATS),
    *(f"stats --party --since 2000-01-01{form}" for form in FORMATS),
    "replay --list",
    "replay --list --json",
)
"""Each stored game is also replayed, as text and as JSON."""


class Recorder:
    def __init__(self, release, party):
        self.party, self.program = party, release.pivit

    def start(self, *arguments):
        return self.party.start(*arguments, "--json", program=self.program)

    def peer(self, name, *arguments):
        peer = self.start(*arguments, "--port=0", "--name", name)
        peer.wait_for()
        return peer

    def window(self, *arguments):
        return window(self.party, *arguments, program=self.program)

    def run(self, *arguments):
        ran = self.party.run(*arguments, program=self.program, TZ="UTC")
        assert (ran.returncode, ran.stderr) == (0, ""), ran
        return ran.stdout

    def practice(self):
        """The home learns its player's name. She plays against the clock, and against a bot."""
        self.party.password = TABLE
        welcome = self.window("--port=0").sees("name")
        welcome.type("\x15ana" + ENTER)
        welcome.sees("Ready").type("\x03\x03")
        welcome.exit_status()
        alone = self.window("practice", "--bots=0", "--seed=1", "--name=ana")
        lay(alone.sees("24 left")).type("d")
        alone.sees("A personal best!")
        against = self.window("practice", "--bots=1", "--skill=instant", "--name=ana", *ONE_ROUND)
        against.sees("game over")
        alone.process.kill(), against.process.kill()

    def club(self):
        """A finished game. Then the table is paused, with one player banned and one muted."""
        self.party.password = CLUB
        hub = self.start("host", "--headless", "--port=0", "--lock-rules", *ONE_ROUND)
        join = "join", hub.address, "--table=heron"
        peers = dan, _, troll = [self.peer(n, *join) for n in ("dan", INVISIBLE_NAME, "troll")]
        racing(peers)
        claim(dan), claim(peers[1])
        for peer in peers:
            peer.wait_for(phase="over")
        self.run("admin", "say", "last orders")
        self.run("admin", "mute", "dan")
        self.run("admin", "ban", "troll")
        assert troll.exit_status() == 1
        assert dan.ask("pause")["ok"]
        assert dan.ask("say", text="me?")["error"] == "not_now"
        for process in hub, *peers:
            process.kill()

    async def table(self):
        """A game in mid-race, with a guest on ssh and one on the page. Returns ana's hand."""
        self.party.password = TABLE
        ana = self.peer("ana", "host", "--table=otter", "--players=4", "--ssh=0", "--web=0", *QUICK)
        jose = self.peer("José", "join", ana.address)
        phone = Caller(url_of(ana), "eva")
        phone.fields["secret"] = PHONE_SECRET
        phone.at("lobby"), phone.ask("ready")
        async with visiting(ssh_port_of(ana), "sam", password=TABLE) as sam:
            sam.process.stdin.write(ENTER)
            assert all(peer.ask("ready")["ok"] for peer in (ana, jose))
            await sam.sees("24 left")
            assert jose.ask("trade", tile=jose.wait_for(phase="race")["hand"][0])["ok"]
            phone.lay_a_solution(), phone.ask("claim")
            assert jose.ask("say", text="<b>hola</b>")["ok"]
            assert jose.ask("claim", grid=["r1"])["error"] == "not_your_hand"
            ana.kill()
        screen = self.window("--name=ana", "--port=0").sees("24 left")
        hand = screen.hand()
        screen.type("".join(hand[:3]))
        screen.sees("21 left")
        wait_until(lambda: self.stored("SELECT 1 FROM drafts"))
        screen.process.kill(), jose.kill()
        return hand

    def evening(self):
        """One tournament has its champion, and another has played the first of its heats."""
        self.party.password = EVENING
        peers = [self.peer(name, "play") for name in ("ben", "李雷")]
        first = self.tournament(peers, "--heats=1")
        self.heat(first, 1, peers)
        self.heat(first, 2, peers)
        assert first.exit_status() == 0
        second = self.tournament(peers, "--heats=2")
        self.heat(second, 1, peers[::-1])
        self.seated(second, 2, peers)
        for process in second, *peers:
            process.kill()

    def tournament(self, peers, heats):
        organiser = self.start("tournament", "--players=2", heats, *ONE_ROUND)
        organiser.until(lambda: organiser.of_type("open"))
        for peer in peers:
            wait_until(lambda peer=peer: peer.ask("enter")["ok"])
        return organiser

    def seated(self, organiser, number, peers):
        heats = organiser.until(lambda: organiser.of_type("heat")[number - 1 :])
        table = heats[0]["tables"][0]["table"]
        for peer in peers:
            peer.wait_for(lambda state: len(state["players"]) == 2, table=table, phase="lobby")

    def heat(self, organiser, number, peers):
        self.seated(organiser, number, peers)
        assert claim(racing(peers)[0])["ok"]
        for peer in peers:
            peer.wait_for(phase="over")

    def stored(self, sql):
        with closing(sqlite3.connect(self.party.folder / "home" / "pivit.sqlite")) as home:
            return home.execute(sql).fetchall()

    def readings(self):
        games = [game for (game,) in self.stored("SELECT DISTINCT game_id FROM rounds")]
        replays = [f"replay {game}{form}" for game in games for form in FORMATS[:2]]
        return {command: self.run(*command.split()) for command in (*READINGS, *replays)}


def main():
    shutil.rmtree(RECORDED, ignore_errors=True)
    RECORDED.mkdir()
    with tempfile.TemporaryDirectory() as folder, Party(folder) as party:
        recorder = Recorder(install("1.1.0", Path(folder) / "release"), party)
        recorder.practice()
        recorder.club()
        hand = asyncio.run(recorder.table())
        recorder.evening()
        recorder.run("backup", RECORDED / "pivit.sqlite")
        readings = {"hand": hand, **recorder.readings()}
        (RECORDED / "readings.json").write_text(json.dumps(readings, indent=0) + "\n")


if __name__ == "__main__":
    main()
