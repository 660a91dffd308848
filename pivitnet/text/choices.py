"""A seat's offers as a menu: worded, grouped, and with a question before whatever costs points.

The terminal and the page draw the same menu. Each adds choices of its own, such as its help.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from ..game.rules import HEAD_STARTS
from ..play.lesson import LessonView
from ..play.offers import RULE_CHOICES, Offer, rule_option
from ..play.practice import Exercise, PracticeIntent, PracticeView
from ..play.seat.view import ListedTable, SearchView, SeatView
from ..words import Language, Text
from . import guests, lobby, menus, practice, rounds, tournament
from .status import missing_names
from .styled import short
from .tables import table_line


class Group(Enum):
    """The parts of the menu, in order. `TABLE`, `PARTY` and `SETTINGS` are each one submenu."""

    MAIN = auto()
    """These get the game going, and the page shows them as buttons."""
    TOP = auto()
    TABLE = auto()
    PARTY = auto()
    SETTINGS = auto()
    LAST = auto()


class Question(NamedTuple):
    title: Text
    about: Text
    no: Text


class Choice(NamedTuple):
    """One line of a menu. `do` is a verb, a submenu's name, or a word of the front end's own."""

    label: Text
    do: str = ""
    argument: Any = None
    ask: Question | None = None
    items: Sequence["Choice"] = ()
    value: Text = ""
    about: Text = ""


Groups = dict[Group, list[Choice]]

_GIVING_UP = Question(menus.ASK_GIVE_UP, menus.ABOUT_GIVING_UP, menus.KEEP_BUILDING)
_RETURNING = Question(menus.ASK_RETURN_STICK, menus.ABOUT_RETURNING, menus.KEEP_IT)
_GOING_ON = Question(menus.ASK_GO_ON, menus.ABOUT_GOING_ON, menus.KEEP_WAITING)

_PLAIN: Mapping[str, tuple[Group, Text, Question | None]] = {
    "resume": (Group.MAIN, rounds.RESUME, None),
    "start": (Group.MAIN, rounds.START_ANYWAY, None),
    "return": (Group.MAIN, menus.RETURN_STICK, _RETURNING),
    "give_up": (Group.TOP, menus.GIVE_UP, _GIVING_UP),
    "enter": (Group.TOP, tournament.ENTER, None),
    "rename": (Group.SETTINGS, menus.RENAME, None),
}
"""The verbs that are always worded alike. Claims, trades and chat have controls of their own."""


def choices_for(view: SeatView, others: Sequence[ListedTable], language: Language) -> Groups:
    groups: Groups = {group: [] for group in Group}
    for group, choice in _worded(view, others, language):
        if choice.items or Offer(choice.do, choice.argument) in view.offers:
            groups[group].append(choice)
    if view.evening.standings or view.evening.tournament:
        groups[Group.PARTY].insert(0, Choice(tournament.STANDINGS, "standings"))
    for group, choice in _ways_to_practise(view):
        groups[group].append(choice)
    return groups


def menu_of(groups: Groups, settings: Text) -> list[Choice]:
    """Put each group that has several choices in a submenu. `settings` is the last one's label."""
    titles = {
        Group.TABLE: menus.TABLE_AND_RULES,
        Group.PARTY: menus.THE_PARTY,
        Group.SETTINGS: settings,
    }
    menu = []
    for group, choices in groups.items():
        is_submenu = group in titles and len(choices) > 1
        menu += (
            [Choice(titles[group], group.name.lower(), items=choices)] if is_submenu else choices
        )
    return menu


def search_choices(search: SearchView, language: Language) -> list[Choice]:
    elsewhere = Question(menus.ASK_MOVE, menus.ABOUT_LEAVING, menus.KEEP_WAITING)
    choices = [
        Choice(menus.GO_ON_WITHOUT(names=missing_names(search, language)), "go_on", ask=_GOING_ON),
        Choice(guests.SIT_ELSEWHERE, "move", ask=elsewhere),
        Choice(menus.LEAVE, "leave"),
    ]
    return [choice for choice in choices if Offer(choice.do) in search.offers]


def faulty_claim(fault: Text) -> Choice:
    ask = Question(menus.ASK_CLAIM_FAULTY, fault, menus.KEEP_BUILDING)
    return Choice(menus.CLAIM_ANYWAY, "claim", "anyway", ask)


