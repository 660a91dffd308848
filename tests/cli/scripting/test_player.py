import json
import signal
import subprocess

from hypothesis import given
from hypothesis import strategies as st

import pivitnet
from cli.scripting.player import _parse
from pivitnet.play.verbs import VERBS

from ...support.moves import claim
from ...support.processes import (
    PATIENCE_S,
    PIVIT,
    QUICK,
    ROOT,
    SIGCONT,
    SIGSTOP,
    racing,
    send_signal,
    wait_until,
)
from ...test_client import race, seat


def test_a_state_has_exactly_the_documented_fields(party):
    ana = party.peer("ana", "host", "--table", "otter")
    player = {
        "name": "ana",
        "total": 0,
        "stick": None,
        "tokens": 2,
        "placed": 0,
        "ready": False,
        "gave_up": False,
        "away": False,
        "asleep": False,
        "head_start": 0,
    }
    assert ana.wait_for() == {
        "type": "state",
        "table": "otter",
        "you": "ana",
        "host": "ana",
        "phase": "lobby",
        "round": 0,
        "hand": [],
        "laid": [],
        "seconds_left": None,
        "winner": None,
        "waiting_for": [],
        "players": [player],
        "paused": False,
    }
    assert ana.lines[0]["type"] == "listening"


def test_piped_requests_are_answered_in_order_each_after_its_state(party):
    lines = [
        "nonsense",
        "[]",
        '{"do": "dance"}',
        '{"do": "claim", "grid": [1]}',
        "[" * 100_000,
        '{"do": "say", "text": "\\ud800"}',
        '{"do": "ready"}',
        '{"do": "ready"}',
        '{"do": "give_up"}',
    ]
    ran = party.run("host", "--json", "--port", 0, stdin="\n".join(lines))
    printed = [json.loads(line) for line in ran.stdout.splitlines()]
    replies = [line for line in printed if line["type"] == "reply"]
    errors = [reply.get("error") for reply in replies]
    assert errors == ["bad_request"] * 5 + [None] * 3 + ["not_now"]
    assert printed[printed.index(replies[6]) - 1]["players"][0]["ready"]
    assert (ran.returncode, ran.stderr) == (0, "")


def test_hands_are_hidden_during_the_countdown(party):
    ana = party.peer("ana", "host", "--countdown", 600)
    ben = party.peer("ben", "join", ana.address)
    ben.ask("ready"), ana.ask("ready")
    state = ana.wait_for(phase="countdown")
    assert (state["hand"], state["round"], 0 < state["seconds_left"] <= 600) == ([], 1, True)


def test_a_seed_deals_the_same_hands_under_any_host(party):
    hub = party.headless(*QUICK)
    guests = []
    for name in "cho", "dev":
        guests.append(party.peer(name, "join", hub.address))
        guests[-1].wait_for()
    assert [peer.state["hand"] for peer in racing(guests)] == [
        peer.state["hand"] for peer in party.table("ana ben")
    ]


def test_a_headless_host_logs_a_line_an_event_in_plain_text_and_stops_cleanly(party):
    hub = party.headless("--players", 2, "--table", "otter", "--last-minute", 0, *QUICK)
    ana = party.peer("R&D <b>", "join", hub.address)
    ana.wait_for()
    ben = racing([ana, party.peer("ben", "join", hub.address)])[1]
    assert ana.ask("say", text="one\ntwo\x1b[2J")["ok"]
    assert ben.until(lambda: ben.of_type("chat")) == [
        {"type": "chat", "name": "R&D <b>", "text": "one two�[2J"}
    ]
    claim(ben)
    hub.signal(signal.SIGTERM)
    assert hub.exit_status() == 0
    events = [line[20:].strip() for line in hub.log]
    expected = [
        "opened",
        "R&D <b> joins from 127.0.0.1",
        "round 1 is dealt to R&D <b> and ben",
        "R&D <b> says: one two�[2J",
        "ben claims done",
        "round 1 is scored: R&D <b> +2 = 2, ben +6 = 6",
    ]
    assert [event[8:] for event in events if event[8:] in expected] == expected
    assert events[-1] == "stopped"


def test_a_script_that_is_moved_to_another_table_gets_none_of_its_earlier_chat(party):
    ben = party.peer("ben")
    ben.wait_for(), ben.signal(SIGSTOP)
    ana = party.peer("ana", "host", "--table", "attic")
    assert ana.ask("say", text="before")["ok"]
    ben.signal(SIGCONT), ben.wait_for(table="attic")
    assert ana.ask("say", text="after")["ok"]
    assert [line["text"] for line in ben.until(lambda: ben.of_type("chat"))] == ["after"]
    assert ben.of_type("skipped") == []


