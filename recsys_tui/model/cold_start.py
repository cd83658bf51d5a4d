"""Item cold start: a film with notes but no ratings borrows from the rated films most like it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from recsys_tui.catalog.arrays import COO, CSR, Array, Arrays
from recsys_tui.model.linalg import EPSILON, group_sums, matmul, normalized

PROXIES, PROXY_POOL = 8, 3000
"""How many proxies a film has, from among how many of the most-rated films."""
HIGHEST_IDF = 5
NORM_SMOOTHING = 30
"""Added to a squared norm, or a film with two features would match everything that has them."""
SAME_SERIES, NAMED_IN_NOTES = 0.3, 0.3
FILMS_PER_BAND = 25
COMMON_COUNT, _BATCH = 100, 256


def proxy_items(films: Arrays, cold: Array, warm: Array) -> CSR:
    """For each cold film, its nearest warm ones by TF-IDF cosine, with shares that sum to 1."""
    pool = warm[:PROXY_POOL]
    nearest, cosines = np.empty((2, len(cold), min(PROXIES, len(pool))), np.float32)
    for batch, table in _cosines(films, cold, pool):
        rows = np.arange(len(table))
        for place in range(nearest.shape[1]):  # for so few, this is quicker than a partition
            best = table.argmax(1)
            nearest[batch, place], cosines[batch, place] = best, table[rows, best]
            table[rows, best] = -1
    named = films["admirers"][cold]
    shares = np.hstack([NAMED_IN_NOTES * np.isin(named, warm), cosines**2]).astype(np.float32)
    shares /= shares.sum(1, keepdims=True) + EPSILON
    rows, places = np.nonzero(np.hstack([np.isin(named, warm), cosines >= 0]))
    proxies = np.hstack([named, pool[nearest.astype(np.intp)]])
    return CSR.from_coo(rows, proxies[rows, places], shares[rows, places], len(cold))


def _cosines(films: Arrays, cold: Array, pool: Array) -> Iterator[tuple[slice, Array]]:
    """Tables of some cold films by the pool. Common features multiply faster as dense tables."""
    features, series = CSR.load(films, "features"), films["series"]
    counts = np.bincount(features.indices, minlength=len(films["feature_kinds"]))
    idf = np.log(len(features) / counts.clip(1)).clip(max=HIGHEST_IDF).astype(np.float32)
    is_common = counts >= COMMON_COUNT
    dense_column = is_common.cumsum() - 1

    def vectors(rows: Array, smoothing: float) -> tuple[Array, COO]:
        places, columns, values = features.gather(rows)
        values = values * idf[columns]
        values /= np.sqrt(group_sums(places, values**2, len(rows)) + smoothing)[places]
        dense, common = np.zeros((len(rows), is_common.sum()), np.float32), is_common[columns]
        dense[places[common], dense_column[columns[common]]] = values[common]
        return dense, COO(places[~common], columns[~common], values[~common])

    pool_dense, pool_rare = vectors(pool, NORM_SMOOTHING)
    postings = CSR.from_coo(pool_rare.col, pool_rare.row, pool_rare.data, len(counts))
    for start in range(0, len(cold), _BATCH):
        batch = slice(start, start + _BATCH)
        dense, rare = vectors(cold[batch], EPSILON)
        table, shared = dense @ pool_dense.T, postings.gather(rare.col)
        np.add.at(table, (rare.row[shared.row], shared.col), shared.data * rare.data[shared.row])
        sequels = np.flatnonzero(series[cold[batch]] >= 0)
        table[sequels] += np.float32(SAME_SERIES) * (
            series[cold[batch]][sequels, None] == series[pool]
        )
        yield batch, table


def with_cold_items(
    proxies: CSR, index: Array, factors: Array, residuals: Array
) -> tuple[Array, Array]:
    """Add the cold films' vectors, which are their proxies' mean. `index` gives each film's row."""
    shares = replace(proxies, indices=index[proxies.indices])
    return (
        np.vstack([factors, normalized(matmul(shares, factors))]),
        np.vstack([residuals, matmul(shares, residuals)]),
    )


def extended(scales: Array, watch_rate: Array) -> Array:
    """Add scales for the cold films: the typical one of a warm film that is as widely seen."""
    order = np.argsort(watch_rate[: len(scales)])
    bands = np.array_split(order, max(len(order) // FILMS_PER_BAND, 1))
    typical = np.array([(watch_rate[band].mean(), scales[band].mean()) for band in bands])
    cold = np.interp(watch_rate[len(scales) :], *typical.T)
    return np.concatenate([scales, cold], dtype=np.float32)
