"""The results as one HTML file, which has no script and fetches nothing.

It is built as a tree, so a player's text can only ever be text.
"""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from ..core.evening.evening import Evening
from ..core.evening.keeping import Dated
from ..game.grid import bounds
from ..game.tiles import COLOURS, WILD, Tile
from ..play.results.games import Finish, PlayedGame
from ..play.results.summary import PlayedTournament, Results, results_of
from ..text import results as words
from ..text import tournament
from ..text.durations import minutes
from ..text.page import tile_name
from ..words import Language, Text
from .designs import DESIGNS, SPOTS

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"

_STYLES = Path(__file__).with_name("static") / "styles"
_MOST_GRIDS = 24
_TILE_SIZE = 100
_FEWEST_ACROSS = 8


def results_page(results: Results, language: Language) -> str:
    return "<!doctype html>\n" + tostring(_Page(results, language).root(), "unicode", method="html")


class Reports:
    """The file for each language, made off the loop, and again only when there is a new result."""

    def __init__(self) -> None:
        self._made: dict[str, tuple[object, asyncio.Task[str]]] = {}

    async def page_of(self, evening: Evening, language: Language) -> str:
        """It is empty if nothing has been played."""

        def make(entries: Mapping[str, Sequence[Dated]]) -> str:
            results = results_of(entries)
            return results_page(results, language) if results.evenings else ""

        known, edition = self._made.get(language.code), (evening.id, evening.changes)
        if known is None or known[0] != edition:
            making = asyncio.create_task(asyncio.to_thread(make, {evening.id: evening.dated()}))
            known = self._made[language.code] = edition, making
        return await asyncio.shield(known[1])


