"""What a seat can ask of its table."""

from dataclasses import dataclass

from ...game.grid import Grid
from ...game.rules import HEAD_STARTS, Rules
from ...game.tiles import Tile
from .player_text import is_name, is_visible
from .value import Skill, Way


@dataclass(frozen=True)
class Join:
    name: str
    table_name: str | None = None
    bot: Skill | None = None
    chosen: bool = True
    """This is false if the election picked the table, and may pick another."""
    is_person: bool = False
    guest: Way | None = None
    opens: bool = False
    """A guest wants a new table, and not a seat at one that is open."""
    head_start: int = 0
    is_timed: bool = True

    def is_valid(self) -> bool:
        table = self.table_name
        is_a_table = table is None or (is_name(table) and is_visible(table))
        return is_name(self.name) and is_a_table and self.head_start in HEAD_STARTS


@dataclass(frozen=True)
class Ready:
    ready: bool = True


@dataclass(frozen=True)
class Claim:
    grid: Grid


@dataclass(frozen=True)
class Return:
    pass


@dataclass(frozen=True)
class Keep:
    """Keep the stick for good."""


@dataclass(frozen=True)
class HeadStart:
    tiles: int

    def is_valid(self) -> bool:
        return self.tiles in HEAD_STARTS


@dataclass(frozen=True)
class Trade:
    tile: Tile


@dataclass(frozen=True)
class GiveUp:
    pass


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Leave:
    pass


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class AddBot:
    skill: Skill


@dataclass(frozen=True)
class RemoveBot:
    name: str


@dataclass(frozen=True)
class Start:
    """Deal soon to those who are ready, without waiting for the others."""


@dataclass(frozen=True)
class Pause:
    pass


@dataclass(frozen=True)
class Resume:
    pass


@dataclass(frozen=True)
class Rename:
    name: str

    def is_valid(self) -> bool:
        return is_name(self.name) and is_visible(self.name)


@dataclass(frozen=True)
class Release:
    """The heat for which the table was reserved is over, so it becomes a table like any other."""

    ticket: str


RoundAction = Claim | Return | Keep | Trade | GiveUp
SeatAction = Rename | HeadStart
LobbyAction = SetRules | AddBot | RemoveBot
PaceAction = Start | Pause | Resume
Action = Join | Ready | Say | Leave | RoundAction | LobbyAction | PaceAction | SeatAction | Release

Cumulative = Say | Trade | AddBot
"""These actions do more when they are done twice."""
