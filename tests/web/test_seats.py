"""A phone's seat, across servers and releases."""

import json

import pytest

from pivitnet.text import building, guests, rounds

from ..support.moves import claim, names
from ..support.processes import QUICK, racing, wait_until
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


def players_beside(phone):
    return sorted(player["name"] for player in phone.view["table"]["players"])


def test_one_laptop_opens_a_table_for_whoever_has_no_seat_and_five_make_three_and_two(party):
    ana = party.peer("ana", "host", "--web", 0)
    phones = [Caller(url_of(ana), name) for name in ("eva", "fay", "gus", "hal")]

    def sizes():
        views = [phone.call() for phone in phones]
        return sorted(len(view["table"]["players"]) for view in views if "table" in view)

    wait_until(lambda: sizes() == [2, 2, 3, 3], sizes)


def test_a_phone_that_leaves_through_another_server_gives_its_seat_up_without_sitting(party):
    ana, _, cho, eva = race_with_a_phone(party)
    eva.turn_to(url_of(cho))
    eva.fields["leaves"], eva.answers[:] = True, []
    assert eva.at("gone")["why"] == ""
    ana.wait_for(lambda state: "eva" not in names(state))
    assert not any("table" in view for view in eva.answers)


def test_a_new_name_at_join_goes_to_the_seat_that_was_kept(party):
    ana = party.peer("ana", "host", "--web", 0)
    eva = Caller(url_of(ana), "eva")
    eva.at("lobby"), eva.join_again("zoe")
    eva.until(lambda view: view.get("name") == "zoe")
    assert players_beside(eva) == ["ana", "zoe"]


def test_a_phone_whose_game_is_nowhere_is_told_so_and_may_sit_elsewhere(party):
    ana = party.peer("ana", "host", "--web", 0, *QUICK)
    eva = Caller(url_of(ana), "eva")
    eva.at("lobby"), eva.ask("ready"), racing([ana]), eva.at("race"), ana.kill()
    eva.turn_to(url_of(party.peer("ben", "host", "--web", 0)))
    view = eva.until(lambda view: view["stage"] == "finding" and view["status"])
    assert view["status"]["text"] == str(guests.GAME_OUT_OF_REACH)
    assert [button["do"] for button in view["buttons"]] == ["move", "leave"]
    eva.fields["intents"] = [{"number": 1, "do": "move", "session": view["session"]}]
    eva.at("lobby")
    assert players_beside(eva) == ["ben", "eva"]
