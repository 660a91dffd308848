"""Many ssh guests, together and one after another."""

import asyncio
import gc
import socket
from contextlib import AsyncExitStack, closing

import asyncssh
import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.input import typeahead

from cli.ssh.server import MOST_STRANGERS, SshAuth, serving
from cli.ssh.session import MOST_GUESTS, GuestSession
from pivitnet.core.roles.guest import Guest
from pivitnet.game.rules import Rules
from pivitnet.net.keys import party_keys
from pivitnet.runtime import launch, loop
from pivitnet.runtime.guests import GuestContext
from pivitnet.storage.database import Database

from ...support.processes import PATIENCE_S
from ...support.visitors import ssh_port_of, visiting


@pytest.fixture
def hub(party, no_password):
    return party.headless("--ssh", 0, "--password", "")


def test_64_guests_play_and_the_next_is_told_why_not_though_one_of_them_can_return(hub):
    port, key = ssh_port_of(hub), asyncssh.generate_private_key("ssh-ed25519")

    async def crowd():
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(visiting(port, "first", key=key))
            for number in range(1, MOST_GUESTS):
                last = await stack.enter_async_context(visiting(port, f"guest{number}"))
            last.process.stdin.write("\r")
            await last.sees("Not ready")
            async with visiting(port, "late", sees="There are 64 guests already.") as late:
                assert (await late.process.wait()).exit_status == 1
            await stack.enter_async_context(visiting(port, "first", key=key))

    loop.run(crowd())


def test_idle_strangers_keep_nobody_out_and_put_nobody_out(hub, party):
    port = ssh_port_of(hub)

    def stranger():
        idle = party.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE_S))
        assert idle.recv(4, socket.MSG_PEEK) == b"SSH-"
        return idle

    async def visit():
        async with visiting(port, "early") as early:
            oldest, *_ = [stranger() for _ in range(MOST_STRANGERS + 1)]
            assert oldest.makefile("rb").read().startswith(b"SSH-")  # To its end: it was dropped.
            async with visiting(port, "late"):
                await early.sees("late")

    loop.run(visit())


def test_a_visit_leaves_nothing_behind(party):
    """The server runs here, with Python's own collections off, as they nearly are on a host."""

    def held():
        kinds = Application, GuestSession, Guest, SshAuth
        objects = sum(type(each) in kinds for each in gc.get_objects())
        files = sorted(path.name for path in (party.folder / "server").iterdir())
        return objects, len(asyncio.all_tasks()), len(typeahead._buffer), files

    async def visit(port, name):
        async with visiting(port, name):
            assert held()[0] >= 4

    async def settle(condition):
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                await asyncio.sleep(0.5)

    async def serve(database):
        keys = party_keys(party.password)
        async with AsyncExitStack() as stack:
            hosting = launch.headless(Rules(), None, None, keys, 0, database)
            host, runner = await stack.enter_async_context(hosting)
            process = GuestContext(lambda: host.server, runner, keys, database)
            port, _ = await stack.enter_async_context(serving(0, process, None))
            objects, tasks, *_ = held()
            await visit(port, "first")
            await settle(lambda: held()[:2] == (objects, tasks))
            before = held()
            for number in range(3):
                await visit(port, f"guest{number}")
            await settle(lambda: held() == before)
            assert database.read("SELECT name FROM identities") == [("",)]

    gc.collect()
    gc.disable()
    party.callback(gc.enable)
    with closing(Database(party.folder / "server", pytest.fail)) as database:
        loop.run(serve(database))
