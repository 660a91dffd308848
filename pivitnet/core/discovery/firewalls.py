"""Which ports to open, when a firewall may be what keeps players apart."""

from ...words import Reason, Text, Why
from ..table.links import Address
from .directory import Directory


def unreachable_table(directory: Directory) -> Reason | None:
    """Advice about a host that we cannot dial. Its beacons give only its address."""
    for ip, port in sorted(directory.unreachable_hosts()):
        return Why.TABLE_UNREACHABLE(ip=ip, port=port, next=port + 1)
    return None


def unreachable_host(name: Text, address: Address) -> Reason:
    return Why.HOST_UNREACHABLE(name=name, port=address.port, next=address.port + 1)


def silent_peers(names: list[Text], own: Address) -> Reason:
    """Two machines behind firewalls hear nothing of each other. Opening either one is enough."""
    return Why.PEERS_SILENT(count=len(names), names=names, port=own.port, next=own.port + 1)
