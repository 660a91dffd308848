"""Seats played through their intents alone, on the simulator."""

import pytest

from pivitnet.game.rules import Refused, Rules
from pivitnet.play.feedback import Chat, Cue, Refusal, TableNews, Traded
from pivitnet.play.happenings import HostChanged, Said
from pivitnet.play.offers import rule_option
from pivitnet.play.seat.idleness import IDLE_MS
from pivitnet.play.seat.model import GO_ON_AFTER_MS
from pivitnet.play.seat.view import Skill, Stage, Trouble
from pivitnet.play.table_view import GridState
from pivitnet.words import Why

from ...core.scenes import RULES, lobby
from ...support.seats import SimulatedSeat, lay_a_solution, lay_one_long_row, racing, seated


def at_stage(stage):
    return lambda view: view.stage is stage


def news(seat):
    return [h for told in seat.told if isinstance(told, TableNews) for h in told.happenings]


def test_two_seats_play_a_round_and_go_on_to_the_next():
    _, ana, ben = racing("ana ben")
    lay_a_solution(ana.builder)
    assert ana.model.race.claim() is None
    assert (ana.view.race.claim_sent, ana.view.race.builder.frozen) == (True, True)
    assert ben.until(lambda view: view.table.phase == "last_minute").table.game.duel_won_by == "ana"
    ben.builder.name_tile(ben.view.race.builder.hand[0])
    unfinished = ben.view.race.builder.grid
    ben.model.do("give_up")

    view = ben.until(at_stage(Stage.SCORE))
    assert [(player.name, player.total) for player in view.table.players] == [
        ("ana", 6),
        ("ben", 2),
    ]
    assert [grid.state for grid in view.table.grids] == [
        GridState.HOLDS_STICK,
        GridState.UNFINISHED,
    ]
    assert view.table.grids[1].grid == unfinished
    while ben.model.think():
        pass
    assert len(ben.view.advice.grid) == 24

    ana.model.do("ready"), ben.model.do("ready")
    view = ben.until(lambda view: view.race and view.race.builder)
    assert (view.table.game.round, view.race.builder.grid, view.advice) == (2, {}, None)


def test_a_faulty_claim_is_sent_only_on_insisting_and_its_stick_can_be_returned():
    world, ana, _, _ = racing("ana ben cho")
    ana.model.race.claim()
    assert ana.told[-1] == Refusal(Why.TILES_LEFT(count=24))
    lay_one_long_row(ana.builder)
    assert ana.model.race.claim().code == "run_too_long"
    world.run(500)
    assert (ana.view.race.stick, ana.view.race.claim_sent) == (None, False)

    ana.model.race.claim(even_if_faulty=True)
    assert ana.until(lambda view: view.race.stick == 4).can("return")
    ana.builder.undo()
    assert ana.view.race.builder.in_hand == ()
    ana.model.do("return")
    ana.until(lambda view: not view.race.builder.frozen)
    ana.builder.undo()
    assert len(ana.view.race.builder.in_hand) == 1


def test_a_claim_that_the_table_refuses_is_told_and_thaws_the_grid():
    _, _, ben = racing("ana ben")
    lay_one_long_row(ben.builder)
    fault = ben.model.race.claim()
    ben.model.race.claim(even_if_faulty=True)
    assert not ben.until(lambda view: not view.race.claim_sent).race.builder.frozen
    assert ben.told[-1] == Refusal(fault)


def test_a_trade_shows_only_once_the_table_has_made_it():
    _, _, ben = racing("ana ben")
    hand = ben.view.race.builder.hand
    ben.builder.begin_trade(), ben.builder.choose(hand[0]), ben.builder.confirm()
    assert ben.view.race.builder.hand == hand
    after = ben.until(lambda view: view.race.builder.tokens == 1).race.builder.hand
    (told,) = [told for told in ben.told if isinstance(told, Traded)]
    assert (told.given, sorted(after)) == (hand[:1], sorted(hand[1:] + told.drawn))


def test_rivals_see_progress_and_a_restart_finds_the_grid():
    _, ana, ben, _ = racing("ana ben cho")
    lay_a_solution(ben.builder)
    ana.until(lambda view: view.table.players[1].placed == 24)
    ben.process.kill(), ben.runner.listeners.clear()
    again = SimulatedSeat(ben.process.start(), ben.drafts)
    assert again.until(at_stage(Stage.RACE)).race.builder.in_hand == ()
    assert Cue.BACK_IN_GAME in again.told


@pytest.mark.parametrize("down_ms", range(0, 2_000, 400))
def test_the_word_that_a_player_is_back_outlasts_the_election_that_follows(down_ms):
    world, ana, cho, ben = racing("ana cho ben")
    ana.process.kill()
    ben.until(lambda view: view.table.players[0].away)
    ben.process.kill(), ben.runner.listeners.clear()
    world.run(down_ms)
    again = SimulatedSeat(ben.process.start(), ben.drafts)
    world.run(1_500)
    assert (again.told, cho.view.trouble) == ([Cue.BACK_IN_GAME], None)


