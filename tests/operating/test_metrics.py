"""`--metrics`, read by Prometheus's own parser."""

import re
import socket
import sys
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ..support.disks import Disk
from ..support.moves import claim
from ..support.processes import ROOT, SIGCONT, SIGSTOP, racing, wait_until
from ..web.callers import fetch
from .hosts import Host


def url_of(host):
    return f"http://127.0.0.1:{host.listening['metrics']}"


def figures(host):
    families = text_string_to_metric_families(fetch(url_of(host), "/metrics")[1].decode())
    samples = [sample for family in families for sample in family.samples]
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def test_the_figures_follow_a_game_that_stalled_scrapers_do_not_hold_up(party):
    host = Host(party, "--metrics", 0, "--target", 1, "--last-minute", 0)
    ours = {name: value for name, value in figures(host).items() if name.startswith("pivit_")}
    assert set(ours.values()) == {0}
    manual = (ROOT / "docs" / "monitoring.md").read_text("utf-8")
    assert {name.split()[0] for name in ours} == set(re.findall(r"`(pivit_\w+)", manual))

    scrape = b"GET /metrics HTTP/1.1\r\nhost: hub\r\n\r\n"
    for sent in b"", scrape[:20], scrape * 50, b"\x00rubbish\r\n\r\n":
        scraper = socket.create_connection(("127.0.0.1", host.listening["metrics"]))
        party.enter_context(scraper).sendall(sent)
    ana, _ = racing(host.seat("ana ben"))
    racing_now = {"pivit_tables": 1, "pivit_games_in_play": 1, "pivit_players present": 2}
    assert racing_now.items() <= figures(host).items()
    ana.ask("say", text="hello"), claim(ana), ana.wait_for(phase="over")
    counted = {f"pivit_{name}_total": 1 for name in ("claims", "rounds", "games", "chat_lines")}
    assert counted.items() <= figures(host).items()
    assert fetch(url_of(host), "/")[0] == 404
    assert host.entries()  # Every line of the log is still JSON.


def test_health_is_not_answered_while_the_loop_is_not_running(party):
    host = Host(party, "--metrics", 0)
    assert fetch(url_of(host), "/healthz")[:2] == (200, b"ok\n")
    host.process.signal(SIGSTOP)
    with socket.create_connection(("127.0.0.1", host.listening["metrics"]), 0.2) as check:
        check.sendall(b"GET /healthz HTTP/1.1\r\nhost: hub\r\n\r\n")
        with pytest.raises(TimeoutError):
            check.recv(1)
    host.process.signal(SIGCONT)
    racing(host.seat("ana ben"))
    host.admin("drain")
    assert fetch(url_of(host), "/healthz")[:2] == (200, b"draining\n")


def test_a_full_disk_shows_until_the_store_has_caught_up(party):
    disk = Disk(party, "hub")
    host = Host(party, "--metrics", 0, within=disk.within)
    disk.fill()
    racing(host.seat("ana ben"))
    wait_until(lambda: figures(host)["pivit_unsaved"] == 1)
    disk.free()
    wait_until(lambda: figures(host)["pivit_unsaved"] == 0)


def test_a_port_that_is_taken_is_exit_2(party):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        hub = party.headless("--metrics", port, PIVIT_INTERFACE="127.0.0.1")
        assert (hub.exit_status(), hub.lines) == (2, [])
    assert f"Cannot serve metrics on port {port}" in hub.log[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_unless_they_are_asked_for_no_port_is_opened_and_nothing_is_imported(party):
    hub = party.headless(PYTHONPROFILEIMPORTTIME="1")
    port, process = int(hub.address.partition(":")[2]), Path(f"/proc/{hub.process.pid}")
    hub.until(lambda: "listening" in "".join(hub.log))
    assert re.findall("prometheus|uvicorn|tomllib", "".join(hub.log)) == []
    own = {path.readlink().name for path in (process / "fd").iterdir() if path.is_socket()}
    rows = map(str.split, (process / "net" / "tcp").read_text().splitlines())
    listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]
    assert sorted(int(where[-4:], 16) for where in listening) == [port, port + 1]
