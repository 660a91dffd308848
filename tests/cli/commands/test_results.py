"""`pivit results`, and its files as independent readers open them."""

import json
from datetime import datetime, timedelta
from html.parser import HTMLParser

import openpyxl
import pytest

from cli.main import main

from ...support.moves import claim
from ...support.processes import QUICK, racing, wait_until
from ...support.seasons import game, store
from ...web.callers import fetch
from ...web.phones import url_of
from .test_history import records

NAMES = {"a": "=1+1", "b": "<b>Íñigo</b>", "c": "007", "d": "http://a.example"}


@pytest.fixture
def results(tmp_path, capsys, monkeypatch):
    """Runs the command in a home with two evenings. Gives its status, and all that it printed."""
    monkeypatch.chdir(tmp_path)
    earlier = game({"a": (6, 80), "bot1": 2}, winner="a", at="2027-01-01 20:00", names=NAMES)
    latest = game({"b": (6, 61.5), "a": (4, 62), "c": 2, "d": 1}, winner="b", names=NAMES)
    store(tmp_path / "home", {"earlier": earlier, "latest": latest})

    def run(*arguments):
        status = main(["results", *arguments])
        return status, "".join(capsys.readouterr())

    return run


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


def test_it_prints_the_latest_evening_with_its_date(results):
    status, printed = results()
    assert (status, printed.splitlines()[:2]) == (0, ["Pivit, 8 January 2027", "4 players, 1 game"])
    assert "0.5 s apart" in printed
    assert "against bots" not in printed


@pytest.mark.parametrize(
    ("span", "dates"),
    [
        (("--since", "2027-01-01"), ["2027-01-01", "2027-01-08"]),
        (("--until", "2027-01-01"), ["2027-01-01"]),
        (("--since", "2027-01-08", "--until", "2027-01-08"), ["2027-01-08"]),
        (("--since", "2027-01-01T21:00"), ["2027-01-08"]),
    ],
)
def test_a_season_has_the_evenings_of_its_span_and_a_date_its_whole_day(results, span, dates):
    lines = list(map(json.loads, results("--json", *span)[1].splitlines()))
    assert [line["date"] for line in lines if line["type"] == "evening"] == dates
    assert [line["type"] for line in lines] == ["evening", "game"] * len(dates) + ["standings"]


@pytest.mark.parametrize(("language", "title"), [("en", "Standings"), ("es", "Clasificación")])
def test_the_page_keeps_names_as_text_draws_grids_and_fetches_nothing(
    results, tmp_path, language, title
):
    assert results("party.html", "--since", "2027-01-01", "--lang", language)[0] == 0
    html = (tmp_path / "party.html").read_text("utf-8")
    page = Page(html)
    assert {title, *NAMES.values()} <= set(page.texts)
    assert not {"b", "script", "link", "img", "a"} & set(page.tags)
    assert (page.tags.count("figure"), page.tags.count("use")) == (2, 10)
    assert all(f'id="{link.removeprefix("#")}"' in html for link in page.links)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_workbook_has_text_for_names_and_types_for_the_rest(results, tmp_path, language):
    assert results("party.XLSX", "--since", "2027-01-01", "--lang", language)[0] == 0
    book = openpyxl.load_workbook(tmp_path / "party.XLSX")
    standings, _, games = (list(sheet.values) for sheet in book)
    assert standings[2] == (2, "=1+1", 2, 1, 1, 10, 2, timedelta(seconds=62))
    assert {row[1] for row in standings} >= set(NAMES.values())
    assert games[1][:3] == (datetime(2027, 1, 1, 20), "puma", 1)
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert [cell for cell in cells if cell.data_type == "f" or cell.hyperlink] == []


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["party.pdf"], 2, "must end in .html"),
        (["nowhere/party.html"], 2, "nowhere"),
        (["--since", "2027-02-01", "--until", "2027-01-01"], 2, "--until comes before --since"),
        (["party.html", "--since", "2030-01-01"], 1, "No results are stored here for that time"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(results, tmp_path, arguments, status, cause):
    given, said = results(*arguments)
    assert (given, cause in said) == (status, True), said
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_home_with_no_results_says_where_to_look(tmp_path, capsys):
    assert main(["results"]) == 1
    assert "Try a laptop that was at the party" in capsys.readouterr().err
    assert not (tmp_path / "home").exists()


def test_a_machine_that_only_looked_on_names_the_champion_and_its_page_offers_the_file(party):
    url = url_of(hub := party.headless("--web", 0))
    route = f"/results?code={url.partition('#')[2]}"
    assert [fetch(url, path)[0] for path in ("/results", route)] == [401, 404]
    players = [party.peer(name) for name in ("ana", "ben")]
    organiser = party.start(
        "tournament", "--json", "--heats", 1, "--players", 2, *QUICK, "--target", 6
    )
    for player in players:
        wait_until(lambda player=player: player.ask("enter")["ok"])
    for number in 0, 1:
        (table,) = organiser.until(lambda n=number: organiser.of_type("heat")[n:])[0]["tables"]
        for player in players:
            player.wait_for(table=table["table"])
        claim(racing(players)[1]), claim(players[0])
        for player in players:
            player.wait_for(winner="ben"), player.ask("ready")
    wait_until(lambda: b"ben is the champion!" in fetch(url, route)[1])
    hub.kill()
    _, tournament, *games, standings = records(party.run("results", "--json", home="hub"))
    assert (tournament["champion"], [heat["final"] for heat in tournament["heats"]]) == (
        "ben",
        [False, True],
    )
    assert [game["winner"] for game in games] == ["ben", "ben"]
    assert [(p["name"], p["games"]) for p in standings["players"]] == [("ben", 2), ("ana", 2)]
