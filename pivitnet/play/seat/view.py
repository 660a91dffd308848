"""All that one seat may see."""

from enum import Enum, auto
from typing import NamedTuple

from ...core.table.value import Skill
from ...game.advice import Advice
from ...words import Reason, Text
from ..builder import BuilderView
from ..evening_view import EveningView
from ..happenings import RulesChanged
from ..offers import Offer
from ..practice import Exercise
from ..table_view import PlayerView, TableView

__all__ = [
    "Invitation",
    "ListedTable",
    "RaceView",
    "SearchView",
    "SeatView",
    "Skill",
    "Stage",
    "Trouble",
]


class Stage(Enum):
    """What the seat is doing, which is not always the table's phase."""

    FINDING_A_SEAT = auto()
    LOBBY = auto()
    RACE = auto()
    """The race runs from the countdown to the end of the last minute."""
    WATCHING = auto()
    """A round that began before we sat down, or that we sit out."""
    SCORE = auto()


class Trouble(Enum):
    """What holds a seat up. If several do, a view has the first."""

    SEAT_OFFERED = auto()
    """The game went on at a fork of this table, which has kept our seat."""
    PEERS_MISSING = auto()
    HOST_LOST = auto()
    SHOWN_AS_AWAY = auto()


class RaceView(NamedTuple):
    builder: BuilderView | None
    """There is no builder during the countdown, while hands are face down."""
    stick: int | None
    claim_sent: bool
    can_take_claim_back: bool
    """The claim is waiting for a table that cannot answer."""
    gave_up: bool
    is_out: bool
    """The player has given up, or kept their stick for good, and so may watch or practise."""


class Invitation(NamedTuple):
    """Where others can join."""

    address: str
    is_loopback: bool
    ssh: tuple[str, int] | None
    """The IP address and port of a machine that takes guests."""


class SeatView(NamedTuple):
    stage: Stage
    table: TableView
    """The table has grids only at the score, and for someone who is out of the round."""
    you: PlayerView
    race: RaceView | None
    advice: Advice | None
    """The solved hand of a player with no stick, or why it has no grid, at the score."""
    trouble: Trouble | None
    missing: tuple[Text, ...]
    """The peers without whom the table cannot go on."""
    offered_table: str | None
    offers: tuple[Offer, ...]
    invitation: Invitation | None
    network_advice: Text | None
    is_practice: bool
    lost_stick: Reason | None
    """The fault for which the check took our stick in this round, unless we have won another."""
    claimed_too_late: bool
    unready_after: RulesChanged | None
    """The change that has undone our Ready, until we are ready again."""
    from_the_organiser: Text | None
    comebacks: tuple[str, ...]
    """The guests who say that they are back in another browser, and wait for us to confirm it."""
    is_claimed: bool
    """Whether another browser says that it is us."""
    suggested_head_start: int | None
    exercises: tuple[Exercise, ...]
    """What the player could practise now."""
    evening: EveningView = EveningView()

    def can(self, verb: str) -> bool:
        return any(offer.verb == verb for offer in self.offers)


class SearchView(NamedTuple):
    """A guest has a game, and has yet to find a host who can show it to them."""

    missing: tuple[Text, ...]
    """The peers for whom the game waits. There are none if no copy of it has been found."""
    offers: tuple[Offer, ...]


class ListedTable(NamedTuple):
    id: str
    name: str
    in_lobby: bool
    has_free_seat: bool
    players: tuple[str, ...]
    is_over: bool
