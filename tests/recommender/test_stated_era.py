import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_tui.recommender.signals.stated_era import StatedEra, stated_years


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("an 80s cartoon", 1980, 1989),
        ("late 60's or early 1970s, I think", 1965, 1974),
        ("mid-00s", 2003, 2007),
        ("from the Nineties", 1990, 1999),
        ("saw it around 2007", 2007, 2007),
        ("I rented it 15 years ago", 2010, 2010),
        ("It is set in the 1950s, and was probably made in the 90s", 1990, 1999),
    ],
)
def test_the_years_that_a_description_gives(text, first, last):
    assert stated_years(text, 2025) == range(first, last + 1)


@pytest.mark.parametrize(
    "text",
    [
        "a woman in her late 40s",
        "it takes place in 1944",
        "a kid goes back to 1955",
        "65 million years ago",
        "150 years ago",
        "he owes 20000 dollars",
    ],
)
def test_a_date_in_the_story_is_not_the_films(text):
    assert not stated_years(text, 2025)


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.sampled_from([*"0129s' -ſİı", "late", "six", "ſix", "ties", " years ago"])))
def test_any_text_gives_plausible_years(pieces):
    assert all(1900 <= year <= 2029 for year in stated_years("".join(pieces), 2025))


def test_a_film_may_be_older_than_is_said_but_hardly_newer(library):
    values = StatedEra(library, range(1990, 2000), {"era": 1}).values
    within, older, newer = (values[library.years == year][0] for year in (1995, 1984, 2005))
    assert within == 1 > older > newer > 0
