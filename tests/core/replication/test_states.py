"""The table of states in `replica.py`, row by row, on one replica."""

import pytest

from pivitnet.core.protocol.messages import (
    Heartbeat,
    HeartbeatReply,
    Membership,
    Outranked,
    Prepare,
    Promise,
    Write,
    WriteAck,
)
from pivitnet.core.table.links import Address
from pivitnet.core.table.value import Contact, Epoch

from .lone import (
    AWAY,
    FIRST,
    LEFT,
    STAYING,
    Lone,
    candidate,
    contact,
    heartbeat,
    host,
    host_is_here,
    member,
    prepare,
    value,
)

ABC = value("abc")
LATER = value("cb", epoch=Epoch(5, "c"), number=20)
HEADLESS = value("abc", headless="a")
MOVED = (Address("10.0.0.9", 7480),)


# Inactive


def test_an_inactive_replica_promises_and_stores_but_begins_nothing():
    c, written = Lone("c", ABC), value("abc", "b", epoch=Epoch(2, "b"), number=6)
    assert c.hear("b", prepare(2, "b")) == Promise(Epoch(2, "b"), ABC, contact("c"), AWAY, ())
    assert c.hear("b", Write(written, 0)) == WriteAck(written.version)
    c.hear("b", host_is_here(written))
    assert (c.wait(5_000).sent, c.replica.active) == ([], False)


def test_a_peer_that_has_left_says_so_in_its_promise():
    assert Lone("c", ABC, membership=LEFT).hear("b", prepare(2, "b")).membership is LEFT


def test_a_peer_that_has_gone_to_a_fork_answers_nothing_even_after_a_restart():
    c = member("c", ABC).retire(Membership.MOVED_ON)
    assert not c.replica.active
    assert [lone.hear("a", prepare(2, "a")) for lone in (c, c.restarted())] == [None, None]


def test_a_newcomer_asks_the_host_to_be_let_into_the_view():
    shown = value("ab", seats="abc")
    c = Lone("c", shown, membership=LEFT).start(shown)
    assert c.sent == [("a", heartbeat("c", wants_view_change=True))]
    assert (c.replica.host, c.disk.membership) == (None, STAYING)


def test_a_peer_that_is_shown_itself_as_the_host_must_still_be_elected():
    assert Lone("a", ABC).start(ABC).told(Prepare) == "bc"


# Following


def test_a_member_sends_three_heartbeats_a_second_and_answers_none():
    b = member("b", ABC).wait(999)
    assert b.sent == [("a", heartbeat("b"))] * 3
    assert b.hear("c", heartbeat("c")) is None


def test_members_who_started_apart_send_their_heartbeats_together():
    b = member("b", value("abc", clock_ms=100))
    assert b.wait(232).told(Heartbeat) == ""
    assert b.wait(1).told(Heartbeat) == "a"


@pytest.mark.parametrize(("key", "after_ms"), [("b", 1_000), ("c", 1_120), ("d", 1_240)])
def test_members_stand_for_election_in_seat_order_and_those_outside_the_view_last(key, after_ms):
    lone = member(key, value("abc", seats="abcd"))
    assert lone.wait(after_ms - 1).told(Prepare) == ""
    assert lone.wait(1).told(Prepare) == "abcd".replace(key, "")


@pytest.mark.parametrize("word", [host_is_here(ABC, clock_ms=7), Write(value("abc", number=6), 7)])
def test_word_from_the_host_sets_the_clock_and_puts_off_the_election(word):
    b = member("b", ABC).wait(900)
    b.hear("a", word)
    assert (b.replica.clock(900), b.replica.hosted_ms, b.replica.host) == (7, 7, "a")
    assert b.wait(999).told(Prepare) == ""


def test_a_member_ignores_a_candidate_until_its_host_has_been_silent_a_while():
    c = member("c", ABC).wait(900)
    c.hear("a", host_is_here(ABC))
    assert c.wait(649).hear("b", prepare(2, "b")) is None
    assert isinstance(c.wait(1).hear("b", prepare(2, "b")), Promise)


def test_a_member_promises_its_own_host_at_once():
    c = member("c", ABC)
    assert isinstance(c.hear("a", prepare(2, "a")), Promise)
    assert c.replica.host == "a"


def test_a_member_promises_the_successor_that_its_host_named():
    c = member("c", ABC)
    c.hear("a", Write(value("bc", number=6), 0))
    assert isinstance(c.hear("b", prepare(2, "b")), Promise)


