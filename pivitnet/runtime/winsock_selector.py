"""A selector for Windows that watches any number of sockets.

Python's `select` takes only as many as it was compiled for, which at python.org is 512. Winsock
itself has no limit: its set is a count, followed by that many sockets.
"""

import ctypes
import math
import sys
import time
from collections.abc import Sequence
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey, SelectSelector

assert sys.platform == "win32"

_winsock = ctypes.WinDLL("ws2_32", use_last_error=True)


class WinsockSelector(SelectSelector):
    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        keys = {key.fd: key for key in self.get_map().values()}
        if not keys:  # Winsock calls that an error.
            time.sleep(max(timeout or 0, 0))
            return []
        writers = [number for number, key in keys.items() if key.events & EVENT_WRITE]
        readable = _socket_set([number for number, key in keys.items() if key.events & EVENT_READ])
        writable, failed = _socket_set(writers), _socket_set(writers)
        if _winsock.select(0, readable, writable, failed, _time_value(timeout)) < 0:
            raise ctypes.WinError(ctypes.get_last_error())
        events: dict[int, int] = {}
        # A connection that could not be made shows only in the third set.
        for ready, event in (readable, EVENT_READ), (writable, EVENT_WRITE), (failed, EVENT_WRITE):
            for number in ready[1 : 1 + ready[0]]:
                events[number] = events.get(number, 0) | event
        return [(keys[number], happened) for number, happened in events.items()]


def _socket_set(sockets: Sequence[int]) -> ctypes.Array[ctypes.c_size_t]:
    """An `fd_set`. Its count is padded to the size of a socket, so one array holds both."""
    return (ctypes.c_size_t * (1 + len(sockets)))(len(sockets), *sockets)


def _time_value(timeout_s: float | None) -> ctypes.Array[ctypes.c_long] | None:
    """Round a timeout up to Winsock's milliseconds, or the loop would spin through the last one."""
    if timeout_s is None:
        return None
    seconds, milliseconds = divmod(max(0, math.ceil(timeout_s * 1000)), 1000)
    return (ctypes.c_long * 2)(seconds, milliseconds * 1000)
