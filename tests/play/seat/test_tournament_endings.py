"""What a seat is told, and where it is left, when its part in a tournament ends."""

import pytest

from pivitnet.core.evening.attendance import BREAK_MS
from pivitnet.core.evening.tournament import rounds_at
from pivitnet.play.offers import Offer
from pivitnet.text import tournament as words
from pivitnet.text.choices import Group, choices_for
from pivitnet.text.evening import tournament_status
from pivitnet.text.status import notes_for
from pivitnet.words import ENGLISH, Why

from ...core.evening.test_tournament import deal, evening, expect, finish, gathered
from ...sim.world import World
from ...support.seats import SimulatedSeat


def racing_in_a_heat(players, **options):
    party, organiser = gathered(players, **options)
    seats = list(map(SimulatedSeat, party.players))
    deal(party, party.players)
    return party, organiser.machine, seats


def racing_in_the_final(players, **options):
    party, organiser = gathered(players, heats=1, **options)
    party.order(organiser.machine.end_heat)

    def is_seated(player):
        final, reserved = party.tournament.final, player.table and player.table.reserved
        return final and reserved and reserved.ticket == final.ticket

    expect(party, lambda: all(map(is_seated, party.players)))
    seats = list(map(SimulatedSeat, party.players))
    deal(party, party.players)
    return party, organiser.machine, seats


def test_the_end_of_a_heat_stays_on_show_in_the_next_lobby_until_its_game_begins():
    party, organiser, seats = racing_in_a_heat(3)
    party.order(organiser.end_heat), party.world.run(10_000)
    assert [(s.view.stage.name, notes_for(s.view)) for s in seats] == [
        ("LOBBY", [Why.HEAT_ENDED()])
    ] * 3
    deal(party, party.players)
    assert [notes_for(seat.view) for seat in seats] == [[]] * 3


def test_finalists_who_race_on_are_shown_who_is_champion():
    party, organiser, seats = racing_in_the_final(3)
    party.order(organiser.end_heat), party.world.run(20_000)
    note = Why.FINAL_ENDED(name=party.tournament.champion[4:])
    assert [(bool(seat.view.race), notes_for(seat.view)) for seat in seats] == [(True, [note])] * 3


def test_a_drop_stays_on_show_until_the_player_enters_again():
    party, organiser, (_, ben, _) = racing_in_a_heat(3)
    party.idle.add(ben.process), party.order(organiser.drop, "ben"), party.world.run(20_000)
    assert (ben.view.table.is_reserved, notes_for(ben.view)) == (False, [Why.DROPPED()])
    ben.model.do("enter"), party.world.run(1_000)
    assert notes_for(ben.view) == []


@pytest.mark.parametrize("how", ["withdraws", "is dropped"])
def test_guests_play_the_final_out_though_its_only_laptop_is_out_of_it(how):
    party, organiser, (ana, ben, cho) = racing_in_the_final(1, guests=2)
    ana.model.do("withdraw") if how == "withdraws" else party.order(organiser.drop, "ana")
    party.world.run(2_000)
    assert (ana.view.table.is_reserved, bool(ben.view.race), bool(cho.view.race)) == (
        False,
        True,
        True,
    )
    tournament = finish(party)
    last = rounds_at(evening(party), tournament.final)[-1]
    assert [score.key for score in last.scores if score.tally.wins] == [tournament.champion]
    assert tournament.champion != ana.process.key


def test_a_heat_does_not_wait_long_for_a_table_at_which_one_player_is_left():
    party, organiser, (ana, _) = racing_in_a_heat(1, guests=1)
    party.idle.add(ana.process), party.order(organiser.drop, "ana")
    expect(party, lambda: party.tournament.heats[0].is_over, BREAK_MS + 2_000)


def test_a_finalist_is_not_told_that_they_could_enter_again():
    _, _, (ana, _) = racing_in_the_final(2)
    (asked,) = [
        choice.ask
        for choice in choices_for(ana.view, [], ENGLISH)[Group.PARTY]
        if Offer(choice.do) == Offer("withdraw")
    ]
    assert asked.about == words.ABOUT_LEAVING_THE_FINAL


def test_a_player_whose_own_table_plays_on_is_told_for_whom_the_tournament_waits():
    party, _ = gathered(6)
    here, gone = (table.keys for table in party.tournament.heats[0].tables)
    seat = SimulatedSeat(next(player for player in party.players if player.key in here))
    for player in party.players:
        player.key in gone and player.freeze()
    party.world.run(30_000)
    names = sorted(key[4:] for key in gone)
    status = tournament_status(seat.view.evening.tournament)
    assert status.text == words.WAITING_FOR_PLAYERS(names=names)


@pytest.mark.parametrize("end", ["leave", "kill"])
def test_a_guest_whose_lobby_has_lost_its_headless_host_keeps_it_at_their_own_server(end):
    world = World()
    hub = world.add("hub", "headless").start()
    ana = world.add("ana", opens=True, pinned=True).start()
    world.run(2_000)
    eva = world.add("eva", "guest", address=ana.address).start()
    world.run(2_000)
    world.add("ben", "guest", address=hub.address).start(), world.run(2_000)
    eva.machine.move(
        next(s for s in eva.machine.directory.tables() if s.listing.headless), eva.now_ms()
    )
    world.run(2_000)
    assert eva.table.headless == hub.key
    origin = eva.table.origin
    hub.machine.stop(hub.now_ms()) if end == "leave" else hub.kill()
    world.run(5_000)
    assert (eva.table.origin, eva.table.host) == (origin, ana.key)


def choice_of(seat, do):
    groups = choices_for(seat.view, seat.model.other_tables(), ENGLISH).values()
    choices = [each for group in groups for choice in group for each in (choice, *choice.items)]
    return next((choice for choice in choices if choice.do == do), None)


def test_a_move_from_a_heats_lobby_asks_first_since_it_withdraws():
    party, _ = gathered(2)
    ana = SimulatedSeat(party.players[0])
    assert choice_of(ana, "move").ask.about == words.ABOUT_WALKING_OFF


def test_the_note_on_an_ended_heat_does_not_outlive_the_tournament():
    party, organiser, (ana, _) = racing_in_a_heat(2)
    party.order(organiser.end_heat), party.world.run(10_000)
    party.order(organiser.stop), party.world.run(3_000)
    assert Why.HEAT_ENDED() not in notes_for(ana.view)


def test_a_heats_finished_table_offers_no_pause_and_says_why_it_does_not_start():
    party, organiser = gathered(2)
    ana = SimulatedSeat(party.players[0])
    organiser.kill()
    party.plays = True
    ana.until(lambda view: view.table.phase == "over")
    ana.model.do("start"), party.world.run(1_000)
    assert (ana.view.can("pause"), ana.told[-1].why) == (False, Why.HEAT_IS_ONE_GAME())


def test_a_player_knows_whether_an_organiser_is_at_work():
    party, organiser = gathered(2)
    room = party.players[0].evening.room
    assert room.hears_an_organiser
    organiser.kill()
    expect(party, lambda: not room.hears_an_organiser, 10_000)
