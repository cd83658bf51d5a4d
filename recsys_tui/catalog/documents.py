"""What is searched about each film: its title, premise and plot, and the names of its features."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import CSR, Array
from recsys_tui.catalog.features import PEOPLE, Feature, FeatureKind
from recsys_tui.catalog.film_table import FilmTable
from recsys_tui.catalog.vocabulary import coded, moods

TITLE_WEIGHT = 0.5
FEATURE_WEIGHTS = {
    FeatureKind.GENRE: 2.0,
    FeatureKind.DECADE: 1.0,
    FeatureKind.MOOD: 2.0,
    FeatureKind.DIRECTOR: 1.0,
    FeatureKind.ACTOR: 0.5,
    FeatureKind.LANGUAGE: 1.0,
    FeatureKind.KEYWORD: 2.0,
    FeatureKind.COUNTRY: 1.0,
    FeatureKind.STUDIO: 1.0,
    FeatureKind.COMPOSER: 0.3,
    FeatureKind.AWARD: 0.3,
    FeatureKind.ATTRIBUTE: 0.3,
}
"""Beside 1 for a word of prose. Warnings are left out: "dog" is no search for one that dies."""
_GENRE_WORDS = {
    "animation": ["cartoon"],
    "children": ["kids", "family"],
    "comedy": ["funny", "laugh"],
    "romance": ["romantic"],
    "sci-fi": ["scifi", "science fiction"],
}


class Passages(NamedTuple):
    """Texts, each of which describes some films."""

    texts: list[str]
    documents: CSR
    """Texts by documents: how much a word of each text counts for each."""
    are_names: bool = False


def documents(table: FilmTable) -> Array:
    """Each film's number among those that are searched, or -1.

    The full library's long tail is never picked, and is known by little but its titles. It would
    slow every request, and make everyday words look rare.
    """
    searched = table.pickable | np.fromiter(map(bool, table.premises.first(len(table))), bool)
    return np.where(searched, searched.cumsum() - 1, -1)


def passages(table: FilmTable) -> Iterator[Passages]:
    document_of = documents(table)
    rows = np.flatnonzero(document_of >= 0).tolist()
    size = len(rows)
    for texts, weight in (table.title_texts, TITLE_WEIGHT), (table.premises, 1), (table.plots, 1):
        each_its_own = CSR(np.arange(size + 1), np.arange(size), np.full(size, weight, np.float32))
        yield Passages([texts[row] for row in rows], each_its_own)
    for kind, weight in FEATURE_WEIGHTS.items():
        columns = np.array(table.columns_of(kind), np.intp)
        places, films, strengths = table.films_by_feature.gather(columns)
        kept = document_of[films] >= 0
        used, texts_of = np.unique(columns[places[kept]], return_inverse=True)
        yield Passages(
            [wording(Feature(kind, table.feature_names[column])) for column in used.tolist()],
            CSR.from_coo(texts_of, document_of[films[kept]], weight * strengths[kept], len(used)),
            are_names=kind in PEOPLE,
        )


def wording(feature: Feature) -> str:
    """A feature's name, with the other words that people use for it."""
    if feature.kind is FeatureKind.DECADE:
        return f"{feature.name} {feature.name[2:]}"
    return " ".join([feature.name, *_synonyms().get(feature, ())])


@cache
def _synonyms() -> dict[Feature, list[str]]:
    named: dict[FeatureKind, Iterable[tuple[str, list[str]]]] = {
        FeatureKind.GENRE: _GENRE_WORDS.items(),
        FeatureKind.MOOD: moods().items(),
        FeatureKind.COUNTRY: coded("countries").values(),
    }
    return {Feature(kind, name): also for kind, pairs in named.items() for name, also in pairs}
