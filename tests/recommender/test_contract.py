"""What every method promises, whatever the history."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from recsys_tui.errors import UserError
from recsys_tui.ingest.build import build
from recsys_tui.ingest.record import Ratings, Record
from recsys_tui.library import Library
from recsys_tui.recommender import Opinion, Taste
from recsys_tui.recommender.group import group_picks
from recsys_tui.recommender.interview import next_card
from recsys_tui.recommender.methods import METHODS
from recsys_tui.recommender.user_similarity import SIMILARITIES

pytestmark = pytest.mark.filterwarnings("error")

half_stars = st.integers(1, 10).map(lambda halves: halves / 2)
rows = st.integers(0, 300) | st.integers(0, 11_000)
opinions = st.builds(Opinion, st.none() | half_stars, *[st.booleans()] * 4)


def exercise(taste, film):
    picks = taste.picks(10)
    for pick in [*picks, taste.pipeline.why(film).pick]:
        assert type(pick.score) is type(pick.stars) is float
        assert math.isfinite(pick.score)
        assert sum(part.value for part in pick.parts) == approx(pick.score, abs=1e-9)
        assert 0.5 <= pick.stars <= 5
        assert pick.reason
    assert len({pick.reason for pick in picks}) == len(picks)
    forecast = taste.forecast(film)
    assert 0.5 <= forecast.low <= forecast.stars <= forecast.high <= 5
    assert all(0 < neighbour.similarity <= 1 for neighbour in taste.neighbours())
    assert all(abs(weight) < 1 for _, weight in taste.affinities())
    return picks


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=20)
@given(st.dictionaries(rows, opinions, max_size=12), st.sampled_from(list(SIMILARITIES)), rows)
def test_any_history_gets_ten_sound_unseen_picks(library, method, history, similarity, row):
    taste = Taste(library, method, similarity)
    taste.update(history)
    picks = exercise(taste, library[row])
    assert len(picks) == 10
    for pick in picks:
        assert history.get(pick.film.row, Opinion()) in (Opinion(), Opinion(watchlist=True))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 12), st.none() | half_stars), max_size=14))
def test_changes_one_at_a_time_equal_starting_afresh(library, changes):
    stepwise, final = Taste(library), {}
    for row, stars in changes:
        if stars:
            stepwise.rate(library[row], stars)
            final[row] = Opinion(stars)
        else:
            stepwise.forget(library[row])
            final.pop(row, None)
        stepwise.picks(1)
    afresh = Taste(library)
    afresh.update(dict(reversed(final.items())))
    assert stepwise.picks() == afresh.picks()
    assert stepwise.neighbours() == afresh.neighbours()


@pytest.mark.parametrize("method", METHODS)
def test_among_only_filters(fan, library, method):
    fan.method = method
    ranking = fan.picks(60, variety=0)
    assert [p.score for p in ranking] == sorted((p.score for p in ranking), reverse=True)
    some = [pick.film for pick in ranking[::3]]
    mask = np.isin(np.arange(len(library)), [film.row for film in some])
    for among in (some, iter(some), mask):
        picks = fan.picks(50, among, variety=0)
        assert [(p.film, p.score) for p in picks] == [(p.film, p.score) for p in ranking[::3]]
    assert fan.picks(among=[]) == fan.picks(0) == fan.rank([]) == []


@pytest.mark.parametrize("stars", [0, 5.5, 3.3, -1, math.nan, "4", None])
def test_only_half_stars_are_ratings(fan, film, stars):
    with pytest.raises(UserError, match="half stars"):
        fan.rate(film("Heat", 1995), stars)
    assert fan.rated == 4


def test_unknown_names_are_refused_with_the_choices(fan):
    with pytest.raises(UserError, match="blend, popularity"):
        fan.method = "magic"
    with pytest.raises(UserError, match="pearson"):
        fan.neighbours(3, "magic")


@pytest.mark.parametrize(("viewers", "films"), [(1, 1), (1, 6), (5, 1), (7, 9)])
def test_a_tiny_community_still_works(viewers, films):
    records = [
        Record(f"Film {i}", 1990 * (i % 2), movielens=i, genres=["drama"]) for i in range(1, 13)
    ]
    records.append(Record("Noted", 2020, moods={"dark": 1}, watched=100, rating=3.5))
    who, what = np.indices((viewers, films)).reshape(2, -1) + 1
    library = Library(build(records, Ratings(who, what, (who * what % 10 + 1) / 2)), "tiny")
    for method in METHODS:
        taste = Taste(library, method)
        taste.update({0: Opinion(5), 1: Opinion(2), 11: Opinion(4)})
        assert len(exercise(taste, library[12])) == 10
    assert next_card(taste) and taste.similar(library[0], 3)
    assert len(group_picks([taste, Taste(library)], 20)) <= 10


def test_a_film_from_another_library_is_refused(fan):
    ratings = Ratings(np.array([1]), np.array([1]), np.array([4.0]))
    other = Library(build([Record("Other", 2000, movielens=1)], ratings), "other")
    with pytest.raises(UserError, match="another library"):
        fan.rate(other[0], 4)
