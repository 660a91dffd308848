"""Menus, questions and the chat line, which lie over a page and take its keys."""

from collections.abc import Callable, Sequence
from functools import partial

from pivitnet.play.text_input import plain
from pivitnet.text import keys
from pivitnet.text.columns import padded, width
from pivitnet.words import Text

from ..draw.canvas import Box, Canvas
from ..page import Item, KeyHint, Page, Screen, draw_keys

MENU_KEYS: list[KeyHint] = [("↑↓", keys.CHOOSE), ("enter", keys.SELECT)]
QUESTION_WIDTH = 48

_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}


class Choices:
    """A list with one item selected. It is asked for anew each time, so that it can change.

    When others come or go, the selection stays on its item, or on a new one in its place. If its
    item goes, it returns to the top, and not to whichever neighbour has moved up.
    """

    def __init__(
        self,
        items: Callable[[], Sequence[Item]],
        pick: Callable[[Item], object] = lambda item: item.act(),
    ) -> None:
        self._items, self._pick = items, pick
        self._labels: list[Text] = []
        self.selected = 0

    def items(self) -> Sequence[Item]:
        items, before = self._items(), self._labels
        self._labels = [item.label for item in items]
        at = min(self.selected, len(items) - 1)
        if before and (was := before[self.selected]) != self._labels[at]:
            if was in self._labels:
                at = self._labels.index(was)
            elif self._labels[at] in before:
                at = 0
        self.selected = at
        return items

    def key(self, key: str) -> None:
        items = self.items()
        if key in _STEPS:
            self.selected = (self.selected + _STEPS[key]) % len(items)
        elif key == "enter":
            self._pick(items[self.selected])

    def draw(self, canvas: Canvas, box: Box, *, has_focus: bool = True) -> None:
        items = self.items()
        first = max(0, self.selected - box.height + 1)
        for row, item in enumerate(items[first : first + box.height]):
            chosen = has_focus and first + row == self.selected
            text = padded(f" {'›' if chosen else ' '} {canvas.say(item.label)}", box.width)
            canvas.write(box.top + row, box.left, text, "chosen" if chosen else "")
            canvas.on_button(Box(box.top + row, box.left, 1, box.width), partial(self._pick, item))
        if first:
            canvas.write(box.top, box.right, "↑", "key")
        if first + box.height < len(items):
            canvas.write(box.bottom, box.right, "↓", "key")

    def width(self, canvas: Canvas) -> int:
        return max(canvas.width(item.label) for item in self.items()) + 4


class Menu(Page):
    """A list in a box, under a `text`. Escape goes `back` to another dialog, or to the page."""

    def __init__(
        self,
        screen: Screen,
        title: Text,
        items: Callable[[], Sequence[Item]],
        text: Text = "",
        back: Page | None = None,
    ) -> None:
        self._screen, self._title, self.text, self._back = screen, title, text, back
        self._choices = Choices(items, self._pick)

    def draw(self, canvas: Canvas) -> None:
        wanted = (
            44 if self.text else 26,
            canvas.width(self._title) + 2,
            self._choices.width(canvas),
        )
        inner = min(70, canvas.box.width - 2, max(wanted))
        lines = [*canvas.wrap(self.text, inner - 2), ""] if self.text else []
        box = canvas.body.centred(len(lines) + len(self._choices.items()) + 2, inner + 2)
        canvas.on_button(canvas.box, partial(self.key, "escape"))
        canvas.fill(box)
        above, below = canvas.frame(box, self._title, "title").split_rows(len(lines))
        canvas.paragraph(above.inset(0, 1), self.text)
        self._choices.draw(canvas, below)
        draw_keys(canvas, self._screen, [*MENU_KEYS, ("escape", keys.BACK)])

    def key(self, key: str) -> None:
        if key == "escape":
            self._screen.dialog = self._back
        else:
            self._choices.key(key)

    def _pick(self, item: Item) -> None:
        if not item.stays:
            self._screen.dialog = None
        item.act()


def menu(screen: Screen, title: Text, items: Sequence[Item], text: Text = "") -> None:
    screen.dialog = Menu(screen, title, lambda: items, text)


def confirm(screen: Screen, question: Text, text: Text, no: Text, yes: Item) -> None:
    """Ask a question that starts on the harmless answer, so that a stray Enter does nothing."""
    menu(screen, question, [Item(no), yes], text)


def draw_question(canvas: Canvas, title: Text, question: Text) -> Box:
    """A box over the page. Returns the line in it for the answer."""
    box = canvas.body.centred(len(canvas.wrap(question, QUESTION_WIDTH - 4)) + 4, QUESTION_WIDTH)
    canvas.on_button(canvas.box, lambda: None)
    canvas.fill(box)
    inside = canvas.frame(box, title, "title").inset(0, 1)
    canvas.paragraph(inside, question)
    return inside.split_rows(inside.height - 1)[1]


def draw_typed(canvas: Canvas, line: Box, text: str, style: str = "title") -> None:
    """Draw as much of the end of a typed text as fits, and a cursor."""
    text = text[-2 * line.width :]
    while width(text) >= line.width - 1:
        text = text[1:]
    canvas.spans(line.top, line.left, [(style, text), ("chosen", " ")])


class Prompt(Page):
    def __init__(
        self, screen: Screen, label: Text, most: int, accept: Callable[[str], object]
    ) -> None:
        self.screen, self.label, self.text = screen, label, ""
        self._most, self._accept = most, accept

    def draw(self, canvas: Canvas) -> None:
        line = Box(canvas.box.bottom - 1, 0, 1, canvas.box.width)
        canvas.fill(line)
        start = canvas.write(line.top, 1, self.label, "key") + 1
        draw_typed(canvas, line.split_columns(start)[1], self.text)
        draw_keys(canvas, self.screen, [("enter", keys.SEND), ("escape", keys.CANCEL)])

    def key(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.screen.dialog = None
            if key == "enter" and self.text.strip():
                self._accept(self.text)
        elif key == "backspace":
            self.text = self.text[:-1]
        elif len(key) == 1:
            self.text = (self.text + (plain(key) or " "))[: self._most]

    def paste(self, text: str) -> None:
        self.text = (self.text + plain(text))[: self._most]
