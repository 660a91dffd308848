"""Which peers we can dial, and which way a message to one goes."""

from pivitnet.core.hosting.peer_links import PeerLinks
from pivitnet.core.protocol.messages import Query, WriteAck
from pivitnet.core.protocol.outbox import Outbox
from pivitnet.core.protocol.reachability import Reachability

from .test_node import AB, BEACONED, LISTED, ROUTE


class Prober:
    def __init__(self):
        self.out, self.reachability, self.now_ms = Outbox(), Reachability(), 0
        self.links = PeerLinks("b", self.out, lambda key: [BEACONED], self.reachability)

    def until_unreachable(self):
        began_ms = self.now_ms
        while True:
            wake_ms = self.links.probe(AB, "a", self.now_ms)
            if self.reachability.unreachable == ("a",):
                return self.now_ms - began_ms
            self.now_ms = wake_ms


def test_a_peer_is_dialled_at_every_address_until_one_answers_and_then_seldom_at_that():
    b = Prober()
    assert b.links.probe(AB, "a", 0) == 500
    b.links.heard("a", LISTED, 1)
    assert [b.links.probe(AB, "a", now_ms) for now_ms in (500, 3_001)] == [3_001, 3_501]
    assert b.out.sends == [(BEACONED, Query()), (LISTED, Query()), (LISTED, Query())]
    assert (b.reachability.key_at(LISTED), b.reachability.key_at(BEACONED)) == ("a", None)


def test_a_peer_that_has_never_answered_is_soon_unreachable_however_much_it_says_to_us():
    b = Prober()
    b.links.heard("a", ROUTE, 0)
    assert b.until_unreachable() == 1_500
    b.links.heard("a", LISTED, b.now_ms)
    assert b.reachability.unreachable == ()


def test_a_peer_that_has_answered_is_given_much_longer():
    b = Prober()
    b.links.heard("a", LISTED, -3_000)
    assert b.until_unreachable() == 8_000


def test_a_peer_that_we_have_stopped_asking_is_judged_afresh():
    b = Prober()
    b.until_unreachable()
    b.reachability.forget(b.now_ms + 10_000)
    assert b.reachability.unreachable == ("a",)
    b.reachability.forget(b.now_ms + 10_001)
    assert b.reachability.unreachable == ()


def test_a_query_shows_a_way_to_its_sender_unless_another_has_only_just_worked():
    b = Prober()
    b.links.heard("a", LISTED, 0)
    for now_ms in 500, 501:
        b.links.dialled_by("a", ROUTE, now_ms)
        b.links.send(AB, "a", WriteAck(AB.version), now_ms)
    assert [link for link, _ in b.out.sends] == [LISTED, ROUTE]
