"""One host with no replica: a test sends it requests and pings, and commits its values."""

from dataclasses import replace

import pytest

from pivitnet.core.hosting.host import Host
from pivitnet.core.protocol.clocks import Outage
from pivitnet.core.protocol.messages import Ping, Pong, Progress, Published, Reply, Request
from pivitnet.core.protocol.outbox import Outbox
from pivitnet.core.table.actions import Claim, GiveUp, Join, Ready, Say
from pivitnet.core.table.links import Local, Route
from pivitnet.core.table.value import DONE, Epoch, Version

from ...sim.games import solution
from .refereed import Refereed

NO_OUTAGE = Outage(0, 0)


class Hosting:
    """Players are single letters, and all but the `unheard` have pinged since it took office."""

    def __init__(self, table, outage=NO_OUTAGE, unheard=""):
        self.out, self.now_ms, self._counter = Outbox(), outage.until_ms, 100
        self.host = Host(table, outage, self.now_ms, self.out)
        self.ping_all(but=unheard)
        self.step()
        self.out.clear()

    @property
    def table(self):
        return self.host.table

    @property
    def replies(self):
        return [(link.id.decode(), m) for link, m in self.out.sends if isinstance(m, Reply)]

    @property
    def away(self):
        return [seat.name for seat in self.table.seats if seat.away]

    def ask(self, key, action, **times):
        self._counter += 1
        return self.send(
            key, Request(self.table.id, self._counter, self.table.deals, action, **times)
        )

    def send(self, key, request):
        self.host.request(Route(key.encode()), key, request, self.now_ms)
        return request

    def claim(self, key, pressed_ms):
        hand = self.table.game.round.player(key).hand
        self.ask(key, Claim(solution(hand)), pressed_ms=pressed_ms)

    def ping(self, key, **fields):
        """Returns whether the host asked for a step."""
        ping = Ping(self.table.id, 7, **{"version": self.table.version, **fields})
        return self.host.ping(Route(key.encode()), key, ping, self.now_ms)

    def pong(self, key, **fields):
        self.ping(key, **fields)
        link, pong = self.out.sends[-1]
        assert link == Route(key.encode())
        return pong

    def ping_all(self, but=""):
        for seat in self.table.seats:
            if seat.key not in but:
                self.ping(seat.key)

    def slow_down(self, key):
        """Its messages take 80 ms, so the hold is 100."""
        self.ping(key, sent_ms=self.now_ms - 80)
        return self

    def commit(self, table):
        epoch, number = self.table.version
        self.host.committed(table._replace(version=Version(epoch, number + 1)))

    def step(self):
        while table := self.host.next_value(self.now_ms):
            self.commit(table)
        self.host.publish_progress(self.now_ms)

    def wait(self, duration_ms):
        """Step it now, and then only when it asked to be."""
        end_ms = self.now_ms + duration_ms
        self.step()
        while (wake_ms := self.host.wake_ms(self.now_ms)) <= end_ms:
            assert wake_ms > self.now_ms, "it would keep the process busy"
            self.now_ms = wake_ms
            self.step()
        self.now_ms = end_ms
        return self


def racing(names="ABCD", **rules):
    """Half a second into the race, so the host is no longer new."""
    return Hosting(Refereed(names, **rules).table).wait(500)


def taking_over(unheard):
    """The table had no host from 1 s to 2 s into the race."""
    return Hosting(Refereed("ABCD").table, Outage(1_000, 2_000), unheard)


def claimants(hosting):
    return "".join(hosting.table.game.round.claimants)


# Requests


def test_a_new_host_publishes_the_value_that_it_starts_from():
    out, table = Outbox(), Refereed("AB").table
    Host(table, NO_OUTAGE, 0, out)
    assert out.publications == [(table.id, Published(table))]


def test_nothing_is_answered_or_shown_until_it_is_committed():
    hosting = racing()
    before, request = hosting.table, hosting.ask("A", Say("hello"))
    table = hosting.host.next_value(500)
    hosting.send("A", request)
    assert (hosting.replies, hosting.out.publications) == ([], [])
    assert hosting.pong("B", version=None).table == before
    hosting.host.committed(table)
    assert hosting.replies == [("A", Reply(table.id, request.counter, DONE))]
    assert hosting.out.publications == [(table.id, Published(table))]
    assert hosting.host.next_value(500) is None


