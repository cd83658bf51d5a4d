"""One person's taste, in memory: opinions in, explained picks out."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from recsys_tui.catalog import Feature, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.errors import UserError
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import feature_affinity, methods, rerank, user_similarity
from recsys_tui.recommender.explain.explanation import explain
from recsys_tui.recommender.explain.reasons import Reasons
from recsys_tui.recommender.filters import Filter
from recsys_tui.recommender.history import History, Mark, Opinion, encode
from recsys_tui.recommender.ranking import Breakdown, Ranking
from recsys_tui.recommender.results import Comparison, Explanation, Forecast, Neighbour, Pick
from recsys_tui.recommender.signals.base import Signal
from recsys_tui.recommender.signals.gems import Gems
from recsys_tui.recommender.signals.item_similarity import item_similarity
from recsys_tui.recommender.signals.likings import Likings
from recsys_tui.recommender.signals.predicted_rating import OwnRating
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.stars import checked
from recsys_tui.text import listed

SIMILAR_MEAN_WEIGHT = 0.05
"""Of two films that are about as similar, the better liked comes first."""
PARTICULAR = ("like", "text")
"""The kinds of signal that ask for particular films."""
Among = Iterable[Film] | Array | None
"""Some films, a boolean mask over the library's rows, or None for every film."""


