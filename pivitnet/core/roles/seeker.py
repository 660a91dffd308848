"""Getting a seat: choosing a table, asking to join it, and trying another if that fails."""

from collections.abc import Collection
from typing import NamedTuple

from ...game.rules import Error, Rules
from ..discovery.directory import Directory, Sighting
from ..discovery.matchmaking import table_to_join
from ..protocol.messages import ANY_TABLE
from ..protocol.outbox import NEVER, Answered
from ..table.actions import Join
from ..table.links import Address, Link, Local
from ..table.value import Outcome, Skill, Way
from .session import Session

LOOK_AGAIN_MS = 50

_JOIN_MS = 1_500
_AVOID_FULL_MS = 600
_AVOID_SILENT_MS = 6_000


class Plan(NamedTuple):
    """Where a player wants to sit, and how a table that they open is to play."""

    name: str
    table_name: str | None = None
    address: Address | None = None
    opens: bool = False
    rules: Rules = Rules()
    seed: int | None = None
    pinned: bool = False
    bot: Skill | None = None
    is_person: bool = False
    guest: Way | None = None
    takes_any: bool = False
    """If the table at the typed address is full, another will do."""
    head_start: int = 0
    is_timed: bool = True


class _Joining(NamedTuple):
    ticket: int | None
    """A seat that has been kept for us takes no request, and so has no ticket."""
    deadline_ms: int


class Seeker:
    """Is *seeking* while it has no table in mind, then *joining* one, and then idle.

    Its owner decides when to join which table, since some can have one opened instead.
    """

    def __init__(self, plan: Plan, session: Session, directory: Directory) -> None:
        self.plan = plan
        self.has_sat = False
        self.seeking_since_ms: int | None = 0
        self._session, self._directory = session, directory
        self._joining: _Joining | None = None
        self._avoided_until_ms: dict[str, int] = {}

    @property
    def is_joining(self) -> bool:
        return self._joining is not None

    @property
    def is_busy(self) -> bool:
        return self.seeking_since_ms is not None or self.is_joining

    def seek(self, now_ms: int) -> None:
        self._session.aim(None, [])
        if self.has_sat:  # The typed address has served its purpose, and may be dead by now.
            self.plan = self.plan._replace(address=None)
        self.seeking_since_ms = now_ms

    def stop(self) -> None:
        self.seeking_since_ms = self._joining = None

    def request(self, chosen: bool, opens: bool = False) -> Join:
        """Unless the table was `chosen`, its player may be sent to another lobby."""
        plan = self.plan
        chosen = chosen or bool(plan.table_name)
        return Join(
            plan.name,
            plan.table_name,
            plan.bot,
            chosen,
            plan.is_person,
            plan.guest,
            opens,
            plan.head_start,
            plan.is_timed,
        )

    def join(
        self, table_id: str, host: Link, now_ms: int, *, chosen: bool, opens: bool = False
    ) -> None:
        ticket = self._session.join(table_id, [self._link(host)], self.request(chosen, opens))
        # The runtime finds out why a typed address is silent, so the first join there has no
        # deadline. One for a certain table has, since nobody answers for a table that has closed.
        is_typed = (table_id, host) == (ANY_TABLE, self.plan.address)
        deadline_ms = NEVER if is_typed else now_ms + _JOIN_MS
        self._joining, self.seeking_since_ms = _Joining(ticket, deadline_ms), None

    def join_best(self, now_ms: int, *, chosen: bool, avoiding: Collection[str] = ()) -> bool:
        """Sit at a table of the directory, or ask a headless host for one. False if neither."""

        def is_welcome(table_id: str) -> bool:
            return self._avoided_until_ms.get(table_id, now_ms) <= now_ms

        key, directory = self._session.key, self._directory
        seen = [s for s in directory.tables() if is_welcome(s.listing.id)]
        seen = [s for s in seen if not (s.listing.origin in avoiding and s.listing.has_seat(key))]
        best = table_to_join(seen, key, self.plan.table_name, is_person=self.plan.is_person)
        headless = [address for address, answer in directory.answers().items() if answer.headless]
        if best and (best.listing.has_seat(key) or not headless or not best.listing.headless):
            self.join(best.listing.id, best.address, now_ms, chosen=chosen)
        elif headless and is_welcome(ANY_TABLE):
            self.join(ANY_TABLE, best.address if best else min(headless), now_ms, chosen=chosen)
        return self.is_joining

    def go_to_kept_seat(self, sighting: Sighting, now_ms: int) -> None:
        self._session.aim(sighting.listing.id, [self._link(sighting.address)])
        self._joining = _Joining(None, now_ms + _JOIN_MS)

    def on_seated(self) -> None:
        if self._joining and self._joining.ticket is None:
            self._joining = None

    def take_answer(self, answer: Answered) -> bool:
        """Whether this answers our join, which is then over."""
        is_ours = self._joining is not None and answer.ticket == self._joining.ticket
        if is_ours:
            self._joining = None
        return is_ours

    def times_out(self, now_ms: int) -> bool:
        """Whether our join has gone unanswered for too long, and is now over."""
        is_late = self._joining is not None and now_ms >= self._joining.deadline_ms
        if is_late:
            self._joining = None
        return is_late

    def avoid_this_table(self, now_ms: int) -> None:
        """We are leaving it, but for a while its listing will still show our seat."""
        self._avoid_last(_AVOID_SILENT_MS, now_ms)

    def try_elsewhere(self, refusal: Outcome, now_ms: int) -> bool:
        """Seek again after a failed join. False if no other table would do."""
        was_silent = refusal.error is Error.UNREACHABLE
        if self.plan.takes_any and refusal.error is Error.FULL and not self.plan.table_name:
            self.has_sat = True  # The typed address has served its purpose.
        if not (was_silent or self.has_sat) and (self.plan.address or self.plan.table_name):
            return False
        is_lasting = was_silent or refusal.error is Error.BUSY
        self._avoid_last(_AVOID_SILENT_MS if is_lasting else _AVOID_FULL_MS, now_ms)
        self.seek(now_ms)
        return True

    def _link(self, host: Link) -> Link:
        """A peer reaches its own server in memory. A guest dials it, to prove its own key."""
        is_own = host == self._directory.own.address and not self.plan.guest
        return Local(self._session.key) if is_own else host

    def _avoid_last(self, duration_ms: int, now_ms: int) -> None:
        self._avoided_until_ms[self._session.table_id or ANY_TABLE] = now_ms + duration_ms
