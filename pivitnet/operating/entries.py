"""What the log says of each thing: a sentence for people, and an event with fields for programs."""

from collections.abc import Mapping
from typing import NamedTuple

from ..core.protocol.outbox import TurnedAway
from ..core.table.value import Way
from ..play.events import described
from ..play.happenings import Happening, RulesChanged, SeatChange
from ..runtime.guests import Visit, WrongPassword
from ..text import journal
from ..text.commands import operating as words
from ..words import Text

_UNKNOWN = "?"


class LogEntry(NamedTuple):
    """The names of events and fields are public: `docs/monitoring.md` lists them."""

    event: str
    text: Text
    fields: Mapping[str, object] = {}


def of_happening(happening: Happening) -> LogEntry:
    if isinstance(happening, RulesChanged):
        return _of_new_rules(happening)
    event, fields = described(happening)
    return LogEntry(event, journal.sentence(happening), fields)


def of_joining(name: str, ip: str) -> LogEntry:
    fields = {"name": name, "address": ip}
    return LogEntry(SeatChange.JOINED, words.JOINS_FROM(name=name, ip=ip), fields)


def of_turning_away(event: TurnedAway, ip: str | None) -> LogEntry:
    text = words.TURNED_AWAY(name=event.name, ip=ip or _UNKNOWN, why=event.why)
    return LogEntry("turned_away", text, {"name": event.name, "address": ip})


def _of_new_rules(change: RulesChanged) -> LogEntry:
    was, rules = change.was.as_options(), change.rules.as_options()
    changed = {option: value for option, value in rules.items() if value != was[option]}
    changes = ", ".join(f"{option} = {value}".lower() for option, value in changed.items())
    text = words.RULES_CHANGED_BY(name=change.name, changes=changes)
    return LogEntry("rules", text, {"name": change.name, "changes": changed})


def of_visit(visit: Visit) -> LogEntry:
    name, ip, is_ssh = visit.name, visit.ip, visit.way is Way.SSH
    fields = {"name": name, "address": ip, "via": visit.way}
    if visit.has_ended:
        text = words.SSH_DISCONNECTS(name=name) if is_ssh else words.PAGE_DISCONNECTS(name=name)
        return LogEntry("disconnected", text, fields)
    text = words.SSH_CONNECTS(name=name, ip=ip) if is_ssh else words.PAGE_CONNECTS(name=name, ip=ip)
    return LogEntry("connected", text, fields)


def of_wrong_password(wrong: WrongPassword) -> LogEntry:
    way, ip = wrong
    text = words.SSH_WRONG_PASSWORD(ip=ip) if way is Way.SSH else words.PAGE_WRONG_CODE(ip=ip)
    return LogEntry("wrong_password", text, {"address": ip, "via": way, "count": 1})


def of_refused_connections(count: int) -> LogEntry:
    fields = {"via": "game", "count": count}
    return LogEntry("wrong_password", words.WRONG_PASSWORDS(count=count), fields)
