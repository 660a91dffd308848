"""The value that a new host writes first."""

from pivitnet.core.protocol.messages import Promise
from pivitnet.core.replication.view_change import after_view_change
from pivitnet.core.table.seats import marked_away
from pivitnet.core.table.value import Epoch
from pivitnet.game import game as games
from pivitnet.game.rules import Rules

from .lone import AWAY, LEFT, STAYING, contact, value


def changed(table, lost_ms=0, **memberships):
    """At 9 s on the table's clock. The first who is named has won the election."""
    epoch = Epoch(2, next(iter(memberships)))
    promises = {key: Promise(epoch, table, contact(key), m) for key, m in memberships.items()}
    return after_view_change(table, promises, epoch, lost_ms, 9_000)


def away_since(table):
    return {seat.key: seat.away_ms for seat in table.seats if seat.away}


def test_the_new_view_is_the_winner_and_then_the_others_in_seat_order():
    assert changed(value("abcd"), c=STAYING, d=STAYING, a=STAYING).view == tuple("cad")


def test_a_headless_winner_leads_without_a_seat():
    assert changed(value("ab", headless="a"), a=STAYING, b=STAYING).views == (tuple("ab"),)


def test_those_who_are_silent_or_step_out_keep_their_seats_and_leavers_do_not():
    table = changed(value("abcd"), a=STAYING, b=AWAY, c=LEFT)
    assert (table.view, away_since(table)) == (("a",), {"b": 9_000, "d": 9_000})
    assert table.seat("c") is None


def test_a_seat_that_was_outside_the_view_already_is_not_marked_away():
    assert away_since(changed(value("a", seats="ab"), a=STAYING)) == {}


def test_coming_back_into_the_view_ends_an_absence_but_staying_in_it_does_not():
    table = marked_away(marked_away(value("ab", seats="abc"), "b", 1), "c", 2)
    assert away_since(changed(table, a=STAYING, b=STAYING, c=STAYING)) == {"b": 1}


def test_the_address_of_a_peer_with_neither_seat_nor_vote_is_dropped():
    table = changed(value("ab", seats="abcd"), a=STAYING, b=LEFT, c=LEFT)
    assert list(table.peers) == ["a", "b", "d"]


def test_the_lost_time_moves_the_rounds_start_and_its_deadline():
    game = games.begin("ab", dict.fromkeys("ab", 0), Rules(countdown_ms=3_000), "1", 0)
    table = changed(value("ab", game=game, clock_ms=500), lost_ms=1_200, b=STAYING)
    assert (table.game.round.started_ms, table.game.round.deadline_ms) == (4_200, 4_200)
    assert table.clock_ms == 1_700


def test_a_leaver_is_taken_out_of_the_game_at_the_values_own_time():
    game = games.begin("abc", dict.fromkeys("abc", 0), Rules(countdown_ms=0), "1", 0)
    table = changed(value("abc", game=game, clock_ms=500), a=STAYING, b=STAYING, c=LEFT)
    assert (list(table.game.totals), table.game.round.moves[-1].at_ms) == (["a", "b"], 500)
