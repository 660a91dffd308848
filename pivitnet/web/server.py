"""Serves the page, and runs the phones and projectors that call it."""

import asyncio
import socket

from ..net.http_server import serving
from .phones import Phones
from .routes import application
from .site import Site
from .watching.projectors import Projectors


async def serve(listening: socket.socket, site: Site) -> None:
    """Until it is cancelled."""
    phones = Phones(site, site.context) if site.context else None
    projectors = Projectors(site)
    if phones is not None:
        site.count_phones = phones.__len__
    try:
        async with serving(listening, application(site, phones, projectors)):
            await asyncio.gather(*(each.run() for each in (phones, projectors) if each is not None))
    finally:
        if phones is not None:
            await phones.close()
