"""A phone's seat, across servers and releases."""

import json

import pytest

from pivitnet.text import building, rounds

from ..support.moves import claim, names
from ..support.processes import QUICK, racing
from .callers import Caller
from .phones import url_of


def race_with_a_phone(party, **host):
    """ana hosts. ben and cho serve the page, and eva plays through ben."""
    ana = party.peer("ana", "host", "--players", 4, *QUICK, **host)
    ben, cho = (party.peer(name, "join", ana.address, "--web", 0) for name in ("ben", "cho"))
    ben.wait_for(), cho.wait_for()
    eva = Caller(url_of(ben), "eva")
    eva.at("lobby"), eva.ask("ready")
    racing([ana, ben, cho])
    eva.at("race")
    return ana, ben, cho, eva


def test_what_is_repeated_at_another_server_counts_once(party):
    ana, ben, cho, eva = race_with_a_phone(party)

    def ask_at_both(do, text=""):
        number = eva.ask(do, text)["acknowledged"]
        eva.turn_to(url_of(cho if eva.url == url_of(ben) else ben))
        session = eva.view["session"]
        return eva.until(lambda v: v["session"] != session and v.get("acknowledged") == number)

    assert ask_at_both("trade", eva.view["building"]["hand"][0])["building"]["tokens"] == 1
    assert ask_at_both("say", "hello")["table"]["chat"] == [["eva", "hello"]]
    assert sorted(names(ana.state)) == ["ana", "ben", "cho", "eva"]


def test_two_trades_in_one_call_spend_one_token(party):
    *_, eva = race_with_a_phone(party)
    number = eva.intend("trade", eva.view["building"]["hand"][0])
    first = eva.fields["intents"][0]
    eva.fields["intents"].append(
        first | {"number": number + 1, "text": eva.view["building"]["hand"][5]}
    )
    view = eva.until(lambda view: view["acknowledged"] > number)
    assert view["building"]["tokens"] == 1
    assert str(building.TRADE_IS_PENDING) in json.dumps(eva.answers)


@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_claim_that_a_new_server_gets_after_the_score_is_late_unless_it_had_counted(
    party, is_in_time
):
    ana, ben, cho, eva = race_with_a_phone(party)
    eva.lay_a_solution()
    number = eva.intend("claim")
    if is_in_time:
        eva.until(lambda view: view["acknowledged"] == number)
    claim(ana), claim(ben), claim(cho)
    cho.wait_for(phase="scored")
    eva.turn_to(url_of(cho))
    view = eva.until(lambda view: view["stage"] == "score" and view["acknowledged"] == number)
    assert view["notes"] == ([] if is_in_time else [str(rounds.YOU_CLAIMED_TOO_LATE)])


def test_a_phone_sees_no_rival_tile_before_the_score(party):
    ana, *_, eva = race_with_a_phone(party)
    claim(ana)
    eva.until(lambda view: len(view["table"]["players"][0]["silhouette"]) == 24)
    sent = json.dumps(eva.answers)
    rivals_alone = set(ana.state["hand"]) - set(eva.view["building"]["hand"])
    assert rivals_alone
    assert [tile for tile in rivals_alone if f'"{tile}"' in sent] == []
    assert party.password not in sent


def test_a_phone_with_no_seat_watches_and_takes_the_next_that_is_free(party):
    ana = party.peer("ana", "host", "--web", 0, "--players", 2)
    eva, fay = Caller(url_of(ana), "eva"), Caller(url_of(ana), "fay")
    eva.at("lobby")
    fay.until(lambda view: view.get("tables"))
    eva.intend("leave"), eva.at("gone")
    assert [player["name"] for player in fay.at("lobby")["table"]["players"]] == ["ana", "fay"]
