"""The lobby: who is here, the table's rules, and how others can join."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pivitnet.clock import now_ms
from pivitnet.game.rules import Rules
from pivitnet.play.offers import RULE_CHOICES
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import ListedTable, SeatView
from pivitnet.play.table_view import TableView
from pivitnet.text import guests, keys, menus, practice
from pivitnet.text import lobby as words
from pivitnet.text.choices import Group
from pivitnet.text.status import lobby_status
from pivitnet.text.styled import StyledText, short
from pivitnet.text.tables import readiness_of, roles_of, table_line
from pivitnet.words import Text, Why

from ..draw.canvas import LEAST_WIDTH, Box, Canvas, Span
from ..draw.panels import draw_chat, name_columns, name_span
from ..page import Item, Screen, draw_header, draw_keys
from ..widgets.dialogs import MENU_KEYS, Choices
from ..widgets.phones import PANEL_COLUMNS, Phones, draw_phones_panel, draw_wifi_panel
from .menu import OwnItems, in_columns
from .stage import StagePage

_WIDEST = 110
_SEAT_ROWS = 6
_TIME_TO_ARRIVE_MS = 60_000
"""Someone who has been alone for this long is told how to look for a firewall."""
_FEWEST_CHAT_ROWS = 3
_NARROWEST_PARTY = 35
"""The longest `pivit join ADDRESS` fits in this many columns."""


class Surroundings(NamedTuple):
    """What the lobby says of this machine and its network, which no table knows."""

    has_password: bool = False
    is_confined: bool = False
    """Whether one interface was chosen, so that an address on loopback is no sign of trouble."""
    hears_another_party: bool = False
    closed_port: int | None = None
    """This machine's port, if others have said that they cannot dial it."""
    phones: Phones = Phones()


