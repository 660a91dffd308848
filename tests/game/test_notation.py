from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pivitnet.game.notation import read_grid, read_hands
from pivitnet.words import BadInput

from ..support.cases import SOLVABLE

CORNER = {(0, 0): "r1", (0, 1): "r2", (0, 2): "r3", (1, 2): "o3", (2, 2): "**"}


@pytest.mark.parametrize(
    "text",
    [
        "r1 r2 r3\n.. .. o3\n.. .. **",
        "R1 R2 R3\r\n.. .. O3\r\n.. .. **\r\n",
        "r1 r2 r3\r.. .. o3\r.. .. **",
        "r1,r2,r3\n,,o3\n,,**",
        "r1, r2, r3,\n.., .., o3,\n.., .., **,",
        'sep=;\n"r1";"r2";"r3"\n"";"";"o3"\n;;**\n;;',
        "A,B,C,D\n,,,\n,r1,r2,r3\n,,,o3\n,,,**",
        "r1\tr2\tr3\n\t\to3\n\t\t**",
        "r1\xa0r2\xa0r3\n..\xa0..\xa0o3\n..\u202f..\u3000**",
        "\n\n  r1 r2 r3\n.. .. o3\n\t.. .. **\n\n",
        "\tr1 r2 r3\n\t.. .. o3\n\t.. .. **",
        ".. r1 r2 r3 ..\n.. .. .. o3\n.. .. .. ** .. ..",
        "r1 r2 r3\n      o3\n      **",
        "r1  r2  r3\n        o3\n        **",
        "r1 r2 r3\n\n.. .. o3\n\n.. .. **",
        "```text\nr1 r2 r3\n.. .. o3\n.. .. **\n```",
        "# mine\nr1 r2 r3 # reds\n# and then\n.. .. o3\n.. .. **",
        "Grid for round 2, with r1\n\nr1 r2 r3\n.. .. o3\n.. .. **",
        '"r1 r2 r3",\n".. .. o3",\n".. .. **",',
        "| r1 | r2 | r3 |\n|    |    | o3 |\n|    |    | ** |",
    ],
)
def test_a_grid_is_read_however_it_was_typed(text):
    assert read_grid(text) == CORNER


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("r1 r2 r3\n.. .. x3", "line 2: 'x3' is not a tile"),
        ("r1 r7 r3\n.. .. o3", "line 1: 'r7' is not a tile"),
        ("rl r2 r3\n.. .. o3", "line 1: 'rl' is not a tile"),
        ("r1r2r3\n.. .. o3", "line 1: 'r1r2r3' is not a tile"),
        ("r1 r2 r3\n\n.. .. o3\n.. .. **", "line 2: a blank line"),
        ("r1 r2 r3\n.. .. o3\n      y3", "line 3: a gap"),
        ("r1 r2 r3\n     o3", "line 2: a gap"),
        ("r1\tr2\tr3\n..\t..\to3\n\ty3", "line 3: a leading tab"),
        ("r1 r2,r3\n,,o3", "line 2: cells are split both"),
        ("hello there", "line 1: 'hello' is not a tile"),
        ("r1 r2 r3\nthe end", "line 2: 'the' is not a tile"),
        (",r1,r2\n,,o3\nmy note,,", "line 3: 'my' is not a tile"),
    ],
)
def test_what_could_be_read_two_ways_is_refused_with_its_line(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_grid(text)


def test_a_text_of_just_24_tiles_is_one_hand_and_otherwise_a_line_is():
    assert read_hands("My hand\n" + "\n".join(SOLVABLE)) == [tuple(SOLVABLE)]
    assert (
        read_hands(f"{' '.join(SOLVABLE)}\n\n{','.join(SOLVABLE).upper()}") == [tuple(SOLVABLE)] * 2
    )


def test_a_short_hand_is_refused_with_its_line():
    with pytest.raises(BadInput, match="line 2: 23 tiles"):
        read_hands(f"{' '.join(SOLVABLE)}\n{' '.join(SOLVABLE[1:])}")


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(["r1", "G6", "**", "..", *' \t\n\r,;|#"x\xa0\x00\ud800']), max_size=30)
)
def test_any_text_is_read_with_no_tile_invented_or_else_refused(pieces):
    text = "".join(pieces)
    with suppress(BadInput):
        assert Counter(read_grid(text).values()) <= Counter(piece.lower() for piece in pieces)
    with pytest.raises(BadInput):
        read_hands(text[:40])
