"""What a player is told once, in passing. What stays true is in a view instead."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ..core.protocol.outbox import Notice
from ..game.tiles import Hand
from ..words import Text
from .happenings import Happening, Said

__all__ = [
    "Alert",
    "Chat",
    "Cue",
    "Feedback",
    "Message",
    "Notice",
    "Refusal",
    "RivalClaimed",
    "TableNews",
    "Tell",
    "Traded",
]


class Cue(Enum):
    """Feedback that needs no details. Each front end words it for its own controls."""

    NO_TILE_CHOSEN = auto()
    HAND_IS_EMPTY = auto()
    PAST_THE_EDGE = auto()
    TRADE_IS_PENDING = auto()
    CLAIM_STANDS = auto()
    CLAIM_UNANSWERED = auto()
    DREW_THE_SAME_TILE = auto()
    NO_HINTS_IN_A_RACE = auto()
    BACK_IN_GAME = auto()
    STEP_DONE = auto()
    LESSON_DONE = auto()


class Alert(Enum):
    """Something for a bell. The view shows the details."""

    LAST_MINUTE = auto()
    LOST_YOUR_STICK = auto()
    CLAIM_TOO_LATE = auto()
    GAME_WON = auto()
    NO_LONGER_READY = auto()
    STARTING_WITHOUT_YOU = auto()
    TOURNAMENT_OPEN = auto()
    SEATED_FOR_A_HEAT = auto()
    TOURNAMENT_WON = auto()
    SOMEONE_IS_BACK = auto()


class RivalClaimed(NamedTuple):
    """A rival has claimed a stick. This is an alert too."""

    name: str
    stick: int


class Refusal(NamedTuple):
    """An intent was not carried out."""

    why: Text


class Traded(NamedTuple):
    given: Hand
    drawn: Hand


class TableNews(NamedTuple):
    """What the others did between one value of the table and the next."""

    happenings: tuple[Happening, ...]


class Chat(NamedTuple):
    """What the others said. It is no `Message`, because it must never take the place of one."""

    lines: tuple[Said, ...]


Message = Cue | Refusal | Traded | TableNews | Notice
Feedback = Message | Chat | Alert | RivalClaimed
Tell = Callable[[Feedback], object]