class Taste:
    """Changes are cheap: the models are worked out when something is next asked."""

    def __init__(
        self,
        library: Library,
        method: str = "blend",
        similarity: str = "cosine",
        *,
        today: datetime.date | None = None,
    ) -> None:
        self.library = library
        self.today = today or datetime.date.today()
        self._withheld: Collection[int] = ()
        self.not_seen: Collection[int] = frozenset()
        self._lists: Mapping[str, Collection[int]] = {}
        self.likings: Sequence[Filter] = ()
        self._opinions: dict[int, Opinion] = {}
        self.method = method
        self.similarity = similarity
        self._codes = np.zeros(len(library), np.uint8)
        self._days = np.zeros(len(library), np.int32)
        self._user: UserModel | None = None
        self._rankings: dict[tuple[str, str] | None, Ranking] = {}

    @property
    def method(self) -> str:
        return self._method

    @method.setter
    def method(self, name: str) -> None:
        self._method = _one_of(methods.METHODS, name, "method")

    @property
    def similarity(self) -> str:
        """Chooses the neighbours that are listed, and those behind `total` and `average`."""
        return self._similarity

    @similarity.setter
    def similarity(self, name: str) -> None:
        self._similarity = _one_of(user_similarity.SIMILARITIES, name, "similarity")

    def rate(self, film: Film, stars: float, date: datetime.date | None = None) -> None:
        self.update({self._row(film): Opinion(checked(stars), date=date)})

    def see(self, film: Film, date: datetime.date | None = None) -> None:
        """Mark a film as seen. Any rating of it stays."""
        known = self._opinions.get(self._row(film), Opinion())
        self.update({film.row: known._replace(seen=True, date=date or known.date)})

    def forget(self, film: Film) -> None:
        self.update({self._row(film): Opinion()})

    def update(self, opinions: Mapping[int, Opinion]) -> None:
        """Set these opinions, by film row. An empty `Opinion` forgets the film."""
        rows, codes = list(opinions), [encode(opinion) for opinion in opinions.values()]
        days = [opinion.date.toordinal() if opinion.date else 0 for opinion in opinions.values()]
        self._opinions.update(opinions)
        if self._codes[rows].tolist() != codes or self._days[rows].tolist() != days:
            self._codes[rows], self._days[rows] = codes, days
            self._changed()

    def withhold(self, rows: Collection[int]) -> None:
        """Keep just these films out of the picks, without taking them as evidence."""
        if rows != self._withheld:
            self._withheld = rows
            self._changed()

    def keep_lists(self, lists: Mapping[str, Collection[int]]) -> None:
        if lists != self._lists:
            self._lists = lists
            self._changed()

    def has_not_seen(self, rows: Collection[int]) -> None:
        """Take just these films as ones that the person has said they have not seen."""
        self.not_seen = frozenset(rows)
        self._changed()

    @property
    def user(self) -> UserModel:
        if self._user is None:
            codes, days = self._codes.copy(), self._days.copy()
            self._user = UserModel(
                History(
                    self.library,
                    codes,
                    self.today,
                    days,
                    self._withheld,
                    self.not_seen,
                    self._lists,
                )
            )
        return self._user

    @property
    def rated(self) -> int:
        return int(self.user.history.rated.sum())

    @property
    def ratings_needed(self) -> int:
        """How many more ratings will make the picks personal."""
        return self.user.history.ratings_needed

    @property
    def personal(self) -> bool:
        return not self.ratings_needed

    def picks(
        self,
        n: int = 10,
        among: Among = None,
        variety: float | None = None,
        gems: float = 0.0,
        like: Iterable[Film] = (),
        rewatch: bool = False,
        asked: Sequence[Signal] = (),
    ) -> list[Pick]:
        """The best unseen films, or with `rewatch` the best enjoyed ones. `among` only filters.

        `variety=0` is the pure ranking. Any other is the default list, under the list rules.
        `asked` are a request's signals, and `like` the films that it names, for reasons to cite.
        """
        like, history = tuple(like), self.user.history
        variety = rerank.VARIETY["balanced"] if variety is None else variety
        seen = history.mask(Mark.SEEN) & ~history.mask(Mark.DECLINED)
        allowed = self.mask(among) & (seen if rewatch else history.eligible)
        allowed[[self._row(film) for film in like]] = False
        if rewatch:
            allowed[history.rows[(history.dislike > 0) & ~history.liked]] = False
        rows = rerank.candidates(history, allowed, films_only=variety > 0)
        ranking = self.ranking(gems, asked, rewatch, pure=variety == 0)
        if variety > 0:
            open_ended = self._is_open_ended(asked, rewatch)
            keys = ranking.keys if open_ended else ranking.list_keys
            rows = rerank.rerank(self.user, keys, rows, n, variety, open_ended)
        else:
            rows = rows[top_k(ranking.keys[rows], n)]
        return self._picks(ranking.breakdowns(rows), like)

    def rank(self, films: Among, asked: Sequence[Signal] = (), n: int | None = None) -> list[Pick]:
        """Exactly these films, seen or not, best first."""
        ranking, rows = self.ranking(asked=asked), np.flatnonzero(self.mask(films))
        return self._picks(ranking.breakdowns(rows[top_k(ranking.keys[rows], n or len(rows))]))

    def stars(self, film: Film) -> float:
        """The rating that the person is expected to give."""
        return float(self.user.rating_model.stars[self._row(film)])

    def forecast(self, film: Film) -> Forecast:
        return self.user.rating_model.forecast(self._row(film))

    def why(
        self,
        film: Film,
        like: Iterable[Film] = (),
        gems: float = 0.0,
        asked: Sequence[Signal] = (),
        pure: bool = False,
    ) -> Explanation:
        like = tuple(like)
        ranking = self.ranking(gems, asked, pure=pure)
        (breakdown,) = ranking.breakdowns(np.array([self._row(film)]))
        return explain(ranking, breakdown, *self._picks([breakdown], like))

    def neighbours(self, n: int = 10, similarity: str | None = None) -> list[Neighbour]:
        return user_similarity.closest(self.user.history, self._similarities(similarity), n)

    def compare(self, viewer: int, similarity: str | None = None) -> Comparison | None:
        """The person beside a MovieLens user; None if that user is not among the viewers."""
        return user_similarity.compare(self.user.history, self._similarities(similarity), viewer)

    def affinities(self) -> list[tuple[Feature, float]]:
        """Features with signed weights between -1 and 1, strongest first."""
        return feature_affinity.affinities(self.user.history)

    def contrarian(self, n: int = 10) -> list[tuple[Film, float, float]]:
        """Films with the person's stars and the community's mean, the widest gap first."""
        return feature_affinity.contrarian(self.user.history, n)

    def similar(self, film: Film, n: int = 10) -> list[Film]:
        """The films most like this one, whoever asks."""
        others = np.arange(len(self.library)) != self._row(film)
        rows = rerank.candidates(
            self.user.history, others, films_only=film.kind not in rerank.NOT_FILMS
        )
        appeal = (
            item_similarity(self.library, film.row) + SIMILAR_MEAN_WEIGHT * self.library.model.means
        )
        return [self.library[row] for row in rows[top_k(appeal[rows], n)]]

    def ranking(
        self,
        gems: float = 0,
        asked: Sequence[Signal] = (),
        rewatch: bool = False,
        pure: bool = False,
    ) -> Ranking:
        """Every film's score under the method in use."""
        tonight = self._is_open_ended(asked, rewatch) and not pure
        key = None if tonight else (self.method, self.similarity)
        if key not in self._rankings:
            signals = methods.signals(self.user, *key) if key else methods.tonight(self.user)
            self._rankings[key] = Ranking(self.user, signals)
        plain = self._rankings[key]
        extras: list[Signal] = [Gems(self.user.history, gems)] if gems else []
        extras += [Likings(self.user.history, self.likings)] if self.likings else []
        extras += asked
        extras += [OwnRating(self.user.history)] if rewatch else []
        return Ranking(self.user, [*plain.signals, *extras]) if extras else plain

    def mask(self, among: Among) -> Array:
        if isinstance(among, np.ndarray) and among.dtype == bool:
            return among
        mask = np.full(len(self.library), among is None)
        if among is not None:
            mask[[self._row(film) for film in among]] = True
        return mask

    def _is_open_ended(self, asked: Sequence[Signal], rewatch: bool) -> bool:
        """Filters only narrow the default list. A film that fits a description or is like another
        answers the request however likely it is to have been seen, as does any to a stranger.
        """
        particular = any(each.kind in PARTICULAR or not self.personal for each in asked)
        return self.method == "blend" and not particular and not rewatch

    def _picks(self, breakdowns: Iterable[Breakdown], like: tuple[Film, ...] = ()) -> list[Pick]:
        reason = Reasons(self.user.history, like)
        return [Pick(b.film, b.score, self.stars(b.film), b.parts, reason(b)) for b in breakdowns]

    def _similarities(self, name: str | None) -> Array:
        name = _one_of(user_similarity.SIMILARITIES, name or self.similarity, "similarity")
        if name == "cosine" and self.method not in ("total", "average"):
            return self.user.by_loves.neighbourhood.similarities
        return user_similarity.guarded_similarities(self.user.history, name)

    def _row(self, film: Film) -> int:
        if len(film.table) != len(self.library):
            raise UserError(f"{film} is from another library. Look it up in this one first.")
        return film.row

    def _changed(self) -> None:
        self._user = None
        self._rankings.clear()


def _one_of(names: Mapping[str, str], name: str, what: str) -> str:
    if name not in names:
        raise UserError(f"There is no {what} called {name!r}. Choose {listed(names, 'or')}.")
    return name
