"""A person's taste in words: the features that they go for, and those that they avoid.

This is shown and never ranked by, so its constants were set by reading charts.
"""

import numpy as np

from recsys_tui.catalog import Feature, FeatureKind, Film
from recsys_tui.model.feedback import STARS
from recsys_tui.model.linalg import group_sums, top_k
from recsys_tui.recommender.history import NEUTRAL_GAP, History

MOST_AFFINITIES, LEAST_AFFINITY = 60, 0.02
HISTORY_PRIOR, COUNT_PRIOR = 30, 2
SEEKING_WEIGHT = 0.7
COMMONEST_RATE = 0.6
FEWEST_RATERS, LEAST_GAP = 5, 0.5
_SALIENCE = {
    FeatureKind.GENRE: 1.0,
    FeatureKind.DECADE: 0.55,
    FeatureKind.MOOD: 0.9,
    FeatureKind.DIRECTOR: 0.8,
    FeatureKind.ACTOR: 0.55,
    FeatureKind.LANGUAGE: 0.8,
    FeatureKind.KEYWORD: 0.5,
    FeatureKind.COUNTRY: 0.5,
    FeatureKind.STUDIO: 0.5,
}
_NEEDS_TWO_FILMS = [
    FeatureKind.DIRECTOR,
    FeatureKind.ACTOR,
    FeatureKind.KEYWORD,
    FeatureKind.COUNTRY,
    FeatureKind.STUDIO,
]


def affinities(history: History) -> list[tuple[Feature, float]]:
    """Weights between -1 and 1, from seeking a feature out and from rating it high or low."""
    library = history.library
    entries, held, strengths = history.cells
    is_held = np.bincount(held) > 0
    columns, places = np.flatnonzero(is_held), (is_held.cumsum() - 1)[held]
    kinds, rates = library.feature_kinds[columns], library.model.feature_rates[columns]

    # Given many ratings, the person's own mean is the fair line between like and dislike.
    line = history.neutral + NEUTRAL_GAP * len(history) / (len(history) + HISTORY_PRIOR)
    residuals = np.where(history.rated, history.stars - line, history.interest * ~history.seen)
    residuals += history.liked & ~history.rated
    wanted = history.interest.clip(0)
    counts, totals, sought = (
        group_sums(places, strengths * weights[entries], len(columns))
        for weights in (np.ones(len(history)), residuals, wanted)
    )
    usual = wanted.sum() * rates
    seeking = (sought - usual).clip(0) / np.sqrt(sought + usual + COUNT_PRIOR)
    evidence = totals / np.sqrt(counts + COUNT_PRIOR) + SEEKING_WEIGHT * seeking
    evidence *= np.array([_SALIENCE.get(kind, 0) for kind in FeatureKind])[kinds] * (
        1 - rates
    ).clip(0)
    evidence[
        (np.isin(kinds, _NEEDS_TWO_FILMS) & (np.bincount(places) < 2)) | (rates > COMMONEST_RATE)
    ] = 0

    weights = evidence / np.hypot(np.abs(evidence).max(initial=0), 1)
    strongest = [
        i for i in top_k(np.abs(weights), MOST_AFFINITIES) if abs(weights[i]) > LEAST_AFFINITY
    ]
    return [(library.feature(columns[i]), weights.item(i)) for i in strongest]


def contrarian(history: History, count: int) -> list[tuple[Film, float, float]]:
    """The ratings furthest from a mean that enough people stand behind."""
    model = history.library.model
    rows, stars = history.rows[history.rated], history.stars[history.rated]
    histograms = model.histograms[rows]
    counts = histograms.sum(1)
    means = histograms @ STARS / counts.clip(1)
    gaps = np.abs(stars - means) * (counts >= FEWEST_RATERS)
    widest = [i for i in top_k(gaps, count) if gaps[i] >= LEAST_GAP]
    return [(history.library[rows[i]], stars.item(i), means.item(i)) for i in widest]
