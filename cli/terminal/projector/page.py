"""The whole party, for a projector: every table, the standings, who sits where and how to join."""

from collections.abc import Callable, Sequence

from pivitnet.clock import now_ms
from pivitnet.play.evening_view import SeatedTogether, TournamentView
from pivitnet.play.watching import CLAIM_SHOWN_MS, LatestClaim, PartyView, WatchedTable
from pivitnet.play.way_in import PageOffer
from pivitnet.text import guests, keys, menus, tournament
from pivitnet.text import rounds as words
from pivitnet.text.evening import entrants_line, plan_of
from pivitnet.text.styled import StyledText, short
from pivitnet.text.tables import claim_line, ranked, title_of, way_in_by_ssh, way_in_by_terminal
from pivitnet.words import Text

from ..draw.canvas import LEAST_WIDTH, Box, Canvas
from ..draw.large_type import draw_large, scale_for
from ..draw.scores import draw_standings
from ..page import Item, KeyHint, Page, Screen, draw_header, draw_keys
from ..widgets.dialogs import Menu
from ..widgets.phones import (
    PANEL_COLUMNS,
    Phones,
    draw_phones_panel,
    draw_wifi_panel,
    phone_items,
    show_phones,
)
from .cards import LARGE_CARD, LEAST_CARD, draw_podium, draw_seating, draw_table

_TURN_MS = 8_000
"""What does not fit is shown a page at a time."""
_NARROW_SIDE, _CODE_ROWS = 26, 27
_WIDE = 120
_FEWEST_LISTED, _MOST_IN_LARGE_TYPE = 12, 5
_CARD_SHAPE = 5
"""A card wastes least with this many columns for each row."""

_Card = WatchedTable | SeatedTogether


