"""User-based collaborative filtering: what the person's neighbours like more than most."""

from collections.abc import Iterator

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.feedback import LIKE_WEIGHTS
from recsys_tui.model.linalg import group_sums
from recsys_tui.recommender.signals.base import (
    MOST_VOTES,
    Attribution,
    Vote,
    WeightedSignal,
    Weights,
)
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.stars import LIKED_STARS
from recsys_tui.text import listed

RATE_SMOOTHING = 0.005
YEAR_SMOOTHING = 0.15
"""Added to the denominator, for years with few active neighbours."""
CLOSEST = 40
LARGEST_GAIN = 0.999  # keeps a logarithm finite


class UserCF(WeightedSignal):
    """`log(neighbours' like rate / everybody's)`. A film without ratings takes its proxies'."""

    kind = "neighbours"
    drawback = "viewers like you are keener on other films"
    weighted_by = ("neighbours",)

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._library = library = user.library
        self._neighbourhood = neighbourhood = user.neighbourhood
        self._model = model = user.model
        self._weight = weights["neighbours"] * user.history.positive_share

        neighbours, films, halves = model.by_user.gather(neighbourhood.neighbours)
        likes = group_sums(
            films, neighbourhood.weights.take(neighbours) * LIKE_WEIGHTS.take(halves), len(library)
        )
        # Someone who stopped rating in 1997 has not passed over the films of 2005.
        self._last_active = model.last_active_year[neighbourhood.neighbours]
        leaving = group_sums(self._last_active, neighbourhood.weights, int(library.years.max()) + 1)
        self._active = (leaving[::-1].cumsum()[::-1] + YEAR_SMOOTHING).astype(np.float32)
        self._like_rate = likes.astype(np.float32) / self._active.take(library.years)

        lifts = np.log((self._like_rate + RATE_SMOOTHING) / (model.like_rate + RATE_SMOOTHING))
        lifts[model.cold_items] = model.jagged_proxies @ lifts
        self.values = self._weight * lifts

    def attributions(self, rows: Array) -> list[Attribution]:
        halves, gains, _ = self._contributions(rows)
        admirers = (halves[:, :CLOSEST] >= 2 * LIKED_STARS).sum(1).tolist()
        attributions = [
            Attribution(self._label(votes), votes=votes, admirers=count)
            for votes, count in zip(self._votes(halves, gains), admirers, strict=True)
        ]
        for i in np.flatnonzero(self._model.is_cold(rows)).tolist():
            proxies, shares = self._model.proxy_items[self._model.cold_items.searchsorted(rows[i])]
            nearest = self._library[proxies[shares.argmax()]]
            attributions[i] = Attribution(f"judged by films like {nearest.title}")
        return attributions

    def leave_one_out(self, rows: Array) -> Array:
        borrowers = np.flatnonzero(self._model.is_cold(rows))
        proxies = self._model.proxy_items.gather(
            self._model.cold_items.searchsorted(rows[borrowers])
        )
        *_, gradient = self._contributions(np.concatenate([rows, proxies.col]))
        borrowed = (proxies.row == np.arange(len(borrowers))[:, None]) * proxies.data
        gradient[borrowers] = borrowed @ gradient[len(rows) :]
        return self._weight * self._neighbourhood.leave_one_out(gradient[: len(rows)])

    def _contributions(self, rows: Array) -> tuple[Array, Array, Array]:
        """By film and neighbour: half stars, the share of the like rate, and the gradient."""
        halves = self._model.half_stars(rows, self._neighbourhood.neighbours)
        years, like_rate = self._library.years[rows, None], self._like_rate[rows, None]
        shares = self._neighbourhood.weights / (self._active[years] * (like_rate + RATE_SMOOTHING))
        gains = shares * LIKE_WEIGHTS.take(halves)
        return (
            halves,
            gains,
            gains - shares * like_rate * ((self._last_active >= years) + YEAR_SMOOTHING),
        )

    def _votes(self, halves: Array, gains: Array) -> Iterator[list[Vote]]:
        neighbours = np.argsort(-gains)[:, :MOST_VOTES]
        viewers, films = self._neighbourhood.neighbours[neighbours], np.arange(len(gains))[:, None]
        values = -self._weight * np.log1p(-gains[films, neighbours].clip(max=LARGEST_GAIN))
        tables = (
            viewers,
            self._neighbourhood.similarities[viewers],
            halves[films, neighbours] / 2,
            values,
        )
        for columns in zip(*(table.tolist() for table in tables), strict=True):
            yield [vote for vote in map(Vote, *columns) if vote.value > 0]

    def _label(self, votes: list[Vote]) -> str:
        ids = self._model.user_ids
        given = [f"viewer {ids.item(vote.viewer)} ★{vote.stars:g}" for vote in votes[:2]]
        return listed(given) or "no close viewer vouches for it"
