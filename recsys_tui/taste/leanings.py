"""A person's taste in words: the features that they go for, and those that they avoid."""

import numpy as np

from recsys_tui.library import Feature, FeatureKind, Film
from recsys_tui.library.algebra import best, cells, sums
from recsys_tui.library.standing import STARS
from recsys_tui.taste.history import History

MOST_LEANINGS = 60
_SALIENCE = {
    FeatureKind.GENRE: 1.0,
    FeatureKind.DECADE: 0.55,
    FeatureKind.MOOD: 0.9,
    FeatureKind.DIRECTOR: 0.8,
    FeatureKind.ACTOR: 0.55,
    FeatureKind.LANGUAGE: 0.8,
    FeatureKind.KEYWORD: 0.5,
}
_NEEDS_TWO_FILMS = [FeatureKind.DIRECTOR, FeatureKind.ACTOR, FeatureKind.KEYWORD]


def leanings(history: History) -> list[tuple[Feature, float]]:
    """Weights between -1 and 1, from seeking a feature out and from rating it high or low."""
    library = history.library
    entries, columns, strengths = cells(library.features, history.rows)
    columns, places = np.unique(columns, return_inverse=True)
    kinds, rates = library.feature_kinds[columns], library.community.feature_rates[columns]

    # Given many ratings, the person's own mean is the fair line between like and dislike.
    line = history.neutral + 0.5 * len(history) / (len(history) + 30)
    feeling = np.where(history.rated, history.stars - line, history.interest * ~history.seen)
    feeling += history.liked & ~history.rated
    wanted = history.interest.clip(0)
    met, felt, sought = (
        sums(places, strengths * weights[entries], len(columns))
        for weights in (np.ones(len(history)), feeling, wanted)
    )
    usual = wanted.sum() * rates
    evidence = felt / np.sqrt(met + 2) + 0.7 * (sought - usual).clip(0) / np.sqrt(
        sought + usual + 2
    )
    evidence *= np.array([_SALIENCE[kind] for kind in FeatureKind])[kinds] * (1 - rates).clip(0)
    evidence[(np.isin(kinds, _NEEDS_TWO_FILMS) & (np.bincount(places) < 2)) | (rates > 0.6)] = 0

    weights = evidence / np.hypot(np.abs(evidence).max(initial=0), 1)
    strongest = [i for i in best(np.abs(weights), MOST_LEANINGS) if abs(weights[i]) > 0.02]
    return [(library.feature(columns[i]), weights.item(i)) for i in strongest]


def contrarian(history: History, count: int) -> list[tuple[Film, float, float]]:
    """The ratings furthest from a mean that enough people stand behind."""
    community = history.library.community
    rows, stars = history.rows[history.rated], history.stars[history.rated]
    histograms = community.histograms[rows]
    counts = histograms.sum(1)
    means = histograms @ STARS / counts.clip(1)
    gaps = np.abs(stars - means) * (counts >= 5)
    widest = [i for i in best(gaps, count) if gaps[i] >= 0.5]
    return [(history.library[rows[i]], stars.item(i), means.item(i)) for i in widest]
