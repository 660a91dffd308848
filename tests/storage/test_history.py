"""What is stored is the one history that the player ended in, with nothing left out."""

import json
from contextlib import closing
from copy import copy
from random import Random

import pytest

from pivitnet.core.protocol.outbox import Outbox
from pivitnet.core.table.actions import GiveUp, Rename
from pivitnet.core.table.opening import forked
from pivitnet.core.table.value import Contact
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import Database
from pivitnet.storage.store import Store

from ..core.hosting.refereed import Refereed
from ..support.moves import claim, names
from ..support.processes import SIGCONT, SIGSTOP, racing


def points(party, home):
    lines = party.run("stats", "--json", home=home).stdout.splitlines()
    return {line["name"]: line["points"] for line in map(json.loads, lines)}


def totals(peer):
    return {player["name"]: player["total"] for player in peer.state["players"]}


def test_after_a_split_both_homes_store_the_fork_in_which_the_game_went_on(party):
    ana, ben = party.table("ana ben", "--last-minute", 0)
    ben.signal(SIGSTOP)
    ana.wait_for(waiting_for=["ben"])
    assert (ana.ask("go_on")["ok"], claim(ana)["ok"]) == (True, True)
    ana.wait_for(phase="scored")
    ana.signal(SIGSTOP), ben.signal(SIGCONT)
    assert claim(ben)["ok"]
    ben.wait_for(phase="scored")
    assert points(party, "ben") == totals(ben) != totals(ana)
    ana.signal(SIGCONT)
    ben.until(lambda: ben.of_type("offer"))
    assert ben.ask("go_on")["ok"]
    assert points(party, "ana") == points(party, "ben") == totals(ana) == totals(ben)
    assert party.run("replay", home="ana").stdout == party.run("replay", home="ben").stdout


def test_rounds_scored_while_a_peer_was_down_are_counted_and_said_to_be_missing(party):
    ana, ben, cho = party.table("ana ben cho", "--last-minute", 0)
    cho.kill()
    ana.wait_for(lambda state: "cho?" in names(state))
    claim(ana), claim(ben)
    ben.wait_for(phase="scored")
    racing([ana, ben])
    cho = party.peer("cho")
    cho.wait_for(round=2)
    assert points(party, "cho") == totals(ana)
    claim(ben)
    cho.wait_for(phase="scored", round=2)
    assert (
        party.run("stats", "--csv", home="cho").stdout
        == party.run("stats", "--csv", home="ben").stdout
    )
    assert "includes 1 round that was scored while" in party.run("stats", home="cho").stdout
    assert "round 1 is missing" in party.run("replay", home="cho").stderr


class Home:
    def __init__(self, database):
        self.database = database

    def see(self, game, owner="A"):
        """Each time from a new run of the program."""
        scored = [game.table] if game.table.is_newly_scored(None) else []
        Store(self.database, owner, "party").save(Outbox(shown=game.table, scored=scored))

    def leave(self, game):
        Store(self.database, "A", "party").save(Outbox(left=game.table.id))

    def totals(self):
        standings, missed_rounds = Archive(self.database).totals()
        return {name: tally[:3] for _, name, tally, _ in standings}, missed_rounds


@pytest.fixture
def home(tmp_path):
    with closing(Database(tmp_path, pytest.fail)) as database:
        yield Home(database)


def win(game, name):
    if game.game.is_scored:
        game.ready()
    game.play(f"{name}+")
    epoch, number = game.table.version
    game.table = game.table._replace(version=game.table.version._make((epoch, number + 1)))
    return game


def fork(game, seed):
    other = copy(game)
    other.table = forked(game.table, "host", Contact("", ()), game.now_ms, Random(seed))
    return other


def tallied(game):
    return {name: tally[:3] for name, tally in game.table.tallies.values()}


def test_the_end_of_a_game_and_its_win_are_filled_in_once_for_two_players_of_one_home(home):
    game = Refereed("AB", last_minute_ms=0, target=12)
    home.see(game, "A"), home.see(game, "B")
    win(win(game, "B"), "B").ready()
    home.see(game, "A"), home.see(game, "B")
    assert home.totals() == ({"A": (4, 2, 0), "B": (12, 2, 1)}, 2)


def test_rounds_from_before_a_player_came_or_after_they_left_are_not_theirs(home):
    game = win(Refereed("AB", last_minute_ms=0), "B")
    game.ready()
    home.see(game), home.leave(game)
    win(game, "B").ready()
    home.see(game), home.see(win(game, "A"))
    assert home.totals() == ({"A": (6, 1, 0), "B": (2, 1, 0)}, 0)


@pytest.mark.parametrize("target", [6, 100], ids=["the game is over", "it goes on"])
def test_the_score_at_which_a_player_sits_down_is_not_stored_but_the_next_is(home, target):
    game = win(Refereed("AB", last_minute_ms=0, target=target), "B")
    home.see(game, "olga"), home.see(game, "olga")
    home.see(game := fork(game, 1), "olga")
    assert (home.totals(), Archive(home.database).game_ids()) == (({}, 0), [])
    home.see(win(game, "A"), "olga")
    assert home.totals() == ({"A": (6, 1, target == 6), "B": (2, 1, 0)}, 0)


def test_the_score_at_which_a_player_comes_back_is_stored(home):
    game = Refereed("AB", last_minute_ms=0)
    home.see(game), home.see(win(game, "B"))
    assert Archive(home.database).game_ids() == [game.table.game_id]


@pytest.mark.parametrize("forks_again", [False, True])
def test_a_longer_fork_that_is_left_keeps_only_the_rounds_that_both_share(home, forks_again):
    game = Refereed("AB", last_minute_ms=0)
    home.see(game), home.see(win(game, "A"))
    ours, theirs = fork(game, 1), win(fork(game, 2), "B")
    home.see(win(ours, "A")), home.see(win(ours, "A")), home.leave(ours)
    theirs = fork(theirs, 3) if forks_again else theirs
    theirs.ready()
    home.see(theirs)
    stored = Archive(home.database).rounds(game.table.game_id)
    assert [table.id for _, table in stored] == [game.table.id]
    assert home.totals() == (tallied(theirs), 1)


def test_a_record_goes_under_the_players_latest_name(home):
    game = Refereed("AB", last_minute_ms=0, target=6)
    home.see(game), home.see(win(game, "A"))
    game.ask("A", Rename("ana")), game.ask("B", Rename("A"))
    home.see(game)
    assert home.totals() == ({"ana": (6, 1, 1), "A": (2, 1, 0)}, 0)
    game.ready()
    game.ask("A", GiveUp()), game.ask("B", GiveUp())
    home.see(game)
    assert home.totals() == ({"ana": (8, 2, 1), "A": (4, 2, 0)}, 0)
