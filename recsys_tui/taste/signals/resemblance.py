"""How alike films are, in what they are about and in who likes them."""

from collections.abc import Sequence

import numpy as np

from recsys_tui.library import FeatureKind, Film, Library
from recsys_tui.library.algebra import TINY, cells, lengths, sums, unit
from recsys_tui.library.arrays import Array
from recsys_tui.taste.signals.base import Account, Signal
from recsys_tui.text import listed

PULL = 7.0
"""Enough that a real likeness outweighs fame, and little enough that taste still sorts the list."""
_KINSHIP = {FeatureKind.GENRE: 2.5, FeatureKind.DECADE: 0.4, FeatureKind.ACTOR: 0.5}


class Resemblance(Signal):
    """The part of a score that answers "something like these"."""

    kind = "like"
    drawback = "it is not much like the films that you named"

    def __init__(self, films: Sequence[Film]) -> None:
        self._label = f"like {listed(film.title for film in films)}"
        # Logarithms favour a film that is somewhat like all of them over a twin of one.
        logs = [np.log((resemblance(film).clip(0) + 0.1) / 0.35) for film in films]
        self.values = PULL * np.mean(logs, axis=0)

    def accounts(self, rows: Array) -> list[Account]:
        return [Account(self._label)] * len(rows)


def resemblance(film: Film) -> Array:
    """Every film's likeness to this one, up to about 1."""
    library, community = film.library, film.library.community
    traits = community.traits[:, 2:]
    by_traits = traits @ unit(traits[community.slots[film.row]]) / (lengths(traits) + TINY)
    # Two films with three viewers each can share all three by chance.
    evidence = np.sqrt(community.reach / (community.reach + 0.01))
    alike: Array = 0.45 * evidence * by_traits[community.slots]
    return alike + 0.55 * _shared_features(library, film.row)


def _shared_features(library: Library, row: int) -> Array:
    """The share of a film's features that each film has too, with rare ones counting for more."""
    columns, strengths = library.features[row]
    weights = strengths * -np.log(library.community.feature_rates[columns].clip(0.02, 0.9))
    weights *= [_KINSHIP.get(kind, 1) for kind in library.feature_kinds[columns].tolist()]
    owners, films, held = cells(library.featured, columns)
    shared = sums(films, weights[owners] * np.minimum(held / strengths[owners], 1), len(library))
    share: Array = (shared / (weights.sum() + TINY)).astype(np.float32)
    return share
