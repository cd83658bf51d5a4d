"""Item statistics: how many saw each film, and its mean by baseline estimates (Koren, 2008)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.catalog.features import FeatureKind
from recsys_tui.model.feedback import STARS, halves
from recsys_tui.model.linalg import group_sums

ENOUGH_RATINGS = 20
"""From here on, a film's ratings say more about it than its notes do."""
PRIOR_RATINGS = 5
PRIOR_USERS = 40
LARGE_AUDIENCE = 300
USER_BIAS_PRIOR, BIAS_ITERATIONS = 3, 3
RIDGE, MIDDLE_RATING = 5, 3.3
YEAR_CENTRES, YEAR_SPREAD = np.arange(1920, 2031, 7), 6
_BATCH = 1 << 20


class ItemStats(NamedTuple):
    histograms: Array
    fame: Array
    watch_rate: Array
    means: Array
    is_cold: Array
    """Whether each film is known by its notes, for want of ratings."""
    last_active_year: Array
    """By user id, the year of the newest film rated."""
    user_bias: Array
    """By user id, stars given above the films' means."""


def item_stats(films: Arrays, users: Array, rows: Array, stars: Array) -> ItemStats:
    size, years = len(films["years"]), films["years"]
    histograms = np.zeros(len(STARS) * size, np.int32)
    last_active_year = np.zeros(users.max() + 1, years.dtype)
    activity = np.zeros(len(last_active_year))
    for who, what, given in _batches(users, rows, stars):
        histograms += np.bincount(
            len(STARS) * what + halves(given) - 1, minlength=len(STARS) * size
        )
        activity += np.bincount(who, minlength=len(activity))
        np.maximum.at(last_active_year, who, years[what])
    counts = histograms.reshape(size, -1).sum(1)
    totals = histograms.reshape(size, -1) @ STARS

    # A film that only harsh raters have seen is better than its plain mean.
    means = (totals + PRIOR_RATINGS * totals.sum() / counts.sum()) / (counts + PRIOR_RATINGS)
    by_notes, names_proxies = films["watched_today"], films["admirers"][:, 0] >= 0
    is_cold = (by_notes > 0) & (counts < np.where(names_proxies, ENOUGH_RATINGS, 1))
    # A cold film has few ratings because it came late, and not because nobody cares for it.
    likely_counts = np.where(is_cold, by_notes * np.count_nonzero(activity), 0)
    predictors = _predictors(films, np.maximum(counts, likely_counts))
    for _ in range(BIAS_ITERATIONS):
        user_bias, rater_bias = np.zeros(len(activity)), np.zeros(size)
        for who, what, given in _batches(users, rows, stars):
            user_bias += group_sums(who, given - means[what], len(activity)) / (
                activity + USER_BIAS_PRIOR
            )
        for who, what, _given in _batches(users, rows, stars):
            rater_bias += group_sums(what, user_bias[who], size)
        expected = _expected_means(predictors, totals - rater_bias, counts)
        means = (totals - rater_bias + PRIOR_RATINGS * expected) / (counts + PRIOR_RATINGS)

    active = np.sort(last_active_year[activity > 0])
    audience = np.maximum(len(active) - np.searchsorted(active, years), counts) + PRIOR_USERS
    # A handful of ratings from a large audience is a measurement, whatever the notes expected.
    overlooked = (counts > 0) & (audience > LARGE_AUDIENCE)
    return ItemStats(
        histograms.reshape(size, -1),
        fame=np.maximum(counts / len(active), by_notes).astype(np.float32),
        watch_rate=np.where(is_cold & ~overlooked, by_notes, counts / audience).astype(np.float32),
        means=means.astype(np.float32),
        is_cold=is_cold,
        last_active_year=last_active_year,
        user_bias=user_bias.astype(np.float32),
    )


def dense_features(films: Arrays, rows: Array, kind: FeatureKind) -> Array:
    """A dense table of these films by the features of one kind."""
    first, last = np.searchsorted(films["feature_kinds"], [kind, kind + 1])
    places, columns, values = CSR.load(films, "features").gather(rows)
    wanted = (first <= columns) & (columns < last)
    table = np.zeros((len(rows), last - first), np.float32)
    table[places[wanted], columns[wanted] - first] = values[wanted]
    return table


def year_basis(years: Array) -> Array:
    """Radial basis functions of the year, so that 1979 is near 1981."""
    bumps: Array = np.exp(-0.5 * ((years[:, None] - YEAR_CENTRES) / YEAR_SPREAD) ** 2)
    return bumps.astype(np.float32)


def _batches(users: Array, rows: Array, stars: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Temporaries for 32 million ratings at once would take gigabytes."""
    for start in range(0, len(rows), _BATCH):
        span = slice(start, start + _BATCH)
        yield users[span].astype(np.intp), rows[span].astype(np.intp), stars[span]


def _predictors(films: Arrays, counts: Array) -> Array:
    fame = np.log1p(counts, dtype=np.float32)
    genres = dense_features(films, np.arange(len(counts)), FeatureKind.GENRE)
    is_noted = films["rating_today"] > 0
    today = np.where(is_noted, films["rating_today"] - MIDDLE_RATING, 0)
    columns = [fame, fame**2 / 4, is_noted, today, genres, year_basis(films["years"])]
    return np.column_stack(columns).astype(np.float32)


def _expected_means(predictors: Array, totals: Array, counts: Array) -> Array:
    """What a film's mean would be from its genres, era, fame and notes: a ridge regression."""
    overall = totals.sum() / counts.sum()
    trusted = predictors.T / (counts + PRIOR_RATINGS).astype(np.float32)
    gram = (trusted * counts.astype(np.float32)) @ predictors + RIDGE * np.eye(predictors.shape[1])
    slopes = np.linalg.solve(gram, trusted @ (totals - overall * counts).astype(np.float32))
    expected: Array = overall + predictors @ slopes.astype(np.float32)
    return expected
