"""The results as a workbook. Each cell has its type, so no locale can misread one."""

from datetime import datetime
from io import BytesIO

from xlsxwriter import Workbook

from pivitnet.play.results.summary import Results
from pivitnet.text import results as words
from pivitnet.text import tournament
from pivitnet.words import Language

_DAY_MS = 24 * 3600 * 1000
_LOCAL_DATE_AND_TIME = 22
"""This built-in format is shown in the way of its reader's locale."""


def workbook(results: Results, language: Language) -> bytes:
    sheets = (
        words.standings_sheet(tournament.STANDINGS, results.standings),
        words.honours_sheet(results),
        words.heats_sheet(results),
        words.games_sheet(results),
    )
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": language.say(words.title_of(results))})
        for sheet in sheets:
            if sheet.rows:
                _add(book, sheet, language)
    return file.getvalue()


def _add(book: Workbook, sheet: words.Sheet, language: Language) -> None:
    page = book.add_worksheet(language.say(sheet.title))
    bold, duration = book.add_format({"bold": True}), book.add_format({"num_format": "[m]:ss"})
    moment = book.add_format({"num_format": _LOCAL_DATE_AND_TIME})
    for row, cells in enumerate((sheet.heads, *sheet.rows)):
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                page.write_number(row, column, cell)
            elif isinstance(cell, words.Duration):
                page.write_number(row, column, cell.length_ms / _DAY_MS, duration)
            elif isinstance(cell, datetime):
                page.write_datetime(row, column, cell, moment)
            elif cell:  # Plain `write` would make a formula of `=1+1`.
                page.write_string(row, column, language.say(cell), None if row else bold)
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(sheet.rows), len(sheet.heads) - 1)
    page.autofit()
    if isinstance(sheet.rows[0][0], datetime):  # `autofit` leaves room for a date alone.
        page.set_column(0, 0, 18)
