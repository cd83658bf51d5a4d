"""The textbook methods as signals, with the guards that make them usable."""

import numpy as np

from recsys_tui.library.algebra import TINY, best, cells, lengths, sums
from recsys_tui.library.arrays import Array
from recsys_tui.taste import formulas
from recsys_tui.taste.circle import halves_given
from recsys_tui.taste.history import LIKED_STARS
from recsys_tui.taste.person import Person
from recsys_tui.taste.results import Table
from recsys_tui.taste.signals.base import MOST_VOTES, Account, Signal, Vote
from recsys_tui.taste.signals.content import by_feature
from recsys_tui.taste.tables import figure, worked
from recsys_tui.taste.viewers import NEIGHBOUR_LIMIT
from recsys_tui.text import counted, listed

SHRINKAGE = 0.35
"""An average also counts this share of the neighbours' similarity as a rating of 0."""


class Cosine(Signal):
    """A film's cosine with the profile. Ratings below the person's neutral point push away."""

    kind = "content"
    drawback = "it is less your kind of film than your top picks"

    def __init__(self, person: Person) -> None:
        self._library, self._history = library, history = person.library, person.history
        unrated = history.interest * (1 + history.liked) / 2
        self._weights = np.where(history.rated, history.stars - history.neutral, unrated)
        width = len(library.feature_kinds)
        self._profile = formulas.profile(library.features, history.rows, self._weights, width)
        self.values = formulas.cosines(library.features, self._profile)

    def accounts(self, rows: Array) -> list[Account]:
        entries, columns, strengths = cells(self._library.features, self._history.rows)
        strengths = strengths * self._weights[entries] / (np.abs(self._weights).sum() + TINY)
        accounts = []
        for row in rows.tolist():
            own, scaled = self._scaled(row)
            vector = sums(own, scaled, len(self._profile))
            terms = sums(entries, strengths * vector[columns], len(self._history))
            liking = self._profile[own]
            accounts.append(by_feature(self._library, own, scaled * liking, liking, terms))
        return accounts

    def table(self, row: int) -> Table:
        columns, strengths = self._library.features[row]
        names, profile = self._library.feature_names, self._profile[columns]
        both = float(lengths(strengths) * lengths(self._profile))
        return worked(
            ("Feature", "Film", "Profile", "Film × profile"),
            lambda i: (names[columns[i]], figure(strengths[i]), figure(profile[i])),
            strengths * profile,
            [("Product of the lengths", both), ("Cosine", self.values[row])],
        )

    def _scaled(self, row: int) -> tuple[Array, Array]:
        columns, strengths = self._library.features[row]
        return columns, strengths / (lengths(strengths) * lengths(self._profile) + TINY)


class Total(Signal):
    """`Σ similarity × rating` over the nearest viewers."""

    kind = "neighbours"
    drawback = "your closest viewers rated other films higher, or more often"

    def __init__(self, person: Person, similarities: Array) -> None:
        self._community = community = person.community
        nearest = best(similarities, NEIGHBOUR_LIMIT)
        self._viewers = nearest[similarities[nearest] > 0]
        self._similarities = similarities[self._viewers]
        ratings = cells(community.by_viewer, self._viewers)
        self._ratings = ratings._replace(values=ratings.values / 2)
        self.values = formulas.totals(self._ratings, self._similarities, len(person.library))
        self._divisors = np.ones_like(self.values)

    def accounts(self, rows: Array) -> list[Account]:
        accounts = []
        given = halves_given(self._community, rows, self._viewers) / 2
        for row, stars in zip(rows.tolist(), given, strict=True):
            values = self._similarities * stars / self._divisors[row]
            count = int(np.count_nonzero(stars))
            raters = best(values, min(MOST_VOTES, count))
            columns = (self._viewers, self._similarities, stars, values)
            votes = list(map(Vote, *(column[raters].tolist() for column in columns)))
            ids = listed(map(str, self._community.viewer_ids[self._viewers[raters[:3]]]))
            label = counted(count, "close viewer") + (ids and f", led by {ids}")
            accounts.append(Account(label, None, (), votes, int((stars >= LIKED_STARS).sum())))
        return accounts

    def table(self, row: int) -> Table:
        stars = halves_given(self._community, np.array([row]), self._viewers)[0] / 2
        ids = self._community.viewer_ids[self._viewers[stars > 0]]
        similarities, stars = self._similarities[stars > 0], stars[stars > 0]
        return worked(
            ("Viewer", "Similarity", "Rating", "Similarity × rating"),
            lambda i: (str(ids[i]), figure(similarities[i]), f"{stars[i]:g}"),
            similarities * stars,
            self._steps(row, similarities.sum()),
        )

    def _steps(self, row: int, similarity_sum: float) -> list[tuple[str, float]]:
        return []


class Average(Total):
    """The total over the raters' summed similarity, shrunk so that a lone five cannot win."""

    def __init__(self, person: Person, similarities: Array) -> None:
        super().__init__(person, similarities)
        self._shrinkage = SHRINKAGE * float(self._similarities.sum()) + TINY
        films = len(self.values)
        self._divisors = (
            formulas.support(self._ratings, self._similarities, films) + self._shrinkage
        )
        self.values = formulas.averages(self._ratings, self._similarities, films, self._shrinkage)

    def _steps(self, row: int, similarity_sum: float) -> list[tuple[str, float]]:
        return [
            ("Similarity sum", similarity_sum),
            ("Shrinkage", self._shrinkage),
            ("Total / (sum + shrinkage)", self.values[row]),
        ]
