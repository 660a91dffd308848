"""Colours and glyphs, for terminals with 256 colours, 16, 8 or none, and Unicode or only ASCII."""

import codecs
import re
import sys
from collections.abc import Mapping
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

# The tiles are xterm colours 124, 208, 228, 79, 27, 90 and 242, which stay far apart under the
# common kinds of colour blindness. They are chosen for this background, so we paint our own.
_RICH = {
    "page": "bg:#1c1c1c #d0d0d0",
    "dim": "#8a8a8a",
    "border": "#585858",
    "title": "bold #ffffff",
    "bar": "bg:#303030 #eeeeee",
    "key": "bold #87d7ff",
    "good": "#5fd7af",
    "bad": "bold #ff8787",
    "alarm": "bold bg:#d70000 #ffffff",
    "chosen": "bold bg:#eeeeee #000000",
    "marked": "bold",
    "base": "underline",
    "stick": "bold bg:#ffd700 #000000",
    "lead": "bold #ffd700",
    "rival": "#87afd7",
    "qr": "bg:#000000 #ffffff",
    "r": "bg:#af0000 #ffffff",
    "o": "bg:#ff8700 #000000",
    "y": "bg:#ffff87 #000000",
    "g": "bg:#5fd7af #000000",
    "b": "bg:#005fff #ffffff",
    "p": "bg:#870087 #ffffff",
    "wild": "bg:#6c6c6c #ffffff",
}
_SIXTEEN = {
    "page": "bg:ansiblack ansigray",
    "dim": "ansicyan",
    "border": "ansibrightblack",
    "title": "bold ansiwhite",
    "bar": "bg:ansigray ansiblack",
    "key": "bold ansibrightcyan",
    "good": "ansibrightgreen",
    "bad": "bold ansibrightred",
    "alarm": "bold bg:ansired ansiwhite",
    "chosen": "bg:ansiwhite ansiblack",
    "marked": "underline",
    "base": "underline",
    "stick": "bg:ansiyellow ansiblack",
    "lead": "bold ansibrightyellow",
    "rival": "ansicyan",
    "qr": "bg:ansiblack ansiwhite",
    "r": "bg:ansired ansiwhite",
    "o": "bg:ansiyellow ansiblack",
    "y": "bg:ansibrightyellow ansiblack",
    "g": "bg:ansigreen ansiblack",
    "b": "bg:ansiblue ansiwhite",
    "p": "bg:ansimagenta ansiwhite",
    "wild": "bg:ansigray ansiblack",
}
# With no bright backgrounds there is one yellow, which the Linux console draws brown. So that is
# orange, and yellow is the lightest that is left. The console also draws an underline as a colour
# and bold black as grey, and either would hide a tile's code.
_EIGHT = {
    "page": "bg:ansiblack ansigray",
    "dim": "ansicyan",
    "border": "ansigray",
    "title": "bold ansigray",
    "bar": "bg:ansigray ansiblack",
    "key": "bold ansicyan",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "alarm": "bold bg:ansired ansigray",
    "chosen": "bg:ansigray ansiblack",
    "stick": "bg:ansiyellow ansiblack",
    "lead": "bold ansiyellow",
    "rival": "ansicyan",
    "qr": "bg:ansiblack ansigray",
    "r": "bold bg:ansired ansigray",
    "o": "bg:ansiyellow ansiblack",
    "y": "bg:ansigray ansiblack",
    "g": "bg:ansigreen ansiblack",
    "b": "bold bg:ansiblue ansigray",
    "p": "bold bg:ansimagenta ansigray",
    "wild": "bg:ansicyan ansiblack",
}
_NO_COLOUR = {
    **dict.fromkeys(("title", "key", "bad", "marked", "lead"), "bold"),
    **dict.fromkeys(("bar", "chosen", "stick", "wild", *"roygbp"), "reverse"),
    "alarm": "bold reverse",
    "base": "underline",
}
_PALETTES = {
    256: (ColorDepth.DEPTH_8_BIT, _RICH),
    16: (ColorDepth.DEPTH_4_BIT, _SIXTEEN),
    8: (ColorDepth.DEPTH_4_BIT, _EIGHT),
    0: (ColorDepth.DEPTH_1_BIT, _NO_COLOUR),
}


class Theme(NamedTuple):
    colours: int
    unicode: bool
    may_draw_wide: bool = False
    """Whether characters of ambiguous width, such as é and ─, may take two cells."""

    @property
    def depth(self) -> ColorDepth:
        return _PALETTES[self.colours][0]

    @property
    def style(self) -> Style:
        _, palette = _PALETTES[self.colours]
        palette = {**palette, **_edges(palette)}
        return Style.from_dict({class_of(name): look for name, look in palette.items()})


def _edges(palette: Mapping[str, str]) -> dict[str, str]:
    """Each tile's own colour as ink, for the half cell that parts it from the next."""
    backgrounds = {name: palette[name].split() for name in ("wild", *"roygbp")}
    return {
        f"{name}-edge": word.removeprefix("bg:")
        for name, look in backgrounds.items()
        for word in look
        if word.startswith("bg:")
    }


def class_of(name: str) -> str:
    """prompt_toolkit has classes of its own, such as `b` for bold."""
    return f"pivit-{name}"


def theme_for(environment: Mapping[str, str], encoding: str) -> Theme:
    locale = _locale_of(environment)
    unicode = codecs.lookup(encoding).name == "utf-8" and locale not in ("C", "POSIX")
    is_east_asian = re.match("(ja|ko|zh)(?![a-z])", locale) is not None
    return Theme(_colours_of(environment), unicode, unicode and is_east_asian)


def _colours_of(environment: Mapping[str, str]) -> int:
    """Judge a terminal's colours by its name alone, since a guest's may not be in our terminfo."""
    terminal = environment.get("TERM", "")
    if environment.get("NO_COLOR") or re.match(r"vt(?!e)", terminal):
        return 0
    if terminal.startswith("linux"):  # Whatever a profile has put in COLORTERM.
        return 8
    modern = ("256", "direct", "kitty", "alacritty", "ghostty", "foot", "wezterm")
    is_modern = any(word in terminal for word in modern) or environment.get("COLORTERM")
    if is_modern or (sys.platform == "win32" and not terminal):
        return 256
    return 16 if any(word in terminal for word in ("16color", "88color", "rxvt-unicode")) else 8


def _locale_of(environment: Mapping[str, str]) -> str:
    """In the C locale Python writes UTF-8 and sets LC_CTYPE, but the terminal may not agree."""
    own = environment.get("LC_CTYPE", "").replace("C.UTF-8", "")
    return environment.get("LC_ALL") or own or environment.get("LANG", "")
