"""Find films by any word about them, and people by name."""

from functools import lru_cache

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.catalog.catalog import Catalog
from recsys_tui.catalog.features import PEOPLE, Feature, FeatureKind
from recsys_tui.catalog.normalize import ARTICLES, title_key, words
from recsys_tui.catalog.text_index import TextIndex
from recsys_tui.catalog.text_query import TextQuery

CAREER = 0.3
"""Flattens each film's fame, so that a long career outweighs one hit."""
TITLE_WEIGHT, PREMISE_WEIGHT = 1.5, 0.5
"""What a word is worth there, where a defining feature is worth 1."""
LEAST_COVERAGE, LEAST_MEANING, MOST_RELATED = 0.5, 0.4, 200
"""How near a film must come, by keyword or by embedding, to be listed without every word."""
FAME_POWER, OBSCURE = 0.25, 1e-4


def search_by_meaning(catalog: Catalog, index: TextIndex, text: str) -> Array:
    """What `search` finds, and then the films whose plots come nearest."""
    plain, query = search(catalog, text), TextQuery(index, text)
    coverage, meaning = query.coverage, query.meaning
    related = (coverage >= LEAST_COVERAGE) | (meaning >= LEAST_MEANING)
    related[plain] = False
    # Among thousands of near misses, fame must count for less than it does among sure hits.
    ranked = _by_relevance(catalog, related * (coverage + meaning.clip(0)) ** 3)
    return np.concatenate([plain, ranked[:MOST_RELATED]])


def search(catalog: Catalog, text: str) -> Array:
    """Rows that have every word in their title, features or premise; most relevant first."""
    wanted = [word for word in words(text) if word not in ARTICLES] or words(text)
    if not wanted:
        return np.empty(0, np.intp)
    relevance = np.prod([_relevance(catalog, word) for word in wanted], axis=0)
    relevance[[match.row for match in catalog.titles.named(text)]] += TITLE_WEIGHT
    return _by_relevance(catalog, relevance)


def person(catalog: Catalog, name: str, roles: tuple[FeatureKind, ...] = PEOPLE) -> list[Feature]:
    """The best-known person with this name or surname, as a feature for each of their roles."""
    typed = words(name)
    renown: dict[Feature, float] = {}
    for column in catalog.feature_words.having(typed):
        feature = catalog.feature(column)
        if feature.kind in roles and (len(typed) > 1 or typed[0] in _surnames(feature.name)):
            renown[feature] = (catalog.fame[catalog.films_by_feature[column][0]] ** CAREER).sum()
    best = max(renown, key=lambda feature: renown[feature], default=None)
    return [feature for feature in renown if best and feature.name == best.name]


def series(catalog: Catalog, name: str) -> int | None:
    """The series with this name. For a universe, its first word will do: Marvel."""
    return _series_by_key(catalog).get(title_key(name))


@lru_cache(maxsize=1)
def _series_by_key(catalog: Catalog) -> dict[str, int]:
    names = catalog.series_names.first(len(catalog.series_names))
    sizes = np.bincount(catalog.series[catalog.series >= 0], minlength=len(names))
    sizeable = {names[each]: each for each in np.flatnonzero(sizes > 2).tolist()}
    short = {words(name)[0]: each for name, each in sizeable.items() if name.endswith(" Universe")}
    return short | {title_key(name): each for name, each in sizeable.items()}


def _surnames(name: str) -> list[str]:
    parts = [part for part in name.split() if part != "Jr."]
    # A hyphenated given name at the end marks a name written surname first: Bong Joon-ho.
    surname_first = "-" in parts[-1] and parts[-1].rpartition("-")[2].islower()
    return words(parts[0] if surname_first else parts[-1])


def _by_relevance(catalog: Catalog, relevance: Array) -> Array:
    rows = np.flatnonzero(relevance)
    keys = relevance[rows] * (catalog.fame[rows] + OBSCURE) ** FAME_POWER
    return rows[np.argsort(-keys, kind="stable")]


def _relevance(catalog: Catalog, word: str) -> Array:
    relevance = np.zeros(len(catalog), np.float32)
    stem = word.removesuffix("s")
    for form in {word, stem, f"{stem}s"}:
        hits = [(catalog.premise_words.having([form]), PREMISE_WEIGHT)]
        hits.append((catalog.titles.rows_with([form]), TITLE_WEIGHT))
        for rows, weight in hits:
            relevance[rows] = np.maximum(relevance[rows], weight)
        for column in catalog.feature_words.having([form]):
            if catalog.feature_kinds[column] == FeatureKind.WARNING:
                continue  # "dog" is no search for films in which one dies
            rows, weights = catalog.films_by_feature[column]
            relevance[rows] = np.maximum(relevance[rows], weights)
    return relevance
