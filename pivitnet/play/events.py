"""Happenings as programs are told of them: by a `Client`, and by a host's JSON log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .happenings import (
    Dealt,
    Happening,
    HeadStartChosen,
    HostChanged,
    Milestone,
    Moved,
    PaceChange,
    PaceChanged,
    Renamed,
    RulesChanged,
    Said,
    Scored,
    SeatChanged,
    Won,
)

_PACE = {PaceChange.STARTED: "start", PaceChange.PAUSED: "pause", PaceChange.RESUMED: "resume"}


@dataclass(frozen=True)
class Event:
    """Something that happened at a `Client`'s table. `docs/scripting.md` lists the types."""

    type: str
    name: str | None
    round: int
    time: float
    """When the client learned of it, by `time.monotonic()`."""
    details: Mapping[str, Any] = field(default_factory=dict)


def event_of(happening: Happening, round: int, time_s: float) -> Event:
    kind, fields = described(happening)
    return Event(kind, fields.pop("name", None), fields.pop("round", round), time_s, fields)


def described(happening: Happening) -> tuple[str, dict[str, Any]]:
    """A happening's type and fields, under the public names that a replay uses too."""
    match happening:
        case Moved(name, move, _, stick, at_ms):
            claimed = {"stick": stick, "seconds": at_ms / 1000} if stick else {}
            return move.value, {"name": name, **claimed}
        case SeatChanged(name, change):
            return change.value, {"name": name}
        case PaceChanged(name, pace_change):
            return _PACE[pace_change], {"name": name}
        case Renamed(was, name):
            return "rename", {"name": name, "was": was}
        case HeadStartChosen(name, tiles):
            return "head_start", {"name": name, "tiles": tiles}
        case RulesChanged(name, before, rules):
            changed = rules.as_options().items() - before.as_options().items()
            return "rules", {"name": name, "changed": dict(sorted(changed))}
        case Said(text=text, from_operator=True):
            return "announcement", {"text": text}
        case Said(name, text):
            return "chat", {"name": name, "text": text}
        case Dealt(round, names):
            return "deal", {"round": round, "players": list(names)}
        case Scored(round, scores):
            rows = [dict(zip(("name", "points", "total"), row, strict=True)) for row in scores]
            return "score", {"round": round, "scores": rows}
        case Won(name):
            return "win", {"name": name}
        case HostChanged(host):
            return "host", {"name": host}
        case Milestone():
            return "lapse" if happening is Milestone.START_LAPSED else happening.name.lower(), {}
