"""`pivit results`: an evening or a season, printed or written to a file."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pivitnet.play.results.summary import Results
from pivitnet.storage.database import Database, home
from pivitnet.storage.evenings import evening_results, season_results
from pivitnet.text import results as words
from pivitnet.text import tournament
from pivitnet.text.columns import aligned
from pivitnet.words import UsageError

from ...console import files
from ...console.output import BAD_USAGE, NEGATIVE, SUCCESS, emit, own_language, say, warn
from .json_lines import lines_of

_ENDINGS = ".html", ".htm", ".xlsx"


def run(options: Namespace) -> int:
    target = None if options.file is None else files.to_write(options.file)
    if target and target.suffix.lower() not in _ENDINGS:
        raise UsageError(words.UNKNOWN_ENDING(file=options.file))
    span = options.since, options.until
    if None not in span and options.until <= options.since:
        raise UsageError(words.SPAN_IS_EMPTY)
    with closing(Database(home(), warn, create=False)) as database:
        is_season = span != (None, None)
        found = season_results(database, *span) if is_season else evening_results(database)
        results = next((results for results in found if results.evenings), None)
    if database.is_unreadable:
        return BAD_USAGE
    if results is None:
        warn(words.NOTHING_PLAYED_THEN if is_season else words.NOTHING_PLAYED)
        return NEGATIVE
    if target:
        files.write(target, _contents(results, target))
    if options.json:
        for line in lines_of(results):
            emit(line)
    else:
        print(say(words.WRITTEN(file=str(target))) if target else "\n".join(_printed(results)))
    return SUCCESS


def _contents(results: Results, target: Path) -> bytes:
    """Each writer is slow to import."""
    if target.suffix.lower() == ".xlsx":
        from .workbook import workbook

        return workbook(results, own_language())
    from pivitnet.web.results import results_page

    return results_page(results, own_language()).encode()


def _printed(results: Results) -> Iterator[str]:
    yield say(words.title_of(results))
    yield ", ".join(map(say, words.extent_of(results)))
    yield from _sheet(words.standings_sheet(tournament.STANDINGS, results.standings))
    if results.honours:
        yield from _sheet(words.honours_sheet(results)._replace(heads=()))
    for title, played in words.tournaments_in(results):
        yield f"\n{say(title)}: {say(words.outcome_of(played))}"
        yield from aligned(
            [
                [say(name), game.table, say(words.totals_of(game))]
                for name, heat in words.heats_in(played)
                for game in heat.games
            ]
        )


def _sheet(sheet: words.Sheet) -> Iterator[str]:
    rows = filter(None, (sheet.heads, *sheet.rows))
    yield f"\n{say(sheet.title)}"
    yield from aligned([[say(words.as_text(cell)) for cell in row] for row in rows])
