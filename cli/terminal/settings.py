"""Changing the language of a screen."""

from pivitnet.text.languages import available
from pivitnet.words import Language

from .page import Screen


def next_language(screen: Screen) -> Language:
    languages = list(available().values())
    codes = [language.code for language in languages]
    place = codes.index(screen.language.code) if screen.language.code in codes else -1
    return languages[(place + 1) % len(languages)]


def switch_language(screen: Screen) -> None:
    screen.language = next_language(screen)
    screen.preferences.language = screen.language.code
