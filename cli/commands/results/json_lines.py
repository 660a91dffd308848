"""The results for a script. `docs/results.md` describes each line."""

from collections.abc import Iterator

from pivitnet.game.grid import rows_of
from pivitnet.play.results.games import Contestant, PlayedGame
from pivitnet.play.results.honours import Honour
from pivitnet.play.results.summary import Placing, PlayedEvening, PlayedTournament, Results
from pivitnet.text.results import local_time

from ...console.output import standing

Json = dict[str, object]


def lines_of(results: Results) -> Iterator[Json]:
    for evening in results.evenings:
        yield {"type": "evening", "evening": evening.id, **_evening(evening)}
        for played in evening.tournaments:
            yield {"type": "tournament", "evening": evening.id, **_tournament(played)}
        for game in evening.games:
            yield {"type": "game", "evening": evening.id, **_game(game)}
    yield {
        "type": "standings",
        "players": list(map(_record, results.standings)),
        "honours": list(map(_honour, results.honours)),
    }


def _evening(evening: PlayedEvening) -> Json:
    return {
        "date": local_time(evening.began_ms).date().isoformat(),
        "began": _time(evening.began_ms),
        "ended": _time(evening.ended_ms),
        "games": len(evening.games),
    }


def _tournament(played: PlayedTournament) -> Json:
    heats = [
        {"number": number, "final": heat.is_final, "tables": list(map(_game, heat.games))}
        for number, heat in enumerate(played.heats, start=1)
    ]
    return {
        "champion": _name(played.champion),
        "over": played.is_over,
        "heats": heats,
        "players": list(map(_record, played.ranking)),
    }


def _game(game: PlayedGame) -> Json:
    finish = game.winning_grid
    return {
        "game": game.id,
        "table": game.table,
        "ended": _time(game.ended_ms),
        "rounds": len(game.rounds),
        "winner": _name(game.winner),
        "against_bots": game.is_won_against_bots,
        "players": [
            {"name": who.name, "points": total, "head_start": game.had_a_head_start(who)}
            for who, total in game.totals
        ],
        "grid": rows_of(finish.grid) if finish and finish.grid else [],
    }


def _record(record: Placing) -> Json:
    (name, is_bot), tally, games, over_bots, head_starts = record
    more = {"games": games, "wins_against_bots": over_bots, "head_starts": head_starts}
    return standing(name, tally, is_bot) | more


def _honour(honour: Honour) -> Json:
    feat, names, figure = honour
    measure = {"seconds": figure / 1000} if feat.is_a_time else {"count": figure}
    return {"honour": feat, "names": names, **measure}


def _name(person: Contestant | None) -> str | None:
    return person.name if person else None


def _time(at_ms: int) -> str:
    return local_time(at_ms).astimezone().isoformat()
