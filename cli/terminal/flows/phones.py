"""What a screen can do about this process's page: serve it, and open its projector."""

import asyncio
import os
import subprocess
import sys
from functools import partial

from pivitnet.text import guests as words
from pivitnet.web.listener import PageListener

from ..application import Terminal
from ..widgets.phones import Phones

_OPENER = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.argv[1]))"
_PRIVATE = "PIVIT_PASSWORD", "PIVIT_WIFI_PASSWORD"
_LOOK_S = 0.2


def phones_of(terminal: Terminal, page: PageListener, *, may_serve: bool) -> Phones:
    return Phones(
        offer=page.offer,
        serve=page.open if may_serve and page.seats_guests and not page.port else None,
        show_another_address=page.show_another_address,
        name_the_wifi=partial(setattr, page, "wifi"),
        open_the_projector=partial(_open_the_projector, terminal, page) if may_serve else None,
    )


def _open_the_projector(terminal: Terminal, page: PageListener) -> None:
    """A process of its own opens the browser, whose output would spoil the screen.

    It has no TERM, or `webbrowser` might choose a browser that runs in this very terminal.
    """
    page.open()
    url, loop = page.projector_url or "", asyncio.get_running_loop()
    opener = subprocess.Popen(
        [sys.executable, "-c", _OPENER, url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if name not in ("TERM", *_PRIVATE)},
        start_new_session=True,
    )

    def look() -> None:
        if (status := opener.poll()) is None:
            loop.call_later(_LOOK_S, look)
        elif status:
            terminal.messages.warn(words.NO_BROWSER_OPENED(url=url))
            terminal.redraw()

    terminal.messages.say(words.PROJECTOR_IS_AT(url=url), "title")
    look()
