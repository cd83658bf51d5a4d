"""Predicted stars: Bayesian linear regression of a person's surprises on the films' traits."""

from functools import cached_property

import numpy as np

from recsys_tui.library.algebra import cells, crossed, row_sums, sums
from recsys_tui.library.arrays import Array, Sparse
from recsys_tui.taste.history import History
from recsys_tui.taste.results import Forecast

NOISE = 0.5
"""The variance that no trait explains, for a film whose mean is well known."""
DOUBT = 2.0
"""More variance for a film with few ratings, whose mean is itself a guess."""
INTERVAL = 1.25
"""Standard deviations either side that hold four ratings in five."""
QUIRK_PRIOR = 2.5
LOWEST, HIGHEST = 0.5, 5.0


class StarModel:
    """`stars = mean + traits @ w`, where `w` has a standard normal prior.

    The work grows with the history only linearly: the one inverse is as wide as the traits.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self._community = community = history.library.community
        rows, stars = history.rows[history.rated], history.stars[history.rated]
        self._trust = 1 / np.sqrt(self._noise(rows))
        self._seen = community.traits[community.slots[rows]] * self._trust[:, None]
        surprises = (stars - community.means[rows]) * self._trust

        precision = self._seen.T @ self._seen + np.eye(self._seen.shape[1], dtype=np.float32)
        self._covariance = np.linalg.inv(precision)
        weights = self._covariance @ (surprises @ self._seen)
        self._errors = surprises - self._seen @ weights
        # Some people's ratings scatter far more than others'. Ten ordinary ones are assumed.
        self._scatter = float(self._errors @ surprises + 10) / (len(rows) + 10)

        self._quirks = _Quirks(community.quirks, community.slots[rows], self._errors / self._trust)

        personal = community.traits @ weights + self._quirks.stars
        self.unclipped: Array = community.means + personal.take(community.slots)
        self.stars: Array = _on_the_scale(self.unclipped, 0.3 * self._scatter**0.5)
        """For every film in the library."""

    def forecast(self, row: int) -> Forecast:
        rows = np.array([row])
        variance = (self._noise(rows) + self.doubts(rows)).item()
        margin = INTERVAL * float(np.sqrt(self._scatter * variance))
        stars = float(self.stars[row])
        return Forecast(stars, max(stars - margin, LOWEST), min(stars + margin, HIGHEST))

    def doubts(self, rows: Array) -> Array:
        """The variance in each film's stars that more ratings could remove."""
        traits = self._community.traits[self._community.slots[rows]]
        doubts: Array = np.einsum("it,it->i", traits @ self._covariance, traits)
        return doubts

    def drops(self, rows: Array) -> Array:
        """The stars that each film would lose without each entry in the history."""
        traits = self._community.traits[self._community.slots[rows]]
        drops = np.zeros((len(rows), len(self._history)), np.float32)
        by_quirks = self._quirks.drops(self._community.slots[rows])
        drops[:, self._history.rated] = traits @ self._shifts.T + by_quirks
        return drops

    @cached_property
    def _shifts(self) -> Array:
        """Exactly what `w` would lose without each rating."""
        gains = self._seen @ self._covariance
        leverage = np.einsum("it,it->i", gains, self._seen)
        shifts: Array = gains * (self._errors / (1 - leverage))[:, None]
        return shifts

    def _noise(self, rows: Array) -> Array:
        counts = self._community.histograms[rows].sum(1, dtype=np.float32)
        noise: Array = NOISE + DOUBT / (counts + 5)
        return noise


def _on_the_scale(stars: Array, softness: float) -> Array:
    """Nobody can give more than five, so a film expected to earn five averages a little less."""
    excess = np.clip((stars - HIGHEST) / softness, -30, 60)
    capped: Array = stars - softness * np.log(1 + np.exp(excess))
    return np.clip(capped, LOWEST, HIGHEST)


class _Quirks:
    """What the traits miss, by series, director and so on: the shrunk mean of the errors left."""

    def __init__(self, quirks: Sparse, slots: Array, errors: Array) -> None:
        self._quirks, self._errors = quirks, errors
        self._held = held = cells(quirks, slots)
        width = int(quirks.columns.max(initial=0)) + 1
        self._counts = np.bincount(held.columns, minlength=width) + QUIRK_PRIOR
        self._means = sums(held.columns, errors[held.owners], width) / self._counts
        self.stars = row_sums(quirks, quirks.values * self._means.astype("f4").take(quirks.columns))
        """For every slot."""

    def drops(self, slots: Array) -> Array:
        entries, columns, _ = self._held
        losses = (self._errors[entries] - self._means[columns]) / (self._counts[columns] - 1)
        shape = (len(slots), len(self._errors))
        return crossed(cells(self._quirks, slots), self._held._replace(values=losses), shape)
