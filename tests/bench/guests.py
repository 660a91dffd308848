"""Tables of phones: `guests [seating] [failover]`."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from ..support.processes import QUICK, SIGKILL, SIGSTOP, racing
from ..web.callers import Caller
from ..web.phones import Phone, chromium, solution, url_of
from . import report, scratch_party

_RUNS = 3
_SETTLING_MS = 4_000
"""Long enough for a table to have its spares, and for each page to have heard of their servers."""


def seating():
    report("40 phones at one laptop, all seated", [_seated_in_s(40) for _ in range(_RUNS)], "s")


def _seated_in_s(count):
    """The first call also loads the page's server."""
    with scratch_party() as party, ThreadPoolExecutor(count) as pool:
        ana = party.peer("ana", "play", "--web", 0)
        ana.wait_for()
        phones = [Caller(url_of(ana), f"p{number}") for number in range(count)]
        began_s = time.monotonic()
        list(pool.map(lambda phone: phone.at("lobby"), phones))
        return time.monotonic() - began_s


def failover():
    cases = [(3, 0, "its host"), (2, 0, "its host"), (2, 1, "the other")]
    with scratch_party() as party, chromium(party.folder) as browser:
        for machines, lost, who in cases:
            for blow in SIGKILL, SIGSTOP:
                times = [_answered_in_s(browser, machines, lost, blow) for _ in range(_RUNS)]
                report(f"{machines} machines, {blow.name} to {who}", times, "s")


def _answered_in_s(browser, machines, lost, blow):
    """The laptops fill a table of their own. The first serves and hosts one of phones alone."""
    with scratch_party() as party:
        first = party.peer("ana", "host", "--web", 0, "--players", machines, *QUICK)
        names = ("ben", "cho")[: machines - 1]
        laptops = [first, *(party.peer(name, "join", first.address, "--web", 0) for name in names)]
        first.wait_for(lambda state: len(state["players"]) == machines), racing(laptops)
        phones = [Phone(browser, url_of(first)).join(f"p{number}") for number in range(machines)]
        for phone in phones:
            phone.tap("Ready")
        eva = phones[0]
        eva.lay(solution(eva.at("race").hand())), eva.page.wait_for_timeout(_SETTLING_MS)
        done = eva.button("Done").bounding_box()
        began_s = time.monotonic()
        laptops[lost].signal(blow), eva.page.touchscreen.tap(done["x"] + 9, done["y"] + 9)
        eva.page.wait_for_function("() => document.body.innerText.includes('You hold')", polling=10)
        took_s = time.monotonic() - began_s
        for phone in phones:  # Chromium hangs if a page is closed as it moves to a live address.
            phone.page.wait_for_url(lambda url: not url.startswith(url_of(laptops[lost])))
            phone.page.context.close()
        return took_s


if __name__ == "__main__":
    for name in sys.argv[1:] or ["seating", "failover"]:
        globals()[name]()
