"""What a seat shows and tells when a move waits, comes too late, or is undone by the table."""

import pytest

from pivitnet.core.protocol.outbox import Shown
from pivitnet.play.events import described
from pivitnet.play.feedback import Alert, Cue, Refusal
from pivitnet.play.offers import rule_option
from pivitnet.play.seat.view import Stage
from pivitnet.text.status import notes_for

from ...support.seats import lay_a_solution, lay_one_long_row, racing, seated
from .test_model import at_stage, news


def notes(seat):
    return list(map(str, notes_for(seat.view)))


def test_a_trade_shows_as_pending_and_until_its_answer_there_is_no_other_trade_and_no_claim():
    world, _, ben = racing("ana ben")
    lay_a_solution(ben.builder)
    first, *_, last = ben.view.race.builder.hand
    ben.builder.trade(first), ben.builder.trade(last), ben.model.race.claim()
    assert (ben.view.race.builder.given, ben.view.race.builder.awaits_claim) == (first, False)
    assert (ben.told[-2:], ben.view.race.claim_sent) == ([Cue.TRADE_IS_PENDING] * 2, False)
    world.run(1_000)
    assert (ben.view.race.builder.given, ben.view.race.builder.tokens) == (None, 1)


def claim_taken_back_while_the_host_is_lost(names, lay):
    """ana hosts, and freezes for a moment. ben claims, takes that back and lifts a tile off."""
    world, ana, ben, *_ = racing(names)
    lay(ben.builder)
    claimed = ben.view.race.builder.grid
    ana.process.freeze()
    ben.model.race.claim(even_if_faulty=True)
    assert not ben.view.race.can_take_claim_back
    ben.until(lambda view: view.race.can_take_claim_back)
    ben.model.race.take_claim_back(), ben.builder.undo()
    assert (ben.view.race.claim_sent, len(ben.view.race.builder.in_hand)) == (False, 1)
    ana.process.wake()
    world.run(5_000)
    return ben, claimed


def test_a_claim_that_waits_on_a_lost_host_can_be_taken_back():
    ben, _ = claim_taken_back_while_the_host_is_lost("ana ben cho", lay_one_long_row)
    race = ben.view.race
    assert (race.stick, race.builder.frozen, len(race.builder.in_hand)) == (None, False, 1)
    assert not any(isinstance(told, Refusal) for told in ben.told)


def test_a_claim_that_ends_the_race_stands_though_it_was_taken_back():
    ben, claimed = claim_taken_back_while_the_host_is_lost("ana ben", lay_a_solution)
    assert (ben.view.race.stick, ben.view.race.builder.grid) == (4, claimed)
    assert Cue.CLAIM_STANDS in ben.told


def test_a_claim_that_arrives_after_the_score_is_told_until_the_next_round():
    world, *seats = racing("ana ben cho")
    for seat in seats:
        lay_a_solution(seat.builder)
    for seat in seats:
        seat.model.race.claim()
    world.run(1_000)
    (late,) = [seat for seat in seats if not seat.view.you.in_round.stick]
    assert Alert.CLAIM_TOO_LATE in late.told
    assert notes(late) == ["Your claim arrived after the round was scored, so it took no stick."]
    assert [seat for seat in seats if notes(seat)] == [late]
    for seat in seats:
        seat.model.do("ready")
    late.until(at_stage(Stage.RACE))
    assert notes(late) == []


def test_whoever_loses_a_stick_at_the_check_is_told_why_until_they_win_another():
    _, ana, ben, cho = racing("ana ben cho")
    lay_one_long_row(ana.builder), lay_a_solution(ben.builder)
    fault = ana.model.race.claim()
    ana.model.race.claim(even_if_faulty=True), ben.model.race.claim()
    for seat in ana, cho:
        seat.until(lambda view: view.table.phase == "last_minute")
    assert notes(ana) == [f"You lost your stick at the check. {fault}"]
    assert [Alert.LOST_YOUR_STICK in seat.told for seat in (ana, cho)] == [True, False]
    assert notes(cho) == []
    while ana.view.race.builder.grid:
        ana.builder.undo()
    lay_a_solution(ana.builder), ana.model.race.claim()
    ana.until(at_stage(Stage.SCORE))
    assert notes(ana) == []


def test_all_are_told_who_changed_which_rule_and_whoever_was_ready_that_they_no_longer_are():
    world, ana, ben, cho = seated("ana ben cho")
    ben.model.do("ready")
    ana.until(lambda view: view.table.players[1].ready)
    ana.model.do("set_rules", rule_option("young", False)), world.run(500)
    assert ben.view.you.ready

    ana.model.do("set_rules", rule_option("last_minute_ms", 30_000)), world.run(500)
    for seat in ana, cho:
        assert described(news(seat)[-1]) == (
            "rules",
            {"name": "ana", "changed": {"last-minute": 30}},
        )
        assert (notes(seat), Alert.NO_LONGER_READY in seat.told) == ([], False)
    assert Alert.NO_LONGER_READY in ben.told
    assert notes(ben) == [
        "ana has changed the rules (Last minute: 30 s), so you are no longer ready."
    ]
    ben.model.do("ready")
    ben.until(lambda view: view.you.ready)
    assert notes(ben) == []


@pytest.mark.parametrize("scene", [seated, racing])
def test_players_see_that_they_are_watched_live_for_as_long_as_they_are(scene):
    world, _, ben = scene("ana ben")
    for is_watched in True, False:
        ben.model.on_event(
            Shown(ben.process.table._replace(is_watched_live=is_watched)), world.now_ms
        )
        assert notes(ben) == ["Watched live: your grid is on show."] * is_watched
