"""Recording the one history that a player ends in, through outages and forks."""

from collections import deque
from collections.abc import Sequence

from ..core.protocol.outbox import Outbox
from ..core.table.links import Key
from ..core.table.value import Table, Version
from ..net.codec import pack
from .archive import Archive, Checkpoint, Sitting, round_statements
from .database import Database, Statements

_ROUNDS_REMEMBERED = 32


class History:
    """Turns what a machine has seen into changes to the archive."""

    def __init__(self, database: Database, owner: Key) -> None:
        self._archive, self._owner = Archive(database), owner
        sql = "SELECT body FROM sittings WHERE owner = ? ORDER BY rowid DESC LIMIT 1"
        self._sitting = next(iter(database.read_values(Sitting, sql, owner)), None)
        self._recent: deque[Table] = deque(maxlen=_ROUNDS_REMEMBERED)
        """Rounds that the database may not have been able to write yet."""

    def statements(self, out: Outbox) -> Statements:
        before, scored = self._sitting, out.scored
        if out.shown:
            self._follow(out.shown)
            scored = [table for table in scored if not self._was_before_we_sat(table)]
            self._recent.extend(scored)
        statements = round_statements(scored)
        if (
            out.shown
            and before
            and before.table_id != out.shown.id
            and before.goes_on_at(out.shown)
        ):
            statements |= self._change_fork(out.shown, {before.game_id, out.shown.game_id})
        if sitting := self._sitting:
            if out.left == sitting.table_id:
                self._sitting = sitting = sitting._replace(has_left=True)
            if sitting != before:
                key = self._owner, sitting.origin, sitting.first.deals
                sql = "INSERT OR REPLACE INTO sittings VALUES (?, ?, ?, ?)"
                statements["sitting", *key] = sql, (*key, pack(sitting))
        return statements

    def _follow(self, shown: Table) -> None:
        before, now = self._sitting, Checkpoint.of(shown)
        first = before.first if before and before.goes_on_at(shown) else now
        self._sitting = Sitting(shown.origin, first, now, shown.id, shown.game_id)

    def _was_before_we_sat(self, scored: Table) -> bool:
        """Whether the table stood at this score already when our player sat down."""
        sitting = self._sitting
        if sitting is None or sitting.origin != scored.origin:
            return False
        return scored.deals <= sitting.first.deals

    def _change_fork(self, shown: Table, game_ids: set[str]) -> Statements:
        rounds = [stored.table for id in game_ids for stored in self._archive.rounds(id)]
        rounds += [table for table in self._recent if table.game_id in game_ids]
        statements: Statements = {}
        for table in abandoned(rounds, shown):
            if table.game:
                key = table.game_id, table.game.round.number
                sql = "DELETE FROM rounds WHERE game_id = ? AND number = ?"
                statements["abandoned", table.id, *key] = sql, key
            if table in self._recent:
                self._recent.remove(table)
        # The fork may stand at the score of the very round that was just deleted.
        if shown.is_newly_scored(None) and not self._was_before_we_sat(shown):
            self._recent.append(shown)
            for key_of_round, statement in round_statements([shown]).items():
                statements["adopted", key_of_round] = statement
        return statements


def abandoned(rounds: Sequence[Table], current: Table) -> list[Table]:
    """The rounds that are no part of the history that led to `current`."""
    forks = {table.id: table.fork for table in rounds}
    shared_until: dict[str, Version] = {}
    fork, oldest = current.fork, None
    while fork and fork.table_id not in shared_until:
        shared_until[fork.table_id], oldest = fork.version, fork
        fork = forks.get(fork.table_id)

    def is_shared(table: Table) -> bool:
        if table.id == current.id:
            return True
        if table.id in shared_until:
            return table.version <= shared_until[table.id]
        if oldest is None or current.origin in shared_until:
            return False
        # The line passes through a fork that we never saw, so only the scores can tell.
        return table.version <= oldest.version and _could_precede(table, current)

    return [table for table in rounds if not is_shared(table)]


def _could_precede(earlier: Table, later: Table) -> bool:
    if not (earlier.game and later.game and earlier.game_id == later.game_id):
        return earlier.deals < later.deals
    before, after = earlier.game.totals, later.game.totals
    names = before.keys() & after.keys()
    if earlier.deals == later.deals:
        return later.game.is_scored and all(before[name] == after[name] for name in names)
    return earlier.deals < later.deals and all(before[name] <= after[name] for name in names)
