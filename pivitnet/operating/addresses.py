"""Where each player connects from, for the log and for `pivit admin status`."""

from ..core.table import limits
from ..core.table.limits import BoundedDict
from ..core.table.links import Key

_KEPT = 2 * limits.CLIENTS


class Addresses:
    """Players' addresses are noted once a connection, so that no request pays for them."""

    def __init__(self) -> None:
        self._connections = BoundedDict[Key, str](_KEPT)
        self._guests = BoundedDict[Key, str](_KEPT)
        """A guest's player connects from this very process, which would say nothing of them."""

    def ip_of(self, key: Key) -> str | None:
        return self._guests.get(key) or self._connections.get(key)

    def note_connection(self, key: Key, ip: str) -> None:
        self._connections[key] = ip

    def note_guest(self, key: Key, ip: str) -> None:
        self._guests[key] = ip
