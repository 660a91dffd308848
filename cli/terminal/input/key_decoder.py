"""From what a terminal sends to the keys that were pressed. There is no I/O and no clock here.

Most keys are escape sequences, whose characters can arrive in any pieces and after any delay. A
sequence is taken whole or dropped whole, whether we know it or not, and is never given up for being
slow. Only Escape itself cannot wait, since nothing may follow it: `flush` lets it through. If the
rest of a sequence then comes after all, `FALSE_ESCAPE` says so first.

The forms are those of ECMA-48, with these additions:

| form                    | from                                    |
| ----------------------- | --------------------------------------- |
| ESC and any character   | Alt and that key                        |
| ESC and a sequence      | rxvt: Alt and that key                  |
| ESC [ number $          | rxvt: Shift and an editing key          |
| ESC [ [ letter          | the Linux console: F1 to F5             |
| ESC [ M and three bytes | the mouse, on terminals that lack 1006  |
"""

import re
from enum import Enum, auto

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

FALSE_ESCAPE = Keys.Ignore
"""The last key, an Escape, was only the start of a sequence."""
PASTE_BEGINS, PASTE_ENDS = "\x1b[200~", "\x1b[201~"

_ESC, _BELL, _CTRL_C = "\x1b", "\x07", "\x03"
_LONGEST_SEQUENCE, _LONGEST_PASTE = 64, 1 << 16

_ARROWS = {"A": Keys.Up, "B": Keys.Down, "C": Keys.Right, "D": Keys.Left}
_SEQUENCES = {
    **{f"{_ESC}{form}{letter}": key for form in "[O" for letter, key in _ARROWS.items()},
    "\x1b[3~": Keys.Delete,
}
_CONTROLS = {
    **{chr(code): Keys(f"c-{chr(code + 96)}") for code in range(1, 27)},
    "\x7f": Keys.Backspace,
}
_EIGHT_BIT = {
    chr(offset + code): start
    for code, start in ((0x9B, "\x1b["), (0x8F, "\x1bO"))
    for offset in (0, 0xDC00)
}
"""CSI and SS3 as one character, or as the surrogate that stands for a byte that is not UTF-8."""

_UNFINISHED = re.compile(
    r"\x1b\x1b?(\[(?!\d+\$)[ -?]*|\[\[|\[M[^\0-\x1f]{0,2}|O[\d;]*|P[\d;]*|[]_])?", re.ASCII
)
_STRING_BEGINS = re.compile(r"\x1b\x1b?(\][\dlL]|P[\d;]*[ -/<-?{|]|_G)", re.ASCII)
"""A terminal's answer: OSC, DCS or APC."""
_NO_STRING = re.compile(r"\x1b\x1b?(\]|P[\d;]*|_).", re.ASCII)
"""This matches Alt and a key that could have begun a control string, and then another key."""
_MOUSE = re.compile(r"\x1b\[(<?)(\d+);(\d+);(\d+)([Mm])", re.ASCII)
_OLD_MOUSE = "\x1b[M"


class _State(Enum):
    KEYS = auto()
    ESCAPED = auto()
    """An Escape was let through, and nothing has come since."""
    STRING = auto()
    STRING_ENDING = auto()
    PASTE = auto()


