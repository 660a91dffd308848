"""Letting a viewer in: what a store remembers of them, their name, and the party's password."""

import asyncio
from collections.abc import Callable

from pivitnet.play.text_input import NAME_CHARACTERS
from pivitnet.storage.archive import Archive
from pivitnet.storage.database import Database
from pivitnet.storage.identity import is_another_player, is_running
from pivitnet.storage.preferences import StoredPreferences, has_an_identity
from pivitnet.text import keys, menus
from pivitnet.text.languages import available
from pivitnet.text.styled import short
from pivitnet.words import Text

from ...console.output import change_own_language, is_language_named
from ..application import Terminal
from ..page import WaitingPage
from ..preferences import Preferences
from ..widgets.questions import NamePrompt, PasswordPrompt


def recall_own(terminal: Terminal, database: Database) -> None:
    """Load this user's preferences. `--lang` wins over a language that was chosen in a menu."""
    stored = StoredPreferences(database)
    values = stored.read()
    if Archive(database).has_any_play():
        values["played"] = "yes"

    def save(name: str, value: str) -> None:
        stored.save(name, value)
        change_own_language(terminal.language)

    terminal.preferences = Preferences(values, save)
    if not is_language_named():
        _use_the_chosen_language(terminal)
        change_own_language(terminal.language)


def recall_guest(terminal: Terminal, database: Database, who: str) -> None:
    stored = StoredPreferences(database, who)
    terminal.preferences = Preferences(stored.read(), stored.save)
    _use_the_chosen_language(terminal)


async def name_the_player(
    terminal: Terminal, database: Database, given: str | None, login: str
) -> None:
    """A home with no player yet asks, and so does a second window while its player is running.

    A home that has played under the login name goes on so.
    """
    preferences = terminal.preferences
    preferences.is_another_player = lambda name: is_another_player(
        database, name, preferences.name_in_use(login)
    )
    own = preferences.name_in_use(login)
    if is_running(database, own):
        question = menus.ASK_SECOND_NAME(name=short(own))
        suggestion = f"{own[: NAME_CHARACTERS - 2]}-2"
        preferences.borrower = given or await _ask_for_a_name(terminal, question, suggestion)
    elif not (given or preferences.name or has_an_identity(database)):
        name = await _ask_for_a_name(terminal, menus.ASK_FIRST_NAME, login)
        if StoredPreferences(database).read().get("name"):  # Another window answered first.
            preferences.borrower = name
        else:
            preferences.name = name
    elif given != own:
        preferences.borrower = given


async def _ask_for_a_name(terminal: Terminal, question: Text, suggestion: str) -> str:
    answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
    waiting, terminal.page = terminal.page, WaitingPage(terminal, "")
    way_out = keys.LEAVE, terminal.quit
    terminal.dialog = NamePrompt(terminal, question, suggestion, answer.set_result, way_out)
    terminal.redraw()
    name = await answer
    terminal.page = waiting
    terminal.redraw()
    return name


def _use_the_chosen_language(terminal: Terminal) -> None:
    if code := terminal.preferences.language:
        terminal.language = available().get(code, terminal.language)


_LOOK_S = 0.25


async def ask_for_password(terminal: Terminal, question: Text, way_out: Text) -> str | None:
    """Return the password that is typed, or None if the player takes the way out."""
    answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
    terminal.dialog = PasswordPrompt(terminal, question, way_out, answer.set_result)
    terminal.redraw()
    return await answer


async def ask_when_due(
    terminal: Terminal, question: Callable[[], Text | None], is_right: Callable[[str], bool]
) -> str | None:
    """Wait until there is a question. It is asked until the password is right, or none is given."""
    while terminal.dialog or not (asking := question()):
        await asyncio.sleep(_LOOK_S)
    while password := await ask_for_password(terminal, asking, keys.STAY_HERE):
        if is_right(password):
            break
        asking = menus.WRONG_PASSWORD
    return password
