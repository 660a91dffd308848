"""Synchronized output: a terminal that knows mode 2026 never shows half a frame. Others skip it."""

from prompt_toolkit.application import Application
from prompt_toolkit.output.vt100 import Vt100_Output

BEGIN, END = "\x1b[?2026h", "\x1b[?2026l"


def mark_frames(app: Application[None]) -> None:
    def begin(_: object) -> None:
        app.output.write_raw(BEGIN)

    def end(_: object) -> None:
        app.output.write_raw(END)
        app.output.flush()

    if isinstance(app.output, Vt100_Output):  # An old Windows console would print the marks.
        app.before_render += begin
        app.after_render += end
