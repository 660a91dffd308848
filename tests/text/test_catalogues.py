"""Every catalogue is whole and up to date. `python -m tests.catalogues` says what one lacks."""

import io
import pkgutil
import re
from collections.abc import Mapping
from enum import Enum, EnumType
from importlib import import_module

import pytest
from babel.messages.mofile import read_mo

import pivitnet.text
import pivitnet.words
from pivitnet.text import languages
from pivitnet.text.languages import CATALOGUES
from pivitnet.words import ENGLISH, Phrase

from ..catalogues import phrases
from ..catalogues import updating as catalogues

FOUND = list(phrases.in_the_project())
each_catalogue = pytest.mark.parametrize(
    "path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem
)


def contents(compiled):
    catalogue = read_mo(io.BytesIO(compiled))
    return catalogue.plural_forms, [(m.context, m.id, m.string) for m in catalogue if m.id]


def as_mo_now(path):
    return catalogues.as_mo(catalogues.updated(catalogues.read(path), FOUND))


@each_catalogue
def test_every_phrase_is_translated_with_the_same_placeholders(path):
    assert list(catalogues.faults(catalogues.updated(catalogues.read(path), FOUND))) == []


@each_catalogue
def test_no_translation_is_left_over(path):
    old = catalogues.read(path)
    assert catalogues.unused(old, catalogues.updated(old, FOUND)) == []


@each_catalogue
def test_the_compiled_catalogue_is_not_stale(path):
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(as_mo_now(path))


@each_catalogue
def test_a_translation_keeps_the_options_and_variables_that_it_names(path):
    typed = re.compile(r"--[a-z-]*[a-z]|PIVIT_[A-Z]+|`pivit [a-z]+")
    for message in catalogues.read(path):
        if message.id and not message.pluralizable and message.string:
            assert set(typed.findall(message.id)) <= set(typed.findall(message.string))


def test_each_language_has_its_source_and_a_name_of_its_own():
    offered = languages.available()
    assert list(offered) == ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]
    assert len({language.name for language in offered.values()}) == len(offered)
    assert (offered["en"], offered["es"].code, offered["es"].name) == (ENGLISH, "es", "Español")


def phrases_in(value):
    if isinstance(value, Phrase):
        yield value._replace(arguments=None)
    elif isinstance(value, Enum):
        yield from phrases_in(value.value)
    elif isinstance(value, Mapping):
        yield from phrases_in(list(value.values()))
    elif isinstance(value, tuple | list | EnumType):
        for item in value:
            yield from phrases_in(item)


def test_extraction_sees_every_phrase_that_the_program_holds():
    held = set()
    for package in pivitnet.text, pivitnet.words:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            held.update(phrases_in(vars(import_module(module.name))))
    assert len(held) > 500
    assert held <= {phrase for _, phrase in FOUND}


@pytest.mark.parametrize(
    "source",
    [
        'Phrase(f"{name} wins")',
        "words.Phrase(text)",
        'Phrase("a" + b)',
        'Phrase("back", context=meaning)',
        "Phrase(*forms)",
        "from pivitnet.words import Phrase as P",
    ],
)
def test_a_phrase_that_extraction_could_not_read_is_an_error(source):
    with pytest.raises(phrases.NotALiteral, match=r"topic\.py:1"):
        list(phrases.in_source(source, "topic.py"))


TILES = Phrase("{count} tile", "{count} tiles")
_ENTRY = 'msgid "{count} tile"\nmsgid_plural "{count} tiles"\nmsgstr[0] "%s"\nmsgstr[1] "%s"\n'


@pytest.fixture
def update(tmp_path, monkeypatch, capsys):
    """Runs the command on a folder of its own, for a program that has one phrase."""
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    monkeypatch.setattr(phrases, "in_the_project", lambda: [("topic.py", TILES)])
    return lambda *codes: (catalogues.main(codes), capsys.readouterr().out)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "not translated"),
        (_ENTRY % ("{count} Stein", ""), "not translated"),
        ("#, fuzzy\n" + _ENTRY % ("{count} Stein", "{count} Steine"), "fuzzy"),
        (_ENTRY % ("{count} Stein", "{Zahl} Steine"), "placeholders"),
        (_ENTRY % ("{count} Stein", "Steine"), "placeholders"),
        (_ENTRY % ("{count} Stein", "{count Steine"), "placeholders"),
        (_ENTRY % ("{count} Stein", "{count} Steine %s"), "placeholders"),
    ],
    ids=range(7),
)
def test_a_faulty_translation_is_reported(update, tmp_path, entry, fault):
    (tmp_path / "de.po").write_text(entry)
    status, printed = update()
    assert (status, fault in printed) == (1, True)


def test_an_unused_translation_is_removed_and_shown_for_reuse(update, tmp_path):
    whole = _ENTRY % ("{count} Stein", "{count} Steine")
    (tmp_path / "de.po").write_text(f'{whole}\nmsgid "stick"\nmsgstr "Stab"\n')
    assert update() == (0, "de.po: removed 'stick', which was 'Stab'\n")
    assert "Stab" not in (tmp_path / "de.po").read_text()


def test_a_new_language_takes_one_file_which_a_second_update_leaves_alone(update, tmp_path):
    assert update("de")[0] == 1
    path = tmp_path / "de.po"
    path.write_text(re.sub(r'(msgstr\[(\d)\]) ""', r'\1 "{count} Form \2"', path.read_text()))
    assert update() == (0, "")
    before = [file.read_bytes() for file in sorted(tmp_path.glob("de.*"))]
    assert update() == (0, "")
    assert [file.read_bytes() for file in sorted(tmp_path.glob("de.*"))] == before
    assert not re.search(r"\d{4}|@|:\d", path.read_text())  # No dates, people or line numbers.
    assert contents(before[0])[1][0][2] == ["{count} Form 0", "{count} Form 1"]