def test_a_member_that_has_promised_gives_the_candidate_time_to_win():
    c = member("c", ABC).wait(1_000)
    c.hear("b", prepare(2, "b"))
    c.sent.clear()
    assert (c.wait(1_119).told(Prepare), c.told(Heartbeat), c.replica.host) == ("", "bbb", None)


def test_a_candidate_without_a_quorum_does_not_put_off_a_members_own_turn():
    c = member("c", value("abcde")).wait(1_000)
    c.hear("b", prepare(2, "b", waiting_for="acde"))
    assert c.replica.waiting_for == tuple("ade")
    assert c.wait(120).epoch == Epoch(3, "c")


def test_a_member_stands_above_an_epoch_that_it_ignored():
    b = member("b", ABC)
    b.hear("c", prepare(9, "c"))
    assert b.wait(1_000).epoch == Epoch(10, "b")


def test_the_successor_of_a_host_that_steps_out_stands_at_once_and_ignores_its_late_answer():
    b, last = member("b", ABC), value("bc", number=7)
    b.hear("a", Write(value("abc", "bc", number=6), 0))
    assert b.told(Prepare) == ""
    b.hear("a", Write(last, 0))
    b.hear("a", host_is_here(ABC))
    assert b.promised_by("c").replica.host == "b"


def test_an_answer_from_a_deposed_host_is_ignored():
    b = member("b", LATER)
    b.hear("a", host_is_here(ABC))
    assert b.replica.host == "c"


def test_a_member_that_was_dropped_from_the_view_asks_at_once_to_come_back():
    b = member("b", ABC)
    b.hear("a", host_is_here(ABC, member=False))
    assert b.sent == [("a", heartbeat("b", wants_view_change=True))]


def test_a_member_whose_address_has_changed_asks_for_a_view_change():
    b = member("b", ABC)
    b.contact = Contact("b", MOVED)
    b.hear("a", host_is_here(ABC))
    assert b.sent == [("a", Heartbeat(b.contact, STAYING, True, ()))]


@pytest.mark.parametrize(
    ("membership", "in_view", "seated", "stays"),
    [
        (STAYING, False, True, True),
        (STAYING, True, False, True),
        (STAYING, False, False, True),
        (AWAY, True, True, True),
        (AWAY, False, True, False),
        (LEFT, False, True, True),
        (LEFT, False, False, False),
    ],
)
def test_a_member_stops_once_the_table_has_let_it_go(membership, in_view, seated, stays):
    b = member("b", ABC).retire(membership)
    b.hear("a", host_is_here(ABC, member=in_view, seated=seated))
    assert b.replica.active == stays


def test_an_answer_older_than_the_members_value_does_not_send_it_away():
    b = member("b", value("abc", number=6))
    b.hear("a", host_is_here(ABC, member=False, seated=False))
    assert b.replica.active


@pytest.mark.parametrize(("membership", "stored"), [(LEFT, LEFT), (AWAY, STAYING)])
def test_a_member_tells_its_host_at_once_that_it_is_going(membership, stored):
    b = member("b", ABC).retire(membership)
    assert b.sent == [("a", heartbeat("b", membership, wants_view_change=True))]
    assert b.disk.membership is stored


@pytest.mark.parametrize(
    ("membership", "seats", "stands"),
    [(AWAY, "abc", False), (LEFT, "abc", True), (LEFT, "ab", False)],
)
def test_a_leaver_outside_the_view_stands_only_to_give_up_its_seat(membership, seats, stands):
    c = member("c", value("ab", seats=seats)).retire(membership).wait(1_200)
    assert (bool(c.told(Prepare)), c.replica.active) == (stands, stands)


# Electing


def test_a_candidate_wins_at_once_when_all_have_promised_and_otherwise_waits_a_moment():
    assert candidate("b", ABC).promised_by("ac").told(Write) == "ac"
    b = candidate("b", ABC).promised_by("c")
    assert b.wait(249).told(Write) == ""
    assert b.wait(1).told(Write) == "c"


def test_a_candidate_without_a_quorum_asks_on_and_says_whom_it_lacks():
    b = candidate("b", ABC).wait(1_000)
    assert b.told(Prepare) == "ac" * 5
    assert b.sent[-1] == ("c", prepare(2, "b", waiting_for="ac"))
    assert (b.promised_by("c").replica.waiting_for, b.replica.host) == ((), "b")


