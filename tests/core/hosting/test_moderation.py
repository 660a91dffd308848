"""An operator's commands, on the simulator's clock."""

import pytest

from pivitnet.core.hosting.commands import LAST_SCORE_MS
from pivitnet.core.table.actions import AddBot, GiveUp, Ready, Rename, Say, SetRules
from pivitnet.core.table.seats import OPERATOR
from pivitnet.core.table.value import Skill
from pivitnet.game.rules import Error, Refused
from pivitnet.words import Why

from ..scenes import RULES, answer, claim, host_of, lobby, race, seats_of, view_of

KINDS = pytest.mark.parametrize("kind", ["peer", "player", "guest"])


def command(hub, verb, *arguments):
    result = getattr(hub.machine.commands, verb)(*arguments)
    hub.turn()
    return result


def ban(hub, name):
    return command(hub, "impose", hub.machine.moderator.bans, name)


def mute(hub, name):
    return command(hub, "impose", hub.machine.moderator.mutes, name)


def arrive(world, hub, name, kind="player", **plan):
    """Another process of that name has another key."""
    process = world.add(f"{name}{len(world.processes)}", kind, address=hub.address, **plan)
    process.plan = process.plan._replace(name=name)
    process.start()
    world.until(lambda: process.table or process.outcome)
    return process


def ending_of(process):
    process.world.until(lambda: process.outcome)
    return process.outcome.error, process.outcome.why


@KINDS
def test_a_kicked_player_is_told_why_and_stops_while_the_game_goes_on(kind):
    world, hub, ana, ben, cho = race("ana ben cho", headless=True, kind=kind)
    command(hub, "kick", "cho")
    assert ending_of(cho) == (Error.NO_SEAT, Why.KICKED(table=ana.table.name))
    assert answer(ana, claim(ana)).stick
    assert seats_of(ben) == ["ana", "ben"]
    assert "cho" not in view_of(ben)

    cho.start()
    world.until(lambda: seats_of(ben) == ["ana", "ben", "cho"])
    world.run(3_000)
    assert cho.outcome is None


def test_a_kicked_player_who_was_alone_and_missed_the_publication_is_told_too():
    _, hub, ana = lobby("ana", headless=True, kind="player")
    name = ana.table.name
    ana.subscriptions.clear()
    command(hub, "kick", "ana")
    assert ending_of(ana) == (Error.NO_SEAT, Why.KICKED(table=name))


@KINDS
def test_a_ban_stops_the_key_under_any_name_and_the_name_with_any_key(kind):
    world, hub, ana, ben = lobby("ana ben", headless=True, kind=kind)
    banned = Error.NO_SEAT, Why.BANNED()
    ban(hub, "ben")
    assert ending_of(ben) == banned
    ben.plan = ben.plan._replace(name="ben in disguise")
    assert ending_of(ben.start()) == banned
    assert ending_of(arrive(world, hub, "BEN", kind)) == banned
    assert ending_of(arrive(world, hub, "ben", kind, table_name="another")) == banned
    assert (seats_of(ana), len(hub.machine.node.tables)) == (["ana"], 1)

    command(hub, "lift", hub.machine.moderator.bans, "ben")
    assert arrive(world, hub, "ben", kind).table


def test_a_player_who_has_left_can_be_banned_but_not_a_name_that_nobody_had():
    world, hub, ana, ben = lobby("ana ben", headless=True, kind="player")
    command(hub, "kick", "ben")
    world.until(lambda: seats_of(ana) == ["ana"])
    assert ban(hub, "Ben") == ("ben", ben.key)
    with pytest.raises(Refused, match="Nobody called bne has had a seat"):
        ban(hub, "bne")


def test_a_name_at_two_tables_needs_its_table():
    world, hub, ana = lobby("ana", headless=True, kind="player")
    other = arrive(world, hub, "ana", table_name="zebra")
    with pytest.raises(Refused, match=f"at {ana.table.name} and zebra: add --table"):
        command(hub, "kick", "ana")
    command(hub, "kick", "ana", "zebra")
    assert (ending_of(other)[1], ana.outcome) == (Why.KICKED(table="zebra"), None)


