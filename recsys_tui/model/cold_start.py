"""Item cold start: a film with notes but no ratings borrows from the rated films most like it."""

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.model.linalg import EPSILON, group_sums, normalized, top_k

PROXIES, PROXY_POOL = 8, 3000
"""How many proxies a film has, from among how many of the most-rated films."""
HIGHEST_IDF = 5
NORM_SMOOTHING = 30
"""Added to a squared norm, or a film with two features would match everything that has them."""
SAME_SERIES, NAMED_IN_NOTES = 0.3, 0.3
FILMS_PER_BAND = 25


def proxy_items(films: Arrays, cold: Array, warm: Array) -> CSR:
    """For each cold film, its nearest warm ones by TF-IDF cosine, with shares that sum to 1."""
    features, postings = CSR.load(films, "features"), CSR.load(films, "films_by_feature")
    pool = warm[:PROXY_POOL]
    idf = np.log(len(features) / np.diff(postings.indptr)).clip(max=HIGHEST_IDF)
    places, columns, values = features.gather(pool)
    values = values * idf[columns]
    values /= np.sqrt(group_sums(places, values**2, len(pool)) + NORM_SMOOTHING)[places]
    pool_by_feature = CSR.from_coo(columns, places, values, len(postings))
    is_warm = np.isin(films["admirers"][cold], warm)

    found: list[tuple[int, int, float]] = []
    for place, row in enumerate(cold):
        columns, values = features[row]
        shared = pool_by_feature.gather(columns)
        weights = normalized(values * idf[columns])[shared.row]
        cosines = group_sums(shared.col, shared.data * weights, len(pool))
        if films["series"][row] >= 0:
            cosines += SAME_SERIES * (films["series"][pool] == films["series"][row])
        nearest = top_k(cosines, PROXIES)
        named = films["admirers"][row][is_warm[place]]
        shares = np.concatenate([np.full(len(named), NAMED_IN_NOTES), cosines[nearest] ** 2])
        shares /= shares.sum() + EPSILON
        rows = np.concatenate([named, pool[nearest]])
        found += [(place, *pair) for pair in zip(rows, shares, strict=True)]
    places, rows, shares = np.reshape(found, (-1, 3)).T
    return CSR.from_coo(places, rows, shares.astype(np.float32), len(cold))


def extended(scales: Array, watch_rate: Array) -> Array:
    """Add scales for the cold films: the typical one of a warm film that is as widely seen."""
    order = np.argsort(watch_rate[: len(scales)])
    bands = np.array_split(order, max(len(order) // FILMS_PER_BAND, 1))
    typical = np.array([(watch_rate[band].mean(), scales[band].mean()) for band in bands])
    cold = np.interp(watch_rate[len(scales) :], *typical.T)
    return np.concatenate([scales, cold], dtype=np.float32)
