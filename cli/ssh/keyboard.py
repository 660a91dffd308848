"""A guest's keys, handed from the ssh channel to prompt_toolkit."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyPress

from ..terminal.input.key_decoder import KeyDecoder


class GuestKeyboard(DummyInput):
    """An input that needs no pipe and no thread.

    On Windows, prompt_toolkit's own pipe input holds a thread of the loop's default executor for as
    long as it is open, and there are only as many of those as the cores and four more.
    """

    def __init__(self, number: int) -> None:
        """No two keyboards that are in use may have the same number."""
        self._number = number
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="surrogateescape").decode
        self._keys: list[KeyPress] = []
        self._decoder = KeyDecoder()
        self._on_keys: Callable[[], None] | None = None
        clear_typeahead(self)

    def feed(self, data: bytes) -> None:
        self._keys += self._decoder.feed(self._decode(data))
        if self._on_keys:
            self._on_keys()

    def skip(self, data: bytes) -> None:
        self._decoder.skip(self._decode(data))

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._on_keys = input_ready_callback
        try:
            yield
        finally:
            self._on_keys = None

    def read_keys(self) -> list[KeyPress]:
        keys = self._keys.copy()
        self._keys.clear()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        return self.read_keys() + self._decoder.flush()

    def typeahead_hash(self) -> str:
        """prompt_toolkit keeps an entry under each of these for ever, so they are used again."""
        return f"guest {self._number}"

    @property
    def closed(self) -> bool:
        return False
