"""One node with no network: which table a message reaches, and where the answers go."""

from random import Random

import pytest

from pivitnet.core.hosting.node import Node
from pivitnet.core.protocol.messages import (
    Elsewhere,
    Heartbeat,
    PeerEnvelope,
    Ping,
    Pong,
    Progress,
    Promise,
    Query,
    Reply,
    Request,
    listing_of,
)
from pivitnet.core.protocol.outbox import NEVER, Hosted, Outbox, Record
from pivitnet.core.protocol.reachability import Reachability
from pivitnet.core.table import limits
from pivitnet.core.table.actions import GiveUp, Join, Ready, Say
from pivitnet.core.table.links import Address, Route
from pivitnet.core.table.value import Contact, Epoch
from pivitnet.game.rules import Rules

from ..replication.lone import AWAY, LEFT, STAYING, TABLE_ID, host_is_here, prepare, value

ROUTE = Route(b"in")
LISTED, BEACONED, DIALLED = (Address(f"10.0.0.{n}", 7480) for n in (1, 2, 3))
AB = value("ab")._replace(peers={"a": Contact("a", (LISTED,)), "b": Contact("b", ())})


def new_node(beaconed=()):
    out = Outbox()
    heard_at = {"a": beaconed}
    return Node("b", "ben", Random(0), out, lambda key: heard_at.get(key, ()), Reachability()), out


def member(beaconed=()):
    """Of table `AB`, whose host it has just heard over `ROUTE`."""
    node, out = new_node(beaconed)
    node.keep(AB, 0)
    node.receive(ROUTE, "a", PeerEnvelope(TABLE_ID, "a", "b", host_is_here(AB)), 0)
    node.step(0)
    out.clear()
    return node, out


def hosting(**options):
    node, out = new_node()
    table_id = node.open("otter", Rules(), 1, False, 0, **options).id
    if not options:
        sit(node, table_id), out.clear()
    return node, out, table_id


def sit(node, table_id):
    node.receive(ROUTE, "b", Request(table_id, 1, 0, Join("ben")), 0)
    node.step(0)


def sent(out):
    """Links and kinds, since the last call. `test_peer_links.py` has the queries."""
    kinds = [(link, type(getattr(m, "message", m))) for link, m in out.sends]
    out.sends.clear()
    return [(link, kind) for link, kind in kinds if kind is not Query]


def test_an_opened_table_is_stored_and_hosted_at_once():
    node, out = new_node()
    node.move_to((DIALLED,))
    opened = node.open("otter", Rules(young=True), 7, True, 0)
    (host,) = node.hosts()
    table = host.table
    assert (table.name, table.rules.young, table.seed, table.pinned) == ("otter", True, "7", True)
    assert (table.seats, table.peers) == ((), {"b": Contact("ben", (DIALLED,))})
    assert (out.records[opened.id].table, out.events) == (table, [])


def test_tables_opened_without_a_name_get_names_that_nobody_has():
    node, _ = new_node()
    names = [node.open(None, Rules(), 1, True, 0, taken=["otter"]).name for _ in range(40)]
    assert len({"otter", *names}) == 41


def test_a_request_is_stored_answered_and_announced_in_one_step_when_nobody_else_votes():
    node, out, table_id = hosting()
    node.step(0)
    news = node.news
    node.receive(ROUTE, "b", Request(table_id, 2, 0, Say("hello")), 5)
    assert node.has_work
    node.step(5)
    assert (sent(out), node.has_work, node.news != news) == ([(ROUTE, Reply)], False, True)
    assert out.records[table_id].table.chat[0].text == "hello"


def test_a_host_is_woken_for_its_own_deadlines_on_the_process_clock():
    node, _ = new_node()
    node.open("otter", Rules(), 1, False, 7_000)
    assert [node.step(now_ms) for now_ms in (7_000, 7_500, 8_000)] == [8_000, 8_000, 9_000]


def test_only_a_ping_that_leaves_something_to_do_causes_a_step():
    node, out, table_id = hosting()
    node.step(500)
    node.receive(ROUTE, "z", Ping(table_id, 0), 500)
    assert (sent(out), node.has_work) == ([(ROUTE, Pong)], False)
    node.receive(ROUTE, "z", Ping(table_id, 0, wants_publication=True), 500)
    assert node.has_work