class KeyDecoder:
    """Gives arrows, Delete, Escape, control keys, characters, pastes and mouse reports."""

    def __init__(self) -> None:
        self._state = _State.KEYS
        self._sequence = ""
        """The sequence that has begun and not finished. In a paste, its last few characters."""
        self._pasted = ""
        self._keys: list[KeyPress] = []

    def feed(self, text: str) -> list[KeyPress]:
        if self._state is _State.PASTE and text and not text.strip(_CTRL_C):
            self._state, self._sequence = _State.KEYS, ""  # A way out, if its end was lost.
        for character in text:
            self._take(character)
        return self._taken()

    def flush(self) -> list[KeyPress]:
        """Call this when nothing has come for a moment."""
        if self._state is _State.KEYS and self._sequence and not self._sequence.strip(_ESC):
            self._keys.append(KeyPress(Keys.Escape, _ESC))  # Of two, one may be rxvt's Alt.
            self._state, self._sequence = _State.ESCAPED, ""
        return self._taken()

    def skip(self, text: str) -> None:
        """Drop a flood cheaply, but keep track of a paste or a sequence that outlasts it."""
        text = self._sequence + text
        begins, ends = text.rfind(PASTE_BEGINS), text.rfind(PASTE_ENDS)
        is_pasting = begins > ends or (self._state is _State.PASTE and ends < 0)
        self._state, self._sequence = _State.PASTE if is_pasting else _State.KEYS, ""
        self._pasted = ""
        if (last := text.rfind(_ESC)) >= 0:
            self.feed(text[last : last + _LONGEST_SEQUENCE])

    def _taken(self) -> list[KeyPress]:
        keys, self._keys = self._keys, []
        return keys

    def _take(self, character: str) -> None:
        match self._state:
            case _State.KEYS if self._sequence:
                self._continue_sequence(character)
            case _State.KEYS:
                self._begin_key(character)
            case _State.ESCAPED | _State.STRING_ENDING:
                self._follow_escape(character)
            case _State.STRING:
                self._continue_string(character)
            case _State.PASTE:
                self._continue_paste(character)

    def _begin_key(self, character: str) -> None:
        if character == _ESC or character in _EIGHT_BIT:
            self._sequence = _EIGHT_BIT.get(character, _ESC)
        elif character in _CONTROLS:
            self._keys.append(KeyPress(_CONTROLS[character], character))
        elif not _is_control(character) and not "\ud800" <= character <= "\udfff":
            self._keys.append(KeyPress(character))

    def _follow_escape(self, character: str) -> None:
        was_a_key, self._state = self._state is _State.ESCAPED, _State.KEYS
        if character != _ESC and _UNFINISHED.fullmatch(_ESC + character):
            self._sequence = _ESC + character
            if was_a_key:
                self._keys.append(KeyPress(FALSE_ESCAPE, ""))
        elif was_a_key or character != "\\":
            self._begin_key(character)

    def _continue_sequence(self, character: str) -> None:
        sequence, self._sequence = self._sequence + character, ""
        if _UNFINISHED.fullmatch(sequence):
            is_long = len(sequence) > _LONGEST_SEQUENCE
            self._sequence = sequence[:-1] if is_long else sequence
        elif _STRING_BEGINS.fullmatch(sequence):
            self._state = _State.STRING
        elif sequence == 3 * _ESC:  # Escape is being held down.
            self._keys.append(KeyPress(Keys.Escape, _ESC))
            self._sequence = 2 * _ESC
        elif _is_cut_short(sequence):
            self._begin_key(character)
        else:
            self._finish_sequence(sequence)

    def _finish_sequence(self, sequence: str) -> None:
        alone = _ESC + sequence.lstrip(_ESC)
        report = _mouse_report(alone)
        if sequence != alone and (report or alone == PASTE_BEGINS):
            self._keys.append(KeyPress(Keys.Escape, _ESC))  # Alt is never sent with these.
        if report:
            self._keys.append(KeyPress(Keys.Vt100MouseEvent, report))
        elif alone == PASTE_BEGINS:
            self._state, self._pasted = _State.PASTE, ""
        elif sequence in _SEQUENCES:
            self._keys.append(KeyPress(_SEQUENCES[sequence], sequence))

    def _continue_string(self, character: str) -> None:
        if character == _ESC:
            self._state = _State.STRING_ENDING
        elif _is_control(character):
            self._state = _State.KEYS
            if character != _BELL:
                self._begin_key(character)

    def _continue_paste(self, character: str) -> None:
        self._sequence = (self._sequence + character)[-len(PASTE_ENDS) :]
        if len(self._pasted) < _LONGEST_PASTE:
            self._pasted += character
        if self._sequence == PASTE_ENDS:
            self._keys.append(KeyPress(Keys.BracketedPaste, self._pasted.removesuffix(PASTE_ENDS)))
            self._state, self._sequence, self._pasted = _State.KEYS, "", ""


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"


def _is_cut_short(sequence: str) -> bool:
    """Whether its last character is no part of it, but the next key."""
    before, last = sequence[:-1], sequence[-1]
    if not before.strip(_ESC):
        return last == _CTRL_C
    return last < " " or bool(_NO_STRING.fullmatch(sequence))


def _mouse_report(sequence: str) -> str | None:
    """Restate a mouse report in mode 1006, where alone prompt_toolkit knows every button."""
    if sequence.startswith(_OLD_MOUSE):
        button, x, y = ((ord(character) & 0xFF) - 32 for character in sequence[len(_OLD_MOUSE) :])
    elif found := _MOUSE.fullmatch(sequence):
        if found[1]:
            return sequence
        button, x, y = int(found[2]) - 32, int(found[3]), int(found[4])
    else:
        return None
    is_release = button == 3
    return f"\x1b[<0;{x};{y}m" if is_release else f"\x1b[<{button};{x};{y}M"
