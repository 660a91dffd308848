"""The languages that there are catalogues for, and which of them a person has asked for."""

import locale
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from ..words import ENGLISH, BadInput, Language
from . import errors

CATALOGUES = Path(__file__).with_name("catalogues")

_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_LANGUAGE_BITS, _WINDOWS_MAIN_COUNTRY = 0x3FF, 0x400


@cache
def codes() -> Sequence[str]:
    return [ENGLISH.code, *sorted(p.stem for p in CATALOGUES.iterdir() if p.suffix == ".mo")]


def available() -> Mapping[str, Language]:
    """Every language by its code, with English first."""
    return {code: _load(code) for code in codes()}


def named(name: str, source: str) -> Language:
    """The language for a code such as `es` or for a name, or a `BadInput` that names `source`."""
    if language := _of_locale(name) or _called(name):
        return language
    choices = ", ".join(f"{code} ({language.name})" for code, language in available().items())
    raise BadInput(errors.NO_SUCH_LANGUAGE(source=source, choices=choices, text=repr(name)))


def of_environment(environment: Mapping[str, str]) -> Language | None:
    """The first of a person's languages that we have, else English. None if they have set none.

    Only the names are read, so a locale need not be installed.
    """
    own_locale = next(filter(None, map(environment.get, _LOCALE_VARIABLES)), "")
    preferred = environment.get("LANGUAGE", "").split(":")
    if names := list(filter(None, [environment.get("PIVIT_LANG"), *preferred, own_locale])):
        return first_of(names)
    return None


def first_of(names: Iterable[str]) -> Language:
    """The first of those languages that we have, else English."""
    return next(filter(None, map(_of_locale, names)), ENGLISH)


def of_windows() -> Language | None:
    """The language of Windows' own menus, or None on any other system."""
    if sys.platform == "win32":
        import ctypes

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        # Python's table lacks some regions, such as Latin America.
        main = number & _WINDOWS_LANGUAGE_BITS | _WINDOWS_MAIN_COUNTRY
        return _of_locale(locale.windows_locale.get(number) or locale.windows_locale.get(main, ""))
    return None


def spelled_for(language: Language, encoding: str) -> Language:
    """The same language, without the accents and signs that an encoding lacks."""
    return language if encoding == "utf-8" else _load(language.code, encoding)


def _of_locale(name: str) -> Language | None:
    """The language for `es`, `es-MX` or `es_MX.UTF-8`. A region's own catalogue wins."""
    wanted = re.split("[.@]", name.strip().lower())[0].replace("-", "_")
    known = {code.lower(): code for code in codes()}
    code = known.get(wanted) or known.get(wanted.partition("_")[0])
    return _load(code) if code else None


def _called(name: str) -> Language | None:
    """The language with this name of its own or in English, with or without accents."""
    wanted = _plainer(name.strip().lower())
    own_names = {_plainer(language.name.lower()): language for language in available().values()}
    return own_names.get(wanted) or _of_locale(locale.locale_alias.get(wanted, ""))


@cache
def _load(code: str, encoding: str | None = None) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        catalogue = GNUTranslations(file)
    return Language(_Respelled(catalogue, encoding) if encoding else catalogue, code)


class _Respelled(NullTranslations):
    """Changes the catalogue's own words alone, so that a name or a path is never misquoted."""

    def __init__(self, catalogue: NullTranslations, encoding: str) -> None:
        super().__init__()
        self._catalogue, self._encoding = catalogue, encoding

    def gettext(self, message: str) -> str:
        return self._respelled(self._catalogue.gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._respelled(self._catalogue.ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return self._respelled(self._catalogue.pgettext(context, message))

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        return self._respelled(self._catalogue.npgettext(context, msgid1, msgid2, n))

    def _respelled(self, text: str) -> str:
        return "".join(c if c.encode(self._encoding, "ignore") else _plainer(c) for c in text)


def _plainer(character: str) -> str:
    """Respell `ñ` as `n`, and `¿` as nothing. The stream escapes what has no plainer form."""
    parts = unicodedata.normalize("NFKD", character)
    return "".join(c for c in parts if c not in "¿¡" and not unicodedata.combining(c))
