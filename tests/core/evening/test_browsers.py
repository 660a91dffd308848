"""Whom a browser plays: "is that you?", who may vouch, and what follows the player."""

import pytest

from pivitnet.core.evening.browsers import Arrival
from pivitnet.core.roles.guest import recognise
from pivitnet.core.table.actions import Ready
from pivitnet.game.rules import Refused
from pivitnet.words import Why

from ...sim.phones import Phone
from ...sim.world import World
from ..roles.test_guests import a_table_of_phones, laptops, phones, racing
from ..scenes import RULES, answer, claim, hand, seats_of
from .test_tournament import expect, finish, gathered


def another_browser(phone, place, server=None, typed=None):
    """It gives the same name, and says "that is me"."""
    other = Phone(phone.world, f"{phone.name} again {place}", server or phone.server, place)
    other.typed, other.key, other.rejoins = typed or phone.typed, phone.key, False
    phone.world.run(3_000)
    return other


def test_from_the_guests_own_address_yes_is_enough_and_the_table_is_told():
    world, (ana, ben), (eva, fay, _) = a_table_of_phones("ana ben")
    answer(eva, claim(eva))
    ana.kill(), eva.lock(), world.run(3_000)
    again = another_browser(eva, "eva", ben, typed="EVA")
    assert (again.machine.seat.name, again.table.game.round.sticks) == ("eva", {"eva": 4})
    assert fay.notices == [str(Why.BACK_IN_ANOTHER_BROWSER(name="eva"))]


@pytest.mark.parametrize("place", ["elsewhere", "fay"])
def test_from_any_other_address_only_someone_at_the_guests_table_can_vouch(place):
    world, (ana,), (eva, fay, _) = a_table_of_phones("ana")
    ana.machine.move(None, ana.now_ms())
    again, eva.rejoins = another_browser(eva, place), False
    world.run(60_000)
    assert (again.table, again.question.is_claimed, bool(eva.machine.seat)) == (None, True, True)
    assert [list(each.machine.comebacks) for each in (ana, eva, fay)] == [[], [], ["eva"]]
    with pytest.raises(Refused, match="Nobody is waiting"):
        ana.machine.vouch("eva")
    fay.machine.vouch("eva"), world.run(1_000)
    assert (again.machine.seat.key, fay.machine.comebacks) == (eva.key, {})


def test_an_address_that_two_guests_share_proves_nothing():
    world, ana = laptops("ana")
    eva, _ = Phone(world, "eva", ana, "router"), Phone(world, "fay", ana, "router")
    world.run(3_000)
    eva.rejoins = False
    assert (another_browser(eva, "router").table, eva.farewell) == (None, None)


def test_anyone_may_vouch_for_a_guest_who_has_no_company():
    world, (ana,), (eva, fay) = a_table_of_phones("ana", "eva fay")
    fay.rejoins = False
    fay.leave(), ana.machine.move(None, ana.now_ms()), world.run(1_000)
    another_browser(eva, "elsewhere")
    assert list(ana.machine.comebacks) == ["eva"]


def test_anyone_may_vouch_for_the_guests_of_a_table_that_nobody_is_at():
    """Otherwise two who have both lost their storage would each wait for the other."""
    world, (ana,), (eva, fay) = a_table_of_phones("ana", "eva fay")
    eva.lock(), fay.lock(), ana.kill(), ana.start(), world.run(3_000)
    another_browser(eva, "elsewhere"), another_browser(fay, "beyond")
    assert sorted(ana.machine.comebacks) == ["eva", "fay"]


def test_a_laptop_that_restarts_in_the_first_round_still_knows_its_guests():
    world, (ana,), (eva, _) = a_table_of_phones("ana", "eva fay")
    dealt = hand(eva)
    eva.lock(), ana.kill(), ana.start(), world.run(3_000)
    again = another_browser(eva, "eva")
    world.until(lambda: again.table)
    assert hand(again) == dealt


def test_nobody_is_asked_any_more_once_the_browser_has_stopped_waiting():
    world, _, (eva, fay, _) = a_table_of_phones("ana")
    another_browser(eva, "elsewhere").lock(), world.run(21_000)
    assert fay.machine.comebacks == {}


def test_with_two_browsers_saying_that_they_are_one_guest_a_tap_confirms_neither():
    _, _, (eva, fay, _) = a_table_of_phones("ana")
    another_browser(eva, "here"), another_browser(eva, "there")
    with pytest.raises(Refused, match="Two browsers"):
        fay.machine.vouch("eva")


def test_someone_else_of_that_name_is_a_new_player():
    world, ana = laptops("ana")
    phones(ana, "eva")
    other = Phone(world, "other", ana)
    other.typed = "eva"
    world.run(2_000)
    assert seats_of(ana) == ["ana", "eva", "eva-2"]


@pytest.mark.parametrize("typed", ["eva", "eva-2"])
def test_of_two_namesakes_a_new_browser_is_first_asked_about_the_one_that_it_typed(typed):
    world, ana = laptops("ana")
    namesakes = [Phone(world, name, ana, "router") for name in ("first", "second")]
    for phone in namesakes:
        phone.typed, phone.is_itself = "eva", False
    world.run(6_000)
    assert seats_of(ana) == ["ana", "eva", "eva-2"]
    arrival = Arrival("a new browser", 1, typed, "router", "", "", ())
    assert recognise(ana.machine.server, arrival).label == typed


