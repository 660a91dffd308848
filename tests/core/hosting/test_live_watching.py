"""Nobody without a seat sees a grid in mid-round unless its table has been told."""

from pivitnet.core.table.actions import GiveUp, Join, Ready, SetRules

from ..scenes import RULES, answer, claim, hand, lobby, race
from .test_host import racing


def watching(world, *, live):
    process = world.add(f"watcher {len(world.processes)}", "watcher").start()
    process.machine.live = live
    return process


def grids_seen_by(watcher):
    tables = [session.table for session in watcher.machine.sessions.values() if session.table]
    return sorted(name for table in tables for name in watcher.machine.grids(table))


def lay_a_tile(player):
    player.machine.session.report({(0, 0): hand(player)[0]}, 1)


def test_a_watcher_gets_no_draft_before_the_value_that_tells_the_table_is_committed():
    hosting = racing("AB")
    hosting.ping("A", draft={(0, 0): "r1"})
    assert hosting.pong("Z", wants_drafts=True).drafts == {}
    assert not hosting.wait(1_000).table.is_watched_live

    assert hosting.pong("Z", wants_drafts=True, is_live=True).drafts == {}
    assert hosting.wait(0).table.is_watched_live
    assert hosting.pong("Z", wants_drafts=True, is_live=True).drafts["A"] == {(0, 0): "r1"}
    assert hosting.pong("Y", wants_drafts=True).drafts == {}


def test_with_the_same_hand_neither_a_watcher_nor_an_onlooker_gets_a_draft_until_the_score():
    def drafts_given():
        askers = "late", "B", "watcher"
        return [bool(hosting.pong(key, wants_drafts=True, is_live=True).drafts) for key in askers]

    hosting = racing("ABC", same_hand=True)
    hosting.ping("A", draft={(0, 0): "r1"})
    hosting.ask("late", Join("late")), hosting.ask("B", GiveUp())
    drafts_given(), hosting.wait(0)
    assert (drafts_given(), hosting.table.is_watched_live) == ([False] * 3, False)
    hosting.ask("A", GiveUp()), hosting.ask("C", GiveUp())
    assert hosting.wait(0).table.phase == "scored"
    assert drafts_given() == [True] * 3


def test_a_table_is_told_from_the_lobby_on_and_only_for_as_long_as_it_is_watched_live():
    world, ana, ben = lobby("ana ben")
    watching(world, live=False)
    world.run(6_000)
    assert not ben.table.is_watched_live
    watcher = watching(world, live=True)
    world.until(lambda: ben.table.is_watched_live)
    version = ben.table.version
    world.run(20_000)
    assert ben.table.version == version
    answer(ana, ana.ask(SetRules(RULES._replace(same_hand=True))))
    assert not ana.table.is_watched_live
    answer(ana, ana.ask(SetRules(RULES)))
    world.until(lambda: ben.table.is_watched_live)
    watcher.kill()
    world.until(lambda: not ben.table.is_watched_live, 7_000)


def test_a_live_watcher_follows_the_grids_to_a_new_host_and_the_table_stays_told():
    world, ana, ben, cho = race("ana ben cho")
    watcher = watching(world, live=True)
    lay_a_tile(cho)
    world.until(lambda: grids_seen_by(watcher) == ["cho"])
    ana.kill()
    lay_a_tile(ben)
    world.until(lambda: not cho.table.is_watched_live or "ben" in grids_seen_by(watcher))
    assert cho.table.is_watched_live


def test_with_the_same_hand_a_live_watcher_shows_not_even_a_claimed_grid_until_the_score():
    world, ana, ben, cho = lobby("ana ben cho", rules=RULES._replace(same_hand=True))
    world.checked = False  # The simulator expects all hands to come from one set.
    watcher = watching(world, live=True)
    for player in ana, ben, cho:
        player.ask(Ready())
    world.until(lambda: ben.table.phase == ana.table.phase == "race")
    lay_a_tile(ben), answer(ana, claim(ana))
    world.run(3_000)
    assert grids_seen_by(watcher) == []
    ben.ask(GiveUp()), cho.ask(GiveUp())
    world.until(lambda: grids_seen_by(watcher) == ["ana", "ben"], 1_000)