def test_the_lobby_changes_rules_adds_and_removes_bots_and_chats():
    _, ana, ben = seated("ana ben")
    ben.model.do("add_bot", Skill.EASY)
    bot = ana.until(lambda view: len(view.table.players) == 3).table.players[2]
    assert (bot.is_bot, ("remove_bot", bot.name) in ana.view.offers) == (True, True)
    rules = [offer.argument for offer in ana.view.offers if offer.verb == "set_rules"]
    assert [rule["players"] for rule in rules if "players" in rule] == [3, 4]  # Three are seated.
    ana.model.do("set_rules", rule_option("players", 3))
    ana.until(lambda view: view.table.rules.players == 3)
    ana.model.do("remove_bot", bot.name), ana.model.do("say", "hello")
    view = ben.until(lambda view: view.table.chat)
    assert (view.table.chat, len(view.table.players)) == ((("ana", "hello"),), 2)
    assert Chat((Said("ana", "hello"),)) in ben.told
    assert Said("ana", "hello") not in news(ben)
    assert not any(isinstance(told, Chat) for told in ana.told)
    ana.model.do("say", "x" * 501)
    assert ana.told[-1] == Refusal(Why.CHAT_LENGTH(most=500))


def test_a_seat_moves_to_a_listed_table_but_not_to_a_full_one():
    world, ana = seated("ana")
    for name in "ben", "cho":
        world.add(name, rules=Rules(players=2), opens=True, pinned=True, table_name=name).start()
    world.add("dev", address=world.processes[1].address).start()
    ana.model.browse()
    world.until(lambda: [t.has_free_seat for t in ana.model.other_tables()] == [True, False])
    free, full = ana.model.other_tables()
    ana.model.do("move", full.id)
    assert (full.players, ana.told[-1]) == (("ben", "dev"), Refusal(Why.TABLE_FULL(table="ben")))
    ana.model.do("move", free.id)
    assert not ana.until(lambda view: view.table.name == "cho").you.is_host
    ana.model.do("move")
    assert len(ana.until(lambda view: view.you.is_host).table.players) == 1


def test_a_latecomer_has_no_view_until_seated_and_then_watches_the_round():
    world, ana, ben = racing("ana ben")
    cho = SimulatedSeat(world.add("cho", address=ana.process.address).start())
    with pytest.raises(Refused):
        cho.model.view(world.now_ms)
    lay_a_solution(ben.builder)
    view = cho.until(lambda view: view.table.grids)
    assert (view.stage, view.race, view.you.in_round) == (Stage.WATCHING, None, None)
    assert [(grid.name, grid.state) for grid in view.table.grids] == [("ben", GridState.BUILDING)]


def test_a_new_host_is_news_even_to_itself():
    world, ana, *others = racing("ana ben cho")
    ana.process.kill()
    world.until(lambda: any(seat.view.you.is_host for seat in others))
    host = next(seat for seat in others if seat.view.you.is_host)
    assert HostChanged(host.view.you.name) in news(host)


def test_going_on_is_offered_only_after_a_while_and_keeps_the_grid():
    world, ana, ben = racing("ana ben")
    lay_a_solution(ana.builder)
    ben.process.kill()
    view = ana.until(lambda view: view.trouble is Trouble.PEERS_MISSING)
    assert (view.missing, view.can("go_on")) == (("ben",), False)
    world.run(GO_ON_AFTER_MS)
    assert ana.view.can("go_on")
    ana.model.do("go_on")
    ana.until(lambda view: view.trouble is None and view.table.players[1].away)
    ana.model.race.claim()
    ana.until(lambda view: view.you.in_round.stick == 4)


def test_only_someone_who_is_awaited_is_shown_as_away_and_only_until_they_stir():
    world, ana, ben = seated("ana ben")
    later_ms = world.now_ms + IDLE_MS
    ben.model.tick(later_ms)
    assert ben.view.trouble is None
    ana.model.do("ready")
    ben.until(lambda view: view.table.players[0].ready)
    ben.model.tick(later_ms + IDLE_MS - 1)
    assert ben.view.trouble is None
    ben.model.tick(later_ms + IDLE_MS)
    assert ben.view.trouble is Trouble.SHOWN_AS_AWAY
    ana.until(lambda view: view.table.players[1].away)
    ben.model.touch(later_ms + IDLE_MS)
    ana.until(lambda view: not view.table.players[1].away)


@pytest.mark.parametrize("is_practice", [True, False])
def test_only_practice_gives_hints(is_practice):
    _, process = lobby("ana", rules=RULES)
    ana = SimulatedSeat(process, is_practice=is_practice)
    ana.model.do("add_bot", Skill.EASY), ana.model.do("ready")
    ana.until(lambda view: view.race and view.race.builder)
    while ana.model.think():
        pass
    ana.builder.ask_for_a_hint()
    assert (ana.builder.view().hint is not None) is is_practice
    assert (Cue.NO_HINTS_IN_A_RACE in ana.told) is not is_practice
