"""What the screen says in passing: a message above the keys, and an alert over the header."""

from collections.abc import Callable
from typing import NamedTuple

from pivitnet.clock import now_ms
from pivitnet.text.styled import StyledText
from pivitnet.words import Text

from .draw.canvas import Box, Canvas, draw_banner

_SHOWN_MS = 6_000
_WARNING_MS = 15_000
_ALERT_MS = 5_000
_MOST_LINES = 4


class _Timed(NamedTuple):
    compose: Callable[[Canvas], StyledText] = lambda _: StyledText()
    until_ms: int = 0

    def on(self, canvas: Canvas) -> StyledText | None:
        """The text to show, or None once its time is up."""
        if (left_ms := self.until_ms - now_ms()) <= 0:
            return None
        canvas.refresh_in(left_ms + 1)
        return self.compose(canvas)


class MessageLine:
    """A message says what just happened, or else how things stand. The next key clears it.

    Chat goes above that, in the rows that are left, so no amount of it hides the game's own words.
    """

    def __init__(self) -> None:
        self._message = self._chat = self._warning = self._alert = _Timed()

    def warn(self, text: Text) -> None:
        """Show a warning in full above the line, where later messages do not replace it."""
        self._warning = _Timed(lambda _: StyledText(text), now_ms() + _WARNING_MS)

    def alert(self, text: Text) -> None:
        """Show an alert for a fast typist: no key clears it, and nothing moves to make room."""
        self._alert = _Timed(lambda _: StyledText(text, "stick"), now_ms() + _ALERT_MS)

    def say(self, text: Text, style: str = "") -> None:
        self.say_composed(lambda _: StyledText(text, style))

    def say_composed(self, compose: Callable[[Canvas], StyledText]) -> None:
        """Show a message that depends on the viewer's language by more than its translation."""
        self._message = _Timed(compose, now_ms() + _SHOWN_MS)

    def chat(self, compose: Callable[[Canvas], StyledText]) -> None:
        self._chat = _Timed(compose, now_ms() + _SHOWN_MS)

    def clear(self) -> None:
        self._message = self._chat = _Timed()

    def clear_alert(self) -> None:
        self._alert = _Timed()

    def draw(self, canvas: Canvas, otherwise: StyledText | None = None) -> None:
        """Draw the messages. Call it before the body is drawn, since a long one takes its rows."""
        columns, used = canvas.box.width - 2, 0
        for line in self._message.on(canvas) or otherwise, self._chat.on(canvas):
            if line and line.text and used < _MOST_LINES:
                rows = min(len(canvas.wrap(line.text, columns)), _MOST_LINES - used)
                used += rows
                canvas.paragraph(Box(canvas.box.bottom - used, 1, rows, columns), *line)
        canvas.grow_foot(max(0, used - 1))
        if warning := self._warning.on(canvas):
            draw_banner(canvas, warning.text)

    def draw_alert(self, canvas: Canvas) -> None:
        """Draw any alert over the header. Call it after everything else."""
        if alert := self._alert.on(canvas):
            header = canvas.box._replace(height=1)
            canvas.fill(header, alert.style)
            canvas.centre(0, header, *alert)
