"""How phones join: the Wi-Fi and the page, each with its QR code, beside a page or over it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from pivitnet.clock import now_ms
from pivitnet.play.way_in import NETWORK_NAME_BYTES, PageOffer, Wifi, qr_modules
from pivitnet.text import guests as words
from pivitnet.text import keys
from pivitnet.text.columns import may_draw_wide
from pivitnet.words import BadInput, Text

from ..draw.canvas import LEAST_WIDTH, Box, Canvas, Span
from ..page import Item, KeyHint, Page, Screen, draw_header, draw_keys
from .dialogs import menu
from .questions import LinePrompt, PasswordPrompt

PANEL_COLUMNS = 39
"""The panel is wide enough for the longest address, and its code."""

_TIME_TO_SCAN_MS = 30_000


class Phones(NamedTuple):
    """The party's page, as one screen knows it."""

    offer: Callable[[], PageOffer | None] = lambda: None
    serve: Callable[[], object] | None = None
    """This starts the page, on a peer that waits to be asked and has not been yet."""
    show_another_address: Callable[[], object] = lambda: None
    name_the_wifi: Callable[[Wifi], object] = lambda _: None
    open_the_projector: Callable[[], object] | None = None

    @property
    def is_available(self) -> bool:
        return bool(self.serve or self.offer())


def phone_items(screen: Screen, phones: Phones) -> list[Item]:
    items = []
    if phones.is_available:
        items.append(Item(words.PHONES, partial(show_phones, screen, phones)))
        items.append(Item(words.NAME_THE_WIFI, partial(_ask_for_the_wifi, screen, phones)))
    if opener := phones.open_the_projector:
        act = partial(_once_serving, screen, phones, opener, Item(words.NOT_NOW))
        items.append(Item(words.OPEN_THE_PROJECTOR, act))
    return items


def show_phones(screen: Screen, phones: Phones) -> None:
    def show() -> None:
        screen.dialog = PhonesPage(screen, phones)

    if phones.is_available:
        no = Item(words.SHOW_ANOTHER_PAGE, show) if phones.offer() else Item(words.NOT_NOW)
        _once_serving(screen, phones, show, no)


def _once_serving(screen: Screen, phones: Phones, act: Callable[[], object], no: Item) -> None:
    """With a password, a peer first says what plain http gives away."""
    if serve := phones.serve:
        yes = Item(words.SERVE_THE_PAGE, lambda: (serve(), act()))
        menu(screen, words.PHONES, [no, yes], words.ABOUT_PLAIN_HTTP)
    else:
        act()


def _ask_for_the_wifi(screen: Screen, phones: Phones) -> None:
    """After a mistake it asks the same again, and says what was wrong."""

    def ask_name(question: Text) -> None:
        screen.dialog = LinePrompt(screen, words.WIFI, question, NETWORK_NAME_BYTES, take_name)

    def take_name(name: str) -> None:
        try:
            ask_password(Wifi.read(name).name, words.ASK_WIFI_PASSWORD)
        except BadInput as error:
            ask_name(error.reason)

    def ask_password(name: str, question: Text) -> None:
        take = partial(take_password, name)
        screen.dialog = PasswordPrompt(screen, question, keys.NAME_ALONE, take, keys.ACCEPT)

    def take_password(name: str, password: str | None) -> None:
        try:
            phones.name_the_wifi(Wifi.read(name, password or ""))
        except BadInput as error:
            ask_password(name, error.reason)
        else:
            show_phones(screen, phones)

    ask_name(words.ASK_WIFI_NAME)


class _Step(NamedTuple):
    """One thing for a phone to scan, and what is said beside it."""

    title: Text
    code: str
    texts: list[Span]

    def lines(self, canvas: Canvas, columns: int) -> list[Span]:
        return [(style, line) for style, text in self.texts for line in canvas.wrap(text, columns)]


def _wifi_step(offer: PageOffer) -> _Step | None:
    """Without its password, the Wi-Fi is only a line of the page's step."""
    wifi = offer.wifi
    if not (wifi and wifi.code):
        return None
    return _Step(words.FIRST_JOIN_THE_WIFI, wifi.code, [("key", wifi.name)])


def _page_step(offer: PageOffer, *, is_alone: bool = True, has_waited: bool = False) -> _Step:
    texts: list[Span] = [("key", offer.url)] if offer.url and is_alone else []
    if offer.code:
        texts.append(("title", words.CODE(code=offer.code)))
    if offer.wifi and is_alone:
        texts.append(("title", words.WIFI_IS(name=offer.wifi.name)))
    advice = words.advice_for(offer, has_waited=has_waited)
    texts.append(("bad", advice) if advice else ("", words.HOW_PHONES_JOIN))
    if digest := offer.bundle_digest:
        groups = " ".join(digest[start : start + 8] for start in range(0, len(digest), 8))
        texts += [("", words.BUNDLE_DIGEST), ("dim", groups)]
    return _Step(words.PHONES if is_alone else words.title_of(offer), offer.url, texts)


def draw_phones_panel(canvas: Canvas, box: Box, offer: PageOffer | None) -> Box:
    """Draw the page's code at the right of a box, if it fits whole, and return the room left."""
    return _draw_panel(canvas, box, offer and _page_step(offer), 0)


