import asyncio
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Barrier
from unittest.mock import ANY

import pytest

import pivitnet

from .support.cases import DATA
from .support.processes import PATIENCE_S, QUICK, ROOT, wait_until


def seat(party, address, names, **options):
    return [
        party.enter_context(pivitnet.Client(address, name, **options)) for name in names.split()
    ]


def race(clients, round=1):
    for client in clients:
        client.ready()
    return [client.wait_for(phase="race", round=round) for client in clients]


def test_200_rounds_of_four_simultaneous_claims_give_sticks_4_2_1_and_one_too_late(party):
    host = party.headless("--players", 4, "--target", 10_000, *QUICK)
    clients, barrier = seat(party, host.address, "ana ben cho dev"), Barrier(4)

    def claim(client, grid):
        barrier.wait()
        try:
            return client.claim(grid)
        except pivitnet.Refused as refusal:
            return refusal.error

    with ThreadPoolExecutor(4) as pool:
        for round in range(1, 201):
            grids = [pivitnet.solve(state.hand) for state in race(clients, round)]
            answers = list(pool.map(claim, clients, grids))
            assert sorted(answers, key=str) == [1, 2, 4, "too_late"]
            seen = [client.wait_for(phase="scored").players for client in clients]
            assert seen == seen[:1] * 4
            assert [player.stick or "too_late" for player in seen[0]] == answers
    assert sum(player.total for player in seen[0]) == 200 * (7 + 4 * 2)


def test_a_client_trades_claims_returns_and_gives_up_and_writes_no_file(party, tmp_path):
    ana, ben, _ = clients = seat(
        party, party.headless("--players", 3, *QUICK).address, "ana ben cho"
    )
    hand = race(clients)[0].hand
    assert ana.claim(pivitnet.solve(hand)) == 4
    ana.return_stick()
    assert ana.trade(hand[0]).players[0].tokens == 1
    ana.give_up()
    assert ben.wait_for(lambda state: state.players[0].gave_up).host is None
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        (lambda client: client.claim(["r1 xx"]), "bad_request"),
        (lambda client: client.claim(["r1 " + ".. " * 200 + "r2"]), "bad_request"),
        (lambda client: client.trade("r9"), "bad_request"),
        (lambda client: client.say("x" * 501), "bad_request"),
        (lambda client: client.claim(["r1 r2 r3"]), "not_now"),
    ],
)
def test_a_refusal_carries_its_error(party, attempt, error):
    (ana,) = seat(party, party.headless().address, "ana")
    with pytest.raises(pivitnet.Refused) as refused:
        attempt(ana)
    assert refused.value.error == error


def test_waiting_in_vain_and_asking_after_leaving_both_fail_clearly(party):
    (ana,) = seat(party, party.headless().address, "ana")
    with pytest.raises(TimeoutError, match="lobby"):
        ana.wait_for(phase="race", timeout=0)
    ana.close()
    with pytest.raises(pivitnet.Refused, match="left the table"):
        ana.ready()


def test_a_headless_host_opens_tables_as_they_fill_and_refuses_a_full_one_by_name(party):
    address = party.headless("--players", 2).address
    tables = [client.state.table for client in seat(party, address, "a b c d e")]
    assert [tables.count(table) for table in tables] == [2, 2, 2, 2, 1]
    with pytest.raises(pivitnet.Refused, match="no free seat"):
        seat(party, address, "f", table=tables[0])


def test_the_client_works_where_the_default_loop_has_no_add_reader(party, monkeypatch):
    class Proactor(asyncio.SelectorEventLoop):
        def add_reader(self, *_):
            raise NotImplementedError

    monkeypatch.setattr(asyncio.events, "new_event_loop", Proactor)
    monkeypatch.setattr(asyncio, "new_event_loop", Proactor)
    assert seat(party, party.headless().address, "ana")[0].state.you == "ana"


def race_in_the_docs(release):
    """Today's, or the one that an earlier release's `docs/scripting.md` told people to save."""
    if release != "today":
        return (DATA / "races" / f"{release}.txt").read_text(encoding="utf-8")
    page = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    (example,) = (
        code for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "pivit_host" in code
    )
    return example


