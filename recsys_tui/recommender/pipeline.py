"""The steps from a user model to picks: candidates, scores, reranking and explanations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recsys_tui.catalog import Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import methods, rerank
from recsys_tui.recommender.candidates import candidates
from recsys_tui.recommender.explain.explanation import explain
from recsys_tui.recommender.explain.reasons import Reasons
from recsys_tui.recommender.filters import Filter
from recsys_tui.recommender.history import Mark
from recsys_tui.recommender.ranking import Breakdown, Ranking
from recsys_tui.recommender.results import Explanation, Pick
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.signals.gems import Gems
from recsys_tui.recommender.signals.likings import Likings
from recsys_tui.recommender.signals.predicted_rating import OwnRating
from recsys_tui.recommender.user_model import UserModel

PARTICULAR = ("like", "text")
"""The kinds of signal that ask for particular films."""


@dataclass
class Pipeline:
    """Throughout, `asked` are a request's signals, and `like` the films that it names."""

    user: UserModel
    method: str
    similarity: str
    likings: Sequence[Filter]

    def picks(
        self,
        n: int,
        mask: Array,
        variety: float = rerank.VARIETY["balanced"],
        gems: float = 0,
        like: Sequence[Film] = (),
        rewatch: bool = False,
        asked: Sequence[Signal] = (),
    ) -> list[Pick]:
        """The best unseen films, or with `rewatch` the best enjoyed ones.

        No `variety` at all means the pure ranking, with no reranking and films of every kind.
        """
        history = self.user.history
        allowed = mask & (self._enjoyed() if rewatch else history.eligible)
        allowed[[film.row for film in like]] = False
        rows = candidates(history, allowed, films_only=variety > 0)
        ranking = self.ranking(gems, asked, rewatch, pure=variety == 0)
        if variety > 0:
            is_default = self._is_default_list(asked, rewatch)
            keys = ranking.keys if is_default else ranking.list_keys
            rows = rerank.rerank(self.user, keys, rows, n, variety, is_default)
        else:
            rows = rows[top_k(ranking.keys[rows], n)]
        return self._explained(ranking.breakdowns(rows), like)

    def rank(self, rows: Array, asked: Sequence[Signal] = (), n: int | None = None) -> list[Pick]:
        """Exactly these films, seen or not, best first."""
        ranking = self.ranking(asked=asked)
        return self._explained(ranking.breakdowns(rows[top_k(ranking.keys[rows], n or len(rows))]))

    def why(
        self,
        film: Film,
        like: Sequence[Film] = (),
        gems: float = 0,
        asked: Sequence[Signal] = (),
        rewatch: bool = False,
        pure: bool = False,
    ) -> Explanation:
        ranking = self.ranking(gems, asked, rewatch, pure)
        (breakdown,) = ranking.breakdowns(np.array([film.row]))
        return explain(ranking, breakdown, *self._explained([breakdown], like))

    def ranking(
        self,
        gems: float = 0,
        asked: Sequence[Signal] = (),
        rewatch: bool = False,
        pure: bool = False,
    ) -> Ranking:
        """Every film's score."""
        history = self.user.history
        is_default = self._is_default_list(asked, rewatch) and not pure
        plain = self._default_ranking if is_default else self._pure_ranking
        extras: list[Signal] = [Gems(history, gems)] if gems else []
        extras += [Likings(history, self.likings)] if self.likings else []
        extras += asked
        extras += [OwnRating(history)] if rewatch else []
        return Ranking(self.user, [*plain.signals, *extras]) if extras else plain

    @cached_property
    def _default_ranking(self) -> Ranking:
        return Ranking(self.user, methods.default_list(self.user))

    @cached_property
    def _pure_ranking(self) -> Ranking:
        return Ranking(self.user, methods.signals(self.user, self.method, self.similarity))

    def _is_default_list(self, asked: Sequence[Signal], rewatch: bool) -> bool:
        """Filters only narrow the default list. A film that fits a description or is like another
        answers the request however likely it is to have been seen, as does any to a newcomer.
        """
        if self.method != "blend" or rewatch:
            return False
        if self.user.history.ratings_needed:
            return not asked
        return not any(each.kind in PARTICULAR for each in asked)

    def _enjoyed(self) -> Array:
        history = self.user.history
        enjoyed: Array = history.mask(Mark.SEEN) & ~history.mask(Mark.DECLINED)
        enjoyed[history.rows[(history.dislike > 0) & ~history.liked]] = False
        return enjoyed

    def _explained(self, breakdowns: Iterable[Breakdown], like: Sequence[Film] = ()) -> list[Pick]:
        reason, stars = Reasons(self.user.history, like), self.user.rating_model.stars
        return [
            Pick(b.film, b.score, stars.item(b.film.row), b.parts, reason(b)) for b in breakdowns
        ]
