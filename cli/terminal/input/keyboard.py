"""The keyboard of the process's own terminal."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from .key_decoder import PASTE_BEGINS, PASTE_ENDS, KeyDecoder


class OwnKeyboard(Input):
    """prompt_toolkit's input for this system, read through a `KeyDecoder`.

    Its own parser takes a sequence that is late or unknown for separate keys. Each of its keys
    keeps the characters that made it, on Windows too, so they can be decoded again.
    """

    def __init__(self, source: Input) -> None:
        self._source, self._decoder = source, KeyDecoder()

    def read_keys(self) -> list[KeyPress]:
        return self._decoded(self._source.read_keys())

    def flush_keys(self) -> list[KeyPress]:
        return self._decoded(self._source.flush_keys()) + self._decoder.flush()

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._source.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()

    def _decoded(self, presses: list[KeyPress]) -> list[KeyPress]:
        keys = []
        for press in presses:
            if press.key is Keys.WindowsMouseEvent:
                keys.append(press)
            elif press.key is Keys.BracketedPaste:
                keys += self._decoder.feed(PASTE_BEGINS + press.data + PASTE_ENDS)
            else:
                keys += self._decoder.feed(press.data)
        return keys
