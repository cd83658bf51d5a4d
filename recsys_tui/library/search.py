"""Find films by any word about them, and people by name."""

from functools import lru_cache

import numpy as np

from recsys_tui.library.arrays import Array
from recsys_tui.library.film import Feature, FeatureKind
from recsys_tui.library.library import Library
from recsys_tui.library.spelling import ARTICLES, title_key, words

PEOPLE = (FeatureKind.DIRECTOR, FeatureKind.ACTOR)
CAREER = 0.3
"""Flattens each film's fame, so that a long career outweighs one hit."""
TITLE_WEIGHT, PREMISE_WEIGHT = 1.5, 0.5
"""What a word is worth there, where a defining feature is worth 1."""


def search(library: Library, text: str) -> Array:
    """Rows that have every word in their title, features or premise; most relevant first."""
    wanted = [word for word in words(text) if word not in ARTICLES] or words(text)
    if not wanted:
        return np.empty(0, np.intp)
    relevance = np.prod([_relevance(library, word) for word in wanted], axis=0)
    relevance[[match.row for match in library.titles.named(text)]] += TITLE_WEIGHT
    rows = np.flatnonzero(relevance)
    return rows[np.argsort(-relevance[rows] * (library.fame[rows] + 1e-4) ** 0.25, kind="stable")]


def person(library: Library, name: str, roles: tuple[FeatureKind, ...] = PEOPLE) -> list[Feature]:
    """The best-known person with this name or surname, as a feature for each of their roles."""
    typed = words(name)
    renown: dict[Feature, float] = {}
    for column in library.feature_words.having(typed):
        feature = library.feature(column)
        if feature.kind in roles and (len(typed) > 1 or typed[0] in _surnames(feature.name)):
            renown[feature] = (library.fame[library.featured[column][0]] ** CAREER).sum()
    best = max(renown, key=lambda feature: renown[feature], default=None)
    return [feature for feature in renown if best and feature.name == best.name]


def series(library: Library, name: str) -> int | None:
    """The series with this name. For a universe, its first word will do: Marvel."""
    return _series_by_key(library).get(title_key(name))


@lru_cache(maxsize=1)
def _series_by_key(library: Library) -> dict[str, int]:
    names = library.series_names.first(len(library.series_names))
    sizes = np.bincount(library.series[library.series >= 0], minlength=len(names))
    sizeable = {names[each]: each for each in np.flatnonzero(sizes > 2).tolist()}
    short = {words(name)[0]: each for name, each in sizeable.items() if name.endswith(" Universe")}
    return short | {title_key(name): each for name, each in sizeable.items()}


def _surnames(name: str) -> list[str]:
    parts = [part for part in name.split() if part != "Jr."]
    # A hyphenated given name at the end marks a name written surname first: Bong Joon-ho.
    surname_first = "-" in parts[-1] and parts[-1].rpartition("-")[2].islower()
    return words(parts[0] if surname_first else parts[-1])


def _relevance(library: Library, word: str) -> Array:
    relevance = np.zeros(len(library), np.float32)
    stem = word.removesuffix("s")
    for form in {word, stem, f"{stem}s"}:
        hits = [(library.premise_words.having([form]), PREMISE_WEIGHT)]
        hits.append((library.titles.rows_with([form]), TITLE_WEIGHT))
        for rows, weight in hits:
            relevance[rows] = np.maximum(relevance[rows], weight)
        for column in library.feature_words.having([form]):
            rows, weights = library.featured[column]
            relevance[rows] = np.maximum(relevance[rows], weights)
    return relevance
