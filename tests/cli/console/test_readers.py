"""Readers that stall or go away, and outputs that cannot be used, with real processes."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

import pytest

import pivitnet
from cli.console.streams import errors_in_background
from cli.main import main

from ...support.moves import names
from ...support.processes import PATIENCE_S, PIVIT, QUICK, ROOT, SIGSTOP
from ..commands.test_errors import assert_fails

posix = pytest.mark.skipif(os.name != "posix", reason="it takes POSIX signals and a shell")

LONG_LINE = "\N{GRINNING FACE}" * 500
"""6 kB as JSON, so that `FLOOD` of them are more than a pipe and the backlog hold."""
FLOOD = 300


class Unread:
    """A process whose output is read only when the test says so."""

    def __init__(self, party, *arguments, program=PIVIT):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command, environment = [*program, *map(str, arguments), "--json"], party.environment("ben")
        self.process = party.enter_context(
            subprocess.Popen(command, env=environment, cwd=ROOT, **pipes)
        )
        party.callback(self.process.kill)

    def send(self, do, times=1):
        self.process.stdin.write(f'{{"do": "{do}"}}\n'.encode() * times)
        self.process.stdin.flush()

    def read_until(self, condition):
        lines = []
        while not (lines and condition(lines[-1])):
            lines.append(json.loads(self.process.stdout.readline()))
        return lines


def table_of_two(party, **options):
    ana = party.peer("ana", "host", *QUICK)
    ben = Unread(party, "join", ana.address, "--name", "ben", "--port", 0, **options)
    ben.send("ready")
    ben.read_until(lambda line: line["type"] == "reply")
    ana.ask("ready")
    ana.wait_for(phase="race")
    return ana, ben


def flood(peer):
    assert all(peer.ask("say", text=LONG_LINE)["ok"] for _ in range(FLOOD))


def assert_plays_on_alone(ana):
    assert ana.ask("say", text="still here")["ok"]
    assert (names(ana.state), ana.state["waiting_for"]) == (["ana", "ben?"], [])


def test_a_script_that_stops_reading_holds_up_nobody_and_later_gets_every_reply(party):
    ana, ben = table_of_two(party)
    flood(ana)
    ana.ask("trade", tile=ana.state["hand"][0])
    ben.send("ready", times=50)
    ben.send("give_up")
    lines = ben.read_until(lambda line: line.get("do") == "give_up")
    assert [line["ok"] for line in lines if line["type"] == "reply"] == [True] * 51
    (skipped,) = [line["chat"] for line in lines if line["type"] == "skipped"]
    assert skipped + sum(line["type"] == "chat" for line in lines) == FLOOD
    players = [line for line in lines if line["type"] == "state"][-1]["players"]
    assert (players[0]["tokens"], players[1]["gave_up"]) == (1, True)


def test_at_the_end_of_input_a_peer_leaves_at_once_and_then_waits_for_its_reader(party):
    ana, ben = table_of_two(party)
    ben.send("dance", times=2_000)
    ben.process.stdin.close()
    ana.wait_for(lambda state: names(state) == ["ana"])
    assert ben.process.stdout.read().count(b"bad_request") == 2_000
    assert ben.process.wait(PATIENCE_S) == 0


@posix
def test_sigterm_ends_a_peer_whose_reader_has_stalled_and_it_steps_out_first(party):
    ana, ben = table_of_two(party)
    flood(ana)
    ben.process.terminate()
    assert ben.process.wait(PATIENCE_S) == 0
    assert_plays_on_alone(ana)


def full_pipe(party):
    """Returns the end to write to."""
    reading, writing = os.pipe()
    party.callback(os.close, reading), party.callback(os.close, writing)
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, bytes(4_096))
    os.set_blocking(writing, True)
    return writing


@posix
@pytest.mark.parametrize("command", ["bot", "join --name ben --port 0"])
def test_a_player_plays_and_heeds_sigterm_though_both_its_outputs_are_full(party, command):
    ana, pipe = party.peer("ana", "host", *QUICK), full_pipe(party)
    (party.folder / "home").touch()  # So that a peer has a warning to give.
    arguments = [*PIVIT, *command.split(), ana.address, "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": pipe, "stderr": pipe}
    player = party.enter_context(
        subprocess.Popen(arguments, env=party.environment(), cwd=ROOT, **pipes)
    )
    party.callback(player.kill)
    player.stdin.write(b'{"do": "ready"}\n'), player.stdin.flush()
    ana.ask("ready")
    ana.wait_for(phase="race")
    player.terminate()
    assert player.wait(PATIENCE_S) == 0


@posix
def test_sigterm_ends_a_watcher_whose_reader_has_stalled(party):
    hub = party.headless()
    ana = party.enter_context(pivitnet.Client(hub.address, LONG_LINE[:200], timeout=PATIENCE_S))
    watcher = Unread(party, "watch", hub.address)
    watcher.read_until(lambda line: line["type"] == "state")
    for _ in range(30):
        pivitnet.Client(
            hub.address, LONG_LINE[:199], table=ana.state.table, timeout=PATIENCE_S
        ).close()
    watcher.process.terminate()
    assert watcher.process.wait(PATIENCE_S) == 0


@posix
def test_when_the_reader_exits_the_peer_steps_out_and_ends_quietly(party):
    ana, ben = table_of_two(party)
    ben.process.stdout.close()
    ana.ask("say", text="hello")
    assert (ben.process.wait(PATIENCE_S), ben.process.stderr.read()) == (1, b"")
    assert_plays_on_alone(ana)


def test_a_bug_in_the_front_end_ends_the_peer_only_once_it_has_stepped_out(party):
    code = (
        "import cli.main, cli.scripting.player as script; emit = script.emit; "
        "script.emit = lambda line: 1 / 0 if line['type'] == 'chat' else emit(line); "
        "cli.main.main()"
    )
    ana, ben = table_of_two(party, program=[sys.executable, "-c", code])
    ana.ask("say", text="hello")
    assert b"ZeroDivisionError" in ben.process.stderr.read()
    assert_plays_on_alone(ana)


@posix
def test_requests_that_sigterm_cuts_short_are_all_answered_unreachable(party):
    ben, ana = party.table("ben ana")
    ana.signal(SIGSTOP)
    ben.write("\n".join([json.dumps({"do": "say", "text": "hello"})] * 5))
    ben.wait_for(waiting_for=["ana"])
    ben.signal(signal.SIGTERM)
    assert ben.exit_status() == 0
    assert [reply["error"] for reply in ben.of_type("reply")[1:]] == ["unreachable"] * 5


@posix
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
@pytest.mark.parametrize(
    "command",
    ["stats", "stats --csv", "--help", "host --json --port 0", "host --headless --json --port 0"],
)
def test_an_output_that_cannot_be_used_is_one_line_and_exit_2(party, command, redirection, cause):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("there is no /dev/full")
    ran = party.run(*command.split(), within=["sh", "-c", f'exec "$@" {redirection}', "sh"])
    if "--headless" in command:  # Its log comes first.
        ran.stderr = ran.stderr[ran.stderr.index("pivit: ") :]
    assert_fails(ran, 2, cause)


@posix
@pytest.mark.parametrize("redirection", ["2>&-", "<&-"])
def test_a_peer_with_standard_input_or_error_closed_prints_only_json(party, redirection):
    (party.folder / "home").touch()
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh"]
    ran = party.run("host", "--json", "--port", 0, within=shell)
    types = [json.loads(line)["type"] for line in ran.stdout.splitlines()]
    assert (ran.returncode, types) == (0, ["listening", "state"])


@posix
def test_an_argument_that_is_not_text_is_one_line_and_exit_2(party):
    assert_fails(party.run("replay", os.fsdecode(b"\xff")), 2, "not text")


class StandIn(io.RawIOBase):
    def __init__(self, write):
        self.write = write

    def writable(self):
        return True


def test_a_closed_pipe_as_windows_reports_it_is_one_line_and_exit_2(capfd):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with redirect_stdout(io.TextIOWrapper(io.BufferedWriter(StandIn(write)))):
        assert main(["stats"]) == 2
    said = capfd.readouterr().err
    assert said == f"pivit: cannot write to standard output: Invalid argument{os.linesep}"


def test_a_log_that_is_not_read_is_kept_to_a_megabyte_and_counts_what_it_dropped():
    is_reading, read = threading.Event(), io.BytesIO()
    stalled = StandIn(lambda data: is_reading.wait() and read.write(data))
    with redirect_stderr(io.TextIOWrapper(stalled)), errors_in_background():
        for _ in range(5_000):
            print("x" * 1_000, file=sys.stderr)
        is_reading.set()
    *kept, last = read.getvalue().decode().splitlines()
    assert 1_000 < len(kept) < 1_100
    assert last.startswith(f"pivit: {5_000 - len(kept)} lines were dropped")
