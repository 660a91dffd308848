"""`pivit stats`: standings, wins and best times from the stored games."""

import csv
import io
import sys
from argparse import Namespace
from contextlib import closing

from pivitnet.core.evening.results import key_for
from pivitnet.core.evening.standings import Standings
from pivitnet.core.protocol.entries import Score
from pivitnet.storage.archive import Archive, Totals
from pivitnet.storage.database import Database, home
from pivitnet.storage.evenings import evening_results, season_results
from pivitnet.text import tournament
from pivitnet.text.columns import aligned
from pivitnet.text.commands import reports
from pivitnet.text.durations import minutes

from ..console.output import BAD_USAGE, SUCCESS, emit, say, standing, warn

_CSV_COLUMNS = "name", "wins", "points", "rounds", "best_seconds"
_FORMULA_MARKS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def run(options: Namespace) -> int:
    with closing(Database(home(), warn, create=False)) as database:
        standings, missed_rounds = _totals(database, options.party, options.since)
    if database.is_unreadable:
        return BAD_USAGE
    if options.json:
        for line in standings:
            emit(standing(*line[1:]))
    elif options.csv:
        _print_csv(standings)
    elif standings:
        heads = list(map(say, reports.STANDINGS_COLUMNS))
        print("\n".join(aligned([heads, *map(_row, standings)])))
        if missed_rounds:
            print(say(reports.ROUNDS_FILLED_IN(count=missed_rounds)))
    elif options.since is not None:
        print(say(reports.NO_GAMES_SINCE))
    else:
        print(say(reports.NO_GAMES_THIS_EVENING if options.party else reports.NO_GAMES))
    return SUCCESS


def _totals(database: Database, of_the_party: bool, since_s: float | None) -> Totals:
    if not of_the_party:
        return Archive(database).totals(since_s or 0)
    found = (
        evening_results(database) if since_s is None else season_results(database, since_s, None)
    )
    records = next((results.standings for results in found), ())
    return Totals(tuple([Score(key_for(p.name), p.name, t, p.is_bot) for p, t, *_ in records]), 0)


def _row(line: Score) -> tuple[str, ...]:
    _, name, tally, is_bot = line
    best = "-" if tally.best_ms is None else minutes(tally.best_ms)
    shown = say(tournament.A_BOT(name=name)) if is_bot else name
    return shown, str(tally.wins), str(tally.points), str(tally.rounds), best


def _print_csv(standings: Standings) -> None:
    """Print UTF-8 CSV, with text quoted so that no locale's separator can split a name."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    print(",".join(_CSV_COLUMNS), end="\r\n")
    writer = csv.DictWriter(
        sys.stdout, _CSV_COLUMNS, quoting=csv.QUOTE_NONNUMERIC, extrasaction="ignore"
    )
    for line in standings:
        # A spreadsheet would run a name such as =1+1. After an apostrophe it is text.
        name = "'" * line.name.startswith(_FORMULA_MARKS) + line.name
        writer.writerow(standing(name, line.tally, line.is_bot))
