"""What only Windows, or Wine, can show."""

import asyncio
import os
import socket
from contextlib import AsyncExitStack, ExitStack

import pytest

from pivitnet.runtime import loop

from ..support.moves import claim
from ..support.processes import ON_WINDOWS, PATIENCE_S
from ..support.visitors import ssh_port_of, visiting
from ..support.windows import close_window_of

pytestmark = pytest.mark.skipif(not ON_WINDOWS, reason=".ci/windows runs this")


def test_a_peer_whose_window_is_closed_steps_out_so_a_table_of_two_goes_on(party):
    """Had ben merely died, the host would have waited for him."""
    ana, ben = party.table("ana ben")
    close_window_of(ben.process)
    assert ben.exit_status() == 0, ben.log
    assert claim(ana)["stick"] == 4


@pytest.mark.usefixtures("no_password")
def test_a_host_takes_more_guests_than_the_default_executor_has_threads(party):
    port = ssh_port_of(party.headless("--ssh", 0, "--password", ""))

    async def crowd():
        async with AsyncExitStack() as stack:
            for number in range(min(32, os.cpu_count() + 4) + 1):
                last = await stack.enter_async_context(visiting(port, f"guest{number}"))
            last.process.stdin.write("\r")
            await last.sees("Not ready")

    loop.run(crowd())


def test_the_loop_watches_more_sockets_than_any_pythons_select_takes():
    """That is 512 at python.org and 2,048 at conda-forge. A load test watches 8 for a table."""

    async def hear_the_last_of(sockets):
        running, heard = asyncio.get_running_loop(), asyncio.Queue()
        for each in sockets:
            running.add_reader(each, lambda each=each: heard.put_nowait(each.recv(16)))
        sockets[0].sendto(b"hello", sockets[-1].getsockname())
        return await asyncio.wait_for(heard.get(), PATIENCE_S)

    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(2_100)]
        for each in sockets[0], sockets[-1]:
            each.bind(("127.0.0.1", 0))
        assert loop.run(hear_the_last_of(sockets)) == b"hello"
