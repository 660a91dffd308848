"""A real pseudo-terminal, read by a terminal emulator that shows only whole frames."""

import os
import re
import struct
import subprocess
import sys
import threading
import time
import unicodedata
from collections import Counter
from contextlib import suppress

import pyte
import pytest
from wcwidth import wcwidth

from cli.terminal import display as frames
from cli.terminal.input.presses import ENTER_AGAIN_S

from .processes import PATIENCE_S, PIVIT, ROOT, wait_until

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER, ESCAPE, BACKSPACE, CTRL_C = "\r", "\x1b", "\x7f", "\x03"
BEGIN_FRAME, END_FRAME = frames.BEGIN.encode(), frames.END.encode()

_TILE = re.compile(r"([roygbp][1-6]|\*\*)(?:[×x](\d))?")
# Makes the pseudo-terminal the controlling one, as a login shell's is.
_LOGIN = ["sh", "-c", 'exec "$@" <>"$0" >&0 2>&0']


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def whole_frames(output):
    """Split output into what a terminal would show by now, and a frame that is still arriving."""
    begun = output.find(BEGIN_FRAME, output.rfind(END_FRAME) + 1)
    if begun < 0:
        cut_marks = (BEGIN_FRAME[:length] for length in reversed(range(len(BEGIN_FRAME))))
        begun = len(output) - len(next(filter(output.endswith, cut_marks)))
    return output[:begun], output[begun:]


class WideScreen(pyte.Screen):
    """Draws the characters of ambiguous width in two cells, as many East Asian terminals do."""

    def draw(self, data):
        for character in data:
            super().draw(character)
            if unicodedata.east_asian_width(character) == "A" and wcwidth(character) == 1:
                super().draw(" ")


class Window:
    def __init__(self, command, environment, size=(24, 80), cwd=ROOT, screen=pyte.Screen):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminal")
        self.master, self.slave = pty.openpty()
        self.output, self._last_typed = b"", ""
        self._screen = screen(size[1], size[0])
        self._stream = pyte.ByteStream(self._screen)
        self._changed = threading.Condition()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        login = [*_LOGIN, os.ttyname(self.slave), *map(str, command)]
        self.process = subprocess.Popen(login, env=environment, cwd=cwd, start_new_session=True)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def cells(self):
        """A copy of the screen, which the next frame cannot change under its reader."""
        with self._changed:
            rows = (self._screen.buffer[row] for row in range(self._screen.lines))
            return [[row[n] for n in range(self._screen.columns)] for row in rows]

    @property
    def lines(self):
        return ["".join(cell.data for cell in row) for row in self.cells]

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, keys):
        """Two calls never make a double Enter, since a person would read the screen in between."""
        if self._last_typed.endswith(ENTER) and keys.startswith(ENTER):
            time.sleep(ENTER_AGAIN_S)
        self._last_typed = keys
        os.write(self.master, keys.encode())

    def click(self, row, column, times=1):
        self.type("".join(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm" * times))

    def drag(self, *places, button=0):
        """Press at the first row and column, move through the rest, and let go."""
        events = [(button, places[0], "M"), *((32 + button, place, "M") for place in places[1:])]
        for code, (row, column), end in [*events, (button, places[-1], "m")]:
            self.type(f"\x1b[<{code};{column + 1};{row + 1}{end}")

    def resize(self, rows, columns):
        with self._changed:
            self._screen.resize(rows, columns)
            fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def until(self, condition, timeout_s=PATIENCE_S):
        """The screen stands still while the condition reads it."""
        return wait_until(condition, lambda: self.text, timeout_s, self._changed)

    def sees(self, *texts):
        self.until(lambda: all(map(self.text.__contains__, texts)))
        return self

    def lacks(self, text):
        self.until(lambda: text not in self.text)
        return self

    def find(self, text, from_column=0):
        """Wait for a text, and return the row and column at which it begins."""
        return self.until(lambda: self.places(text, from_column))[0]

    def places(self, text, from_column=0):
        columns = (line.find(text, from_column) for line in self.lines)
        return [(row, column) for row, column in enumerate(columns) if column >= 0]

    def hand(self, title=" Hand ", last_row="trades"):
        """Read off the matrix."""
        with self._changed:
            top, left = self.sees(title, last_row).find(title)
            bottom, _ = self.find(last_row, left)
            matrix = " ".join(line[left:] for line in self.lines[top + 1 : bottom + 1])
        return list(Counter({tile: int(n or 1) for tile, n in _TILE.findall(matrix)}).elements())

    def has_its_first_modes(self):
        return termios.tcgetattr(self.slave) == self.modes

    def exit_status(self):
        return self.process.wait(PATIENCE_S)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        self._reader.join(PATIENCE_S)
        os.close(self.master)

    def _read(self):
        arriving = b""
        with suppress(OSError):
            while data := os.read(self.master, 1 << 16):
                shown, arriving = whole_frames(arriving + data)
                if shown:
                    with self._changed:
                        self.output += shown
                        self._stream.feed(shown)
                        self._changed.notify_all()


def window(
    party, *arguments, home="home", size=(24, 80), program=PIVIT, screen=pyte.Screen, **changes
):
    opened = Window([*program, *arguments], party.environment(home, **changes), size, screen=screen)
    party.callback(opened.close)
    return opened
