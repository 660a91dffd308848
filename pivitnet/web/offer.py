"""Where phones can play: what the page's server, or a watcher, tells a screen."""

from typing import NamedTuple


class PageOffer(NamedTuple):
    url: str
    unproven_port: int | None = None
    """Its port, if no other machine is known to have reached the one that serves it."""
    bundle_digest: str | None = None
    """Of the file that it offers. Only its own server's screen can vouch for that."""
