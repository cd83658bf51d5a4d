"""Item statistics: how many saw each film, and its mean by baseline estimates (Koren, 2008)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.catalog.features import FeatureKind
from recsys_tui.model.feedback import STARS, halves
from recsys_tui.model.linalg import group_sums

RENOWN_FAME = np.array([0, 0.002, 0.007, 0.025, 0.08, 0.2])
"""The share of users taken to have seen a film at each level of renown in the notes."""
ACCLAIM_STARS = np.array([0, 2.5, 3.0, 3.4, 3.7, 4.0])
"""The mean rating taken for a film at each level of acclaim in the notes."""

ENOUGH_RATINGS = 20
"""From here on, a film's ratings say more about it than its notes do."""
PRIOR_RATINGS = 5
PRIOR_USERS = 40
LARGE_AUDIENCE = 300
USER_BIAS_PRIOR, BIAS_ITERATIONS = 3, 3
RIDGE = 5
YEAR_CENTRES, YEAR_SPREAD = np.arange(1920, 2031, 7), 6
_BATCH = 1 << 20


@dataclass(frozen=True)
class ItemStats:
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
    predictors = _predictors(films, counts)
    for _ in range(BIAS_ITERATIONS):
        user_bias, rater_bias = np.zeros(len(activity)), np.zeros(size)
        for who, what, given in _batches(users, rows, stars):
            user_bias += group_sums(who, given - means[what], len(activity)) / (
                activity + USER_BIAS_PRIOR
            )
        for who, what, _given in _batches(users, rows, stars):
            rater_bias += group_sums(what, user_bias[who], size)
        expected = _expected_means(predictors, totals - rater_bias, counts)
        expected = np.where(films["acclaim"], ACCLAIM_STARS[films["acclaim"]], expected)
        means = (totals - rater_bias + PRIOR_RATINGS * expected) / (counts + PRIOR_RATINGS)

    active = np.sort(last_active_year[activity > 0])
    audience = np.maximum(len(active) - np.searchsorted(active, years), counts) + PRIOR_USERS
    is_cold = (films["renown"] > 0) & (counts < ENOUGH_RATINGS)
    by_renown = RENOWN_FAME[films["renown"]]
    # A handful of ratings from a large audience is a measurement, whatever the notes expected.
    overlooked = (counts > 0) & (audience > LARGE_AUDIENCE)
    return ItemStats(
        histograms.reshape(size, -1),
        fame=np.maximum(counts / len(active), by_renown).astype(np.float32),
        watch_rate=np.where(is_cold & ~overlooked, by_renown, counts / audience).astype(np.float32),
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
    return np.column_stack([fame, fame**2 / 4, genres, year_basis(films["years"])])


def _expected_means(predictors: Array, totals: Array, counts: Array) -> Array:
    """What a film's mean would be from its genres, era and fame alone: a ridge regression."""
    overall = totals.sum() / counts.sum()
    trusted = predictors.T / (counts + PRIOR_RATINGS).astype(np.float32)
    gram = (trusted * counts.astype(np.float32)) @ predictors + RIDGE * np.eye(predictors.shape[1])
    slopes = np.linalg.solve(gram, trusted @ (totals - overall * counts).astype(np.float32))
    expected: Array = overall + predictors @ slopes.astype(np.float32)
    return expected
