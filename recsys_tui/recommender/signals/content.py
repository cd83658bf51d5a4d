"""The features that turn up in the person's films more, or less, than in most people's."""

from functools import cached_property, lru_cache

import numpy as np

from recsys_tui.catalog import FeatureKind
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.catalog.features import TASTE_KINDS
from recsys_tui.library import Library
from recsys_tui.model.linalg import EPSILON, gram, group_sums
from recsys_tui.recommender.signals.base import Attribution, WeightedSignal, Weights
from recsys_tui.recommender.user_model import UserModel

PRIOR_FILMS = 14
"""The profile starts as this many average films."""
RAREST = 0.002
AVERSION = 0.5


class Content(WeightedSignal):
    """A film's features times the profile, which holds each feature's log lift."""

    kind = "content"
    drawback = "it is less your kind of film than your top picks"
    weighted_by = (*(kind.name.lower() for kind in TASTE_KINDS), "undescribed")
    list_boost = 0.3

    def __init__(self, user: UserModel, weights: Weights) -> None:
        self._history = history = user.history
        self._library = library = user.library
        kinds, rates = library.feature_kinds, user.model.feature_rates
        self._emphasis = np.array([weights.get(k.name.lower(), 0) for k in FeatureKind], np.float32)
        self._rates = rates

        self._entries, self._columns, strengths = history.cells
        # A film that is only on the watchlist would recommend itself.
        self._wanted = strengths * (history.interest.clip(0) * history.seen)[self._entries]
        self._unwanted = strengths * history.dislike[self._entries]
        self._for = group_sums(self._columns, self._wanted, len(kinds)).astype(np.float32)
        self._against = group_sums(self._columns, self._unwanted, len(kinds)).astype(np.float32)

        met = np.flatnonzero(self._for + self._against > 0)  # any other feature's lift is 0
        self._lifts = np.zeros(len(kinds), np.float32)
        self._lifts[met] = lifts = _lift(self._for[met], self._against[met], rates[met])
        # Each kind averages 0, so that merely having features earns a film nothing.
        usual = group_sums(kinds[met], rates[met] * lifts, len(FeatureKind)) / _totals(library)
        self._profile = self._lifts - usual.astype(np.float32).take(kinds)
        self._profile *= self._emphasis.take(kinds)
        self._shares = user.model.feature_shares
        self.values = user.model.jagged_shares @ self._profile
        # A film with no notes cannot show its matches, and is allowed the usual worth of them.
        self.values += np.float32(weights["undescribed"]) * user.model.lacks_moods

    def attributions(self, rows: Array) -> list[Attribution]:
        attributions = []
        for row in rows.tolist():
            columns, shares = self._shares[row]
            values = shares * self._profile[columns]
            attributions.append(by_feature(self._library, columns, values, self._for[columns]))
        return attributions

    def leave_one_out(self, rows: Array) -> Array:
        return gram(self._shares.gather(rows), self._losses, (len(rows), len(self._history)))

    @cached_property
    def _losses(self) -> COO:
        """What each feature's place in the profile would lose without each entry."""
        columns = self._columns
        wanted, unwanted, rates = self._for[columns], self._against[columns], self._rates[columns]
        without = _lift(wanted - self._wanted, unwanted - self._unwanted, rates)
        emphasis = self._emphasis[self._library.feature_kinds[columns]]
        return COO(self._entries, columns, emphasis * (self._lifts[columns] - without))


@lru_cache(maxsize=2)
def _totals(library: Library) -> Array:
    """The sum of the features' rates, by kind."""
    totals = group_sums(library.feature_kinds, library.model.feature_rates, len(FeatureKind))
    return totals + EPSILON


def _lift(wanted: Array, unwanted: Array, rates: Array) -> Array:
    prior = PRIOR_FILMS * (rates + RAREST)
    lift: Array = np.log(1 + wanted / prior) - AVERSION * np.log(1 + unwanted / (wanted + prior))
    return lift


def by_feature(library: Library, columns: Array, values: Array, liking: Array) -> Attribution:
    """An attribution that names the features which pull the way that their total does."""
    ranked = sorted(zip(values.tolist(), columns.tolist(), liking.tolist(), strict=True))[::-1]
    features = [(column, value) for value, column, _ in ranked]
    matches = [(column, value) for value, column, liked in ranked if value > 0 and liked > 0]
    if sum(value for _, value in features) < 0:
        named = [column for column, value in features[:-3:-1] if value < 0]
        label = "not your usual: " + ", ".join(library.feature_names[column] for column in named)
    else:
        label = ", ".join(library.feature_names[column] for column, _ in matches[:3])
    return Attribution(label or "nothing that you avoid", features, matches=matches)
