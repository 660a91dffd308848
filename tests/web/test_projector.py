"""The projector as a view of the page, by its own calls."""

import json

import pytest

from pivitnet.web import limits

from ..support.moves import claim
from ..support.processes import QUICK, racing
from .callers import Caller, Projector, fetch
from .phones import url_of


def race_in(view):
    return next((card for card in view["cards"] if card["isBuilding"]), None)


def eva_racing(party):
    """She has laid every tile, and has yet to claim."""
    ana = party.peer("ana", "host", "--web", 0, *QUICK)
    eva = Caller(url_of(ana), "eva")
    eva.at("lobby"), eva.ask("ready"), racing([ana]), eva.lay_a_solution(), eva.call()
    return ana, eva


def test_it_shows_shapes_and_claims_but_no_tile_until_the_score(party):
    ana, eva = eva_racing(party)
    screen = Projector(url_of(ana))
    screen.until(lambda view: race_in(view) and race_in(view)["table"]["players"][1]["silhouette"])
    eva.ask("claim")
    assert screen.until(lambda view: view["claim"])["claim"]["text"].startswith("eva takes the 4")
    sent = json.dumps(screen.answers)
    assert not [tile for tile in eva.view["building"]["hand"] if f'"{tile}"' in sent]
    claim(ana)
    view = screen.until(lambda view: view["cards"][0]["grids"] and view["standings"]["rows"])
    assert {card["name"]: len(card["grid"]) for card in view["cards"][0]["grids"]} == {
        "ana": 24,
        "eva": 24,
    }
    assert [row["name"] for row in view["standings"]["rows"]] == ["eva", "ana"]


def test_a_live_watcher_serves_grids_in_play_and_the_way_to_another_page_but_no_seat(party):
    ana, eva = eva_racing(party)
    url = url_of(party.start("watch", "--json", "--live", "--web", 0))
    view = Projector(url).until(lambda view: race_in(view) and race_in(view)["grids"])
    assert sorted(race_in(view)["grids"][0]["grid"].values()) == sorted(
        eva.view["building"]["hand"]
    )
    assert view["scan"]["address"] in url_of(ana)
    assert (fetch(url, "/")[1], Caller(url, "fay").post()[0]) == (
        fetch(url_of(ana), "/projector")[1],
        404,
    )


@pytest.mark.parametrize("command", [("watch",), ("host", "--headless", "--port", 0)])
def test_it_takes_the_partys_code_and_has_a_limit(party, command):
    url = url_of(party.start(*command, "--json", "--web", 0))
    assert Projector(url).post(code="")[0] == Projector(url).post(code="AAAAAAAA")[0] == 401
    assert {Projector(url).post()[0] for _ in range(limits.PROJECTORS)} == {200}
    assert Projector(url).post() == (503, {"error": "There are 16 projectors already."})
