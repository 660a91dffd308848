"""Players' text. What gets past here can be shown anywhere, and stays text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from ...words import BadInput, Reason, Why
from . import limits

# Controls, lone surrogates, line separators, and marks that reorder the text around them. A fixed
# list, unlike `str.isprintable`, means the same to peers with different versions of Unicode.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
# Unicode's default ignorable code points, which are drawn as nothing, and marks of annotation.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Controls, and the invisible characters that, unlike joiners and selectors, shape no emoji or word.
_STRAY = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
)
_TAKEN_FOR = {
    "АВЕКМНОРСТХУЅІЈаеорсухѕіјһԁԛԝ": "ABEKMHOPCTXYSIJaeopcyxsijhdqw",  # noqa: RUF001
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον": "ABEZHIKMNOPTYXov",  # noqa: RUF001
    "\u2010\u2012\u2013\u2014\u2212": "-----",
    "\u2018\u2019\u02bc": "'''",
    "\u2800\U0001d159": "  ",
}
"""Cyrillic and Greek letters, dashes, apostrophes and blanks, with the ASCII that they resemble."""
_DRAWN_ALIKE = str.maketrans("".join(_TAKEN_FOR), "".join(_TAKEN_FOR.values()))
_SHOWING_NOTHING = frozenset(("Zs", "Cf", "Mn", "Me"))
"""The categories of spaces, of formatting, and of accents, which need a letter to stand on."""
_STEM_CHARACTERS = limits.NAME_CHARACTERS - 6


def is_plain(text: str) -> bool:
    return text.isprintable() or not _UNSAFE.search(text)


def plain(text: str) -> str:
    """The text on one line, with a replacement mark for whatever a terminal would act on."""
    return _UNSAFE.sub("\ufffd", " ".join(text.split()))


def is_name(text: str) -> bool:
    return 0 < len(text) <= limits.NAME_CHARACTERS and text == text.strip() and is_plain(text)


def is_visible(text: str) -> bool:
    """Whether anything of it can be seen. A new name must be, but a stored one may not."""
    return any(unicodedata.category(each) not in _SHOWING_NOTHING for each in likeness(text))


def read_name(text: str) -> str:
    """The name of a player or a table, or a `BadInput` that says what is wrong with it."""
    name = unicodedata.normalize("NFC", text).strip()
    if not name:
        raise BadInput(Why.EMPTY_NAME())
    if len(name) > limits.NAME_CHARACTERS:
        raise BadInput(Why.LONG_NAME(most=limits.NAME_CHARACTERS, length=len(name)))
    if unsafe := _UNSAFE.search(name):
        raise BadInput(Why.CONTROL_IN_NAME(character=ascii(unsafe.group())))
    if not is_visible(name):
        raise BadInput(Why.INVISIBLE_NAME())
    return name


def as_read(password: str) -> str:
    """A password as a person would read it out, without what a file or a paste has added.

    Compatibility characters, such as the º of `nº1`, stay: a party's key is made from this text.
    """
    spaced = "".join(" " if each.isspace() else each for each in password)
    return unicodedata.normalize("NFC", _STRAY.sub("", spaced).strip())


def read_password(text: str | None) -> str | None:
    """A password, or None for an empty line. Blanks are a `BadInput`, lest they open a party."""
    if not (text and text.strip("\r\n")):
        return None
    if not (password := as_read(text)):
        raise BadInput(Why.INVISIBLE_PASSWORD())
    return password


def why_unsayable(text: str) -> Reason | None:
    if 0 < len(text) <= limits.CHAT_CHARACTERS:
        return None
    return Why.CHAT_LENGTH(most=limits.CHAT_CHARACTERS)


def latest_name(known: str | None, seen: str) -> str:
    """What to call a player from now on. A suffix that `unique` added makes no new name."""
    stem, _, number = seen.rpartition("-")
    return known if known and number.isdecimal() and stem == known[:_STEM_CHARACTERS] else seen


@lru_cache(maxsize=1_024)
def likeness(name: str) -> str:
    """Text that is equal for two names if they look alike. It is for comparing, and never shown.

    Case and accents can be seen, so they count. How a letter is encoded does not.
    """
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name)).translate(_DRAWN_ALIKE)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def is_called(name: str, wanted: str | None) -> bool:
    """Whether a name looks like the one that is wanted. If none is, any will do."""
    return wanted is None or likeness(name) == likeness(wanted)


def are_alike_in_any_case(name: str, other: str) -> bool:
    """Two alphabets can have twins in one case alone, so this folds case both first and last."""
    return (
        is_called(name.casefold(), other.casefold())
        or likeness(name).casefold() == likeness(other).casefold()
    )


def unique(name: str, taken: Iterable[str]) -> str:
    """The name or, if it looks like one that is taken, the name with a suffix."""
    looks = set(map(likeness, taken))
    suffixed = (f"{name[:_STEM_CHARACTERS]}-{number}" for number in count(2))
    return next(each for each in chain([name], suffixed) if likeness(each) not in looks)