def test_a_candidate_also_asks_the_peers_that_it_learns_of_from_a_promise():
    b = candidate("b", ABC).promised_by("c", value("acde", number=9)).wait(250)
    assert b.told(Prepare) == "ac" + "acde"


@pytest.mark.parametrize(("age_ms", "counts"), [(1_000, True), (1_001, False)])
def test_a_promise_that_is_not_repeated_stops_counting(age_ms, counts):
    b = candidate("b", value("abcde")).promised_by("c").wait(age_ms)
    assert b.promised_by("d").replica.working == counts


def test_a_failed_election_does_not_stop_a_member_from_storing_its_hosts_writes():
    b, written = member("b", ABC).wait(2_000), value("abc", number=6)
    assert b.hear("a", Write(written, 0)) == WriteAck(written.version)
    assert (b.disk.promise, b.replica.host, b.replica.waiting_for) == (FIRST, "a", ())


def test_an_outranked_candidate_tries_a_higher_epoch_after_a_pause():
    b = candidate("b", ABC)
    b.hear("c", Outranked(Epoch(6, "c"), ABC.version))
    assert b.epoch == Epoch(2, "b")
    assert b.wait(120).epoch == Epoch(7, "b")


@pytest.mark.parametrize("epoch", [FIRST, Epoch(2, "b")])
def test_a_late_refusal_of_an_earlier_election_does_not_restart_this_one(epoch):
    b = candidate("b", ABC).promised_by("a")
    b.hear("c", Outranked(epoch, ABC.version))
    assert b.promised_by("c").replica.working


def test_a_candidate_gives_way_to_a_higher_one():
    b = candidate("b", ABC)
    assert isinstance(b.hear("c", prepare(2, "c")), Promise)
    assert (b.promised_by("ac").told(Write), b.wait(333).told(Heartbeat)) == ("", "c")


def test_a_candidate_that_gave_way_to_one_without_a_quorum_stands_again_in_its_turn():
    b = candidate("b", value("abcde"))
    b.hear("c", prepare(2, "c", waiting_for="ade"))
    assert (b.wait(999).epoch, b.wait(1).epoch) == (Epoch(2, "b"), Epoch(3, "b"))


def test_a_candidate_follows_a_host_that_answers():
    b = candidate("b", ABC).wait(250)
    b.hear("c", host_is_here(LATER))
    assert (b.replica.host, b.replica.waiting_for) == ("c", ())


def test_a_candidate_that_learns_of_the_tables_closing_leaves_it():
    closed = value("", number=9)
    b = candidate("b", ABC).promised_by("a", closed, LEFT)
    assert (b.replica.active, b.disk.table, b.disk.membership) == (False, closed, LEFT)


def test_a_peer_without_a_quorum_leaves_at_once():
    assert not candidate("b", ABC).wait(250).retire(LEFT).replica.active


def test_the_time_without_a_host_is_given_back():
    b = member("b", value("ab", clock_ms=4_000)).wait(300)
    b.hear("a", host_is_here(ABC, clock_ms=4_300))
    b.wait(1_250)
    assert (b.replica.outage, b.disk.table.clock_ms) == ((4_300, 5_550), 5_250)


def test_a_new_hosts_clock_never_runs_behind_the_value_that_it_takes_over():
    b = candidate("b", ABC).wait(10).promised_by("ac", value("abc", number=9, clock_ms=9_000))
    assert (b.replica.clock(10), b.replica.outage.lost_ms) == (9_000, 0)


# Leading


@pytest.mark.parametrize(("key", "in_view", "seated"), [("b", 1, 1), ("c", 0, 1), ("z", 0, 0)])
def test_a_host_tells_whoever_asks_where_they_stand(key, in_view, seated):
    a = host(value("ab", seats="abc")).wait(40)
    reply = HeartbeatReply(a.disk.table.version, 40, in_view, seated)
    assert a.hear(key, heartbeat(key)) == a.hear(key, prepare(9, key, reply.version)) == reply
    assert (a.replica.can_write, a.sent, a.replica.hosted_ms) == (True, [], 40)


def test_a_host_repeats_a_write_to_those_who_have_not_acknowledged_it():
    a = host(ABC)
    a.write(pinned=True)
    assert a.acknowledged_by("b").wait(249).told(Write) == "bc"
    assert a.wait(1).told(Write) == "bcc"


