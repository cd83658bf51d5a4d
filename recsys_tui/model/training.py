"""Train the model: from films' features and the community's ratings to `Model`'s arrays."""

from dataclasses import replace

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array, Arrays
from recsys_tui.catalog.features import FeatureKind
from recsys_tui.model import cold_start, embedding
from recsys_tui.model.factorization import low_rank_ease, residual_factors
from recsys_tui.model.feedback import LIKE_WEIGHTS, halves, interest
from recsys_tui.model.item_stats import ItemStats, item_stats
from recsys_tui.model.jagged import Jagged
from recsys_tui.model.linalg import group_sums, top_k

MOST_USERS = 16_000
"""The most users who can be someone's neighbours. Item statistics count everybody."""
MOST_FACTORIZED = 14_000


def train(films: Arrays, users: Array, rows: Array, stars: Array) -> dict[str, Array]:
    """`users`, `rows` and `stars` have one element for each rating. Gives each film's fame too."""
    stats = item_stats(films, users, rows, stars)
    sample, by_film = _sample_users(users, rows, stars, len(stats.fame))
    counts = stats.histograms.sum(1)
    liking = (stats.histograms @ LIKE_WEIGHTS[1:] + interest(stats.means)) / (counts + 1)
    return {
        "fame": stats.fame,
        "histograms": stats.histograms,
        "means": stats.means,
        "watch_rate": stats.watch_rate,
        "like_rate": (stats.watch_rate * liking.clip(0)).astype(np.float32),
        "user_ids": sample,
        "last_active_year": stats.last_active_year[sample],
        "user_norms": np.sqrt(group_sums(by_film.indices, (by_film.data / 2) ** 2, len(sample))),
        **by_film.pack("by_film"),
        **by_film.transposed(len(sample)).pack("by_user"),
        **_vectors(films, stats, by_film, sample),
        **_feature_stats(films, stats.watch_rate),
    }


def _sample_users(users: Array, rows: Array, stars: Array, films: int) -> tuple[Array, CSR]:
    """Everybody, or a fair sample of a large community, with their ratings by film."""
    present = np.zeros(users.max() + 1, bool)
    present[users] = True
    sample = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(present))[:MOST_USERS])
    chosen = np.flatnonzero(np.isin(np.arange(len(present)), sample)[users])
    places = np.searchsorted(sample, users[chosen])
    return sample, CSR.from_coo(rows[chosen], places, halves(stars[chosen]), films)


def _vectors(films: Arrays, stats: ItemStats, by_film: CSR, sample: Array) -> dict[str, Array]:
    """Vectors for the films with ratings, then the cold ones, then one blank for all the rest."""
    counts = np.diff(by_film.indptr) * ~stats.is_cold
    warm = top_k(counts, min(MOST_FACTORIZED, int(np.count_nonzero(counts))))
    cold = np.flatnonzero(stats.is_cold)
    rows = np.concatenate([warm, cold])
    index = np.full(len(counts), len(rows), np.intp)
    index[rows] = np.arange(len(rows))

    ratings = CSR.from_coo(*by_film.gather(warm), len(warm))
    ratings = replace(ratings, data=ratings.data / np.float32(2))
    ease = low_rank_ease(ratings, len(sample))
    residuals = residual_factors(ratings, stats.means[warm], stats.user_bias[sample])

    proxies = cold_start.proxy_items(films, cold, warm)
    factors, residuals = cold_start.with_cold_items(proxies, index, ease.items, residuals)
    watch_rate, biases = stats.watch_rate[rows], embedding.bias_features(films, rows)
    embedded = embedding.item_embedding(films, stats, rows, factors, residuals)
    return {
        "factor_index": index,
        "item_factors": np.pad(factors, ((0, 1), (0, 0))),
        "source_scale": np.pad(cold_start.extended(ease.source_scale, watch_rate), (0, 1)),
        "target_scale": np.pad(cold_start.extended(ease.target_scale, watch_rate), (0, 1)),
        "item_embedding": embedded,
        "item_directions": embedding.directions(embedded),
        **biases.pack("bias_features"),
        **Jagged.pack("bias_features", biases),
        "user_factors": ease.users,
        "cold_items": cold,
        **proxies.pack("proxy_items"),
        **Jagged.pack("proxy_items", proxies),
    }


def _feature_stats(films: Arrays, watch_rate: Array) -> dict[str, Array]:
    features, kinds = CSR.load(films, "features"), films["feature_kinds"]
    rows, columns = features.row_ids(), features.indices
    rates = group_sums(columns, features.data * watch_rate[rows], len(kinds)) / watch_rate.sum()
    lists = rows * (int(kinds.max()) + 1) + kinds[columns]
    lengths = np.sqrt(np.bincount(lists, features.data).clip(1))
    shares = (features.data / lengths[lists]).astype(np.float32)
    moods = group_sums(rows, kinds[columns] == FeatureKind.MOOD, len(features))
    return {
        "feature_rates": rates.astype(np.float32),
        "feature_shares": shares,
        **Jagged.pack("feature_shares", replace(features, data=shares)),
        "lacks_moods": moods == 0,
    }
