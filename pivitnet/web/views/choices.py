"""What a seat can ask for now. The page shows these as buttons, and sends back the one tapped."""

from collections.abc import Sequence

from ...play.evening_view import EveningView
from ...play.seat.rule_choices import RULE_CHOICES
from ...play.seat.view import ListedTable, SeatView, Stage
from ...play.table_view import TableView
from ...text import lobby, menus, practice, rounds, tournament
from ...text.tables import rule_options, table_line
from ...words import Text
from ..call import setting_name
from .voice import Json, Voice


class Choices:
    def __init__(self, voice: Voice) -> None:
        self._say = voice.say

    def main(self, view: SeatView) -> list[Json]:
        """Those that get the next round going, or the grid back."""
        if view.race and view.race.can_return_stick:
            ask = self._ask(menus.ASK_RETURN_STICK, menus.ABOUT_RETURNING, menus.KEEP_IT)
            return [self._choice(menus.RETURN_STICK, "return") | ask]
        if view.stage not in (Stage.LOBBY, Stage.SCORE):
            return []
        resume = [self._choice(rounds.RESUME, "resume")] if view.table.paused else []
        if not view.you.ready:
            return [*resume, self._choice(lobby.READY, "ready") | {"isUsual": True}]
        start = [self._choice(rounds.START_ANYWAY, "start")] if view.can_start else []
        return [self._choice(lobby.NOT_READY, "ready", "no"), *resume, *start]

    def menu(self, view: SeatView, others: Sequence[ListedTable]) -> list[Json]:
        race, items = view.race, self._evening(view.evening)
        if race and race.builder and not race.builder.frozen:
            ask = self._ask(menus.ASK_GIVE_UP, menus.ABOUT_GIVING_UP, menus.KEEP_BUILDING)
            items.append(self._choice(menus.GIVE_UP, "give_up") | ask)
        if not race:
            items.append(self._choice(practice.TAKE_THE_LESSON, "lesson"))
        if view.can_pause:
            items.append(self._choice(rounds.PAUSE, "pause"))
        if not view.table.in_game:
            items += [] if view.table.is_reserved else self._arranging(view)
            items.append(self._choice(menus.RENAME, "rename"))
        if others:
            items.append(self._submenu("tables", menus.OTHER_TABLES, self._moves(view, others)))
        if view.evening.tournament and view.evening.tournament.can_withdraw:
            ask = self._ask(tournament.ASK_WITHDRAW, tournament.ABOUT_WITHDRAWING, menus.STAY)
            items.append(self._choice(tournament.WITHDRAW, "withdraw") | ask)
        return [*items, self._choice(menus.LEAVE, "leave") | self._costly(view, menus.ASK_LEAVE)]

    def enter(self) -> Json:
        return self._choice(tournament.ENTER, "enter")

    def in_the_lesson(self) -> list[Json]:
        return [self._choice(practice.END_THE_LESSON, "lesson")]

    def faulty_claim(self, fault: Text) -> Json:
        ask = self._ask(menus.ASK_CLAIM_FAULTY, fault, menus.KEEP_BUILDING)
        return self._choice(menus.CLAIM_ANYWAY, "claim", "anyway") | ask

    def _evening(self, view: EveningView) -> list[Json]:
        items = [self.enter()] if view.tournament and view.tournament.can_enter else []
        if view.standings or view.tournament:
            items.append(self._choice(tournament.STANDINGS, "standings"))
        return items

    def _arranging(self, view: SeatView) -> list[Json]:
        skills = [self._choice(text, "add_bot", skill) for skill, text in lobby.SKILLS.items()]
        bots = [player.name for player in view.table.players if player.is_removable]
        removals = [self._choice(name, "remove_bot", name) for name in bots]
        rules = [self._rule(view.table, field) for field in RULE_CHOICES]
        changing = self._submenu("rules", lobby.CHANGE_THE_RULES, rules)
        return [
            self._submenu("bots", lobby.ADD_A_BOT, skills),
            *([self._submenu("removals", lobby.REMOVE_A_BOT, removals)] if removals else []),
            *([] if view.table.has_locked_rules else [changing]),
        ]

    def _rule(self, table: TableView, field: str) -> Json:
        values = [
            self._choice(text, "set_rule", setting_name(field, value))
            for text, value in rule_options(table, field)
        ]
        return self._submenu(f"rules/{field}", lobby.RULE_NAMES[field], values) | {
            "value": self._say(lobby.rule_value(field, getattr(table.rules, field))),
            "about": self._say(lobby.ABOUT_CHANGING_A_RULE),
        }

    def _moves(self, view: SeatView, others: Sequence[ListedTable]) -> list[Json]:
        """A full table refuses the move, so there is nothing to ask first."""
        ask = self._costly(view, menus.ASK_MOVE)
        return [
            self._choice(table_line(listed), "move", listed.id)
            | (ask if listed.has_free_seat else {})
            for listed in others
        ]

    def _costly(self, view: SeatView, question: Text) -> Json:
        return self._ask(question, menus.ABOUT_LEAVING, menus.STAY) if view.table.in_game else {}

    def _choice(self, label: Text, do: str, text: str = "") -> Json:
        return {"label": self._say(label), "do": do, "text": text}

    def _submenu(self, name: str, label: Text, items: list[Json]) -> Json:
        return self._choice(label, name) | {"items": items}

    def _ask(self, question: Text, about: Text, no: Text) -> Json:
        say = self._say
        return {"ask": {"question": say(question), "about": say(about), "no": say(no)}}
