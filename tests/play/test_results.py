"""What the results say of an evening and of a season."""

from pivitnet.core.evening.tournament import names_of, ranking
from pivitnet.core.protocol.entries import Holder, Named
from pivitnet.game.check import faults
from pivitnet.game.rules import Rules
from pivitnet.play.results.summary import results_of

from ..core.evening.test_tournament import evening, expect, finish, gathered
from ..support.seasons import entry, game


def standings_in(**evenings):
    lines = results_of(evenings).standings
    return [(each.person.name, each.games, each.tally.wins, each.tally.points) for each in lines]


def honours_in(*games):
    results = results_of({"tonight": [entry for game in games for entry in game]})
    return {feat: (" ".join(names), figure) for feat, names, figure in results.honours}


def guest(key, name):
    return entry(Holder(0, key, name, key, key, 1, "somewhere"))


def test_the_standings_count_games_and_an_unfinished_one_has_no_winner():
    tonight = [*game({"ana": 6, "ben": 4}, winner="ana"), *game({"ben": 6, "cho": 2})]
    assert standings_in(tonight=tonight) == [("ana", 1, 1, 6), ("ben", 2, 0, 10), ("cho", 1, 0, 2)]
    winners = [played.winner for played in results_of({"tonight": tonight}).games]
    assert [winner and winner.name for winner in winners] == ["ana", None]


def test_a_win_is_against_bots_only_if_no_other_person_played():
    tonight = [
        *game({"ana": 6, "bot1": 4}, winner="ana"),
        *game({"ana": 6, "bot2": 4, "ben": 2}, winner="ana"),
        *game({"ana": 2, "bot3": 6}, winner="bot3"),
    ]
    results = results_of({"tonight": tonight})
    assert [played.is_won_against_bots for played in results.games] == [True, False, False]
    assert (results.standings[0].tally.wins, results.standings[0].wins_against_bots) == (2, 1)


def test_wins_over_people_rank_before_any_number_against_bots():
    tonight = [
        *game({"ana": 6, "bot1": 4}, winner="ana"),
        *game({"ana": 6, "bot2": 4}, winner="ana"),
        *game({"ben": 6, "cho": 4}, winner="ben"),
    ]
    assert [name for name, *_ in standings_in(tonight=tonight)][:2] == ["ben", "ana"]


def test_each_honour_goes_to_whoever_earned_it():
    assert honours_in(
        game(
            {"ana": (6, 50), "ben": (4, 200), "cho": 1},
            {"cho": (6, 100), "ben": (4, 100.25), "ana": 0},
            {"cho": (6, 90), "ben": (4, 120), "ana": 0},
            winner="cho",
        ),
        game({"ana": 2, "dev": 2}),
    ) == {
        "fastest_grid": ("ana", 50_000),
        "closest_finish": ("cho ben", 250),
        "biggest_comeback": ("cho", 5),
        "most_improved": ("ben", 99_750),
        "most_grids": ("ben", 3),
        "most_rivals": ("ana", 3),
    }


def test_no_honour_goes_to_a_bot_or_to_everyone():
    played = game({"bot1": (6, 1), "ana": (4, 1.5), "ben": (2, 70)}, winner="bot1")
    assert honours_in(played) == {"fastest_grid": ("ana", 1_500)}


def test_in_a_season_a_laptop_is_known_by_its_key_and_a_phone_by_its_name():
    first = [guest("eva1", "eva"), *game({"ana1": 6, "eva1": 4, "sam1": 2}, winner="ana1")]
    second = [
        guest("eva2", "eva"),
        entry(Named(1, "ana1", "Anita")),
        *game({"ana1": 1, "eva2": 6, "sam2": 2}, winner="eva2", at="2027-01-15 20:00"),
    ]
    assert standings_in(first=first, second=second) == [
        ("eva", 2, 1, 10),
        ("Anita", 2, 1, 7),
        ("sam", 1, 0, 2),
        ("sam-2", 1, 0, 2),
    ]


def test_a_guest_is_not_taken_for_a_namesake_who_is_there_too():
    second = [guest("eva2", "eva"), *game({"eva1": 6, "eva2": 4})]
    lines = standings_in(first=game({"eva1": 6, "ben": 1}), second=second)
    assert [(games, points) for _, games, _, points in lines] == [(2, 12), (1, 4), (1, 1)]


def test_each_tournament_has_its_heats_final_champion_and_correct_grids():
    party, _ = gathered(5)
    first = finish(party)
    first_ranking = [line.name for line in ranking(evening(party), first)]
    champion = names_of(evening(party))[first.champion]
    party.plays = False
    party.add_organiser(starts_at=5)
    expect(party, lambda: party.tournament.turn == 2)
    finish(party)
    (tonight,) = results_of({"tonight": evening(party).dated()}).evenings
    played, again = tonight.tournaments
    assert [(heat.is_final, len(heat.games)) for heat in played.heats] == [
        (False, 2),
        (False, 2),
        (True, 1),
    ]
    (final,) = played.heats[-1].games
    assert played.champion.name == final.winner.name == champion
    assert [line.person.name for line in played.ranking] == first_ranking
    assert again.champion
    assert (len(grid := final.winning_grid.grid), faults(grid, Rules().young)) == (24, [])
