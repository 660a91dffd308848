"""The codes of the page and of the Wi-Fi, on a terminal."""

import json
import sys

import pytest
import zxingcpp

from ..cli.terminal.test_pages import choose
from ..support.moves import claim
from ..support.processes import QUICK, racing, wait_until
from ..support.terminals import DOWN, ENTER, ESCAPE, window
from .callers import Caller, Projector
from .phones import url_of

_SCALE = 4
_WIFI_ON_THE_PROJECTOR = """import json, sys
from tests.web.callers import Projector
print(json.dumps(Projector(sys.argv[1]).call()["wifi"]))"""


def scanned(screen):
    """The lower and upper half of each cell are a module each, and ink is light."""
    halves = (ink for line in screen.lines for ink in ((line, "█▀"), (line, "█▄")))
    rows = [bytes(255 * (c in ink) for c in line for _ in range(_SCALE)) for line, ink in halves]
    pixels = b"".join(row * _SCALE for row in rows)
    picture = memoryview(pixels).cast("B", (len(rows) * _SCALE, len(rows[0])))
    return next((found.text for found in zxingcpp.read_barcodes(picture)), None)


def test_with_a_password_the_page_waits_to_be_asked_and_its_code_fits_the_smallest_window(party):
    ana = window(party, "host", "--name", "ana", "--port", "0", size=(20, 60)).sees("free seat")
    assert "http://" not in ana.text
    ana.type("p"), ana.sees("plain http"), ana.type(DOWN + ENTER)
    url = ana.until(lambda: scanned(ana))
    assert url in ana.text
    Caller(url, "eva").at("lobby")
    ana.type(ESCAPE), ana.sees("eva", "free seat")


@pytest.mark.parametrize("command", ["host", "watch"])
def test_a_wide_lobby_and_the_projector_show_the_code_unasked(party, command):
    arguments = ["--name", "ana", "--port", "0", "--web", "0"]
    if command == "watch":
        arguments = [(hub := party.headless("--web", 0)).address]
    screen = window(party, command, *arguments, size=(36, 120))
    url = screen.until(lambda: scanned(screen))
    assert command == "host" or url == url_of(hub)
    assert Caller(url, "eva").at("lobby")


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("Office", "open sesame", "WIFI:T:WPA;S:Office;P:open sesame;;"),
        ("a;b:c\\d", 'p;q:r\\s"t', 'WIFI:T:WPA;S:a\\;b\\:c\\\\d;P:p\\;q\\:r\\\\s\\"t;;'),
        ("Café, 3º", "contraseña ñ€", "WIFI:T:WPA;S:Café, 3º;P:contraseña ñ€;;"),
    ],
)
def test_a_decoder_reads_the_wifis_code(party, name, password, code):
    arguments = "--name", "ana", "--port", 0, "--web", 0, "--wifi", name
    ana = window(party, "host", *arguments, size=(20, 60), PIVIT_WIFI_PASSWORD=password + "\r\n")
    ana.sees("free seat").type("p")
    assert ana.until(lambda: scanned(ana)).startswith("http://")
    ana.sees(f"Wi-Fi: {name}").type("w")
    assert ana.sees("Join the Wi-Fi").until(lambda: scanned(ana)) == code


def test_the_wifi_is_named_from_the_menu_and_a_mistake_is_asked_again(party):
    ana = window(party, "host", "--name", "ana", "--port", 0, "--web", 0).sees("free seat")
    choose(ana, "The party", "Show the Wi-Fi")
    ana.sees("Type the network").type("Office" + ENTER)
    ana.sees("Type its password").type("short" + ENTER)
    ana.sees("8 to 63").type("long enough" + ENTER)
    ana.sees("1. Join the Wi-Fi", "Office", "2. Scan to play")
    assert ana.until(lambda: scanned(ana)).endswith("P:long enough;;")
    assert b"long enough" not in ana.output


def test_the_wifis_password_is_in_no_store_log_or_answer_to_another_machine(party, lan):
    secret = "hunter2hunter2"
    options = lan.machine("hub") | {"PIVIT_WIFI_PASSWORD": secret}
    hub = party.headless("--web", 0, "--wifi", "Office", *QUICK, **options)
    peers = [lan.peer(name, "join", hub.address) for name in ("ana", "ben")]
    for peer in peers:
        peer.wait_for()
    claim(racing(peers)[0]), claim(peers[1]), peers[0].wait_for(phase="scored")
    program = [sys.executable, "-c", _WIFI_ON_THE_PROJECTOR]
    here, there = (
        json.loads(party.run(url_of(hub), program=program, **lan.machine(name)).stdout)
        for name in ("hub", "ana")
    )
    assert (here["name"], bool(here["modules"])) == ("Office", True)
    assert (there["name"], there["modules"]) == ("Office", [])
    said = [party.run("admin", "status", *form, home="hub").stdout for form in ([], ["--json"])]
    assert all(url_of(hub) in text for text in said)
    assert json.loads(said[1])["code"] == url_of(hub).partition("#")[2]
    said += [str([each.lines, each.log]) for each in (hub, *peers)]
    stored = [path.read_bytes() for path in party.folder.rglob("*") if path.is_file()]
    assert len(stored) >= 3
    assert not any(secret.encode() in each for each in (*stored, *map(str.encode, said)))


def test_the_lobbys_menu_opens_the_projector_in_a_browser_that_is_given_no_password(party):
    browser, opened = party.folder / "browser", party.folder / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1 $PIVIT_PASSWORD$PIVIT_WIFI_PASSWORD" >{opened}\n')
    browser.chmod(0o700)
    changes = {"BROWSER": str(browser), "PIVIT_WIFI_PASSWORD": "open sesame"}
    ana = window(party, "host", "--name", "ana", "--port", 0, "--web", 0, "--wifi", "x", **changes)
    choose(ana.sees("free seat"), "The party", "Open the projector in a browser")
    (url,) = wait_until(lambda: opened.exists() and opened.read_text().split())
    assert "/projector#" in url
    assert Projector(url).until(lambda view: view["cards"])["wifi"]["modules"]
