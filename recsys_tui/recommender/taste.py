"""One person's taste, in memory: their opinions and settings, and what follows from them."""

import datetime
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from recsys_tui.catalog import Feature, Film
from recsys_tui.catalog.arrays import Array
from recsys_tui.errors import UserError
from recsys_tui.library import Library
from recsys_tui.model.linalg import top_k
from recsys_tui.recommender import feature_affinity, methods, rerank, user_similarity
from recsys_tui.recommender.candidates import NOT_FILMS, candidates
from recsys_tui.recommender.filters import Filter
from recsys_tui.recommender.history import History, Opinion, SideInformation, encode
from recsys_tui.recommender.pipeline import Pipeline
from recsys_tui.recommender.results import Comparison, Forecast, Neighbour, Pick
from recsys_tui.recommender.signals.item_similarity import item_similarity
from recsys_tui.recommender.user_model import UserModel
from recsys_tui.stars import checked
from recsys_tui.text import listed

SIMILAR_MEAN_WEIGHT = 0.05
"""Of two films that are about as similar, the better liked comes first."""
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
        self._side = SideInformation()
        self.likings: Sequence[Filter] = ()
        self._opinions: dict[int, Opinion] = {}
        self.method = method
        self.similarity = similarity
        self._codes = np.zeros(len(library), np.uint8)
        self._days = np.zeros(len(library), np.int32)
        self._user: UserModel | None = None
        self._pipeline: Pipeline | None = None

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
            self._user = None

    @property
    def side(self) -> SideInformation:
        return self._side

    @side.setter
    def side(self, side: SideInformation) -> None:
        if side != self._side:
            self._side, self._user = side, None

    @property
    def user(self) -> UserModel:
        if self._user is None:
            codes, days = self._codes.copy(), self._days.copy()
            self._user = UserModel(History(self.library, codes, self.today, days, self._side))
        return self._user

    @property
    def pipeline(self) -> Pipeline:
        """The same one for as long as it holds, since it keeps its scores."""
        wanted = Pipeline(self.user, self.method, self.similarity, self.likings)
        if self._pipeline is None or self._pipeline != wanted:
            self._pipeline = wanted
        return self._pipeline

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

    def picks(self, n: int = 10, among: Among = None, variety: float | None = None) -> list[Pick]:
        """The best unseen films. `among` only filters, and `variety=0` is the pure ranking."""
        variety = rerank.VARIETY["balanced"] if variety is None else variety
        return self.pipeline.picks(n, self.mask(among), variety)

    def rank(self, films: Among) -> list[Pick]:
        """Exactly these films, seen or not, best first."""
        return self.pipeline.rank(np.flatnonzero(self.mask(films)))

    def stars(self, film: Film) -> float:
        """The rating that the person is expected to give."""
        return float(self.user.rating_model.stars[self._row(film)])

    def forecast(self, film: Film) -> Forecast:
        return self.user.rating_model.forecast(self._row(film))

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

    def similar(self, film: Film, n: int = 10, among: Among = None) -> list[Film]:
        """The films most like this one, whoever asks."""
        others = self.mask(among) & (np.arange(len(self.library)) != self._row(film))
        rows = candidates(self.user.history, others, films_only=film.kind not in NOT_FILMS)
        appeal = (
            item_similarity(self.library, film.row) + SIMILAR_MEAN_WEIGHT * self.library.model.means
        )
        return [self.library[row] for row in rows[top_k(appeal[rows], n)]]

    def mask(self, among: Among) -> Array:
        if isinstance(among, np.ndarray) and among.dtype == bool:
            return among
        mask = np.full(len(self.library), among is None)
        if among is not None:
            mask[[self._row(film) for film in among]] = True
        return mask

    def _similarities(self, name: str | None) -> Array:
        name = _one_of(user_similarity.SIMILARITIES, name or self.similarity, "similarity")
        if name == "cosine" and self.method not in ("total", "average"):
            return self.user.by_loves.neighbourhood.similarities
        return user_similarity.guarded_similarities(self.user.history, name)

    def _row(self, film: Film) -> int:
        if len(film.table) != len(self.library):
            raise UserError(f"{film} is from another library. Look it up in this one first.")
        return film.row


def _one_of(names: Mapping[str, str], name: str, what: str) -> str:
    if name not in names:
        raise UserError(f"There is no {what} called {name!r}. Choose {listed(names, 'or')}.")
    return name
