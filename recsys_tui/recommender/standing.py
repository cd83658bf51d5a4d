"""How each film stands today. The bundled community stopped rating in 2016, so the notes say."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from recsys_tui.catalog.arrays import Array
from recsys_tui.library import Library

UNNOTED_SHARE = 0.25
"""A film without notes is taken to have kept this much of its audience in the community."""
FEWEST_WATCHED, TYPICAL_WATCHED = 0.001, 0.06
NOTES_WEIGHT = 0.5
"""Of a film's mean. More would suit today's people a little better, and MovieLens's worse."""

_RENOWN = {
    0: "niche",
    0.003: "known to enthusiasts",
    0.015: "well known",
    0.05: "a hit",
    0.14: "widely seen",
}
_ACCLAIM = {
    0: "poorly liked",
    2.5: "middling",
    3.1: "mostly liked",
    3.6: "well liked",
    4: "much loved",
}
"""Words for a film's standing today, by the least value that earns them."""


class Standing(NamedTuple):
    """Each array has one element for each film."""

    watched: Array
    """Roughly the share of today's film lovers who have seen it."""
    reach: Array
    """The logarithm of that, with 0 for a film that is neither famous nor obscure."""
    rating: Array
    """The mean stars that they give it."""
    means: Array
    """Between that and the community's mean: the best guess at a stranger's stars."""


@lru_cache(maxsize=2)
def standing(library: Library) -> Standing:
    means, noted = library.model.means, library.watched_today > 0
    watched = np.where(noted, library.watched_today, UNNOTED_SHARE * library.fame)
    rating = np.where(library.rating_today > 0, library.rating_today, means)
    reach = np.log((watched + FEWEST_WATCHED) / TYPICAL_WATCHED)
    return Standing(watched, reach, rating, means + NOTES_WEIGHT * (rating - means))


def reputation(library: Library, row: int, joint: str = ", ") -> str:
    """`a hit, much loved`."""
    renown = _words(_RENOWN, standing(library).watched.item(row))
    return f"{renown}{joint}{acclaim(library, row)}"


def acclaim(library: Library, row: int) -> str:
    return _words(_ACCLAIM, standing(library).rating.item(row))


def _words(scale: dict[float, str], value: float) -> str:
    return next(words for least, words in reversed(scale.items()) if least <= max(value, 0))