def test_the_bot_in_the_docs_shows_its_progress_wins_a_game_and_sets_no_best_time(party):
    page = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    (party.folder / "bot.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    ana = party.peer("ana", "host", *QUICK, "--target", 12, "--last-minute", 0)
    bot = party.start(ana.address, program=[sys.executable, party.folder / "bot.py"])
    for round in 1, 2:
        ana.ask("ready")
        ana.wait_for(
            lambda state, n=round: state["round"] == n and state["phase"] in ("scored", "over")
        )
    assert (bot.exit_status(), ana.state["winner"]) == (0, "example-bot")
    assert any(0 < p["placed"] < 24 for state in ana.of_type("state") for p in state["players"])
    lines = party.run("stats", "--party", "--json", home="ana").stdout.splitlines()
    assert json.loads(lines[0]) == {
        "name": "example-bot",
        "wins": 1,
        "points": 12,
        "rounds": 2,
        "best_seconds": None,
        "bot": True,
    }


def test_a_client_can_show_only_its_own_tiles_and_has_its_head_start_in_its_state(party):
    ana, ben = seat(party, party.headless("--countdown", 0).address, "ana ben")
    with pytest.raises(pivitnet.Refused, match="race"):
        ana.show("r1")
    ana.head_start(12), ana.ready(), ben.ready()
    laid = ana.wait_for(phase="race").laid
    assert [fault.kind for fault in pivitnet.check(laid)] == ["count"]
    ana.show(laid)
    assert ben.wait_for(lambda state: state.players[0].placed == 12).players[0].head_start == 12
    with pytest.raises(pivitnet.Refused) as refused:
        ana.show("r1 r1 r1 r1")
    assert (refused.value.error, ben.state.laid) == ("not_your_hand", [])


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "today"])
def test_the_race_in_the_docs_passes(party, release):
    (party.folder / "test_race.py").write_text(race_in_the_docs(release))
    scripts = Path(sys.executable).parent
    environment = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=party.folder,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert "1 passed" in ran.stdout, ran.stdout


def test_a_client_pauses_resumes_and_starts(party):
    ana, ben, cho = seat(party, party.headless(*QUICK).address, "ana ben cho")
    ana.pause(), ana.ready(), ben.ready()
    assert cho.wait_for(paused=True).phase == "lobby"
    with pytest.raises(pivitnet.Refused, match="paused"):
        ben.start()
    cho.resume(), ben.start()
    hands = [client.wait_for(phase="race", timeout=30).hand for client in (ana, ben, cho)]
    assert list(map(len, hands)) == [24, 24, 0]


def test_a_state_can_still_be_built_without_paused():
    assert not pivitnet.State("otter", "ana", None, "lobby", 0, [], None, None, [], []).paused


def test_a_claim_waits_for_its_instant_so_the_later_call_can_win(party):
    clients = ana, ben, _ = seat(party, party.headless(*QUICK).address, "ana ben cho")
    grids = [pivitnet.solve(state.hand) for state in race(clients)]
    at = time.monotonic() + 0.5
    with ThreadPoolExecutor(1) as pool:
        anas = pool.submit(ana.claim, grids[0], at)
        assert ben.claim(grids[1], at=0) == 4
        assert anas.result() == 2
    assert next(e.time for e in ana.events if (e.type, e.name) == ("claim", "ana")) >= at
    for wrong_clock in time.time() * 2, float("nan"):
        with pytest.raises(ValueError, match="monotonic"):
            ana.claim(grids[0], at=wrong_clock)


def test_closing_a_client_ends_the_wait_of_its_claim(party):
    (ana,) = seat(party, party.headless().address, "ana")
    with ThreadPoolExecutor(1) as pool:
        claim = pool.submit(ana.claim, "r1 r2 r3", time.monotonic() + 3_600)
        ana.close()
        assert claim.exception().error == "no_seat"


def test_reconnecting_keeps_the_seat_and_a_request_in_flight_counts_once(party):
    ana, ben = seat(party, party.headless(*QUICK).address, "ana ben")
    with ThreadPoolExecutor(1) as pool:
        for number in range(10):
            said = pool.submit(ana.say, str(number))
            ana.reconnect()
            said.result()
    hand = race([ana, ben])[0].hand
    ana.reconnect()
    assert ana.state.hand == hand
    assert [e.details["text"] for e in ana.events if e.type == "chat"] == list("0123456789")
    ana.close()
    with pytest.raises(pivitnet.Refused):
        ana.reconnect()


def test_reconnecting_to_a_host_that_has_gone_times_out(party):
    host = party.headless()
    (ana,) = seat(party, host.address, "ana", timeout=0.5)
    host.kill()
    with pytest.raises(TimeoutError):
        ana.reconnect()


