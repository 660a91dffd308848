"""`pivit tournament` and `stats --party`, on real processes."""

import json
import shutil
from contextlib import closing
from itertools import chain

import pytest

from pivitnet.core.evening.keeping import Dated
from pivitnet.storage.database import FILE_NAME, Database
from pivitnet.storage.evenings import CLOCKS, StoredEvenings

from ...core.evening.made_up import result
from ...support.cases import DATA
from ...support.moves import claim
from ...support.processes import QUICK, racing, wait_until
from .test_history import records

SHORT = (*QUICK, "--target", 6)


def test_a_plan_is_printed_a_heat_a_line_and_nothing_is_opened(party):
    heats = records(party.run("tournament", "--plan", 13, "--heats", 4, "--json"))
    assert [heat["heat"] for heat in heats] == [1, 2, 3, 4]
    assert all(sorted(chain(*heat["tables"])) == list(range(1, 14)) for heat in heats)
    assert party.run("tournament", "--plan", 2, "--heats", 1).stdout == "Heat 1: 1 2\n"
    too_few = party.run("tournament", "--plan", 1)
    assert (too_few.returncode, "from 2 to" in too_few.stderr) == (2, True)
    assert not (party.folder / "home").exists()


def test_an_organiser_takes_requests_and_a_second_is_refused(party):
    ana = party.peer("ana")
    assert ana.ask("enter")["error"] == "not_now"
    organiser = party.start("tournament", "--json", "--heats", 2, *SHORT)
    assert "needs two players" in organiser.ask("start")["message"]
    assert organiser.lines[0] == {"type": "open"}
    assert (
        organiser.ask("end_heat")["error"] == organiser.ask("drop", name="x")["error"] == "not_now"
    )
    assert organiser.ask("drop")["error"] == organiser.ask("shuffle")["error"] == "bad_request"
    second = party.run("tournament", "--json", home="other")
    assert (second.returncode, second.stdout, "an organiser" in second.stderr) == (1, "", True)

    ben = party.peer("ben")
    assert [ana.ask("enter")["ok"], ben.ask("enter")["ok"]] == [True, True]
    wait_until(lambda: organiser.ask("start")["ok"])
    (table,) = organiser.until(lambda: organiser.of_type("heat"))[0]["tables"]
    assert sorted(table["players"]) == ["ana", "ben"]
    ana.wait_for(table=table["table"])
    assert organiser.ask("end_heat")["ok"]
    organiser.until(lambda: len(organiser.of_type("heat")) == 2)
    assert organiser.ask("stop")["ok"]
    assert organiser.exit_status() == 0
    kinds = [line["type"] for line in organiser.lines if line["type"] != "reply"]
    assert kinds == ["open", "heat", "standings", "heat", "standings"]


def test_the_partys_standings_are_in_a_home_that_played_no_game_and_stay_out_of_its_own(party):
    ana, ben = party.table("ana ben", "--target", 6)
    claim(ana), claim(ben)
    ana.wait_for(phase="over")
    party.peer("cho", "host").wait_for()

    def stats(*options):
        return [
            (p["name"], p["wins"])
            for p in records(party.run("stats", "--json", *options, home="cho"))
        ]

    wait_until(lambda: stats("--party"))
    assert stats("--party") == stats("--party", "--since", "2020-01-01") == [("ana", 1), ("ben", 0)]
    assert stats() == stats("--party", "--since", "2999-01-01T18:00") == []
    other = party.peer("cho", "host", "--password", "another")
    other.wait_for()
    assert stats("--party") == []


@pytest.mark.parametrize(
    ("since", "lines"), [("2000-01-01", 3), ("2999-12-31T18:00Z", 0), ("x", None)]
)
def test_since_leaves_out_older_rounds_and_rounds_of_release_1_0_0_stay_local(party, since, lines):
    (party.folder / "home").mkdir()
    shutil.copy(DATA / "format-1.sqlite", party.folder / "home" / FILE_NAME)
    ran = party.run("stats", "--json", "--since", since)
    if lines is None:
        assert (ran.returncode, "expected today" in ran.stderr) == (2, True)
    else:
        assert len(list(map(json.loads, ran.stdout.splitlines()))) == lines
        assert party.run("stats", "--json", "--party", "--since", since).stdout == ""


def test_on_a_projectors_laptop_the_standings_are_those_of_the_party_that_it_watches(party):
    def winners():
        ran = party.run("stats", "--json", "--party", home="ana")
        return [line["name"] for line in records(ran) if line["wins"]]

    ana, ben = party.table("ana ben", "--target", 6)
    claim(ana), claim(ben)
    ana.wait_for(phase="over"), ana.kill(), ben.kill()
    assert winners() == ["ana"]

    party.password += "-tonight"
    cho, dev = party.table("cho dev", "--target", 6)
    party.start("watch", "--json", home="ana")
    wait_until(lambda: winners() == [])
    claim(cho), claim(dev)
    wait_until(lambda: winners() == ["cho"])


def test_a_heat_ends_after_its_rounds_and_deals_hands_that_can_be_solved(party):
    options = "--players", 2, "--heats", 1, "--rounds", 1, "--countdown", 0, "--last-minute", 0
    players = [party.peer(name) for name in ("ana", "ben")]
    organiser = party.start("tournament", "--json", *options)
    organiser.until(lambda: organiser.of_type("open"))
    assert organiser.ask("go_on")["error"] == "not_now"
    for player in players:
        assert player.ask("enter")["ok"]
    for number in 1, 2:
        heat = organiser.until(lambda number=number: organiser.of_type("heat")[number - 1 :])[0]
        for player in players:
            player.wait_for(table=heat["tables"][0]["table"])
        racing(players)
        assert claim(players[1])["stick"] == 4
        for player in players if number == 1 else ():
            player.wait_for(winner="ben"), player.ask("ready")
    assert organiser.until(lambda: organiser.of_type("champion"))[0]["name"] == "ben"


def test_an_evening_with_no_results_yet_says_so_and_how_to_count_earlier_ones(party):
    with closing(Database(party.folder / "home", pytest.fail)) as database:
        store, now_ms = StoredEvenings(database, "party"), CLOCKS.time_of_day_ms()
        store.save("earlier", [Dated(now_ms - 600_000, "1" * 12, result({"ana": 6}))])
        store.take_part("earlier", now_ms - 600_000), store.take_part("tonight", None)
    said = party.run("stats", "--party").stdout
    assert said.startswith("This evening has no results yet. To count earlier ones, add `--since`")
    assert "ana" in party.run("stats", "--party", "--since", "2020-01-01").stdout
