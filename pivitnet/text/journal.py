"""What happened at a table: for a host's log, the screen's message line, and replays."""

from collections.abc import Callable

from ..game.round import Move
from ..play.happenings import (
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
    SeatChange,
    SeatChanged,
    Won,
)
from ..play.replay import ReplayStep
from ..words import Phrase, Text, Why
from . import lobby

LISTENING = Phrase("listening: play here with `pivit join {address}`")
GUESTS_PLAY_WITH = Phrase("guests play with `{invitation}`")
STOPPED = Phrase("stopped")

_MILESTONES = {
    Milestone.OPENED: Phrase("opened"),
    Milestone.RESUMED: Phrase("resumed"),
    Milestone.LAST_MINUTE: Phrase("the last minute begins"),
    Milestone.NO_WINNER: Phrase("the game ends with no winner"),
    Milestone.CLOSED: Phrase("closed"),
    Milestone.START_LAPSED: Phrase("the start is called off: too few players are ready"),
}


def sentence(happening: Happening, shorten: Callable[[Text], Text] = lambda name: name) -> Phrase:
    """Word a happening. `shorten` is applied to the name of whoever did it."""
    match happening:
        case Moved():
            return _move(shorten(happening.name), happening)
        case SeatChanged(name, change):
            return _seat_change(shorten(name), change)
        case Renamed(was, name):
            return Phrase("{was} is now called {name}")(was=shorten(was), name=shorten(name))
        case HeadStartChosen(name, tiles):
            return _head_start(shorten(name), tiles)
        case RulesChanged(name):
            return Phrase("{name} changes the rules ({changes})")(
                name=shorten(name), changes=lobby.changed_rules(happening)
            )
        case PaceChanged(name, pace_change):
            return _pace_change(shorten(name), pace_change)
        case Dealt(round, names):
            return Phrase("round {round} is dealt to {names}")(round=round, names=names)
        case Scored(round):
            return Phrase("round {round} is scored: {sums}")(round=round, sums=_sums(happening))
        case Said(text=text, from_operator=True):
            return Phrase("From the host's operator: {text}")(text=text)
        case Said(name, text):
            return Phrase("{name} says: {text}")(name=shorten(name), text=text)
        case Won(name):
            return Phrase("{name} wins")(name=shorten(name))
        case HostChanged(host):
            return Phrase("{name} is hosting")(name=shorten(host or Why.HEADLESS_HOST()))
        case Milestone():
            return _MILESTONES[happening]


def replay_sentence(step: ReplayStep) -> Phrase:
    """A replay shows the hands beside a deal, and has no step of its own for a win."""
    happening, winner = step.happening, step.game.winner
    if isinstance(happening, Dealt):
        return Phrase("round {round} is dealt")(round=happening.round)
    if isinstance(happening, Scored) and winner:
        return Phrase("round {round} is scored: {sums}; {name} wins")(
            round=happening.round, sums=_sums(happening), name=winner
        )
    return sentence(happening)


def _head_start(name: Text, tiles: int) -> Phrase:
    if not tiles:
        return Phrase("{name} plays with no head start")(name=name)
    return Phrase("{name} takes a head start of {tiles} tiles")(name=name, tiles=tiles)


def _move(name: Text, moved: Moved) -> Phrase:
    match moved.move:
        case Move.CLAIM:
            return Phrase("{name} claims done")(name=name)
        case Move.TRADE:
            given, drawn = moved.tiles
            return Phrase("{name} trades {given} for {drawn}")(name=name, given=given, drawn=drawn)
        case Move.MISS:
            return Phrase("{name} claims, but the grid is wrong")(name=name)
        case Move.RETURN:
            return Phrase("{name} returns the stick")(name=name)
        case Move.KEEP:
            return Phrase("{name} keeps the stick for good")(name=name)
        case Move.GIVE_UP:
            return Phrase("{name} gives up")(name=name)
        case Move.LEAVE:
            return Phrase("{name} leaves the round")(name=name)
        case Move.LOSE_STICK:
            return Phrase("{name} loses the stick: the grid is wrong")(name=name)


def _seat_change(name: Text, change: SeatChange) -> Phrase:
    match change:
        case SeatChange.READY:
            return Phrase("{name} is ready")(name=name)
        case SeatChange.JOINED:
            return Phrase("{name} joins")(name=name)
        case SeatChange.AWAY:
            return Phrase("{name} is away")(name=name)
        case SeatChange.BACK:
            return Phrase("{name} is back")(name=name)
        case SeatChange.LEFT:
            return Phrase("{name} leaves")(name=name)


def _pace_change(name: Text, change: PaceChange) -> Phrase:
    match change:
        case PaceChange.STARTED:
            return Phrase("{name} starts the game for those who are ready")(name=name)
        case PaceChange.PAUSED:
            return Phrase("{name} pauses the table")(name=name)
        case PaceChange.RESUMED:
            return Phrase("{name} ends the pause")(name=name)


def _sums(scored: Scored) -> str:
    return ", ".join([f"{name} +{points} = {total}" for name, points, total in scored.scores])
