"""A host never publishes what a reader would refuse, and never calls done what it has not done."""

from random import Random

import pytest

from pivitnet.core.table.actions import (
    AddBot,
    GiveUp,
    Join,
    Leave,
    Pause,
    Ready,
    Release,
    RemoveBot,
    Rename,
    Resume,
    Say,
    SetRules,
    Start,
)
from pivitnet.core.table.value import DONE, Reservation, Skill
from pivitnet.game.rules import Rules
from pivitnet.net.codec import decode, encode

from ..scenes import lobby
from .refereed import Refereed
from .test_host import Hosting, racing

UNREADABLE = [Say("\x1b[2J"), SetRules(Rules(target=0)), SetRules(Rules(countdown_ms=-1))]
"""A host's own player reaches it in memory, so no decoder has checked these."""


def assert_all_can_be_read(hosting):
    for _, message in (*hosting.out.publications, *hosting.out.sends):
        assert decode(encode(message)) == message
    hosting.out.clear()


def test_two_bots_that_take_the_seats_of_two_who_are_away_in_one_batch_get_a_key_each():
    table = Refereed("ABCD", players=4, countdown_ms=0)
    table.table = table.table._replace(game=None)
    table.away("C"), table.away("D")
    hosting = Hosting(table.table, unheard="CD").wait(500)
    hosting.ask("A", AddBot(Skill.EASY)), hosting.ask("B", AddBot(Skill.HARD))
    seats = hosting.wait(0).table.seats
    assert [seat.name for seat in seats] == ["A", "B", "easy-bot", "hard-bot"]
    assert len({seat.key for seat in seats}) == 4
    assert_all_can_be_read(hosting)


def test_a_bot_does_not_get_the_key_of_one_that_was_removed_in_the_same_batch():
    table = Refereed("A")
    table.ask("A", AddBot(Skill.EASY))
    removed = table.table.seats[1].key
    table.ask("A", RemoveBot("easy-bot")), table.ask("A", AddBot(Skill.HARD))
    assert table.table.seats[1].key != removed


@pytest.mark.parametrize("action", [*UNREADABLE, Join("x" * 201), Join("bell\a")], ids=repr)
def test_a_request_that_would_leave_an_unreadable_value_is_refused(action):
    hosting = racing("A")
    hosting.ask("B" if isinstance(action, Join) else "A", action)
    ((_, reply),) = hosting.wait(0).replies
    assert reply.outcome.error == "bad_request"
    assert_all_can_be_read(hosting)


def test_an_operators_announcement_is_made_plain():
    world, hub, ana = lobby("ana", headless=True)
    hub.machine.commands.say("last\norders\a")
    world.until(lambda: ana.table.chat)
    assert ana.table.chat[0].text == "last orders\ufffd"


def test_progress_stays_readable_however_many_look_in_on_a_round():
    hosting = racing("AB")
    for name in map(str, range(130)):
        hosting.ask(name, Join(name)), hosting.wait(0), hosting.ping(name, placed=1)
        hosting.ask(name, Leave()), hosting.wait(0), hosting.out.clear()
    hosting.ping("A", placed=1)
    assert_all_can_be_read(hosting.wait(100))


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_asked_in_whatever_batches_all_that_is_sent_can_be_read(seed):
    random, hosting = Random(seed), racing("A", solvable=False)
    names = "A", "B", "easy-bot", "A-2", "***", "x" * 200, "\N{ZERO WIDTH SPACE}"
    actions = [
        *(kind(name) for kind in (Join, Rename, RemoveBot) for name in names),
        *(SetRules(Rules(players=players, countdown_ms=0)) for players in (None, 2, 3)),
        *[Ready(), GiveUp(), AddBot(Skill.EASY)] * 4,
        *[Leave(), Start(), Pause(), Resume(), Say("hello"), *UNREADABLE],
    ]
    for _ in range(100):
        for key in random.sample("ABCDEF", 4):
            hosting.ask(key, random.choice(actions))
        assert_all_can_be_read(hosting.wait(random.choice((0, 100, 7_000))))


def test_an_action_that_the_referee_does_not_know_is_refused():
    assert Refereed("A").ask("A", object()).error == "bad_request"


def test_a_table_is_released_only_by_its_own_ticket_and_then_stays_so():
    table = Refereed("A")
    table.table = table.table._replace(reserved=Reservation("ticket", ("A", "B")))
    assert table.ask("A", Release("another")).error == "not_now"
    assert table.table.reserved
    assert [table.ask("A", Release("ticket")) for _ in range(2)] == [DONE, DONE]
    assert table.table.reserved is None
