"""ssh guests in numbers. They use asyncssh's client, so they need no process and no terminal."""

import asyncio
from contextlib import asynccontextmanager

import asyncssh
import pyte

from .processes import PATIENCE_S


def ssh_port_of(host):
    return host.until(lambda: host.of_type("listening"))[0]["ssh"]


class Visitor:
    def __init__(self, process):
        self.process = process
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self._screen)

    async def sees(self, text):
        async with asyncio.timeout(PATIENCE_S):
            while text not in (shown := "\n".join(self._screen.display)):
                output = await self.process.stdout.read(1 << 16)
                assert output, f"the screen ended without {text!r}\n{shown}"
                self._stream.feed(output)


@asynccontextmanager
async def visiting(port, name, sees="Ready", key=None, password=""):
    """Connects, and waits for a text on the screen."""
    connecting = asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        password=password,
        client_keys=key and [key],
        known_hosts=None,
        config=None,
        agent_path=None,
        gss_host=None,
    )
    async with connecting as connection:
        visitor = Visitor(await connection.create_process(term_type="xterm", term_size=(80, 24)))
        await visitor.sees(sees)
        yield visitor
