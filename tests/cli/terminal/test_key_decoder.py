"""From bytes to keys, on our own terminal and on a guest's."""

import codecs
from contextlib import ExitStack
from random import Random

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.keys import Keys

from cli.ssh.keyboard import GuestKeyboard
from cli.terminal.input.key_decoder import FALSE_ESCAPE, KeyDecoder
from cli.terminal.input.keyboard import OwnKeyboard

from ...support import keys as sent
from ...support.processes import ON_WINDOWS
from ...support.terminals import ESCAPE, LEFT, pasted


def sender_to(pipe):
    """On Windows the pipe, like the console, carries whole characters."""
    if not ON_WINDOWS:
        return pipe.send_bytes
    decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
    return lambda data: pipe.send_text(decoder.decode(data))


@pytest.fixture(params=["own", "guest"])
def decode(request):
    """Takes pieces, each with whether the next is late, and gives the keys that stand."""
    stack = ExitStack()
    if request.param == "own":
        pipe = stack.enter_context(create_pipe_input())
        keyboard, send = OwnKeyboard(pipe), sender_to(pipe)
    else:
        keyboard = GuestKeyboard(0)
        send = keyboard.feed

    def decode(pieces):
        presses = []
        for data, is_late in [*pieces, (b"", True)]:
            send(data)
            for press in keyboard.read_keys() + (keyboard.flush_keys() if is_late else []):
                if press.key is FALSE_ESCAPE:
                    assert presses.pop() == Keys.Escape
                else:
                    has_data = press.key in (Keys.BracketedPaste, Keys.Vt100MouseEvent)
                    presses.append(press.data if has_data else press.key)
        return presses

    with stack:
        yield decode


def test_a_key_is_the_same_however_it_is_split_or_delayed(decode):
    random = Random(1)
    meanings = {
        **{sequence: [name] for sequence, name in sent.ARROWS.items()},
        **{sequence: [] for sequence in sent.OTHER_KEYS + sent.ANSWERS if sequence[1] != ESCAPE},
        **{sent.unknown_sequence(random): [] for _ in range(100)},
        **{paste: [paste[6:-6]] for paste in sent.PASTES},
        **{move: ["\x1b[<35;68;" + ("84M" if "C" in move else "12M")] for move in sent.MOUSE_MOVES},
        **{character: [character] for character in "é李😀"},
        "\x1b[3~": [Keys.Delete],
    }
    for text, meaning in 8 * list(meanings.items()):
        pieces = sent.in_pieces(text + "x", random)
        assert decode(pieces) == [*meaning, "x"], pieces


@pytest.mark.parametrize("key", [*sent.ALT_KEYS, "\x1b\r", "\x1b\x1b[D", "\x1b]", "\x1bP", "\x9bD"])
def test_a_key_with_alt_does_nothing_and_costs_the_next_key_nothing(decode, key):
    meaning = ["left"] if key == "\x9bD" else []
    assert decode([(key.encode(), True), (b"r", True)]) == [*meaning, "r"]


def test_escape_comes_at_the_first_pause_and_keys_after_it_count(decode):
    pieces = [(text.encode(), True) for text in (ESCAPE, ESCAPE, LEFT, ESCAPE, "r", ESCAPE, "\r")]
    assert decode(pieces) == ["escape", "escape", "left", "escape", "r", "escape", Keys.Enter]


def test_escape_is_not_lost_to_a_moving_mouse(decode):
    move = sent.MOUSE_MOVES[0]
    assert decode([((ESCAPE + move).encode(), False)]) == ["escape", move]


@pytest.mark.parametrize("start", [ESCAPE, "\x1b[1;", "\x1bO", "\x1b[M!", "\x1b]11;", "\x1bP1$r"])
def test_ctrl_c_gets_through_a_sequence_that_never_ends(decode, start):
    assert decode([(start.encode(), False), (b"\x03r", True)]) == [Keys.ControlC, "r"]


def test_ctrl_c_ends_a_paste_whose_end_was_lost():
    decoder = KeyDecoder()
    assert decoder.feed("\x1b[200~done") == []
    assert [press.key for press in decoder.feed("\x03") + decoder.feed("r")] == [Keys.ControlC, "r"]


def test_the_old_mouse_reports_become_presses_drags_and_releases(decode):
    reports = b"\x1b[M !\xa1\x1b[64;2;3M\x1b[35;2;3M\x1b[;;M"
    assert decode([(reports, True)]) == ["\x1b[<0;1;129M", "\x1b[<32;2;3M", "\x1b[<0;2;3m"]


def test_no_part_of_a_paste_plays_when_some_of_it_is_dropped_as_a_flood():
    text = pasted("done" * 3)
    for start in range(len(text)):
        for end in range(start + 1, len(text) + 1):
            decoder = KeyDecoder()
            presses = decoder.feed(text[:start])
            decoder.skip(text[start:end])
            presses += decoder.feed(text[end:] + "x")
            assert [press.key for press in presses if press.key != Keys.BracketedPaste] == ["x"]
