"""Each kind of trouble is one line that names the cause, and never a traceback."""

import socket
import subprocess
import sys

import pytest

from cli.commands.parser.arguments import parse
from cli.commands.parser.values import rules_of
from pivitnet.game.rules import Rules

from ...support.processes import ROOT
from ...support.terminals import window


def assert_fails(ran, status, cause):
    assert (ran.returncode, ran.stderr.count("\n")) == (status, 1), ran.stderr
    assert cause in ran.stderr


@pytest.fixture
def port():
    """Bound, so that no other test takes it, but not listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def address_of(holder):
    return "{}:{}".format(*holder.getsockname())


@pytest.mark.parametrize(
    "command",
    [
        ("join", "--json", "--port", 0),
        ("bot",),
        ("watch", "--json"),
        ("loadtest", "--json"),
        ("tables",),
    ],
    ids=lambda command: command[0],
)
def test_a_dead_address(party, port, command):
    assert_fails(
        party.run(*command, address_of(port)), 1, f"Nothing is listening at {address_of(port)}"
    )


def test_a_dead_address_on_this_machine_is_not_taken_by_the_joiner_itself(party):
    """No other test serves on this loopback address, so the default port is free there."""
    ran = party.run("join", "127.0.0.2", "--json", PIVIT_INTERFACE="127.0.0.2")
    assert_fails(ran, 1, "Nothing is listening at 127.0.0.2:7480")


def test_a_dead_address_on_the_screen(party, port):
    ana = window(party, "join", address_of(port), "--name", "ana", "--port", 0)
    assert ana.sees("Nothing is listening").exit_status() == 1
    assert b"Traceback" not in ana.output


def test_an_address_at_which_something_else_listens(party, port):
    port.listen()
    assert_fails(
        party.run("join", "--json", "--port", 0, address_of(port)),
        1,
        "does not answer as Pivit does",
    )
    assert "FAIL  tcp" in party.run("doctor", address_of(port)).stdout


def test_a_taken_port(party, port):
    port.listen()
    assert_fails(
        party.run("host", "--headless", "--port", port.getsockname()[1]), 2, "already in use"
    )


@pytest.mark.parametrize("password", ["wrong", ""])
def test_a_wrong_password(party, password):
    address = party.headless().address
    assert_fails(
        party.run("join", address, "--json", "--port", 0, "--password", password), 1, "--password"
    )
    assert "FAIL  password" in party.run("doctor", address, "--password", password).stdout


@pytest.mark.parametrize("command", ["play", "host", "practice", "watch"])
def test_a_missing_terminal(party, command):
    assert_fails(party.run(command), 2, "needs a terminal")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "5"], "from 2 to 4"),
        (["--countdown", "nan"], "expected seconds"),
        (["--name", "a\x1b[2Jb"], "control character '\\x1b'"),
        (["--name", "n" * 201], "at most 200"),
        (["join", "host:99999"], "must be a number"),
        (["join", "::1"], "IPv4"),
        (["check", "no such file"], "No such file"),
        (["frolic"], "invalid choice"),
        (["practice", "--json"], "unknown option --json (see `pivit practice --help`)"),
        (["--name", "ana", "host"], "the command comes before its options: pivit host"),
        (["join", "127.0.0.1:7481", "--json", "--port", "7480"], "7481 needs one of them"),
    ],
    ids=range(11),
)
def test_bad_usage(party, arguments, cause):
    assert_fails(party.run(*arguments), 2, cause)


def test_an_interface_that_is_no_address(party):
    assert_fails(party.run("host", "--headless", PIVIT_INTERFACE="eth0"), 2, "PIVIT_INTERFACE")


def test_options_become_rules_and_the_last_of_a_repeated_one_counts():
    line = (
        "--players 2 --players 3 --young --no-assist --solvable --same-hand --target 9 "
        "--countdown 0 --last-minute 1.5 --round-limit 60"
    )
    assert rules_of(parse(line.split())) == Rules(3, True, False, True, True, 9, 0, 1_500, 60_000)


def test_the_headless_host_and_the_load_test_never_import_prompt_toolkit():
    code = (
        "import sys, cli.main, cli.commands.headless, cli.commands.loadtest; "
        "print('prompt_toolkit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "False\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit")
def test_a_host_that_cannot_raise_its_file_limit_says_what_it_needs(party):
    host = party.headless(within=["sh", "-c", 'ulimit -n 300 && exec "$@"', "sh"])
    assert host.until(lambda: [line for line in host.log if "raise `ulimit -n` to" in line])