def test_requests_that_wait_together_make_one_value():
    hosting = racing()
    hosting.ask("B", Say("one")), hosting.ask("A", Say("two"))
    assert [said.text for said in hosting.host.next_value(500).chat] == ["one", "two"]


def test_a_new_host_answers_a_retry_at_once_from_the_value():
    old = racing()
    request = old.ask("A", Claim(solution(old.table.game.round.player("A").hand)))
    new = Hosting(old.wait(0).table)
    new.send("A", request)
    outcome = DONE._replace(stick=4)
    assert new.replies == [("A", Reply(old.table.id, request.counter, outcome, old.table))]
    assert new.host.next_value(0) is None


def test_a_stranger_is_refused_at_once():
    hosting = racing()
    hosting.ask("Z", GiveUp())
    assert [(key, reply.outcome.error) for key, reply in hosting.replies] == [("Z", "no_seat")]


def test_a_late_copy_of_an_earlier_request_does_not_displace_the_one_that_waits():
    hosting = racing()
    request = hosting.ask("A", Say("new"))
    hosting.send("A", replace(request, counter=request.counter - 1, action=Say("old")))
    assert [said.text for said in hosting.wait(0).table.chat] == ["new"]
    assert [reply.counter for _, reply in hosting.replies] == [request.counter]


def test_a_request_made_while_another_commits_is_answered_in_its_own_turn():
    hosting = racing()
    hosting.ask("A", Say("one"))
    table = hosting.host.next_value(500)
    second = hosting.ask("A", Say("two"))
    hosting.commit(table)
    assert hosting.replies == []
    assert [reply.counter for _, reply in hosting.wait(0).replies] == [second.counter]


def test_the_answer_goes_to_where_the_request_last_came_from():
    hosting = racing()
    hosting.host.request(Route(b"redialled"), "A", hosting.ask("A", Say("hello")), 500)
    assert [key for key, _ in hosting.wait(0).replies] == ["redialled"]


def test_a_newcomer_is_sent_the_table_and_is_not_marked_away_before_their_first_ping():
    hosting = racing("AB").wait(6_000)
    hosting.ask("A", Say("hello")), hosting.ask("C", Join("C"))
    assert hosting.host.joining == ["C"]
    assert dict(hosting.wait(0).replies)["C"].table == hosting.table
    assert (hosting.host.joining, "C" in hosting.wait(4_000).away) == ([], False)


def test_a_refusal_that_changes_nothing_is_answered_without_a_value():
    hosting = racing()
    hosting.ask("Z", Join("Z"))
    assert hosting.host.next_value(500) is None
    assert [(reply.outcome.error, reply.table) for _, reply in hosting.replies] == [("full", None)]


def test_a_seat_in_the_hosts_own_process_gets_the_publications():
    hosting = racing()
    hosting.host.ping(Local("A"), "A", Ping(hosting.table.id, 0), 500)
    hosting.wait(1_000).ask("B", Say("hello"))
    assert hosting.wait(0).out.local[-1] == (Local("A"), Published(hosting.table))


# Time


def test_a_deadline_takes_effect_on_time_with_no_message():
    hosting = racing(countdown_ms=1_234)
    assert hosting.wait(733).table.phase == "countdown"
    assert hosting.wait(1).table.phase == "race"


def test_a_score_is_committed_before_the_next_deal_however_late_the_host_is():
    hosting = racing("AB")
    hosting.claim("A", 500), hosting.claim("B", 500)
    hosting.now_ms = 40_000
    hosting.ping_all()
    hosting.step()
    assert [message.table.phase for _, message in hosting.out.publications] == ["scored", "race"]