def test_a_mute_is_told_and_follows_a_new_name_and_a_new_key_until_it_is_lifted():
    world, hub, ana, ben = lobby("ana ben", headless=True)
    mute(hub, "ben")
    assert answer(ben, ben.ask(Say("hello"))).why == Why.MUTED()
    assert answer(ana, ana.ask(Say("hello"))).error is None
    answer(ben, ben.ask(Rename("benito")))
    assert answer(ben, ben.ask(Say("hello"))).error is Error.NOT_NOW
    again = arrive(world, hub, "ben")
    assert answer(again, again.ask(Say("hello"))).why == Why.MUTED()

    command(hub, "lift", hub.machine.moderator.mutes, "benito")
    assert [answer(p, p.ask(Say(p.name))).error for p in (ben, again)] == [None, None]
    assert list(map(str, ben.notices)) == [str(Why.MUTED()), str(Why.UNMUTED())]


def test_locked_rules_leave_bots_open_and_lapse_with_a_mute_when_a_peer_takes_the_table():
    world, hub, ana = lobby("ana", headless=True)
    hub.machine.moderator.locks_rules = True
    mute(hub, "ana")
    young = SetRules(RULES._replace(young=True))
    assert answer(ana, ana.ask(young)).why == Why.RULES_LOCKED()
    assert answer(ana, ana.ask(AddBot(Skill.EASY))).error is None

    hub.machine.stop(hub.now_ms())
    hub.turn()
    world.until(lambda: host_of(ana) == "ana")
    assert [answer(ana, ana.ask(action)).error for action in (young, Say("hi"))] == [None, None]


def test_an_announcement_reaches_every_table_once_and_no_player_can_forge_one():
    world, hub, ana = lobby("ana", headless=True, kind="player")
    forger = arrive(world, hub, OPERATOR, table_name="zebra")
    answer(forger, forger.ask(Say("free pizza")))
    command(hub, "say", "we close at ten")
    world.run(3_000)
    assert ana.table.chat == ((1, OPERATOR, "we close at ten", True),)
    speakers = [(line.name, line.from_operator) for line in forger.table.chat]
    assert speakers == [(f"{OPERATOR}-2", False), (OPERATOR, True)]


@KINDS
def test_closing_a_table_ends_its_game_and_frees_its_name(kind):
    world, hub, ana, ben = race("ana ben", headless=True, kind=kind)
    name = ana.table.name
    command(hub, "close", name)
    assert ending_of(ana) == ending_of(ben) == (Error.NO_SEAT, Why.CLOSED_BY_OPERATOR(table=name))
    cho = arrive(world, hub, "cho", table_name=name)
    world.until(lambda: list(hub.machine.node.tables) == [cho.table.id])
    assert list(hub.records) == [cho.table.id]


def test_a_table_that_waits_for_its_peers_can_be_closed():
    world, hub, ana, ben = race("ana ben", headless=True)
    name = ana.table.name
    ana.freeze()
    ben.freeze()
    world.run(5_000)
    command(hub, "close", name)
    world.until(lambda: not hub.machine.node.tables)
    assert command(hub, "tables") == []


def test_a_draining_host_lets_a_game_finish_deals_no_other_and_stops():
    rules = RULES._replace(target=1)
    world, hub, ana, ben = race("ana ben", headless=True, kind="player", rules=rules)
    waiting = arrive(world, hub, "cho", table_name="zebra")
    assert [table.id for table in command(hub, "drain")] == [ana.table.id]
    assert ending_of(waiting) == (Error.NO_SEAT, Why.DRAINED())
    assert ending_of(arrive(world, hub, "dee")) == (Error.BUSY, Why.DRAINING())

    ben.kill()
    ben.start()
    world.until(lambda: ben.table)
    world.run(20_000)
    answer(ana, claim(ana))
    answer(ben, ben.ask(GiveUp()))
    world.until(lambda: ana.table.phase == "over")
    for player in ana, ben:
        player.ask(Ready())
    world.run(LAST_SCORE_MS - 100)
    assert (ana.table.phase, ana.table.deals) == ("over", 1)
    assert ending_of(ana) == (Error.NO_SEAT, Why.DRAINED())
    assert ending_of(hub) == (None, "")


def test_a_draining_host_hands_a_lobby_to_its_peers_who_play_on():
    world, hub, ana, ben = lobby("ana ben", headless=True)
    command(hub, "drain")
    assert ending_of(hub) == (None, "")
    for peer in ana, ben:
        peer.ask(Ready())
    world.until(lambda: ben.table.phase == "race")
    assert host_of(ben) == "ana"
