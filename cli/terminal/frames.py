"""What is written around frames: their marks, and the clearing before a repaint."""

from prompt_toolkit.application import Application
from prompt_toolkit.output.vt100 import Vt100_Output

BEGIN, END = "\x1b[?2026h", "\x1b[?2026l"
"""Synchronized output: a terminal that knows it never shows half a frame. Others skip it."""
_USUAL_STATE = "\x0f\x1b(B\x1b[r"
"""The usual character set, and no scrolling region."""


def mark_frames(app: Application[None]) -> None:
    def begin(_: object) -> None:
        app.output.write_raw(BEGIN)

    def end(_: object) -> None:
        app.output.write_raw(END)

    if isinstance(app.output, Vt100_Output):  # An old Windows console would print the marks.
        app.before_render += begin
        app.after_render += end
    app.after_render += lambda _: app.output.flush()


def clear_screen(app: Application[None]) -> None:
    """Assume nothing of it. `Renderer.clear` would also wipe the shell's screen behind ours."""
    app.renderer.erase(leave_alternate_screen=False)
    if isinstance(app.output, Vt100_Output):
        app.output.write_raw(_USUAL_STATE)
    app.output.erase_screen()
    app.output.cursor_goto(0, 0)
