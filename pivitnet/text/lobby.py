"""The lobby: seats, rules, bots and the party's other tables."""

from collections.abc import Sequence

from ..game.rules import Rules
from ..play.happenings import RulesChanged
from ..play.seat.view import ListedTable, Skill
from ..words import Phrase, Text
from . import durations

HEADER = Phrase("lobby")
TABLE = Phrase("Table {table}")
YOU = Phrase("you")
HOST = Phrase("host")
BOT = Phrase("bot")
FREE_SEAT = Phrase("free seat")

READY = Phrase("Ready")
NOT_READY = Phrase("Not ready after all")
PRACTISE = Phrase("Practise meanwhile")
PRESS_ENTER = Phrase(
    "Press Enter when you are ready, or ? for the rules.", touch="Tap Ready when you are."
)
WAITING_FOR_PLAYERS = Phrase(
    "Waiting for {count} more player. You can add a bot.",
    "Waiting for {count} more players. You can add a bot.",
)

ADD_A_BOT = Phrase("Add a bot")
REMOVE_A_BOT = Phrase("Remove a bot")
SKILLS = {
    Skill.EASY: Phrase("Easy: about 6 minutes a grid"),
    Skill.NORMAL: Phrase("Normal: about 3 minutes a grid"),
    Skill.HARD: Phrase("Hard: about 90 seconds a grid"),
}

RULES = Phrase("Rules")
USUAL_RULES = Phrase("The usual ones.")
CHANGE_THE_RULES = Phrase("Change the rules")
ABOUT_CHANGING_A_RULE = Phrase("This is for the whole table. After a change, nobody is ready.")
PRESENT_VALUE = Phrase("{value} · as now")
NO_LONGER_READY = Phrase("{name} has changed the rules ({changes}), so you are no longer ready.")
RULE_NAMES = {
    "players": Phrase("Players"),
    "target": Phrase("First to"),
    "young": Phrase("Runs of two"),
    "assist": Phrase("Mark faults"),
    "solvable": Phrase("Solvable hands"),
    "same_hand": Phrase("Same hand"),
    "head_starts": Phrase("Head starts"),
    "round_limit_ms": Phrase("Round limit"),
    "last_minute_ms": Phrase("Last minute"),
    "countdown_ms": Phrase("Countdown"),
}
_UNSET_RULES = {
    "players": Phrase("2 to 4"),
    "target": Phrase("24 (20 for two)"),
    "round_limit_ms": Phrase("none"),
}

HEAD_START = Phrase("Your head start")
ABOUT_HEAD_STARTS = Phrase(
    "Some of your 24 tiles are laid for you at each deal, and you can move them. Everyone sees "
    "that you have it, and it sets no best time."
)
HAS_A_HEAD_START = Phrase("head start {tiles}")

PARTY = Phrase("Party")
HOW_OTHERS_JOIN = Phrase("Others just type pivit, or:")
JOIN_COMMAND = Phrase("pivit join {address}")
OTHER_TABLES = Phrase("Other tables:")
MORE_TABLES = Phrase("{count} other table: press t.", "{count} other tables: press t.")
NO_OTHER_TABLES = Phrase("No other tables.")
HAS_A_PASSWORD = Phrase("They need the party's --password.")
NO_NETWORK = Phrase(
    "This machine has no IPv4 network, so nobody else can join. Join a Wi-Fi network or a hotspot, "
    "or plug in a cable."
)
TABLE_OUT_OF_REACH = Phrase("Another table is out of reach.")
OUT_OF_REACH = Phrase(
    "Others are here but cannot reach this machine: allow TCP ports {port} and {next} on it."
)
ANOTHER_PARTY = Phrase("A party with another password is here.")
NOBODY_HEARD = Phrase("If there should be, `pivit doctor` says which ports to open.")


def head_start_value(tiles: int) -> Text:
    return Phrase("{tiles} tiles laid")(tiles=tiles) if tiles else Phrase("No tiles laid")


def accepting(present: int, offered: int) -> Text:
    return Phrase("Take the head start") if offered > present else Phrase("Try with less")


def head_start_offer(present: int, tiles: int) -> Text:
    if tiles > present:
        return Phrase(
            "Want a head start? Press H, and {tiles} of your tiles are laid for you.",
            touch="Want a head start? You can have {tiles} of your tiles laid for you.",
        )(tiles=tiles)
    return Phrase(
        "You keep winning! Press H for a smaller head start.",
        touch="You keep winning! Try a smaller head start.",
    )


def changed_rules(change: RulesChanged) -> list[Text]:
    return [
        Phrase("{rule}: {value}")(
            rule=RULE_NAMES[field], value=rule_value(field, getattr(change.rules, field))
        )
        for field in change.fields
    ]


def rules_of(rules: Rules) -> list[tuple[Text, Text]]:
    return [(name, rule_value(field, getattr(rules, field))) for field, name in RULE_NAMES.items()]


def rule_value(field: str, value: int | None) -> Text:
    if value is None:
        return _UNSET_RULES[field]
    if isinstance(value, bool):
        return Phrase("yes") if value else Phrase("no")
    return durations.SECONDS(seconds=f"{value / 1000:g}") if field.endswith("_ms") else str(value)


def other_table(listed: ListedTable, name: str, players: Sequence[str]) -> Phrase:
    """The line for another table, whose `name` and `players` have been cut to fit."""
    if not listed.has_free_seat:
        return Phrase("{table} (full): {names}")(table=name, names=players)
    if listed.in_lobby:
        return Phrase("{table} (lobby): {names}")(table=name, names=players)
    if listed.is_over:
        return Phrase("{table} (finished): {names}")(table=name, names=players)
    return Phrase("{table} (playing): {names}")(table=name, names=players)
