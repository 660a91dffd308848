"""The event loop that everything runs on."""

import asyncio
import selectors
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

if sys.platform == "win32":
    from .winsock_selector import WinsockSelector as Selector
else:
    Selector = selectors.DefaultSelector

__all__ = ["Selector", "run"]

_T = TypeVar("_T")


def run(main: Coroutine[Any, Any, _T], selector: selectors.BaseSelector | None = None) -> _T:
    """Run on a selector loop, since the default one on Windows cannot watch a ZeroMQ socket."""

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.SelectorEventLoop(selector or Selector())

    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main)
