"""The results, as headings and tables. The terminal, the page and the workbook each draw these."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from ..play.results.games import Contestant, PlayedGame
from ..play.results.honours import Feat, Honour
from ..play.results.summary import Placing, PlayedHeat, PlayedTournament, Results
from ..words import Phrase, Text
from . import tournament
from .durations import SECONDS, minutes

HONOURS = Phrase("Honours")
GAMES = Phrase("Games")
TOURNAMENTS = Phrase("Tournaments")
WINNING_GRIDS = Phrase("Winning grids")
FASTEST_WINNING_GRIDS = Phrase("The fastest winning grids")
RANKING = Phrase("Ranking")

NOTHING_PLAYED = Phrase("No results are stored here yet. Try a laptop that was at the party.")
NOTHING_PLAYED_THEN = Phrase("No results are stored here for that time.")
WRITTEN = Phrase("Wrote {file}.")
UNKNOWN_ENDING = Phrase("{file} must end in .html for a page, or .xlsx for a workbook")
SPAN_IS_EMPTY = Phrase("--until comes before --since")

_MONTHS = (
    *(Phrase("January"), Phrase("February"), Phrase("March"), Phrase("April"), Phrase("May")),
    *(Phrase("June"), Phrase("July"), Phrase("August"), Phrase("September"), Phrase("October")),
    *(Phrase("November"), Phrase("December")),
)
_FEATS = {
    Feat.FASTEST_GRID: Phrase("Fastest grid"),
    Feat.CLOSEST_FINISH: Phrase("Closest finish"),
    Feat.BIGGEST_COMEBACK: Phrase("Biggest comeback"),
    Feat.MOST_IMPROVED: Phrase("Most improved"),
    Feat.MOST_GRIDS: Phrase("Most grids finished"),
    Feat.MOST_RIVALS: Phrase("Most rivals met"),
}
_DECIMAL = Phrase("{whole}.{fraction}", context="a decimal number")
_PLAYER = Phrase("Player")
_POINTS = Phrase("Points")
_TABLE = Phrase("Table")
_ROUNDS = Phrase("Rounds")


class Duration(NamedTuple):
    length_ms: int


Cell = Text | int | Duration | datetime
"""A workbook keeps each kind of cell as what it is. `as_text` words one for anything else."""


class Sheet(NamedTuple):
    title: Text
    heads: Sequence[Text]
    rows: Sequence[Sequence[Cell]]


def as_text(cell: Cell) -> Text:
    if isinstance(cell, Duration):
        return minutes(cell.length_ms)
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return str(cell) if isinstance(cell, int) else cell


def local_time(at_ms: int) -> datetime:
    """A machine whose clock was wrong can have stored any time at all."""
    return datetime.fromtimestamp(min(max(at_ms // 1000, 86_400), 2**32))


def date_of(at_ms: int) -> Text:
    return day_of(local_time(at_ms))


def day_of(day: date) -> Text:
    return Phrase("{day} {month} {year}")(day=day.day, month=_MONTHS[day.month - 1], year=day.year)


def title_of(results: Results) -> Text:
    first, last = (date_of(results.evenings[place].began_ms) for place in (0, -1))
    if first == last:
        return Phrase("Pivit, {date}")(date=first)
    return Phrase("Pivit, from {first} to {last}")(first=first, last=last)


def extent_of(results: Results) -> list[Text]:
    people = sum(not record.person.is_bot for record in results.standings)
    evenings = Phrase("{count} evening", "{count} evenings")(count=len(results.evenings))
    return [
        *[evenings] * (len(results.evenings) > 1),
        Phrase("{count} player", "{count} players")(count=people),
        Phrase("{count} game", "{count} games")(count=len(results.games)),
    ]


def name_of(person: Contestant | None) -> Text:
    if person is None:
        return ""
    return tournament.A_BOT(name=person.name) if person.is_bot else person.name


def name_at(game: PlayedGame, person: Contestant | None) -> Text:
    name = name_of(person)
    return Phrase("{name} (head start)")(name=name) if game.had_a_head_start(person) else name


def tournaments_in(results: Results) -> list[tuple[Text, PlayedTournament]]:
    """Each tournament, under a title that tells it from the others."""
    titled: list[tuple[Text, PlayedTournament]] = []
    for evening in results.evenings:
        for number, played in enumerate(evening.tournaments, start=1):
            title: Text = tournament.TOURNAMENT
            if len(evening.tournaments) > 1:
                title = Phrase("Tournament {number}")(number=number)
            if len(results.evenings) > 1:
                title = Phrase("{tournament}, {date}")(
                    tournament=title, date=date_of(evening.began_ms)
                )
            titled.append((title, played))
    return titled


def outcome_of(played: PlayedTournament) -> Text:
    if played.champion:
        return tournament.IS_CHAMPION(name=played.champion.name)
    return tournament.WAS_STOPPED if played.is_over else Phrase("It has not been finished.")


def heats_in(played: PlayedTournament) -> list[tuple[Text, PlayedHeat]]:
    return [
        (Phrase("Final") if heat.is_final else Phrase("Heat {number}")(number=number), heat)
        for number, heat in enumerate(played.heats, start=1)
    ]


def totals_of(game: PlayedGame) -> Text:
    totals = [Phrase("{name} {total}")(name=name_at(game, who), total=n) for who, n in game.totals]
    return Phrase("{totals}")(totals=totals)


def feat_of(honour: Honour) -> tuple[Text, Text, Text]:
    """What it is called, who holds it, and by what."""
    count, holders = honour.figure, Phrase("{names}")(names=honour.names)
    figures = {
        Feat.FASTEST_GRID: _length(count),
        Feat.CLOSEST_FINISH: Phrase("{time} apart")(time=_length(count)),
        Feat.MOST_IMPROVED: Phrase("{time} faster than at first")(time=_length(count)),
        Feat.BIGGEST_COMEBACK: Phrase(
            "won from {count} point behind", "won from {count} points behind"
        )(count=count),
        Feat.MOST_GRIDS: Phrase("{count} grid", "{count} grids")(count=count),
        Feat.MOST_RIVALS: Phrase("{count} rival", "{count} rivals")(count=count),
    }
    return _FEATS[honour.feat], holders, figures[honour.feat]


def standings_sheet(title: Text, records: Sequence[Placing]) -> Sheet:
    """Wins against bots alone, and head starts, each have a column only if there are any."""
    has_bots = any(record.wins_against_bots for record in records)
    has_help = any(record.head_starts for record in records)
    heads = [Phrase("Place"), _PLAYER, GAMES, Phrase("Wins")]
    heads += [Phrase("Of those, against bots")] * has_bots
    heads += [_POINTS, _ROUNDS, *[Phrase("With a head start")] * has_help, Phrase("Best time")]
    rows: list[list[Cell]] = []
    for place, (person, tally, games, over_bots, head_starts) in enumerate(records, start=1):
        best = "" if tally.best_ms is None else Duration(tally.best_ms)
        wins, rounds = (
            (tally.wins, *[over_bots] * has_bots),
            (tally.rounds, *[head_starts] * has_help),
        )
        rows.append([place, name_of(person), games, *wins, tally.points, *rounds, best])
    return Sheet(title, heads, rows)


def honours_sheet(results: Results) -> Sheet:
    heads = Phrase("Honour"), _PLAYER, Phrase("By")
    return Sheet(HONOURS, heads, list(map(feat_of, results.honours)))


def games_sheet(results: Results) -> Sheet:
    rows: list[Sequence[Cell]] = [
        (local_time(game.ended_ms), game.table, len(game.rounds), _winner(game), totals_of(game))
        for game in results.games
    ]
    return Sheet(GAMES, (Phrase("Time"), _TABLE, _ROUNDS, Phrase("Winner"), _POINTS), rows)


def heats_sheet(results: Results) -> Sheet:
    """A row for each player at each table."""
    rows: list[Sequence[Cell]] = [
        (title, name_of(played.champion), name, game.table, place, name_at(game, person), total)
        for title, played in tournaments_in(results)
        for name, heat in heats_in(played)
        for game in heat.games
        for place, (person, total) in enumerate(game.totals, start=1)
    ]
    heads = tournament.TOURNAMENT, Phrase("Champion"), Phrase("Heat"), _TABLE, Phrase("Place")
    return Sheet(TOURNAMENTS, (*heads, _PLAYER, _POINTS), rows)


def _winner(game: PlayedGame) -> Text:
    if game.is_won_against_bots:
        return Phrase("{name}, against bots")(name=name_at(game, game.winner))
    return name_at(game, game.winner)


def _length(length_ms: int) -> Text:
    """Under ten seconds, it is the fractions that tell."""
    if length_ms >= 10_000:
        return minutes(length_ms)
    whole, fraction = divmod(length_ms, 1000)
    return SECONDS(seconds=_DECIMAL(whole=whole, fraction=f"{fraction:03}".rstrip("0") or "0"))
