"""A tournament's choices, and its estimate."""

from itertools import product

from pivitnet.game.rules import HEAT_RULES, Rules
from pivitnet.play.setting_up import CHOICES, length_of, schedule_for


def test_a_tournament_takes_what_its_table_has_changed_but_not_its_number_of_players():
    assert schedule_for(None).rules == schedule_for(Rules()).rules == HEAT_RULES
    table = Rules(players=2, young=True, target=6)
    assert schedule_for(table).rules == HEAT_RULES._replace(young=True, target=6)


def test_more_heats_never_take_less_and_no_estimate_is_over_its_own_limit():
    for rounds, limit_ms in product(CHOICES["rounds"], CHOICES["round_limit_ms"]):
        rules = HEAT_RULES._replace(round_limit_ms=limit_ms)
        lengths = [length_of(rules, heats, rounds) for heats in CHOICES["heats"]]
        assert lengths == sorted(lengths)
        assert all(about <= most for about, most in lengths)
    assert length_of(Rules(), 3, 4).most_minutes is None
