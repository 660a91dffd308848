"""What Windows and macOS are documented to do, acted out on whichever system runs the tests."""

import asyncio
import errno
import runpy
import socket
import struct
import sys
import time
import tomllib
from threading import Thread
from types import SimpleNamespace

import ifaddr
import pytest
import zmq
from packaging.requirements import Requirement

from cli.commands.doctor import _interface
from cli.console import signals
from pivitnet.core.table.links import Address
from pivitnet.net import beacons, interfaces, probe, sockets
from pivitnet.net.keys import party_keys
from pivitnet.net.server import ServingSockets
from pivitnet.runtime import loop
from pivitnet.runtime.runner import Runner
from pivitnet.text.commands import doctor
from pivitnet.words import ENGLISH, SetupError

from ..support.processes import PATIENCE_S, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def pretend(monkeypatch, platform, *modules):
    for module in modules:
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))


def with_adapters(monkeypatch, *listed):
    """Each has a name, an address and a prefix."""
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, prefix, n)]) for n, ip, prefix in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    binding_only(monkeypatch, *(ip for _, ip, _ in listed))


def binding_only(monkeypatch, *ips):
    """Other addresses are refused. These are taken for loopback, so no real interface is used."""
    bind = socket.socket.bind

    def choosy(self, address):
        if address[0] not in ips:
            raise OSError(errno.EADDRNOTAVAIL, "Can't assign requested address")
        bind(self, ("127.0.0.1", address[1]))

    monkeypatch.setattr(socket.socket, "bind", choosy)


@pytest.fixture
def unused_address():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield Address(*holder.getsockname())


@pytest.mark.parametrize(
    ("error", "told"), [("EADDRINUSE", "in use"), ("EADDRNOTAVAIL", "PIVIT_INTERFACE")]
)
def test_a_failed_bind_is_explained_though_libzmqs_errors_are_not_pythons(monkeypatch, error, told):
    def bind(self, endpoint, bind=zmq.Socket.bind):
        if endpoint.startswith("tcp"):
            raise zmq.ZMQError(getattr(zmq, error), "unexplained")
        return bind(self, endpoint)

    async def serve():
        ServingSockets(party_keys(None), "127.0.0.1", 7000, print)

    monkeypatch.setattr(zmq.Socket, "bind", bind)
    monkeypatch.setattr(zmq, "strerror", lambda _: "unexplained")
    monkeypatch.setattr(errno, "EADDRINUSE", 10048)
    monkeypatch.setattr(errno, "EADDRNOTAVAIL", 10049)
    with pytest.raises(SetupError, match=told):
        loop.run(serve())


def test_a_lead_of_3_ms_shows_though_the_monotonic_clock_ticks_every_16(monkeypatch):
    async def readings():
        runner = Runner(machine=None)
        runner.stop(None)
        true_ns[0] += 3_000_000
        return runner.now_ms()

    true_ns, tick_ns = [0], 15_625_000
    monkeypatch.setattr(time, "perf_counter_ns", lambda: true_ns[0])
    monkeypatch.setattr(time, "monotonic_ns", lambda: true_ns[0] // tick_ns * tick_ns)
    assert loop.run(readings()) == 3


def test_closing_the_window_stops_us_and_its_handler_does_not_return_which_would_end_us():
    ctrl_c, ctrl_close = 0, 2
    closing = Thread(target=signals._on_console_event, args=(ctrl_close,), daemon=True)

    async def be_closed():
        stops = asyncio.Queue()
        with signals.on_stop(lambda: stops.put_nowait(None)):
            closing.start()
            assert await asyncio.to_thread(signals._on_console_event, ctrl_c)
            for _ in range(2):
                await asyncio.wait_for(stops.get(), PATIENCE_S)

    loop.run(be_closed())
    assert closing.is_alive()
    assert not signals._on_console_event(ctrl_c)


def test_on_windows_the_limit_on_files_is_what_libzmq_can_poll(monkeypatch):
    pretend(monkeypatch, "win32", sockets)
    monkeypatch.setattr(sockets, "shared_context", lambda: {zmq.SOCKET_LIMIT: 1_023})
    assert [sockets.raise_file_limit(wanted) for wanted in (100, 8_448)] == [100, 1_023]


@pytest.mark.parametrize(
    ("unplugged", "first"), [("10.1.0.7", "192.168.137.1"), ("192.168.137.1", "192.168.1.7")]
)
def test_the_first_address_is_a_laptops_own_hotspot_or_else_its_wifi(monkeypatch, unplugged, first):
    listed = [
        ("Intel(R) Ethernet Connection I219-LM", "10.1.0.7", 24),
        ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "10.2.0.7", 20),
        ("PANGP Virtual Ethernet Adapter", "10.3.0.7", 24),
        ("Fortinet SSL VPN Virtual Ethernet Adapter", "10.4.0.7", 24),
        ("Office", "10.5.0.7", 255),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", 24),
        ("Software Loopback Interface 1", "127.0.0.1", 8),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.7", 24),
    ]
    plugged_in = [ip for _, ip, _ in listed if ip != unplugged]
    with_adapters(monkeypatch, *listed)
    binding_only(monkeypatch, *plugged_in)
    found = [interface.ip for interface in interfaces.interfaces(None)]
    assert (found[0], found[-1], sorted(found)) == (first, "127.0.0.1", sorted(plugged_in))


