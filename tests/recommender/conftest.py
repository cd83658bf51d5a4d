import datetime

import pytest

from recsys_tui.recommender import Taste

TODAY = datetime.date(2025, 12, 31)


@pytest.fixture
def tasting(library, film):
    """`tasting({"Alien 1979": 5})` is a taste with those ratings."""

    def make(ratings, **options):
        taste = Taste(library, today=TODAY, **options)
        for name, stars in ratings.items():
            taste.rate(film(name[:-5], int(name[-4:])), stars)
        return taste

    return make


@pytest.fixture
def fan(tasting):
    return tasting(
        {"Alien 1979": 5, "Blade Runner 1982": 5, "Brazil 1985": 4.5, "Pretty Woman 1990": 1}
    )