def test_a_watcher_sees_half_built_grids_only_with_the_flag(party):
    ana = party.peer("ana", "host", "--countdown", 0, "--solvable")
    live, discreet = (
        party.start("watch", ana.address, "--json", *flag) for flag in (["--live"], [])
    )
    party.start("bot", ana.address, "--skill", "hard", "--json")
    ana.wait_for(lambda state: len(state["players"]) == 2)
    ana.ask("ready")
    assert list(live.wait_for(lambda state: state["grids"], timeout_s=60)["grids"]) == ["hard-bot"]
    assert discreet.wait_for(lambda state: state["players"][-1]["placed"])["grids"] == {}


def test_a_log_that_nobody_reads_does_not_stall_the_host(party):
    command = [*PIVIT, "host", "--headless", "--json", "--port=0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    hub = party.enter_context(subprocess.Popen(command, env=party.environment(), cwd=ROOT, **pipes))
    party.callback(hub.kill)
    ana = party.peer("ana", "join", json.loads(hub.stdout.readline())["address"])
    assert all(ana.ask("say", text="x" * 500)["ok"] for _ in range(300))
    send_signal(hub, signal.SIGTERM)
    assert hub.wait(PATIENCE_S) == 0


def test_a_watcher_keeps_apart_two_players_of_one_name(party):
    hub = party.headless("--players", 2, "--last-minute", 0, *QUICK)
    watcher = party.start("watch", hub.address, "--json")
    for table in "one", "two":
        seats = seat(party, hub.address, "ana ben", table=table)
        seats[0].claim(pivitnet.solve(race(seats)[0].hand))
    watcher.until(lambda: any(len(line["players"]) == 4 for line in watcher.of_type("standings")))
    standings = [(p["name"], p["points"]) for p in watcher.of_type("standings")[-1]["players"]]
    assert standings == [("ana", 6), ("ana-2", 6), ("ben", 2), ("ben-2", 2)]


_VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.sampled_from(["r1", "r1 r2", "claim"]),
    lambda values: st.lists(values) | st.dictionaries(st.sampled_from(["target", "young"]), values),
    max_leaves=4,
)
_FIELDS = [verb.argument.field for verb in VERBS.values() if verb.argument]


@given(
    st.binary()
    | st.fixed_dictionaries(
        {"do": st.sampled_from(list(VERBS)) | _VALUES}, optional=dict.fromkeys(_FIELDS, _VALUES)
    )
)
def test_any_line_is_a_request_or_a_bad_request(line):
    parsed = _parse(line if isinstance(line, bytes) else json.dumps(line).encode())
    assert parsed.refusal.error == "bad_request" if parsed.refusal else parsed.do in VERBS


def test_a_script_sets_rules_adds_and_removes_a_bot_takes_another_name_and_moves(party):
    ana, ben = party.peer("ana", "host"), party.peer("ben", "host", "--table", "attic")
    assert ana.ask("set_rules", rules={"players": 3, "countdown": 0.5})["ok"]
    for skill in "easy", "hard":
        assert ana.ask("add_bot", skill=skill)["ok"]
    assert ana.ask("add_bot", skill="easy")["error"] == "full"
    assert ana.ask("remove_bot", name="easy-bot")["ok"]
    assert ana.ask("rename", name="eva")["ok"]
    assert [player["name"] for player in ana.state["players"]] == ["eva", "hard-bot"]
    for do, fields, cause in (
        ("set_rules", {"rules": {"colour": 1}}, "there is no rule 'colour'"),
        ("set_rules", {"rules": {"young": 3}}, "The rule young cannot be 3"),
        ("add_bot", {"skill": 1}, 'as in {"do": "add_bot", "skill": "easy"}'),
        ("remove_bot", {}, 'as in {"do": "remove_bot", "name": "easy-bot"}'),
        ("rename", {"name": " "}, "a name cannot be empty"),
    ):
        reply = ana.ask(do, **fields)
        assert (reply["error"], cause in reply["message"]) == ("bad_request", True), reply
    assert ana.ask("add_bot")["ok"]
    assert ana.state["players"][-1]["name"] == "normal-bot"
    ben.wait_for()
    wait_until(lambda: ana.ask("move", table="attic")["ok"])
    assert (ana.state["table"], ana.state["you"]) == ("attic", "eva")
    assert ana.ask("move")["ok"]
    assert ana.state["host"] == "eva"