@pytest.mark.parametrize(
    ("adapter", "is_ok", "said"),
    [
        (("en0", "192.0.0.2", 32), False, "IPv6 alone"),
        (("en0", "172.20.10.2", 28), True, "only 13 addresses"),
    ],
)
def test_doctor_knows_a_phones_hotspot(monkeypatch, adapter, is_ok, said):
    monkeypatch.delenv("PIVIT_INTERFACE")
    with_adapters(monkeypatch, ("lo0", "127.0.0.1", 8), adapter)
    finding = _interface(None)
    assert (finding.ok, said in ENGLISH.say(finding.message)) == (is_ok, True)


def test_a_refusal_is_seen_at_once_though_windows_would_try_again(monkeypatch, unused_address):
    believers = set()

    def ioctl(handle, option, value, length, *_):
        """SIO_TCP_INITIAL_RTO is _WSAIOW(IOC_VENDOR, 17), and "no retransmissions" is (UCHAR)-2."""
        _, retransmissions = struct.unpack("Hbx", value[:length])
        if (option.value, retransmissions) == (0x80000000 | 0x18000000 | 17, -2):
            believers.add(handle.value)

    async def connect(_, connection, address):
        if connection.fileno() not in believers:
            await asyncio.sleep(2)
        raise ConnectionRefusedError

    monkeypatch.setattr(probe, "_winsock", SimpleNamespace(WSAIoctl=ioctl))
    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_connect", connect)
    diagnosis = loop.run(probe.diagnose(unused_address, party_keys(None)))
    assert diagnosis.message.startswith("Nothing is listening")
    assert loop.run(probe.is_refused(unused_address))


def test_a_real_refusal_is_seen(unused_address):
    assert loop.run(probe.is_refused(unused_address))


def test_on_a_macs_loopback_there_is_no_warning_about_beacons(monkeypatch):
    async def listen():
        beacons.Beacons("test", "127.0.0.1", print, warnings.append).close()

    warnings = []
    pretend(monkeypatch, "darwin", beacons, interfaces)
    binding_only(monkeypatch, "127.0.0.1")
    loop.run(listen())
    assert warnings == []


def test_a_mac_that_is_denied_the_local_network_is_told_where_to_allow_it(
    monkeypatch, unused_address
):
    async def connect(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    pretend(monkeypatch, "darwin", probe)
    monkeypatch.setattr(asyncio.SelectorEventLoop, "sock_connect", connect)
    assert "Local Network" in loop.run(probe.diagnose(unused_address, party_keys(None))).message
    assert "On macOS, both need" in ENGLISH.say(doctor.BEACON_ADVICE(udp=1, port=1, next=2))


@pytest.mark.parametrize(("machine", "takes_49"), [("x86_64", False), ("arm64", True)])
def test_only_an_intel_mac_is_held_to_a_cryptography_that_has_its_wheel(machine, takes_49):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    needs = map(Requirement, PROJECT["optional-dependencies"]["ssh"])
    bounds = [n.specifier for n in needs if n.name == "cryptography" and n.marker.evaluate(mac)]
    assert all("49.0.0" in bound for bound in bounds) == takes_49
    assert all("48.0.1" in bound for bound in bounds)


def test_no_prompt_toolkit_that_loses_escape_or_the_cursor_can_be_installed():
    (need,) = (n for n in map(Requirement, PROJECT["dependencies"]) if n.name == "prompt_toolkit")
    assert list(need.specifier.filter(["3.0.48", "3.0.51", "3.0.52"])) == ["3.0.52"]


def test_the_wheel_folder_serves_every_python_up_to_3_14_and_this_one():
    served = runpy.run_path(str(ROOT / "docs/fill_wheels.py"))["PYTHONS"]
    assert served == [f"3.{minor}" for minor in range(11, 1 + max(14, sys.version_info.minor))]
