"""How phones join: the page's address and its QR code, beside a page or over it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from pivitnet.text import guests as words
from pivitnet.text import keys
from pivitnet.text.columns import may_draw_wide
from pivitnet.web.addresses import PageOffer
from pivitnet.words import Text

from ..draw.canvas import Box, Canvas, Span
from ..page import Item, Page, Screen, draw_header, draw_keys
from .dialogs import menu

PANEL_COLUMNS = 39
"""The panel is wide enough for the longest address, and the largest code."""


class Phones(NamedTuple):
    """The party's page, as one screen knows it."""

    offer: Callable[[], PageOffer | None] = lambda: None
    serve: Callable[[], object] | None = None
    """This starts the page, on a peer that waits to be asked and has not been yet."""

    @property
    def is_available(self) -> bool:
        return bool(self.serve or self.offer())


def show_phones(screen: Screen, phones: Phones) -> None:
    """Show the QR code. With a password, first say what plain http gives away."""

    def show() -> None:
        screen.dialog = PhonesPage(screen, phones)

    def serve_and_show(serve: Callable[[], object]) -> None:
        serve()
        show()

    if phones.serve:
        yes = Item(words.SERVE_THE_PAGE, partial(serve_and_show, phones.serve))
        no = Item(words.SHOW_ANOTHER_PAGE, show) if phones.offer() else Item(words.NOT_NOW)
        menu(screen, words.PHONES, [no, yes], words.ABOUT_PLAIN_HTTP)
    elif phones.offer():
        show()


def draw_phones_panel(canvas: Canvas, box: Box, offer: PageOffer | None) -> Box:
    """Draw the QR code at the right of a box, if it fits whole, and return the room left."""
    if offer is None or (code := qr_box(canvas, offer.url)) is None:
        return box
    lines = _lines(canvas, offer, PANEL_COLUMNS - 2)
    if code.height + len(lines) + 2 > box.height:
        return box
    rest, panel = box.split_columns(box.width - PANEL_COLUMNS)
    above, below = canvas.frame(panel, words.PHONES).split_rows(code.height)
    draw_qr_code(canvas, above.centred(code.height, code.width), offer.url)
    canvas.lines(below, lines)
    return rest


class PhonesPage(Page):
    """The whole window, so that the code fits the smallest."""

    def __init__(self, screen: Screen, phones: Phones) -> None:
        self._screen, self._phones = screen, phones

    def key(self, key: str) -> None:
        if key in ("escape", "enter", "p", "q"):
            self._screen.dialog = None

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box)
        canvas.on_button(canvas.box, partial(self.key, "escape"))
        draw_keys(canvas, self._screen, [("escape", keys.BACK)])
        if (offer := self._phones.offer()) is None:
            return
        draw_header(canvas, [offer.url])
        box = Box(1, 0, canvas.box.height - 2, canvas.box.width).centred(18, 78)
        if code := qr_box(canvas, offer.url):
            left, box = box.split_columns(code.width + 1)
            draw_qr_code(canvas, left.centred(code.height, code.width), offer.url)
        lines = _lines(canvas, offer, box.width - 1, with_url=len(offer.url) < box.width)
        canvas.lines(box.centred(len(lines), box.width - 1), lines)


def _lines(canvas: Canvas, offer: PageOffer, columns: int, *, with_url: bool = True) -> list[Span]:
    texts: list[tuple[str, Text]] = [("key", offer.url)] if with_url else []
    if code := offer.url.partition("#")[2]:
        texts.append(("title", words.CODE(code=code)))
    texts.append(("", words.HOW_PHONES_JOIN))
    if offer.unproven_port:
        texts.append(("dim", words.FIREWALL_MAY_BLOCK(port=offer.unproven_port)))
    if digest := offer.bundle_digest:
        groups = " ".join(digest[start : start + 8] for start in range(0, len(digest), 8))
        texts += [("", words.BUNDLE_DIGEST), ("dim", groups)]
    return [(style, line) for style, text in texts for line in canvas.wrap(text, columns)]


_QUIET_MODULES = 2
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
"""The character for two modules, by which are dark. Light ones are ink, as suits no colours."""


def qr_box(canvas: Canvas, text: str) -> Box | None:
    """The room that it takes. None on a terminal that cannot draw it."""
    if not canvas.unicode or may_draw_wide():
        return None
    lines = _code_lines(text)
    return Box(0, 0, len(lines), len(lines[0]))


def draw_qr_code(canvas: Canvas, box: Box, text: str) -> None:
    for row, line in enumerate(_code_lines(text), start=box.top):
        canvas.write(row, box.left, line, "qr")


@lru_cache(maxsize=4)
def _code_lines(text: str) -> list[str]:
    from segno import make_qr  # Slow to import.

    modules = [list(map(bool, row)) for row in make_qr(text).matrix_iter(border=_QUIET_MODULES)]
    modules.append([False] * len(modules))
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(modules[::2], modules[1::2], strict=True)
    ]
