import json
import sys
from datetime import UTC, datetime

import pytest

from cli.console.streams import Lossy, errors_in_background
from pivitnet import Client, Refused
from pivitnet.core.protocol.outbox import Hosted
from pivitnet.operating.addresses import Addresses
from pivitnet.operating.log import Log

from ..core.scenes import answer, claim, race
from .hosts import Host


def test_the_log_has_a_sentence_for_a_move_a_phase_and_a_host_that_has_no_name(capfd):
    _, _, ana, _ = race("ana ben", headless=True)
    before = ana.table
    answer(ana, claim(ana))
    hosted_by_ana = ana.table._replace(views=((ana.key,),))
    with errors_in_background():
        log = Log(Addresses())
        log.on_event(Hosted(before, ana.table))
        log.on_event(Hosted(hosted_by_ana, ana.table))
    assert [line.partition("] ")[2] for line in capfd.readouterr().err.splitlines()] == [
        "ana claims done",
        "the last minute begins",
        "the headless host is hosting",
    ]


def test_a_json_log_has_addresses_rule_changes_and_refused_passwords_in_english(party):
    host = Host(party, "--lang", "es")
    name, chat = 'a", "event": "won', '"} {0} %s \\n <b>ñ'
    with Client(host.address, name=name, table="otter") as player:
        player.set_rules(young=True, last_minute=1.5)
        player.say(chat)
    assert host.logs("joined", name=name, table="otter")["address"] == "127.0.0.1"
    rules = host.logs("rules", name=name)
    assert rules["changes"] == {"young": True, "last-minute": 1.5}
    assert rules["message"] == f"{name} changes the rules: young = true, last-minute = 1.5"
    assert host.logs("chat", name=name)["text"] == chat

    with pytest.raises(Refused, match="did not let us in"):
        Client(host.address, name="eve", password="a guess")
    host.logs("wrong_password", via="game")
    assert [entry["event"] for entry in host.entries()].count("wrong_password") == 1
    assert {datetime.fromisoformat(entry["time"]).tzinfo for entry in host.entries()} == {UTC}
    assert not any(secret in "".join(host.process.log) for secret in ("guess", party.password))


def test_what_a_json_log_drops_for_a_slow_reader_is_counted_in_json(capfd, monkeypatch):
    with errors_in_background():
        log = Log(Addresses(), as_json=True)
        sys.stderr.buffer.line_for = log.line_about_dropped_lines
        with monkeypatch.context() as stalled:
            stalled.setattr(Lossy, "is_full", True)
            log.note("lost"), log.note("lost")
        log.note("kept")
    dropped, kept = map(json.loads, capfd.readouterr().err.splitlines())
    assert (dropped["event"], dropped["message"][:7], kept["message"]) == (
        "dropped",
        "2 lines",
        "kept",
    )