def test_that_is_me_stays_with_its_guest_when_their_label_passes_to_another():
    _, (ana,), (eva, fay) = a_table_of_phones("ana", "eva fay")
    labels = {eva.key: "eva-2", fay.key: "eva"}
    arrival = Arrival("a new browser", 1, "eva", "fay", is_me=eva.key)
    found = ana.machine.server.evening.browsers.recognise(arrival, labels)
    assert (found.key, found.is_claimed) == (fay.key, False)


def test_the_first_browser_is_told_and_can_take_the_guest_back_with_no_question():
    world, (_, ben), (eva, *_) = a_table_of_phones("ana ben")
    eva.rejoins, dealt = False, hand(eva)
    again = another_browser(eva, "eva", ben)
    assert (eva.farewell, hand(again)) == (str(Why.IN_ANOTHER_BROWSER(name="eva")), dealt)
    eva.place = "a new address"
    eva.join(), world.run(4_000)
    assert eva.question is None
    assert (hand(eva), again.farewell) == (dealt, eva.farewell)


@pytest.mark.parametrize("returns", ["to the host", "to a laptop", "in another browser"])
def test_a_guest_who_is_kicked_while_offline_is_told_why_and_may_then_join_again(returns):
    world = World(on_the_wire=False)
    hub = world.add("hub", "headless", RULES).start()
    _, ana = laptops("ana", world, opens=True)
    eva, fay = racing(phones(hub, "eva fay"))
    eva.rejoins = False
    eva.lock(), world.run(6 * 60_000)
    world.seats.excuse(eva.key), hub.machine.commands.kick("eva"), world.run(5_000)
    if returns == "in another browser":
        eva = another_browser(eva, "eva")
    eva.turn_to(ana if returns == "to a laptop" else hub), eva.wake(), world.run(3_000)
    assert (eva.farewell, seats_of(fay)) == (str(Why.KICKED(table=fay.table.name)), ["fay"])
    eva.join(), world.run(3_000)
    assert eva.machine.seat


def test_a_ban_follows_the_guest_to_another_browser_and_another_name():
    world = World(on_the_wire=False)
    hub = world.add("hub", "headless", RULES).start()
    (eva,) = phones(hub, "eva")
    eva.rejoins = False
    hub.machine.commands.impose(hub.machine.moderator.bans, "eva"), world.run(4_000)
    again = another_browser(eva, "eva")
    again.join(), world.run(2_000)
    eva.typed = "zoe"
    eva.join(), world.run(2_000)
    assert [(each.has_left, each.farewell) for each in (eva, again)] == [
        (True, str(Why.BANNED()))
    ] * 2


def a_tournament_with_phones(names="eva fay gus hal ivy"):
    party, organiser = gathered(1, starts_at=0)
    guests = [party.add_phone(name, party.players[0]) for name in names.split()]
    expect(party, lambda: len(organiser.machine.attendance.present()) == 1 + len(guests))
    return party, organiser, guests


def test_an_entrant_whose_phone_is_locked_is_seated_for_the_heat_and_dealt_in():
    party, organiser, (eva, *_) = a_tournament_with_phones()
    eva.lock(), party.world.run(30_000)
    organiser.machine.start()
    expect(party, lambda: eva.table.reserved)
    for player in party.players:
        player is eva or answer(player, player.ask(Ready()))
    expect(party, lambda: eva.table.in_game, 35_000)
    assert eva.table.game.round.player("eva")


def test_the_leader_keeps_their_place_in_the_final_though_their_phone_is_locked():
    party, organiser, guests = a_tournament_with_phones()
    organiser.machine.start()
    party.plays = True
    expect(party, lambda: len(party.tournament.heats) == 2)
    leader = next(
        guest
        for guest in guests
        if guest.key in {t.keys[0] for t in party.tournament.heats[1].tables}
    )
    expect(
        party,
        lambda: (
            leader.table.reserved
            and leader.table.phase == "over"
            and leader.table.reserved.ticket in {t.ticket for t in party.tournament.heats[1].tables}
        ),
    )
    leader.lock()
    expect(party, lambda: party.tournament.final, 60_000)
    assert leader.key in party.tournament.final.keys
    leader.wake()
    assert finish(party).champion


def test_games_go_on_at_every_table_when_the_champion_is_named():
    party, organiser, _ = a_tournament_with_phones()
    organiser.machine.start()
    party.plays = True
    expect(party, lambda: party.tournament.final)
    expect(party, lambda: sum(not player.table.reserved for player in party.players) == 2)
    party.plays = False
    others = [player for player in party.players if not player.table.reserved]
    party.idle = set(others)
    expect(party, lambda: others[0].table.id == others[1].table.id)
    origin = racing(others)[0].table.origin
    finish(party), party.world.run(20_000)
    assert [(each.table.origin, each.table.phase) for each in others] == [(origin, "race")] * 2