def _tag(name: str, /, *children: Element | str, **attributes: object) -> Element:
    """Text comes first or not at all. An attribute's name may end in `_`, as `class_` must."""
    named = {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(name, named)
    element.text = "".join(child for child in children if isinstance(child, str))
    element.extend(child for child in children if isinstance(child, Element))
    return element


class _Page:
    def __init__(self, results: Results, language: Language) -> None:
        self._results, self._language, self._say = results, language, language.say
        self._tiles: set[Tile] = set()

    def root(self) -> Element:
        results, say = self._results, self._say
        title = say(words.title_of(results))
        extent = " · ".join(map(say, words.extent_of(results)))
        styles = "".join(
            (_STYLES / name).read_text("utf-8") for name in ("tiles.css", "results.css")
        )
        head = _tag(
            "head",
            _tag("meta", charset="utf-8"),
            _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            _tag("meta", http_equiv="content-security-policy", content=_POLICY),
            _tag("title", title),
            _tag("style", styles),
        )
        header = _tag("header", _logo(), _tag("h1", title), _tag("p", extent))
        body = _tag("body", header, *self._sections())
        body.append(_tag("svg", _tag("defs", *map(_face, sorted(self._tiles))), class_="faces"))
        return _tag("html", head, body, lang=self._language.code.replace("_", "-"))

    def _sections(self) -> Iterator[Element]:
        """A season's tournaments, but for the latest, are folded away."""
        results = self._results
        tournaments = words.tournaments_in(results)
        for title, played in tournaments[-1:]:
            yield self._section(title, *self._tournament(played))
        if results.honours:
            yield self._section(words.HONOURS, _tag("div", *self._honours(), class_="cards"))
        standings = words.standings_sheet(tournament.STANDINGS, results.standings)
        yield self._section(standings.title, self._table(standings))
        if won := [(game, finish) for game in results.games if (finish := game.winning_grid)]:
            won.sort(key=lambda pair: (pair[1].had_a_head_start, pair[1].time_ms))
            title = words.FASTEST_WINNING_GRIDS if won[_MOST_GRIDS:] else words.WINNING_GRIDS
            figures = (self._figure(*pair) for pair in won[:_MOST_GRIDS])
            yield self._section(title, _tag("div", *figures, class_="cards"))
        for title, played in reversed(tournaments[:-1]):
            summary = f"{self._say(title)}: {self._say(words.outcome_of(played))}"
            yield _tag("details", _tag("summary", summary), *self._tournament(played))
        games = words.games_sheet(results)
        yield _tag("details", _tag("summary", self._say(games.title)), self._table(games))

    def _section(self, title: Text, *parts: Element) -> Element:
        return _tag("section", _tag("h2", self._say(title)), *parts)

    def _tournament(self, played: PlayedTournament) -> Iterator[Element]:
        top = _tag("div", _tag("h3", self._say(words.outcome_of(played))), class_="champion")
        if played.champion:
            steps = (
                _tag(
                    "li", _tag("bdi", each.person.name), _tag("b", str(place), class_=f"colour-{c}")
                )
                for place, each, c in zip((1, 2, 3), played.ranking, "ybo", strict=False)
            )
            top.append(_tag("ol", *steps, class_="podium"))
        yield top
        for title, heat in reversed(words.heats_in(played)):
            cards = list(map(self._game, heat.games))
            if heat.is_final:
                cards += (self._figure(g, f) for g in heat.games if (f := g.winning_grid))
            if cards:
                yield _tag("h3", self._say(title))
                yield _tag("div", *cards, class_="cards")
        yield _tag("h3", self._say(words.RANKING))
        yield self._table(words.standings_sheet(words.RANKING, played.ranking))

    def _game(self, game: PlayedGame) -> Element:
        lines = (
            _tag(
                "li",
                _tag("bdi", self._say(words.name_at(game, person))),
                _tag("span", str(total)),
                class_="won" * (person == game.winner),
            )
            for person, total in game.totals
        )
        title = _tag("h4", self._say(tournament.SIT_AT(table=game.table)))
        return _tag("div", title, _tag("ol", *lines, class_="totals"), class_="card")

    def _honours(self) -> Iterator[Element]:
        for honour in self._results.honours:
            feat, holders, figure = map(self._say, words.feat_of(honour))
            parts = _tag("h4", feat), _tag("bdi", holders, class_="holder"), _tag("p", figure)
            yield _tag("div", *parts, class_="card")

    def _table(self, sheet: words.Sheet) -> Element:
        def kind(column: int) -> str:
            cells = (row[column] for row in sheet.rows)
            is_figure = any(isinstance(c, int | words.Duration | datetime) for c in cells)
            return "figure" if is_figure else "words"

        def row(tag: str, cells: Sequence[words.Cell]) -> Element:
            said = (self._say(words.as_text(cell)) for cell in cells)
            return _tag("tr", *(_tag(tag, t, class_=k) for t, k in zip(said, kinds, strict=True)))

        kinds = list(map(kind, range(len(sheet.heads))))
        body = _tag("tbody", *(row("td", cells) for cells in sheet.rows))
        table = _tag("table", _tag("thead", row("th", sheet.heads)), body)
        return _tag("div", table, class_="card wide")

    def _figure(self, game: PlayedGame, finish: Finish) -> Element:
        grid = finish.grid or {}
        self._tiles.update(grid.values())
        (top, left), (bottom, right) = bounds(grid)
        rows, columns = bottom - top + 1, right - left + 1
        side = max(rows, columns, _FEWEST_ACROSS)
        corner = left - (side - columns) / 2, top - (side - rows) / 2
        tiles = (
            _tag(
                "use",
                _tag("title", self._say(tile_name(tile))),
                href=f"#{_id_of(tile)}",
                x=column * _TILE_SIZE,
                y=row * _TILE_SIZE,
            )
            for (row, column), tile in grid.items()
        )
        box = " ".join(f"{number * _TILE_SIZE:g}" for number in (*corner, side, side))
        about = " · ".join(filter(None, (minutes(finish.time_ms), game.table)))
        name = _tag("bdi", self._say(words.name_at(game, finish.by)), class_="holder")
        caption = _tag("figcaption", name, _tag("p", about))
        return _tag("figure", caption, _tag("svg", *tiles, viewBox=box), class_="card")


def _id_of(tile: Tile) -> str:
    return "wild" if tile == WILD else tile


def _face(tile: Tile) -> Element:
    """A tile as `static/tiles.js` draws it."""
    if tile == WILD:
        spots = zip(SPOTS, COLOURS, strict=True)
        paths = (_tag("path", d=spot, class_=f"spot colour-{colour}") for spot, colour in spots)
        return _blank("wild", _tag("g", *paths, transform="translate(50 46)"), id="wild")
    design = _tag("path", d=DESIGNS[tile[1]], class_="design")
    marks = _tag("g", design, transform="translate(53 39) scale(.92)")
    return _blank(tile[0], marks, _tag("text", tile, x=11, y=83, class_="code"), id=tile)


def _logo() -> Element:
    tiles = (
        _tag(
            "svg",
            _blank(c, _tag("text", letter, x=50, y=67, class_="letter")),
            viewBox="0 0 100 100",
        )
        for letter, c in zip("PIVIT", COLOURS, strict=False)
    )
    return _tag("div", *tiles, class_="logo", aria_hidden="true")


def _blank(colour: str, *marks: Element, **attributes: str) -> Element:
    side = _tag("rect", x=2, y=6, width=96, height=93, rx=17, class_="side")
    top = _tag("rect", x=2, y=1, width=96, height=90, rx=17, class_="top")
    return _tag("g", side, top, *marks, class_=f"tile colour-{colour}", **attributes)