def test_a_ping_from_nobody_or_for_another_table_is_ignored():
    node, out, table_id = hosting()
    node.receive(DIALLED, None, Ping(table_id, 0), 0)
    node.receive(ROUTE, "z", Ping("ffffffff", 0), 0)
    assert sent(out) == []


def test_each_table_is_woken_at_its_own_time():
    node, _ = new_node()
    for opened_ms in 0, 300, 600:
        node.open(None, Rules(), 1, True, opened_ms)
    assert [node.step(at_ms) for at_ms in (600, 1_000, 1_300, 1_600)] == [
        1_000,
        1_300,
        1_600,
        2_000,
    ]


def test_a_ping_is_taken_as_its_senders_and_what_it_asks_for_is_published():
    node, out, table_id = hosting()
    node.receive(ROUTE, "b", Ping(table_id, 0, idle=True, wants_publication=True), 0)
    node.step(0)
    assert node.hosts()[0].table.seat("b").away
    assert out.publications[-1] == (table_id, Progress(table_id, 0, {}))


def test_a_peer_that_is_given_a_seat_asks_its_host_for_a_place_in_the_view():
    node, out = new_node()
    node.keep(AB, 0)
    node.step(0)
    heartbeat = Heartbeat(node.contact, STAYING, wants_view_change=True, unreachable=())
    assert out.sends == [(LISTED, PeerEnvelope(TABLE_ID, "b", "a", heartbeat))]
    assert out.records[TABLE_ID] == Record(AB.version.epoch, AB)


def test_a_peer_that_has_not_heard_from_a_host_sends_a_seat_nowhere():
    node, out = new_node()
    node.keep(AB, 0)
    node.receive(ROUTE, "z", Ping(TABLE_ID, 0), 0)
    assert out.sends == []


def test_only_so_many_links_are_remembered_and_the_longest_silent_goes_first(monkeypatch):
    monkeypatch.setattr(limits, "CLIENTS", 2)
    node, _ = member()
    for key in "xyxz":
        node.receive(DIALLED, None, PeerEnvelope(TABLE_ID, key, "b", prepare(1, key)), 0)
    assert [node.addresses(AB, key) for key in "xyz"] == [(DIALLED,), (), (DIALLED,)]


def test_a_member_sends_a_seat_on_to_the_host():
    node, out = member(beaconed=[BEACONED])
    node.receive(ROUTE, "z", Ping(TABLE_ID, 0), 0)
    assert out.sends == [(ROUTE, Elsewhere(TABLE_ID, TABLE_ID, (BEACONED, LISTED)))]


@pytest.mark.parametrize(
    ("vouched", "sender", "to", "is_answered"),
    [
        ("a", "a", "b", True),
        (None, "a", "b", True),
        ("z", "a", "b", False),
        ("a", "a", "z", False),
        (None, "b", "b", False),
    ],
)
def test_a_peers_message_must_be_for_us_and_from_whom_it_says(vouched, sender, to, is_answered):
    node, out = new_node()
    node.load([Record(AB.version.epoch, AB)], 0)
    node.receive(ROUTE, vouched, PeerEnvelope(TABLE_ID, sender, to, prepare(2, sender)), 0)
    promise = Promise(Epoch(2, "a"), AB, node.contact, AWAY, ())
    assert out.sends == [(ROUTE, PeerEnvelope(TABLE_ID, "b", "a", promise))] * is_answered


def test_a_peer_is_reached_where_it_last_spoke_and_after_a_silence_at_every_address():
    node, out = member(beaconed=[BEACONED])
    node.receive(ROUTE, "a", PeerEnvelope(TABLE_ID, "a", "b", host_is_here(AB, clock_ms=200)), 200)
    node.step(666)
    assert sent(out) == [(ROUTE, Heartbeat)]
    node.step(999)
    assert sent(out) == [(ROUTE, Heartbeat), (BEACONED, Heartbeat), (LISTED, Heartbeat)]


def test_the_address_that_answered_is_tried_first_and_there_is_a_limit():
    node, _ = member(beaconed=[BEACONED._replace(port=port) for port in range(1, 20)])
    node.receive(DIALLED, None, PeerEnvelope(TABLE_ID, "a", "b", host_is_here(AB)), 0)
    addresses = node.addresses(AB, "a")
    assert (addresses[0], len(addresses)) == (DIALLED, limits.ADDRESSES)


