"""The view change: the one way in which a table's host, or its view, ever changes.

Quorums shrink with the view (dynamic voting), so a table survives 4 → 3 → 2 → 1, while of two
sides that cannot hear each other at most one goes on.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...game import game as games
from ..protocol.clocks import Backoff
from ..protocol.messages import Membership, Promise
from ..table.links import Key
from ..table.seats import marked_away, vacated
from ..table.value import Epoch, Table, Version, View


def is_quorum(keys: Collection[Key], view: View, headless: Key | None) -> bool:
    """Whether the keys are more than half of the view, or half of it with the tie-breaker."""
    if not view:
        return True
    votes = 2 * sum(key in keys for key in view)
    if votes != len(view):
        return votes > len(view)
    return (headless if headless in view else view[1]) in keys


@dataclass
class Election:
    """One attempt to become the host, or to stay the host of a different view.

    It holds the promises made for one epoch, the candidate's own included, and says which value
    is the newest and whose promises are still missing. Each promise brings its sender's value, and
    a newer one may list views that the candidate never knew. So the quorum is worked out afresh
    every time. The replica does the sending, and decides how long to wait.
    """

    epoch: Epoch
    began_ms: int
    invited: frozenset[Key]
    """These peers are outside the view, but worth waiting for."""
    ask_ms: int
    """When to send the next `Prepare`."""
    defeats: int = 0
    """How many attempts in a row were outranked before this one."""
    backoff: Backoff | None = None
    """The pauses between one `Prepare` and the next."""
    is_hurried: bool = False
    """Whether the next `Prepare` comes so soon that those who have promised need not hear it."""
    promises: dict[Key, Promise] = field(default_factory=dict)
    promised_ms: dict[Key, int] = field(default_factory=dict)

    def add(self, key: Key, promise: Promise, now_ms: int) -> None:
        self.promises[key], self.promised_ms[key] = promise, now_ms

    def forget_before(self, then_ms: int) -> None:
        """A peer that has not repeated its promise may be gone, and would hold up the new view."""
        for key in [key for key, at_ms in self.promised_ms.items() if at_ms < then_ms]:
            del self.promises[key], self.promised_ms[key]

    def newest(self) -> Table:
        """The value to build on (rule 6)."""
        tables = [promise.table for promise in self.promises.values()]
        return max(tables, key=lambda table: table.version)

    def missing(self) -> tuple[Key, ...]:
        """Who has not promised, in each listed view that lacks a quorum (rule 5)."""
        table = self.newest()
        lacking = [v for v in table.views if not is_quorum(self.promises, v, table.headless)]
        return tuple(dict.fromkeys(k for view in lacking for k in view if k not in self.promises))


def after_view_change(
    table: Table, promises: Mapping[Key, Promise], epoch: Epoch, lost_ms: int, clock_ms: int
) -> Table:
    """The newest value, with a view of those who promised and `lost_ms` given back."""
    if lost_ms:
        game = table.game and games.postpone(table.game, lost_ms)
        pace = table.pace.postponed(lost_ms)
        table = table._replace(game=game, pace=pace, clock_ms=table.clock_ms + lost_ms)
    for key, promise in promises.items():
        if promise.membership is Membership.LEFT:
            table = vacated(table, key, table.clock_ms)
    view = _new_view(table, promises, epoch.by)
    for key in table.peers:
        seat = table.seat(key)
        if key not in view or promises[key].membership is not Membership.STAYING:
            # Those who were outside the view already are judged by their pings, like any seat.
            table = marked_away(table, key, clock_ms) if table.in_view(key) else table
        elif seat and seat.away and not table.in_view(key):
            table = table.with_seat(seat._replace(away_ms=None))
    views = (*(older for older in table.views if older != view), view)
    peers = {**table.peers, **{key: promise.contact for key, promise in promises.items()}}
    version = Version(epoch, table.version.number + 1)
    return with_views(table._replace(peers=peers, version=version), views)


def with_views(table: Table, views: tuple[View, ...]) -> Table:
    """Set the views, and drop the addresses of peers that now have neither a seat nor a vote."""
    table = table._replace(views=views)
    peers = {key: c for key, c in table.peers.items() if table.seat(key) or table.in_view(key)}
    return table._replace(peers=peers)


def best_host(candidates: Sequence[Key], unreachable: Mapping[Key, Collection[Key]]) -> Key:
    """The first candidate whom all the others can dial, or failing that the first.

    `unreachable` says whom each peer cannot dial. Every seat dials its host, and nothing relays.
    """
    blocked = {key for peer in candidates for key in unreachable.get(peer, ())}
    return next((key for key in candidates if key not in blocked), candidates[0])


def _new_view(table: Table, promises: Mapping[Key, Promise], leader: Key) -> View:
    """The best host, then the others who stay: in seat order, and then those with no seat."""
    known = dict.fromkeys([*(seat.key for seat in table.seats), *table.view])

    def those_who_are(membership: Membership, keys: Iterable[Key]) -> list[Key]:
        return [key for key in keys if key in promises and promises[key].membership is membership]

    # If nobody stays, the table is left with those who mean to come back.
    staying = those_who_are(Membership.STAYING, known | dict.fromkeys(sorted(promises)))
    staying = staying or those_who_are(Membership.AWAY, known)
    if not staying:  # Guests have no machine to leave their game with, so it stays with the last.
        return (leader,) if table.has_guests and table.in_game and leader != table.headless else ()
    unreachable = {key: promise.unreachable for key, promise in promises.items()}
    host = best_host(sorted(staying, key=lambda key: key != leader), unreachable)
    return host, *(key for key in staying if key != host)
