"""A whole tournament on real processes, with all that goes wrong in an evening."""

from collections import Counter
from functools import partial

from ..cli.ssh.ssh_host import SshHost, needs_ssh
from ..cli.terminal.test_pages import lay
from ..support.moves import claim
from ..support.processes import QUICK, wait_until
from ..support.terminals import ENTER
from ..web.callers import Caller, Projector
from ..web.phones import url_of

ONE_ROUND = (*QUICK, "--target", 6, "--last-minute", 0)


class Laptop:
    def __init__(self, party, name, *arguments):
        self.peer = party.peer(name, "play", *arguments)

    def enter(self):
        wait_until(lambda: self.peer.ask("enter")["ok"])

    def sit(self, table, players):
        self.peer.wait_for(lambda state: len(state["players"]) == players, table=table)

    def ready(self):
        assert self.peer.ask("ready")["ok"]

    def claim(self):
        self.peer.wait_for(lambda state: state["phase"] not in ("lobby", "countdown"))
        assert claim(self.peer).get("error") in (None, "too_late", "not_now")

    def go_on(self):
        self.peer.ask("ready")  # It is refused if the next heat has called them already.


class SshGuest:
    def __init__(self, party, name, server):
        self.screen = SshHost(party, host=server).guest(name)
        self.screen.sees("password").type(party.password + ENTER)

    def enter(self):
        self.screen.sees("Press E to enter").type("e")

    def sit(self, table, players):
        self.screen.sees(f"Table {table}", "Tournament: ")

    def ready(self):
        if "Not ready after all" not in self.screen.text:  # A late key may have landed here.
            self.screen.type(ENTER)

    def claim(self):
        lay(self.screen.sees("24 left")).type("d")

    def go_on(self):
        self.screen.sees("ready to go on").type(ENTER)


class Phone:
    def __init__(self, name, server):
        self.page = Caller(url_of(server), name)

    def enter(self):
        self.page.until(lambda view: (view.get("evening") or {}).get("invitation"))
        self.page.ask("enter")

    def sit(self, table, players):
        self.page.until(lambda view: view.get("table", {}).get("title") == f"Table {table}")

    def ready(self):
        self.page.ask("ready")

    def claim(self):
        self.page.lay_a_solution(), self.page.ask("claim")

    def go_on(self):
        self.page.at("score"), self.page.ask("ready")


class Room:
    """Players claim in the order in which they came. It keeps the score that each table showed."""

    def __init__(self, players):
        self.players, self.wins, self.points = players, Counter(), Counter()

    def begin(self, organiser, number):
        """The names at each table of that heat, once all are racing."""
        heat = organiser.until(
            lambda: [line for line in organiser.of_type("heat") if line["number"] == number]
        )[0]
        tables = [[name for name in self.players if name in t["players"]] for t in heat["tables"]]
        assert list(map(sorted, tables)) == [sorted(t["players"]) for t in heat["tables"]]
        for table, names in zip(heat["tables"], tables, strict=True):
            for name in names:
                self.players[name].sit(table["table"], len(names))
            for name in names:
                self.players[name].ready()
            self.peers(names)[0].wait_for(phase="race")
        return tables

    def finish(self, tables):
        for names in tables:
            witness = self.peers(names)[0]
            for name in names:
                self.players[name].claim()
                witness.wait_for(partial(has_claimed, name))
            end = witness.wait_for(phase="over")
            assert end["winner"] == names[0]
            self.wins[end["winner"]] += 1
            self.points.update({player["name"]: player["total"] for player in end["players"]})

    def go_on(self, tables):
        for name in (name for names in tables for name in names if name in self.players):
            self.players[name].go_on()

    def peers(self, names):
        players = (self.players[name] for name in names)
        return [player.peer for player in players if isinstance(player, Laptop)]

    def scores(self):
        return {name: (self.wins[name], points) for name, points in self.points.items()}


def has_claimed(name, state):
    return state["phase"] == "over" or any(
        p["stick"] for p in state["players"] if p["name"] == name
    )


def scores_in(lines):
    return {line["name"]: (line["wins"], line["points"]) for line in lines}


def sizes(tables):
    return sorted(map(len, tables))


@needs_ssh
def test_an_evening_of_eleven_ends_with_one_champion_and_the_same_standings_everywhere(party):
    organiser = party.start("tournament", "--json", "--players", 10, *ONE_ROUND, home="first")
    organiser.until(lambda: organiser.of_type("open"))
    laptops = {"ana": Laptop(party, "ana", "--ssh", 0, "--web", 0)}
    laptops |= {
        name: Laptop(party, name) for name in ["ben", "cho", "dan", "fay", "gus", "hal", "ivy"]
    }
    ana = laptops["ana"].peer
    room = Room({"eva": Phone("eva", ana), "sam": SshGuest(party, "sam", ana), **laptops})
    for player in room.players.values():
        player.enter()

    # Someone comes late, and plays from the second heat.
    tables = room.begin(organiser, 1)
    assert sizes(tables) == [3, 3, 4]
    room.players["lou"] = Laptop(party, "lou")
    room.players["lou"].enter(), room.finish(tables), room.go_on(tables)

    # The organiser and a table's host die in mid-race, and someone leaves after it.
    tables = room.begin(organiser, 2)
    assert sizes(tables) == [3, 4, 4]
    hosts = [(t, room.peers(t)[0].state["host"]) for t in tables if len(room.peers(t)) >= 3]
    unlucky, host = next((names, host) for names, host in hosts if host != "ana")
    unlucky.remove(host), room.players.pop(host).peer.kill(), organiser.kill()
    successor = party.start("tournament", "--json", home="second")
    room.finish(tables)
    leaver = next(name for name in reversed(laptops) if name in room.players)
    room.players.pop(leaver).peer.process.stdin.close()
    room.go_on(tables)

    tables = room.begin(successor, 3)
    assert sizes(tables) == [3, 3, 3]
    room.finish(tables), room.go_on(tables)
    (finalists,) = room.begin(successor, 4)
    room.finish([finalists]), room.go_on([finalists])
    assert (len(finalists), successor.exit_status()) == (4, 0)
    assert successor.of_type("champion") == [{"type": "champion", "name": "eva"}]
    assert (len(room.scores()), room.wins.total()) == (11, 10)
    assert scores_in(successor.of_type("standings")[-1]["players"]) == room.scores()

    # Those who had gone open their laptops again, and a projector is started last of all.
    watchers = [party.start("watch", "--json", home=home) for home in (host, leaver, "first")]
    watchers.append(party.start("watch", "--json", "--web", 0, home="projector"))
    for watcher in watchers:
        watcher.until(
            lambda watcher=watcher: any(
                scores_in(line["players"]) == room.scores() for line in watcher.of_type("standings")
            )
        )
    standings = watchers[-1].of_type("standings")[-1]["players"]
    podium = Projector(url_of(watchers[-1])).until(lambda view: view["podium"])["podium"]
    assert podium == {"headline": "eva is the champion!", "names": finalists[:3]}
    room.players["sam"].screen.sees("eva is the champion!")
    homes = [*laptops, "lou", "first", "second"]
    printers = {home: party.start("stats", "--party", "--json", home=home) for home in homes}
    for home, stats in printers.items():
        assert (stats.exit_status(), stats.lines) == (0, standings), home