def test_the_clock_is_stored_every_five_seconds_of_a_round_and_never_in_a_lobby():
    race, lobby = racing().wait(3_000), racing("A").wait(3_000)
    race.ping_all(), lobby.ping_all()
    assert (race.wait(1_499).table.clock_ms, race.wait(1).table.clock_ms) == (0, 5_000)
    assert lobby.wait(3_000).out.publications == []


def test_the_last_player_to_be_ready_brings_on_the_deal_at_once():
    hosting = racing("A")
    hosting.ask("B", Join("B"))
    hosting.wait(0).ask("B", Ready())
    assert hosting.wait(0).table.game.round.started_ms == 500


# Fair claims


def test_a_claim_is_held_until_one_pressed_earlier_has_had_time_to_arrive():
    hosting = racing().slow_down("B")
    hosting.claim("A", 500)
    assert claimants(hosting.wait(70)) == ""
    hosting.claim("B", 490)
    assert claimants(hosting.wait(29)) == "B"
    assert claimants(hosting.wait(1)) == "BA"
    assert hosting.table.game.round.finish_ms("B") == 490


def test_the_hold_ends_once_every_builder_has_a_request_in():
    hosting = racing("AB").slow_down("B")
    hosting.claim("A", 500), hosting.claim("B", 450)
    assert claimants(hosting.wait(0)) == "BA"


def test_a_false_stamp_cannot_pass_a_claim_pressed_more_than_the_hold_before_it():
    hosting = racing().slow_down("B")
    hosting.claim("A", 500)
    hosting.now_ms = 601
    hosting.claim("B", 0)
    assert claimants(hosting.wait(100)) == "AB"


@pytest.mark.parametrize(("pressed_ms", "sticks"), [(1_499, "AB"), (1_500, "A")])
def test_a_claim_that_arrives_after_the_deadline_counts_if_pressed_before_it(pressed_ms, sticks):
    hosting = racing("AB", last_minute_ms=1_000).slow_down("B")
    hosting.claim("A", 500)
    hosting.wait(1_080).step()  # As any other message would cause.
    hosting.claim("B", pressed_ms)
    assert (claimants(hosting.wait(100)), hosting.table.phase) == (sticks, "scored")


def test_nothing_is_held_outside_a_race():
    hosting = racing("A").slow_down("A")
    hosting.ask("A", Say("hello"))
    assert len(hosting.wait(0).replies) == 1


def test_a_slow_player_who_is_away_holds_nobody_up():
    hosting = racing().slow_down("B")
    hosting.ping("B", idle=True)
    hosting.wait(0).claim("A", 500)
    assert claimants(hosting.wait(0)) == "A"


def test_a_new_host_waits_to_hear_from_every_builder_before_it_judges():
    hosting = taking_over(unheard="AB")
    hosting.claim("A", 1_700)
    assert hosting.wait(50).ping("B", asking=True)
    assert claimants(hosting.wait(50)) == ""
    hosting.claim("B", 1_200)
    assert claimants(hosting.wait(0)) == "BA"


def test_a_new_host_waits_longer_where_a_link_is_slow():
    hosting = taking_over(unheard="B").slow_down("C")
    hosting.claim("A", 1_700)
    assert claimants(hosting.wait(449)) == ""
    hosting.claim("B", 1_200)
    assert claimants(hosting.wait(0)) == "BA"


def test_a_new_host_does_not_wait_long_for_a_builder_who_is_gone():
    hosting = taking_over(unheard="B")
    hosting.claim("A", 1_700)
    assert (claimants(hosting.wait(249)), claimants(hosting.wait(1))) == ("", "A")


@pytest.mark.parametrize(("pressed_ms", "at_ms"), [(0, 1_850), (900, 1_900), (1_500, 2_000)])
def test_a_claim_from_around_an_outage_is_moved_by_the_time_given_back(pressed_ms, at_ms):
    hosting = taking_over(unheard="A")
    hosting.claim("A", pressed_ms)
    assert hosting.wait(0).table.game.round.finish_ms("A") == at_ms


# Presence


