"""The evening on a phone, by the page's own calls."""

import json

from ..support.moves import claim
from ..support.processes import QUICK, wait_until
from .callers import Caller
from .phones import url_of

SHORT = (*QUICK, "--target", 6)


def offered(view):
    """The verbs in the menu and its submenus."""
    choices = view.get("menu") or view.get("items") or []
    return [verb for choice in choices for verb in (choice["do"], *offered(choice))]


def places(standings):
    return [(row["name"], *row["figures"][:2], row["isYou"]) for row in standings["rows"]]


def invited(phone):
    return phone.until(lambda view: (view.get("evening") or {}).get("invitation"))


def seated_for(phone, heat):
    """Waits until the phone sits at the table that the organiser has announced for it."""
    (table,) = (t["table"] for t in heat["tables"] if phone.fields["name"] in t["players"])
    return phone.until(lambda v: v["stage"] == "lobby" and v["table"]["title"].endswith(table))


def heat(organiser, number):
    return organiser.until(lambda: organiser.of_type("heat")[number - 1 :])[0]


def test_a_phone_is_shown_the_evenings_standings_once_there_is_a_result(party):
    ana = party.peer("ana", "host", "--web", 0, *SHORT)
    eva = Caller(url_of(ana), "eva")
    assert (eva.at("lobby")["evening"], "standings" in offered(eva.view)) == (None, False)
    eva.ask("ready"), ana.ask("ready"), eva.lay_a_solution(), eva.ask("claim"), claim(ana)
    evening = eva.until(lambda view: view["evening"])["evening"]
    assert places(evening["standings"]) == [("eva", "1", "6", True), ("ana", "0", "4", False)]
    assert evening["line"]["text"] == "Ahead tonight: 1. eva  2. ana"
    assert "standings" in offered(eva.view)


def test_a_phone_enters_withdraws_enters_again_and_is_moved_all_the_way_to_the_podium(party):
    ana = party.peer("ana", "host", "--web", 0)
    eva = Caller(url_of(ana), "eva")
    organiser = party.start("tournament", "--json", "--heats", 1, "--players", 2, *SHORT)
    invited(eva)
    assert eva.ask("enter")["evening"]["tournament"]["entrants"] == "1 has entered: eva"
    assert {"enter", "withdraw"} & set(offered(eva.view)) == {"withdraw"}
    assert eva.ask("withdraw")["evening"]["invitation"]["do"] == "enter"
    eva.ask("enter"), wait_until(lambda: ana.ask("enter")["ok"])
    for number in 1, 2:
        view = seated_for(eva, heat(organiser, number))
        assert view["evening"]["tournament"]["seating"][0]["isYours"]
        assert (view["table"]["freeSeats"], "rules" in offered(view)) == (0, False)
        ana.wait_for(table=heat(organiser, number)["tables"][0]["table"])
        eva.ask("ready"), ana.ask("ready"), eva.lay_a_solution(), eva.ask("claim")
        ana.wait_for(phase="last_minute"), claim(ana)
        assert eva.at("score")["status"]["text"] == "Tap Ready to go on."
        eva.ask("ready"), ana.ask("ready")
    tournament = eva.until(lambda v: v["evening"]["tournament"]["podium"])["evening"]["tournament"]
    assert tournament["podium"] == {"headline": "eva is the champion!", "names": ["eva", "ana"]}
    assert [row["name"] for row in tournament["standings"]["rows"]] == ["eva", "ana"]


def test_an_entry_that_died_with_its_server_is_made_again_at_the_next(party):
    ana = party.peer("ana", "host", "--web", 0)
    eva, fay = Caller(url_of(ana), "eva"), Caller(url_of(ana), "fay")
    party.start("tournament", "--json")
    invited(eva), invited(fay)
    fay.fields["entry"] = eva.ask("enter")["entry"]
    assert fay.until(lambda view: view["entry"])["evening"]["invitation"] is None
    assert not fay.ask("withdraw")["entry"], "a page's older word does not undo a withdrawal"


def test_an_entrant_whose_server_died_comes_to_its_heat_though_no_seat_is_free(party):
    ana = party.peer("ana", "host", "--web", 0)
    ben = party.peer("ben", "join", ana.address)
    cho, _ = party.table("cho dan", "--web", 0, "--table", "full")
    hub = party.headless("--web", 0)
    eva = Caller(url_of(hub), "eva")
    organiser = party.start("tournament", "--json", *SHORT)
    invited(eva), eva.ask("enter")
    for peer in ana, ben:
        wait_until(lambda peer=peer: peer.ask("enter")["ok"])
    fay = Caller(url_of(ana), "fay")
    fay.until(lambda view: "3 have entered" in json.dumps(view))
    fay.intend("leave"), fay.at("gone"), hub.kill()
    wait_until(lambda: organiser.ask("start")["ok"])
    (table,) = heat(organiser, 1)["tables"]
    ana.wait_for(table=table["table"]), ben.wait_for(table=table["table"])
    organiser.kill()
    eva.turn_to(url_of(cho))
    assert seated_for(eva, heat(organiser, 1))["entry"]


def test_the_address_that_a_projector_shows_in_a_heat_seats_a_newcomer(party):
    ana = party.peer("ana", "host")
    ben = party.peer("ben", "join", ana.address)
    organiser = party.start("tournament", "--json", "--players", 2, *SHORT)
    for peer in ana, ben:
        wait_until(lambda peer=peer: peer.ask("enter")["ok"])
    (table,) = heat(organiser, 1)["tables"]
    ana.wait_for(table=table["table"])
    assert party.peer("cho", "join", ana.address).wait_for()["table"] != table["table"]
