"""Named scenarios, on the simulator's clock. Every step is also checked against the history."""

import pytest

from pivitnet.core.replication.view_change import is_quorum
from pivitnet.core.table.actions import GiveUp, Ready, Say, Trade
from pivitnet.play.state import seen_by

from ...sim.games import in_a_row
from ...sim.world import World
from ..scenes import RULES, answer, claim, hand, host_of, lobby, race, seats_of, view_of

LOSSES = {
    "killed": lambda world, host: host.kill(),
    "frozen": lambda world, host: host.freeze(),
    "cut off": lambda world, host: world.network.split([host], world.processes[1:]),
    "stopped": lambda world, host: host.leave(for_good=False),
}


def seconds_left(process):
    return seen_by(process.machine, process.table, process.now_ms()).seconds_left


def test_of_two_halves_only_the_one_with_the_tie_breaker_has_a_quorum():
    assert [is_quorum(side, tuple("abcd"), None) for side in ("ab", "ac", "bd", "acd", "b")] == [
        True,
        False,
        True,
        True,
        False,
    ]
    assert [is_quorum(side, "hp", "h") for side in "hp"] == [True, False]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("names", "headless"), [("ana ben", False), ("ana ben cho", False), ("ana ben", True)]
)
@pytest.mark.parametrize("phase", ["lobby", "countdown", "race", "last_minute", "scored", "over"])
def test_the_table_carries_on_in_every_phase(phase, names, headless, loss):
    rules = RULES._replace(
        countdown_ms=9_000 * (phase == "countdown"),
        target=6 if phase == "over" else 24,
        round_limit_ms=0 if phase == "last_minute" else None,
    )
    world, host, *others = (lobby if phase == "lobby" else race)(
        names, headless=headless, rules=rules
    )
    last = others[-1]
    for player in world.processes[-2:] if phase in ("scored", "over") else ():
        answer(player, claim(player))
    world.until(lambda: last.table.phase == phase)
    before = last.table
    LOSSES[loss](world, host)
    assert (
        answer(last, last.ask(Say("still here")), 300 if loss == "stopped" else 2_000).error is None
    )
    after = last.table
    assert (after.id, after.phase, host_of(last)) == (before.id, phase, others[0].name)
    assert [said.text for said in after.chat] == ["still here"]
    if before.game:
        assert after.game.totals == before.game.totals
        assert after.game.round.players == before.game.round.players


@pytest.mark.parametrize("names", ["ana ben", "ana ben cho"])
@pytest.mark.parametrize("claims", range(3))
def test_a_host_who_quits_takes_only_their_own_score_away(names, claims):
    world, ana, ben, *_ = race(names)
    for player in (ben, ana)[:claims]:
        answer(player, claim(player))
    ana.leave()
    world.until(lambda: not ana.machine and host_of(ben) == "ben", 300)
    assert seats_of(ben) == names.split()[1:]
    assert ben.table.game.round.sticks.get("ben") == (4 if claims else None)


@pytest.mark.parametrize("after_ms", range(6))
def test_a_trade_in_flight_takes_effect_exactly_once(after_ms):
    world, ana, _, cho = race("ana ben cho")
    world.network.delay_ms = 1, 1
    ticket = cho.ask(Trade(hand(cho)[0]))
    world.run(after_ms)
    ana.kill()
    assert answer(cho, ticket).error is None
    world.run(3_000)
    assert cho.table.game.round.player("cho").tokens == 1


def test_the_last_minute_loses_no_time():
    world, ana, ben = race("ana ben")
    answer(ana, claim(ana))
    world.run(20_000)
    ana.kill()
    world.until(lambda: host_of(ben) == "ben")
    assert 40 <= round(seconds_left(ben), 1) <= 40.5


@pytest.mark.parametrize("pressed_after_ms", [0, 400, 900])
def test_a_claim_pressed_with_no_host_is_timed_from_when_the_clock_stopped(pressed_after_ms):
    world, ana, ben, _ = race("ana ben cho")
    world.run(4_000)
    ana.freeze()
    world.run(pressed_after_ms)
    answer(ben, claim(ben))
    assert 4_000 - 350 <= ben.table.game.round.finish_ms("ben") <= 4_000 + 10  # Within one beat.


def test_a_new_host_soon_knows_how_far_everyone_has_got():
    world, ana, *others = race("ana ben cho dev")
    for placed, player in enumerate(others, start=7):
        player.machine.session.report(in_a_row(hand(player)[:placed]), placed)
    world.run(3_000)
    ana.kill()
    world.until(lambda: all(host_of(player) == "ben" for player in others))
    world.run(400)
    assert [p.machine.session.progress.placed for p in others] == [
        {"ben": 7, "cho": 8, "dev": 9}
    ] * 3


def test_a_second_host_is_killed_after_a_quiet_spell():
    world, ana, ben, cho, dev = race("ana ben cho dev")
    for host in ana, ben, cho:
        world.run(30_000)
        host.kill()
        assert answer(dev, dev.ask(Say(host.name)), 2_000).error is None
    assert view_of(dev) == ["dev"]


