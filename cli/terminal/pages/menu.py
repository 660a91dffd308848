"""A seat's menu in the terminal: its choices as items, and the dialogs that they open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pivitnet.clock import now_ms
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.view import SeatView
from pivitnet.text import menus, rounds
from pivitnet.text.choices import Choice, Group, choices_for, menu_of
from pivitnet.text.columns import padded, width
from pivitnet.text.styled import short

from ..page import Item, Screen, next_language, switch_language
from ..widgets.dialogs import Menu, confirm
from ..widgets.evening import show_standings
from ..widgets.questions import ChatPrompt, NamePrompt

OwnItems = Mapping[Group, Sequence[Item]]
"""What a page adds to the seat's choices."""


class SeatMenu:
    """A submenu can stay open while the table changes, so it is made afresh for each frame."""

    def __init__(
        self, screen: Screen, seat: SeatModel, own: Callable[[SeatView], OwnItems] = lambda _: {}
    ) -> None:
        self._screen, self._seat, self._own = screen, seat, own
        self._acts: Mapping[str, Callable[[], object]] = {
            "standings": partial(show_standings, screen, lambda: self._view().evening),
            "rename": self._ask_for_a_name,
            "leave": screen.quit,
        }

    def items(self) -> list[Item]:
        return self._items_of(self._choices())

    def item(self, do: str) -> Item | None:
        """Find the choice that a key stands for, wherever it is in the menu."""
        return (choice := _find(self._choices(), do)) and self.item_for(choice)

    def pick(self, do: str) -> None:
        if item := self.item(do):
            item.act()

    def open(self, first: Sequence[Item] = ()) -> None:
        self._screen.dialog = Menu(self._screen, menus.MENU, lambda: [*first, *self.items()])

    def chat(self) -> None:
        self._screen.dialog = ChatPrompt(self._screen, partial(self._seat.do, "say"))

    def item_for(self, choice: Choice, act: Callable[[], object] | None = None) -> Item:
        label, do, argument, ask, items, *_ = choice
        if isinstance(argument, Item):
            return argument
        if items or not do:
            opening = partial(self._open_submenu, choice)
            return Item(label, opening, stays=True) if do else Item(label)
        if do == "practise":
            act = partial(self._seat.practise, argument)
        item = Item(label, act or self._acts.get(do) or partial(self._seat.do, do, argument))
        return item._replace(act=partial(confirm, self._screen, *ask, item)) if ask else item

    def _view(self) -> SeatView:
        return self._seat.view(now_ms())

    def _choices(self) -> list[Choice]:
        screen, view = self._screen, self._view()
        groups = choices_for(view, self._seat.other_tables(), screen.language)
        if view.table.start_left_ms is not None and view.you.ready:
            groups[Group.MAIN].append(Choice(rounds.STARTING))  # It takes the place of Start.
        language = next_language(screen).name
        bell = menus.BELL_IS_ON if screen.preferences.has_bell else menus.BELL_IS_OFF
        is_on = view.evening.tournament and not view.evening.tournament.is_over
        usual = {
            Group.TOP if is_on else Group.PARTY: []
            if view.is_practice
            else screen.organiser_items(),
            Group.SETTINGS: [
                Item(language, partial(switch_language, screen)),
                Item(menus.HELP, partial(screen.press, "?")),
                Item(bell, self._switch_bell, stays=True),
            ],
        }
        for own in self._own(view), usual:
            for group, items in own.items():
                groups[group] += [Choice(item.label, argument=item) for item in items]
        return menu_of(groups, menus.SETTINGS(language=language))

    def _items_of(self, choices: Sequence[Choice]) -> list[Item]:
        say = self._screen.language.say
        lines = in_columns([(say(c.label), say(c.value)) for c in choices if c.value])
        items = list(map(self.item_for, choices))
        return [
            item._replace(label=line) for item, line in zip(items, lines, strict=False)
        ] or items

    def _open_submenu(self, opened: Choice) -> None:
        first = []
        if opened.do == "tables":
            self._seat.browse()
            first = [Item(menus.STAY_AT(table=short(self._view().table.name)))]

        def items() -> list[Item]:
            return [*first, *self._items_of((_find(self._choices(), opened.do) or opened).items)]

        screen = self._screen
        screen.dialog = Menu(screen, opened.label, items, opened.about, back=screen.dialog)

    def _switch_bell(self) -> None:
        self._screen.preferences.has_bell = not self._screen.preferences.has_bell
        self._screen.ring()

    def _ask_for_a_name(self) -> None:
        screen, old = self._screen, self._view().you.name

        def rename(name: str) -> None:
            if screen.preferences.is_another_player(name):  # It would bring back their seat.
                screen.messages.say(menus.NAME_IS_ANOTHERS(name=short(name)), "bad")
            else:
                self._seat.do("rename", name, partial(screen.preferences.follow_rename, name))

        screen.dialog = NamePrompt(screen, menus.ASK_NEW_NAME, old, rename)


def in_columns(pairs: Sequence[tuple[str, str]]) -> list[str]:
    """Give a line for each name and value, with the values one below another."""
    columns = max((width(name) for name, _ in pairs), default=0) + 2
    return [padded(name, columns) + value for name, value in pairs]


def _find(choices: Sequence[Choice], do: str) -> Choice | None:
    found = (choice if choice.do == do else _find(choice.items, do) for choice in choices)
    return next(filter(None, found), None)
