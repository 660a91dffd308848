from unittest.mock import Mock

import pytest

from pivitnet.core.hosting import host, referee
from pivitnet.core.replication.replica import Replica
from pivitnet.core.replication.view_change import Election
from pivitnet.core.table.value import Pace

from . import tournaments, world
from .faults import Faults
from .games import play
from .network import Network
from .violation import Violation


@pytest.mark.parametrize("first", [0, 40, 80, 120])
def test_games_with_faults_lose_nothing_and_finish(first):
    for seed in range(first, first + 40):
        assert play(seed, on_the_wire=seed % 4 == 0).trace


def test_random_games_start_pause_resume_and_rename():
    tables = [table for seed in range(40) for _, _, table in play(seed).trace if table]
    assert any(table.pace.sat_out for table in tables)
    assert any(table.pace.paused and table.phase == "scored" for table in tables)
    assert any(table.pace.resumed_by for table in tables)
    assert any(seat.name == "eva" for table in tables for seat in table.seats)


def test_the_simulator_catches_a_pause_that_a_failover_drops(monkeypatch):
    monkeypatch.setattr(Pace, "postponed", lambda self, lost_ms: Pace())
    with pytest.raises(Violation, match=r"^seed \d+: a pause was lost"):
        list(map(play, range(300)))


def test_a_seed_repeats_its_game():
    assert play(7).trace == play(7).trace


def test_more_messages_leave_a_seeds_faults_as_they_were(monkeypatch):
    def faults(seed):
        struck = []
        with monkeypatch.context() as patch:
            patch.setattr(Faults, "_strike", spy(struck, Faults._strike))
            return play(seed).trace, struck

    def spy(struck, strike):
        def spied(self, random):
            struck.append((self._world.now_ms, self._world.network.loss, random.getstate()))
            strike(self, random)

        return spied

    before = [faults(seed) for seed in range(5)]
    send = Network._send
    monkeypatch.setattr(Network, "_send", lambda *packet: (send(*packet), send(*packet)))
    for seed, (story, struck) in enumerate(before):
        noisier_story, noisier_struck = faults(seed)
        assert noisier_story != story
        assert noisier_struck == struck


def _answer_before_all_have_stored(monkeypatch):
    finish = Replica._finish_write
    monkeypatch.setattr(
        Replica,
        "_finish_write",
        lambda self, role, now_ms: (role.unacknowledged.clear(), finish(self, role, now_ms)),
    )


def _change_view_without_a_quorum(monkeypatch):
    monkeypatch.setattr(Election, "missing", lambda self: ())


def _start_from_a_stale_value(monkeypatch):
    monkeypatch.setattr(
        Election,
        "newest",
        lambda self: min((p.table for p in self.promises.values()), key=lambda t: t.version),
    )


def _forget_a_requests_counter(monkeypatch):
    for module in host, referee:
        monkeypatch.setattr(module, "last_counter", lambda table, key: 0)


@pytest.mark.parametrize(
    "plant",
    [
        _answer_before_all_have_stored,
        _change_view_without_a_quorum,
        _start_from_a_stale_value,
        _forget_a_requests_counter,
    ],
)
def test_the_simulator_catches_a_planted_bug(plant, monkeypatch):
    plant(monkeypatch)
    monkeypatch.setattr(world, "Safety", Mock)  # What players see must give these away by itself.
    with pytest.raises(
        Violation,
        match=r"^seed \d+: (two different values|a fork|.* lost a request|.* took effect twice)",
    ) as caught:
        list(map(play, range(300)))
    assert " sees " in str(caught.value)


@pytest.mark.parametrize("first", [0, 10, 20])
def test_tournaments_with_faults_lose_nothing_and_end_with_everyone_agreed(first):
    for seed in range(first, first + 10):
        assert tournaments.play(seed, on_the_wire=seed % 4 == 0).tournament.is_over
