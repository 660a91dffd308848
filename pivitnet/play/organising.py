"""An organiser's controls, as any front end drives them."""

from collections.abc import Callable

from ..core.roles.organiser import Organiser
from ..game.rules import Refused
from .evening_view import EveningModel, TournamentView
from .feedback import Refusal, Tell


class OrganiserModel:
    """A command that cannot be carried out is told as a refusal."""

    def __init__(self, organiser: Organiser, tell: Tell) -> None:
        self._organiser, self._tell, self._evening = organiser, tell, EveningModel()

    def view(self) -> TournamentView | None:
        """The tournament's view, if it is ours to run."""
        tournament = self._organiser.tournament
        is_ours = tournament is not None and not tournament.is_over
        return self._evening.view(self._organiser.evening).tournament if is_ours else None

    @property
    def games_in_play(self) -> int:
        """The games that the first heat would cut short, by taking a player from them."""
        keys = self._organiser.evening.entrants
        tables = (seen.listing for seen in self._organiser.directory.tables())
        return sum(table.in_game and any(map(table.has_seat, keys)) for table in tables)

    def order(self, command: Callable[..., None], *arguments: str) -> None:
        """Carry out a method of `Organiser`."""
        try:
            command(self._organiser, *arguments)
        except Refused as refusal:
            self._tell(Refusal(refusal.reason))
