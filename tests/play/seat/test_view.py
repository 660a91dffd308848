"""A view can be sent to a player's own browser, so it must hold nothing that they may not see."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum

from pivitnet.core.table.actions import Say
from pivitnet.game.tiles import TILES
from pivitnet.play.seat.view import Stage
from pivitnet.play.watching import WatchModel

from ...core.hosting.test_live_watching import watching
from ...core.scenes import RULES
from ...sim.world import World
from ...support.seats import SimulatedSeat, lay_a_solution, racing, seated


def leaves(value):
    """Every plain value in a view. Anything that is not plain data fails."""
    if isinstance(value, Mapping):
        value = tuple(value.items())
    if isinstance(value, tuple | list | frozenset):
        return [leaf for item in value for leaf in leaves(item)]
    assert value is None or isinstance(value, str | int | float | Enum), value
    return [value]


def tiles_in(value):
    return Counter(leaf for leaf in leaves(value) if leaf in TILES)


def assert_has_no_secret(seat):
    table = seat.process.table
    secrets = [table.seed, *(other.key for other in table.seats)]
    texts = [leaf for leaf in leaves(seat.view) if isinstance(leaf, str)]
    assert [secret for secret in secrets if secret in texts] == []


def test_the_countdown_shows_no_tile_not_even_your_own():
    _, ana, ben = seated("ana ben", rules=RULES._replace(countdown_ms=3_000))
    assert_has_no_secret(ana)
    ana.model.do("ready"), ben.model.do("ready")
    view = ana.until(lambda view: view.stage is Stage.RACE)
    assert (view.table.phase, tiles_in(view)) == ("countdown", {})
    assert_has_no_secret(ana)


def test_a_race_shows_only_your_own_tiles_even_to_a_host_that_holds_every_grid():
    world, ana, ben, cho = racing("ana ben cho")
    lay_a_solution(ben.builder), lay_a_solution(cho.builder)
    ben.model.race.claim()
    ana.process.machine.session.want_drafts(True)
    world.until(lambda: "cho" in ana.process.machine.session.progress.drafts)
    view = ana.until(lambda view: view.table.players[1].in_round.stick)
    assert tiles_in(view._replace(race=None)) == {}
    own = Counter(ana.process.table.game.round.player("ana").hand)
    assert tiles_in(view.race) == own + own  # The whole hand, and what is left of it.
    assert_has_no_secret(ana)


def test_the_score_shows_what_was_laid_and_not_what_stayed_in_hand():
    _, ana, ben = racing("ana ben")
    laid = ben.view.race.builder.hand[0]
    ben.builder.name_tile(laid)
    ana.world.run(500)
    ben.model.do("give_up"), ana.model.do("give_up")
    view = ana.until(lambda view: view.table.grids)
    assert (view.stage, tiles_in(view)) == (Stage.SCORE, {laid: 1})
    assert_has_no_secret(ana)


def test_neither_a_newcomer_nor_a_watcher_is_shown_what_was_said_before():
    world, ana = seated("ana")
    ana.process.ask(Say("before"))
    ana.until(lambda view: view.table.chat)
    watcher = WatchModel(watching(world, live=False).machine)
    ben = SimulatedSeat(world.add("ben", address=ana.process.address).start())
    assert ben.until(bool).table.chat == ()
    ana.process.ask(Say("after"))
    assert ben.until(lambda view: view.table.chat).table.chat == (("ana", "after"),)
    world.until(lambda: watcher.view(world.now_ms).tables)
    assert (len(ana.view.table.chat), watcher.view(world.now_ms).tables[0].table.chat) == (2, ())


def test_with_the_same_hand_no_onlooker_or_live_projector_is_shown_a_claimed_grid():
    world = World(checked=False)  # Its checks expect one set of tiles.
    _, ana, ben, cho = racing("ana ben cho", rules=RULES._replace(same_hand=True), world=world)
    projector = WatchModel(watching(world, live=True).machine)
    lay_a_solution(ana.builder), ana.model.race.claim(), ben.model.do("give_up")
    world.run(3_000)
    assert ben.view.table.players[0].in_round.stick == 4
    assert (ben.view.table.grids, projector.view(world.now_ms).tables[0].table.grids) == ((), ())
    cho.model.do("give_up")
    assert [grid.name for grid in ben.until(lambda view: view.table.grids).table.grids] == ["ana"]
