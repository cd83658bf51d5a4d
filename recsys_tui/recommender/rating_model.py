"""Predicted stars: Bayesian linear regression of a person's residuals on the item embedding."""

from functools import cached_property

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model import Model
from recsys_tui.model.linalg import gram, group_sums
from recsys_tui.recommender.history import History
from recsys_tui.recommender.results import Forecast
from recsys_tui.recommender.standing import standing
from recsys_tui.stars import HIGHEST, LOWEST

NOISE = 0.5
"""The variance that the embedding does not explain, for a film whose mean is well known."""
MEAN_NOISE = 2.0
"""More variance for a film with few ratings, whose mean is itself a guess."""
INTERVAL = 1.25
"""Standard deviations either side that hold four ratings in five."""
BIAS_PRIOR = 2.5
SCATTER_PRIOR, COUNT_PRIOR = 10, 5
CAP_SOFTNESS = 0.3


class RatingModel:
    """`stars = mean + embedding @ w`, where `w` has a standard normal prior.

    The work grows with the history only linearly: the one inverse is as wide as the embedding.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self._model = model = history.library.model
        self.means = standing(history.library).means
        rows, stars = history.rows[history.rated], history.stars[history.rated]
        self._weights = 1 / np.sqrt(self._noise(rows))
        self._design = model.embedding(rows) * self._weights[:, None]
        residuals = (stars - self.means[rows]) * self._weights

        precision = self._design.T @ self._design + np.eye(self._design.shape[1], dtype=np.float32)
        self._covariance = np.linalg.inv(precision)
        weights = self._covariance @ (residuals @ self._design)
        self._errors = residuals - self._design @ weights
        # Some people's ratings scatter far more than others'. The prior is ordinary ones.
        self._noise_scale = float(self._errors @ residuals + SCATTER_PRIOR) / (
            len(rows) + SCATTER_PRIOR
        )

        self._biases = _FeatureBiases(model, model.factor_index[rows], self._errors / self._weights)

        personal = model.item_embedding @ weights + self._biases.stars
        self.unclipped: Array = self.means + personal.take(model.factor_index)
        self.stars: Array = _on_the_scale(self.unclipped, CAP_SOFTNESS * self._noise_scale**0.5)
        """For every film in the library."""

    def forecast(self, row: int) -> Forecast:
        rows = np.array([row])
        variance = (self._noise(rows) + self.variance(rows)).item()
        margin = INTERVAL * float(np.sqrt(self._noise_scale * variance))
        stars = float(self.stars[row])
        return Forecast(stars, max(stars - margin, LOWEST), min(stars + margin, HIGHEST))

    def variance(self, rows: Array) -> Array:
        """The variance in each film's stars that more ratings could remove."""
        embedding = self._model.embedding(rows)
        variance: Array = np.einsum("it,it->i", embedding @ self._covariance, embedding)
        return variance

    def leave_one_out(self, rows: Array) -> Array:
        """The stars that each film would lose without each entry in the history."""
        embedding = self._model.embedding(rows)
        leave_one_out = np.zeros((len(rows), len(self._history)), np.float32)
        by_biases = self._biases.leave_one_out(self._model.factor_index[rows])
        leave_one_out[:, self._history.rated] = embedding @ self._weight_changes.T + by_biases
        return leave_one_out

    @cached_property
    def _weight_changes(self) -> Array:
        """Exactly what `w` would lose without each rating."""
        gains = self._design @ self._covariance
        leverage = np.einsum("it,it->i", gains, self._design)
        changes: Array = gains * (self._errors / (1 - leverage))[:, None]
        return changes

    def _noise(self, rows: Array) -> Array:
        counts = self._model.histograms[rows].sum(1, dtype=np.float32)
        noise: Array = NOISE + MEAN_NOISE / (counts + COUNT_PRIOR)
        return noise


def _on_the_scale(stars: Array, softness: float) -> Array:
    """Nobody can give more than five, so a film expected to earn five averages a little less."""
    excess = np.clip((stars - HIGHEST) / softness, -30, 60)  # or exp overflows
    capped: Array = stars - softness * np.log(1 + np.exp(excess))
    return np.clip(capped, LOWEST, HIGHEST)


class _FeatureBiases:
    """What the embedding misses, by series, director and so on: the errors' shrunk mean."""

    def __init__(self, model: Model, rows: Array, errors: Array) -> None:
        features = model.bias_features
        width = int(features.indices.max(initial=0)) + 1
        self._features, self._errors = features, errors
        self._held = held = features.gather(rows)
        self._counts = np.bincount(held.col, minlength=width) + BIAS_PRIOR
        self._means = group_sums(held.col, errors[held.row], width) / self._counts
        self.stars = model.jagged_biases @ self._means
        """For every row of the model's factors."""

    def leave_one_out(self, rows: Array) -> Array:
        entries, columns, _ = self._held
        losses = (self._errors[entries] - self._means[columns]) / (self._counts[columns] - 1)
        shape = (len(rows), len(self._errors))
        return gram(self._features.gather(rows), self._held._replace(data=losses), shape)
