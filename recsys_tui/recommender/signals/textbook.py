"""The textbook methods as signals, with the guards that make them usable."""

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import EPSILON, group_sums, norms, top_k
from recsys_tui.recommender import formulas
from recsys_tui.recommender.results import WorkedSum
from recsys_tui.recommender.signals.base import MOST_VOTES, Attribution, Signal, Vote
from recsys_tui.recommender.signals.content import by_feature
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.recommender.user_similarity import NEIGHBOUR_LIMIT
from recsys_tui.recommender.worked_sum import figure, worked_sum
from recsys_tui.stars import LIKED_STARS
from recsys_tui.text import counted, listed

SHRINKAGE = 0.35
"""An average also counts this share of the neighbours' similarity as a rating of 0."""


class Cosine(Signal):
    """A film's cosine with the profile. Ratings below the person's neutral point push away."""

    kind = "content"
    drawback = "it is less your kind of film than your top picks"

    def __init__(self, user: UserModel) -> None:
        self._library, self._history = library, history = user.library, user.history
        unrated = history.interest * (1 + history.liked) / 2
        self._weights = np.where(history.rated, history.stars - history.neutral, unrated)
        width = len(library.feature_kinds)
        self._profile = formulas.profile(library.features, history.rows, self._weights, width)
        self.values = formulas.cosines(library.features, self._profile)

    def attributions(self, rows: Array) -> list[Attribution]:
        attributions = []
        for row in rows.tolist():
            own, scaled = self._scaled(row)
            liking = self._profile[own]
            attributions.append(by_feature(self._library, own, scaled * liking, liking))
        return attributions

    def leave_one_out(self, rows: Array) -> Array:
        entries, columns, strengths = self._library.features.gather(self._history.rows)
        strengths = strengths * self._weights[entries] / (np.abs(self._weights).sum() + EPSILON)
        vectors = (group_sums(*self._scaled(row), len(self._profile)) for row in rows.tolist())
        size = len(self._history)
        return np.array([group_sums(entries, strengths * each[columns], size) for each in vectors])

    def table(self, row: int) -> WorkedSum:
        columns, strengths = self._library.features[row]
        names, profile = self._library.feature_names, self._profile[columns]
        both = float(norms(strengths) * norms(self._profile))
        return worked_sum(
            ("Feature", "Film", "Profile", "Film × profile"),
            lambda i: (names[columns[i]], figure(strengths[i]), figure(profile[i])),
            strengths * profile,
            [("Product of the lengths", both), ("Cosine", self.values[row])],
        )

    def _scaled(self, row: int) -> tuple[Array, Array]:
        columns, strengths = self._library.features[row]
        return columns, strengths / (norms(strengths) * norms(self._profile) + EPSILON)


class Total(Signal):
    """`Σ similarity × rating` over the nearest viewers."""

    kind = "neighbours"
    drawback = "your closest viewers rated other films higher, or more often"

    def __init__(self, user: UserModel, similarities: Array) -> None:
        self._model = model = user.model
        nearest = top_k(similarities, NEIGHBOUR_LIMIT)
        self._viewers = nearest[similarities[nearest] > 0]
        self._similarities = similarities[self._viewers]
        ratings = model.by_user.gather(self._viewers)
        self._ratings = ratings._replace(data=ratings.data / 2)
        self.values = formulas.totals(self._ratings, self._similarities, len(user.library))
        self._divisors = np.ones_like(self.values)

    def attributions(self, rows: Array) -> list[Attribution]:
        attributions = []
        given = self._model.half_stars(rows, self._viewers) / 2
        for row, stars in zip(rows.tolist(), given, strict=True):
            values = self._similarities * stars / self._divisors[row]
            count = int(np.count_nonzero(stars))
            raters = top_k(values, min(MOST_VOTES, count))
            columns = (self._viewers, self._similarities, stars, values)
            votes = list(map(Vote, *(column[raters].tolist() for column in columns)))
            ids = listed(map(str, self._model.user_ids[self._viewers[raters[:3]]]))
            label = counted(count, "close viewer") + (ids and f", led by {ids}")
            attributions.append(Attribution(label, (), votes, int((stars >= LIKED_STARS).sum())))
        return attributions

    def table(self, row: int) -> WorkedSum:
        stars = self._model.half_stars(np.array([row]), self._viewers)[0] / 2
        ids = self._model.user_ids[self._viewers[stars > 0]]
        similarities, stars = self._similarities[stars > 0], stars[stars > 0]
        return worked_sum(
            ("Viewer", "Similarity", "Rating", "Similarity × rating"),
            lambda i: (str(ids[i]), figure(similarities[i]), f"{stars[i]:g}"),
            similarities * stars,
            self._steps(row, similarities.sum()),
        )

    def _steps(self, row: int, similarity_sum: float) -> list[tuple[str, float]]:
        return []


class Average(Total):
    """The total over the raters' summed similarity, shrunk so that a lone five cannot win."""

    def __init__(self, user: UserModel, similarities: Array) -> None:
        super().__init__(user, similarities)
        self._shrinkage = SHRINKAGE * float(self._similarities.sum()) + EPSILON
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