def test_a_host_drops_a_silent_member_and_the_game_loses_no_time():
    a = host(ABC).wait(900)
    a.hear("b", heartbeat("b"))
    assert a.wait(99).told(Prepare) == ""
    a.wait(1).promised_by("b").wait(250)
    assert (a.disk.table.view, a.replica.outage.lost_ms) == (tuple("ab"), 0)


def test_an_acknowledgement_is_as_good_as_a_heartbeat():
    a = host(ABC).wait(900)
    a.write(pinned=True)
    assert a.acknowledged_by("bc").wait(999).told(Prepare) == ""


def test_a_host_gives_up_on_a_member_that_sends_heartbeats_but_never_acknowledges():
    a = host(value("ab"))
    a.write(pinned=True)
    for _ in range(3):
        a.wait(600).hear("b", heartbeat("b"))
    assert a.wait(199).told(Prepare) == ""
    assert a.wait(1).told(Prepare) == "b"


@pytest.mark.parametrize(
    ("key", "membership", "addresses", "changes"),
    [
        ("b", STAYING, (), False),
        ("b", STAYING, MOVED, True),
        ("b", AWAY, (), True),
        ("b", LEFT, (), True),
        ("c", STAYING, (), True),
        ("c", AWAY, (), False),
        ("c", LEFT, (), True),
        ("z", STAYING, (), True),
    ],
)
def test_a_host_changes_the_view_only_if_it_does_not_suit(key, membership, addresses, changes):
    a = host(value("ab", seats="abc"))
    a.hear(key, Heartbeat(Contact(key, addresses), membership, True))
    assert (bool(a.told(Prepare)), a.replica.host) == (changes, "a")


def test_a_host_waits_for_the_promise_of_a_newcomer_and_asks_only_once():
    a = host(value("ab")._replace(seats=ABC.seats))
    a.hear("c", heartbeat("c", wants_view_change=True))
    assert a.promised_by("b").told(Write) == ""
    a.promised_by("c").acknowledged_by("bc").acknowledged_by("bc")
    assert (a.disk.table.views, a.told(Prepare)) == ((tuple("abc"),), "bc")


def test_a_newcomer_that_asks_and_then_falls_silent_is_not_invited_again():
    a = host(value("a", seats="ac"))
    a.hear("c", heartbeat("c", wants_view_change=True))
    assert a.wait(1_000).replica.can_write


def test_a_host_waits_longer_for_a_member_that_it_heard_lately():
    a = host(ABC).wait(100)
    a.hear("b", heartbeat("b", LEFT, wants_view_change=True))
    assert a.promised_by("b", membership=LEFT).wait(899).told(Write) == ""
    assert a.wait(1).told(Write) == "b"


def test_a_request_that_comes_during_a_view_change_gets_the_next_one():
    a = host(value("a", seats="abc"))
    for key in "bc":
        a.hear(key, heartbeat(key, wants_view_change=True))
    first = a.epoch
    assert a.promised_by("b").acknowledged_by("b").acknowledged_by("b").epoch > first


def test_a_host_that_is_outranked_while_changing_the_view_tries_again_at_once():
    a = host(value("a", seats="ab"))
    a.hear("b", heartbeat("b", wants_view_change=True))
    a.hear("b", Outranked(Epoch(7, "b"), ABC.version))
    assert (a.epoch, a.replica.can_write) == (Epoch(8, "a"), False)
    assert a.promised_by("b").disk.table.view == tuple("ab")


def test_a_leaver_that_is_slow_to_acknowledge_is_waited_for_while_it_sends_heartbeats():
    a = candidate("a", value("ab")).promised_by("b", membership=LEFT).wait(900)
    a.hear("b", heartbeat("b", LEFT))
    assert a.wait(900).acknowledged_by("b").replica.can_write


def test_a_host_tells_a_leaver_when_it_may_go():
    a = candidate("a", ABC).promised_by("c").promised_by("b", membership=LEFT)
    assert a.acknowledged_by("bc").told(HeartbeatReply) == "b"
    assert a.sent[-1] == ("b", host_is_here(a.disk.table, member=False, seated=False))


def test_a_host_whose_address_has_changed_has_it_listed():
    a = host(value("a"))
    a.contact = Contact("a", MOVED)
    assert a.wait(0).disk.table.peers == {"a": a.contact}


