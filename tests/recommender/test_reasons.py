import re

import numpy as np
import pytest
from pytest import approx

from recsys_tui.recommender import Opinion, Taste
from recsys_tui.recommender.user_similarity import SIMILARITIES


def test_reasons_fit_and_name_viewers_films_and_features(fan):
    reasons = [pick.reason for pick in fan.picks(30)]
    assert max(map(len, reasons)) <= 44
    for pattern in (r"\d+ fans of", "Alien|Blade Runner|Brazil", "sci-fi|dystopia|cyberpunk|space"):
        assert any(re.search(pattern, reason) for reason in reasons)
    assert not any("Pretty Woman" in reason for reason in reasons)


@pytest.mark.parametrize("method", ["blend", "total", "average"])
def test_named_viewers_really_gave_those_stars(fan, method):
    fan.method = method
    for pick in fan.picks(3, variety=0):
        voices = fan.pipeline.why(pick.film).viewers
        assert voices
        for voice in voices[:2]:
            comparison = fan.compare(voice.viewer)
            assert comparison.neighbour.similarity == approx(voice.similarity)
            assert (voice.stars >= 4) == ((pick.film, voice.stars) in comparison.loved)
            loved = {film for film, *stars in comparison.shared if min(stars) >= 4}
            assert set(voice.both_loved) == loved


@pytest.mark.parametrize("method", ["blend", "items"])
def test_a_sources_value_is_what_the_score_loses_without_it(library, method):
    random = np.random.default_rng(0)
    rows = random.choice(np.argsort(-library.fame)[:600], 40, replace=False).tolist()
    history = {row: Opinion(random.integers(4, 11).item() / 2) for row in rows}
    taste = Taste(library, method)
    claimed, real = [], []
    for place in range(6):
        taste.update(history)
        pick = taste.picks(6)[place]
        for source, value in taste.pipeline.why(pick.film).sources:
            taste.update(history | {source.row: Opinion()})
            claimed.append(value)
            real.append(pick.score - taste.rank([pick.film])[0].score)
    assert np.corrcoef(claimed, real)[0, 1] > 0.95
    assert claimed == approx(real, abs=0.3)


def test_why_agrees_with_the_ranking(fan):
    for place, pick in enumerate(fan.picks(5, variety=0), 1):
        explanation = fan.pipeline.why(pick.film, pure=True)
        assert (explanation.rank, explanation.pick.score) == (place, pick.score)
        (content,) = (part.value for part in pick.parts if part.kind == "content")
        assert sum(value for _, value in explanation.features) == approx(content, abs=0.05)
        assert explanation.table is None


@pytest.mark.parametrize(
    ("title", "year", "phrase"),
    [
        ("Alien", 1979, "you have seen it"),
        ("Toy Story 2", 1999, "it continues Toy Story (1995)"),
        ("Runaway Bride", 1999, "you gave Pretty Woman (1990) ★1"),
        ("Stop Making Sense", 1984, "it is a concert film"),
        ("Return of the Jedi", 1983, "room for two Star Wars films"),
    ],
)
def test_why_not(fan, film, title, year, phrase):
    assert phrase in "; ".join(fan.pipeline.why(film(title, year)).held_back)


@pytest.mark.parametrize("method", ["content", "total", "average", "items"])
def test_a_textbook_table_adds_up_to_the_score(fan, method):
    fan.method = method
    (pick,) = fan.picks(1)
    table = fan.pipeline.why(pick.film).table
    assert {len(row) for row in table.rows + table.footer} == {len(table.header)}
    assert sum(float(row[-1]) for row in table.rows) == approx(float(table.footer[0][-1]), abs=0.01)
    assert float(table.footer[-1][-1]) == approx(pick.score, abs=0.001)
    assert float(table.rows[0][1]) * float(table.rows[0][2]) == approx(
        float(table.rows[0][3]), 0.02
    )


@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_a_viewers_own_ratings_find_that_viewer(library, similarity):
    community, taste = library.model, Taste(library)
    rows, halves = community.by_user[211]
    taste.update({row: Opinion(half / 2) for row, half in zip(rows, halves.tolist(), strict=True)})
    first, *others = taste.neighbours(5, similarity)
    assert (first.viewer, first.shared) == (community.user_ids[211], len(rows))
    assert first.similarity > max(other.similarity for other in others)
    assert taste.compare(10**9) is None


def test_leanings_and_contrarian_opinions(fan, film):
    weights = {feature.name: weight for feature, weight in fan.affinities()}
    assert next(iter(weights)) == "sci-fi"
    assert weights["Ridley Scott"] > 0 > weights["romance"]
    assert "English" not in weights
    assert fan.contrarian(1) == [(film("Pretty Woman"), 1, approx(3.36, abs=0.01))]