@pytest.mark.parametrize("gap_ms", [0, 1, 2, 3, 5])
def test_host_and_member_leave_together(gap_ms):
    world, ana, ben, _cho, dev = race("ana ben cho dev")
    ana.leave()
    world.run(gap_ms)
    ben.leave()
    world.until(lambda: not ana.machine and not ben.machine, 2_000)
    assert answer(dev, claim(dev), 2_000).stick == 4
    assert seats_of(dev) == view_of(dev) == ["cho", "dev"]


def test_a_woken_host_meets_its_successor_and_rejoins_as_a_player():
    world, ana, _ben, cho = race("ana ben cho")
    ana.freeze()
    assert answer(cho, claim(cho)).stick == 4
    ana.wake()
    assert answer(ana, claim(ana)).stick == 2
    world.until(lambda: view_of(ana) == ["ben", "ana", "cho"])


def test_a_peer_restarts_on_anothers_old_port():
    world, ana, ben, _cho = race("ana ben cho")
    ana.kill(), ben.kill()
    ben.start(ana.address)
    world.until(lambda: ben.table)
    assert answer(ben, claim(ben)).stick == 4
    assert seats_of(ben) == ["ana?", "ben", "cho"]


@pytest.mark.parametrize("headless", [False, True])
def test_everyone_restarts_on_new_ports(headless):
    world, *everyone = race("ana ben cho", headless=headless)
    cho = everyone[-1]
    answer(cho, claim(cho))
    before = cho.table
    for process in everyone:
        process.kill()
    for process in everyone:
        process.start(process.address._replace(port=9000))
    world.until(
        lambda: (
            cho.table
            and cho.table.version > before.version
            and seats_of(cho) == ["ana", "ben", "cho"]
        )
    )
    assert (cho.table.id, cho.table.game.round.players) == (before.id, before.game.round.players)


def test_a_lobby_of_two_whose_member_dies_goes_on_at_once_and_keeps_the_seat():
    world, ana, ben = lobby("ana ben")
    ben.kill()
    assert answer(ana, ana.ask(Ready()), 1_500).error is None
    ben.start()
    world.until(lambda: seats_of(ben) == ["ana", "ben"])
    assert ben.table.id == ana.table.id


def test_a_table_of_two_waits_for_its_member_and_never_forks_by_itself():
    world, ana, ben = race("ana ben")
    ben.kill()
    ticket = claim(ana)
    world.run(120_000)
    assert (ana.machine.waiting_for, ana.answers.get(ticket)) == (("ben",), None)
    ben.start()
    assert answer(ana, ticket).stick == 4


def test_going_on_makes_a_new_table_at_which_the_other_finds_their_seat():
    world, ana, ben = race("ana ben")
    old_id, dealt = ana.table.id, hand(ben)
    ben.kill()
    ticket = claim(ana)
    world.until(lambda: ana.machine.waiting_for)
    assert ana.go_on()
    assert answer(ana, ticket).stick == 4
    ben.start()
    world.until(
        lambda: ben.table and ben.table.id == ana.table.id != old_id and not ben.machine.seat.away
    )
    assert hand(ben) == dealt


def test_histories_never_merge_and_whoever_played_on_is_only_offered_the_seat():
    world, ana, ben = race("ana ben")
    world.network.split([ana], [ben])
    assert answer(ben, claim(ben)).stick == 4
    world.until(lambda: ana.machine.waiting_for)
    ana.go_on()
    world.network.heal()
    world.until(lambda: ben.machine.offer)
    assert (ben.table.game.round.claimants, ana.machine.offer) == (("ben",), None)
    ben.go_on()
    world.until(lambda: seats_of(ana) == ["ana", "ben"])
    assert ana.table.game.round.claimants == ()


def test_returning_to_a_game_that_the_others_have_left():
    world, ana, ben, cho = race("ana ben cho")
    old_id = cho.table.id
    cho.kill()
    world.until(lambda: view_of(ana) == ["ana", "ben"])
    for leaver in ben, ana:
        leaver.leave()
        world.until(lambda leaver=leaver: not leaver.machine, 2_000)
    cho.start()
    world.until(lambda: cho.machine.waiting_for == ("ana", "ben"))
    ana.start()  # She says that the table is closed, so that nobody waits.
    world.until(lambda: cho.table.id != old_id and sorted(seats_of(cho)) == ["ana", "cho"])
    assert cho.table.phase == "lobby"


def test_a_peer_that_left_without_a_quorum_says_so_when_asked():
    world, ana, ben, cho = race("ana ben cho")
    ben.kill(), cho.kill()
    ana.leave()
    world.until(lambda: not ana.machine, 2_000)
    cho.start(), ana.start()
    world.until(
        lambda: seats_of(cho) == ["ben?", "cho"] or seats_of(cho) == ["ben?", "cho", "ana-2"]
    )
    assert cho.machine.waiting_for == ()


