import csv
import json
import re
import signal
import socket
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from ..support.processes import Scripted, wait_until

VIOLATIONS = ("dropped", "double_awards", "disagreements", "timeouts")


def load(party, *arguments):
    ran = party.run("loadtest", "--json", *arguments)
    return ran, json.loads(ran.stdout)


def complaints(ran):
    """Whether the generator is the limit depends on the machine, and fails no run."""
    return [line for line in ran.stderr.splitlines() if "the load test itself" not in line]


def cases(path):
    """Each of a JUnit file, with what it says is wrong."""
    found = ElementTree.parse(path).iter("testcase")
    return {case.get("name"): [(part.tag, part.text) for part in case] for case in found}


def test_each_round_is_three_sticks_and_one_refusal_across_games(party):
    ran, report = load(party, "--tables", 3, "--rounds", 12, "--seed", 1)
    assert (ran.returncode, complaints(ran), report["passed"]) == (0, [], True)
    counts = {"tables": 3, "rounds": 12, "claims": 144, "accepted": 108, "refused": 36}
    assert {name: report[name] for name in counts} == counts
    assert [report[name] for name in VIOLATIONS] == [0, 0, 0, 0]
    assert report["p50_ms"] <= report["p99_ms"] <= report["max_ms"]
    assert 0 < report["generator_busy"] <= 1
    assert (
        sys.platform != "linux"
        or min(report["server_cpu_us_per_claim"], report["server_rss_mb"]) > 0
    )


def test_every_mix_several_processes_and_a_killed_host_pass_the_audit(party):
    options = "--tables 4 --rounds 12 --mix all --processes 2 --kill-host --seed 2"
    ran, report = load(party, *options.split())
    assert (ran.returncode, complaints(ran)) == (0, [])
    assert (report["rounds"], report["host_kills"], report["claims"] > 4 * 12 * 4) == (12, 3, True)


def test_a_given_host_has_no_server_figures_and_is_left_empty(party):
    host = party.headless("--countdown", 0.05)
    _, report = load(party, host.address, "--tables", 2, "--seconds", 0.3)
    assert (report["server_cpu_us_per_claim"], report["server_rss_mb"]) == (None, None)
    assert report["claims"] == 4 * report["refused"] >= 8 * report["rounds"] > 0
    host.until(lambda: sum("closed" in line for line in host.log) == 2)


def test_people_get_progress_a_table_a_histogram_and_the_seed(party):
    ran = party.run("loadtest", "--tables", 1, "--rounds", 4, "--seed", 5)
    assert "100%" in ran.stderr
    assert all(
        text in ran.stdout for text in ("double awards", "up to", "#", "The audit passed. --seed 5")
    )


@pytest.mark.parametrize(
    ("rigging", "violation"),
    [
        ("drop", "dropped"),
        ("award_twice", "double_awards"),
        ("miscount", "disagreements"),
        ("tell_different_stories", "disagreements"),
    ],
)
def test_the_audit_catches_a_rigged_host(party, rigging, violation):
    command = f"-m tests.load.rigged {rigging} host --headless --json --port=0 --countdown=0"
    host = Scripted([sys.executable, *command.split(), "--solvable"], party.environment())
    party.callback(host.close)
    timeout_s = 4 if rigging == "drop" else 20
    junit = party.folder / "junit.xml"
    options = "--tables", 1, "--rounds", 2, "--timeout", timeout_s, "--junit", junit
    ran, report = load(party, host.address, *options)
    assert (ran.returncode, report[violation] > 0) == (1, True)
    assert f"--seed {report['seed']}" in ran.stderr
    assert cases(junit)[violation][0][0] == "failure"
    if rigging == "drop":
        assert (report["timeouts"], report["disagreements"], report["passed"]) == (1, 0, False)


def test_a_host_that_judges_by_arrival_fails_the_audit_of_order(party):
    command = "-m tests.load.rigged judge_by_arrival host --headless --json --port=0 --countdown=0"
    host = Scripted([sys.executable, *command.split(), "--solvable"], party.environment())
    party.callback(host.close)
    junit = party.folder / "junit.xml"
    options = "--tables", 2, "--rounds", 8, "--stagger", 5, "--lag", 110, "--seed", 1
    ran, report = load(party, host.address, *options, "--junit", junit)
    assert (ran.returncode, report["misordered"] > 0) == (1, True)
    assert "claimed in that order" in cases(junit)["misordered"][0][1]


@pytest.mark.parametrize("where", [(), ("--peers", "--kill-host")])
def test_an_honest_host_passes_the_audit_of_order(party, where):
    """The gap is wider than a busy machine's stalls. A benchmark finds how narrow it can be."""
    junit = party.folder / "junit.xml"
    options = "--tables", 1, "--rounds", 1, "--stagger", 1000, "--lag", 50, "--junit", junit
    ran, report = load(party, *options, *where)
    assert (ran.returncode, report["misordered"], cases(junit)["misordered"]) == (0, 0, [])


