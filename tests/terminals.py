"""A real pseudo-terminal, read by a terminal emulator."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import threading
from collections import Counter

import pyte

from .processes import PATIENCE_S, PIVIT, ROOT

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENTER, ESCAPE, BACKSPACE, CTRL_C = "\r", "\x1b", "\x7f", "\x03"

_TILE = re.compile(r"([roygbp][1-6]|\*\*)(?:[×x](\d))?")
# Makes the pseudo-terminal the controlling one, as a login shell's is.
_LOGIN = ["sh", "-c", 'exec "$@" <>"$0" >&0 2>&0']


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Window:
    def __init__(self, command, environment, size=(24, 80), cwd=ROOT):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(size[1], size[0])
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._changed = threading.Condition()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        login = [*_LOGIN, os.ttyname(self.slave), *map(str, command)]
        self.process = subprocess.Popen(login, env=environment, cwd=cwd, start_new_session=True)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def lines(self):
        with self._changed:
            rows = (self.screen.buffer[row] for row in range(self.screen.lines))
            return ["".join(row[n].data for n in range(self.screen.columns)) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def click(self, row, column):
        self.type("".join(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm"))

    def resize(self, rows, columns):
        with self._changed:
            self.screen.resize(rows, columns)
            fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def until(self, condition, timeout_s=PATIENCE_S):
        with self._changed:
            result = self._changed.wait_for(condition, timeout_s)
        assert result, f"waited in vain\n{self.text}"
        return result

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts) and not self._is_mid_frame())
        return self

    def lacks(self, text):
        self.until(lambda: text not in self.text)

    def find(self, text, from_column=0):
        """The row and column at which a text begins."""
        for row, line in enumerate(self.lines):
            if (column := line.find(text, from_column)) >= 0:
                return row, column
        raise AssertionError(f"no {text!r} in\n{self.text}")

    def hand(self):
        """Read off the matrix."""
        self.sees("trades")
        top, left = self.find(" Hand ")
        bottom, _ = self.find("trades", left)
        matrix = " ".join(line[left:] for line in self.lines[top + 1 : bottom + 1])
        return list(Counter({tile: int(n or 1) for tile, n in _TILE.findall(matrix)}).elements())

    def exit_status(self):
        return self.process.wait(PATIENCE_S)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        self._reader.join(PATIENCE_S)
        os.close(self.master)

    def _is_mid_frame(self):
        """prompt_toolkit ends each frame by resetting the style."""
        is_full_screen = self.output.rfind(b"?1049h") > self.output.rfind(b"?1049l")
        return is_full_screen and not self.output.endswith((b"\x1b[0m", b"\x1b[?25l"))

    def _read(self):
        try:
            while data := os.read(self.master, 1 << 16):
                with self._changed:
                    self.output += data
                    self._stream.feed(data)
                    self._changed.notify_all()
        except OSError:
            pass


def window(party, *arguments, home="home", size=(24, 80), program=PIVIT, **changes):
    opened = Window([*program, *arguments], party.environment(home, **changes), size)
    party.callback(opened.close)
    return opened
