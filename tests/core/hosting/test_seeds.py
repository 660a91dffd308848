"""Playing on in a copy of a store foretells none of the real table's draws or deals."""

import pytest

from pivitnet.core.table.actions import Trade
from pivitnet.game.dealing import deal, deal_seed

from ...sim.world import World
from ..scenes import RULES, answer, hand, race


def race_with_a_random_seed():
    world = World()
    world.add("ana", "peer", RULES, opens=True).start()
    world.until(lambda: world.processes[0].table)
    return race("ben", world=world)


def copy_played_apart(original):
    """A restored backup, on a machine that hears nobody. It is no part of the world's history."""
    world = World()
    copy = world.add("copy", "peer", RULES)
    copy.key, copy.runs = original.key, original.runs
    copy.records, copy.shown = dict(original.records), original.shown
    world.checked = False
    copy.start()
    world.run(3_000)
    return copy


def future_of(player):
    """What two trades draw, and the hands of the next deal."""
    for _ in range(2):
        assert answer(player, player.ask(Trade(hand(player)[0]))).error is None
    table = player.table
    draws = [move.tiles[1] for move in table.game.round.moves]
    return draws, deal(2, RULES, deal_seed(table.seed, table.deals + 1))


@pytest.mark.parametrize("begin", [race_with_a_random_seed, lambda: race("ana ben")])
def test_a_fork_draws_and_deals_afresh_even_from_a_chosen_seed(begin):
    _, ana, _ = begin()
    copy = copy_played_apart(ana)
    assert copy.go_on()
    copy.world.until(lambda: copy.table.id != ana.table.id)
    assert hand(copy) == hand(ana)
    assert all(seen != real for seen, real in zip(future_of(copy), future_of(ana), strict=True))


def test_a_copy_that_has_a_quorum_by_itself_draws_and_deals_afresh():
    _, _, ben = race_with_a_random_seed()
    copy = copy_played_apart(ben)
    assert (copy.table.id, copy.table.host) == (ben.table.id, ben.key)
    assert all(seen != real for seen, real in zip(future_of(copy), future_of(ben), strict=True))


def test_a_chosen_seed_gives_the_same_draws_and_deals_under_a_new_host():
    _, _, undisturbed, _ = race("ana ben cho")
    world, ana, ben, _ = race("ana ben cho")
    ana.kill()
    world.until(lambda: ben.table.host == ben.key)
    assert future_of(ben) == future_of(undisturbed)