@pytest.mark.parametrize("frozen_ms", range(700, 1_700, 100))
def test_a_member_is_frozen_just_long_enough_to_be_evicted(frozen_ms):
    world, ana, _, cho = race("ana ben cho")
    cho.freeze()
    world.run(frozen_ms)
    cho.wake()
    assert answer(cho, claim(cho), 2_000).stick == 4
    world.run(2_000)
    assert view_of(ana) == seats_of(ana) == ["ana", "ben", "cho"]


@pytest.mark.parametrize("names", ["ana ben", "ana ben cho dev"])
def test_a_host_that_stalls_for_half_a_second_stays_the_host(names):
    world, ana, ben, *_ = race(names)
    epoch = ben.table.version.epoch
    for pause_ms in range(1_000, 1_250, 10):
        ana.freeze()
        world.run(500)
        ana.wake()
        world.run(pause_ms)
    assert ben.table.version.epoch == epoch


@pytest.mark.parametrize("scene", [lobby, race])
@pytest.mark.parametrize("both_ways", [True, False])
def test_a_member_with_a_bad_link_causes_no_change_of_host(scene, both_ways):
    world, ana, ben, cho = scene("ana ben cho")
    for cut_ms in 600, 1_100, 1_500, 2_500:
        world.network.split([ana], [ben], both_ways=both_ways)
        world.run(cut_ms)
        assert host_of(cho) == "ana"
        world.network.heal()
        world.run(700)
    world.until(lambda: view_of(ben) == ["ana", "ben", "cho"])


@pytest.mark.parametrize(
    ("down_ms", "new_address"), [(5_000, False), (90_000, False), (90_000, True)]
)
def test_a_player_resumes_unaided_when_their_link_returns(down_ms, new_address):
    world, ana, ben, cho = race("ana ben cho")
    world.network.split([ana, ben], [cho])
    ticket = claim(cho)
    world.run(down_ms)
    if new_address:
        cho.address = cho.address._replace(ip="10.0.0.99")
        cho.machine.node.move_to((cho.address,))
    world.network.heal()
    assert answer(cho, ticket, 3_000).stick == 4
    world.until(
        lambda: cho.key in ana.table.view and ana.table.peers[cho.key].addresses == (cho.address,)
    )


@pytest.mark.parametrize("when_ms", [-50, 0, 1, 2, 50])
def test_dropping_out_around_the_deal_leaves_one_seat_each(when_ms):
    world, ana, ben, cho = lobby("ana ben cho")
    cho.ask(Ready()), ben.ask(Ready())
    world.run(100)
    world.at(world.now_ms + 50 + when_ms, cho.kill)
    world.run(50)
    ana.ask(Ready())
    world.until(lambda: not cho.machine and "cho?" in seats_of(ana))
    cho.start()
    world.until(lambda: seats_of(cho) == ["ana", "ben", "cho"] and cho.table.phase == "race")


def test_peers_that_joined_by_typed_address_elect_without_beacons():
    _world, ana, _, cho = race("ana ben cho", world=World(beacons=False))
    ana.kill()
    assert answer(cho, claim(cho), 2_000).stick == 4


def test_a_seat_without_a_vote_follows_the_new_host():
    world, ana, ben = lobby("ana ben")
    cho = world.add("cho", "player", address=ben.address).start()
    world.until(lambda: cho.table)
    ana.kill()
    assert answer(cho, cho.ask(Say("hello")), 2_000).error is None
    assert view_of(cho) == ["ben"]


def test_a_restarted_headless_host_resumes_its_tables():
    world, hub, _ana, ben = race("ana ben", headless=True, kind="player")
    hub.kill()
    ticket = claim(ben)
    world.run(5_000)
    hub.start()
    assert answer(ben, ticket).stick == 4


def test_a_restarted_headless_host_yields_a_table_that_went_on():
    world, hub, _ana, ben = race("ana ben", headless=True)
    hub.kill()
    world.until(lambda: host_of(ben) == "ana")
    hub.start()
    world.until(lambda: not hub.machine.node.tables)
    assert answer(ben, ben.ask(GiveUp())).error is None
    assert view_of(ben) == ["ana", "ben"]


@pytest.mark.parametrize("kind", ["peer", "player"])
def test_a_headless_table_that_everyone_leaves_at_the_score_is_freed_without_a_deal(kind):
    world, hub, ana, ben = race("ana ben", headless=True, kind=kind)
    answer(ana, claim(ana)), answer(ben, claim(ben))
    ana.leave(), ben.leave()
    world.until(lambda: not hub.machine.node.tables, 3_000)
    assert "deal 2" not in world.story()


def test_a_headless_table_whose_players_have_all_died_is_freed_in_the_end():
    world, hub, ana, ben = race("ana ben", headless=True, kind="player")
    ana.kill(), ben.kill()
    world.until(lambda: not hub.machine.node.tables, 11 * 60_000, every_ms=1_000)
    assert hub.records == {}
    assert "deal 2" not in world.story()
