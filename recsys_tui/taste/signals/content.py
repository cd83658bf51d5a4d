"""The features that turn up in the person's films more, or less, than in most people's."""

from functools import cached_property

import numpy as np

from recsys_tui.library import FeatureKind, Library
from recsys_tui.library.algebra import TINY, Cells, cells, crossed, row_sums, sums
from recsys_tui.library.arrays import Array, Sparse
from recsys_tui.taste.person import Person
from recsys_tui.taste.signals.base import Account, Blended, Weights

PRIOR_FILMS = 14
"""The profile starts as this many average films."""
RAREST = 0.002
AVERSION = 0.5


class Content(Blended):
    """A film's features times the profile, which holds each feature's log lift."""

    kind = "content"
    drawback = "it is less your kind of film than your top picks"
    weighted_by = (*(kind.name.lower() for kind in FeatureKind), "undescribed")
    in_lists = 0.3

    def __init__(self, person: Person, weights: Weights) -> None:
        self._history = history = person.history
        self._library = library = person.library
        kinds, rates = library.feature_kinds, person.community.feature_rates
        self._emphasis = np.array([weights[kind.name.lower()] for kind in FeatureKind], np.float32)
        self._prior = PRIOR_FILMS * (rates + RAREST)

        self._entries, self._columns, strengths = cells(library.features, history.rows)
        # A film that is only on the watchlist would recommend itself.
        self._wanted = strengths * (history.interest.clip(0) * history.seen)[self._entries]
        self._unwanted = strengths * history.dislike[self._entries]
        self._for = sums(self._columns, self._wanted, len(kinds)).astype(np.float32)
        self._against = sums(self._columns, self._unwanted, len(kinds)).astype(np.float32)

        # Each kind averages 0, so that merely having features earns a film nothing.
        self._lifts = lifts = _lift(self._for, self._against, self._prior)
        groups = len(FeatureKind)
        usual = sums(kinds, rates * lifts, groups) / (sums(kinds, rates, groups) + TINY)
        self._profile = (lifts - usual.astype(np.float32)[kinds]) * self._emphasis[kinds]
        features = library.features
        self._shares = Sparse(features.starts, features.columns, person.community.feature_shares)
        self.values = row_sums(features, self._shares.values * self._profile.take(features.columns))
        # A film with no notes cannot show its matches, and is allowed the usual worth of them.
        self.values += np.float32(weights["undescribed"]) * person.community.undescribed

    def accounts(self, rows: Array) -> list[Account]:
        drops = crossed(cells(self._shares, rows), self._losses, (len(rows), len(self._history)))
        accounts = []
        for row, drop in zip(rows.tolist(), drops, strict=True):
            columns, shares = self._shares[row]
            values = shares * self._profile[columns]
            accounts.append(by_feature(self._library, columns, values, self._for[columns], drop))
        return accounts

    @cached_property
    def _losses(self) -> Cells:
        """What each feature's place in the profile would lose without each entry."""
        columns = self._columns
        wanted, unwanted, prior = self._for[columns], self._against[columns], self._prior[columns]
        without = _lift(wanted - self._wanted, unwanted - self._unwanted, prior)
        emphasis = self._emphasis[self._library.feature_kinds[columns]]
        return Cells(self._entries, columns, emphasis * (self._lifts[columns] - without))


def _lift(wanted: Array, unwanted: Array, prior: Array) -> Array:
    lift: Array = np.log(1 + wanted / prior) - AVERSION * np.log(1 + unwanted / (wanted + prior))
    return lift


def by_feature(
    library: Library, columns: Array, values: Array, liking: Array, drops: Array
) -> Account:
    """An account that names the features which pull the way that their total does."""
    ranked = sorted(zip(values.tolist(), columns.tolist(), liking.tolist(), strict=True))[::-1]
    features = [(column, value) for value, column, _ in ranked]
    matches = [(column, value) for value, column, liked in ranked if value > 0 and liked > 0]
    if sum(value for _, value in features) < 0:
        named = [column for column, value in features[:-3:-1] if value < 0]
        label = "not your usual: " + ", ".join(library.feature_names[column] for column in named)
    else:
        label = ", ".join(library.feature_names[column] for column, _ in matches[:3])
    return Account(label or "nothing that you avoid", drops, features, matches=matches)
