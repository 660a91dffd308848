"""Who a player is.

The same home and name is the same player, unless that player is already running. For a guest, every
server of a party works out the same key, and so the same seat.
"""

import hashlib
import hmac
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from ..core.protocol.outbox import Record
from ..core.table.links import Key
from ..net.keys import KeyPair, key_pair, party_tag
from .database import Database
from .locks import LockHeld, take_lock


class Identity:
    """A player's secret, which is made and stored on first use.

    Each name has numbered slots, and a process takes the first that no other has locked. Where
    locks cannot be made, it takes the first, and moves on if it then meets itself on the network.
    """

    seed: bytes
    is_new: bool

    def __init__(self, database: Database, name: str) -> None:
        self._database, self.name = database, name
        self._earlier_locks: dict[str, tuple[int, sqlite3.Connection | None]] = {}
        """The slots of the names that we have had in this run, which lead to our secret too."""
        self._lock: sqlite3.Connection | None = None
        self._take_slot(0)

    def renew(self) -> bytes:
        """Become another player, since ours is running elsewhere."""
        if self._lock:
            self.is_new, self.seed = True, self._save(self.seed, os.urandom(32))
        else:  # That may be a process in this very home, whose secret must stay as it is.
            self.step_aside()
        return self.seed

    def step_aside(self) -> None:
        """Be the next player of this name, and leave this one's secret for a later run."""
        if self._lock:
            self._lock.close()
        self._take_slot(self._slot + 1)

    def rename(self, name: str) -> None:
        """Make a new name stand for this player.

        The old one still does, should it be typed again.

        If the name is another player's, it stays theirs, and we take a later slot of it.
        """
        seed = self.seed
        self._earlier_locks[self.name] = self._slot, self._lock
        self.name = name
        self._take_slot(0, seed)
        while self.seed != seed:
            if self._lock:
                self._lock.close()
            self._take_slot(self._slot + 1, seed)

    def close(self) -> None:
        for _, lock in [*self._earlier_locks.values(), (self._slot, self._lock)]:
            if lock:
                lock.close()

    def _take_slot(self, lowest: int, fresh_seed: bytes | None = None) -> None:
        database, name = self._database, self.name
        held = self._earlier_locks.pop(name, None)
        self._slot, self._lock = held or _free_slot(database.folder, name, lowest)
        self._label = f"identity {self._slot} {name}"
        sql = "SELECT secret FROM identities WHERE name = ? AND slot = ?"
        seed = next((secret for (secret,) in database.read(sql, name, self._slot)), None)
        while spare := database.spares.find(self._label, seed):
            seed = self._save(seed, spare)
        self.is_new = seed is None
        self.seed = seed or self._save(None, fresh_seed or os.urandom(32))

    def _save(self, old: bytes | None, new: bytes) -> bytes:
        """Store a secret that replaces `old` and nothing else, however late it is written."""
        sql = (
            "INSERT INTO identities VALUES (?, ?, ?) ON CONFLICT (name, slot)"
            " DO UPDATE SET secret = excluded.secret WHERE secret = ?"
        )
        statement = sql, (self.name, self._slot, new, old)
        self._database.write_with_spare({(self._label, old): statement}, self._label, old, new)
        return new


def is_running(database: Database, name: str) -> bool:
    """Whether another process of this home is that player now."""
    slot, lock = _free_slot(database.folder, name, 0)
    if lock:
        lock.close()
    return slot > 0


def is_another_player(database: Database, name: str, own_name: str) -> bool:
    """Whether a name leads to a stored player, who is not the one that `own_name` leads to."""
    sql = "SELECT secret FROM identities WHERE name = ? AND slot = 0"
    theirs = database.read(sql, name)
    return bool(theirs) and theirs != database.read(sql, own_name)


def first_counter() -> int:
    """A counter above that of any request that an earlier run may have in flight, on any machine.

    It is the time in microseconds, so two machines that start together differ too. If the clock has
    been put back, the table says how far the seat had counted.
    """
    return time.time_ns() // 1_000


@contextmanager
def identity(database: Database, name: str) -> Iterator[Identity]:
    with closing(Identity(database, name)) as me:
        yield me


def _free_slot(home: Path | None, name: str, lowest: int) -> tuple[int, sqlite3.Connection | None]:
    stem = hashlib.blake2s(name.encode(), digest_size=8).hexdigest()
    for slot in count(lowest):
        try:
            return slot, take_lock(home / "locks" / f"{stem}-{slot}") if home else None
        except LockHeld:
            continue
        except (OSError, sqlite3.Error):
            break
    return slot, None


def guest_keys(database: Database, party: KeyPair, who: str, slot: int) -> KeyPair:
    """A guest's keys. `slot` tells apart guests who are connected together, and otherwise alike.

    A store from release 1.0.0 has a random key for each guest, which is used until its game ends.
    """
    sql = "SELECT secret FROM identities WHERE name = ? AND slot = ?"
    for (seed,) in database.read(sql, who, slot):
        stored = key_pair(seed)
        if _is_in_a_game(database, party, stored.key):
            return stored
    return key_pair(hmac.digest(party.secret, f"guest {slot} {who}".encode(), "sha256"))


def _is_in_a_game(database: Database, party: KeyPair, key: Key) -> bool:
    sql = "SELECT body FROM records WHERE party = ?"
    records = database.read_values(Record, sql, party_tag(party))
    return any(record.table.in_game and record.table.seat(key) for record in records)
