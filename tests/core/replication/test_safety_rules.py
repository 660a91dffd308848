"""The numbered rules of `replica.py`, each on one replica that is handed a message at a time."""

import pytest

from pivitnet.core.protocol.messages import Outranked, Prepare, Promise, Write, WriteAck
from pivitnet.core.replication.view_change import is_quorum
from pivitnet.core.table.value import Epoch

from .lone import FIRST, LEFT, STAYING, Lone, candidate, contact, host, member, prepare, value

ABC = value("abc")


# 1. A promise, a write or an acknowledgement is on the sender's disk before it is sent.


def test_a_promise_is_on_disk_when_it_is_made():
    c = Lone("c", ABC)
    assert c.hear("b", prepare(2, "b")).epoch == c.disk.promise == Epoch(2, "b")


def test_a_write_is_on_disk_when_it_is_acknowledged():
    b, written = member("b", ABC), value("abc", number=6)
    assert b.hear("a", Write(written, 0)) == WriteAck(written.version)
    assert b.disk.table == written


def test_a_write_is_on_the_hosts_disk_when_it_is_sent():
    a = host(ABC)
    a.write(pinned=True)
    assert a.disk.table.pinned
    assert a.sent == [(key, Write(a.disk.table, 0)) for key in "bc"]


def test_a_winner_has_its_own_promise_on_disk_with_its_first_write():
    b = candidate("b", ABC).promised_by("ac")
    assert b.disk.promise == b.disk.table.version.epoch == Epoch(2, "b")


# 2. A peer's promise never goes down, nor does its value's version, even across a restart.


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("lower", [prepare(2, "d"), prepare(3, "a")], ids=["counter", "key"])
def test_a_lower_epoch_is_refused_and_told_what_to_beat(lower, restarts):
    c = Lone("c", value("abcd"))
    c.hear("b", prepare(3, "b"))
    c = c.restarted() if restarts else c
    assert c.hear(lower.epoch.by, lower) == Outranked(Epoch(3, "b"), ABC.version)
    assert c.disk.promise == Epoch(3, "b")


def test_a_repeated_request_gets_the_same_promise():
    c = member("c", ABC).wait(700)
    promise = Promise(Epoch(2, "b"), ABC, contact("c"), STAYING, ())
    assert [c.hear("b", prepare(2, "b")) for _ in range(2)] == [promise, promise]


def test_a_candidate_stands_above_its_own_promise():
    assert Lone("b", ABC, promise=Epoch(7, "c")).start().epoch == Epoch(8, "b")


def test_a_candidate_promises_nothing_below_its_own_epoch():
    c = candidate("c", ABC)
    assert c.hear("b", prepare(2, "b")) == Outranked(Epoch(2, "c"), ABC.version)


def test_a_late_copy_of_an_older_write_does_not_replace_the_value():
    b = member("b", value("abc", number=6))
    b.hear("a", Write(ABC, 0))
    assert b.replica.table == b.disk.table == value("abc", number=6)


def test_taking_a_seat_lowers_neither_the_promise_nor_the_value():
    newer = value("abc", number=6)
    assert Lone("c", ABC, promise=Epoch(4, "b")).start(newer).disk[:2] == (Epoch(4, "b"), newer)
    assert Lone("c", newer).start(ABC).disk.table == newer


def test_taking_a_seat_under_a_later_host_raises_the_promise_to_its_epoch():
    later = value("bc", epoch=Epoch(4, "b"), number=9)
    assert Lone("c", ABC).start(later).disk[:2] == (Epoch(4, "b"), later)


# 3. A peer stores a write only from the epoch that it has promised.


@pytest.mark.parametrize("restarts", [False, True])
def test_a_deposed_hosts_write_is_refused(restarts):
    c = Lone("c", ABC)
    c.hear("b", prepare(2, "b"))
    c = c.restarted() if restarts else c
    assert c.hear("a", Write(value("abc", number=6), 0)) == Outranked(Epoch(2, "b"), ABC.version)
    assert c.disk.table == ABC


def test_a_write_of_an_epoch_that_was_never_promised_is_ignored():
    b = member("b", ABC)
    assert b.hear("a", Write(value("abc", epoch=Epoch(2, "a"), number=6), 0)) is None
    assert b.disk.table == ABC


# 4. A value is published only when every peer of its view has it on disk.


def test_a_write_commits_on_the_last_acknowledgement_and_not_on_a_majority():
    a = host(value("abcd"))
    written = a.write(pinned=True)
    assert (a.acknowledged_by("bc").replica.committed, a.replica.can_write) == ([], False)
    assert (a.acknowledged_by("d").replica.committed, a.replica.can_write) == ([written], True)


def test_an_acknowledgement_of_an_older_version_does_not_count():
    a = host(value("ab"))
    older = a.disk.table.version
    a.write(pinned=True)
    a.hear("b", WriteAck(older))
    assert a.replica.committed == []


