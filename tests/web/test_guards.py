"""What the page's server refuses, and how it says so."""

import json
import socket
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

from pivitnet import bundle
from pivitnet.net import http_server
from pivitnet.web import limits

from ..support.processes import PATIENCE_S, wait_until
from .callers import Caller, Projector, fetch
from .phones import url_of


@pytest.fixture
def url(party):
    return url_of(party.headless("--web", 0))


def with_limits(party, module=limits, **changes):
    """The page of a host whose limits are low enough to be met soon."""
    assert changes.keys() <= vars(module).keys()
    program = f"""
import runpy, {module.__name__}
vars({module.__name__}).update({changes})
runpy.run_module("cli", run_name="__main__")
"""
    arguments = "host", "--headless", "--json", "--port", 0, "--web", 0
    return url_of(party.start(*arguments, program=[sys.executable, "-c", program]))


def connect(url):
    return socket.create_connection((urlsplit(url).hostname, urlsplit(url).port), PATIENCE_S)


def big_bundle(party):
    file = party.folder / "pivit.pyz"
    file.write_bytes(bundle.HEADER + bytes(15_000_000))
    bundle.remember(file)
    return file


def test_only_our_own_address_and_the_partys_pages_are_answered(url):
    foreign = "example.invalid"
    assert fetch(url, "/", host=foreign, origin=f"http://{foreign}")[0] == 403
    status, _, headers = fetch(url, "/alive", origin=f"http://{foreign}")
    assert (status, headers["access-control-allow-origin"]) == (403, None)
    assert "default-src 'none'" in fetch(url, "/")[2]["content-security-policy"]
    assert fetch(url, "/../routes.py")[0] == fetch(url, "/bundle")[0] == 404


def test_guesses_are_limited_but_shut_out_no_phone_that_is_in(url):
    eva, stranger = Caller(url, "eva"), Caller(url, "mal")
    eva.at("lobby")
    statuses = [stranger.post(code="AAAAAAAA")[0] for _ in range(2 * limits.WRONG_CODES_A_MINUTE)]
    assert (statuses[0], 423 in statuses) == (401, True)
    assert eva.ask("say", "still here")["table"]["chat"] == [["eva", "still here"]]


@pytest.mark.parametrize("page_of", [lambda url: Caller(url, "eva"), Projector])
def test_a_page_that_is_in_still_needs_the_code_for_every_call(url, page_of):
    page = page_of(url)
    page.call()
    assert [page.post(code=code)[0] for code in ("AAAAAAAA", "")] == [401, 401]
    assert page.post()[0] == 200


def test_a_bad_call_is_refused_by_name(url):
    eva = Caller(url, "eva")
    for field, value in ("secret", "x"), ("sent", "now"), ("draft", {"grid": {"0": "r1"}}):
        status, answer = eva.post(**{field: value})
        assert (status, field.replace("draft", "grid") in answer["error"]) == (400, True)
    assert eva.post(name="a\x1b")[0] == fetch(url, "/play", "[" * 9_000)[0] == 400
    assert fetch(url, "/play", " " * (limits.CALL_BYTES + 1))[0] == 413
    _, refusal, _ = fetch(url, "/play", "1", **{"accept-language": "eu, es-MX;q=0.8"})
    assert json.loads(refusal)["error"].startswith("La petición")


def test_silent_connections_crowd_out_nobody(url):
    assert fetch(url, "/alive")[0] == 204
    with ExitStack() as stack:
        oldest, *_ = (stack.enter_context(connect(url)) for _ in range(http_server.CONNECTIONS + 8))
        assert Caller(url, "eva").at("lobby")
        assert oldest.recv(1) == b""


def test_one_phone_too_many_is_told_the_limit(url):
    phones = [Caller(url, f"p{number}") for number in range(limits.PHONES)]
    assert {phone.post()[0] for phone in phones} == {200}
    assert Caller(url, "late").post() == (503, {"error": "There are 64 guests already."})


def test_a_download_that_nobody_reads_holds_nothing_up(party):
    file, url = big_bundle(party), with_limits(party)
    with connect(url) as slow:
        slow.sendall(b"GET /bundle HTTP/1.1\r\nhost: localhost\r\n\r\n")
        assert Caller(url, "eva").at("lobby")
        assert fetch(url, "/bundle")[1] == file.read_bytes()


def test_a_reader_that_stalls_and_a_request_that_never_ends_are_cut_off(party):
    file, url = big_bundle(party), with_limits(party, http_server, _STALLED_S=1.0)
    with connect(url) as stalled:
        stalled.sendall(b"GET /bundle HTTP/1.1\r\nhost: localhost\r\n\r\n")
        received = len(stalled.recv(1))
        for _ in range(2):  # By the end of the second, the reader's time is up too.
            with connect(url) as unfinished:
                unfinished.sendall(b"GET / HTTP/1.1\r\n")
                assert unfinished.recv(1) == b""
        with suppress(ConnectionResetError):
            while data := stalled.recv(1 << 20):
                received += len(data)
    assert 0 < received < file.stat().st_size


@pytest.mark.parametrize("page_of", [lambda url: Caller(url, "eva"), Projector])
def test_a_page_that_calls_too_fast_is_refused_for_a_moment_and_no_other_is(party, page_of):
    url = with_limits(party, CALLS_A_SECOND=2)
    hasty = page_of(url)
    status, answer = wait_until(lambda: (reply := hasty.post())[0] != 200 and reply)
    assert (status, "2 " in answer["error"]) == (429, True)
    assert page_of(url).post()[0] == 200
    wait_until(lambda: hasty.post()[0] == 200)


def test_a_port_that_was_named_must_be_free_and_none_opens_unasked(party, url):
    refused = party.run("host", "--headless", "--port", 0, "--web", urlsplit(url).port)
    assert (refused.returncode, "already in use" in refused.stderr) == (2, True)
    assert url_of(party.peer("ana", "host")) is None
