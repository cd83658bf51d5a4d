"""A quick guard on ranking quality. benchmarks/ranking.py is the full measurement."""

from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(
    not (ROOT.parent / "shared/data/movielens").is_dir(), reason="needs ../shared/data/movielens"
)
def test_the_blend_is_far_ahead_of_popularity_on_real_people(library, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    protocol, ranking = import_module("protocol"), import_module("ranking")
    who = [person for person in protocol.people() if person.number % 12 == 0]
    likes = ranking.Scores(library.community.histograms[:, 7:].sum(1))
    popular, ours = (
        ranking.summary(ranking.measure(library, read, who=who))
        for read in (lambda case: likes, lambda case: ranking.Ours(library, case))
    )
    for column, margin in {
        "3": 0.04,
        "10": 0.07,
        "30": 0.09,
        "80%": 0.15,
        "Discovery": 0.15,
    }.items():
        assert ours[column] > popular[column] + margin
    assert ours["RMSE"] < 0.85
    assert 0.76 < ours["Coverage"] < 0.84
