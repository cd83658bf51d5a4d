from hypothesis import given
from hypothesis import strategies as st

from recsys_tui.chat.lines import line
from recsys_tui.ui.wrap import fitted, width_of, wrapped

texts = st.text("ab 漢★é", max_size=60)


@given(texts, texts, st.integers(8, 50), st.integers(0, 3))
def test_wrapping_keeps_every_character_within_the_width(first, second, width, indent):
    rows = [
        "".join(span.text for span in row)
        for row in wrapped(line(first, second, indent=indent), width)
    ]
    assert "".join(rows).replace(" ", "") == (first + second).replace(" ", "")
    assert all(width_of(line(row.rstrip()).spans) <= width for row in rows)


@given(texts, st.integers(8, 50))
def test_a_fitted_line_is_exactly_as_wide_and_keeps_its_right_side(text, width):
    row = fitted(line(text, right="★4.5"), width)
    assert (width_of(row), row[-1].text) == (width, "★4.5")
