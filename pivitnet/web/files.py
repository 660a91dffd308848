"""The page's files, and the first document, which names them and holds the page's words.

The files are under a folder that is named by their digest, so a browser keeps them for good. A
second visit asks only for the first document.
"""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..text import page as words
from ..words import Language, Text
from .views.voice import Json

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`, which on Windows takes whatever the registry says of a script.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

FILES = {
    path.relative_to(STATIC).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in _TYPES
}
FOLDER = sha256(repr(FILES).encode()).hexdigest()[:10]

_TEMPLATE = Template((STATIC / "index.html").read_text("utf-8"))
_BOOT = (STATIC / "boot.js").read_text("utf-8")
BOOT_HASH = f"'sha256-{b64encode(sha256(_BOOT.encode()).digest()).decode()}'"
"""By this, the content security policy allows the one script that is in the document itself."""


class Document(NamedTuple):
    script: str
    styles: tuple[str, ...]
    needs: str
    """A browser that has this CSS, and dialogs, has all else that the script and styles use."""
    too_old: Text


_STYLES = "styles/base.css", "styles/tiles.css", "styles/views.css", "styles/evening.css"
PAGE = Document(
    "main.js",
    (*_STYLES, "styles/race.css"),
    "(height: 1dvh)",
    words.browser_too_old(safari="15.4", chrome="108", samsung="21", firefox="101"),
)
PROJECTOR = Document(
    "projector/main.js",
    (*_STYLES, "projector/projector.css"),
    "(height: 1dvh) and (container-type: size)",
    words.browser_too_old(safari="16", chrome="108", samsung="21", firefox="110"),
)


def first_document(document: Document, welcomes: list[Json], language: Language) -> str:
    """`welcomes` has the page's words in each language, so that it can switch with no network."""
    texts = {"loading": words.LOADING, "retrying": words.RETRYING, "too_old": document.too_old}
    texts["no_scripts"] = words.NEEDS_SCRIPTS
    links = (f'<link rel="stylesheet" href="/{FOLDER}/{style}">' for style in document.styles)
    return _TEMPLATE.substitute(
        {name: escape(language.say(text)) for name, text in texts.items()},
        language=language.code.replace("_", "-"),
        folder=FOLDER,
        needs=document.needs,
        script=document.script,
        styles="".join(links),
        boot=_BOOT,
        welcomes=json.dumps(welcomes, separators=(",", ":")).replace("<", "\\u003c"),
    )
