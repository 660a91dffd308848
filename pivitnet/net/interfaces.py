"""This machine's IPv4 interfaces. They come and go, so nothing here is cached."""

import errno
import os
import socket
import sys
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

from ..words import SetupError, Why

_VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "virbr", "cni", "podman", "lxc", "lxd", "vmnet", "vbox", "bridge"),
    *("tun", "tap", "utun", "wg", "ppp", "zt"),
)
_VIRTUAL_WORDS = (
    *("virtual", "vpn", "tunnel", "tap-", "wintun", "tailscale", "zerotier", "hamachi"),
    *("anyconnect", "fortinet", "juniper", "bluetooth", "loopback"),
)
"""On Windows an interface is named by its driver's description, which begins with the maker."""
_WIRELESS_WORDS = "wi-fi", "wifi", "wireless", "wlan", "802.11"
_OWN_HOTSPOTS = "192.168.137.1", "10.42.0.1"
"""A machine has these on the hotspot of Windows, and on that of NetworkManager."""
_MAC_HOTSPOT = "192.168.2.1"
_IPHONE_HOTSPOT = "172.20.10."
_TRANSLATED = "192.0.0."
"""On a network with IPv6 alone, a system gives itself one of these, which nobody else can reach."""


class Interface(NamedTuple):
    name: str
    ip: str
    prefix: int
    broadcast: str | None
    """A link with no subnet, as most VPNs are, has no broadcast address."""

    @property
    def is_loopback(self) -> bool:
        return self.ip.startswith("127.")

    def is_on_subnet(self, ip: str) -> bool:
        return (int(IPv4Address(ip)) ^ int(IPv4Address(self.ip))) >> (32 - self.prefix) == 0

    @property
    def is_virtual(self) -> bool:
        name = self.name.lower()
        is_named_so = name.startswith(_VIRTUAL_PREFIXES) or any(w in name for w in _VIRTUAL_WORDS)
        return is_named_so or self.broadcast is None

    @property
    def is_own_hotspot(self) -> bool:
        is_macs = self.ip == _MAC_HOTSPOT and self.name.startswith("bridge")
        return is_macs or self.ip in _OWN_HOTSPOTS

    @property
    def is_wireless(self) -> bool:
        """A Mac names its adapters by number, and a laptop's first is its Wi-Fi."""
        name = self.name.lower()
        return name == "en0" or name.startswith("wl") or any(w in name for w in _WIRELESS_WORDS)

    @property
    def is_on_an_iphones_hotspot(self) -> bool:
        return self.ip.startswith(_IPHONE_HOTSPOT) and self.prefix == 28


def is_reachable(ip: str) -> bool:
    """Whether another machine could dial this address at all."""
    return not ip.startswith(("127.", _TRANSLATED))


def chosen_ip() -> str | None:
    """The one address to which `PIVIT_INTERFACE` confines us, if it is set."""
    text = os.environ.get("PIVIT_INTERFACE", "").strip()
    try:
        return str(IPv4Address(text)) if text else None
    except ValueError:
        raise SetupError(Why.BAD_INTERFACE(text=repr(text))) from None


def interfaces(only_ip: str | None) -> list[Interface]:
    """This machine's interfaces, with those that other players are likeliest to reach first."""
    if only_ip and only_ip.startswith("127."):
        loopback = _interface("loopback", only_ip, 8)
        # macOS has no broadcast address there, and binds only the address itself.
        return [loopback._replace(broadcast=only_ip) if sys.platform == "darwin" else loopback]
    import ifaddr  # Slow to import, and not needed on loopback.

    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        adapters = []
    found = [
        # Windows gives 255 for a prefix that it does not know.
        _interface(adapter.nice_name, ip.ip, min(ip.network_prefix, 32))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and only_ip in (None, ip.ip) and _is_in_use(ip.ip)
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(interface: Interface) -> tuple[bool, ...]:
    """Phones are on this machine's own hotspot if it has one, and otherwise on its Wi-Fi."""
    return (
        interface.is_loopback,
        not is_reachable(interface.ip),
        not interface.is_own_hotspot,
        interface.is_virtual,
        interface.ip.startswith("169.254."),
        not interface.is_wireless,
    )


def is_served_here(ip: str) -> bool:
    """Whether dialling this address would reach the sockets that we serve on."""
    only_ip = chosen_ip()
    is_loopback = ip.startswith("127.") and not only_ip
    return is_loopback or ip in ("0.0.0.0", *(interface.ip for interface in interfaces(only_ip)))


def _is_in_use(ip: str) -> bool:
    """Windows goes on listing the address of an unplugged adapter, but will not bind it."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as trial:
            trial.bind((ip, 0))
    except OSError as error:
        return error.errno != errno.EADDRNOTAVAIL
    return True


@lru_cache(maxsize=64)
def _interface(name: str, ip: str, prefix: int) -> Interface:
    broadcast = IPv4Interface((ip, prefix)).network.broadcast_address
    return Interface(name, ip, prefix, str(broadcast) if prefix < 31 else None)
