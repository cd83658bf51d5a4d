"""How each film stands with the whole community: how many saw it, and what they made of it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recsys_tui.library.algebra import cells, sums
from recsys_tui.library.arrays import Array, Arrays, Sparse
from recsys_tui.library.film import FeatureKind

RENOWN_FAME = np.array([0, 0.002, 0.007, 0.025, 0.08, 0.2])
"""The share of viewers taken to have seen a film at each level of renown in the notes."""
ACCLAIM_STARS = np.array([0, 2.5, 3.0, 3.4, 3.7, 4.0])
"""The mean rating taken for a film at each level of acclaim in the notes."""
STARS = np.arange(1, 11) / 2

ENOUGH_RATINGS = 20
"""From here on, a film's ratings say more about it than its notes do."""
PRIOR_RATINGS = 5
PRIOR_VIEWERS = 40
LARGE_AUDIENCE = 300
_BATCH = 1 << 20


@dataclass(frozen=True)
class Standing:
    histograms: Array
    fame: Array
    reach: Array
    means: Array
    noted: Array
    """Whether each film is known by its notes, for want of ratings."""
    horizons: Array
    """By viewer id, the year of the newest film rated."""
    generosity: Array
    """By viewer id, stars given above the films' means."""


def measure(films: Arrays, viewers: Array, rows: Array, stars: Array) -> Standing:
    size, years = len(films["years"]), films["years"]
    histograms = np.zeros(10 * size, np.int32)
    horizons = np.zeros(viewers.max() + 1, years.dtype)
    activity = np.zeros(len(horizons))
    for who, what, given in _batches(viewers, rows, stars):
        histograms += np.bincount(10 * what + halves(given) - 1, minlength=10 * size)
        activity += np.bincount(who, minlength=len(activity))
        np.maximum.at(horizons, who, years[what])
    counts = histograms.reshape(size, 10).sum(1)
    totals = histograms.reshape(size, 10) @ STARS

    # A film that only harsh raters have seen is better than its plain mean.
    means = (totals + PRIOR_RATINGS * totals.sum() / counts.sum()) / (counts + PRIOR_RATINGS)
    facts = _telling_facts(films, counts)
    for _ in range(3):
        generosity, flattery = np.zeros(len(activity)), np.zeros(size)
        for who, what, given in _batches(viewers, rows, stars):
            generosity += sums(who, given - means[what], len(activity)) / (activity + 3)
        for who, what, _given in _batches(viewers, rows, stars):
            flattery += sums(what, generosity[who], size)
        expected = _expected_means(facts, totals - flattery, counts)
        expected = np.where(films["acclaim"], ACCLAIM_STARS[films["acclaim"]], expected)
        means = (totals - flattery + PRIOR_RATINGS * expected) / (counts + PRIOR_RATINGS)

    active = np.sort(horizons[activity > 0])
    able = np.maximum(len(active) - np.searchsorted(active, years), counts) + PRIOR_VIEWERS
    noted = (films["renown"] > 0) & (counts < ENOUGH_RATINGS)
    by_renown = RENOWN_FAME[films["renown"]]
    # A handful of ratings from a large audience is a measurement, whatever the notes expected.
    overlooked = (counts > 0) & (able > LARGE_AUDIENCE)
    return Standing(
        histograms.reshape(size, 10),
        fame=np.maximum(counts / len(active), by_renown).astype(np.float32),
        reach=np.where(noted & ~overlooked, by_renown, counts / able).astype(np.float32),
        means=means.astype(np.float32),
        noted=noted,
        horizons=horizons,
        generosity=generosity.astype(np.float32),
    )


def halves(stars: Array) -> Array:
    return np.asarray(np.rint(2 * stars).clip(1, 10), np.uint8)


def described(films: Arrays, rows: Array, kind: FeatureKind) -> Array:
    """A dense table of these films by the features of one kind."""
    first, last = np.searchsorted(films["feature_kinds"], [kind, kind + 1])
    owners, columns, values = cells(Sparse.load(films, "features"), rows)
    wanted = (first <= columns) & (columns < last)
    table = np.zeros((len(rows), last - first), np.float32)
    table[owners[wanted], columns[wanted] - first] = values[wanted]
    return table


def eras(years: Array) -> Array:
    """Overlapping bumps along the years, so that 1979 is near 1981."""
    bumps: Array = np.exp(-0.5 * ((years[:, None] - np.arange(1920, 2031, 7)) / 6) ** 2)
    return bumps.astype(np.float32)


def _batches(viewers: Array, rows: Array, stars: Array) -> Iterator[tuple[Array, Array, Array]]:
    """Temporaries for 32 million ratings at once would take gigabytes."""
    for start in range(0, len(rows), _BATCH):
        span = slice(start, start + _BATCH)
        yield viewers[span].astype(np.intp), rows[span].astype(np.intp), stars[span]


def _telling_facts(films: Arrays, counts: Array) -> Array:
    fame = np.log1p(counts, dtype=np.float32)
    genres = described(films, np.arange(len(counts)), FeatureKind.GENRE)
    return np.column_stack([fame, fame**2 / 4, genres, eras(films["years"])])


def _expected_means(facts: Array, totals: Array, counts: Array) -> Array:
    """What a film's mean would be from its genres, era and fame alone: a ridge regression."""
    overall = totals.sum() / counts.sum()
    trusted = facts.T / (counts + PRIOR_RATINGS).astype(np.float32)
    gram = (trusted * counts.astype(np.float32)) @ facts + 5 * np.eye(facts.shape[1])
    slopes = np.linalg.solve(gram, trusted @ (totals - overall * counts).astype(np.float32))
    expected: Array = overall + facts @ slopes.astype(np.float32)
    return expected
