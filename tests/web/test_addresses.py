"""Which address the QR code holds, on stand-ins for a laptop's adapters."""

import pytest

from pivitnet.core.discovery.directory import Directory
from pivitnet.core.protocol.outbox import Outbox
from pivitnet.net import interfaces
from pivitnet.play.way_in import PageOffer
from pivitnet.text import guests
from pivitnet.web import listener
from pivitnet.web.addresses import ShownPage, candidates
from pivitnet.words import SetupError

from ..windows.test_stand_ins import with_adapters

DOCK, WIFI, VPN = (
    ("enx00e04c", "10.1.0.7", 24),
    ("wlp2s0", "192.168.1.7", 24),
    ("tun0", "10.8.0.2", 24),
)
LOOPBACK = "lo", "127.0.0.1", 8


@pytest.fixture
def found(monkeypatch):
    monkeypatch.delenv("PIVIT_INTERFACE")

    def among(*adapters, reached=()):
        with_adapters(monkeypatch, *adapters)
        ips = [interface.ip for interface in interfaces.interfaces(None)]
        return candidates(Directory("ana", Outbox()), ips, 7400, reached)

    return among


def test_the_wifi_comes_before_a_dock_and_a_key_shows_each_other_address_in_turn(found):
    shown, addresses, ips = ShownPage(), found(LOOPBACK, VPN, DOCK, WIFI), []
    for _ in range(4):
        ips.append(shown.among(addresses).address.ip), shown.turn(addresses)
    assert ips == [WIFI[1], DOCK[1], VPN[1], WIFI[1]]


def test_an_address_that_a_phone_has_reached_comes_first(found):
    assert ShownPage().among(found(DOCK, WIFI, reached={DOCK[1]})).address.ip == DOCK[1]


def test_the_code_stays_with_its_server_for_as_long_as_that_is_there(found):
    (ours,) = found(WIFI)
    ana, ben = (ours._replace(server=key, is_proven=True) for key in ("ana", "ben"))
    shown = ShownPage()
    seen = [shown.among(each) for each in ([ours, ben], [ours, ana, ben], [ana], [ben, ana])]
    assert seen == [ben, ben, ana, ana]


@pytest.mark.parametrize("adapters", [[LOOPBACK], [LOOPBACK, ("en0", "192.0.0.2", 32)]])
def test_no_address_is_usable_with_no_network_or_with_ipv6_alone(found, adapters):
    assert not ShownPage().among(found(*adapters)).is_usable
    assert guests.advice_for(PageOffer("")) == guests.NO_NETWORK


def test_a_firewall_is_spoken_of_only_when_there_is_a_sign_of_one():
    offer = PageOffer("http://192.168.1.7:7400/", unproven_port=7400)
    assert guests.advice_for(offer) is None
    assert guests.advice_for(offer, has_waited=True) == guests.FIREWALL_MAY_BLOCK(port=7400)
    assert guests.advice_for(offer._replace(is_blocked=True)) == guests.FIREWALL_BLOCKS(port=7400)
    assert guests.advice_for(offer._replace(unproven_port=None), has_waited=True) is None


@pytest.mark.parametrize("port", [6000, 10080])
def test_a_port_that_browsers_block_is_refused_with_the_cause(port):
    with pytest.raises(SetupError, match=f"port {port}: browsers refuse to use it"):
        listener._bound(port)
