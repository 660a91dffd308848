"""What a seat can do now. Front ends draw these offers, and decide nothing for themselves.

A request is offered if the referee, tried on the newest value, would carry it out.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.hosting.pace import can_play
from ..core.hosting.referee import would_change
from ..core.roles.participant import Participant
from ..core.table.value import Seat, Skill, Table
from ..game.rules import HEAD_STARTS
from .verbs import VERBS, TableVerb

RULE_CHOICES: Mapping[str, Sequence[Any]] = {
    "players": (None, 2, 3, 4),
    "target": (None, 6, 12, 36),
    "young": (False, True),
    "assist": (True, False),
    "solvable": (False, True),
    "same_hand": (False, True),
    "head_starts": (True, False),
    "round_limit_ms": (None, 180_000, 300_000, 600_000),
    "last_minute_ms": (60_000, 30_000, 120_000),
    "countdown_ms": (3_000, 5_000, 0),
}
"""The values that a lobby offers for each field of `Rules`. A script can set others."""


class Offer(NamedTuple):
    verb: str
    argument: Any = None
    """It is None too where the player has yet to supply it: a grid, a tile, a name or a line."""


class Offers:
    """Asks the referee only when more than the clock has changed: a screen asks at every frame."""

    def __init__(self) -> None:
        self._asked: tuple[Table | None, tuple[Offer, ...]] = None, ()

    def now(self, player: Participant, table: Table, seat: Seat, has_waited: bool) -> list[Offer]:
        """`has_waited` says that missing peers have had their time to come back."""
        if (asked := self._asked[0]) is not table:
            is_same = (
                asked and asked._replace(version=table.version, clock_ms=table.clock_ms) == table
            )
            self._asked = table, self._asked[1] if is_same else tuple(_requests(table, seat))
        offers, entrant = list(self._asked[1]), player.entrant
        if player.offer or has_waited:
            offers.append(Offer("go_on"))
        offers += [Offer("vouch", name) for name in player.comebacks]
        if entrant.is_in or not entrant.refusal_to_enter():
            offers.append(Offer("withdraw" if entrant.is_in else "enter"))
        others = [seen.listing for seen in player.directory.tables() if seen.listing.id != table.id]
        offers += [Offer("move", other.id) for other in others if other.present and other.room]
        return [*offers, *[Offer("move")] * player.can_open, Offer("leave")]


def rule_option(field: str, value: Any) -> dict[str, object]:
    """One value of a field of `Rules`, as the verb `set_rules` takes it."""
    is_clock = field.endswith("_ms") and value is not None
    return {field.removesuffix("_ms"): value / 1000 if is_clock else value}


def _requests(table: Table, seat: Seat) -> Iterator[Offer]:
    def works(verb: str, argument: object = None) -> bool:
        how = VERBS[verb]
        assert isinstance(how, TableVerb)
        return would_change(table, seat, how.action(argument, table.rules))

    candidates = [
        Offer("ready", not seat.ready),
        *[Offer("start")] * can_play([other for other in table.present if other.ready]),
        *map(Offer, ("pause", "resume", "return", "keep", "give_up")),
        *(Offer("head_start", tiles) for tiles in HEAD_STARTS),
        *(Offer("add_bot", skill) for skill in Skill),
        *(Offer("remove_bot", other.name) for other in table.seats),
        *(Offer("set_rules", rule_option(f, v)) for f, vs in RULE_CHOICES.items() for v in vs),
    ]
    yield from (offer for offer in candidates if works(*offer))

    # These are tried with an argument that cannot be the cause of a refusal.
    player = table.game and table.game.round.player(seat.name)
    if player and works("give_up"):
        yield Offer("claim")
    if player and works("trade", player.hand[0]):
        yield Offer("trade")
    for verb in "say", "rename":
        if works(verb, seat.key):
            yield Offer(verb)