def test_an_acknowledgement_of_the_same_number_in_another_epoch_does_not_count():
    a = host(value("ab"))
    a.hear("b", WriteAck(a.write(pinned=True).version._replace(epoch=FIRST)))
    assert a.replica.committed == []


def test_neither_a_repeat_nor_a_stranger_stands_in_for_a_member():
    a = host(ABC)
    a.write(pinned=True)
    assert a.acknowledged_by("bbz").replica.committed == []


def test_a_repeated_acknowledgement_does_not_commit_a_value_twice():
    a = host(ABC)
    written = a.write(pinned=True)
    assert a.acknowledged_by("bcc").replica.committed == [written]


# 5. A candidate takes office only with promises from a quorum of every view that the newest of
# their values lists.


@pytest.mark.parametrize(
    ("views", "key", "promisers", "lacks"),
    [
        (["abc"], "b", "", "ac"),
        (["abc"], "b", "c", ""),
        (["abcd"], "b", "d", ""),
        (["abcd"], "c", "d", "ab"),
        (["ab"], "b", "", ""),
        (["ab"], "a", "", "b"),
        (["abcd", "cd"], "d", "c", "ab"),
        (["abcd", "cd"], "d", "b", ""),
        (["ab", "abcd"], "b", "", "acd"),
    ],
)
def test_a_candidate_needs_a_quorum_of_every_view(views, key, promisers, lacks):
    lone = candidate(key, value(*views)).promised_by(promisers).wait(250)
    assert (lone.replica.waiting_for, lone.replica.working) == (tuple(lacks), not lacks)


def test_the_empty_view_of_an_unfinished_closing_needs_no_promise():
    assert is_quorum("b", (), None)


def test_a_headless_host_is_the_tie_breaker():
    table = value("ab", headless="a")
    assert [candidate(key, table).wait(250).replica.working for key in "ab"] == [True, False]


def test_the_quorum_is_that_of_the_newest_value_and_not_of_the_candidates_own():
    b = candidate("b", ABC).promised_by("c", value("acde", number=9)).wait(250)
    assert (b.replica.waiting_for, b.told(Write)) == (tuple("ade"), "")


def test_a_promise_for_an_earlier_election_does_not_count():
    b = candidate("b", ABC)
    b.hear("c", Promise(Epoch(1, "b"), ABC, contact("c"), STAYING, ()))
    assert b.wait(250).replica.waiting_for == tuple("ac")


# 6. A new host starts from that newest value.


@pytest.mark.parametrize(
    "newest",
    [value("abc", number=6, pinned=True), value("abc", epoch=Epoch(1, "c"), number=4, pinned=True)],
    ids=["by number", "by epoch first"],
)
def test_a_new_host_builds_on_the_newest_value_among_the_promises(newest):
    b = candidate("b", ABC).promised_by("a").promised_by("c", newest)
    assert b.disk.table.pinned
    assert b.disk.table.version == (Epoch(2, "b"), newest.version.number + 1)


def test_a_new_host_keeps_its_own_value_if_that_is_the_newest():
    b = candidate("b", value("abc", number=6, pinned=True)).promised_by("ac", ABC)
    assert b.disk.table.pinned


# 7. An old view stays listed until a quorum of it has stored a value that lists the new one.


def test_a_view_change_writes_both_views_and_then_commits_the_new_one_alone():
    b = candidate("b", ABC).promised_by("c").wait(250)
    assert b.disk.table.views == (tuple("abc"), tuple("bc"))
    b.acknowledged_by("c")
    assert (b.disk.table.views, b.replica.committed) == ((tuple("bc"),), [])
    assert b.acknowledged_by("c").replica.committed == [b.disk.table]


def test_a_leaver_must_store_the_first_write_though_it_is_not_in_the_new_view():
    a = candidate("a", value("ab")).promised_by("b", membership=LEFT)
    assert (a.told(Write), a.disk.table.views) == ("b", (tuple("ab"), tuple("a")))
    assert [table.views for table in a.acknowledged_by("b").replica.committed] == [(("a",),)]


def test_an_unfinished_view_change_is_kept_in_the_next():
    c = candidate("c", value("abc", "bc")).promised_by("b").wait(250)
    assert c.disk.table.views == (tuple("abc"), tuple("bc"), tuple("cb"))
    assert c.acknowledged_by("b").disk.table.views == (tuple("cb"),)


# 8. Only an epoch's owner writes in it, so a version names one value.


def test_a_write_from_anyone_but_the_epochs_owner_is_ignored():
    b = member("b", ABC)
    assert b.hear("c", Write(value("abc", number=6), 0)) is None
    assert b.disk.table == ABC


def test_each_write_has_the_next_number():
    a = host(value("a"))
    epoch, number = a.disk.table.version
    assert [a.write().version for _ in range(2)] == [(epoch, number + 1), (epoch, number + 2)]


def test_a_restarted_host_must_win_a_new_epoch_before_it_writes():
    before = host(ABC)
    a = before.restarted().start()
    assert (a.replica.can_write, a.told(Prepare)) == (False, "bc")
    assert a.epoch > before.disk.promise
