"""The first value of a new table."""

import re
from collections.abc import Collection
from random import Random

from ...game.rules import Rules
from .links import Key
from .player_text import likeness, unique
from .seats import marked_away
from .value import ID_CHARACTERS, Contact, Epoch, Fork, Table, Version

_RANDOM = "random-"
"""How a seed begins that nobody chose."""
_ANIMALS = (
    "agama alpaca beluga boa bonobo cobra coyote dingo dodo gecko guanaco husky ibis iguana impala "
    "jaguar kiwi koala llama mamba manta okapi orca panda puma quetzal quokka tapir wombat yak"
)
"""Each is short, and the same in English and Spanish, so that a room has one name for it."""


def load_test_label(random: Random) -> str:
    """The tables of a load test are named by this, a dash and a number."""
    return f"load-{random.randbytes(3).hex()}"


def is_load_test(table: Table) -> bool:
    return bool(re.match(r"load-[0-9a-f]{6}-\d", table.name))


def fresh_name(taken: Collection[str], random: Random) -> str:
    animals, looks = _ANIMALS.split(), set(map(likeness, taken))
    return unique(random.choice([name for name in animals if name not in looks] or animals), taken)


def opened(
    host: Key, contact: Contact, name: str, rules: Rules, seed: int | None, random: Random
) -> Table:
    table_id = _fresh_id(random)
    return Table(
        id=table_id,
        name=name,
        origin=table_id,
        rules=rules,
        seed=_random_seed(random) if seed is None else str(seed),
        version=Version(Epoch(0, host), 0),
        views=((host,),),
        peers={host: contact},
    )


def forked(table: Table, host: Key, contact: Contact, hosted_ms: int, random: Random) -> Table:
    """The same seats and game under a new id, so that the two histories can never be confused.

    It has a new seed, even if the old one was chosen, so it foretells nothing of the other table.
    """
    clock_ms = max(table.clock_ms, hosted_ms)
    for key in table.peers.keys() - {host}:
        table = marked_away(table, key, clock_ms)
    if own := table.seat(host):
        table = table.with_seat(own._replace(away_ms=None))
    return table._replace(
        id=_fresh_id(random),
        name=unique(table.name, [table.name]) if table.in_game else table.name,
        seed=_random_seed(random),
        fork=Fork(table.id, table.version),
        views=((host,),),
        peers={**table.peers, host: contact},
        clock_ms=clock_ms,
    )


def reseeded(table: Table, random: Random) -> Table:
    """The table as a new host takes it over. Only a seed that somebody chose stays the same.

    A copy of a store can have a quorum by itself, and so carry a table on without a fork.
    """
    return table._replace(seed=_random_seed(random)) if table.seed.startswith(_RANDOM) else table


def _random_seed(random: Random) -> str:
    return f"{_RANDOM}{random.getrandbits(64):x}"


def _fresh_id(random: Random) -> str:
    return random.randbytes(ID_CHARACTERS // 2).hex()