@pytest.mark.parametrize(("version", "hosts"), [(ABC.version, True), (LATER.version, False)])
def test_an_outranked_host_stands_again_and_serves_unless_it_has_a_successor(version, hosts):
    a = host(ABC)
    a.hear("b", Outranked(Epoch(5, "c"), version))
    assert (a.epoch, a.replica.working, a.replica.can_write) == (Epoch(6, "a"), hosts, False)


def test_a_host_ignores_a_late_refusal_of_an_epoch_that_it_has_since_beaten():
    a = host(ABC)
    a.hear("b", Outranked(a.disk.promise, a.disk.table.version))
    assert (a.replica.can_write, a.replica.working) == (True, True)


@pytest.mark.parametrize("word", [host_is_here(LATER), prepare(6, "c", LATER.version)])
def test_a_host_steps_down_on_hearing_of_a_later_epochs_value(word):
    a = host(ABC)
    a.hear("c", word)
    assert (a.replica.working, a.wait(333).told(Heartbeat)) == (False, "c")


def test_a_host_stops_serving_when_a_promise_brings_a_later_epochs_value():
    a = host(ABC).wait(1_000)
    assert a.replica.working
    assert not a.promised_by("b", LATER._replace(views=(tuple("cbde"),))).replica.working


def test_a_host_that_loses_its_quorum_stops_serving():
    a = host(ABC).wait(1_250)
    assert (a.replica.host, a.replica.waiting_for) == (None, tuple("bc"))


@pytest.mark.parametrize(("membership", "seats"), [(LEFT, "bc"), (AWAY, "abc")])
def test_a_host_that_steps_out_commits_a_view_without_itself_and_stops(membership, seats):
    a = host(ABC).retire(membership).promised_by("bc").acknowledged_by("bc").acknowledged_by("bc")
    assert [table.views for table in a.replica.committed] == [(tuple("bc"),)]
    assert ([seat.key for seat in a.disk.table.seats], a.replica.active) == (list(seats), False)


@pytest.mark.parametrize(("membership", "view"), [(AWAY, ("a",)), (LEFT, ())])
def test_the_last_peer_keeps_the_table_if_it_means_to_return_or_else_closes_it(membership, view):
    a = host(value("a")).retire(membership)
    assert (a.disk.table.views, a.replica.active) == ((view,), False)


def test_a_host_that_is_told_to_stop_in_mid_write_still_hands_over():
    a = host(ABC)
    a.write(pinned=True)
    assert a.retire(AWAY).acknowledged_by("bc").told(Prepare) == "bc"


def test_when_all_step_out_together_the_table_is_left_with_them_all():
    a = host(value("ab")).retire(AWAY).promised_by("b", membership=AWAY).acknowledged_by("b")
    assert (a.disk.table.views, a.replica.active) == ((tuple("ab"),), False)


# A headless host


def test_a_headless_host_outbids_a_candidate_and_never_promises():
    a = candidate("a", HEADLESS)
    assert a.hear("b", prepare(5, "b")) is None
    assert a.epoch == Epoch(6, "a")
    a.hear("b", prepare(5, "b"))
    assert a.epoch == Epoch(6, "a")


def test_a_headless_host_that_is_stepping_out_promises():
    assert candidate("a", HEADLESS).retire(AWAY).hear("b", prepare(5, "b")).membership is AWAY


def test_a_headless_host_promises_a_peer_that_is_already_hosting():
    a = candidate("a", HEADLESS)
    a.hear("c", host_is_here(LATER, seated=False))
    assert isinstance(a.hear("c", prepare(6, "c", LATER.version)), Promise)


def test_a_headless_host_leaves_a_table_whose_host_counts_it_out():
    a = candidate("a", HEADLESS)
    a.hear("c", host_is_here(LATER, member=False, seated=False))
    assert (a.replica.active, a.disk.membership) == (False, LEFT)


def test_a_headless_host_leaves_a_table_whose_newest_value_counts_it_out():
    a = candidate("a", HEADLESS).promised_by("b", LATER)
    assert (a.replica.active, a.disk.membership, a.disk.table) == (False, LEFT, HEADLESS)


def test_a_headless_host_with_no_peers_stops_and_keeps_the_table_for_its_next_run():
    a = host(value("a", headless="a")).retire(AWAY)
    assert (a.replica.active, a.disk.table.view, a.disk.membership) == (False, ("a",), STAYING)
