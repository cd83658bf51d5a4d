"""A quick guard on ranking quality. benchmarks/ranking.py is the full measurement."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from recsys_tui import Library, Taste
from recsys_tui.ingest import bundled
from recsys_tui.ingest.build import build
from recsys_tui.ingest.record import Ratings
from recsys_tui.model.linalg import top_k

SHOWN = 10
ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(
    not (ROOT.parent / "shared/data/movielens").is_dir(), reason="needs ../shared/data/movielens"
)
def test_the_blend_is_far_ahead_of_popularity_on_real_people(library, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    protocol, ranking = import_module("protocol"), import_module("ranking")
    who = [person for person in protocol.people() if person.number % 12 == 0]
    likes = ranking.Scores(library.model.histograms[:, 7:].sum(1))
    popular, ours = (
        ranking.summary(ranking.measure(library, read, who=who))
        for read in (lambda case: likes, lambda case: ranking.Ours(library, case))
    )
    for column, margin in {
        "3": 0.04,
        "10": 0.07,
        "30": 0.09,
        "80%": 0.14,
        "Discovery": 0.15,
    }.items():
        assert ours[column] > popular[column] + margin
    assert ours["RMSE"] < 0.85
    assert 0.76 < ours["Coverage"] < 0.84


def test_the_blend_is_far_ahead_of_popularity_on_viewers_held_out_of_the_bundled_ratings():
    records, ratings = bundled.read()
    held_out = ratings.viewers % 7 == 0
    library = Library(build(records, Ratings(*(each[~held_out] for each in ratings))), "held out")
    likes, chance = library.model.histograms[:, 7:].sum(1), np.random.default_rng(0)
    hits = {"ours": [], "popular": []}
    for viewer in np.unique(ratings.viewers[held_out]):
        own = chance.permutation(np.flatnonzero(ratings.viewers == viewer))
        rows = [library.film(movielens=film).row for film in ratings.movielens[own].tolist()]
        stars = ratings.stars[own].tolist()
        taste, among = Taste(library), library.model.histograms.any(1)
        for row, given in zip(rows[:SHOWN], stars, strict=False):
            taste.rate(library[row], given)
            among[row] = False
        liked = {row for row, given in zip(rows, stars, strict=True) if given >= 4}
        ours = [pick.film.row for pick in taste.picks(10, among, variety=0)]
        hits["ours"].append(len(liked.intersection(ours)))
        hits["popular"].append(len(liked.intersection(top_k(likes * among, 10).tolist())))
    assert np.mean(hits["ours"]) > 1.2 * np.mean(hits["popular"])
