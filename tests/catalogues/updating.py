"""Bring the catalogues up to date with the source.

Each `.po` gains the new phrases, loses the unused ones, and is compiled into the `.mo` beside it.
What is left for a translator is printed, and makes the exit status 1.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from pivitnet.text.languages import CATALOGUES
from pivitnet.words import Phrase

from . import phrases

_PERCENT_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?")


class _Undated(Catalog):
    """Leaves out the dates and people that Babel would add, so that only phrases ever change."""

    def __init__(self, like: Catalog) -> None:
        super().__init__(like.locale, header_comment=like.header_comment, fuzzy=False)
        self.mime_headers = [("Plural-Forms", like.plural_forms)]

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale_identifier)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit\n"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.stem, header_comment="")
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def updated(old: Catalog, found: Iterable[tuple[str, Phrase]]) -> Catalog:
    """A catalogue of exactly these phrases, with the translations and comments of the old one."""
    new = _Undated(old)
    for file, (english, plural, _, context, _) in found:
        key = (english, plural) if plural else english
        if (twin := new.get(english, context)) and twin.id != key:
            raise ValueError(f"{file}: {english!r} is also used with another plural: add a context")
        blank = ("",) * new.num_plurals if plural else ""
        message = new.add(key, blank, [(file, 0)], context=context)
        if (known := old.get(english, context)) and known.id == key:
            message.string, message.user_comments = known.string, known.user_comments
            message.flags |= known.flags & {"fuzzy"}
    return new


def as_po(catalogue: Catalog) -> bytes:
    write_po(file := io.BytesIO(), catalogue, width=0, include_lineno=False)
    return file.getvalue().strip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in _messages(catalogue):
        english, forms = _forms(message.id)[0], _forms(message.string)
        if not all(forms):
            yield f"not translated: {english!r}"
        elif message.fuzzy:
            yield f"marked as fuzzy: {english!r}"
        elif any(_placeholders(form) != _placeholders(english) for form in forms):
            yield f"the placeholders differ: {english!r}"


def unused(old: Catalog, new: Catalog) -> list[Message]:
    wanted = {(message.id, message.context) for message in new}
    dropped = [message for message in _messages(old) if (message.id, message.context) not in wanted]
    return [*dropped, *old.obsolete.values()]


def _messages(catalogue: Catalog) -> Iterator[Message]:
    """All but the header."""
    return (message for message in catalogue if message.id)


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text or ""] if text is None or isinstance(text, str) else text


def _placeholders(template: str) -> set[object] | None:
    """Ours, in braces, and argparse's, after a percent sign. None if a brace is unpaired."""
    try:
        fields = {field[1:] for field in Formatter().parse(template) if field[1] is not None}
    except ValueError:
        return None
    return {*fields, *_PERCENT_PLACEHOLDER.findall(template)}


def main(new_codes: Sequence[str]) -> int:
    found, status = list(phrases.in_the_project()), 0
    for path in sorted({*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{c}.po" for c in new_codes)}):
        old = read(path)
        new = updated(old, found)
        path.write_bytes(as_po(new))
        path.with_suffix(".mo").write_bytes(as_mo(new))
        for message in unused(old, new):
            print(f"{path.name}: removed {message.id!r}, which was {message.string!r}")
        for fault in faults(new):
            print(f"{path.name}: {fault}")
            status = 1
    return status
