"""What two films visibly have in common. A reason names a film only if a reader could see why."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog import FeatureKind, Film
from recsys_tui.catalog.arrays import COO, Array
from recsys_tui.library import Library
from recsys_tui.model.linalg import EPSILON, gram, group_sums
from recsys_tui.recommender.history import History

_KINDS: dict[int, tuple[str, float, float]] = {
    FeatureKind.GENRE: ("{}", 1.2, 0.5),
    FeatureKind.MOOD: ("{}", 1, 1),
    FeatureKind.DIRECTOR: ("by {}", 1.1, 3),
    FeatureKind.ACTOR: ("with {}", 0.3, 0.7),
    FeatureKind.LANGUAGE: ("in {}", 0.5, 0.4),
    FeatureKind.KEYWORD: ("{}", 0.15, 0.3),
}
"""How to name each kind of feature, its weight in kinship, and how much it tells a reader."""
COMMONPLACE, RAREST = 0.3, 0.01
"""A feature of more films than the first, such as English, is no reason for any of them."""
LEAST_KINSHIP, LEAST_STRENGTH = 0.345, 0.5
EMBEDDING_SHARE, SAME_SERIES, OTHER_AUDIENCE, INFLUENCE_POWER = 0.25, 0.5, 0.15, 0.25
"""These were set by reading reasons."""
MOST_PHRASES = 3
REMEMBERED = 512
"""Films, or pairs of them. Most of a list is still there after the next rating."""
SUBJECTS = frozenset(
    {"racism", "cars", "music", "robots", "family-ties", "period", "grief", "class", "faith"}
    | {"addiction", "mental-illness", "marriage", "politics", "workplace", "animals", "nature"}
)
"""Moods that only say what a film is about. They are no taste, and unlike films share them."""
_IMPLIES = {
    **{"noir": "film-noir", "rom-com": "romance", "doomed-love": "romance", "anime": "animation"},
    **{"body-horror": "horror", "folk-horror": "horror", "slasher": "horror", "combat": "war"},
    **{"world-war-2": "war", "gangsters": "crime", "fairy-tale": "fantasy", "music": "musical"},
    "world-war-1": "war",
}


class Phrase(NamedTuple):
    kind: int
    text: str


class Kinship:
    """Mostly the TF-IDF cosine of two films' features, and partly that of their embeddings."""

    def __init__(self, history: History) -> None:
        self._history, self._library = history, history.library
        self._liked = np.flatnonzero(history.liked)

    def sources(self, rows: Array, leave_one_out: Array) -> list[Film | None]:
        """For each film, a liked one that is akin to it and that its score owes something to."""
        if not len(self._liked):
            return [None] * len(rows)
        library, liked = self._library, self._history.rows[self._liked]
        vectors, index = library.model.item_directions, library.model.factor_index
        by_features = gram(_vectors(library, rows), self._cells, (len(rows), len(liked)))
        by_embedding = vectors[index[rows]] @ self._directions.T
        series = library.series[rows, None]
        kinship = by_features + EMBEDDING_SHARE * (by_embedding - by_features)
        kinship += SAME_SERIES * ((series >= 0) & (series == library.series[liked]))
        kinship -= OTHER_AUDIENCE * (library.kids[rows, None] != library.kids[liked])
        influence = leave_one_out[:, self._liked].clip(0) ** INFLUENCE_POWER
        merit = kinship * influence * (kinship >= LEAST_KINSHIP)
        best = zip(liked[merit.argmax(1)].tolist(), merit.max(1).tolist(), strict=True)
        return [library[row] if value > 0 else None for row, value in best]

    @cached_property
    def _directions(self) -> Array:
        model = self._library.model
        return model.item_directions.take(self._history.factor_index[self._liked], axis=0)

    @cached_property
    def _cells(self) -> COO:
        return _vectors(self._library, self._history.rows[self._liked])


@lru_cache(maxsize=REMEMBERED)
def shared(library: Library, film: Film, other: Film) -> list[Phrase]:
    """What is strong in both films, the most telling first."""
    ours, theirs = _strong(library, film), _strong(library, other)
    common = {c: min(ours[c], theirs[c]) for c in ours.keys() & theirs.keys()}
    return _phrases(library, _of_taste(library, common))


@lru_cache(maxsize=REMEMBERED)
def traits(library: Library, film: Film) -> list[Phrase]:
    """A film's strong moods and genres, the most telling first."""
    strong, kinds = _strong(library, film), library.feature_kinds
    return _phrases(library, {c: strong[c] for c in strong if kinds.item(c) <= FeatureKind.MOOD})


def matching(library: Library, film: Film, matches: list[tuple[int, float]]) -> list[Phrase]:
    """Those of the features that count for a film which are strong in it."""
    strong = _strong(library, film)
    return _phrases(library, _of_taste(library, {c: strong[c] for c, _ in matches if c in strong}))


def _of_taste(library: Library, strengths: dict[int, float]) -> dict[int, float]:
    return {
        column: strength
        for column, strength in strengths.items()
        if library.feature_names[column] not in SUBJECTS
        and library.feature_kinds.item(column) != FeatureKind.LANGUAGE
    }


def _phrases(library: Library, strengths: dict[int, float]) -> list[Phrase]:
    telling = _telling(library)
    worths = {column: value * telling.item(column) for column, value in strengths.items()}
    chosen: list[Phrase] = []
    for column in sorted(filter(worths.get, worths), key=lambda each: (-worths[each], each)):
        kind = library.feature_kinds.item(column)
        text = _KINDS[kind][0].format(library.feature_names[column])
        # After "noir" or "rom-com", the genres "film-noir" and "romance" say nothing more.
        implied = kind == FeatureKind.GENRE and any(_IMPLIES.get(c.text) == text for c in chosen)
        if not implied and len(chosen) < MOST_PHRASES:
            chosen.append(Phrase(kind, text))
    return chosen


def _strong(library: Library, film: Film) -> dict[int, float]:
    cells = zip(*(each.tolist() for each in library.features[film.row]), strict=True)
    return {column: strength for column, strength in cells if strength >= LEAST_STRENGTH}


@lru_cache(maxsize=2)
def _by_kind(library: Library, place: int) -> Array:
    """One of the numbers in `_KINDS` for each feature, times its rarity."""
    table = np.array([_KINDS.get(kind, ("", 0, 0))[place] for kind in FeatureKind], np.float32)
    weights: Array = -np.log(library.model.feature_rates.clip(RAREST, 1))
    weights *= table[library.feature_kinds]
    return weights


@lru_cache(maxsize=2)
def _telling(library: Library) -> Array:
    telling: Array = _by_kind(library, 2) * (library.model.feature_rates < COMMONPLACE)
    return telling


def _vectors(library: Library, rows: Array) -> COO:
    films, columns, strengths = library.features.gather(rows)
    values = strengths * _by_kind(library, 1).take(columns)
    lengths = np.sqrt(group_sums(films, values**2, len(rows))) + EPSILON
    return COO(films, columns, values / lengths.take(films))