@pytest.mark.parametrize("is_active", [False, True])
def test_taking_a_seat_again_keeps_the_promise_made_before(is_active):
    node, out = new_node()
    node.load([Record(Epoch(9, "a"), AB)], 0)
    if is_active:
        node.resume(TABLE_ID, 0)
    node.keep(AB, 0)
    assert out.records[TABLE_ID].promise == Epoch(9, "a")


def test_a_table_that_we_have_left_is_no_longer_hosted_but_still_answered_for():
    node, out, table_id = hosting()
    node.retire(table_id, LEFT, 0)
    node.step(0)
    assert (node.tables, node.step(5_000), out.records[table_id].membership) == ({}, NEVER, LEFT)
    node.receive(ROUTE, "z", PeerEnvelope(table_id, "z", "b", prepare(9, "z")), 0)
    assert sent(out) == [(ROUTE, Promise)]


def test_a_host_that_is_deposed_stops_listing_the_table():
    node, _, table_id = hosting()
    news, later = node.news, value("ab", epoch=Epoch(9, "a"))
    node.receive(ROUTE, "a", PeerEnvelope(table_id, "a", "b", host_is_here(later)), 0)
    node.step(0)
    assert (node.hosts(), node.news != news) == ([], True)


def test_going_on_without_a_quorum_makes_a_fork_to_which_seats_are_sent():
    node, out = new_node()
    node.load([Record(AB.version.epoch, value("abc"))], 0)
    node.resume(TABLE_ID, 0)
    for now_ms in 0, 250, 600:
        node.step(now_ms)
    assert node.tables[TABLE_ID].stuck_ms == 250
    fork = node.go_on(TABLE_ID, 600)
    node.step(600)
    assert (list(node.tables), out.records[TABLE_ID].membership) == ([fork.id], "moved_on")
    assert fork.peers["b"] == node.contact
    node.receive(ROUTE, "z", Ping(TABLE_ID, 0), 600)
    assert out.sends[-1] == (ROUTE, Elsewhere(TABLE_ID, fork.id, ()))


def test_a_leaver_that_finds_no_quorum_stops_trying():
    node, out = new_node()
    node.load([Record(AB.version.epoch, value("abc"))], 0)
    node.resume(TABLE_ID, 0)
    node.retire(TABLE_ID, LEFT, 0)
    node.step(0), node.step(250)
    assert (node.tables, out.records[TABLE_ID].membership) == ({}, LEFT)


def test_a_headless_host_reports_each_value_and_forgets_a_table_that_it_closes():
    node, out, table_id = hosting(headless=True)
    empty = node.hosts()[0].table
    node.receive(ROUTE, "z", Request(table_id, 1, 0, Join("zoe")), 0)
    node.step(0)
    assert out.events == [Hosted(None, empty), Hosted(empty, node.hosts()[0].table)]
    node.retire(table_id, LEFT, 0)
    node.step(0)
    assert (out.records[table_id], out.scored) == (None, [])


def test_a_headless_host_archives_a_scored_round_once():
    node, out = new_node()
    table_id = node.open("otter", Rules(countdown_ms=0), 1, True, 0, headless=True).id
    script = [(0, Join("zoe")), (0, Ready()), (1, GiveUp()), (1, Say("again?"))]
    for counter, (deal, action) in enumerate(script, start=1):
        for key in "yz":
            node.receive(ROUTE, key, Request(table_id, counter, deal, action), 0)
            node.step(0)
    assert [(table.phase, table.chat) for table in out.scored] == [("scored", ())]


def test_a_query_is_answered_in_pages_that_leave_out_empty_tables():
    node, out, _ = hosting(headless=True)
    for _ in range(33):
        sit(node, node.open(None, Rules(), 1, True, 0).id)
    out.clear()
    node.answer(ROUTE, None, [], 0, headless=True)
    listings = [listing_of(host.table) for host in node.hosts()[1:]]
    assert [list(page.tables) for _, page in out.sends] == [listings[:32], listings[32:]]


def test_a_member_answers_a_query_with_its_table_and_the_hosts_that_it_knows():
    node, out = member()
    node.answer(ROUTE, None, [DIALLED, LISTED], 0)
    ((link, page),) = out.sends
    assert (link, page.key, page.news, page.headless) == (ROUTE, "b", node.news, False)
    assert (page.tables, page.member_of, page.others) == ((), (TABLE_ID,), (LISTED, DIALLED))
