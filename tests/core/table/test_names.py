"""Which names look alike, and what a table does about them."""

import pytest

from pivitnet.core.table.text import likeness, unique

LOOK_ALIKES = [
    ("Eva", "Eva\N{ZERO WIDTH SPACE}"),
    ("Eva", "E\N{SOFT HYPHEN}va\N{VARIATION SELECTOR-16}"),
    ("Eva", "Eva\N{HANGUL FILLER}"),
    ("Eva", "Eva\N{BRAILLE PATTERN BLANK}"),
    ("Eva", "Eva\N{TAG LATIN SMALL LETTER A}"),
    ("Eva", "\N{FULLWIDTH LATIN CAPITAL LETTER E}va"),
    ("Eva", "\N{CYRILLIC CAPITAL LETTER IE}v\N{CYRILLIC SMALL LETTER A}"),
    ("Eva", "\N{GREEK CAPITAL LETTER EPSILON}va"),
    ("José", "Jose\N{ZERO WIDTH JOINER}\N{COMBINING ACUTE ACCENT}"),
    ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
    ("Sofia", "So\N{LATIN SMALL LIGATURE FI}a"),
    ("Ana Mar", "Ana \N{NO-BREAK SPACE}Mar"),
    ("O'Hara", "O\N{RIGHT SINGLE QUOTATION MARK}Hara"),
]


@pytest.mark.parametrize(("name", "other"), LOOK_ALIKES, ids=ascii)
def test_a_name_that_looks_like_one_that_is_taken_gets_a_suffix(name, other):
    assert (unique(other, [name]), unique(name, [other])) == (f"{other}-2", f"{name}-2")


def test_a_suffix_does_not_make_another_look_alike():
    assert unique("Eva", ["Eva", "Eva\N{ZERO WIDTH SPACE}\N{EN DASH}2"]) == "Eva-3"


def test_names_that_can_be_told_apart_are_not_alike():
    names = ["Eva", "eva", "Éva", "E va", "Ева", "李雷", "李蕾", "👍", "👍🏽", "Il", "ll"]
    assert len(set(map(likeness, names))) == len(names)