def draw_wifi_panel(canvas: Canvas, box: Box, offer: PageOffer | None) -> Box:
    """Likewise the Wi-Fi's, if that leaves room for a page."""
    return _draw_panel(canvas, box, offer and _wifi_step(offer), LEAST_WIDTH)


def _draw_panel(canvas: Canvas, box: Box, step: _Step | None, kept_columns: int) -> Box:
    if step is None or (code := _code_box(canvas, step.code)) is None:
        return box
    columns = max(PANEL_COLUMNS, code.width + 2)
    lines = step.lines(canvas, columns - 2)
    if code.height + len(lines) + 2 > box.height or columns + kept_columns > box.width:
        return box
    rest, panel = box.split_columns(box.width - columns)
    above, below = canvas.frame(panel, step.title).split_rows(code.height)
    _draw_code(canvas, above, step.code)
    canvas.lines(below, lines)
    return rest


class PhonesPage(Page):
    """The whole window, so that a code fits the smallest. Two that do not fit are shown in turn."""

    def __init__(self, screen: Screen, phones: Phones) -> None:
        self._screen, self._phones = screen, phones
        self._began_ms, self._shows_wifi = now_ms(), False

    def key(self, key: str) -> None:
        if key in ("escape", "enter", "p", "q"):
            self._screen.dialog = None
        elif key == "a":
            self._phones.show_another_address()
            self._began_ms, self._shows_wifi = now_ms(), False
        elif key == "w":
            self._shows_wifi = not self._shows_wifi

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box)
        canvas.on_button(canvas.box, partial(self.key, "escape"))
        canvas.refresh_in(1000)
        hints: list[KeyHint] = [("escape", keys.BACK)]
        if offer := self._phones.offer():
            draw_header(canvas, [offer.url])
            hints[:0] = self._draw_steps(canvas, offer)
        draw_keys(canvas, self._screen, hints)

    def _draw_steps(self, canvas: Canvas, offer: PageOffer) -> list[KeyHint]:
        box, wifi = Box(1, 0, canvas.box.height - 2, canvas.box.width), _wifi_step(offer)
        has_waited = now_ms() - self._began_ms >= _TIME_TO_SCAN_MS
        hints: list[KeyHint] = [("a", keys.ANOTHER_ADDRESS)] if offer.has_other_addresses else []
        beside = _page_step(offer, is_alone=False, has_waited=has_waited)
        if wifi and _draw_side_by_side(canvas, box, wifi, beside):
            return hints
        page = _page_step(offer, has_waited=has_waited)
        if len(offer.url) >= min(box.width, 78) - PANEL_COLUMNS:  # The header has it.
            page = page._replace(texts=[span for span in page.texts if span[1] != offer.url])
        _draw_beside_its_code(canvas, box, wifi if wifi and self._shows_wifi else page)
        return [*[("w", keys.THE_OTHER_CODE)] * bool(wifi), *hints]


def _draw_side_by_side(canvas: Canvas, box: Box, *steps: _Step) -> bool:
    """Returns whether they fit."""
    box = box.centred(box.height, 100)
    halves, drawn = box.split_columns(box.width // 2), []
    for half, step in zip(halves, steps, strict=True):
        code, lines = _code_box(canvas, step.code), step.lines(canvas, half.width - 2)
        if not code or code.width > half.width or 1 + code.height + len(lines) > half.height:
            return False
        drawn.append((half, step, code, lines))
    rows = max(1 + code.height + len(lines) for _, _, code, lines in drawn)
    for half, step, code, lines in drawn:
        title, rest = half.centred(rows, half.width).split_rows(1)
        above, below = rest.split_rows(code.height)
        canvas.centre(title.top, title, step.title, "title")
        _draw_code(canvas, above, step.code)
        for row, (style, line) in enumerate(lines, start=below.top):
            canvas.centre(row, below, line, style)
    return True


def _draw_beside_its_code(canvas: Canvas, box: Box, step: _Step) -> None:
    box, code = box.centred(box.height, 78), _code_box(canvas, step.code)
    if code and code.height > box.height:
        step = step._replace(texts=[*step.texts, ("bad", words.CODE_NEEDS_ROOM)])
    elif code:
        left, box = box.split_columns(code.width + 1)
        _draw_code(canvas, left, step.code)
    step = step._replace(texts=[("title", step.title), *step.texts])
    lines = step.lines(canvas, box.width - 1)
    canvas.lines(box.centred(len(lines), box.width - 1), lines)


_QUIET_MODULES = 2
_HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}
"""The character for two modules, by which are dark. Light ones are ink, as suits no colours."""


def _code_box(canvas: Canvas, text: str) -> Box | None:
    """The room that it takes. None on a terminal that cannot draw it."""
    if not canvas.unicode or may_draw_wide():
        return None
    lines = _code_lines(text)
    return Box(0, 0, len(lines), max(map(len, lines), default=0))


def _draw_code(canvas: Canvas, box: Box, text: str) -> None:
    if lines := _code_lines(text):
        canvas.lines(box.centred(len(lines), len(lines[0])), [("qr", line) for line in lines])


@lru_cache(maxsize=4)
def _code_lines(text: str) -> list[str]:
    if not text:
        return []
    modules = qr_modules(text, _QUIET_MODULES)
    modules = [*modules, [False] * len(modules)]
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(modules[::2], modules[1::2], strict=True)
    ]