class LobbyPage(StagePage):
    """The page between games. Its menu is part of the page, and starts on Ready."""

    def __init__(
        self, screen: Screen, seat: SeatModel, surroundings: Callable[[], Surroundings]
    ) -> None:
        super().__init__(screen, seat, lambda: surroundings().phones)
        self._surroundings = surroundings
        self._choices = Choices(self._menu.items, self._pick)
        self._table_name, self._began_ms = "", now_ms()

    def _pick(self, item: Item) -> None:
        """After a dialog the selection is back on Ready, as the foot says that Enter is."""
        item.act()
        if self._screen.dialog:
            self._choices.selected = 0

    def key(self, key: str) -> None:
        if key == "escape":
            self._choices.selected = 0
        elif key == "t":
            self._menu.pick("tables")
        else:
            self._choices.key(key)

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        table = view.table
        if table.name != self._table_name:
            self._table_name, self._choices.selected = table.name, 0
        draw_header(canvas, [words.HEADER], context=[short(table.name)])
        body = canvas.body
        if not self._screen.preferences.has_played:
            offer, body = body.split_rows(1)
            canvas.centre(offer.top, offer, practice.OFFER_IN_THE_LOBBY, "good")
            canvas.on_button(offer, partial(self._screen.press, "l"))
        phones = self._surroundings().phones
        if body.width >= LEAST_WIDTH + PANEL_COLUMNS:
            offered = phones.offer()
            panels = 2 if offered and offered.wifi and offered.wifi.password else 1
            body = body.centred(30, _WIDEST + panels * PANEL_COLUMNS)
            body = draw_wifi_panel(canvas, draw_phones_panel(canvas, body, offered), offered)
        body = body.centred(30, _WIDEST)
        left, right = body.split_columns(min(body.width // 2, body.width - _NARROWEST_PARTY))
        seats, left = left.split_rows(_SEAT_ROWS)
        title = words.TABLE(table=short(table.name))
        _draw_seats(canvas, canvas.frame(seats, title).inset(0, 1), table)
        choices, left = _take_rows(left, len(self._choices.items()) + 2)
        self._choices.draw(canvas, canvas.frame(choices), has_focus=not self._screen.dialog)
        has_chat_on_the_left = left.height >= _FEWEST_CHAT_ROWS
        right = self._draw_rules_and_party(canvas, right, view, has_chat_on_the_left)
        if (chat := left if has_chat_on_the_left else right).height:
            draw_chat(canvas, canvas.frame(chat, menus.CHAT).inset(0, 1), table)
        own_keys = [("t", keys.TABLES)] * view.can("move") + [
            ("/", keys.CHAT),
            ("?", keys.HOW_TO_PLAY),
        ]
        own_keys[:0] = [("p", keys.PHONES)] if phones.is_available else []
        draw_keys(canvas, self._screen, [*MENU_KEYS, *own_keys])

    def status(self, view: SeatView) -> StyledText:
        return lobby_status(view)

    def _own_items(self, view: SeatView) -> OwnItems:
        return {Group.PARTY: self._phone_items()}

    def _draw_rules_and_party(
        self, canvas: Canvas, box: Box, view: SeatView, may_fill: bool
    ) -> Box:
        """Draw the rules and the party, and return the room that is left for chat."""
        rules, columns = view.table.rules, box.width - 4
        party = [] if view.is_practice else self._party_lines(canvas, view, columns)
        phones = self._phone_lines(canvas, columns)
        if len(party) + len(phones) + len(_unusual_fields(rules) or [""]) + 4 <= box.height:
            party[:0] = phones
        pairs = words.rules_of(rules)
        said = in_columns([(canvas.say(name), canvas.say(value)) for name, value in pairs])
        lines = dict(zip(RULE_CHOICES, said, strict=True))
        if len(lines) + len(party) + 4 + (0 if may_fill else _FEWEST_CHAT_ROWS) > box.height:
            unusual = {field: lines[field] for field in _unusual_fields(rules)}
            lines = unusual or {"": canvas.say(words.USUAL_RULES)}
        settings, box = box.split_rows(min(len(lines) + 2, max(3, box.height - len(party) - 2)))
        _draw_lines(canvas, settings, words.RULES, [("", line) for line in lines.values()])
        invitation, box = _take_rows(box, box.height if may_fill else len(party) + 2)
        _draw_lines(canvas, invitation, words.PARTY, party)
        return box

    def _phone_lines(self, canvas: Canvas, columns: int) -> list[Span]:
        if not ((offer := self._surroundings().phones.offer()) and offer.url):
            return []
        texts: list[Span] = [("dim", guests.PHONES_SCAN), ("key", offer.url)]
        texts += [("", guests.WIFI_IS(name=offer.wifi.name))] if offer.wifi else []
        return [(style, line) for style, text in texts for line in canvas.wrap(text, columns)]

    def _party_lines(self, canvas: Canvas, view: SeatView, columns: int) -> list[Span]:
        def wrapped(style: str, text: Text) -> list[Span]:
            return [(style, line) for line in canvas.wrap(text, columns)]

        around, invitation = self._surroundings(), view.invitation
        lines = wrapped("dim", words.HOW_OTHERS_JOIN)
        if invitation and invitation.is_loopback and not around.is_confined:
            lines = wrapped("bad", words.NO_NETWORK)
        elif view.you.is_host and (port := around.closed_port):
            lines = wrapped("bad", words.OUT_OF_REACH(port=port, next=port + 1))
        elif invitation:
            lines += wrapped("key", words.JOIN_COMMAND(address=invitation.address))
            if invitation.ssh:
                lines += wrapped(
                    "key", guests.INVITATION(ip=invitation.ssh[0], port=invitation.ssh[1])
                )
            if around.has_password:
                lines += wrapped("dim", words.HAS_A_PASSWORD)
        if others := self._seat.other_tables():
            return [*lines, *_other_tables_lines(canvas, others, columns)]
        if Why.TABLE_UNREACHABLE.is_given_by(view.network_advice or ""):
            return [*lines, *wrapped("bad", words.TABLE_OUT_OF_REACH)]
        lines.append(("dim", words.NO_OTHER_TABLES))
        if len(view.table.players) == 1:
            alone_ms = now_ms() - self._began_ms
            if around.hears_another_party:
                lines += wrapped("dim", words.ANOTHER_PARTY)
            elif alone_ms >= _TIME_TO_ARRIVE_MS:
                lines += wrapped("dim", words.NOBODY_HEARD)
            else:
                canvas.refresh_in(_TIME_TO_ARRIVE_MS - alone_ms)
        return lines


def _other_tables_lines(canvas: Canvas, others: list[ListedTable], columns: int) -> list[Span]:
    """List other tables with their players if they are few and fit, or else only count them."""
    lines = list(map(table_line, others))
    if len(lines) <= canvas.box.height // 10 and max(map(canvas.width, lines)) <= columns:
        return [("dim", words.OTHER_TABLES), *(("", line) for line in lines)]
    return [("dim", line) for line in canvas.wrap(words.MORE_TABLES(count=len(lines)), columns)]


def _take_rows(box: Box, rows: int) -> tuple[Box, Box]:
    """Split off that many rows, or all of them if too few would be left for chat."""
    return box.split_rows(rows if box.height - rows >= _FEWEST_CHAT_ROWS else box.height)


def _unusual_fields(rules: Rules) -> list[str]:
    return [field for field in RULE_CHOICES if getattr(rules, field) != getattr(Rules(), field)]


def _draw_seats(canvas: Canvas, box: Box, table: TableView) -> None:
    """Draw each seat's name, roles and status. A role that does not fit is left out."""
    names = name_columns(table.players)
    for row, player in enumerate(table.players, start=box.top):
        style, status = readiness_of(player)
        end = box.right + 1 - canvas.width(status)
        start = canvas.spans(row, box.left, [name_span(player, names)])
        held = [canvas.say(role) for role in roles_of(player)]
        while held and start + canvas.width(", ".join(held)) >= end:
            held.pop()
        canvas.write(row, start, ", ".join(held), "dim")
        canvas.write(row, end, status, style)
    for row in range(len(table.players), 0 if table.is_reserved else table.rules.seats):
        canvas.write(box.top + row, box.left, words.FREE_SEAT, "border")


def _draw_lines(canvas: Canvas, box: Box, title: Text, lines: Sequence[Span]) -> None:
    canvas.lines(canvas.frame(box, title).inset(0, 1), lines)
