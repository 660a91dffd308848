"""The menu items and dialogs that the pages of a table share."""

from collections.abc import Callable
from functools import partial

from pivitnet.clock import now_ms
from pivitnet.game.rules import Rules
from pivitnet.play.seat.model import SeatModel
from pivitnet.play.seat.rule_choices import RULE_CHOICES
from pivitnet.play.seat.view import SeatView
from pivitnet.play.text_input import CHAT_CHARACTERS
from pivitnet.text import lobby, menus
from pivitnet.text.columns import padded, width
from pivitnet.text.status import missing_names
from pivitnet.text.styled import short
from pivitnet.text.tables import rule_options, table_line
from pivitnet.words import Language, Text

from ..page import Item, Screen, next_language, switch_language
from ..widgets.dialogs import Menu, Prompt, confirm, menu
from ..widgets.evening import evening_items
from ..widgets.questions import NamePrompt


class TableMenus:
    """A menu can stay open while the table changes, so each takes a view when it needs one."""

    def __init__(self, screen: Screen, seat: SeatModel) -> None:
        self._screen, self._seat = screen, seat

    def open(self, own_items: list[Item]) -> None:
        """The menu of Esc: a way out of any trouble, a page's own items, and the usual ones."""
        view = self._view()
        items = [*self._going_on_items(view), *own_items, *self.usual_items(view)]
        menu(self._screen, menus.MENU, items)

    def usual_items(self, view: SeatView, *, with_chat: bool = True) -> list[Item]:
        chat = [Item(menus.CHAT, self.chat)] if with_chat else []
        leave = partial(self._give_up_seat, menus.ASK_LEAVE, Item(menus.LEAVE, self._screen.quit))
        evening = evening_items(self._screen, self._seat, lambda: self._view().evening)
        return [
            *([] if view.is_practice else [*chat, *evening, Item(menus.OTHER_TABLES, self.browse)]),
            Item(menus.SETTINGS, self._change_settings),
            Item(next_language(self._screen).name, partial(switch_language, self._screen)),
            Item(menus.HELP, partial(self._screen.press, "?")),
            Item(menus.LEAVE, leave),
        ]

    def arranging_items(self, view: SeatView) -> list[Item]:
        """What can be changed between games."""
        if view.table.is_reserved:
            return []
        seat = self._seat
        skills = [Item(text, partial(seat.add_bot, skill)) for skill, text in lobby.SKILLS.items()]
        bots = [player.name for player in view.table.players if player.is_removable]
        removals = [Item(name, partial(seat.remove_bot, name)) for name in bots]
        rules = Item(lobby.CHANGE_THE_RULES, self._change_rules)
        return [
            self._submenu(lobby.ADD_A_BOT, skills),
            *([self._submenu(lobby.REMOVE_A_BOT, removals)] if removals else []),
            *([] if view.table.has_locked_rules else [rules]),
        ]

    def chat(self) -> None:
        self._screen.dialog = Prompt(self._screen, menus.SAY, CHAT_CHARACTERS, self._seat.say)

    def browse(self) -> None:
        self._seat.browse()
        self._screen.dialog = Menu(self._screen, menus.TABLES, self._table_items)

    def _view(self) -> SeatView:
        return self._seat.view(now_ms())

    def _submenu(self, title: Text, items: list[Item]) -> Item:
        return Item(title, partial(menu, self._screen, title, items))

    def _going_on_items(self, view: SeatView) -> list[Item]:
        if view.offered_table:
            return [Item(menus.TAKE_SEAT_AT(table=short(view.offered_table)), self._seat.go_on)]
        if view.can_go_on:
            names = missing_names(view, self._screen.language)
            go_on = Item(menus.GO_ON_WITHOUT(names=names), self._seat.go_on)
            return [go_on._replace(act=partial(self._ask_to_go_on, go_on))]
        return []

    def _ask_to_go_on(self, yes: Item) -> None:
        confirm(self._screen, menus.ASK_GO_ON, menus.ABOUT_GOING_ON, menus.KEEP_WAITING, yes)

    def _change_settings(self) -> None:
        self._screen.dialog = Menu(self._screen, menus.SETTINGS, self._settings_items)

    def _settings_items(self) -> list[Item]:
        preferences = self._screen.preferences

        def switch_bell() -> None:
            preferences.has_bell = not preferences.has_bell
            self._screen.ring()

        bell = menus.BELL_IS_ON if preferences.has_bell else menus.BELL_IS_OFF
        return [Item(menus.RENAME, self._ask_for_a_name), Item(bell, switch_bell, stays=True)]

    def _ask_for_a_name(self) -> None:
        screen, old = self._screen, self._view().you.name

        def rename(name: str) -> None:
            if screen.preferences.is_another_player(name):  # It would bring back their seat.
                screen.messages.say(menus.NAME_IS_ANOTHERS(name=short(name)), "bad")
            else:
                self._seat.rename(name, partial(screen.preferences.follow_rename, name))

        screen.dialog = NamePrompt(screen, menus.ASK_NEW_NAME, old, rename)

    def _change_rules(self) -> None:
        self._screen.dialog = Menu(self._screen, lobby.CHANGE_THE_RULES, self._rule_items)

    def _rule_items(self) -> list[Item]:
        lines = rule_lines(self._view().table.rules, self._screen.language)
        return [Item(line, partial(self._offer_values, field)) for field, line in lines.items()]

    def _offer_values(self, field: str) -> None:
        options = rule_options(self._view().table, field)
        items = [Item(text, partial(self._seat.set_rule, field, value)) for text, value in options]
        menu(self._screen, lobby.RULE_NAMES[field], items, lobby.ABOUT_CHANGING_A_RULE)

    def _table_items(self) -> list[Item]:
        view = self._view()
        items = [Item(menus.STAY_AT(table=short(view.table.name)))]
        for listed in self._seat.other_tables():
            move = partial(self._seat.move_to, listed.id)
            # A full table refuses the move, so there is nothing to ask first.
            act = partial(self._ask_to_move, move) if listed.has_free_seat else move
            items.append(Item(table_line(listed), act))
        if view.can_open_table:
            opening = partial(self._ask_to_move, self._seat.open_table)
            items.append(Item(menus.OPEN_A_TABLE, opening))
        return items

    def _ask_to_move(self, move: Callable[[], object]) -> None:
        self._give_up_seat(menus.ASK_MOVE, Item(menus.MOVE, move))

    def _give_up_seat(self, question: Text, yes: Item) -> None:
        if self._view().table.in_game:
            confirm(self._screen, question, menus.ABOUT_LEAVING, menus.STAY, yes)
        else:
            yes.act()


def rule_lines(rules: Rules, language: Language) -> dict[str, str]:
    """Each rule's name and value, by field."""
    names = {field: language.say(lobby.RULE_NAMES[field]) for field in RULE_CHOICES}
    columns = max(map(width, names.values())) + 2
    return {
        field: padded(name, columns) + language.say(lobby.rule_value(field, getattr(rules, field)))
        for field, name in names.items()
    }
