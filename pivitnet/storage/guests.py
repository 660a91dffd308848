"""Who a guest is. Every server of a party works out the same key, and so the same seat."""

import hmac

from ..core.protocol.outbox import Record
from ..core.table.links import Key
from ..net.keys import KeyPair, key_pair, party_tag
from .database import Database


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
