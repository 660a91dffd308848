"""The page of `pivit watch`, which is only the projector."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial

from ...core.roles.watcher import Watcher
from ...core.table.links import Address
from ...net.interfaces import chosen_ip, interfaces
from ...net.keys import KeyPair
from ...runtime.runner import Runner
from ..addresses import code_of, offer_among, url_of
from ..port import PagePort
from ..site import Site
from .lookout import Lookout


@asynccontextmanager
async def serving_the_projector(
    watcher: Watcher, runner: Runner, party: KeyPair, number: int
) -> AsyncIterator[str]:
    """Gives its address. The party is not told of it, so no phone turns to it for a seat."""
    code, lookout = code_of(party), Lookout(lambda: nullcontext((watcher, runner)))
    port = PagePort(Site(code, lookout, partial(offer_among, watcher.directory, code)), number)
    try:
        yield url_of(Address(interfaces(chosen_ip())[0].ip, port.number), code)
    finally:
        await port.close()
