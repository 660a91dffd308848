"""The ways in for guests: `--ssh` and the page. Each server is imported only when it is needed."""

from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.util import find_spec
from typing import NamedTuple

from pivitnet.runtime.guests import GuestContext
from pivitnet.text import guests as words
from pivitnet.web.listener import PageListener
from pivitnet.words import UsageError


class Guests(NamedTuple):
    page: PageListener
    ssh_port: int | None = None
    count_ssh: Callable[[], int] = lambda: 0

    def how_many(self) -> int:
        """The number of guests who are playing through this process now."""
        return self.count_ssh() + self.page.count_phones()


@asynccontextmanager
async def admitting_guests(
    context: GuestContext, password: str | None, options: Namespace
) -> AsyncIterator[Guests]:
    """Admit guests on the ports that the options give. The page can also be opened later."""
    ssh_port, web_port = options.ssh, options.web
    async with AsyncExitStack() as stack:
        guests = Guests(PageListener.for_guests(context))
        guests.page.wifi = options.wifi
        stack.push_async_callback(guests.page.close)
        if web_port is not None:
            guests.page.open(web_port)
        if ssh_port is not None:
            if not find_spec("asyncssh"):
                raise UsageError(words.NEEDS_THE_EXTRA)
            from ..ssh.server import serving

            ssh = await stack.enter_async_context(serving(ssh_port, context, password))
            guests = Guests(guests.page, *ssh)
            context.server().node.serve_guests_on(guests.ssh_port)
        yield guests