def test_peers_elect_again_each_time_that_their_host_is_killed_and_pass_the_audit(party):
    ran, report = load(
        party, *["--peers", "--tables", "2", "--rounds", "8", "--mix", "all", "--kill-host"]
    )
    assert (ran.returncode, complaints(ran)) == (0, [])
    assert (report["rounds"], report["host_kills"], report["server_rss_mb"]) == (8, 6, None)
    assert report["misordered"] is None


def test_a_p99_above_the_threshold_fails_a_run_whose_audit_passed(party):
    junit, samples = party.folder / "reports" / "junit.xml", party.folder / "claims.csv"
    files = "--junit", junit, "--samples", samples
    ran, report = load(party, "--tables", 2, "--rounds", 3, "--max-p99", 0.001, *files)
    assert (ran.returncode, report["passed"], "--max-p99" in ran.stderr) == (1, False, True)
    assert {name: bool(wrong) for name, wrong in cases(junit).items()} == {
        **dict.fromkeys((*VIOLATIONS, "finished"), False),
        "max_p99": True,
    }
    rows = list(csv.DictReader(samples.read_text().splitlines()))
    assert Counter((row["result"], row["stick"]) for row in rows) == {
        **{("accepted", stick): 6 for stick in "421"},
        ("too_late", ""): 6,
    }
    slowest_ms = max(float(row["latency_ms"]) for row in rows)
    assert slowest_ms == pytest.approx(report["max_ms"], rel=0.02)


def test_a_ramp_opens_the_last_table_no_sooner_than_its_turn(party):
    samples = party.folder / "claims.csv"
    _, report = load(party, "--tables", 2, "--rounds", 1, "--ramp", 2, "--samples", samples)
    tables = [row["table"] for row in csv.DictReader(samples.read_text().splitlines())]
    assert (tables, report["claims_per_s"] <= 8) == (list("11112222"), True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_an_interrupted_run_prints_what_it_has_and_does_not_pass(party, number):
    samples, junit = party.folder / "claims.csv", party.folder / "junit.xml"
    options = "--json", "--seconds", 600, "--samples", samples, "--junit", junit
    run = party.start("loadtest", *options)
    wait_until(lambda: samples.exists() and samples.stat().st_size)
    run.signal(number)
    assert run.exit_status() == 128 + number
    (report,) = run.lines
    assert (report["interrupted"], report["passed"], report["claims"] > 0) == (True, False, True)
    assert cases(junit)["finished"]
    assert "Traceback" not in "".join(run.log)


def test_a_host_whose_tables_seat_three_is_named_as_the_cause(party):
    ran, report = load(party, party.headless("--players", 3).address)
    assert (ran.returncode > 0, report["passed"], report["error"]) == (True, False, "full")
    assert "--players 4" in report["message"]


def test_a_run_that_cannot_connect_says_so_in_json_and_in_junit(party):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        junit = party.folder / "junit.xml"
        ran, report = load(party, f"127.0.0.1:{closed.getsockname()[1]}", "--junit", junit)
    assert (ran.returncode > 0, report["passed"], report["error"]) == (True, False, "unreachable")
    assert cases(junit) == {"finished": [("error", report["message"])]}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("127.0.0.1:1 --peers", "takes no address"),
        ("--seconds 1 --ramp 2", "--ramp is longer"),
        ("--max-p99 nan", "milliseconds"),
        ("--junit .", "directory"),
        ("--timeout 0", "above 0"),
        ("--junit out --samples out", "a file each"),
    ],
)
def test_options_that_cannot_work_are_refused_before_the_run(party, options, cause):
    ran = party.run("loadtest", *options.split())
    assert (ran.returncode, cause in ran.stderr) == (2, True), ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it writes to /dev/full")
@pytest.mark.parametrize("option", ["--junit", "--samples"])
def test_a_run_whose_file_cannot_be_written_does_not_say_that_it_passed(party, option):
    ran, report = load(party, "--tables=1", "--rounds=1", option, "/dev/full")
    assert (ran.returncode, report["passed"]) == (2, False)
    assert "cannot write /dev/full" in report["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
def test_a_run_that_is_killed_leaves_no_host_behind(party):
    (scratch := party.folder / "scratch").mkdir()
    run = party.start("loadtest", "--json", "--tables=1", "--seconds=600", TMPDIR=str(scratch))
    wait_until(lambda: any("dealt" in log.read_text() for log in scratch.glob("*/host.log")))
    (log,) = scratch.glob("*/host.log")
    port = int(re.search(r"127\.0\.0\.1:(\d+)", log.read_text())[1])
    run.kill()

    def is_refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) != 0

    wait_until(is_refused)
