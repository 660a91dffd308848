"""The menu in which a tournament is set up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pivitnet.core.roles.organiser import Schedule
from pivitnet.play.setting_up import CHOICES, GENTLE, length_of, value_in, with_values
from pivitnet.text import lobby
from pivitnet.text import tournament as words
from pivitnet.text.evening import plan_of
from pivitnet.words import Text

from ..page import Item, Screen
from ..pages.menu import in_columns
from ..widgets.dialogs import Menu

_NAMES = {**words.SETTINGS, **lobby.RULE_NAMES}


class SetUpMenu(Menu):
    """Nobody is invited until its first item is picked."""

    def __init__(self, screen: Screen, usual: Schedule, open: Callable[[Schedule], object]) -> None:
        super().__init__(screen, words.NEW_TOURNAMENT, self._items)
        self._schedule, self.usual, self._open = usual, usual, open
        self._change({})

    def _items(self) -> list[Item]:
        say, schedule = self._screen.language.say, self._schedule
        if with_values(schedule, GENTLE) == schedule:
            label, values = words.MAKE_IT_USUAL, {f: value_in(self.usual, f) for f in GENTLE}
        else:
            label, values = words.MAKE_IT_GENTLE, dict(GENTLE)
        pairs = [(_NAMES[f], lobby.rule_value(f, value_in(schedule, f))) for f in CHOICES]
        lines = in_columns([(say(name), say(value)) for name, value in pairs])
        return [
            Item(words.OPEN_IT, partial(self._open, schedule)),
            Item(label, partial(self._change, values), stays=True),
            *(Item(line, partial(self._ask, f)) for line, f in zip(lines, CHOICES, strict=True)),
        ]

    def _ask(self, field: str) -> None:
        """The present value comes first."""
        present = value_in(self._schedule, field)
        items = [
            Item(lobby.rule_value(field, value), partial(self._take, {field: value}))
            for value in dict.fromkeys((present, *CHOICES[field]))
        ]
        items[0] = items[0]._replace(label=lobby.PRESENT_VALUE(value=items[0].label))
        self._screen.dialog = Menu(self._screen, _NAMES[field], lambda: items, back=self)

    def _take(self, values: Mapping[str, Any]) -> None:
        self._change(values)
        self._screen.dialog = self

    def _change(self, values: Mapping[str, Any]) -> None:
        schedule = self._schedule = with_values(self._schedule, values)
        length = length_of(schedule.rules, schedule.heats, schedule.rounds)
        about: Text = plan_of(schedule.heats, length)
        most = length.most_minutes if length.most_minutes != length.about_minutes else None
        self.text = words.AT_MOST(about=about, minutes=most) if most else about