def test_a_seat_is_away_after_five_seconds_of_silence_and_back_with_its_next_ping():
    hosting = racing("AB").wait(3_000)
    hosting.ping("A")
    assert (hosting.wait(1_499).away, hosting.wait(1).away) == ([], ["B"])
    assert hosting.wait(10).ping("B")
    assert hosting.wait(0).away == []


def test_a_request_is_as_good_as_a_ping_for_presence_and_for_timing_a_link():
    hosting = racing().wait(3_000)
    hosting.ask("B", Say("hello"), sent_ms=3_420)
    assert hosting.wait(99).replies == []
    assert (len(hosting.wait(1).replies), hosting.wait(2_000).away) == (1, ["A", "C", "D"])


def test_an_idle_player_is_away_until_they_press_a_key():
    hosting = racing("AB")
    assert hosting.ping("B", idle=True)
    hosting.wait(1_200).ping("B", idle=True)
    assert hosting.wait(0).away == ["B"]
    hosting.ping("B")
    assert hosting.wait(0).away == []


def test_a_seat_that_was_away_stays_so_under_a_new_host_that_has_not_heard_from_it():
    refereed = Refereed("ABC")
    refereed.away("C")
    assert Hosting(refereed.table, unheard="C").wait(2_000).away == ["C"]


def test_a_view_change_that_takes_a_player_away_is_settled_at_once():
    hosting, refereed = racing("AB"), Refereed("AB")
    alone = refereed.table._replace(
        seats=refereed.table.seats[:1],
        game=refereed.game._replace(totals={"A": 0}),
        version=hosting.table.version._replace(epoch=Epoch(9, "host")),
    )
    hosting.host.committed(alone)
    assert hosting.wait(0).table.phase == "over"


# Pings and progress


def test_a_routine_ping_is_answered_and_needs_no_step():
    hosting = racing()
    assert hosting.pong("A") == Pong(
        hosting.table.id, 7, 500, hosting.table.version, None, dict.fromkeys("ABCD", 0)
    )
    assert not hosting.ping("A")


def test_progress_is_published_at_most_ten_times_a_second():
    hosting = racing("AB")
    assert hosting.ping("A", placed=1)
    hosting.wait(0).ping("A", placed=2)
    assert len(hosting.wait(99).out.publications) == 1
    progress = Progress(hosting.table.id, 1, {"A": 2, "B": 0})
    assert hosting.wait(1).out.publications[1:] == [(hosting.table.id, progress)]
    assert not hosting.ping("A", placed=2)
    assert len(hosting.wait(500).out.publications) == 2


def test_a_ping_with_nothing_new_does_not_cancel_anothers_progress():
    hosting = racing("AB")
    hosting.ping("A", placed=1), hosting.ping("B")
    assert len(hosting.wait(0).out.publications) == 1


@pytest.mark.parametrize(("placed", "shown"), [(-1, 0), (99, 24)])
def test_progress_stays_within_a_hand(placed, shown):
    assert racing().pong("A", placed=placed).placed["A"] == shown


def test_progress_from_a_stranger_or_from_a_seat_that_is_behind_is_ignored():
    hosting = racing("AB")
    hosting.ping("Z", placed=3)
    assert hosting.pong("A", placed=3, version=None).placed == {"A": 0, "B": 0}


def test_drafts_go_only_to_those_who_ask():
    hosting = racing("AB")
    draft = {(0, 0): hosting.table.game.round.player("A").hand[0]}
    assert hosting.pong("A", draft=draft).drafts == {}
    assert hosting.pong("B", wants_drafts=True).drafts == {"A": draft, "B": {}}


def test_progress_lasts_for_a_deal_and_no_longer():
    hosting = racing("AB")
    hosting.ping("A", placed=5)
    hosting.commit(hosting.table)
    assert hosting.pong("Z").placed["A"] == 5
    hosting.commit(hosting.table._replace(deals=2))
    pong = hosting.pong("Z", wants_drafts=True)
    assert (pong.placed, pong.drafts) == ({}, {})


def test_a_subscriber_that_has_heard_nothing_is_sent_something():
    hosting = racing("A")
    assert hosting.ping("Z", wants_publication=True)
    assert len(hosting.wait(0).out.publications) == 1
