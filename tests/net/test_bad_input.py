"""Bad input on the sockets of a host that the test started. The players notice nothing."""

import socket
from contextlib import suppress
from functools import partial
from threading import Event, Thread

import msgpack
import pytest
import zmq

import pivitnet
from pivitnet.core.protocol.messages import PeerEnvelope, Ping, Query, Request, Write
from pivitnet.core.table import limits
from pivitnet.core.table.actions import GiveUp, Join, Say
from pivitnet.net.addresses import resolve
from pivitnet.net.beacons import BEACON_PORT
from pivitnet.net.codec import PROTOCOL, decode, encode
from pivitnet.net.keys import key_pair, party_keys
from pivitnet.net.sockets import client_socket, shared_context
from pivitnet.net.throttle import TOO_FAST, TOO_MANY, Throttle

from ..support.processes import QUICK
from ..test_client import race, seat

JUNK = [
    b"",
    b"GET / HTTP/1.1\r\n\r\n",
    encode(Query())[:-2],
    b"\x91" * 60_000,
    b"\xdc\xff\xff" * 20_000,
    msgpack.packb({"v": PROTOCOL, "kind": "request", "table_id": 5}),
    msgpack.packb({"v": PROTOCOL, "kind": "ping", "table_id": "", "echo": 2**64 - 1}),
    msgpack.packb(
        {
            "v": PROTOCOL,
            "kind": "request",
            "table_id": "",
            "counter": 1,
            "deal": 0,
            "action": {"kind": "join", "name": "a\x1b[2J\nb"},
        }
    ),
]


@pytest.fixture
def game(party):
    """A host in mid-race, which must still take a claim when the test is over."""
    host = party.headless("--players", 2, *QUICK)
    ana, _ = clients = seat(party, host.address, "ana ben")
    state = race(clients)[0]
    yield host
    assert ana.state == state
    assert ana.claim(pivitnet.solve(state.hand)) == 4
    assert not any("Traceback" in line or "\x1b" in line for line in host.log)


def dial(party, host, own=None, kind=zmq.DEALER):
    address = resolve(host.address)
    dialled = party.enter_context(
        client_socket(kind, own or key_pair(), party_keys(party.password))
    )
    dialled.rcvtimeo = 30_000
    dialled.connect(f"tcp://{address.ip}:{address.port + (kind == zmq.SUB)}")
    return dialled


def exchange(dealer, message):
    dealer.send(message if isinstance(message, bytes) else encode(message))
    return decode(dealer.recv())


def test_junk_from_someone_who_was_let_in_is_refused(party, game):
    dealer = dial(party, game)
    assert [exchange(dealer, junk).outcome.error for junk in JUNK] == ["bad_request"] * len(JUNK)
    dealer.send_multipart([encode(Query())] * 3)
    assert decode(dealer.recv()).outcome.error == "bad_request"
    assert "speaks protocol 2, not 1" in exchange(dealer, msgpack.packb({"v": 1})).outcome.message
    dealer.send(bytes(limits.MESSAGE_BYTES + 1))


def test_junk_on_the_bare_ports_and_in_beacons_changes_nothing(party, game):
    ip, port = resolve(game.address)
    for junk in JUNK:
        for number in port, port + 1:
            with socket.create_connection((ip, number)) as stream, suppress(ConnectionError):
                stream.sendall(junk)
        with socket.socket(type=socket.SOCK_DGRAM) as beacon:
            beacon.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            beacon.sendto(junk[:8_000], ("127.255.255.255", BEACON_PORT))
    assert "race" in party.run("tables").stdout


def test_nobody_can_act_for_anothers_seat_or_speak_as_another_peer(party, game):
    own = key_pair()
    dealer = dial(party, game, own)
    (listing,) = exchange(dealer, Query()).tables
    table = exchange(dealer, Ping(listing.id, 0)).table
    assert exchange(dealer, Request(table.id, 9, 1, GiveUp())).outcome.error == "no_seat"
    later = table.version._replace(epoch=table.version.epoch._replace(counter=99))
    for sender in table.seats[0].key, own.key:
        dealer.send(
            encode(
                PeerEnvelope(table.id, sender, table.host, Write(table._replace(version=later), 0))
            )
        )
    assert exchange(dealer, Ping(listing.id, 0)).version.epoch == table.version.epoch


def test_a_flood_is_told_to_slow_down(party, game):
    dealer, ping = dial(party, game), encode(Ping("no table", 0))
    padded = msgpack.packb({**msgpack.unpackb(ping), "padding": bytes(100_000)})
    for _ in range(100):
        dealer.send(padded)
    assert decode(dealer.recv()).outcome.message == str(TOO_FAST)


def test_past_the_limit_of_clients_only_newcomers_are_refused_and_the_silent_are_forgotten():
    throttle = Throttle()
    assert not any(throttle.objection(str(key), 0, 1.0) for key in range(limits.CLIENTS))
    assert (throttle.objection("new", 0, 1.0), throttle.objection("0", 0, 1.0)) == (TOO_MANY, None)
    assert [throttle.objection("new", 0, now_s) for now_s in (12.0, 23.0)] == [TOO_MANY, None]


def test_a_subscriber_that_never_reads_holds_nobody_up(party, game):
    unread = dial(party, game, kind=zmq.SUB)
    unread.subscribe("")
    talker = seat(party, game.address, "cho", table="chatty")[0]
    for _ in range(900):
        talker.say("é" * limits.CHAT_CHARACTERS)
    assert unread.poll(30_000)


def test_a_new_connection_is_answered_while_the_old_one_is_still_open(party, game):
    own = key_pair()
    joined = exchange(dial(party, game, own), Request("", 1, 0, Join("cho")))
    reply = exchange(dial(party, game, own), Request(joined.table_id, 2, 0, Say("again")))
    assert (reply.counter, reply.outcome.error) == (2, None)


@pytest.fixture
def bad_host(party):
    """Gives the address of a server that answers everything with the frames that it is given."""
    stop = Event()
    router = party.enter_context(shared_context().socket(zmq.ROUTER))
    router.linger = 0
    router.curve_server, router.curve_secretkey = True, party_keys(party.password).secret
    port = router.bind_to_random_port("tcp://127.0.0.1", max_port=65_000)

    def serve(frames):
        while not stop.is_set():
            if router.poll(20):
                route, _ = router.recv_multipart()
                for frame in frames:
                    router.send_multipart([route, frame])

    def start(frames):
        thread = Thread(target=partial(serve, frames))
        thread.start()
        party.callback(thread.join)
        party.callback(stop.set)
        return f"127.0.0.1:{port}"

    return start


def test_a_client_survives_a_bad_host_and_names_both_versions(party, bad_host):
    address = bad_host([*JUNK, msgpack.packb({"v": 3})])
    joined = party.run("join", address, "--json", "--port", 0)
    assert (joined.returncode, joined.stderr.count("\n")) == (1, 1)
    assert "has a newer pivitnet (protocol 3, not 2)" in joined.stderr
    assert "FAIL  version" in party.run("doctor", address).stdout