class WatchPage(Page):
    def __init__(
        self,
        screen: Screen,
        look: Callable[[], PartyView],
        note: Text = "",
        phones: Callable[[], Phones] = Phones,
        postscript: Text = "",
    ) -> None:
        """At the foot, `note` stands in place of the ways to join, and `postscript` after them."""
        self._postscript = postscript
        self._screen, self._look, self._note, self._phones = screen, look, note, phones
        self._turned, self._began_ms = 0, now_ms()

    def key(self, key: str) -> None:
        if key in ("left", "right"):
            self._turned += -1 if key == "left" else 1
        elif key == "p":
            show_phones(self._screen, self._phones())
        elif key == "enter" or (key == "escape" and self._screen.organiser_items()):
            self._screen.dialog = Menu(self._screen, menus.MENU, self._items)
        elif key in ("escape", "q"):
            self._screen.quit()

    def _items(self) -> list[Item]:
        screen = self._screen
        phones = phone_items(screen, self._phones())
        return [*screen.organiser_items(), *phones, Item(menus.LEAVE, screen.quit)]

    def draw(self, canvas: Canvas) -> None:
        view, shown_ms = self._look(), now_ms() - self._began_ms
        page = self._turned + shown_ms // _TURN_MS
        canvas.refresh_in(1000 - shown_ms % 1000)
        self._draw_header_and_foot(canvas, view)
        offer, event = self._phones().offer(), view.tournament
        main, side = _beside_the_code(canvas, offer)
        _draw_side(canvas, side, view, page)
        if event and event.podium:
            draw_podium(canvas, main, event.podium, shown_ms)
            return
        if not any(watched.table.in_game for watched in view.tables):
            main = draw_wifi_panel(canvas, main, offer)
        if event and event.is_inviting:
            main = _draw_invitation(canvas, main, event)
        cards = view.cards
        if view.is_final_on and len(cards) > 1:
            final, main = main.split_rows(main.height - max(LEAST_CARD[0], main.height // 4))
            _draw_cards(canvas, final, [cards.pop(0)], page)
        _draw_cards(canvas, main, cards, page)
        if view.claim:
            _draw_claim(canvas, view.claim)

    def _draw_header_and_foot(self, canvas: Canvas, view: PartyView) -> None:
        how = way_in_by_terminal(view)
        title = title_of(view)
        is_in_header = canvas.width(how) + canvas.width(title) + 4 <= canvas.box.width
        draw_header(canvas, [title], [("", how if is_in_header else "")])
        offer = self._phones().offer()
        ways_in: list[Text] = [] if is_in_header else [how]
        if offer:
            ways_in += [guests.WIFI_IS(name=offer.wifi.name)] if offer.wifi else []
            ways_in.append(offer.url or guests.NO_NETWORK)
        ways_in += filter(None, [way_in_by_ssh(view), self._postscript])
        message = self._note or " · ".join(map(canvas.say, ways_in))
        self._screen.messages.draw(canvas, StyledText(message, "good"))
        ways_on: list[KeyHint] = [("enter", keys.MENU), ("escape", keys.LEAVE)]
        if self._screen.organiser_items():
            ways_on = [("enter", tournament.ORGANISE_KEY)]
        hints: list[KeyHint] = [("←→", keys.TURN_THE_PAGE), *ways_on, ("?", keys.RULES)]
        hints[1:1] = [("p", keys.PHONES)] if self._phones().is_available else []
        draw_keys(canvas, self._screen, hints)


def _beside_the_code(canvas: Canvas, offer: PageOffer | None) -> tuple[Box, Box]:
    """Draw the page's QR code where it fits. Returns the room for tables, and for standings."""
    body = canvas.body
    main, side = body.split_columns(body.width - PANEL_COLUMNS)
    above, below = side.split_rows(side.height - _CODE_ROWS)
    if body.width >= _WIDE and above.height >= LEAST_CARD[0]:
        return main, side if draw_phones_panel(canvas, below, offer).width else above
    if body.width >= LEAST_WIDTH + PANEL_COLUMNS:
        body = draw_phones_panel(canvas, body, offer)
    return body.split_columns(body.width - (PANEL_COLUMNS if body.width >= _WIDE else _NARROW_SIDE))


def _draw_cards(canvas: Canvas, box: Box, cards: Sequence[_Card], page: int) -> None:
    if not cards:
        canvas.centre(box.top + box.height // 3, box, words.NO_TABLES_YET, "dim")
        return
    most_down, most_across = max(1, box.height // LEAST_CARD[0]), max(1, box.width // LEAST_CARD[1])
    count = min(len(cards), most_down * most_across)
    shapes = [(-(-count // across), across) for across in range(1, most_across + 1)]

    def merit(shape: tuple[int, int]) -> tuple[bool, int]:
        rows, columns = box.height // shape[0], box.width // shape[1]
        is_large = rows >= LARGE_CARD[0] and columns >= LARGE_CARD[1]
        return is_large, min(rows * _CARD_SHAPE, columns)

    down, across = max((shape for shape in shapes if shape[0] <= most_down), key=merit)
    first = page % -(-len(cards) // count) * count
    rows, columns = box.height // down, box.width // across
    for index, card in enumerate(cards[first : first + count]):
        row, column = divmod(index, across)
        place = Box(box.top + row * rows, box.left + column * columns, rows, columns)
        if isinstance(card, WatchedTable):
            draw_table(canvas, place, card, page)
        else:
            draw_seating(canvas, place, card)


def _draw_invitation(canvas: Canvas, box: Box, view: TournamentView) -> Box:
    """Draw the invitation, and return the room that is left below it."""
    plan = plan_of(view.heats, view.length)
    texts = ("title", tournament.HOW_TO_ENTER), ("dim", plan), ("", entrants_line(view))
    lines = [(style, line) for style, text in texts for line in canvas.wrap(text, box.width - 2)]
    title, box = box.split_rows(max(1, box.height // 7))
    draw_large(canvas, title, tournament.TOURNAMENT, "lead")
    for row, (style, line) in enumerate(lines, start=box.top):
        canvas.centre(row, box, line, style)
    return box.split_rows(len(lines))[1]


def _draw_side(canvas: Canvas, box: Box, view: PartyView, page: int) -> None:
    title, standings, note = ranked(view)
    inside = canvas.frame(box, title)
    inside, foot = inside.split_rows(inside.height - len(canvas.wrap(note, inside.width)))
    canvas.paragraph(foot, note, "dim")
    spare_rows = max(0, inside.height - 1 - min(len(standings), _FEWEST_LISTED))
    for place, standing in enumerate(standings[: min(spare_rows // 4, _MOST_IN_LARGE_TYPE)]):
        points = str(standing.points)
        left, right = inside.split_rows(3)[0].inset(0, 1).split_columns(inside.width - 13)
        if standing.points and scale_for(canvas, points, 3, right.width):
            draw_large(
                canvas, left, short(standing.name), "rival" if place else "lead", centred=False
            )
            draw_large(canvas, right, points, "rival" if place else "lead")
            _, inside = inside.split_rows(4)
    rows = max(1, inside.height - 1)
    draw_standings(canvas, inside, standings, page % (-(-len(standings) // rows) or 1) * rows)


def _draw_claim(canvas: Canvas, claim: LatestClaim) -> None:
    """Draw a claim over the top of the screen, for a few seconds."""
    canvas.refresh_in(CLAIM_SHOWN_MS - claim.age_ms + 1)
    name, band = short(claim.name), canvas.box._replace(height=1)
    large = f"{name} +{claim.stick}"
    if canvas.roomy and scale_for(canvas, large, 5, band.width):
        canvas.fill(band := band._replace(height=7), "stick")
        draw_large(canvas, band.inset(1, 0), large, "stick")
    else:
        canvas.fill(band, "stick")
    canvas.centre(band.bottom, band, claim_line(claim), "stick")
