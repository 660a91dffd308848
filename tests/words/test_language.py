"""How Spanish, as one language that is not English, says what the library gives it."""

import errno
import sqlite3
from contextlib import closing

import pytest

from pivitnet.text import keys, languages, menus
from pivitnet.words import ENGLISH, Why, system_cause

SPANISH = languages.available()["es"]


@pytest.mark.parametrize(
    ("last", "conjunction"),
    [("Eva", "y"), ("Inés", "e"), ("hilda", "e"), ("Íñigo", "e"), ("Hielo", "y"), ("y1", "y")],
    ids=ascii,
)
def test_and_changes_before_the_sound_of_i(last, conjunction):
    assert SPANISH.listed(["Ana", "Ben", last]) == f"Ana, Ben {conjunction} {last}"
    assert ENGLISH.listed(["Ana", last]) == f"Ana and {last}"


def test_a_count_picks_the_form_of_the_whole_sentence():
    assert SPANISH.say(Why.TILES_LEFT(count=1)) == "Todavía te queda 1 ficha por poner."
    assert SPANISH.say(Why.TILES_LEFT(count=2)) == "Todavía te quedan 2 fichas por poner."


def test_a_context_tells_two_meanings_apart_and_is_never_shown():
    both = keys.BACK, keys.TAKE_BACK
    assert [ENGLISH.say(phrase) for phrase in both] == ["back", "back"]
    assert [SPANISH.say(phrase) for phrase in both] == ["volver", "quitar"]


@pytest.mark.parametrize(
    ("encoding", "said"), [("ascii", "Te rindes?"), ("cp850", "¿Te rindes?")], ids=ascii
)
def test_a_sign_is_left_out_only_where_the_encoding_lacks_it(encoding, said):
    assert languages.spelled_for(SPANISH, encoding).say(menus.ASK_GIVE_UP) == said


def test_accents_are_taken_from_our_words_but_not_from_a_name():
    said = languages.spelled_for(SPANISH, "ascii").say(Why.TABLE_CLOSED(table="café"))
    assert said == "El anfitrion cerro la mesa café."


def test_the_systems_cause_stays_its_own_in_english():
    reason = Why.STORE_UNREADABLE(path="x", cause=system_cause(OSError(errno.ENOSPC, "No space")))
    assert str(reason) == "Trouble with x: No space."
    assert SPANISH.say(reason) == "Hay un problema con x: el disco está lleno."


def test_sqlites_cause_is_worded_from_its_code():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA query_only = ON")
        with pytest.raises(sqlite3.Error) as failure:
            database.execute("CREATE TABLE games (id)")
    assert SPANISH.say(system_cause(failure.value)) == "es de solo lectura"


def test_a_cause_that_has_no_phrase_is_still_given():
    assert SPANISH.say(system_cause(OSError(9_999, "Out of tape"))) == "Out of tape"
