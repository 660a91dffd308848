import pytest

from pivitnet.core.roles.bot import PACE_MS
from pivitnet.core.table.actions import AddBot, GiveUp, Ready, RemoveBot
from pivitnet.core.table.value import Skill

from ..scenes import RULES, answer, host_of, lobby, seats_of


def with_bots(names, *skills, rules=RULES):
    world, *people = lobby(names, rules=rules)
    for skill in skills:
        assert answer(people[0], people[0].ask(AddBot(skill))).error is None
    return world, *people


@pytest.mark.parametrize("skill", [Skill.EASY, Skill.NORMAL, Skill.HARD])
def test_a_bot_takes_about_its_pace_and_shows_steady_progress(skill):
    world, ana = with_bots("ana", skill)
    ana.ask(Ready())
    progress = set()
    world.until(
        lambda: (
            progress.update(ana.machine.session.progress.placed.values())
            or ana.table.phase == "last_minute"
        ),
        600_000,
        500,
    )
    assert 0.75 <= ana.table.game.round.finish_ms(f"{skill}-bot") / PACE_MS[skill] <= 1.26
    assert len(progress) > 12


def test_bots_trade_or_give_up_and_never_claim_wrongly():
    world, ana = with_bots(
        "ana", *[Skill.INSTANT] * 3, rules=RULES._replace(solvable=False, target=999)
    )
    moves = []
    for _ in range(8):
        answer(ana, ana.ask(Ready()))
        world.until(lambda: ana.table.phase != "lobby" and not ana.machine.seat.ready)
        ana.ask(GiveUp())
        world.until(lambda: ana.table.phase == "scored")
        moves += [event.move for event in ana.table.game.round.moves]
    assert set(moves) == {"trade", "claim", "give_up"}


def test_a_lobbys_bots_are_played_by_whoever_hosts():
    world, ana, ben = with_bots("ana ben", Skill.HARD)
    ana.ask(Ready()), ben.ask(Ready())
    world.run(20_000)
    ana.kill()
    world.until(lambda: ben.table.game.round.sticks == {"hard-bot": 4}, 200_000, 500)
    assert host_of(ben) == "ben"


def test_a_bot_can_be_removed_but_a_person_cannot():
    _, ana, _ = with_bots("ana ben", Skill.EASY)
    assert answer(ana, ana.ask(RemoveBot("ben"))).error == "not_now"
    assert answer(ana, ana.ask(RemoveBot("easy-bot"))).error is None
    assert seats_of(ana) == ["ana", "ben"]
