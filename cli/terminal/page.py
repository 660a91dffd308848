"""What fills the screen, and the parts that every page has: a header, a message and its keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from pivitnet.text import keys
from pivitnet.text.languages import available
from pivitnet.words import Language, Text

from .draw.canvas import Box, Canvas, Span
from .message_line import MessageLine
from .preferences import Preferences

KeyHint = tuple[str, Text]
"""A key as `Page.key` gets it, or else a picture of some keys; and what that does now."""

_PROGRAM = "pivit"
_NAMED_BUTTONS = ("enter", "escape", "backspace", "tab")
_KEYS_LEFT_OUT_FIRST = ("arrows", "↑↓", "backspace", "u", "/", "r4", "h", "t", "p", "?")


class Item(NamedTuple):
    label: Text
    act: Callable[[], object] = lambda: None
    stays: bool = False
    """Whether a dialog stays open afterwards."""


class Page:
    """Keys are single characters, or names such as `enter`, `escape`, `up` and `c-r`."""

    @property
    def is_building(self) -> bool:
        """Whether Enter and clicks now move tiles, so that two in quick succession are meant."""
        return False

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_on_top(self, canvas: Canvas) -> None:
        """Draw what no dialog may hide."""

    def key(self, key: str) -> None:
        pass

    def takes_first(self, key: str) -> bool:
        """A chance to act on a key even while a dialog is open. Returns whether it did."""
        return False

    def paste(self, text: str) -> None:
        """Take pasted text. Most pages ignore it, since a paste must never play."""

    def work(self) -> bool:
        """Do a short slice of background work. False if there was none to do."""
        return False


class Screen(Protocol):
    """What a page can ask of the terminal that shows it."""

    dialog: Page | None
    language: Language
    messages: MessageLine
    preferences: Preferences
    half_typed_chat: str
    """A deal closes the chat line, and this is what was on it."""
    organiser_items: Callable[[], list[Item]]
    """The menu items of a machine that runs the party's tournament, or could."""

    def press(self, key: str) -> None: ...

    def ring(self) -> None: ...

    def redraw(self) -> None: ...

    def quit(self) -> None: ...


def draw_header(
    canvas: Canvas,
    parts: Sequence[Text],
    right: Sequence[Span] = (),
    *,
    context: Sequence[Text] = (),
    style: str = "bar",
) -> None:
    """The program, the `context` and the `parts`. Where they do not fit, the first are left out."""
    canvas.fill(canvas.box._replace(height=1), style)
    start = canvas.box.width - sum(canvas.width(text) for _, text in right) - 1
    canvas.spans(0, start, [(own_style or style, text) for own_style, text in right])
    said = [canvas.say(part) for part in (_PROGRAM, *context, *parts)]
    while len(said) > 1 and canvas.width(" · ".join(said)) > start - 3:
        del said[0 if len(said) > len(parts) else -1]
    canvas.write(0, 1, " · ".join(said), style, start - 2)


def draw_keys(canvas: Canvas, screen: Screen, hints: Sequence[KeyHint]) -> None:
    """The keys that work now, or the most needed that fit. Each single key is also a button."""
    row, column = canvas.box.bottom, 1
    canvas.fill(Box(row, 0, 1, canvas.box.width))
    labels: dict[str, list[Span]] = {
        key: [("key", _name_of(key, canvas.unicode)), ("dim", f" {canvas.say(job)}")]
        for key, job in hints
    }

    def fit(gap: str) -> bool:
        used = sum(canvas.width(text) for spans in labels.values() for _, text in spans)
        return used + len(gap) * (len(labels) - 1) < canvas.box.width

    for key in _KEYS_LEFT_OUT_FIRST:
        if not fit("  "):
            labels.pop(key, None)
    gap = " · " if fit(" · ") else "  "
    for number, (key, spans) in enumerate(labels.items()):
        start = canvas.write(row, column, gap, "border") if number else column
        column = canvas.spans(row, start, spans)
        if key in _NAMED_BUTTONS or len(key) == 1:
            canvas.on_button(Box(row, start, 1, column - start), partial(screen.press, key))


def _name_of(key: str, unicode: bool) -> Text:
    if key == "backspace":
        return "⌫" if unicode else keys.BACKSPACE_IN_ASCII
    return keys.NAMES.get(key, key)


class WaitingPage(Page):
    def __init__(self, screen: Screen, text: Text) -> None:
        self._screen, self._text = screen, text

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, [])
        canvas.centre(canvas.box.height // 2 - 1, canvas.box, self._text, "title")
        self._screen.messages.draw(canvas)
        draw_keys(canvas, self._screen, [("escape", keys.LEAVE), ("?", keys.RULES)])

    def key(self, key: str) -> None:
        if key == "escape":
            self._screen.quit()


def next_language(screen: Screen) -> Language:
    languages = list(available().values())
    codes = [language.code for language in languages]
    place = codes.index(screen.language.code) if screen.language.code in codes else -1
    return languages[(place + 1) % len(languages)]


def switch_language(screen: Screen) -> None:
    screen.language = next_language(screen)
    screen.preferences.language = screen.language.code
