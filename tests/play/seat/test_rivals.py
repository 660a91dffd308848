"""What a seat sees of the grids that others are building."""

from unittest.mock import ANY

import pytest

from pivitnet.core.protocol.messages import Ping, Progress
from pivitnet.core.table.value import Skill
from pivitnet.game.grid import at_origin, pieces
from pivitnet.game.round import Move
from pivitnet.play.feedback import TableNews
from pivitnet.play.happenings import Moved
from pivitnet.play.seat.view import Stage
from pivitnet.play.table_view import GridState
from pivitnet.play.watching import WatchModel

from ...core.scenes import RULES, claim, hand, host_of
from ...sim.games import solution
from ...support.seats import SimulatedSeat, lay, lay_a_solution, lay_one_long_row, racing, seated
from .test_view import tiles_in


@pytest.fixture
def race():
    """The world and three seats. The first of them has taken over as host."""
    world, ana, ben, cho, dev = racing("ana ben cho dev")
    ana.process.leave()
    world.until(lambda: host_of(cho.process) == host_of(dev.process) == "ben")
    world.run(5_000)
    return world, ben, cho, dev


def player(seat, name):
    return next(player for player in seat.view.table.players if player.name == name)


def lay_at(seat, *cells):
    lay(seat.builder, dict(zip(cells, seat.builder.view().in_hand, strict=False)))


def faces(seat):
    return {grid.name: grid.grid for grid in seat.view.table.grids}


def test_a_rivals_silhouette_follows_each_tile_that_is_placed_or_moved(race):
    world, _, cho, dev = race
    lay_at(cho, (-3, 7), (-3, 8))
    assert world.until(lambda: player(dev, "cho").silhouette == {(0, 0), (0, 1)}) < 300
    world.run(5_100)
    cho.builder.tap((-3, 8)), cho.builder.tap((-2, 7))
    assert world.until(lambda: player(dev, "cho").silhouette == {(0, 0), (1, 0)}) < 300
    assert (tiles_in(dev.view.table), dev.process.machine.session.progress.drafts) == ({}, {})


def test_while_nothing_changes_nothing_is_polled_or_published(race):
    world, _, cho, dev = race
    dev.model.do("give_up")
    lay_at(cho, (0, 0))
    world.run(5_000)
    sent, intercept = [], world.network.intercept or (lambda packet: False)
    world.network.intercept = lambda packet: sent.append(packet.message) or intercept(packet)
    world.run(10_000)
    assert not any(isinstance(message, Progress) for message in sent)
    assert sum(isinstance(message, Ping) for message in sent) <= 3 * 5  # Each seat's, every 2 s.


def test_a_faulty_grid_counts_the_same_for_its_builder_and_for_rivals():
    world, ana, ben = racing("ana ben")
    lay_one_long_row(ana.builder)
    world.run(500)
    assert ana.view.you.placed == player(ben, "ana").placed == 24


def test_a_claim_is_news_and_gives_its_shape_even_from_a_script():
    _, ana, ben, _ = racing("ana ben cho")
    claim(ben.process)
    ana.until(lambda view: view.table.game.sticks_left == (2,))
    assert ana.told[-1] == TableNews((Moved("ben", Move.CLAIM, stick=4, at_ms=ANY),))
    shape = set(at_origin(solution(hand(ben.process))))
    assert (player(ana, "ben").silhouette, player(ana, "ben").placed) == (shape, 24)


def test_faces_are_for_one_who_has_given_up_and_not_for_a_sticks_holder(race):
    world, ben, cho, dev = race
    claim(cho.process), dev.model.do("give_up")
    world.run(5_100)
    lay_at(ben, (0, 0))
    assert world.until(lambda: faces(dev).get("ben") == ben.builder.editor.grid) < 300
    assert (dev.view.stage, set(faces(dev))) == (Stage.RACE, {"ben", "cho"})
    assert (tiles_in(cho.view.table), player(cho, "ben").silhouette) == ({}, {(0, 0)})


def test_a_latecomer_sees_faces_until_dealt_in():
    world, ana, ben = racing("ana ben", rules=RULES._replace(last_minute_ms=0))
    lay_at(ana, (0, 0))
    cho = SimulatedSeat(world.add("cho", address=ana.process.address).start())
    cho.until(lambda view: view.table.grids)
    claim(ben.process)
    cho.until(lambda view: view.race, 31_000)
    lay_at(ana, (0, 0))
    cho.until(lambda view: view.table.players[0].silhouette)
    assert tiles_in(cho.view.table) == {}


def test_the_leaders_are_those_still_building_who_have_placed_most():
    world, ana, ben, cho, dev = racing("ana ben cho dev")

    def leaders():
        world.run(300)
        return ana.view.table.leaders

    assert leaders() == ()
    lay_at(ana, (0, 0)), lay_at(ben, (0, 0))
    assert leaders() == ("ana", "ben")
    claim(dev.process), lay_at(ben, (0, 1))
    assert leaders() == ("ben",)
    ben.model.do("give_up"), lay_at(cho, (0, 0))
    assert leaders() == ()


def test_a_bots_grid_grows_in_one_piece():
    world, ana = seated("ana")
    ana.model.do("add_bot", Skill.HARD), ana.model.do("ready")
    ana.until(lambda view: view.race)
    shapes = []
    while ana.view.table.phase == "race":
        shapes.append(ana.view.table.players[1].silhouette)
        world.run(500)
    assert list(map(len, shapes)) == sorted(map(len, shapes))
    assert len(set(shapes)) > 12
    assert all(len(pieces(dict.fromkeys(shape))) <= 1 for shape in shapes)


def test_a_projector_has_silhouettes_and_no_faces():
    world, ana, _ = racing("ana ben")
    lay_at(ana, (0, 0), (1, 0))
    process = world.add("projector", "watcher", address=ana.process.address).start()
    world.run(1_000)
    (watched,) = WatchModel(process.machine).view(process.now_ms()).tables
    assert (watched.table.players[0].silhouette, tiles_in(watched)) == ({(0, 0), (1, 0)}, {})


def test_a_correct_grid_that_was_never_claimed_is_not_called_unfinished():
    world, ana, ben, cho = racing("ana ben cho", rules=RULES._replace(last_minute_ms=0))
    lay_a_solution(ben.builder), lay_one_long_row(cho.builder)
    world.run(500)
    claim(ana.process), ben.model.do("give_up"), cho.model.do("give_up")
    world.run(500)
    states = [GridState.HOLDS_STICK, GridState.NOT_CLAIMED, GridState.UNFINISHED]
    for seat in ana, ben, cho:
        assert [grid.state for grid in seat.view.table.grids] == states
