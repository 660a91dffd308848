"""What a seat needs of the process that it runs in."""

from collections.abc import Callable
from typing import Protocol

from ...core.discovery.directory import Sighting
from ...core.roles.participant import Participant
from ...core.table.actions import Action
from ...core.table.value import Outcome
from ...game.grid import Grid
from ..feedback import Refusal, Tell


class SeatConnection(Protocol):
    """`runtime.Connection` is the real one, and documents each method. Tests use the simulator."""

    @property
    def player(self) -> Participant:
        """Only to be read. A change goes through a method, which also steps the machine."""

    def clock_ms(self) -> int: ...

    def has_lost_its_host(self) -> bool: ...

    def request(self, action: Action, then: Callable[[Outcome], object]) -> None: ...

    def draft(self, round_id: str) -> Grid: ...

    def report(self, round_id: str, grid: Grid, placed: int) -> None: ...

    def report_idle(self, idle: bool) -> None: ...

    def want_drafts(self, wanted: bool) -> None: ...

    def browse(self) -> None: ...

    def enter(self) -> Outcome: ...

    def withdraw(self) -> None: ...

    def go_on(self) -> bool: ...

    def move(self, sighting: Sighting | None) -> None: ...


def ask(
    connection: SeatConnection,
    tell: Tell,
    action: Action,
    then: Callable[[Outcome], object] = lambda _: None,
) -> None:
    """Send a request, and tell the player if it is refused. `then` follows any answer."""

    def answered(outcome: Outcome) -> None:
        if outcome.error:
            tell(Refusal(outcome.why))
        then(outcome)

    connection.request(action, answered)
