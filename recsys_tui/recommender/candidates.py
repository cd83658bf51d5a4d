"""Candidate generation: the films that a list may be drawn from."""

import numpy as np

from recsys_tui.catalog import Kind
from recsys_tui.catalog.arrays import Array
from recsys_tui.recommender.history import History

NOT_FILMS = {Kind.TV: "TV", Kind.CONCERT: "a concert film", Kind.STAND_UP: "stand-up"}


def candidates(history: History, allowed: Array, films_only: bool) -> Array:
    """The rows to pick from: those with evidence, or that the person has marked themselves."""
    library = history.library
    allowed = allowed & history.released & (library.pickable | (history.codes > 0))
    if films_only:
        films = np.logical_and.reduce([allowed, *(library.kinds != k.value for k in NOT_FILMS)])
        allowed = films if films.any() else allowed  # or else they were what was asked for
    return np.flatnonzero(allowed)
