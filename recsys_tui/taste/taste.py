"""One person's taste, in memory: opinions in, explained picks out."""

from collections.abc import Iterable, Mapping

import numpy as np

from recsys_tui.errors import UserError
from recsys_tui.library import Feature, Film, Library
from recsys_tui.library.algebra import best
from recsys_tui.library.arrays import Array
from recsys_tui.taste import leanings, lists, methods, viewers
from recsys_tui.taste.explain import explain
from recsys_tui.taste.history import History, Mark, Opinion, checked, encode
from recsys_tui.taste.person import Person
from recsys_tui.taste.ranking import Breakdown, Ranking
from recsys_tui.taste.reasons import Reasons
from recsys_tui.taste.results import Comparison, Explanation, Forecast, Neighbour, Pick
from recsys_tui.taste.signals.base import Signal
from recsys_tui.taste.signals.enjoyment import Fondness
from recsys_tui.taste.signals.popularity import Gems
from recsys_tui.taste.signals.resemblance import Resemblance, resemblance
from recsys_tui.text import listed

Among = Iterable[Film] | Array | None
"""Some films, a boolean mask over the library's rows, or None for every film."""


class Taste:
    """Changes are cheap: the models are worked out when something is next asked."""

    def __init__(self, library: Library, method: str = "blend", similarity: str = "cosine") -> None:
        self.library = library
        self.method = method
        self.similarity = similarity
        self._codes = np.zeros(len(library), np.uint8)
        self._person: Person | None = None
        self._rankings: dict[tuple[str, str], Ranking] = {}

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
        self._similarity = _one_of(viewers.SIMILARITIES, name, "similarity")

    def rate(self, film: Film, stars: float) -> None:
        self._codes[self._row(film)] = encode(Opinion(checked(stars)))
        self._changed()

    def forget(self, film: Film) -> None:
        self._codes[self._row(film)] = 0
        self._changed()

    def update(self, opinions: Mapping[int, Opinion]) -> None:
        """Set these opinions, by film row. An empty `Opinion` forgets the film."""
        rows, codes = list(opinions), [encode(opinion) for opinion in opinions.values()]
        if not np.array_equal(self._codes[rows], codes):
            self._codes[rows] = codes
            self._changed()

    @property
    def person(self) -> Person:
        if self._person is None:
            self._person = Person(History(self.library, self._codes.copy()))
        return self._person

    @property
    def rated(self) -> int:
        return int(self.person.history.rated.sum())

    @property
    def ratings_needed(self) -> int:
        """How many more ratings will make the picks personal."""
        return self.person.history.ratings_needed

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
    ) -> list[Pick]:
        """The best unseen films, or with `rewatch` the best enjoyed ones. `among` only filters.

        `variety=0` is the pure ranking. Any other follows the list rules too.
        """
        like, history = tuple(like), self.person.history
        variety = lists.VARIETY["balanced"] if variety is None else variety
        allowed = self.mask(among) & (history.everywhere(Mark.SEEN) == rewatch)
        allowed &= ~history.everywhere(Mark.DECLINED)
        allowed[[self._row(film) for film in like]] = False
        if rewatch:
            allowed[history.rows[(history.dislike > 0) & ~history.liked]] = False
        rows = lists.candidates(history, allowed, films_only=variety > 0)
        ranking = self.ranking(gems, like, rewatch)
        if variety > 0:
            rows = lists.arrange(history, ranking.list_keys, rows, n, variety, topical=not like)
        else:
            rows = rows[best(ranking.keys[rows], n)]
        return self._picks(ranking.breakdowns(rows), like)

    def rank(self, films: Iterable[Film]) -> list[Pick]:
        """Exactly these films, seen or not, best first."""
        ranking, rows = self.ranking(), np.flatnonzero(self.mask(films))
        return self._picks(ranking.breakdowns(rows[best(ranking.keys[rows], len(rows))]))

    def stars(self, film: Film) -> float:
        """The rating that the person is expected to give."""
        return float(self.person.star_model.stars[self._row(film)])

    def forecast(self, film: Film) -> Forecast:
        return self.person.star_model.forecast(self._row(film))

    def why(self, film: Film, like: Iterable[Film] = (), gems: float = 0.0) -> Explanation:
        like = tuple(like)
        ranking = self.ranking(gems, like)
        (breakdown,) = ranking.breakdowns(np.array([self._row(film)]))
        return explain(ranking, breakdown, *self._picks([breakdown], like))

    def neighbours(self, n: int = 10, similarity: str | None = None) -> list[Neighbour]:
        return viewers.closest(self.person.history, self._similarities(similarity), n)

    def compare(self, viewer: int, similarity: str | None = None) -> Comparison | None:
        """The person beside a MovieLens user; None if that user is not among the viewers."""
        return viewers.compare(self.person.history, self._similarities(similarity), viewer)

    def leanings(self) -> list[tuple[Feature, float]]:
        """Features with signed weights between -1 and 1, strongest first."""
        return leanings.leanings(self.person.history)

    def contrarian(self, n: int = 10) -> list[tuple[Film, float, float]]:
        """Films with the person's stars and the community's mean, the widest gap first."""
        return leanings.contrarian(self.person.history, n)

    def similar(self, film: Film, n: int = 10) -> list[Film]:
        """The films most like this one, whoever asks."""
        others = np.arange(len(self.library)) != self._row(film)
        rows = lists.candidates(
            self.person.history, others, films_only=film.kind not in lists.NOT_FILMS
        )
        appeal = resemblance(film) + 0.05 * self.library.community.means
        return [self.library[row] for row in rows[best(appeal[rows], n)]]

    def ranking(
        self, gems: float = 0, like: tuple[Film, ...] = (), rewatch: bool = False
    ) -> Ranking:
        """Every film's score under the method in use."""
        key = (self.method, self.similarity)
        if key not in self._rankings:
            self._rankings[key] = Ranking(self.person, methods.signals(self.person, *key))
        plain = self._rankings[key]
        extras: list[Signal] = [Gems(self.library, gems)] if gems else []
        extras += [Resemblance(like)] if like else []
        extras += [Fondness(self.person.history)] if rewatch else []
        return Ranking(self.person, [*plain.signals, *extras]) if extras else plain

    def mask(self, among: Among) -> Array:
        if isinstance(among, np.ndarray) and among.dtype == bool:
            return among
        mask = np.full(len(self.library), among is None)
        if among is not None:
            mask[[self._row(film) for film in among]] = True
        return mask

    def _picks(self, breakdowns: Iterable[Breakdown], like: tuple[Film, ...] = ()) -> list[Pick]:
        reason = Reasons(self.person.history, like)
        return [Pick(b.film, b.score, self.stars(b.film), b.parts, reason(b)) for b in breakdowns]

    def _similarities(self, name: str | None) -> Array:
        name = _one_of(viewers.SIMILARITIES, name or self.similarity, "similarity")
        if name == "cosine" and self.method not in ("total", "average"):
            return self.person.circle.similarities
        return viewers.guarded_similarities(self.person.history, name)

    def _row(self, film: Film) -> int:
        if film.library is not self.library and len(film.library) != len(self.library):
            raise UserError(f"{film} is from another library. Look it up in this one first.")
        return film.row

    def _changed(self) -> None:
        self._person = None
        self._rankings.clear()


def _one_of(names: Mapping[str, str], name: str, what: str) -> str:
    if name not in names:
        raise UserError(f"There is no {what} called {name!r}. Choose {listed(names, 'or')}.")
    return name
