"""Named scenarios for the bugs that random games have found."""

import pytest

from pivitnet.core.protocol.messages import Membership, PeerEnvelope, Published, Write
from pivitnet.core.table.actions import Ready, Say, Trade
from pivitnet.words import Why

from ..scenes import answer, hand, host_of, lobby, race, view_of


def carries(packet, kind):
    return isinstance(packet.message, PeerEnvelope) and isinstance(packet.message.message, kind)


@pytest.mark.parametrize("headless", [False, True])
def test_a_stranded_lobby_goes_on_even_if_it_has_stored_a_deal_that_nobody_saw(headless):
    world, *_, ana, ben, cho, dev = lobby("ana ben cho dev", headless=headless)
    old_id = dev.table.id
    for player in ana, ben, cho:
        answer(player, player.ask(Ready()))
    world.network.intercept = lambda packet: carries(packet, Write) and packet.receiver is ben
    dev.ask(Ready())
    world.until(lambda: dev.records[old_id].table.phase != "lobby")
    for player in ana, ben, cho:
        player.kill()
    assert dev.table.phase == "lobby"
    assert answer(dev, dev.ask(Say("anyone?"))).error is None
    assert dev.table.fork.table_id == old_id


def test_a_headless_host_that_restarts_during_the_takeover_does_not_outbid_it_for_ever():
    world, hub, ana, _ben, cho = race("ana ben cho", headless=True)
    table_id = ana.table.id
    hub.kill()
    world.network.intercept = lambda packet: carries(packet, Write)
    world.until(lambda: len(ana.records[table_id].table.views) == 2)
    hub.start()
    world.run(3_000)
    world.network.intercept = None
    assert answer(cho, cho.ask(Say("still here")), 5_000).error is None
    assert cho.table.id == table_id


def test_those_cut_off_carry_on_at_a_table_whose_closing_they_cannot_learn_of():
    world, ana, ben, cho, dev = race("ana ben cho dev")
    world.network.split([ana, ben], [cho, dev])
    ana.leave(), ben.leave()
    world.until(lambda: not (ana.machine or ben.machine))
    world.network.heal()
    next(p for p in (ana, ben) if len(p.records[cho.table.id].table.views) > 1).start()
    assert answer(cho, cho.ask(Say("still here"))).error is None


def test_a_peer_wakes_to_find_its_table_hosted_by_someone_it_never_knew():
    world, ana, ben, cho = race("ana ben cho")
    cho.freeze()
    world.until(lambda: view_of(ana) == ["ana", "ben"])
    dev = world.add("dev", address=ana.address).start()
    world.until(lambda: view_of(dev) == ["ana", "ben", "dev"])
    for player in ana, ben:
        player.leave(for_good=False)
        world.until(lambda player=player: not player.machine)
    cho.frozen.clear()
    cho.wake()
    world.until(lambda: view_of(cho) == ["dev", "cho"])
    assert (host_of(cho), cho.machine.waiting_for) == ("dev", ())


@pytest.mark.parametrize("names", ["ana ben", "ana ben cho"])
def test_a_seat_follows_a_host_that_restarts_on_another_port_before_anyone_misses_it(names):
    world, ana, ben, *_ = race(names)
    world.network.reports_refusals = False
    ana.kill()
    ana.start(ana.address._replace(port=9000))
    assert answer(ben, ben.ask(Say("still here")), 2_000).error is None
    assert host_of(ben) == "ana"


@pytest.mark.parametrize("is_a_trade", [False, True])
def test_a_request_that_a_fork_already_holds_is_not_made_again_on_joining_it(is_a_trade):
    world, ana, ben = lobby("ana ben")
    cho = world.add("cho", "player", address=ana.address).start()
    world.until(lambda: cho.table)
    for player in ana, ben, cho:
        player.ask(Ready())
    world.until(lambda: cho.table.phase == "race")
    world.network.intercept = lambda packet: packet.receiver is cho
    ticket = cho.ask(Trade(hand(cho)[0]) if is_a_trade else Say("once"))
    world.run(100), ben.kill()
    world.until(ana.go_on)
    cho.machine.seeker.join(ana.machine.session.table_id, ana.address, cho.now_ms(), chosen=False)
    world.network.intercept = None
    assert Why.ANSWER_LOST.is_given_by(answer(cho, ticket).why)
    assert len(cho.table.chat) + len(cho.table.game.round.moves) == 1


def test_a_peer_that_comes_back_to_a_table_is_not_shown_a_publication_from_its_first_visit():
    world, ana, ben = lobby("ana ben")
    table_id, delayed = ana.table.id, Published(ana.table)
    answer(ben, ben.ask(Say("back soon")))
    newest = ben.table.version
    ben.machine.move(None, ben.now_ms()), ben.turn()
    world.until(lambda: ben.table.id != table_id)
    (old_table,) = [seen for seen in ben.machine.directory.tables() if seen.listing.id == table_id]
    ben.machine.move(old_table, ben.now_ms())
    ben.receive(ana.address, None, delayed)
    world.until(lambda: ben.table.id == table_id)
    assert ben.table.version > newest


def test_a_fork_of_a_lobby_is_not_given_up_for_the_last_listing_of_its_dead_host():
    """Whoever comes back to the old table would wait for ever, with no fork to be offered."""
    world, ana, ben, cho = lobby("ana ben cho")
    old_id = ben.table.id
    world.until(lambda: ben.machine.directory.hosts_of(old_id))
    ana.kill(), cho.kill()
    world.until(ben.go_on)
    world.run(6_000)
    assert ben.table.fork
    assert ben.table.fork.table_id == old_id
    assert ben.machine.session.table_id == ben.table.id


def test_once_a_fork_has_closed_its_maker_no_longer_keeps_the_old_table_waiting():
    world, ana, ben = race("ana ben")
    old_id = ana.table.id
    ben.kill()
    world.until(ana.go_on)
    world.until(lambda: ana.table.id != old_id)
    ana.machine.move(None, ana.now_ms()), ana.turn()
    world.run(1_000)
    assert ana.records[old_id].membership is Membership.LEFT
