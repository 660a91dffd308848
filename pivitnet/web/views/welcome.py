"""What a page needs before it has a seat: its labels, the rules and its limits."""

from ...game.tiles import HAND_SIZE, TILES
from ...play.text_input import CHAT_CHARACTERS, NAME_CHARACTERS
from ...text import help, page
from ...words import Language, Why
from ..designs import DESIGNS, SPOTS
from .voice import Json, Voice

BUNDLE_NAME = "pivit.pyz"


def welcome(language: Language, *, needs_code: bool, has_bundle: bool) -> Json:
    say = Voice(language).say
    bundle = {"name": BUNDLE_NAME, "label": say(page.BUNDLE), "about": say(page.ABOUT_THE_BUNDLE)}
    return {
        "language": language.code,
        "languageName": language.name,
        "needsCode": needs_code,
        "longestName": NAME_CHARACTERS,
        "longestChat": CHAT_CHARACTERS,
        "labels": {name: say(label) for name, label in page.LABELS.items()},
        "tiles": {tile: say(page.tile_name(tile)) for tile in sorted(TILES)},
        "designs": DESIGNS,
        "spots": SPOTS,
        "tilesLeft": [say(Why.TILES_LEFT(count=count)) for count in range(HAND_SIZE + 1)],
        "rules": [[say(rule), rule is help.ABOUT_RUNS] for rule in help.RULES],
        "bundle": bundle if has_bundle else None,
        "gestures": list(map(say, page.GESTURES)),
        "keys": [[say(key), say(job)] for key, job in help.KEYS if key not in page.TERMINAL_KEYS],
    }
