"""Starting, pausing and renaming from a seat, through failovers and under an older host."""

from unittest.mock import Mock

import pytest

from pivitnet.core.table.actions import Resume
from pivitnet.play.feedback import Refusal, TableNews
from pivitnet.play.seat.idleness import IDLE_MS
from pivitnet.play.seat.view import Stage
from pivitnet.text.journal import sentence
from pivitnet.words import ENGLISH

from ...core.scenes import RULES, answer, host_of, seats_of
from ...support.seats import SimulatedSeat, lay_a_solution, racing, seated


def news(seat):
    told = [feedback for feedback in seat.told if isinstance(feedback, TableNews)]
    return [ENGLISH.say(sentence(happening)) for each in told for happening in each.happenings]


def refusals(seat):
    return [str(feedback.why) for feedback in seat.told if isinstance(feedback, Refusal)]


def at_the_score(names, **rules):
    world, *seats = racing(names, rules=RULES._replace(last_minute_ms=0, **rules))
    for seat in seats:
        lay_a_solution(seat.builder)
    world.run(500)
    for seat in seats[:-1]:
        seat.model.race.claim()
        world.run(50)
    for seat in seats:
        seat.until(lambda view: view.stage is Stage.SCORE)
    return world, *seats


def starting(names):
    """The last two are ready, and the last has asked to start."""
    world, *seats = seated(names)
    seats[-2].model.do("ready"), seats[-1].model.do("ready")
    seats[-1].until(lambda view: view.can("start"))
    seats[-1].model.do("start")
    seats[-1].until(lambda view: view.table.start_left_ms)
    world.run(50)
    return world, *seats


def test_start_is_offered_to_a_ready_seat_once_it_could_deal():
    world, ana, ben, cho = seated("ana ben cho")
    ana.model.do("ready")
    world.run(100)
    assert not ana.view.can("start")
    ben.model.do("ready")
    world.run(100)
    assert [seat.view.can("start") for seat in (ana, ben, cho)] == [True, True, False]


def test_everyone_is_told_of_a_start_and_the_one_who_sits_out_watches():
    _, ana, ben, cho = starting("ana ben cho")
    assert news(ana) == news(ben) == ["cho starts the game for those who are ready"]
    assert (9_800 < ana.view.table.start_left_ms <= 10_000, cho.view.can("start")) == (True, False)
    view = ana.until(lambda view: view.stage is Stage.WATCHING)
    assert (view.table.start_left_ms, view.can("pause"), len(news(ana))) == (None, False, 1)


def test_everyone_is_told_when_too_few_are_ready():
    _, ana, ben, _ = starting("ana ben cho")
    ben.model.do("ready", False)
    ana.until(lambda view: view.table.start_left_ms is None)
    assert news(ana)[-1] == "the start is called off: too few players are ready"


def test_a_start_survives_a_failover_and_gets_the_lost_time_back():
    world, ana, _, cho, dev = starting("ana ben cho dev")
    ana.process.freeze()
    assert world.until(lambda: dev.model.race, 15_000) > 10_500
    assert [player.name for player in cho.view.table.players if player.in_round] == ["cho", "dev"]


def test_a_pause_stops_the_breaks_clock_and_everyone_is_told_whose_it_is():
    world, ana, ben = at_the_score("ana ben")
    assert ben.view.can("pause")
    ana.model.do("pause")
    world.run(60_000)
    table = ben.view.table
    assert (table.paused_by, table.left_ms, ben.view.can("pause")) == ("ana", None, False)
    ben.model.do("resume")
    assert ana.until(lambda view: not view.table.paused).table.left_ms > 29_000
    assert news(ana)[-2:] == ["ana pauses the table", "ben ends the pause"]


def test_nobody_is_idle_during_a_pause():
    world, ana, ben = at_the_score("ana ben")
    ana.model.do("pause"), ana.model.do("ready")
    world.run(100)
    ben.model.tick(world.now_ms), ben.model.tick(world.now_ms + IDLE_MS)
    assert ben.view.trouble is None


def test_a_pause_survives_its_host_and_a_restart_of_everyone():
    world, ana, ben, cho = at_the_score("ana ben cho")
    ana.model.do("pause")
    cho.until(lambda view: view.table.paused)
    ana.process.kill()
    world.run(40_000)
    assert (host_of(cho.process), cho.view.table.paused) == ("ben", True)
    ben.process.kill(), cho.process.kill()
    processes = [seat.process.start() for seat in (ana, ben, cho)]
    world.run(40_000)
    assert [(p.table.deals, p.table.pace.paused) for p in processes] == [(1, True)] * 3
    assert answer(ben.process, ben.process.ask(Resume())).error is None


def test_a_rename_is_told_as_one_and_reaches_the_peers_and_the_listings():
    world, ana, ben = seated("ana ben")
    then = Mock()
    ana.model.do("rename", " Ana María ", then), ben.model.do("rename", "bea", then)
    world.run(2_000)
    assert then.call_args_list == [((), {})] * 2
    assert (news(ana), news(ben)) == (["ben is now called bea"], ["ana is now called Ana María"])
    assert [peer.name for peer in ana.process.table.peers.values()] == ["Ana María", "bea"]
    cho = SimulatedSeat(world.add("cho", opens=True).start())
    world.run(3_000)
    assert [table.players for table in cho.model.other_tables()] == [("Ana María", "bea")]


@pytest.mark.parametrize("name", ["ana", " ", "a\x1b[2Jb"])
def test_a_name_that_is_taken_or_is_no_name_is_refused(name):
    world, _, ben = seated("ana ben")
    ben.model.do("rename", name, then := Mock())
    world.run(100)
    assert (then.called, len(refusals(ben)), ben.view.you.name) == (False, 1, "ben")


def test_the_score_keeps_a_renamed_players_total_and_grid():
    world, ana, ben, cho = at_the_score("ana ben cho", target=1)
    world.run(500)
    before = ben.view.table
    ana.model.do("rename", "eva", Mock()), cho.model.do("rename", "ana", Mock())
    for pause_ms in 50, 5_000:
        world.run(pause_ms)
        for table in ben.view.table, cho.view.table:
            assert [grid.name for grid in table.grids] == ["eva", "ben", "ana-2"]
            assert [grid.state for grid in table.grids] == [grid.state for grid in before.grids]
            assert [player[5:] for player in table.players] == [p[5:] for p in before.players]
            assert table.game.winner == "eva"


@pytest.mark.parametrize("name", ["bea", "ben-2"])
def test_a_new_name_goes_on_to_the_next_table(name):
    world, _, ben = seated("ana ben")
    ben.model.do("rename", name, lambda: ben.model.do("move"))
    world.run(1_000)
    assert seats_of(ben.process) == [name]


def test_a_tables_suffix_does_not_go_on_to_the_next_table():
    world, ana = seated("ana")
    twin = world.add("twin", address=ana.process.address)
    twin.plan = twin.plan._replace(name="ana")
    seat = SimulatedSeat(twin.start())
    assert seat.until(bool).you.name == "ana-2"
    seat.model.do("move")
    world.run(1_000)
    assert seats_of(twin) == ["ana"]


def test_a_player_who_resumes_under_the_old_name_has_the_new_one():
    world, ana, ben = seated("ana ben")
    ben.model.do("rename", "bea", Mock())
    ana.model.do("ready"), ben.model.do("ready")
    ben.until(lambda view: view.race)
    ben.process.kill()
    again = SimulatedSeat(ben.process.start())
    assert again.until(lambda view: view.race).you.name == "bea"
    again.model.do("move")
    world.run(1_000)
    assert seats_of(again.process) == ["bea"]
