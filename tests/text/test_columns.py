from hypothesis import given
from hypothesis import strategies as st

from pivitnet.text.columns import width, wrapped


def test_lines_break_at_spaces_by_columns_and_not_by_characters():
    assert wrapped("李雷 is done\n\nsupercalifragilistic", 7) == [
        *("李雷 is", "done", ""),
        *("superca", "lifragi", "listic"),
    ]


@given(st.text("ab 李é", max_size=40), st.integers(2, 12))
def test_every_line_fits_and_only_spaces_are_lost(text, columns):
    lines = wrapped(text, columns)
    assert all(width(line) <= columns for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