def test_rules_are_changed_one_by_one_and_only_between_games(party):
    ana, ben = seat(party, party.headless().address, "ana ben")
    ana.ready()
    ana.set_rules(countdown=0, same_hand=True)
    assert not ana.state.players[0].ready
    ana.set_rules(round_limit=600.5)
    first, second = race([ana, ben])
    assert (sorted(first.hand), 500 < first.seconds_left < 601) == (sorted(second.hand), True)
    with pytest.raises(pivitnet.Refused, match="between games"):
        ana.set_rules(young=True)


def test_a_rule_that_cannot_be_is_named_and_never_sent(party):
    (ana,) = seat(party, party.headless().address, "ana")
    for rule in "colour", "countdown_ms":
        with pytest.raises(TypeError, match=rule):
            ana.set_rules(**{rule: 1})
    values = {
        "players": (1, 5, 2.0, True, "2"),
        "young": (1, None, "yes"),
        "target": (0, 10**30),
        "countdown": (-1, None, True, "3", float("nan"), float("inf"), 1e9),
    }
    for rule, value in ((name, each) for name in values for each in values[name]):
        with pytest.raises(pivitnet.Refused, match=rule) as refusal:
            ana.set_rules(**{rule: value})
        assert refusal.value.error == "bad_request"
    ana.set_rules(players=None, target=None, round_limit=None)


def test_events_tell_a_game_in_order(pivit_host, party):
    ana, ben = seat(party, pivit_host("--target", 1, *QUICK), "ana ben")
    ben.say("<hi>")
    _, bens = race([ana, ben])
    ana.give_up()
    ben.claim(pivitnet.solve(bens.hand))
    ana.wait_for(phase="over")
    scores = [{"name": "ana", "points": 2, "total": 2}, {"name": "ben", "points": 6, "total": 6}]
    assert [(e.type, e.name, e.round, e.details) for e in ana.events] == [
        ("joined", "ana", 0, {}),
        ("joined", "ben", 0, {}),
        ("chat", "ben", 0, {"text": "<hi>"}),
        ("ready", "ana", 0, {}),
        ("deal", None, 1, {"players": ["ana", "ben"]}),
        ("give_up", "ana", 1, {}),
        ("claim", "ben", 1, {"stick": 4, "seconds": ANY}),
        ("score", None, 1, {"scores": scores}),
        ("win", "ben", 1, {}),
    ]


def test_the_fixture_says_why_a_host_did_not_start(pivit_host):
    with pytest.raises(Exception, match="--no-such-option"):
        pivit_host("--no-such-option")


def test_a_client_arranges_its_lobby_takes_another_name_and_moves(party):
    ana, ben = (party.peer(name, "host", "--table", name) for name in ("ana", "ben"))
    ana.wait_for(), ben.wait_for()
    with pivitnet.Client(ana.address, "cho", timeout=PATIENCE_S) as cho:
        cho.add_bot("easy"), cho.rename("Cho")
        assert [player.name for player in cho.state.players] == ["ana", "Cho", "easy-bot"]
        cho.remove_bot("easy-bot"), cho.ready(), cho.ready(False)
        assert [(p.name, p.ready) for p in cho.state.players] == [("ana", False), ("Cho", False)]
        for error, refused in {
            "bad_request": lambda: cho.add_bot("clever"),
            "not_now": cho.go_on,
            "no_table": lambda: cho.move("nowhere"),
        }.items():
            with pytest.raises(pivitnet.Refused) as refusal:
                refused()
            assert refusal.value.error == error
        cho.move("ben")
        assert (cho.state.table, cho.state.you) == ("ben", "Cho")


def test_clients_enter_a_tournament_and_are_moved_to_their_heat(party):
    hub, organiser = party.headless(), party.start("tournament", "--json", "--players", 2)
    organiser.until(lambda: organiser.of_type("open"))
    with (
        pivitnet.Client(hub.address, "ana", timeout=PATIENCE_S) as ana,
        pivitnet.Client(hub.address, "ben", timeout=PATIENCE_S) as ben,
    ):
        for client in ana, ben:
            wait_until(partial(has_entered, client))
        (table,) = organiser.until(lambda: organiser.of_type("heat"))[0]["tables"]
        for client in ana, ben:
            client.wait_for(table=table["table"]), client.ready()
        assert ana.claim(pivitnet.solve(ana.wait_for(phase="race").hand)) == 4
        ben.withdraw()
        ana.wait_for(lambda state: len(state.players) == 1)


def has_entered(client):
    """News of a tournament can be slow to reach it, on a busy machine."""
    with suppress(pivitnet.Refused):
        client.enter()
        return True
    return False