def _worded(
    view: SeatView, others: Sequence[ListedTable], language: Language
) -> Iterator[tuple[Group, Choice]]:
    """Give every choice that there could be. A submenu holds only what is offered."""

    def submenu(label: Text, name: str, items: list[Choice]) -> Choice:
        return Choice(label, name, items=[c for c in items if (c.do, c.argument) in view.offers])

    if view.offered_table:
        yield Group.TOP, Choice(menus.TAKE_SEAT_AT(table=short(view.offered_table)), "go_on")
    else:
        label = menus.GO_ON_WITHOUT(names=missing_names(view, language))
        yield Group.TOP, Choice(label, "go_on", ask=_GOING_ON)
    yield Group.MAIN, Choice(lobby.READY, "ready", True)
    yield Group.MAIN, Choice(lobby.NOT_READY, "ready", False)
    for name in view.comebacks:  # Not a button, which a tap meant for Ready or Done could hit.
        yield Group.TOP, Choice(guests.VOUCH(name=short(name)), "vouch", name)
    skills = [Choice(label, "add_bot", skill) for skill, label in lobby.SKILLS.items()]
    bots = [Choice(player.name, "remove_bot", player.name) for player in view.table.players]
    rules = [rule for field in RULE_CHOICES if len((rule := _rule(view, field)).items) > 1]
    yield Group.TOP, submenu(lobby.ADD_A_BOT, "bots", skills)
    yield Group.TABLE, Choice(lobby.CHANGE_THE_RULES, "rules", items=rules)
    yield Group.TABLE, submenu(lobby.REMOVE_A_BOT, "removals", bots)
    for verb, (group, text, ask) in _PLAIN.items():
        yield group, Choice(text, verb, ask=ask)
    yield Group.TOP if view.table.in_game else Group.TABLE, Choice(rounds.PAUSE, "pause")
    keeping = Question(menus.ASK_KEEP, menus.ABOUT_KEEPING, menus.NOT_YET)
    yield (
        Group.MAIN,
        Choice(menus.KEEP_FOR_GOOD, "keep", ask=keeping if view.can("return") else None),
    )
    if (tiles := view.suggested_head_start) is not None and not view.you.ready:
        yield Group.MAIN, Choice(lobby.accepting(view.you.head_start, tiles), "head_start", tiles)
    yield Group.TABLE, _head_starts(view)
    may_return = view.evening.tournament and view.evening.tournament.takes_entries
    about = tournament.ABOUT_WITHDRAWING if may_return else tournament.ABOUT_LEAVING_THE_FINAL
    ask = Question(tournament.ASK_WITHDRAW, about, menus.STAY)
    yield Group.PARTY, Choice(tournament.WITHDRAW, "withdraw", ask=ask)
    ask = _giving_up_the_seat(view, menus.ASK_MOVE)
    moves = [Choice(table_line(other), "move", other.id, ask) for other in others]
    moves.append(Choice(menus.OPEN_A_TABLE, "move", ask=ask))
    yield Group.PARTY, submenu(menus.OTHER_TABLES, "tables", moves)
    yield Group.LAST, Choice(menus.LEAVE, "leave", ask=_giving_up_the_seat(view, menus.ASK_LEAVE))


def _ways_to_practise(view: SeatView) -> Iterator[tuple[Group, Choice]]:
    choices = {each: Choice(practice.EXERCISES[each], "practise", each) for each in view.exercises}
    if finishing := choices.pop(Exercise.OWN_GRID, None):
        yield Group.MAIN, finishing
    if choices:
        group = Group.MAIN if view.race else Group.TOP
        yield group, Choice(lobby.PRACTISE, "exercises", items=list(choices.values()))


def _head_starts(view: SeatView) -> Choice:
    present = lobby.head_start_value(view.you.head_start)
    others = [
        Choice(lobby.head_start_value(tiles), "head_start", tiles)
        for tiles in HEAD_STARTS
        if Offer("head_start", tiles) in view.offers and view.table.rules.head_starts
    ]
    items = [Choice(lobby.PRESENT_VALUE(value=present)), *others] if others else []
    return Choice(lobby.HEAD_START, "head_starts", items=items, about=lobby.ABOUT_HEAD_STARTS)


def practice_choices(view: PracticeView) -> list[Choice]:
    """What an exercise offers, besides a way out."""
    if isinstance(view, LessonView) or view.solo.builder is None:
        return []
    if view.solo.ending:
        return [Choice(practice.next_step(view), "practise", PracticeIntent.NEXT)]
    is_timed = view.daily is not None and view.daily.is_first and not view.daily.first.was_hinted
    hinting = Question(practice.ASK_HINT, practice.HINT_COSTS_THE_TIME, menus.KEEP_BUILDING)
    ending = Question(menus.ASK_GIVE_UP, practice.ENDS_THE_STREAK, menus.KEEP_BUILDING)
    is_first = view.daily is not None and view.daily.is_first
    return [
        Choice(menus.HINT, "practise", PracticeIntent.HINT, hinting if is_timed else None),
        Choice(practice.GIVE_UP, "practise", PracticeIntent.GIVE_UP, ending if is_first else None),
    ]


def _rule(view: SeatView, field: str) -> Choice:
    """Its present value comes first, and to pick that changes nothing."""
    present = lobby.rule_value(field, getattr(view.table.rules, field))
    values = [Choice(lobby.PRESENT_VALUE(value=present))]
    for value in RULE_CHOICES[field]:
        if Offer("set_rules", option := rule_option(field, value)) in view.offers:
            values.append(Choice(lobby.rule_value(field, value), "set_rules", option))
    name, about = lobby.RULE_NAMES[field], lobby.ABOUT_CHANGING_A_RULE
    return Choice(name, f"rules/{field}", items=values, value=present, about=about)


def _giving_up_the_seat(view: SeatView, title: Text) -> Question | None:
    heat = view.evening.tournament
    if heat and heat.are_you_in and any(t.is_yours and not t.has_finished for t in heat.seating):
        return Question(title, tournament.ABOUT_WALKING_OFF, menus.STAY)
    return Question(title, menus.ABOUT_LEAVING, menus.STAY) if view.table.in_game else None
