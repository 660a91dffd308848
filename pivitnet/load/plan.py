"""What a load test is to do."""

from pathlib import Path
from typing import NamedTuple

from ..core.table.links import Address
from ..game.rules import MOST_PLAYERS, Rules
from ..net.keys import KeyPair

NAMES = ("north", "east", "south", "west")
OWN_RULES = Rules(players=MOST_PLAYERS, countdown_ms=0)
"""The rules of the tables that the test hosts itself."""

_KILLS = 3


class Load(NamedTuple):
    tables: int
    seed: int
    rounds: int | None = None
    duration_s: float | None = None
    ramp_s: float = 0
    processes: int = 1
    mix: frozenset[str] = frozenset()
    kill_host: bool = False
    patience_s: float = 20
    keeps_samples: bool = False
    stagger_ms: int | None = None
    """With this, a table's claims are made one after another, and their order is audited."""
    lag_ms: int = 0

    def share_done(self, rounds: float, elapsed_s: float) -> float:
        """How far a table that has played so many rounds has got, from 0 to 1."""
        by_rounds = rounds / self.rounds if self.rounds else 0
        by_time = 0 if self.duration_s is None else elapsed_s / max(self.duration_s, 0.001)
        return min(1, max(by_rounds, by_time))

    def kills_due(self, share_done: float) -> int:
        """How often a host should have been killed by then: once at each quarter of the run."""
        return min(_KILLS, int(share_done * (_KILLS + 1))) if self.kill_host else 0

    def opening_s(self, table: int) -> float:
        """When a table opens. They are numbered from 1."""
        return self.ramp_s * (table - 1) / self.tables


class AtHost(NamedTuple):
    """Clients with no vote sit at the tables of the host at this address."""

    party: KeyPair
    address: Address


class AmongPeers(NamedTuple):
    """Each table is four full peers, which keep their stores in this folder."""

    party: KeyPair
    folder: Path


Target = AtHost | AmongPeers


def own_host_options(seed: int) -> list[str]:
    """The options that make `pivit host` play by `OWN_RULES`."""
    return [f"--players={OWN_RULES.players}", "--countdown=0", f"--seed={seed}"]
